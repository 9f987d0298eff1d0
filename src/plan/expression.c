/* plan/expression.c - small constructors and accessors. */
#include "plan/expression.h"

const vn_node *vn_literal_new(vn_arena *arena, vn_value value)
{
    return VN_MAKE(arena, literal, .value = value);
}

const vn_node *vn_boolean_new(vn_arena *arena, bool value)
{
    return vn_literal_new(arena, vn_value_of_word(VN_TYPE(BOOLEAN), value));
}

bool vn_is_boolean(const vn_node *node, bool value)
{
    const vn_literal *literal = vn_as_literal(node);
    return literal && node->type->id == VN_TYPE_BOOLEAN && !literal->value.is_null &&
           literal->value.integer == value;
}

const vn_node *vn_column_new(vn_context *context, const char *name, const vn_type *type,
                             bool nullable)
{
    return VN_MAKE(context->arena, column, .node.type = type, .node.nullable = nullable,
                   .id = vn_column_id_new(context), .name = name);
}

const vn_node *vn_alias_new(vn_context *context, const vn_node *child, const char *name)
{
    return VN_MAKE(context->arena, alias, .child = child, .id = vn_column_id_new(context),
                   .name = name);
}

vn_column_id vn_id_of(const vn_node *named)
{
    assert(named->kind == VN_NODE_ALIAS || named->kind == VN_NODE_COLUMN);
    const vn_alias *alias = vn_as_alias(named);
    return alias ? alias->id : ((const vn_column *)named)->id;
}

const char *vn_name_of(const vn_node *named)
{
    const vn_alias *alias = vn_as_alias(named);
    return alias ? alias->name : ((const vn_column *)named)->name;
}

const vn_node *vn_column_of(vn_arena *arena, const vn_node *named)
{
    const vn_alias *alias = vn_as_alias(named);
    if (!alias)
        return named;
    return VN_MAKE(arena, column, .node.type = named->type, .node.nullable = named->nullable,
                   .id = alias->id, .name = alias->name);
}

vn_nodes vn_columns_of(vn_arena *arena, vn_nodes named)
{
    vn_nodes columns = vn_nodes_of(arena, named.items, named.count);
    for (size_t i = 0; i < columns.count; i++)
        columns.items[i] = vn_column_of(arena, named.items[i]);
    return columns;
}

vn_nodes vn_columns_nullable(vn_arena *arena, vn_nodes columns)
{
    vn_nodes nullable = {0};
    VN_FOR_EACH (column, columns) {
        vn_column changed = *vn_as_column(column);
        changed.node.nullable = true;
        VN_PUSH(arena, &nullable, column->nullable ? column : vn_node_make(arena, &changed.node));
    }
    return nullable;
}

vn_fields vn_fields_of(vn_arena *arena, vn_nodes named)
{
    vn_fields fields = {0};
    VN_FOR_EACH (column, vn_columns_of(arena, named))
        VN_PUSH(arena, &fields,
                (vn_field){vn_as_column(column)->name, column->type, column->nullable});
    return fields;
}

const vn_node *vn_unaliased(const vn_node *expression)
{
    const vn_alias *alias = vn_as_alias(expression);
    return alias ? alias->child : expression;
}

const vn_node *vn_predicate_new(vn_arena *arena, vn_operator op, vn_nodes arguments)
{
    const vn_function *function = vn_function_of(op);
    bool nullable = false;
    VN_FOR_EACH (argument, arguments)
        nullable |= argument->nullable && (function->flags & VN_STRICT || op == VN_OP_IN);
    return VN_MAKE(arena, call, .node.type = VN_TYPE(BOOLEAN), .node.nullable = nullable,
                   .function = function, .arguments = arguments);
}

vn_operator vn_operator_mirrored(vn_operator op)
{
    if (op == VN_OP_LESS || op == VN_OP_LESS_OR_EQUAL)
        return op == VN_OP_LESS ? VN_OP_GREATER : VN_OP_GREATER_OR_EQUAL;
    if (op == VN_OP_GREATER || op == VN_OP_GREATER_OR_EQUAL)
        return op == VN_OP_GREATER ? VN_OP_LESS : VN_OP_LESS_OR_EQUAL;
    return op;
}

const vn_call *vn_as_operator(const vn_node *node, vn_operator op)
{
    const vn_call *call = vn_as_call(node);
    return call && call->function->op == op ? call : NULL;
}

static void add_conjuncts(vn_arena *arena, const vn_node *condition, vn_nodes *conjuncts)
{
    const vn_and *all = vn_as_and(condition);
    if (!all) {
        VN_PUSH(arena, conjuncts, condition);
        return;
    }
    VN_FOR_EACH (operand, all->operands)
        add_conjuncts(arena, operand, conjuncts);
}

vn_nodes vn_conjuncts(vn_arena *arena, const vn_node *condition)
{
    vn_nodes conjuncts = {0};
    if (condition)
        add_conjuncts(arena, condition, &conjuncts);
    return conjuncts;
}

const vn_node *vn_conjunction(vn_arena *arena, vn_nodes operands)
{
    if (operands.count <= 1)
        return operands.count == 1 ? operands.items[0] : NULL;
    return VN_MAKE(arena, and, .operands = operands);
}

vn_call_site vn_call_site_of(vn_arena *arena, const vn_function *function, vn_mode mode,
                             vn_nodes arguments)
{
    vn_argument *described = VN_ZEROED(arena, vn_argument, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        const vn_node *argument = arguments.items[i];
        const vn_literal *literal = vn_as_literal(argument);
        described[i] = (vn_argument){.type = argument->type,
                                     .nullable = argument->nullable,
                                     .constant = literal ? &literal->value : NULL,
                                     .is_literal = literal != NULL};
    }
    return (vn_call_site){function, mode, arguments.count, described};
}
