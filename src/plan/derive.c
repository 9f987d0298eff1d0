/* plan/derive.c - types of expressions and outputs of plans. */
#include "plan/derive.h"

#include "functions/cast.h"
#include "plan/expression.h"

static void set_type(vn_node *node, const vn_type *type, bool nullable)
{
    node->type = type;
    node->nullable = nullable;
}

static void take_type(vn_node *node, const vn_node *from)
{
    set_type(node, from->type, from->nullable);
}

static size_t count_nullable(vn_nodes expressions)
{
    size_t count = 0;
    VN_FOR_EACH (expression, expressions)
        count += expression->nullable;
    return count;
}

/* A sum or product of decimals has room for any result, unless its precision was cut down. */
static bool is_safe_arithmetic(const vn_call *call)
{
    if (!call || !vn_type_is_numeric(call->node.type))
        return false;
    const vn_type *type = call->node.type;
    vn_operator op = call->function->op;
    bool has_room = call->mode != VN_MODE_ANSI || vn_type_is_floating(type) ||
                    (type->id == VN_TYPE_DECIMAL && type->precision < VN_DECIMAL_MAX_PRECISION);
    return has_room && (op == VN_OP_ADD || op == VN_OP_SUBTRACT || op == VN_OP_MULTIPLY);
}

static void derive_function(vn_node *node, const vn_function *function)
{
    node->is_deterministic &= !(function->flags & VN_NONDETERMINISTIC);
    node->can_fail |= function->flags & VN_CAN_FAIL && !is_safe_arithmetic(vn_as_call(node));
}

static void derive_expression(vn_node *node)
{
    switch (node->kind) {
    case VN_NODE_LITERAL:
        set_type(node, vn_as_literal(node)->value.type, vn_as_literal(node)->value.is_null);
        break;
    case VN_NODE_ALIAS:
        take_type(node, vn_as_alias(node)->child);
        break;
    case VN_NODE_OUTER:
        take_type(node, vn_as_outer(node)->column);
        break;
    case VN_NODE_SORT_ORDER:
        take_type(node, vn_as_sort_order(node)->child);
        break;
    case VN_NODE_CALL:
        derive_function(node, vn_as_call(node)->function);
        break;
    case VN_NODE_AGGREGATE_CALL:
        derive_function(node, vn_as_aggregate_call(node)->function);
        break;
    case VN_NODE_CAST: {
        const vn_cast *cast = vn_as_cast(node);
        node->can_fail |= vn_cast_can_fail(cast->child->type, node->type, cast->mode);
        break;
    }
    case VN_NODE_AND:
        set_type(node, VN_TYPE(BOOLEAN), count_nullable(vn_as_and(node)->operands) > 0);
        break;
    case VN_NODE_OR:
        set_type(node, VN_TYPE(BOOLEAN), count_nullable(vn_as_or(node)->operands) > 0);
        break;
    case VN_NODE_COALESCE: {
        vn_nodes operands = vn_as_coalesce(node)->operands;
        set_type(node, operands.items[0]->type, count_nullable(operands) == operands.count);
        break;
    }
    case VN_NODE_CASE: {
        const vn_case *choice = vn_as_case(node);
        bool ends_in_null = !choice->otherwise || choice->otherwise->nullable;
        set_type(node, choice->results.items[0]->type,
                 ends_in_null || count_nullable(choice->results) > 0);
        break;
    }
    case VN_NODE_SCALAR_SUBQUERY:
        set_type(node, vn_as_scalar_subquery(node)->plan->output.items[0]->type, true);
        break;
    case VN_NODE_EXISTS:
        set_type(node, VN_TYPE(BOOLEAN), false);
        break;
    case VN_NODE_IN_SUBQUERY: {
        const vn_in_subquery *in = vn_as_in_subquery(node);
        set_type(node, VN_TYPE(BOOLEAN),
                 count_nullable(in->values) + count_nullable(in->plan->output) > 0);
        break;
    }
    default:
        break;
    }
}

static vn_nodes join_output(vn_arena *arena, const vn_join *join)
{
    vn_join_type type = join->type;
    vn_nodes left = join->left->output;
    vn_nodes right = join->right->output;
    if (type == VN_JOIN_SEMI || type == VN_JOIN_ANTI)
        return left;
    if (type == VN_JOIN_MARK)
        return vn_nodes_concat(arena, left, VN_NODES(arena, join->mark));
    if (type == VN_JOIN_RIGHT || type == VN_JOIN_FULL)
        left = vn_columns_nullable(arena, left);
    if (type == VN_JOIN_LEFT || type == VN_JOIN_FULL || type == VN_JOIN_SINGLE)
        right = vn_columns_nullable(arena, right);
    return vn_nodes_concat(arena, left, right);
}

/* A plan gives its `columns` if it has that field, and otherwise what its `child` gives. */
static vn_nodes declared_output(const vn_node *node)
{
    vn_nodes output = {0};
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        if (strcmp(field->name, "columns") == 0)
            return vn_field_children(node, field);
        if (strcmp(field->name, "child") == 0)
            output = VN_FIELD_OF(node, field, const vn_node *)->output;
    }
    return output;
}

static vn_nodes derive_output(vn_arena *arena, const vn_node *node)
{
    switch (node->kind) {
    case VN_NODE_PROJECT:
        return vn_columns_of(arena, vn_as_project(node)->expressions);
    case VN_NODE_AGGREGATE: {
        const vn_aggregate *aggregate = vn_as_aggregate(node);
        return vn_columns_of(arena, vn_nodes_concat(arena, aggregate->keys, aggregate->aggregates));
    }
    case VN_NODE_WINDOW: {
        const vn_window *window = vn_as_window(node);
        return vn_nodes_concat(arena, window->child->output, vn_columns_of(arena, window->calls));
    }
    case VN_NODE_JOIN:
        return join_output(arena, vn_as_join(node));
    default:
        return declared_output(node);
    }
}

void vn_node_derive(vn_arena *arena, vn_node *node)
{
    if (vn_is_expression(node))
        derive_expression(node);
    else
        node->output = derive_output(arena, node);
}
