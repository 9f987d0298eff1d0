/* optimizer/build.c - constructors and accessors that several rules need. */
#include "optimizer/build.h"

#include "plan/expression.h"
#include "plan/transform.h"

const vn_node *vn_null_new(vn_arena *arena, const vn_type *type)
{
    return vn_literal_new(arena, vn_value_null(type));
}

bool vn_is_null_literal(const vn_node *node)
{
    const vn_literal *literal = vn_as_literal(node);
    return literal && literal->value.is_null;
}

const vn_node *vn_comparison_new(vn_arena *arena, vn_operator op, const vn_node *left,
                                 const vn_node *right)
{
    return vn_predicate_new(arena, op, VN_NODES(arena, left, right));
}

const vn_node *vn_not_new(vn_arena *arena, const vn_node *condition)
{
    return vn_predicate_new(arena, VN_OP_NOT, VN_NODES(arena, condition));
}

const vn_node *vn_when_new(vn_arena *arena, const vn_node *condition, const vn_node *value)
{
    return VN_MAKE(arena, case, .conditions = VN_NODES(arena, condition),
                   .results = VN_NODES(arena, value));
}

const vn_call *vn_as_equality(const vn_node *node)
{
    const vn_call *equal = vn_as_operator(node, VN_OP_EQUAL);
    return equal ? equal : vn_as_operator(node, VN_OP_NULL_SAFE_EQUAL);
}

bool vn_is_comparison(const vn_node *node)
{
    const vn_call *call = vn_as_call(node);
    return call && call->function->op >= VN_OP_EQUAL &&
           call->function->op <= VN_OP_GREATER_OR_EQUAL;
}

vn_nodes vn_disjuncts(vn_arena *arena, const vn_node *condition)
{
    const vn_or *any = vn_as_or(condition);
    return any ? any->operands : VN_NODES(arena, condition);
}

const vn_node *vn_disjunction(vn_arena *arena, vn_nodes operands)
{
    return operands.count == 1 ? operands.items[0] : VN_MAKE(arena, or, .operands = operands);
}

int64_t vn_nodes_find(vn_nodes list, const vn_node *node)
{
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i]->shape == node->shape && vn_node_equal(list.items[i], node))
            return (int64_t)i;
    }
    return -1;
}

static bool fits_allowance(const vn_node *node, size_t *allowance)
{
    if (*allowance == 0)
        return false;
    --*allowance;
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        VN_FOR_EACH (child, vn_field_children(node, field)) {
            if (!fits_allowance(child, allowance))
                return false;
        }
    }
    return true;
}

bool vn_is_within_size(const vn_node *node, size_t limit)
{
    return fits_allowance(node, &limit);
}

const vn_node *vn_redefine(vn_arena *arena, const vn_node *named, const vn_node *value)
{
    if (value->kind == VN_NODE_COLUMN && vn_id_of(value) == vn_id_of(named))
        return value;
    return VN_MAKE(arena, alias, .child = value, .id = vn_id_of(named), .name = vn_name_of(named));
}

vn_column_map vn_definitions(vn_arena *arena, vn_nodes named)
{
    vn_column_map definitions = {0};
    VN_FOR_EACH (expression, named) {
        if (expression->kind == VN_NODE_ALIAS)
            vn_column_map_put(arena, &definitions, vn_id_of(expression), vn_unaliased(expression));
    }
    return definitions;
}

vn_column_map vn_pair_columns(vn_arena *arena, vn_nodes from, vn_nodes to)
{
    vn_column_map map = {0};
    for (size_t i = 0; i < from.count; i++)
        vn_column_map_put(arena, &map, vn_id_of(from.items[i]), to.items[i]);
    return map;
}

vn_nodes vn_substitute_all(vn_arena *arena, vn_nodes expressions, const vn_column_map *map)
{
    vn_nodes substituted = {0};
    VN_FOR_EACH (expression, expressions)
        VN_PUSH(arena, &substituted, vn_substitute(arena, expression, map));
    return substituted;
}

vn_nodes vn_substitute_named(vn_arena *arena, vn_nodes named, const vn_column_map *map)
{
    vn_nodes substituted = {0};
    VN_FOR_EACH (expression, named) {
        const vn_node *changed = vn_substitute(arena, expression, map);
        if (changed != expression && expression->kind == VN_NODE_COLUMN)
            changed = vn_redefine(arena, expression, changed);
        VN_PUSH(arena, &substituted, changed);
    }
    return substituted;
}

vn_status vn_aggregate_call_new(vn_context *context, const vn_function *function, vn_mode mode,
                                vn_nodes arguments, const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_call_site site = vn_call_site_of(arena, function, mode, arguments);
    vn_signature signature;
    VN_TRY(vn_function_resolve(arena, &context->environment, &site, &signature, context->err));
    *out = VN_MAKE(arena, aggregate_call, .node.type = signature.type,
                   .node.nullable = signature.nullable, .function = function,
                   .arguments = arguments, .mode = mode);
    return VN_OK;
}

static const vn_node *result_of_no_rows(vn_context *context, const vn_node *call)
{
    vn_arena *arena = context->arena;
    vn_aggregate_call idle = *vn_as_aggregate_call(call);
    if (idle.function->op == VN_OP_COUNT)
        return vn_literal_new(arena, vn_value_of_word(VN_TYPE(BIGINT), 0));

    vn_nodes arguments = {0};
    vn_nodes columns = {0};
    VN_FOR_EACH (argument, idle.arguments) {
        if (argument->kind != VN_NODE_LITERAL) {
            argument = vn_column_new(context, "none", argument->type, true);
            VN_PUSH(arena, &columns, argument);
        }
        VN_PUSH(arena, &arguments, argument);
    }
    idle.arguments = arguments;
    idle.distinct = false;
    idle.filter = NULL;
    const vn_node *result = vn_alias_new(context, vn_node_make(arena, &idle.node), "of_no_rows");
    const vn_node *plan = VN_MAKE(arena, aggregate, .aggregates = VN_NODES(arena, result),
                                  .child = vn_empty_relation(arena, columns));
    return VN_MAKE(arena, scalar_subquery, .plan = plan);
}

const vn_node *vn_or_result_of_no_rows(vn_context *context, const vn_node *call,
                                       const vn_node *value)
{
    /* An aggregate that can be NULL at all is NULL over no rows. */
    if (call->nullable)
        return value;
    vn_nodes operands = VN_NODES(context->arena, value, result_of_no_rows(context, call));
    return VN_MAKE(context->arena, coalesce, .operands = operands);
}

const vn_node *vn_filtered(vn_arena *arena, vn_nodes conjuncts, const vn_node *plan)
{
    if (conjuncts.count == 0)
        return plan;
    return VN_MAKE(arena, filter, .condition = vn_conjunction(arena, conjuncts), .child = plan);
}

const vn_node *vn_projected(vn_arena *arena, vn_nodes named, const vn_node *plan)
{
    bool is_same = named.count == plan->output.count;
    for (size_t i = 0; is_same && i < named.count; i++) {
        is_same = named.items[i]->kind == VN_NODE_COLUMN &&
                  vn_id_of(named.items[i]) == vn_id_of(plan->output.items[i]);
    }
    return is_same ? plan : VN_MAKE(arena, project, .expressions = named, .child = plan);
}

const vn_node *vn_join_new(vn_arena *arena, vn_join_type type, vn_nodes conjuncts,
                           const vn_node *left, const vn_node *right)
{
    return VN_MAKE(arena, join, .type = type, .condition = vn_conjunction(arena, conjuncts),
                   .left = left, .right = right);
}

const vn_node *vn_padded(vn_arena *arena, const vn_join *join, const vn_node *input)
{
    vn_column_map present = vn_column_set(arena, input->output);
    vn_nodes named = {0};
    VN_FOR_EACH (column, join->node.output) {
        const vn_node *filler =
            join->mark ? vn_boolean_new(arena, false) : vn_null_new(arena, column->type);
        bool is_present = vn_column_set_has(&present, column);
        VN_PUSH(arena, &named, is_present ? column : vn_redefine(arena, column, filler));
    }
    return vn_projected(arena, named, input);
}

static vn_status take_next_plan(void *state, const vn_node *child, const vn_node **out)
{
    const vn_node ***next = state;
    if (!vn_is_expression(child))
        *out = *(*next)++;
    return VN_OK;
}

const vn_node *vn_with_children(vn_arena *arena, const vn_node *plan, vn_nodes children)
{
    const vn_node **next = children.items;
    return vn_map_children(arena, plan, take_next_plan, &next, &plan) == VN_OK ? plan : NULL;
}

const vn_node *vn_with_child(vn_arena *arena, const vn_node *plan, const vn_node *child)
{
    return vn_with_children(arena, plan, (vn_nodes){.items = &child, .count = 1});
}

const vn_node *vn_only_child(vn_arena *arena, const vn_node *plan)
{
    vn_nodes children = vn_child_plans(arena, plan);
    assert(children.count == 1);
    return children.items[0];
}

static const vn_node *blank_relation(vn_arena *arena, vn_nodes columns, size_t n_rows)
{
    vn_table_builder builder = vn_table_builder_new(arena, vn_fields_of(arena, columns));
    vn_table *table = VN_NEW(arena, vn_table);
    *table = vn_table_view(arena, &builder);
    table->n_rows = n_rows;
    return VN_MAKE(arena, local_relation, .columns = columns, .table = table);
}

const vn_node *vn_empty_relation(vn_arena *arena, vn_nodes columns)
{
    return blank_relation(arena, columns, 0);
}

const vn_node *vn_one_row(vn_arena *arena)
{
    return blank_relation(arena, (vn_nodes){0}, 1);
}

bool vn_is_one_row(const vn_node *plan)
{
    const vn_local_relation *local = vn_as_local_relation(plan);
    return local && local->columns.count == 0 && local->table->n_rows == 1;
}

const vn_node *vn_repeatable(vn_context *context, const vn_node *plan)
{
    /* What a limit or a window gives may depend on the order of its input. */
    bool may_vary = !plan->is_deterministic || vn_contains(plan, VN_KIND(LIMIT) | VN_KIND(WINDOW));
    if (!may_vary || plan->kind == VN_NODE_SHARED)
        return plan;
    return VN_MAKE(context->arena, shared, .columns = plan->output,
                   .number = vn_column_id_new(context), .child = vn_renew_ids(context, plan));
}
