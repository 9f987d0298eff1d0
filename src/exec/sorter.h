/* exec/sorter.h - a stable sort of a table's rows by normalised keys. */
#ifndef VN_EXEC_SORTER_H
#define VN_EXEC_SORTER_H

#include "exec/stage.h"

typedef struct {
    const vn_vector *values; /* flat */
    bool descending;
    bool nulls_first;
} vn_sort_key;

typedef VN_LIST(vn_sort_key) vn_sort_keys;

/* Pairs sort_order nodes with the vectors that hold their values. */
vn_sort_keys vn_sort_keys_of(vn_arena *arena, vn_nodes orders, const vn_vector *values);

/* A row that sorts before another never has the greater word. */
uint64_t vn_sort_prefix(const vn_sort_key *key, size_t row);

/* For each row, whether its prefix is at most `bound`. */
void vn_sort_prefixes_up_to(const vn_sort_key *key, uint64_t bound, uint8_t *out);

/* The rows in order, in `arena`, sorted on this thread. */
VN_MUST_USE vn_status vn_sort_rows(vn_arena *arena, vn_sort_keys keys, size_t n_rows,
                                   uint32_t **out, vn_error *err);

/* The same on all workers. The rows live as long as the stage. */
VN_MUST_USE vn_status vn_sort_rows_in_parallel(vn_stage *stage, vn_sort_keys keys, size_t n_rows,
                                               uint32_t **out);

#endif
