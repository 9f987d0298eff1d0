/* optimizer/eliminate_sorts.c - drops a sort whose order nothing above it can observe. */
#include "optimizer/rule.h"

static const vn_node *without_sort(vn_arena *arena, const vn_node *plan)
{
    if (!vn_contains(plan, VN_KIND(SORT)) || !plan->is_deterministic)
        return plan;
    if (plan->kind == VN_NODE_SORT)
        return without_sort(arena, vn_as_sort(plan)->child);
    if (plan->kind == VN_NODE_PROJECT || plan->kind == VN_NODE_FILTER)
        return vn_with_child(arena, plan, without_sort(arena, vn_only_child(arena, plan)));
    return plan;
}

static bool ignores_order(const vn_aggregate *aggregate)
{
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_aggregate_call *call = vn_as_aggregate_call(vn_unaliased(named));
        vn_operator op = call->function->op;
        bool adds = op == VN_OP_SUM || op == VN_OP_AVG;
        if (adds ? vn_type_is_floating(call->arguments.items[0]->type)
                 : op != VN_OP_COUNT && op != VN_OP_MIN && op != VN_OP_MAX)
            return false;
    }
    return true;
}

static const vn_node *eliminate_sorts(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    if (!vn_contains(node, VN_KIND(SORT)) || !node->is_deterministic)
        return node;
    if (node->kind == VN_NODE_AGGREGATE && !ignores_order(vn_as_aggregate(node)))
        return node;
    vn_nodes children = {0};
    VN_FOR_EACH (child, vn_child_plans(arena, node))
        VN_PUSH(arena, &children, without_sort(arena, child));
    return vn_with_children(arena, node, children);
}

const vn_rule vn_rule_eliminate_sorts = {.name = "EliminateSorts",
                                         .kinds =
                                             VN_KIND(SORT) | VN_KIND(JOIN) | VN_KIND(AGGREGATE),
                                         .transform_down = eliminate_sorts};
