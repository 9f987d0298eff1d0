/* data/column.h - rows that outlive their batch: deep copies, appended under the budget. */
#ifndef VN_DATA_COLUMN_H
#define VN_DATA_COLUMN_H

#include "data/value.h"

typedef struct vn_column_builder vn_column_builder;

/* The builder, and all that is appended, lives in `arena`. A column holds under 2^32 rows. */
vn_column_builder *vn_column_builder_new(vn_arena *arena, const vn_type *type);

/* Appends `rows[0..n)` of a vector in any encoding, or its first `n` rows when `rows` is NULL. */
VN_MUST_USE vn_status vn_column_append(vn_column_builder *column, const vn_vector *vector,
                                       const uint32_t *rows, size_t n, vn_error *err);
VN_MUST_USE vn_status vn_column_append_value(vn_column_builder *column, const vn_value *value,
                                             vn_error *err);

/* Appends rows [start, start + n) of a flat vector whose string bytes outlive the column. */
VN_MUST_USE vn_status vn_column_append_borrowed(vn_column_builder *column, const vn_vector *flat,
                                                size_t start, size_t n, vn_error *err);

/* Makes room for `n_rows` in all, so that appending them moves nothing. */
VN_MUST_USE vn_status vn_column_reserve(vn_column_builder *column, size_t n_rows, vn_error *err);

/* All rows so far, flat. The pointer stays the same; what it points to follows each append. */
const vn_vector *vn_column_vector(const vn_column_builder *column);

/* Forgets the rows and keeps the memory. */
void vn_column_reset(vn_column_builder *column);

/* Forgets the rows and frees all but the string bytes, which other columns may have borrowed. */
void vn_column_release_rows(vn_column_builder *column);

/* Flat columns of any length. */
typedef struct {
    size_t n_rows;
    size_t n_columns;
    const vn_vector *columns;
} vn_table;

typedef struct {
    size_t n_rows;
    size_t n_columns;
    vn_column_builder **columns;
} vn_table_builder;

vn_table_builder vn_table_builder_new(vn_arena *arena, vn_fields fields);

/* As vn_column_append, for each column. */
VN_MUST_USE vn_status vn_table_append(vn_table_builder *table, const vn_vector *columns,
                                      const uint32_t *rows, size_t n, vn_error *err);
void vn_table_reset(vn_table_builder *table);

/* The rows so far, until the next append. */
vn_table vn_table_view(vn_arena *arena, const vn_table_builder *table);

/* Up to VN_BATCH_ROWS rows from `start` on. */
vn_batch vn_table_batch(vn_arena *arena, const vn_table *table, size_t start);

#endif
