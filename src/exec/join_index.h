/* exec/join_index.h - finds the rows of a join's build side by key.
 *
 * Each key becomes a word, and each word a position in a bitmap. The number of set bits before a
 * position, its rank, leads to the rows. Integer keys that lie close together are their own
 * positions, so the bitmap is exact; other keys are hashed into a bitmap that is mostly empty. The
 * bitmap is small enough for the cache, and alone it turns away nearly all keys without a match. */
#ifndef VN_EXEC_JOIN_INDEX_H
#define VN_EXEC_JOIN_INDEX_H

#include "exec/keys.h"
#include "exec/stage.h"

typedef struct vn_join_index {
    vn_table keys;
    const bool *null_matches; /* for each key: whether it is compared by <=> */

    /* When the keys fit in one word together: each one's range. Otherwise NULL; the word is then
     * their hash, and a match must be confirmed on `keys`. */
    const vn_word_range *ranges;

    bool is_dense; /* the position is word - base; else the top bits of the word's hash */
    int64_t base;
    unsigned shift;
    uint64_t n_positions;
    vn_rank_block *set;

    /* An entry is an indexed row. Entries are ordered by position, then by row. */
    size_t n_entries;
    uint32_t *starts; /* by rank, the first entry; NULL when each position has just one */
    uint32_t *rows;
    int64_t *words; /* not when dense */
} vn_join_index;

/* Rows with a NULL in a key that compares by = are left out. With `is_filter_only`, the index
 * serves only vn_join_index_test. It lives as long as the stage. */
VN_MUST_USE vn_status vn_join_index_build(vn_stage *stage, const vn_table *keys,
                                          const bool *null_matches, bool is_filter_only,
                                          const vn_join_index **out);

typedef struct {
    const int64_t *words;
    const int64_t *positions; /* the index's `base` is still to be taken off */
    uint64_t *candidates;     /* the rows that may match */
} vn_join_keys;

/* Words and positions for a batch of keys. The candidates are those that have a position. */
vn_join_keys vn_join_index_encode(const vn_join_index *index, const vn_scratch *scratch,
                                  const vn_batch *keys);

/* The same, with only the rows whose position is taken as candidates. */
vn_join_keys vn_join_index_lookup(const vn_join_index *index, const vn_scratch *scratch,
                                  const vn_batch *keys);

/* Just the candidates, for an index of one key. */
uint64_t *vn_join_index_test(const vn_join_index *index, const vn_scratch *scratch,
                             const vn_vector *key);

/* Whether an index of one key may hold a word in the range. */
bool vn_join_index_overlaps(const vn_join_index *index, vn_word_range range);

static inline uint32_t vn_join_index_rank(const vn_rank_block *set, uint32_t position)
{
    vn_rank_block block = set[position / 32];
    uint32_t before = block.bits & ((UINT32_C(1) << (position % 32)) - 1);
    return block.rank + (uint32_t)__builtin_popcount(before);
}

#endif
