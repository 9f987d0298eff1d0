/* optimizer/rewrite_subqueries.c - turns all subqueries but the uncorrelated scalar ones into joins
 * below the operator that has them, innermost first. */
#include "optimizer/rule.h"
#include "optimizer/subquery_join.h"
#include "optimizer/unnest.h"
#include "plan/print.h"

/* An operator's inputs: a join has two. */
typedef struct {
    vn_context *context;
    VN_LIST(vn_subquery_host) hosts;
} inputs;

static bool needs_join(const vn_node *expression)
{
    return vn_contains(expression, VN_KIND(EXISTS) | VN_KIND(IN_SUBQUERY)) ||
           (vn_contains(expression, VN_KIND(SCALAR_SUBQUERY)) && vn_is_correlated(expression));
}

static inputs inputs_of(vn_context *context, vn_nodes plans)
{
    inputs self = {.context = context};
    VN_FOR_EACH (plan, plans)
        VN_PUSH(context->arena, &self.hosts, (vn_subquery_host){context, plan, plan});
    return self;
}

static vn_status join_to_its_input(inputs *self, const vn_node *subquery, const vn_node **out)
{
    vn_arena *arena = self->context->arena;
    for (size_t i = 0; i < self->hosts.count; i++) {
        vn_subquery_host *host = &self->hosts.items[i];
        vn_column_map columns = vn_column_set(arena, host->plan->output);
        if (self->hosts.count == 1 || vn_reads_only(arena, subquery, &columns))
            return vn_subquery_value(host, subquery, out);
    }
    return VN_RAISE_AT(self->context->err, subquery->origin, SUBQUERY_READS_BOTH_JOIN_INPUTS,
                       vn_expression_text(self->context, subquery));
}

static vn_status replace_subqueries(void *state, const vn_node *node, const vn_node **out);

/* The values that IN looks for may hold subqueries of their own. */
static vn_status replace_in_operands(inputs *self, const vn_node *test, const vn_node **out)
{
    vn_arena *arena = self->context->arena;
    const vn_call *negation = vn_as_operator(test, VN_OP_NOT);
    const vn_node *subquery = negation ? negation->arguments.items[0] : test;
    VN_TRY(vn_map_children(arena, subquery, replace_subqueries, self, &subquery));
    *out = negation ? vn_not_new(arena, subquery) : subquery;
    return VN_OK;
}

static vn_status replace_subqueries(void *state, const vn_node *node, const vn_node **out)
{
    inputs *self = state;
    *out = node;
    if (!vn_is_expression(node) || !needs_join(node))
        return VN_OK;
    if (node->kind == VN_NODE_SCALAR_SUBQUERY)
        return join_to_its_input(self, node, out);
    if (!vn_is_subquery_test(node))
        return vn_map_children(self->context->arena, node, replace_subqueries, self, out);
    VN_TRY(replace_in_operands(self, node, &node));
    return join_to_its_input(self, node, out);
}

/* The conjuncts without subqueries go first, so that the subqueries see fewer rows. */
static vn_status rewrite_filter(vn_context *context, const vn_node *condition, const vn_node *child,
                                const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_nodes plain = {0};
    vn_nodes asking = {0};
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, condition))
        VN_PUSH(arena, needs_join(conjunct) ? &asking : &plain, conjunct);

    inputs self = inputs_of(context, VN_NODES(arena, vn_filtered(arena, plain, child)));
    vn_subquery_host *host = &self.hosts.items[0];
    VN_FOR_EACH (conjunct, asking) {
        const vn_node *rewritten;
        if (vn_is_subquery_test(conjunct)) {
            VN_TRY(replace_in_operands(&self, conjunct, &rewritten));
            VN_TRY(vn_subquery_filter(host, rewritten));
        } else {
            VN_TRY(replace_subqueries(&self, conjunct, &rewritten));
            host->plan = VN_MAKE(arena, filter, .condition = rewritten, .child = host->plan);
        }
    }
    *out = host->plan;
    return VN_OK;
}

static vn_status rewrite_other(vn_context *context, const vn_node *plan, const vn_node **out)
{
    vn_arena *arena = context->arena;
    inputs self = inputs_of(context, vn_child_plans(arena, plan));
    VN_TRY(vn_map_children(arena, plan, replace_subqueries, &self, &plan));
    vn_nodes children = {0};
    VN_FOR_EACH (host, self.hosts)
        VN_PUSH(arena, &children, host.plan);
    *out = vn_with_children(arena, plan, children);
    return VN_OK;
}

static bool has_subquery_to_join(vn_arena *arena, const vn_node *plan)
{
    if (vn_is_expression(plan) || !needs_join(plan))
        return false;
    VN_FOR_EACH (expression, vn_child_expressions(arena, plan)) {
        if (needs_join(expression))
            return true;
    }
    return false;
}

static bool is_null_constant(const vn_node *value)
{
    const vn_cast *cast = vn_as_cast(value);
    return cast ? is_null_constant(cast->child) : vn_is_null_literal(value);
}

typedef struct {
    vn_context *context;
    bool is_join;
} in_place;

/* There are two cases in which Spark's IN does give NULL: when it looks for the constant NULL, and
 * when it stands in a join's condition without reading either input. */
static const vn_node *restore_unknown(void *state, const vn_node *node)
{
    const in_place *place = state;
    vn_arena *arena = place->context->arena;
    vn_nodes values = vn_as_in_subquery(node)->values;
    bool seeks_null = values.count == 1 && is_null_constant(values.items[0]);
    if (seeks_null && !vn_setting_flag(place->context->environment.settings, VN_SETTING_ANSI))
        return vn_null_new(arena, node->type); /* even if the subquery is empty */
    if (!seeks_null && !(place->is_join && vn_references(arena, node).count == 0))
        return node;
    vn_nodes results = VN_NODES(arena, vn_boolean_new(arena, true), vn_boolean_new(arena, false));
    return VN_MAKE(arena, case, .conditions = VN_NODES(arena, node, vn_not_new(arena, node)),
                   .results = results);
}

static vn_status rewrite_operator(void *state, const vn_node *plan, const vn_node **out)
{
    vn_context *context = state;
    vn_arena *arena = context->arena;
    if (!has_subquery_to_join(arena, plan))
        return VN_OK;

    in_place place = {context, plan->kind == VN_NODE_JOIN};
    plan = vn_replace(arena, plan, VN_KIND(IN_SUBQUERY), restore_unknown, &place);
    const vn_filter *filter = vn_as_filter(plan);
    const vn_join *join = vn_as_join(plan);
    if (filter) {
        VN_TRY(rewrite_filter(context, filter->condition, filter->child, out));
    } else if (join && join->type == VN_JOIN_INNER) {
        const vn_node *pairs =
            vn_join_new(arena, VN_JOIN_INNER, (vn_nodes){0}, join->left, join->right);
        VN_TRY(rewrite_filter(context, join->condition, pairs, out));
    } else {
        VN_TRY(rewrite_other(context, plan, out));
    }
    *out = vn_projected(arena, plan->output, *out);
    return VN_OK;
}

static vn_status rewrite_subqueries(vn_context *context, const vn_node *plan, const vn_node **out)
{
    return vn_transform_up(context->arena, plan, VN_ALL_KINDS, rewrite_operator, context, out);
}

const vn_rule vn_rule_rewrite_subqueries = {.name = "RewriteSubqueries",
                                            .is_required = true,
                                            .kinds = VN_SUBQUERY_KINDS,
                                            .apply = rewrite_subqueries};
