/* connect/schema_tree.h - the text of printSchema. */
#ifndef VN_CONNECT_SCHEMA_TREE_H
#define VN_CONNECT_SCHEMA_TREE_H

#include "data/type.h"

/* Shows `n_levels` levels, or all unless that is positive. */
const char *vn_schema_tree(vn_arena *arena, vn_fields columns, int n_levels);

#endif
