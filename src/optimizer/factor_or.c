/* optimizer/factor_or.c - (a AND b) OR (a AND c) becomes a AND (b OR c), so that a join key or a
 * filter that every branch repeats can be used on its own. */
#include "optimizer/rule.h"

/* A conjunct that can fail may move to the front only if nothing stood before it. */
static bool can_be_factored(vn_arena *arena, const vn_node *conjunct, vn_nodes branches)
{
    VN_FOR_EACH (branch, branches) {
        int64_t position = vn_nodes_find(vn_conjuncts(arena, branch), conjunct);
        if (position < 0 || (position > 0 && conjunct->can_fail))
            return false;
    }
    return true;
}

static const vn_node *factor_or(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    vn_nodes branches = vn_as_or(node)->operands;
    if (!node->is_deterministic || !vn_contains(node, VN_KIND(AND)))
        return node;

    vn_nodes common = {0};
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, branches.items[0])) {
        if (can_be_factored(arena, conjunct, branches))
            VN_PUSH(arena, &common, conjunct);
    }
    if (common.count == 0)
        return node;

    vn_nodes remainders = {0};
    VN_FOR_EACH (branch, branches) {
        vn_nodes own = {0};
        VN_FOR_EACH (conjunct, vn_conjuncts(arena, branch)) {
            if (!vn_nodes_have(common, conjunct))
                VN_PUSH(arena, &own, conjunct);
        }
        if (own.count == 0)
            return vn_conjunction(arena, common); /* a OR (a AND c) is a */
        VN_PUSH(arena, &remainders, vn_conjunction(arena, own));
    }
    VN_PUSH(arena, &common, vn_disjunction(arena, remainders));
    return vn_conjunction(arena, common);
}

const vn_rule vn_rule_factor_or = {
    .name = "FactorCommonConjuncts", .kinds = VN_KIND(OR), .transform_up = factor_or};
