/* optimizer/propagate_nulls.c - decides what can be decided from knowing what is or is not NULL. */
#include "optimizer/rule.h"

static const vn_node *simplify_null_safe_equal(vn_arena *arena, const vn_call *call)
{
    const vn_node *left = call->arguments.items[0];
    const vn_node *right = call->arguments.items[1];
    if (!left->nullable && !right->nullable)
        return vn_comparison_new(arena, VN_OP_EQUAL, left, right);
    if (vn_is_null_literal(left) || vn_is_null_literal(right)) {
        const vn_node *other = vn_is_null_literal(left) ? right : left;
        return vn_predicate_new(arena, VN_OP_IS_NULL, VN_NODES(arena, other));
    }
    return &call->node;
}

static const vn_node *simplify_call(vn_arena *arena, const vn_call *call)
{
    vn_operator op = call->function->op;
    if (op == VN_OP_NULL_SAFE_EQUAL)
        return simplify_null_safe_equal(arena, call);
    if ((op == VN_OP_IS_NULL || op == VN_OP_IS_NOT_NULL) && !call->arguments.items[0]->nullable)
        return vn_boolean_new(arena, op == VN_OP_IS_NOT_NULL);
    VN_FOR_EACH (argument, call->arguments) {
        if (call->function->flags & VN_STRICT && vn_is_null_literal(argument))
            return vn_null_new(arena, call->node.type);
    }
    return &call->node;
}

static const vn_node *simplify_coalesce(vn_arena *arena, const vn_coalesce *coalesce)
{
    vn_nodes reachable = {0};
    VN_FOR_EACH (operand, coalesce->operands) {
        if (!vn_is_null_literal(operand))
            VN_PUSH(arena, &reachable, operand);
        if (!operand->nullable)
            break;
    }
    if (reachable.count <= 1)
        return reachable.count == 1 ? reachable.items[0] : vn_null_new(arena, coalesce->node.type);
    if (reachable.count == coalesce->operands.count)
        return &coalesce->node;
    return VN_MAKE(arena, coalesce, .operands = reachable);
}

/* count(x) is count(*) when x is never NULL. */
static const vn_node *simplify_count(vn_arena *arena, const vn_aggregate_call *call)
{
    if (call->function->op != VN_OP_COUNT || call->distinct || call->arguments.count == 0)
        return &call->node;
    VN_FOR_EACH (argument, call->arguments) {
        if (argument->nullable)
            return &call->node;
    }
    vn_aggregate_call of_rows = *call;
    of_rows.arguments = (vn_nodes){0};
    return vn_node_make(arena, &of_rows.node);
}

static const vn_node *propagate_nulls(vn_context *context, const vn_node *node)
{
    if (node->kind == VN_NODE_CALL)
        return simplify_call(context->arena, vn_as_call(node));
    if (node->kind == VN_NODE_COALESCE)
        return simplify_coalesce(context->arena, vn_as_coalesce(node));
    return simplify_count(context->arena, vn_as_aggregate_call(node));
}

const vn_rule vn_rule_propagate_nulls = {.name = "NullPropagation",
                                         .kinds = VN_KIND(CALL) | VN_KIND(COALESCE) |
                                                  VN_KIND(AGGREGATE_CALL),
                                         .transform_up = propagate_nulls};
