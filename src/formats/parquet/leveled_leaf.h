/* formats/parquet/leveled_leaf.h - whole rows of one leaf of a nested column, with their levels.
 *
 * Only repetition levels tell where rows start, so the pages of rows that are passed over are
 * still loaded. Their values are not decoded. */
#ifndef VN_FORMATS_PARQUET_LEVELED_LEAF_H
#define VN_FORMATS_PARQUET_LEVELED_LEAF_H

#include "base/buffer.h"
#include "data/column.h"
#include "formats/parquet/values.h"

/* A value, a NULL at some depth, or an empty list. */
typedef struct {
    uint8_t repetition;
    uint8_t definition;
} vn_slot;

typedef struct {
    const vn_slot *slots;
    size_t n_slots;
    const vn_vector *values; /* flat: one for each slot at the leaf's own definition level */
} vn_leveled_rows;

typedef struct vn_leveled_leaf vn_leveled_leaf;

vn_leveled_leaf *vn_leveled_leaf_new(vn_parquet_input *input, const vn_parquet_chunk *chunk,
                                     const vn_parquet_conversion *conversion);

/* Rows [start, end) of the row group, after those of earlier calls. They last until the next. */
VN_MUST_USE vn_status vn_leveled_leaf_read(vn_leveled_leaf *leaf, size_t start, size_t end,
                                           vn_arena *scratch, vn_leveled_rows *out, vn_error *err);

#endif
