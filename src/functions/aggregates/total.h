/* functions/aggregates/total.h - exact sums of integers, decimals and intervals.
 *
 * A total is a word wider than what it adds, so no row can overflow it, and only the result is
 * checked. Its top word is kept doubled, and the bit that this frees says whether anything was
 * added: a sum of words takes 16 bytes a group. */
#ifndef VN_FUNCTIONS_AGGREGATES_TOTAL_H
#define VN_FUNCTIONS_AGGREGATES_TOTAL_H

#include "functions/aggregates/states.h"

/* Which words a state has, in this order: the low word; a middle word if `is_wide`; the top word;
 * the number of rows if `counts`. */
typedef struct {
    bool is_wide; /* adds 128-bit values */
    bool counts;
} vn_total_shape;

typedef struct {
    bool is_empty;
    bool overflows; /* `sum` is only the low 128 bits */
    vn_i128 sum;
    int64_t count;
} vn_total;

static inline size_t vn_total_top(vn_total_shape shape)
{
    return shape.is_wide ? 2 : 1;
}

static inline vn_total vn_total_read(vn_total_shape shape, const uint64_t *state)
{
    size_t top = vn_total_top(shape);
    int64_t top_value = (int64_t)state[top] >> 1;
    uint64_t second = shape.is_wide ? state[1] : (uint64_t)top_value;
    return (vn_total){.is_empty = !(state[top] & 1),
                      .overflows = shape.is_wide && top_value != (int64_t)second >> 63,
                      .sum = (vn_i128)((vn_u128)second << 64 | state[0]),
                      .count = shape.counts ? (int64_t)state[top + 1] : 0};
}

/* Sets all but `finish`. `out->details` must begin with the shape. */
void vn_total_accumulator(vn_accumulator *out);

#endif
