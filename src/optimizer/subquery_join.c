/* optimizer/subquery_join.c - EXISTS, IN and scalar subqueries as joins.
 *
 * As in Spark, and unlike the standard, IN over a subquery is not NULL here: it is true when a
 * row equals the value, and NOT IN is true when no row could. */
#include "optimizer/subquery_join.h"

#include "optimizer/rule.h"
#include "optimizer/unnest.h"

/* An expression of the subquery, moved out to where the host's columns are ordinary ones. */
static const vn_node *moved_out(const vn_subquery_host *host, const vn_node *expression)
{
    vn_arena *arena = host->context->arena;
    if (!vn_is_correlated(expression))
        return expression;
    return vn_bind_outer_references(arena, expression, host->plan->output, host->plan->output);
}

static const vn_node *swap_node(void *state, const vn_node *node)
{
    const vn_node *const *from_to = state;
    return node == from_to[0] ? from_to[1] : node;
}

static void make_repeatable(vn_subquery_host *host)
{
    const vn_node *from_to[] = {host->original, vn_repeatable(host->context, host->original)};
    host->plan = vn_replace(host->context->arena, host->plan, (vn_kinds)1 << host->original->kind,
                            swap_node, from_to);
    host->original = from_to[1];
}

/* Joins the subquery on its correlation and on `conjuncts`. */
static vn_status join_subquery(vn_subquery_host *host, vn_join_type type, const vn_node *subquery,
                               vn_nodes conjuncts, const vn_node *mark)
{
    vn_arena *arena = host->context->arena;
    vn_unnested unnested;
    if (!vn_unnest_by_pulling_up(host->context, subquery, &unnested)) {
        make_repeatable(host);
        VN_TRY(vn_unnest_by_domain(host->context, subquery, host->original, &unnested));
    }
    const vn_node *condition =
        vn_conjunction(arena, vn_nodes_concat(arena, unnested.conditions, conjuncts));
    host->plan = VN_MAKE(arena, join, .type = type, .condition = moved_out(host, condition),
                         .mark = mark, .left = host->plan, .right = unnested.plan);
    return VN_OK;
}

static bool keeps_first_row(const vn_node *plan)
{
    const vn_limit *limit = vn_as_limit(plan);
    return plan->kind == VN_NODE_SORT || (limit && limit->count != 0 && limit->offset == 0);
}

/* Strips the operators on top that have a row exactly when their input has. */
static const vn_node *what_must_exist(vn_arena *arena, const vn_node *plan)
{
    while (plan->kind == VN_NODE_PROJECT || keeps_first_row(plan) ||
           (plan->kind == VN_NODE_AGGREGATE && vn_as_aggregate(plan)->keys.count > 0))
        plan = vn_only_child(arena, plan);
    return plan;
}

static vn_nodes in_conjuncts(vn_arena *arena, vn_nodes values, vn_nodes columns, bool heeds_nulls)
{
    vn_nodes conjuncts = {0};
    for (size_t i = 0; i < values.count; i++) {
        const vn_node *match =
            vn_comparison_new(arena, VN_OP_EQUAL, values.items[i], columns.items[i]);
        if (heeds_nulls && match->nullable) {
            const vn_node *unknown = vn_predicate_new(arena, VN_OP_IS_NULL, VN_NODES(arena, match));
            match = vn_disjunction(arena, VN_NODES(arena, match, unknown));
        }
        VN_PUSH(arena, &conjuncts, match);
    }
    return conjuncts;
}

static const vn_node *without_not(const vn_node *test)
{
    const vn_call *negation = vn_as_operator(test, VN_OP_NOT);
    return negation ? negation->arguments.items[0] : test;
}

bool vn_is_subquery_test(const vn_node *node)
{
    vn_kind kind = without_not(node)->kind;
    return kind == VN_NODE_EXISTS || kind == VN_NODE_IN_SUBQUERY;
}

/* One subquery may stand in several places, so each join gets columns of its own. */
static const vn_node *own_plan(vn_context *context, const vn_node *subquery)
{
    return vn_renew_ids(context, vn_only_child(context->arena, subquery));
}

static vn_status join_test(vn_subquery_host *host, vn_join_type type, const vn_node *test,
                           const vn_node *mark)
{
    vn_arena *arena = host->context->arena;
    const vn_node *plan = own_plan(host->context, without_not(test));
    const vn_in_subquery *in = vn_as_in_subquery(without_not(test));
    if (in) {
        vn_nodes conjuncts = in_conjuncts(arena, in->values, plan->output, test != &in->node);
        return join_subquery(host, type, plan, conjuncts, mark);
    }
    plan = what_must_exist(arena, plan);
    if (!vn_is_correlated(plan))
        plan = VN_MAKE(arena, limit, .count = 1, .child = plan);
    return join_subquery(host, type, plan, (vn_nodes){0}, mark);
}

vn_status vn_subquery_filter(vn_subquery_host *host, const vn_node *test)
{
    return join_test(host, without_not(test) == test ? VN_JOIN_SEMI : VN_JOIN_ANTI, test, NULL);
}

/* Whether the plan is a single row, with only projects and filters over it. */
static bool derives_from_one_row(vn_arena *arena, const vn_node *plan)
{
    while (plan->kind == VN_NODE_PROJECT || plan->kind == VN_NODE_FILTER || keeps_first_row(plan))
        plan = vn_only_child(arena, plan);
    const vn_aggregate *aggregate = vn_as_aggregate(plan);
    return aggregate ? aggregate->keys.count == 0 : vn_is_one_row(plan);
}

static void add_columns(vn_subquery_host *host, vn_nodes aliases)
{
    vn_arena *arena = host->context->arena;
    host->plan =
        vn_projected(arena, vn_nodes_concat(arena, host->plan->output, aliases), host->plan);
}

/* A row that matches no group gets what the aggregates give for no rows, which need not be NULL:
 * overlooking that is the "COUNT bug". */
static vn_status join_aggregate(vn_subquery_host *host, const vn_aggregate *aggregate)
{
    vn_context *context = host->context;
    vn_arena *arena = context->arena;
    vn_nodes calls = {0};
    vn_nodes results = {0};
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_node *call = vn_unaliased(named);
        const vn_node *found = vn_column_new(context, vn_name_of(named), call->type, true);
        VN_PUSH(arena, &calls, vn_redefine(arena, found, call));
        VN_PUSH(arena, &results,
                vn_redefine(arena, named, vn_or_result_of_no_rows(context, call, found)));
    }
    /* With a constant key it gives no row for no rows, and can be unnested like any other. */
    const vn_node *key = vn_alias_new(context, vn_boolean_new(arena, true), "has_rows");
    const vn_node *grouped = VN_MAKE(arena, aggregate, .keys = VN_NODES(arena, key),
                                     .aggregates = calls, .child = aggregate->child);
    VN_TRY(join_subquery(host, VN_JOIN_LEFT, grouped, (vn_nodes){0}, NULL));
    add_columns(host, results);
    return VN_OK;
}

static const vn_node *guarded(vn_arena *arena, vn_nodes guards, const vn_node *value)
{
    return guards.count > 0 ? vn_when_new(arena, vn_conjunction(arena, guards), value) : value;
}

/* Computes the one row's columns in each of the host's rows. Its filters become `guards`. */
static vn_status join_one_row(vn_subquery_host *host, const vn_node *plan, vn_nodes *guards)
{
    vn_arena *arena = host->context->arena;
    if (vn_is_one_row(plan))
        return VN_OK;
    if (plan->kind == VN_NODE_AGGREGATE)
        return join_aggregate(host, vn_as_aggregate(plan));
    VN_TRY(join_one_row(host, vn_only_child(arena, plan), guards));
    if (plan->kind == VN_NODE_FILTER)
        VN_PUSH(arena, guards, moved_out(host, vn_as_filter(plan)->condition));
    if (plan->kind != VN_NODE_PROJECT)
        return VN_OK;

    vn_nodes aliases = {0};
    VN_FOR_EACH (named, vn_as_project(plan)->expressions) {
        if (named->kind != VN_NODE_ALIAS)
            continue;
        const vn_node *value = guarded(arena, *guards, moved_out(host, vn_unaliased(named)));
        VN_PUSH(arena, &aliases, vn_redefine(arena, named, value));
    }
    add_columns(host, aliases);
    return VN_OK;
}

static vn_status join_scalar(vn_subquery_host *host, const vn_node *plan, const vn_node **out)
{
    vn_arena *arena = host->context->arena;
    if (!derives_from_one_row(arena, plan)) {
        *out = vn_columns_nullable(arena, plan->output).items[0];
        return join_subquery(host, VN_JOIN_SINGLE, plan, (vn_nodes){0}, NULL);
    }
    vn_nodes guards = {0};
    VN_TRY(join_one_row(host, plan, &guards));
    *out = guarded(arena, guards, plan->output.items[0]);
    return VN_OK;
}

vn_status vn_subquery_value(vn_subquery_host *host, const vn_node *subquery, const vn_node **out)
{
    if (subquery->kind == VN_NODE_SCALAR_SUBQUERY)
        return join_scalar(host, own_plan(host->context, subquery), out);
    const vn_node *mark = vn_column_new(host->context, "exists", VN_TYPE(BOOLEAN), false);
    *out = without_not(subquery) == subquery ? mark : vn_not_new(host->context->arena, mark);
    return join_test(host, VN_JOIN_MARK, subquery, mark);
}
