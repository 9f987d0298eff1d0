/* analyzer/methods/methods.h - the DataFrame methods of plan/nodes/dataframe.def.
 *
 * Each looks at its input's columns, writes the query that SQL would have for them, and has that
 * analyzed over the input. */
#ifndef VN_ANALYZER_METHODS_METHODS_H
#define VN_ANALYZER_METHODS_METHODS_H

#include "analyzer/clause.h"
#include "analyzer/plans.h"

/* columns.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_analyzed, vn_analyze_drop_columns;
VN_MUST_USE vn_plan_analyzer vn_analyze_rename_columns;

/* missing_values.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_fill_missing, vn_analyze_drop_missing;
VN_MUST_USE vn_plan_analyzer vn_analyze_replace_values;

/* placement.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_hint, vn_analyze_repartition;

VN_MUST_USE vn_plan_analyzer vn_analyze_deduplicate, vn_analyze_union_by_name;

/* An unresolved Project of the items over a relation that is analyzed already. */
const vn_node *vn_select_from(vn_arena *arena, const vn_relation *input, vn_nodes items);

/* The error for a name that none of the columns has. */
VN_MUST_USE vn_status vn_raise_not_among(vn_analyzer *analyzer, const char *name, vn_nodes columns);

#endif
