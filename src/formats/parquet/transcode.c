/* formats/parquet/transcode.c - one decoder for each of the rarer encodings. */
#include "formats/parquet/transcode.h"

typedef struct {
    vn_transcoder *buffers;
    const vn_pages *pages;
    vn_cursor input;
    vn_error *err;
} job;

static vn_status raise_damaged(const job *j)
{
    return vn_pages_damaged(j->pages, "a page's values do not decode", j->err);
}

static vn_status reserve(const job *j, vn_page_buffer *buffer, size_t size)
{
    return vn_page_buffer_reserve(buffer, j->pages->input->arena, size, j->err);
}

static uint64_t unpack_wide(const uint8_t *packed, unsigned bits, size_t index)
{
    size_t bit = index * bits;
    vn_u128 window;
    memcpy(&window, packed + bit / 8, sizeof window);
    return (uint64_t)((window >> (bit % 8)) & (((vn_u128)1 << bits) - 1));
}

/* Integers of 4 or 8 bytes that are being summed up from their differences. Sums wrap. */
typedef struct {
    uint8_t *out;
    size_t width;
    size_t n_left;
    uint64_t last;
} running_sum;

static VN_ALWAYS_INLINE void add_delta(running_sum *sum, uint64_t delta)
{
    sum->last += delta;
    memcpy(sum->out, &sum->last, sizeof sum->last); /* the next value overwrites any excess */
    sum->out += sum->width;
    sum->n_left--;
}

/* The least difference, each miniblock's bit width, then each one's packed excesses over it. */
static running_sum decode_block(vn_cursor *input, size_t n_miniblocks, size_t miniblock_size,
                                running_sum sum)
{
    uint64_t least = (uint64_t)vn_cursor_zigzag(input);
    vn_cursor widths = vn_cursor_take(input, n_miniblocks);
    while (vn_cursor_left(&widths) > 0 && sum.n_left > 0) {
        unsigned bits = vn_cursor_byte(&widths);
        size_t count = VN_MIN(miniblock_size, sum.n_left);
        size_t size = VN_MIN(miniblock_size * bits / 8, vn_cursor_left(input));
        if (bits > 64 || count * bits > size * 8) {
            vn_cursor_fail(input);
            break;
        }
        const uint8_t *packed = vn_cursor_take(input, size).next;
        for (size_t i = 0; i < count; i++)
            add_delta(&sum, least + unpack_wide(packed, bits, i));
    }
    return sum;
}

static vn_status decode_deltas(job *j, size_t width, vn_page_buffer *buffer, size_t *count)
{
    vn_cursor *input = &j->input;
    uint64_t block_size = vn_cursor_varint(input);
    uint64_t n_miniblocks = vn_cursor_varint(input);
    *count = vn_cursor_varint(input);
    uint64_t first = (uint64_t)vn_cursor_zigzag(input);
    if (block_size == 0 || block_size > INT32_MAX || n_miniblocks == 0 ||
        n_miniblocks > block_size || block_size % (8 * n_miniblocks) != 0 ||
        *count > j->pages->header.n_slots)
        return raise_damaged(j);

    VN_TRY(reserve(j, buffer, *count * width + sizeof first));
    running_sum sum = {.out = buffer->data, .width = width, .n_left = *count};
    if (sum.n_left > 0)
        add_delta(&sum, first);
    while (sum.n_left > 0 && !input->failed)
        sum = decode_block(input, n_miniblocks, block_size / n_miniblocks, sum);
    return input->failed ? raise_damaged(j) : VN_OK;
}

static vn_status transcode_integers(job *j, size_t *size)
{
    size_t count;
    VN_TRY(decode_deltas(j, j->pages->leaf->width, &j->buffers->plain, &count));
    *size = count * j->pages->leaf->width;
    return VN_OK;
}

/* Each value is the first `prefixes[i]` bytes of the one before, then `suffixes[i]` new ones. */
typedef struct {
    const uint32_t *prefixes; /* NULL when all are empty */
    const uint32_t *suffixes;
    size_t count;
} array_lengths;

static vn_status measure_arrays(const job *j, array_lengths lengths, size_t *size)
{
    size_t width = j->pages->leaf->width;
    size_t previous = 0;
    size_t suffixes_size = 0;
    *size = 0;
    for (size_t i = 0; i < lengths.count; i++) {
        size_t prefix = lengths.prefixes ? lengths.prefixes[i] : 0;
        size_t length = prefix + lengths.suffixes[i];
        suffixes_size += lengths.suffixes[i];
        if (prefix > previous || suffixes_size > vn_cursor_left(&j->input) ||
            (width > 0 && length != width))
            return raise_damaged(j);
        *size += width > 0 ? width : sizeof(uint32_t) + length;
        previous = length;
    }
    return VN_OK;
}

static void assemble_arrays(job *j, array_lengths lengths, uint8_t *out)
{
    const uint8_t *previous = out;
    for (size_t i = 0; i < lengths.count; i++) {
        uint32_t prefix = lengths.prefixes ? lengths.prefixes[i] : 0;
        uint32_t suffix = lengths.suffixes[i];
        uint32_t length = prefix + suffix;
        if (j->pages->leaf->width == 0)
            out = mempcpy(out, &length, sizeof length);
        memmove(out, previous, prefix);
        memcpy(out + prefix, vn_cursor_take(&j->input, suffix).next, suffix);
        previous = out;
        out += length;
    }
}

static vn_status transcode_arrays(job *j, bool has_prefixes, size_t *size)
{
    vn_transcoder *buffers = j->buffers;
    array_lengths lengths = {0};
    size_t n_prefixes = 0;
    if (has_prefixes) {
        VN_TRY(decode_deltas(j, sizeof(uint32_t), &buffers->prefix_lengths, &n_prefixes));
        lengths.prefixes = (const void *)buffers->prefix_lengths.data;
    }
    VN_TRY(decode_deltas(j, sizeof(uint32_t), &buffers->lengths, &lengths.count));
    lengths.suffixes = (const void *)buffers->lengths.data;
    if (has_prefixes && n_prefixes != lengths.count)
        return raise_damaged(j);

    VN_TRY(measure_arrays(j, lengths, size));
    VN_TRY(reserve(j, &buffers->plain, *size));
    assemble_arrays(j, lengths, buffers->plain.data);
    return VN_OK;
}

static VN_ALWAYS_INLINE void interleave(const uint8_t *restrict streams, size_t width, size_t count,
                                        uint8_t *restrict out)
{
    for (size_t i = 0; i < count; i++)
        for (size_t byte = 0; byte < width; byte++)
            out[i * width + byte] = streams[byte * count + i];
}

static vn_status transcode_streams(job *j, size_t *size)
{
    size_t width = j->pages->leaf->width;
    *size = vn_cursor_left(&j->input);
    if (*size % width != 0)
        return raise_damaged(j);
    VN_TRY(reserve(j, &j->buffers->plain, *size));
    uint8_t *out = j->buffers->plain.data;
    if (width == sizeof(float)) /* a constant width lets the compiler vectorise */
        interleave(j->input.next, sizeof(float), *size / width, out);
    else if (width == sizeof(double))
        interleave(j->input.next, sizeof(double), *size / width, out);
    else
        interleave(j->input.next, width, *size / width, out);
    return VN_OK;
}

static vn_status transcode(job *j, size_t *size)
{
    int32_t encoding = j->pages->header.encoding;
    vn_parquet_physical physical = j->pages->leaf->physical;
    bool is_integer = physical == VN_PARQUET_INT32 || physical == VN_PARQUET_INT64;
    bool is_array = physical == VN_PARQUET_BYTE_ARRAY || physical == VN_PARQUET_FIXED_BYTES;
    if (encoding == VN_PARQUET_DELTA_BINARY_PACKED && is_integer)
        return transcode_integers(j, size);
    if (encoding == VN_PARQUET_DELTA_LENGTH_BYTE_ARRAY && is_array)
        return transcode_arrays(j, false, size);
    if (encoding == VN_PARQUET_DELTA_BYTE_ARRAY && is_array)
        return transcode_arrays(j, true, size);
    if (encoding == VN_PARQUET_BYTE_STREAM_SPLIT && j->pages->leaf->width > 0)
        return transcode_streams(j, size);
    return vn_pages_unsupported(j->pages, VN_FORMAT("Parquet encoding %d for this type", encoding),
                                j->err);
}

vn_status vn_transcode(vn_transcoder *transcoder, const vn_pages *pages, vn_cursor *values,
                       vn_error *err)
{
    if (vn_cursor_left(values) == 0) /* a page of only NULLs */
        return VN_OK;
    job j = {transcoder, pages, *values, err};
    size_t size = 0;
    VN_TRY(transcode(&j, &size));
    *values = vn_cursor_over(transcoder->plain.data, size);
    return VN_OK;
}
