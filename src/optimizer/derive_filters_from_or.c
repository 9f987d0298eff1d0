/* optimizer/derive_filters_from_or.c - a join on (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)
 * also filters a by x = 1 OR x = 3, and b likewise. The join keeps its whole condition. */
#include "optimizer/push_filters.h"
#include "optimizer/rule.h"

/* A condition on the `columns` alone that holds whenever `condition` does, or NULL. It will see
 * more rows than the original did, so it takes nothing that can fail. */
static const vn_node *implied_on(vn_arena *arena, const vn_node *condition,
                                 const vn_column_map *columns)
{
    if (condition->kind != VN_NODE_AND && condition->kind != VN_NODE_OR) {
        bool is_usable = condition->is_deterministic && !condition->can_fail &&
                         vn_reads_only(arena, condition, columns);
        return is_usable ? condition : NULL;
    }
    bool needs_all = condition->kind == VN_NODE_OR;
    vn_nodes parts = {0};
    VN_FOR_EACH (operand, vn_child_expressions(arena, condition)) {
        const vn_node *part = implied_on(arena, operand, columns);
        if (part)
            VN_PUSH(arena, &parts, part);
        else if (needs_all)
            return NULL;
    }
    return needs_all ? vn_disjunction(arena, parts) : vn_conjunction(arena, parts);
}

static const vn_node *filter_each_table(vn_arena *arena, vn_nodes disjunctions, const vn_node *plan)
{
    const vn_join *join = vn_as_join(plan);
    if (join && join->type == VN_JOIN_INNER && plan->is_deterministic) {
        const vn_node *left = filter_each_table(arena, disjunctions, join->left);
        const vn_node *right = filter_each_table(arena, disjunctions, join->right);
        return vn_with_children(arena, plan, VN_NODES(arena, left, right));
    }
    vn_column_map columns = vn_column_set(arena, plan->output);
    vn_nodes implied = {0};
    VN_FOR_EACH (disjunction, disjunctions) {
        const vn_node *condition = implied_on(arena, disjunction, &columns);
        if (condition)
            VN_PUSH(arena, &implied, condition);
    }
    return vn_push_filter(arena, implied, plan);
}

static const vn_node *derive_filters(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_join *join = vn_as_join(node);
    vn_nodes disjunctions = {0};
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, join->condition)) {
        if (conjunct->kind == VN_NODE_OR)
            VN_PUSH(arena, &disjunctions, conjunct);
    }
    if (disjunctions.count == 0 || !join->condition->is_deterministic)
        return node;

    const vn_node *left = join->left;
    const vn_node *right = join->right;
    if (vn_join_drops_unmatched_left(join->type))
        left = filter_each_table(arena, disjunctions, left);
    if (vn_join_drops_unmatched_right(join->type))
        right = filter_each_table(arena, disjunctions, right);
    return vn_with_children(arena, node, VN_NODES(arena, left, right));
}

const vn_rule vn_rule_derive_filters_from_or = {.name = "PushExtraPredicateThroughJoin",
                                                .kinds = VN_KIND(JOIN),
                                                .transform_up = derive_filters};
