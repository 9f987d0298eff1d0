/* optimizer/eliminate_outer_joins.c - an outer join need not pad rows with NULLs that a condition
 * above it is sure to reject. */
#include "optimizer/push_filters.h"
#include "optimizer/rule.h"

/* Adds the columns that make the expression NULL when any one of them is. */
static void add_strict_columns(vn_arena *arena, const vn_node *expression, vn_nodes *columns)
{
    const vn_call *call = vn_as_call(expression);
    if (expression->kind == VN_NODE_COLUMN) {
        VN_PUSH(arena, columns, expression);
    } else if (expression->kind == VN_NODE_CAST) {
        add_strict_columns(arena, vn_as_cast(expression)->child, columns);
    } else if (call && call->function->op == VN_OP_IN) {
        if (call->arguments.count > 1)
            add_strict_columns(arena, call->arguments.items[0], columns);
    } else if (call && call->function->flags & VN_STRICT) {
        VN_FOR_EACH (argument, call->arguments)
            add_strict_columns(arena, argument, columns);
    }
}

static bool has_any(vn_nodes output, vn_nodes columns)
{
    VN_FOR_EACH (column, columns) {
        if (vn_nodes_have(output, column))
            return true;
    }
    return false;
}

/* Whether the condition cannot be true when all of `output` is NULL. */
static bool rejects_nulls(vn_arena *arena, const vn_node *condition, vn_nodes output)
{
    if (condition->kind == VN_NODE_AND || condition->kind == VN_NODE_OR) {
        bool needs_all = condition->kind == VN_NODE_OR;
        VN_FOR_EACH (operand, vn_child_expressions(arena, condition)) {
            if (rejects_nulls(arena, operand, output) != needs_all)
                return !needs_all;
        }
        return needs_all;
    }
    const vn_call *test = vn_as_operator(condition, VN_OP_IS_NOT_NULL);
    vn_nodes columns = {0};
    add_strict_columns(arena, test ? test->arguments.items[0] : condition, &columns);
    return has_any(output, columns);
}

static vn_join_type narrowed_type(vn_arena *arena, const vn_join *join, const vn_node *condition)
{
    vn_join_type type = join->type;
    if (type != VN_JOIN_LEFT && type != VN_JOIN_RIGHT && type != VN_JOIN_FULL)
        return type;
    bool pads_left = type != VN_JOIN_LEFT && !rejects_nulls(arena, condition, join->left->output);
    bool pads_right =
        type != VN_JOIN_RIGHT && !rejects_nulls(arena, condition, join->right->output);
    if (pads_left)
        return pads_right ? VN_JOIN_FULL : VN_JOIN_RIGHT;
    return pads_right ? VN_JOIN_LEFT : VN_JOIN_INNER;
}

/* A plan that gives the same rows among those for which `condition` may be true. */
static const vn_node *narrow_joins(vn_arena *arena, const vn_node *plan, const vn_node *condition)
{
    if (!vn_contains(plan, VN_KIND(JOIN)) || !plan->is_deterministic)
        return plan;
    if (plan->kind == VN_NODE_FILTER || plan->kind == VN_NODE_PROJECT)
        return vn_with_child(arena, plan,
                             narrow_joins(arena, vn_only_child(arena, plan), condition));
    const vn_join *join = vn_as_join(plan);
    if (!join)
        return plan;

    vn_join changed = *join;
    changed.type = narrowed_type(arena, join, condition);
    if (changed.type != VN_JOIN_RIGHT && changed.type != VN_JOIN_FULL)
        changed.left = narrow_joins(arena, join->left, condition);
    if (changed.type == VN_JOIN_INNER || changed.type == VN_JOIN_RIGHT)
        changed.right = narrow_joins(arena, join->right, condition);
    if (changed.type == join->type && changed.left == join->left && changed.right == join->right)
        return plan;
    return vn_node_make(arena, &changed.node);
}

static const vn_node *eliminate_outer_joins(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_filter *filter = vn_as_filter(node);
    if (!node->is_deterministic)
        return node;
    if (filter)
        return vn_with_child(arena, node, narrow_joins(arena, filter->child, filter->condition));

    const vn_join *join = vn_as_join(node);
    const vn_node *left = join->left;
    const vn_node *right = join->right;
    if (join->condition && vn_join_drops_unmatched_left(join->type))
        left = narrow_joins(arena, left, join->condition);
    if (join->condition && vn_join_drops_unmatched_right(join->type))
        right = narrow_joins(arena, right, join->condition);
    return vn_with_children(arena, node, VN_NODES(arena, left, right));
}

const vn_rule vn_rule_eliminate_outer_joins = {.name = "EliminateOuterJoin",
                                               .kinds = VN_KIND(FILTER) | VN_KIND(JOIN),
                                               .transform_down = eliminate_outer_joins};
