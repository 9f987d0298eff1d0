/* optimizer/push_negations.c - NOT (a < 1 OR b) becomes a >= 1 AND NOT b.
 *
 * Answers depend on this rule: as in Spark, an IN subquery heeds NULLs only when NOT stands
 * directly on it. */
#include "optimizer/rule.h"

static vn_operator opposite_of(vn_operator op)
{
    switch (op) {
    case VN_OP_EQUAL:
        return VN_OP_NOT_EQUAL;
    case VN_OP_NOT_EQUAL:
        return VN_OP_EQUAL;
    case VN_OP_LESS:
        return VN_OP_GREATER_OR_EQUAL;
    case VN_OP_LESS_OR_EQUAL:
        return VN_OP_GREATER;
    case VN_OP_GREATER:
        return VN_OP_LESS_OR_EQUAL;
    case VN_OP_GREATER_OR_EQUAL:
        return VN_OP_LESS;
    case VN_OP_IS_NULL:
        return VN_OP_IS_NOT_NULL;
    case VN_OP_IS_NOT_NULL:
        return VN_OP_IS_NULL;
    default:
        return VN_OP_NONE;
    }
}

static const vn_node *negate(vn_arena *arena, const vn_node *condition);

static vn_nodes negate_all(vn_arena *arena, vn_nodes conditions)
{
    vn_nodes negated = {0};
    VN_FOR_EACH (condition, conditions)
        VN_PUSH(arena, &negated, negate(arena, condition));
    return negated;
}

static const vn_node *negate(vn_arena *arena, const vn_node *condition)
{
    if (condition->kind == VN_NODE_AND)
        return vn_disjunction(arena, negate_all(arena, vn_as_and(condition)->operands));
    if (condition->kind == VN_NODE_OR)
        return vn_conjunction(arena, negate_all(arena, vn_as_or(condition)->operands));
    const vn_call *call = vn_as_call(condition);
    if (call && call->function->op == VN_OP_NOT)
        return call->arguments.items[0];
    if (call && opposite_of(call->function->op) != VN_OP_NONE)
        return vn_predicate_new(arena, opposite_of(call->function->op), call->arguments);
    return vn_not_new(arena, condition);
}

/* `p = true` is p, and `p = false` is NOT p. */
static const vn_node *unwrap_truth_test(vn_arena *arena, const vn_call *test)
{
    bool is_equal = test->function->op == VN_OP_EQUAL;
    for (size_t side = 0; side < 2; side++) {
        const vn_node *other = test->arguments.items[1 - side];
        if (vn_is_boolean(test->arguments.items[side], is_equal))
            return other;
        if (vn_is_boolean(test->arguments.items[side], !is_equal))
            return negate(arena, other);
    }
    return &test->node;
}

static const vn_node *push_negation(vn_context *context, const vn_node *node)
{
    const vn_call *call = vn_as_call(node);
    vn_operator op = call->function->op;
    if (op == VN_OP_EQUAL || op == VN_OP_NOT_EQUAL)
        return unwrap_truth_test(context->arena, call);
    if (op != VN_OP_NOT)
        return node;
    const vn_node *negated = negate(context->arena, call->arguments.items[0]);
    return vn_node_equal(negated, node) ? node : negated;
}

const vn_rule vn_rule_push_negations = {.name = "PushNegations",
                                        .is_required = true,
                                        .kinds = VN_KIND(CALL),
                                        .transform_up = push_negation};
