/* analyzer/plans.h - analyzes relations, from the leaves up. */
#ifndef VN_ANALYZER_PLANS_H
#define VN_ANALYZER_PLANS_H

#include "analyzer/relation.h"

typedef vn_status vn_plan_analyzer(vn_analyzer *analyzer, const vn_node *node, vn_relation **out);

/* analyzer.c: a node of any kind. The rest each take the kinds that they are named for. */
VN_MUST_USE vn_plan_analyzer vn_analyze_plan;

/* sources.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_table, vn_analyze_with, vn_analyze_files;
VN_MUST_USE vn_plan_analyzer vn_analyze_subquery_alias;

/* inline_tables.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_values, vn_analyze_local_relation;
VN_MUST_USE vn_plan_analyzer vn_analyze_table_function, vn_analyze_sequence;

/* select.c: a Project or an Aggregate, perhaps under HAVING. */
VN_MUST_USE vn_plan_analyzer vn_analyze_select, vn_analyze_with_columns, vn_analyze_rename;

/* row_clauses.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_filter, vn_analyze_sort, vn_analyze_limit;

/* Also row_clauses.c. One machine holds one partition, so SORT BY sorts all rows. */
VN_MUST_USE vn_plan_analyzer vn_analyze_sort_partitions;

/* pivot.c and unpivot.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_pivot, vn_analyze_unpivot;

/* joins.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_join;

/* set_operations.c */
VN_MUST_USE vn_plan_analyzer vn_analyze_set_operation, vn_analyze_distinct;

/* The plan with each column cast to the type in its place. */
const vn_node *vn_coerce_plan(vn_analyzer *analyzer, const vn_node *plan,
                              const vn_type *const *types);

#endif
