/* formats/parquet/codec.c - one library call for each codec, and the framing around two. */
#include "formats/parquet/codec.h"

#include "formats/parquet/cursor.h"

#include <brotli/decode.h>
#include <libdeflate.h>
#include <lz4.h>
#include <snappy-c.h>
#include <zstd.h>

static void free_zstd(void *context)
{
    ZSTD_freeDCtx(context);
}

static void free_deflate(void *decompressor)
{
    libdeflate_free_decompressor(decompressor);
}

static bool decompress_zstd(vn_decompressor *state, vn_bytes in, void *out, size_t size)
{
    if (!state->zstd) {
        state->zstd = ZSTD_createDCtx();
        vn_arena_own(state->arena, state->zstd, free_zstd);
    }
    return state->zstd && ZSTD_decompressDCtx(state->zstd, out, size, in.data, in.size) == size;
}

/* A page may be several gzip members, one after the other. */
static bool decompress_gzip(vn_decompressor *state, vn_bytes in, char *out, size_t size)
{
    if (!state->deflate) {
        state->deflate = libdeflate_alloc_decompressor();
        vn_arena_own(state->arena, state->deflate, free_deflate);
    }
    while (state->deflate && size > 0) {
        size_t used;
        size_t made;
        if (libdeflate_gzip_decompress_ex(state->deflate, in.data, in.size, out, size, &used,
                                          &made) != LIBDEFLATE_SUCCESS)
            return false;
        in = (vn_bytes){in.data + used, in.size - used};
        out += made;
        size -= made;
    }
    return size == 0;
}

static bool decompress_lz4(vn_bytes in, char *out, size_t size)
{
    return LZ4_decompress_safe(in.data, out, (int)in.size, (int)size) == (int)size;
}

/* Blocks, each its decompressed size and then pieces that each start with their stored size. */
static bool decompress_hadoop_lz4(vn_bytes in, char *out, size_t size)
{
    vn_cursor cursor = vn_cursor_over(in.data, in.size);
    while (size > 0) {
        size_t block_left = __builtin_bswap32(vn_cursor_le32(&cursor));
        if (block_left == 0 || block_left > size)
            return false;
        size -= block_left;
        while (block_left > 0) {
            vn_cursor piece = vn_cursor_take(&cursor, __builtin_bswap32(vn_cursor_le32(&cursor)));
            int made = LZ4_decompress_safe((const char *)piece.next, out,
                                           (int)vn_cursor_left(&piece), (int)block_left);
            if (made <= 0)
                return false;
            out += made;
            block_left -= (size_t)made;
        }
    }
    return true;
}

bool vn_codec_is_supported(int32_t codec)
{
    return codec >= VN_CODEC_NONE && codec <= VN_CODEC_LZ4_RAW && codec != VN_CODEC_LZO;
}

bool vn_decompress(vn_decompressor *state, vn_codec codec, vn_bytes in, void *out, size_t size)
{
    size_t made = size;
    switch (codec) {
    case VN_CODEC_SNAPPY:
        return snappy_uncompress(in.data, in.size, out, &made) == SNAPPY_OK && made == size;
    case VN_CODEC_GZIP:
        return decompress_gzip(state, in, out, size);
    case VN_CODEC_BROTLI:
        return BrotliDecoderDecompress(in.size, (const uint8_t *)in.data, &made, out) ==
                   BROTLI_DECODER_RESULT_SUCCESS &&
               made == size;
    case VN_CODEC_HADOOP_LZ4: /* Arrow once wrote raw blocks under this codec's number */
        return decompress_hadoop_lz4(in, out, size) || decompress_lz4(in, out, size);
    case VN_CODEC_ZSTD:
        return decompress_zstd(state, in, out, size);
    case VN_CODEC_LZ4_RAW:
        return decompress_lz4(in, out, size);
    default:
        return false;
    }
}
