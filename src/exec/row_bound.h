/* exec/row_bound.h - the worst first key that can still be among a top-k's rows. */
#ifndef VN_EXEC_ROW_BOUND_H
#define VN_EXEC_ROW_BOUND_H

#include "formats/source.h"

/* Shared by all threads. It only ever tightens. */
typedef struct vn_row_bound {
    bool descending;
    bool nulls_first;
    _Atomic uint64_t prefix; /* a row with a greater vn_sort_prefix is out; UINT64_MAX at first */
} vn_row_bound;

void vn_row_bound_tighten(vn_row_bound *bound, uint64_t prefix);

/* The rows that are within the bound. */
uint64_t *vn_row_bound_test(const vn_row_bound *bound, const vn_scratch *scratch,
                            const vn_vector *key);

/* Whether a split with these statistics may have such a row. */
bool vn_row_bound_admits(const vn_row_bound *bound, const vn_scratch *scratch,
                         const vn_statistics *known);

#endif
