/* optimizer/rewrite_distinct_aggregates.c - DISTINCT and FILTER as two levels of plain aggregates.
 *
 * With one set of DISTINCT arguments, the lower level groups by the keys and that set, and the
 * upper level sees each value once. In general, an expand first repeats each row for every "lane":
 * one for each set of DISTINCT arguments, and one for each filter (or none) of the other calls. A
 * lane's columns are NULL in the rows of the other lanes. */
#include "optimizer/rule.h"
#include "optimizer/two_levels.h"

typedef struct {
    bool is_distinct;
    const vn_node *filter;
    vn_nodes values;  /* over the input */
    vn_nodes columns; /* that hold them, in the lower level */
} lane;

typedef VN_LIST(lane) lanes;

/* Literals such as a percentile's rank stay where they are, unless the call has nothing else. */
static bool is_per_row(const vn_aggregate_call *call, size_t index)
{
    return index == 0 || call->arguments.items[index]->kind != VN_NODE_LITERAL;
}

static vn_nodes per_row_arguments(vn_arena *arena, const vn_aggregate_call *call)
{
    vn_nodes values = {0};
    for (size_t i = 0; i < call->arguments.count; i++) {
        if (is_per_row(call, i) && !vn_nodes_have(values, call->arguments.items[i]))
            VN_PUSH(arena, &values, call->arguments.items[i]);
    }
    return values;
}

static bool serves(const lane *self, const vn_aggregate_call *call, vn_nodes values)
{
    if (self->is_distinct != call->distinct || !vn_node_equal(self->filter, call->filter))
        return false;
    bool is_same_set = self->values.count == values.count;
    VN_FOR_EACH (value, values)
        is_same_set &= vn_nodes_have(self->values, value);
    return is_same_set || !call->distinct;
}

/* Finds or adds the call's lane, and gives the call as a plain one over that lane's columns. */
static size_t join_lane(vn_context *context, lanes *all, const vn_aggregate_call *call,
                        const vn_node **plain)
{
    vn_arena *arena = context->arena;
    vn_nodes values = per_row_arguments(arena, call);
    size_t index = 0;
    while (index < all->count && !serves(&all->items[index], call, values))
        index++;
    if (index == all->count)
        VN_PUSH(arena, all, (lane){.is_distinct = call->distinct, .filter = call->filter});
    lane *self = &all->items[index];
    VN_FOR_EACH (value, values) {
        if (vn_nodes_have(self->values, value))
            continue;
        const char *name = value->kind == VN_NODE_COLUMN ? vn_name_of(value) : "argument";
        VN_PUSH(arena, &self->values, value);
        VN_PUSH(arena, &self->columns, vn_column_new(context, name, value->type, true));
    }

    vn_aggregate_call changed = {
        .node = call->node, .function = call->function, .mode = call->mode};
    for (size_t i = 0; i < call->arguments.count; i++) {
        const vn_node *argument = call->arguments.items[i];
        if (is_per_row(call, i))
            argument = self->columns.items[vn_nodes_find(self->values, argument)];
        VN_PUSH(arena, &changed.arguments, argument);
    }
    *plain = vn_node_make(arena, &changed.node);
    return index;
}

static const vn_node *in_lane(vn_arena *arena, const lane *self, const vn_node *value)
{
    return self->filter ? vn_when_new(arena, self->filter, value) : value;
}

static const vn_node *lane_number(vn_arena *arena, size_t index)
{
    return vn_literal_new(arena, vn_value_of_word(VN_TYPE(INT), (int64_t)index));
}

static const vn_node *finish(const vn_two_levels *levels, const vn_aggregate *original,
                             vn_nodes lower_keys, vn_nodes upper_keys, const vn_node *input)
{
    vn_arena *arena = levels->context->arena;
    const vn_node *lower = VN_MAKE(arena, aggregate, .keys = lower_keys,
                                   .aggregates = levels->lower_calls, .child = input);
    const vn_node *upper = VN_MAKE(arena, aggregate, .keys = upper_keys,
                                   .aggregates = levels->upper_calls, .child = lower);
    vn_nodes named = vn_nodes_concat(arena, vn_columns_of(arena, original->keys), levels->results);
    return vn_projected(arena, named, upper);
}

static void add_upper_call(vn_two_levels *levels, const vn_node *named, const vn_node *call)
{
    vn_arena *arena = levels->context->arena;
    VN_PUSH(arena, &levels->upper_calls, vn_redefine(arena, named, call));
    VN_PUSH(arena, &levels->results, vn_column_of(arena, named));
}

static bool needs_one_lane(vn_context *context, const vn_aggregate *aggregate)
{
    lanes all = {0};
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_aggregate_call *call = vn_as_aggregate_call(vn_unaliased(named));
        const vn_node *plain;
        if (call->distinct ? join_lane(context, &all, call, &plain) > 0
                           : !vn_is_decomposable(&call->node))
            return false;
    }
    return true;
}

static vn_status rewrite_with_one_lane(vn_context *context, const vn_aggregate *aggregate,
                                       const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_two_levels levels = {.context = context};
    lanes all = {0};
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_aggregate_call *call = vn_as_aggregate_call(vn_unaliased(named));
        if (!call->distinct) {
            VN_TRY(vn_two_levels_decompose(&levels, named));
            continue;
        }
        const vn_node *plain;
        join_lane(context, &all, call, &plain);
        add_upper_call(&levels, named, plain);
    }
    const lane *only = &all.items[0];
    vn_nodes keys = aggregate->keys;
    for (size_t i = 0; i < only->values.count; i++) {
        const vn_node *value = in_lane(arena, only, only->values.items[i]);
        VN_PUSH(arena, &keys, vn_redefine(arena, only->columns.items[i], value));
    }
    *out =
        finish(&levels, aggregate, keys, vn_columns_of(arena, aggregate->keys), aggregate->child);
    return VN_OK;
}

/* The upper level takes the result of the one lower group that belongs to the call's lane. */
static vn_status add_lower_call(vn_two_levels *levels, const vn_node *named, const vn_node *plain,
                                const vn_node *is_own_lane)
{
    vn_context *context = levels->context;
    vn_arena *arena = context->arena;
    const char *name = vn_name_of(named);
    const vn_node *part = vn_two_levels_add(levels, &levels->lower_calls, plain, name);
    const vn_node *skips_nulls = vn_boolean_new(arena, true);
    vn_nodes arguments = VN_NODES(arena, vn_when_new(arena, is_own_lane, part), skips_nulls);
    const vn_node *found;
    VN_TRY(vn_aggregate_call_new(context, vn_function_of(VN_OP_FIRST), VN_MODE_ANSI, arguments,
                                 &found));
    found = vn_two_levels_add(levels, &levels->upper_calls, found, name);
    VN_PUSH(arena, &levels->results,
            vn_redefine(arena, named, vn_or_result_of_no_rows(context, plain, found)));
    return VN_OK;
}

/* Gives `keys` as the `key_columns`, the lane's number as `tag`, and every lane's columns. */
static const vn_node *expand_lanes(vn_arena *arena, lanes all, vn_nodes key_columns,
                                   const vn_node *tag, vn_nodes keys, const vn_node *input)
{
    vn_nodes columns = vn_nodes_concat(arena, key_columns, VN_NODES(arena, tag));
    vn_nodes expressions = {0};
    for (size_t i = 0; i < all.count; i++) {
        const lane *own = &all.items[i];
        columns = vn_nodes_concat(arena, columns, own->columns);
        expressions = vn_nodes_concat(arena, expressions, keys);
        VN_PUSH(arena, &expressions, in_lane(arena, own, lane_number(arena, i)));
        for (size_t j = 0; j < all.count; j++) {
            VN_FOR_EACH (value, all.items[j].values)
                VN_PUSH(arena, &expressions,
                        i == j ? in_lane(arena, own, value) : vn_null_new(arena, value->type));
        }
    }
    return VN_MAKE(arena, expand, .columns = columns, .expressions = expressions, .child = input);
}

static vn_status rewrite_with_expand(vn_context *context, const vn_aggregate *original,
                                     const vn_node **out)
{
    /* An expand defines all its columns, so a key that passes through it needs a new id below. */
    vn_arena *arena = context->arena;
    const vn_aggregate *renewed = vn_as_aggregate(vn_renew_ids(context, &original->node));
    vn_nodes keys = vn_columns_of(arena, renewed->keys);
    vn_nodes key_columns = vn_columns_of(arena, original->keys);
    const vn_node *tag = vn_column_new(context, "lane", VN_TYPE(INT), true);

    vn_two_levels levels = {.context = context};
    lanes all = {0};
    for (size_t i = 0; i < original->aggregates.count; i++) {
        const vn_node *named = original->aggregates.items[i];
        const vn_aggregate_call *call =
            vn_as_aggregate_call(vn_unaliased(renewed->aggregates.items[i]));
        const vn_node *plain;
        const vn_node *number = lane_number(arena, join_lane(context, &all, call, &plain));
        if (call->distinct)
            add_upper_call(&levels, named, plain);
        else
            VN_TRY(add_lower_call(&levels, named, plain,
                                  vn_comparison_new(arena, VN_OP_EQUAL, tag, number)));
    }

    vn_nodes lower_keys = vn_nodes_concat(arena, key_columns, VN_NODES(arena, tag));
    VN_FOR_EACH (each, all) {
        if (each.is_distinct)
            lower_keys = vn_nodes_concat(arena, lower_keys, each.columns);
    }
    const vn_node *input = vn_projected(
        arena, vn_nodes_concat(arena, renewed->child->output, renewed->keys), renewed->child);
    *out = finish(&levels, original, lower_keys, key_columns,
                  expand_lanes(arena, all, key_columns, tag, keys, input));
    return VN_OK;
}

/* Repeats do not matter to these, and first and last would take other lanes' NULLs for values. */
static const vn_node *drop_idle_distinct(void *arena, const vn_node *node)
{
    vn_aggregate_call call = *vn_as_aggregate_call(node);
    vn_operator op = call.function->op;
    bool picks_one = op == VN_OP_MIN || op == VN_OP_MAX || op == VN_OP_FIRST ||
                     call.function == vn_function_find("last");
    if (!call.distinct || !picks_one)
        return node;
    call.distinct = false;
    return vn_node_make(arena, &call.node);
}

static vn_status rewrite_aggregate(void *context, const vn_node *node, const vn_node **out)
{
    const vn_aggregate *aggregate = vn_as_aggregate(node);
    bool is_plain = true;
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_aggregate_call *call = vn_as_aggregate_call(vn_unaliased(named));
        is_plain &= !call->distinct && !call->filter;
    }
    if (is_plain)
        return VN_OK;
    if (needs_one_lane(context, aggregate))
        return rewrite_with_one_lane(context, aggregate, out);
    return rewrite_with_expand(context, aggregate, out);
}

static vn_status rewrite_aggregates(vn_context *context, const vn_node *plan, const vn_node **out)
{
    vn_arena *arena = context->arena;
    plan = vn_replace(arena, plan, VN_KIND(AGGREGATE_CALL), drop_idle_distinct, arena);
    return vn_transform_up(arena, plan, VN_KIND(AGGREGATE), rewrite_aggregate, context, out);
}

const vn_rule vn_rule_rewrite_distinct_aggregates = {.name = "RewriteDistinctAggregates",
                                                     .is_required = true,
                                                     .kinds = VN_KIND(AGGREGATE_CALL),
                                                     .apply = rewrite_aggregates};
