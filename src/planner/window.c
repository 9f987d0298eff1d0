/* planner/window.c - a window works on columns, so a projection below it computes its operands. */
#include "plan/expression.h"
#include "plan/transform.h"
#include "planner/strategy.h"

typedef struct {
    vn_context *context;
    vn_nodes expressions;
} projection;

static const vn_node *column_for(projection *self, const vn_node *expression)
{
    if (expression->kind == VN_NODE_COLUMN)
        return expression;
    const vn_node *alias = vn_alias_new(self->context, expression, "operand");
    VN_PUSH(self->context->arena, &self->expressions, alias);
    return vn_column_of(self->context->arena, alias);
}

static vn_status project_key(void *state, const vn_node *key, const vn_node **out)
{
    *out = column_for(state, key);
    return VN_OK;
}

static vn_status project_operand(void *state, const vn_node *operand, const vn_node **out)
{
    projection *self = state;
    if (operand->kind == VN_NODE_AGGREGATE_CALL)
        return vn_map_children(self->context->arena, operand, project_operand, self, out);
    *out = operand->kind == VN_NODE_LITERAL ? operand : column_for(self, operand);
    return VN_OK;
}

vn_status vn_plan_window(vn_context *context, const vn_window *window, vn_nodes wanted,
                         const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_window planned = {.node.kind = VN_NODE_WINDOW};
    VN_TRY(vn_plan_input(context, window->child, vn_child_expressions(arena, &window->node), wanted,
                         &planned.child));
    projection below = {context, planned.child->output};
    VN_FOR_EACH (key, window->partition_keys)
        VN_PUSH(arena, &planned.partition_keys, column_for(&below, key));
    VN_FOR_EACH (order, window->orders) {
        VN_TRY(vn_map_children(arena, order, project_key, &below, &order));
        VN_PUSH(arena, &planned.orders, order);
    }
    VN_FOR_EACH (named, window->calls) {
        vn_alias alias = *vn_as_alias(named);
        VN_TRY(vn_map_children(arena, alias.child, project_operand, &below, &alias.child));
        VN_PUSH(arena, &planned.calls, vn_node_make(arena, &alias.node));
    }
    if (below.expressions.count > planned.child->output.count)
        planned.child =
            VN_MAKE(arena, project, .expressions = below.expressions, .child = planned.child);
    *out = vn_node_make(arena, &planned.node);
    return VN_OK;
}
