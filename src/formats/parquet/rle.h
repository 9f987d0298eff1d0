/* formats/parquet/rle.h - the mix of repeated and bit-packed runs that holds codes and levels.
 *
 * The bytes must have VN_SLACK after them. Each function yields false if the runs are damaged or
 * end too soon. */
#ifndef VN_FORMATS_PARQUET_RLE_H
#define VN_FORMATS_PARQUET_RLE_H

#include "formats/parquet/cursor.h"
#include "simd/kernels.h"

enum { VN_RLE_GROUP = 8 };

typedef struct {
    vn_cursor input;
    unsigned width;
    size_t run_start; /* the current run holds values [run_start, run_end) */
    size_t run_end;
    const uint8_t *packed; /* NULL when the run repeats `value` */
    uint32_t value;
} vn_rle;

/* `width` is at most 32. */
static inline vn_rle vn_rle_start(vn_cursor input, unsigned width)
{
    return (vn_rle){.input = input, .width = width};
}

/* Values [first, first + n); `out` needs room for VN_RLE_GROUP more. Here and below, no call may
 * go back to before an earlier one's. */
bool vn_rle_read(vn_rle *rle, const vn_kernels *kernels, size_t first, size_t n, uint32_t *out);

/* Values `first + at[i]`, for `at` ascending. It does not unpack those in between. */
bool vn_rle_pick(vn_rle *rle, size_t first, const uint32_t *at, size_t n, uint32_t *out);

/* Whether one run says that the first `n` values are all `value`. */
bool vn_rle_is_all(vn_rle rle, size_t n, uint32_t value);

/* The first `n` values of width 1 as a bitmap, which needs a word to spare. */
bool vn_rle_to_bitmap(vn_rle rle, size_t n, uint64_t *bits);

#endif
