/* optimizer/simplify_conditions.c - flattens AND and OR, and drops the operands and CASE branches
 * that literals decide. What stays keeps its order, and so is reached by the same rows. */
#include "optimizer/rule.h"

/* Looking for repeats takes quadratic time, and generated queries can have very long lists. */
enum { MAX_OPERANDS_COMPARED = 256 };

static vn_nodes operands_of(const vn_node *node)
{
    return node->kind == VN_NODE_AND ? vn_as_and(node)->operands : vn_as_or(node)->operands;
}

static bool is_repeat(vn_nodes earlier, const vn_node *operand)
{
    earlier.count = VN_MIN(earlier.count, MAX_OPERANDS_COMPARED);
    return operand->is_deterministic && vn_nodes_have(earlier, operand);
}

static const vn_node *simplify_connective(vn_arena *arena, const vn_node *node)
{
    bool neutral = node->kind == VN_NODE_AND;
    bool is_changed = false;
    vn_nodes kept = {0};
    VN_FOR_EACH (operand, operands_of(node)) {
        if (vn_is_boolean(operand, !neutral))
            return operand;
        if (operand->kind == node->kind) {
            kept = vn_nodes_concat(arena, kept, operands_of(operand));
            is_changed = true;
        } else if (vn_is_boolean(operand, neutral) || is_repeat(kept, operand)) {
            is_changed = true;
        } else {
            VN_PUSH(arena, &kept, operand);
        }
    }
    if (!is_changed)
        return node;
    if (kept.count == 0)
        return vn_boolean_new(arena, neutral);
    return neutral ? vn_conjunction(arena, kept) : vn_disjunction(arena, kept);
}

static const vn_node *simplify_case(vn_arena *arena, const vn_case *choice)
{
    vn_case open = {.node = choice->node, .otherwise = choice->otherwise};
    for (size_t i = 0; i < choice->conditions.count; i++) {
        const vn_node *condition = choice->conditions.items[i];
        if (vn_is_boolean(condition, true)) {
            open.otherwise = choice->results.items[i];
            break;
        }
        if (condition->kind != VN_NODE_LITERAL) {
            VN_PUSH(arena, &open.conditions, condition);
            VN_PUSH(arena, &open.results, choice->results.items[i]);
        }
    }
    if (open.conditions.count == choice->conditions.count)
        return &choice->node;
    if (open.conditions.count == 0)
        return open.otherwise ? open.otherwise : vn_null_new(arena, choice->node.type);
    return vn_node_make(arena, &open.node);
}

static const vn_node *simplify_condition(vn_context *context, const vn_node *node)
{
    if (node->kind == VN_NODE_CASE)
        return simplify_case(context->arena, vn_as_case(node));
    return simplify_connective(context->arena, node);
}

const vn_rule vn_rule_simplify_conditions = {.name = "BooleanSimplification",
                                             .kinds = VN_KIND(AND) | VN_KIND(OR) | VN_KIND(CASE),
                                             .transform_up = simplify_condition};
