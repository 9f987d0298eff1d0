/* exec/keys.h - hashing and equality of join and grouping keys, a batch at a time.
 *
 * NULL equals NULL here, as do all NaNs, and -0.0 and 0.0. */
#ifndef VN_EXEC_KEYS_H
#define VN_EXEC_KEYS_H

#include "data/value.h"

/* One hash for each row. For a lone key that fits a word, different non-NULL values never share
 * a hash. */
uint64_t *vn_keys_hash(const vn_scratch *scratch, const vn_batch *keys);

/* Clears equal[i] where row a_rows[i] of `a` differs from row b_rows[i] of `b`. Both are flat. */
void vn_keys_compare(const vn_vector *a, const uint32_t *a_rows, const vn_vector *b,
                     const uint32_t *b_rows, size_t n, uint8_t *equal);

/* The batch with every column flat. */
vn_batch vn_keys_flatten(const vn_scratch *scratch, const vn_batch *keys);

/* The least and greatest word among the rows that are not NULL; min > max when there are none. */
typedef struct {
    int64_t min;
    int64_t max;
} vn_word_range;

vn_word_range vn_words_range(const int64_t *words, const uint64_t *validity, size_t n);

static inline vn_word_range vn_range_union(vn_word_range a, vn_word_range b)
{
    return (vn_word_range){VN_MIN(a.min, b.min), VN_MAX(a.max, b.max)};
}

#endif
