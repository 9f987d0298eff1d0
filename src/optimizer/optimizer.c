/* optimizer/optimizer.c - the order of the rules, and the driver that runs them. */
#include "optimizer/optimizer.h"

#include "optimizer/estimate.h"
#include "optimizer/rule.h"

enum { ONCE = 1, TO_FIXED_POINT = 50 };

typedef struct {
    const char *name;
    int max_rounds;
    const vn_rule *const *rules; /* up to NULL */
} batch;

#define RULES(...) ((const vn_rule *const[]){__VA_ARGS__, NULL})
#define EXPRESSION_RULES                                                                           \
    &vn_rule_fold_constants, &vn_rule_push_negations, &vn_rule_propagate_nulls,                    \
        &vn_rule_simplify_conditions, &vn_rule_factor_or, &vn_rule_unwrap_casts
#define OPERATOR_RULES                                                                             \
    &vn_rule_combine_projects, &vn_rule_combine_unions, &vn_rule_combine_limits,                   \
        &vn_rule_eliminate_sorts, &vn_rule_push_filters, &vn_rule_eliminate_outer_joins,           \
        &vn_rule_left_join_to_anti, &vn_rule_propagate_empty

static const batch batches[] = {
    {"Finish analysis", ONCE, RULES(&vn_rule_drop_aliases)},
    {"Expressions", TO_FIXED_POINT, RULES(EXPRESSION_RULES)},
    {"Subqueries", ONCE, RULES(&vn_rule_rewrite_subqueries)},
    {"Operators", TO_FIXED_POINT, RULES(OPERATOR_RULES, EXPRESSION_RULES)},
    {"Implied filters", ONCE, RULES(&vn_rule_derive_filters_from_or, &vn_rule_infer_filters)},
    {"Aggregates", ONCE,
     RULES(&vn_rule_drop_grouping_keys, &vn_rule_prune_columns, &vn_rule_reuse_sums,
           &vn_rule_rewrite_filtered_aggregates, &vn_rule_rewrite_distinct_aggregates)},
    {"Operators again", TO_FIXED_POINT, RULES(OPERATOR_RULES, EXPRESSION_RULES)},
    {"Costs", ONCE,
     RULES(&vn_rule_order_joins, &vn_rule_prune_columns, &vn_rule_aggregate_before_join,
           &vn_rule_combine_projects, &vn_rule_share_subplans)},
};

/* `list` holds names separated by commas. Spark's users write them with a package in front. */
static bool is_listed(const char *list, const char *name)
{
    static const char separators[] = ", .";
    while (*list) {
        size_t size = strcspn(list, separators);
        if ((size == 1 && *list == '*') || (size == strlen(name) && memcmp(list, name, size) == 0))
            return true;
        list += size + strspn(list + size, separators);
    }
    return false;
}

static bool is_excluded(const vn_context *context, const vn_rule *rule)
{
    const char *list = vn_setting_text(context->environment.settings, VN_SETTING_EXCLUDED_RULES);
    return !rule->is_required && is_listed(list, rule->name);
}

typedef struct {
    vn_context *context;
    vn_node_rule *rewrite;
} offering;

static vn_status offer_node(void *state, const vn_node *node, const vn_node **out)
{
    const offering *self = state;
    *out = self->rewrite(self->context, node);
    return VN_OK;
}

static vn_status run_rule(vn_context *context, const vn_rule *rule, const vn_node **plan)
{
    if (!vn_contains(*plan, rule->kinds) || is_excluded(context, rule))
        return VN_OK;
    vn_arena *arena = context->arena;
    if (rule->transform_up) {
        offering up = {context, rule->transform_up};
        VN_TRY(vn_transform_up(arena, *plan, rule->kinds, offer_node, &up, plan));
    } else if (rule->transform_down) {
        offering down = {context, rule->transform_down};
        VN_TRY(vn_transform_down(arena, *plan, rule->kinds, offer_node, &down, plan));
    } else {
        VN_TRY(rule->apply(context, *plan, plan));
    }
    /* Making nodes cannot fail, so this is where they meet the budget. */
    return vn_budget_reserve(vn_arena_budget(arena), 0, context->err);
}

/* Every round leaves a right plan, so running out of rounds is no error. */
static vn_status run_batch(vn_context *context, const batch *self, const vn_node **plan)
{
    const vn_node *before = NULL;
    for (int round = 0; round < self->max_rounds && *plan != before; round++) {
        before = *plan;
        for (const vn_rule *const *rule = self->rules; *rule; rule++)
            VN_TRY(run_rule(context, *rule, plan));
        if ((*plan)->output.count != before->output.count)
            return VN_RAISE(context->err, INTERNAL,
                            VN_FORMAT("the batch \"%s\" changed a plan's columns", self->name));
    }
    return VN_OK;
}

vn_status vn_optimize(vn_context *context, const vn_node *plan, const vn_node **out)
{
    if (vn_contains(plan, VN_KIND(JOIN) | VN_SUBQUERY_KINDS))
        vn_estimator_allow_samples(vn_estimator_of(context));
    for (size_t i = 0; i < VN_COUNT_OF(batches); i++)
        VN_TRY(run_batch(context, &batches[i], &plan));
    *out = plan;
    return VN_OK;
}
