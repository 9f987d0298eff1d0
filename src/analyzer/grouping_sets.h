/* analyzer/grouping_sets.h - aggregation by several sets of keys at once.
 *
 * An Expand gives each row once for each set, with NULL for the keys that the set leaves out and
 * with the set's id. The Aggregate groups by all the keys and the id. */
#ifndef VN_ANALYZER_GROUPING_SETS_H
#define VN_ANALYZER_GROUPING_SETS_H

#include "analyzer/clause.h"
#include "analyzer/grouping.h"

/* Call when all keys have been added. */
void vn_grouping_use_sets(vn_context *context, vn_grouping *grouping, vn_key_sets sets);

const vn_node *vn_grouping_sets_plan(vn_context *context, const vn_grouping *grouping);

/* grouping() and grouping_id() stand as aggregate calls until they are lifted. */
bool vn_is_grouping_function(const char *name);
bool vn_is_grouping_call(const vn_node *node);
VN_MUST_USE vn_status vn_resolve_grouping_call(vn_clause *clause, const char *name,
                                               vn_nodes arguments, const vn_node **out);
VN_MUST_USE vn_status vn_lift_grouping_call(vn_analyzer *analyzer, const vn_grouping *grouping,
                                            const vn_node *node, const vn_node **out);

#endif
