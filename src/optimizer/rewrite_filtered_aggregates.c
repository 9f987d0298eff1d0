/* optimizer/rewrite_filtered_aggregates.c - sum(x) FILTER (WHERE p) becomes
 * sum(CASE WHEN p THEN x END), for the aggregates that are known to skip NULLs.
 *
 * rewrite_distinct_aggregates.c takes the others. */
#include "optimizer/rule.h"

static const vn_node *filter_by_null(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    vn_aggregate_call call = *vn_as_aggregate_call(node);
    vn_operator op = call.function->op;
    bool skips_nulls = op == VN_OP_COUNT || op == VN_OP_SUM || op == VN_OP_AVG || op == VN_OP_MIN ||
                       op == VN_OP_MAX;
    if (!call.filter || !skips_nulls || call.arguments.count > 1)
        return node;
    const vn_node *value =
        call.arguments.count == 1 ? call.arguments.items[0] : vn_boolean_new(arena, true);
    call.arguments = VN_NODES(arena, vn_when_new(arena, call.filter, value));
    call.filter = NULL;
    return vn_node_make(arena, &call.node);
}

const vn_rule vn_rule_rewrite_filtered_aggregates = {.name = "RewriteFilteredAggregates",
                                                     .kinds = VN_KIND(AGGREGATE_CALL),
                                                     .transform_up = filter_by_null};
