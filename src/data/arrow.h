/* data/arrow.h - rows to and from Arrow IPC streams, in the Arrow types that Spark uses. */
#ifndef VN_DATA_ARROW_H
#define VN_DATA_ARROW_H

#include "data/column.h"

typedef struct {
    const char *time_zone;  /* labels timestamps */
    bool has_large_offsets; /* for strings and binaries */
} vn_arrow_options;

/* Collects rows, and gives them as streams of one record batch each. */
typedef struct vn_arrow_writer vn_arrow_writer;

/* The writer lasts as long as `arena`. */
VN_MUST_USE vn_status vn_arrow_writer_new(vn_arena *arena, vn_fields fields,
                                          vn_arrow_options options, vn_arrow_writer **out,
                                          vn_error *err);

/* At least the bytes that these rows of flat vectors add to a stream. */
size_t vn_arrow_size(const vn_batch *batch, vn_range rows);

/* Takes flat vectors. The caller keeps a stream under 2 GiB. */
VN_MUST_USE vn_status vn_arrow_writer_append(vn_arrow_writer *writer, const vn_batch *batch,
                                             vn_range rows, vn_error *err);

/* The rows appended since the last flush, if any. The bytes last until the next. */
VN_MUST_USE vn_status vn_arrow_writer_flush(vn_arrow_writer *writer, vn_bytes *out, vn_error *err);

/* Reads a whole stream, which may be malformed but starts at an aligned address, into `arena`.
 * `*row_type` is a struct.
 *
 * `declared`, unless it is NULL, has a field for each column. Where a column holds values of its
 * field's type, it takes on that type's names and nullability; other columns keep their own. */
VN_MUST_USE vn_status vn_arrow_read(vn_arena *arena, vn_bytes stream, const vn_type *declared,
                                    const vn_type **row_type, vn_table *out, vn_error *err);

#endif
