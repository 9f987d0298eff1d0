/* formats/parquet/codec.h - decompression of pages. */
#ifndef VN_FORMATS_PARQUET_CODEC_H
#define VN_FORMATS_PARQUET_CODEC_H

#include "base/arena.h"

typedef enum {
    VN_CODEC_NONE,
    VN_CODEC_SNAPPY,
    VN_CODEC_GZIP,
    VN_CODEC_LZO,
    VN_CODEC_BROTLI,
    VN_CODEC_HADOOP_LZ4,
    VN_CODEC_ZSTD,
    VN_CODEC_LZ4_RAW,
} vn_codec;

/* The libraries' working state, made on first use and freed with `arena`. Start with the rest
 * zero. One thread uses it at a time. */
typedef struct {
    vn_arena *arena;
    struct ZSTD_DCtx_s *zstd;
    struct libdeflate_decompressor *deflate;
} vn_decompressor;

bool vn_codec_is_supported(int32_t codec);

/* False unless `in` is valid and holds exactly `size` bytes. Both sizes are under 2 GiB. */
bool vn_decompress(vn_decompressor *state, vn_codec codec, vn_bytes in, void *out, size_t size);

#endif
