/* optimizer/rule.h - what a rule is, and the list of all rules.
 *
 * A rule gives a plan with the same rows, and returns the very node it was offered when it has
 * nothing to do: an unchanged root pointer is how the driver sees a fixed point. */
#ifndef VN_OPTIMIZER_RULE_H
#define VN_OPTIMIZER_RULE_H

#include "optimizer/build.h"
#include "plan/columns.h"
#include "plan/expression.h"
#include "plan/transform.h"

typedef const vn_node *vn_node_rule(vn_context *context, const vn_node *node);

typedef struct {
    const char *name;
    bool is_required; /* the planner or the answers depend on it, so it cannot be excluded */
    vn_kinds kinds;   /* a plan without any of these is left alone */

    /* One of these is set. The first two are offered each node of the `kinds`, the last the root.
     */
    vn_node_rule *transform_up;
    vn_node_rule *transform_down;
    vn_status (*apply)(vn_context *context, const vn_node *plan, const vn_node **out);
} vn_rule;

extern const vn_rule vn_rule_aggregate_before_join;
extern const vn_rule vn_rule_combine_limits;
extern const vn_rule vn_rule_combine_projects;
extern const vn_rule vn_rule_combine_unions;
extern const vn_rule vn_rule_derive_filters_from_or;
extern const vn_rule vn_rule_drop_aliases;
extern const vn_rule vn_rule_drop_grouping_keys;
extern const vn_rule vn_rule_eliminate_outer_joins;
extern const vn_rule vn_rule_eliminate_sorts;
extern const vn_rule vn_rule_factor_or;
extern const vn_rule vn_rule_fold_constants;
extern const vn_rule vn_rule_infer_filters;
extern const vn_rule vn_rule_left_join_to_anti;
extern const vn_rule vn_rule_order_joins;
extern const vn_rule vn_rule_propagate_empty;
extern const vn_rule vn_rule_propagate_nulls;
extern const vn_rule vn_rule_prune_columns;
extern const vn_rule vn_rule_push_filters;
extern const vn_rule vn_rule_push_negations;
extern const vn_rule vn_rule_reuse_sums;
extern const vn_rule vn_rule_rewrite_distinct_aggregates;
extern const vn_rule vn_rule_rewrite_filtered_aggregates;
extern const vn_rule vn_rule_rewrite_subqueries;
extern const vn_rule vn_rule_share_subplans;
extern const vn_rule vn_rule_simplify_conditions;
extern const vn_rule vn_rule_unwrap_casts;

#endif
