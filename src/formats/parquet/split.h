/* formats/parquet/split.h - what can be done with one split: the vn_format calls after `splits`. */
#ifndef VN_FORMATS_PARQUET_SPLIT_H
#define VN_FORMATS_PARQUET_SPLIT_H

#include "formats/parquet/binding.h"
#include "formats/source.h"

/* The `detail` of a vn_split: a row group, or part of a large one. */
typedef struct {
    const vn_parquet_footer *footer;
    const vn_parquet_binding *bindings; /* one for each of the source's fields */
    const vn_parquet_row_group *group;
    size_t first_row;
} vn_parquet_split;

vn_statistics vn_parquet_statistics(const vn_source *source, const vn_split *split, size_t field);

vn_status vn_parquet_open_reader(const vn_source *source, const vn_split *split, vn_arena *arena,
                                 const vn_kernels *kernels, vn_reader **out, vn_error *err);
vn_status vn_parquet_dictionary(vn_reader *reader, size_t field, const vn_vector **out,
                                vn_error *err);
vn_status vn_parquet_next(vn_reader *reader, size_t *n_rows, vn_error *err);
vn_status vn_parquet_read(vn_reader *reader, size_t field, const uint32_t *rows, size_t n,
                          const vn_scratch *scratch, vn_vector *out, vn_error *err);

#endif
