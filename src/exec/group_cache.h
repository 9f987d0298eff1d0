/* exec/group_cache.h - finds groups by indexing an array, for keys with few possible values.
 *
 * Each key gives a digit: its dictionary code, or its distance from the least integer seen. The
 * digits together index an array of groups, which the group table fills in on a miss. */
#ifndef VN_EXEC_GROUP_CACHE_H
#define VN_EXEC_GROUP_CACHE_H

#include "exec/group_table.h"

typedef struct {
    uint64_t dictionary_id; /* 0 for a range of integers */
    int64_t min;
    uint64_t span; /* 0 before the first batch; the digit `span` itself stands for NULL */
    bool has_null;
} vn_key_digit;

typedef struct {
    vn_key_digit *digits;
    vn_buffer *groups;
    size_t n_codes;     /* of `groups`; 0 while it is not set up for the present digits */
    size_t credit;      /* rows seen and not yet spent on setting up */
    size_t n_to_ignore; /* batches to let by, after one whose keys were too many */
} vn_group_cache;

vn_group_cache vn_group_cache_new(vn_arena *arena, size_t n_keys);

/* As vn_group_table_find. */
VN_MUST_USE vn_status vn_group_cache_find(vn_group_cache *cache, vn_group_table *table,
                                          const vn_scratch *scratch, const vn_batch *keys,
                                          uint32_t *groups, vn_error *err);

/* Call when the table is reset. */
void vn_group_cache_reset(vn_group_cache *cache);

static inline bool vn_group_cache_is_in_use(const vn_group_cache *cache)
{
    return cache->n_codes > 0;
}

#endif
