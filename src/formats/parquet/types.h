/* formats/parquet/types.h - which Spark types a file's columns have, and may be read as. */
#ifndef VN_FORMATS_PARQUET_TYPES_H
#define VN_FORMATS_PARQUET_TYPES_H

#include "data/type.h"
#include "formats/parquet/footer.h"

/* The struct that Spark infers from the file. Everything in it is nullable. */
VN_MUST_USE vn_status vn_parquet_infer_schema(vn_arena *arena, const vn_parquet_footer *footer,
                                              const vn_type **out, vn_error *err);

/* The type of a leaf's values, or NULL if Spark has none. */
const vn_type *vn_parquet_leaf_type(vn_arena *arena, const vn_parquet_node *leaf);

/* Whether a column of type `stored` may be read as `wanted`: the same, or wider. */
bool vn_parquet_can_read_as(const vn_type *stored, const vn_type *wanted);

/* The repeated node in a LIST or MAP group, or NULL if the group has no such shape. */
const vn_parquet_node *vn_parquet_repeated_child(const vn_parquet_node *group);

/* In a LIST group, the node of the elements: `repeated` itself in files of old writers. */
const vn_parquet_node *vn_parquet_list_element(const vn_parquet_node *list,
                                               const vn_parquet_node *repeated);

#endif
