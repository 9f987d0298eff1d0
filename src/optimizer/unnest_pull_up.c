/* optimizer/unnest_pull_up.c - lifts correlated conjuncts out of a subquery.
 *
 * They pass an aggregate only as equalities, whose inner sides become grouping keys. */
#include "optimizer/rule.h"
#include "optimizer/unnest.h"

static bool has_correlated_expression(vn_arena *arena, const vn_node *plan)
{
    VN_FOR_EACH (expression, vn_child_expressions(arena, plan)) {
        if (vn_is_correlated(expression))
            return true;
    }
    return false;
}

/* Moves the correlated conjuncts to `conditions`, and gives the others. */
static bool lift_conjuncts(vn_arena *arena, const vn_node *condition, vn_nodes *conditions,
                           vn_nodes *others)
{
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, condition)) {
        if (vn_is_correlated(conjunct) && !conjunct->is_deterministic)
            return false;
        VN_PUSH(arena, vn_is_correlated(conjunct) ? conditions : others, conjunct);
    }
    return true;
}

static bool pass_filter(vn_context *context, const vn_filter *filter, vn_unnested *out)
{
    vn_nodes others = {0};
    if (!vn_unnest_by_pulling_up(context, filter->child, out) ||
        !lift_conjuncts(context->arena, filter->condition, &out->conditions, &others))
        return false;
    out->plan = vn_filtered(context->arena, others, out->plan);
    return true;
}

static bool pass_project(vn_context *context, const vn_project *project, vn_unnested *out)
{
    vn_arena *arena = context->arena;
    if (!vn_unnest_by_pulling_up(context, project->child, out))
        return false;
    vn_nodes named = project->expressions;
    VN_FOR_EACH (column, vn_references_of_all(arena, out->conditions)) {
        if (!vn_nodes_have(named, column))
            VN_PUSH(arena, &named, column);
    }
    out->plan = vn_projected(arena, named, out->plan);
    return true;
}

static bool reads_subquery_rows(vn_arena *arena, const vn_node *expression)
{
    return vn_references(arena, expression).count > 0;
}

/* Restates a condition over grouping keys, adding one if need be. NULL when it splits groups. */
static const vn_node *over_keys(vn_context *context, const vn_node *condition, vn_nodes *keys)
{
    vn_arena *arena = context->arena;
    vn_column_map key_set = vn_column_set(arena, *keys);
    if (vn_reads_only(arena, condition, &key_set))
        return condition;
    const vn_call *equality = vn_as_equality(condition);
    for (size_t side = 0; equality && side < 2; side++) {
        const vn_node *inner = equality->arguments.items[side];
        const vn_node *outer = equality->arguments.items[1 - side];
        if (vn_is_correlated(inner) || reads_subquery_rows(arena, outer))
            continue;
        const vn_node *key =
            inner->kind == VN_NODE_COLUMN ? inner : vn_alias_new(context, inner, "correlated");
        VN_PUSH(arena, keys, key);
        return vn_comparison_new(arena, equality->function->op, outer, vn_column_of(arena, key));
    }
    return NULL;
}

static bool pass_aggregate(vn_context *context, const vn_aggregate *aggregate, vn_unnested *out)
{
    /* Without keys it gives a row even for outer rows that match nothing. */
    vn_unnested input;
    if (aggregate->keys.count == 0 || !vn_unnest_by_pulling_up(context, aggregate->child, &input))
        return false;
    vn_nodes keys = aggregate->keys;
    *out = (vn_unnested){0};
    VN_FOR_EACH (condition, input.conditions) {
        const vn_node *restated = over_keys(context, condition, &keys);
        if (!restated)
            return false;
        VN_PUSH(context->arena, &out->conditions, restated);
    }
    out->plan = VN_MAKE(context->arena, aggregate, .keys = keys,
                        .aggregates = aggregate->aggregates, .child = input.plan);
    return true;
}

static bool pass_join(vn_context *context, const vn_join *join, vn_unnested *out)
{
    vn_arena *arena = context->arena;
    vn_join_type type = join->type;
    bool lifts_left = type != VN_JOIN_RIGHT && type != VN_JOIN_FULL;
    bool lifts_right = type == VN_JOIN_INNER || type == VN_JOIN_RIGHT;
    if ((!lifts_left && vn_is_correlated(join->left)) ||
        (!lifts_right && vn_is_correlated(join->right)) ||
        (type != VN_JOIN_INNER && vn_is_correlated(join->condition)))
        return false;

    vn_unnested left;
    vn_unnested right;
    if (!vn_unnest_by_pulling_up(context, join->left, &left) ||
        !vn_unnest_by_pulling_up(context, join->right, &right))
        return false;
    out->conditions = vn_nodes_concat(arena, left.conditions, right.conditions);
    vn_nodes others = {0};
    if (!lift_conjuncts(arena, join->condition, &out->conditions, &others))
        return false;
    out->plan = VN_MAKE(arena, join, .type = type, .condition = vn_conjunction(arena, others),
                        .mark = join->mark, .left = left.plan, .right = right.plan);
    return true;
}

bool vn_unnest_by_pulling_up(vn_context *context, const vn_node *subquery, vn_unnested *out)
{
    *out = (vn_unnested){.plan = subquery};
    if (!vn_is_correlated(subquery))
        return true;
    if (subquery->kind == VN_NODE_FILTER)
        return pass_filter(context, vn_as_filter(subquery), out);
    if (subquery->kind == VN_NODE_JOIN)
        return pass_join(context, vn_as_join(subquery), out);
    if (has_correlated_expression(context->arena, subquery))
        return false;
    switch (subquery->kind) {
    case VN_NODE_PROJECT:
        return pass_project(context, vn_as_project(subquery), out);
    case VN_NODE_AGGREGATE:
        return pass_aggregate(context, vn_as_aggregate(subquery), out);
    case VN_NODE_SORT:
        if (!vn_unnest_by_pulling_up(context, vn_as_sort(subquery)->child, out))
            return false;
        out->plan = vn_with_child(context->arena, subquery, out->plan);
        return true;
    default:
        return false;
    }
}
