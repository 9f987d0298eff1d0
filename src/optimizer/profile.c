/* optimizer/profile.c - follows a column down to where it is defined, to guess at its values. */
#include "optimizer/estimator.h"
#include "optimizer/rule.h"

#include <math.h>

static vn_profile of_distinct(double n_distinct)
{
    return (vn_profile){.values.n_distinct = n_distinct, .domain = n_distinct};
}

static vn_profile of_leaf(vn_estimator *estimator, const vn_node *leaf, vn_column_estimate values)
{
    return (vn_profile){values, values.n_distinct, leaf, vn_rows_of(estimator, leaf)};
}

static int64_t position_in(const vn_node *plan, const vn_node *column)
{
    for (size_t i = 0; i < plan->output.count; i++) {
        if (vn_id_of(plan->output.items[i]) == vn_id_of(column))
            return (int64_t)i;
    }
    return -1;
}

/* A value remains unless each of its rows is dropped. */
static vn_profile thinned(vn_profile profile, double n_before, double n_after)
{
    if (n_after < n_before) {
        double rows_per_value = VN_MAX(n_before / profile.values.n_distinct, 1);
        profile.values.n_distinct *= 1 - pow(1 - n_after / n_before, rows_per_value);
    }
    return profile;
}

static vn_profile through_filter(vn_estimator *estimator, const vn_filter *filter,
                                 const vn_node *column)
{
    vn_profile profile = vn_profile_of(estimator, filter->child, column);
    double n_before = vn_rows_of(estimator, filter->child);
    VN_FOR_EACH (conjunct, vn_conjuncts(estimator->context->arena, filter->condition))
        n_before *= vn_profile_narrow(&profile, column, conjunct);
    return thinned(profile, n_before, vn_rows_of(estimator, &filter->node));
}

static vn_profile through_join(vn_estimator *estimator, const vn_join *join, const vn_node *column)
{
    if (join->mark && vn_id_of(join->mark) == vn_id_of(column))
        return of_distinct(2);
    const vn_node *input = position_in(join->left, column) >= 0 ? join->left : join->right;
    return thinned(vn_profile_of(estimator, input, column), vn_rows_of(estimator, input),
                   vn_rows_of(estimator, &join->node));
}

/* Branches are taken to draw on the same values. */
static vn_profile either(vn_profile a, vn_profile b)
{
    vn_profile both = a.domain >= b.domain ? a : b;
    both.values.n_distinct = VN_MAX(a.values.n_distinct, b.values.n_distinct);
    both.values.has_range = a.values.has_range && b.values.has_range;
    both.values.min = VN_MIN(a.values.min, b.values.min);
    both.values.max = VN_MAX(a.values.max, b.values.max);
    return both;
}

static vn_profile through_union(vn_estimator *estimator, const vn_union_all *all, size_t position)
{
    vn_profile profile = {0};
    for (size_t i = 0; i < all->children.count; i++) {
        const vn_node *child = all->children.items[i];
        vn_profile branch = vn_profile_of(estimator, child, child->output.items[position]);
        profile = i == 0 ? branch : either(profile, branch);
    }
    return profile;
}

static vn_profile through_expand(vn_estimator *estimator, const vn_expand *expand, size_t position)
{
    vn_profile profile =
        of_distinct((double)expand->expressions.count / (double)expand->columns.count);
    for (size_t i = position; i < expand->expressions.count; i += expand->columns.count)
        profile =
            either(profile, vn_profile_of(estimator, expand->child, expand->expressions.items[i]));
    return profile;
}

static vn_profile of_sequence(vn_estimator *estimator, const vn_sequence *sequence)
{
    vn_column_estimate values = {.n_distinct = vn_rows_of(estimator, &sequence->node),
                                 .has_range = true,
                                 .min = VN_MIN(sequence->start, sequence->end),
                                 .max = VN_MAX(sequence->start, sequence->end)};
    return of_leaf(estimator, &sequence->node, values);
}

static vn_profile of_column(vn_estimator *estimator, const vn_node *plan, const vn_node *column)
{
    if (plan->kind == VN_NODE_JOIN)
        return through_join(estimator, vn_as_join(plan), column);
    double n_rows = vn_rows_of(estimator, plan);
    int64_t found = position_in(plan, column);
    if (found < 0)
        return of_distinct(n_rows);
    size_t position = (size_t)found;

    switch (plan->kind) {
    case VN_NODE_SCAN: {
        const vn_source *source = vn_as_scan(plan)->source;
        size_t field = vn_field_index(source, plan->output.items[position]);
        return of_leaf(estimator, plan, vn_field_estimate(estimator, source, field));
    }
    case VN_NODE_SEQUENCE:
        return of_sequence(estimator, vn_as_sequence(plan));
    case VN_NODE_FILTER:
        return through_filter(estimator, vn_as_filter(plan), column);
    case VN_NODE_PROJECT: {
        const vn_project *project = vn_as_project(plan);
        return vn_profile_of(estimator, project->child, project->expressions.items[position]);
    }
    case VN_NODE_AGGREGATE: {
        const vn_aggregate *aggregate = vn_as_aggregate(plan);
        if (position >= aggregate->keys.count)
            return of_distinct(n_rows);
        return vn_profile_of(estimator, aggregate->child, aggregate->keys.items[position]);
    }
    case VN_NODE_UNION_ALL:
        return through_union(estimator, vn_as_union_all(plan), position);
    case VN_NODE_EXPAND:
        return through_expand(estimator, vn_as_expand(plan), position);
    case VN_NODE_SHARED: {
        const vn_node *child = vn_as_shared(plan)->child;
        return vn_profile_of(estimator, child, child->output.items[position]);
    }
    default: {
        vn_nodes children = vn_child_plans(estimator->context->arena, plan);
        if (children.count != 1)
            return of_leaf(estimator, plan, (vn_column_estimate){.n_distinct = n_rows});
        return vn_profile_of(estimator, children.items[0], column);
    }
    }
}

/* A function of several columns is taken to have as many values as the most varied of them. */
static vn_profile of_expression(vn_estimator *estimator, const vn_node *plan,
                                const vn_node *expression)
{
    if (!expression->is_deterministic)
        return of_distinct(vn_rows_of(estimator, plan));
    if (expression->type->id == VN_TYPE_BOOLEAN)
        return of_distinct(2);
    vn_profile profile = of_distinct(1);
    VN_FOR_EACH (column, vn_references(estimator->context->arena, expression)) {
        vn_profile of_operand = vn_profile_of(estimator, plan, column);
        if (of_operand.domain >= profile.domain)
            profile = of_operand;
    }
    const vn_cast *cast = vn_as_cast(expression);
    profile.values.has_range &= cast && cast->child->kind == VN_NODE_COLUMN &&
                                vn_type_is_integral(cast->child->type) &&
                                vn_type_is_integral(expression->type);
    return profile;
}

vn_profile vn_profile_of(vn_estimator *estimator, const vn_node *plan, const vn_node *expression)
{
    expression = vn_unaliased(expression);
    vn_profile profile = expression->kind == VN_NODE_COLUMN
                             ? of_column(estimator, plan, expression)
                             : of_expression(estimator, plan, expression);
    profile.values.n_distinct =
        fmax(fmin(profile.values.n_distinct, vn_rows_of(estimator, plan)), 1);
    profile.domain = fmax(profile.domain, profile.values.n_distinct);
    return profile;
}
