/* data/arrow_schema.h - Spark's types as Arrow's and back, for the Arrow reader and writer. */
#ifndef VN_DATA_ARROW_SCHEMA_H
#define VN_DATA_ARROW_SCHEMA_H

#include "data/arrow.h"

#include <nanoarrow/nanoarrow.h>

/* Arrow's calendar interval counts nanoseconds. */
enum { VN_NANOS_PER_MICRO = 1000 };

/* Fills an initialised schema. The result is nanoarrow's. */
ArrowErrorCode vn_arrow_schema_of(vn_arena *arena, vn_fields columns, vn_arrow_options options,
                                  struct ArrowSchema *out);

VN_MUST_USE vn_status vn_type_of_arrow(vn_arena *arena, const struct ArrowSchema *schema,
                                       const vn_type **out, vn_error *err);

/* Whether two types differ at most in what Arrow does not record exactly: names, nullability and
 * the units of intervals. */
bool vn_arrow_types_agree(const vn_type *a, const vn_type *b);

#endif
