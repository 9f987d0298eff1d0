/* formats/parquet/nested_column.h - arrays, maps and structs, put together from their leaves. */
#ifndef VN_FORMATS_PARQUET_NESTED_COLUMN_H
#define VN_FORMATS_PARQUET_NESTED_COLUMN_H

#include "formats/parquet/binding.h"
#include "formats/parquet/pages.h"

typedef struct vn_nested_column vn_nested_column;

/* Fails if any part of the binding is mismatched. The column lives in the input's arena. */
VN_MUST_USE vn_status vn_nested_column_new(vn_parquet_input *input,
                                           const vn_parquet_row_group *group,
                                           const vn_parquet_binding *binding,
                                           vn_nested_column **out, vn_error *err);

/* Rows [start, end) of the row group, after those of earlier calls. The vector lasts until the
 * next call, and no longer than what `scratch` holds. */
VN_MUST_USE vn_status vn_nested_column_read(vn_nested_column *column, size_t start, size_t end,
                                            const vn_scratch *scratch, vn_vector *out,
                                            vn_error *err);

#endif
