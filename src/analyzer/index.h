/* analyzer/index.h - finds the items of a growing list by their hashes. All zero is empty. */
#ifndef VN_ANALYZER_INDEX_H
#define VN_ANALYZER_INDEX_H

#include "base/list.h"

typedef struct {
    VN_LIST(struct vn_index_entry {
        uint64_t hash;
        size_t earlier; /* the position before this one in its bucket, plus one */
    })
    entries;
    size_t *buckets; /* the last position in each, plus one */
    size_t n_buckets;
} vn_index;

typedef VN_LIST(size_t) vn_positions;

/* Notes the hash of the list's next item. */
void vn_index_add(vn_arena *arena, vn_index *index, uint64_t hash);

/* The positions that have this hash, ascending. */
vn_positions vn_index_find(vn_arena *arena, const vn_index *index, uint64_t hash);

#endif
