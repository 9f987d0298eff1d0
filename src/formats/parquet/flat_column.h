/* formats/parquet/flat_column.h - chosen rows of a column that is not nested.
 *
 * The column is lazy: it stays where it is until rows are asked for, and then loads only the
 * pages that they lie in. */
#ifndef VN_FORMATS_PARQUET_FLAT_COLUMN_H
#define VN_FORMATS_PARQUET_FLAT_COLUMN_H

#include "formats/parquet/values.h"

/* Start with `values`, and the rest zero. */
typedef struct {
    vn_parquet_values values;
    size_t page_start; /* the current page holds rows [page_start, page_end) of the row group */
    size_t page_end;
    bool is_loaded;
    bool has_nulls;
    vn_page_buffer validity; /* of the page's rows, when it has NULLs */
    size_t n_rows_counted;   /* the page's first so many rows hold `n_values_counted` values */
    size_t n_values_counted;
} vn_flat_column;

/* Rows of the row group, at least one, all after those of earlier calls. The vector lasts until
 * the next call, and no longer than what `scratch` holds. */
VN_MUST_USE vn_status vn_flat_column_read(vn_flat_column *column, vn_picks rows,
                                          const vn_scratch *scratch, vn_vector *out, vn_error *err);

/* The chunk's dictionary, or NULL if it has none or an empty one. */
VN_MUST_USE vn_status vn_flat_column_dictionary(vn_flat_column *column, const vn_vector **out,
                                                vn_error *err);

#endif
