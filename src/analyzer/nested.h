/* analyzer/nested.h - makes structs, and reaches into structs, arrays and maps. */
#ifndef VN_ANALYZER_NESTED_H
#define VN_ANALYZER_NESTED_H

#include "analyzer/clause.h"

/* value.a.b */
VN_MUST_USE vn_status vn_select_fields(vn_analyzer *analyzer, const vn_node *value, vn_names fields,
                                       const vn_node **out);

/* value[key] */
VN_MUST_USE vn_status vn_resolve_extract(vn_clause *clause, const vn_node *node,
                                         const vn_node **out);

/* struct(a, b AS c, t.*), which takes its field names from how the arguments are written. */
VN_MUST_USE vn_status vn_resolve_struct(vn_clause *clause, vn_nodes arguments, const vn_node **out);

/* Structs are compared by position. Gives each operand the first one's field names, if that is all
 * that they differ in. */
vn_nodes vn_align_field_names(vn_analyzer *analyzer, vn_nodes operands);

const vn_node *vn_string_literal(vn_arena *arena, const char *text);

#endif
