/* optimizer/left_join_to_anti.c - a LEFT JOIN b ON a.k = b.k WHERE b.k IS NULL keeps just the rows
 * without a match, which an anti join finds without making the pairs. */
#include "optimizer/rule.h"

static bool is_right_key(vn_arena *arena, const vn_join *join, const vn_node *column)
{
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, join->condition)) {
        const vn_call *equal = vn_as_operator(conjunct, VN_OP_EQUAL);
        if (equal && vn_nodes_have(equal->arguments, column))
            return vn_nodes_have(join->right->output, column);
    }
    return false;
}

static const vn_node *left_join_to_anti(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_filter *filter = vn_as_filter(node);
    const vn_join *join = vn_as_join(filter->child);
    if (!join || join->type != VN_JOIN_LEFT || !node->is_deterministic)
        return node;
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, filter->condition)) {
        const vn_call *test = vn_as_operator(conjunct, VN_OP_IS_NULL);
        if (!test || !is_right_key(arena, join, test->arguments.items[0]))
            continue;
        const vn_node *anti = vn_join_new(arena, VN_JOIN_ANTI, vn_conjuncts(arena, join->condition),
                                          join->left, join->right);
        /* The test becomes true once it is pushed through the padding. */
        return vn_with_child(arena, node, vn_padded(arena, join, anti));
    }
    return node;
}

const vn_rule vn_rule_left_join_to_anti = {
    .name = "LeftJoinToAnti", .kinds = VN_KIND(FILTER), .transform_up = left_join_to_anti};
