/* optimizer/estimate.c - the number of rows that each operator gives. */
#include "optimizer/estimator.h"
#include "optimizer/rule.h"

#include <math.h>

static const double MAX_ROWS = 1e100; /* keeps products of many tables finite */
static const double MIN_UNMATCHED_SHARE = 0.1;

vn_estimator *vn_estimator_of(vn_context *context)
{
    if (!context->estimator) {
        context->estimator = VN_NEW(context->arena, vn_estimator);
        context->estimator->context = context;
    }
    return context->estimator;
}

void vn_estimator_allow_samples(vn_estimator *estimator)
{
    estimator->may_sample = true;
}

typedef struct {
    double n_matches; /* for each left row */
    double matched_share;
} matching;

/* NOT IN's `a = b OR isnull(a = b)` counts as its first half. */
static const vn_call *as_key_test(const vn_node *conjunct)
{
    const vn_or *either = vn_as_or(conjunct);
    bool is_null_aware = either && either->operands.count == 2 &&
                         vn_as_operator(either->operands.items[1], VN_OP_IS_NULL);
    return vn_as_equality(is_null_aware ? either->operands.items[0] : conjunct);
}

static matching estimate_matching(vn_estimator *estimator, const vn_join *join)
{
    vn_arena *arena = estimator->context->arena;
    vn_column_map left_columns = vn_column_set(arena, join->left->output);
    vn_column_map right_columns = vn_column_set(arena, join->right->output);
    VN_LIST(vn_join_key) keys = {0};
    vn_nodes others = {0};
    double matched_share = 1;
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, join->condition)) {
        const vn_call *test = as_key_test(conjunct);
        size_t left_at = test && !vn_reads_only(arena, test->arguments.items[0], &left_columns);
        if (!test || !vn_reads_only(arena, test->arguments.items[left_at], &left_columns) ||
            !vn_reads_only(arena, test->arguments.items[1 - left_at], &right_columns)) {
            VN_PUSH(arena, &others, conjunct);
            continue;
        }
        vn_join_key key = {test->arguments.items[left_at], test->arguments.items[1 - left_at]};
        key.left_profile = vn_profile_of(estimator, join->left, key.left);
        key.right_profile = vn_profile_of(estimator, join->right, key.right);
        VN_PUSH(arena, &keys, key);
        double domain = fmax(key.left_profile.domain, key.right_profile.domain);
        matched_share = fmin(matched_share, key.right_profile.values.n_distinct / domain);
    }

    double n_matches =
        vn_rows_of(estimator, join->right) * vn_key_selectivity(keys.items, keys.count);
    if (others.count > 0) {
        const vn_node *pairs =
            vn_join_new(arena, VN_JOIN_INNER, (vn_nodes){0}, join->left, join->right);
        n_matches *= vn_selectivity(estimator, pairs, others);
    }
    return (matching){n_matches, fmin(matched_share, n_matches)};
}

double vn_join_fanout(vn_estimator *estimator, const vn_join *join)
{
    if (join->type == VN_JOIN_MARK || join->type == VN_JOIN_SINGLE)
        return 1;
    matching found = estimate_matching(estimator, join);
    switch (join->type) {
    case VN_JOIN_SEMI:
        return found.matched_share;
    case VN_JOIN_ANTI:
        return fmax(1 - found.matched_share, MIN_UNMATCHED_SHARE);
    case VN_JOIN_LEFT:
    case VN_JOIN_FULL:
        return found.n_matches + 1 - found.matched_share;
    default:
        return found.n_matches;
    }
}

static double join_rows(vn_estimator *estimator, const vn_join *join)
{
    double n_rows = vn_rows_of(estimator, join->left) * vn_join_fanout(estimator, join);
    bool keeps_right = join->type == VN_JOIN_RIGHT || join->type == VN_JOIN_FULL;
    return keeps_right ? fmax(n_rows, vn_rows_of(estimator, join->right)) : n_rows;
}

/* Keys from one table make no more groups than it has rows. */
static double aggregate_rows(vn_estimator *estimator, const vn_aggregate *aggregate)
{
    VN_LIST(vn_profile) tables = {0};
    VN_FOR_EACH (key, aggregate->keys) {
        vn_profile profile = vn_profile_of(estimator, aggregate->child, key);
        size_t i = 0;
        while (i < tables.count && !(profile.table && tables.items[i].table == profile.table))
            i++;
        if (i == tables.count) {
            VN_PUSH(estimator->context->arena, &tables, profile);
            continue;
        }
        double *n_distinct = &tables.items[i].values.n_distinct;
        *n_distinct = fmin(*n_distinct * profile.values.n_distinct, profile.table_rows);
    }
    double n_groups = 1;
    VN_FOR_EACH (table, tables)
        n_groups =
            fmin(n_groups * table.values.n_distinct, vn_rows_of(estimator, aggregate->child));
    return n_groups;
}

static double input_rows(vn_estimator *estimator, const vn_node *plan)
{
    double n_rows = 0;
    VN_FOR_EACH (child, vn_child_plans(estimator->context->arena, plan))
        n_rows += vn_rows_of(estimator, child);
    return n_rows;
}

static double count_rows(vn_estimator *estimator, const vn_node *plan)
{
    switch (plan->kind) {
    case VN_NODE_SCAN:
        return vn_source_facts_of(estimator, vn_as_scan(plan)->source)->n_rows;
    case VN_NODE_LOCAL_RELATION:
        return (double)vn_as_local_relation(plan)->table->n_rows;
    case VN_NODE_SEQUENCE: {
        const vn_sequence *sequence = vn_as_sequence(plan);
        return ((double)sequence->end - (double)sequence->start) / (double)sequence->step;
    }
    case VN_NODE_FILTER: {
        const vn_filter *filter = vn_as_filter(plan);
        vn_nodes conjuncts = vn_conjuncts(estimator->context->arena, filter->condition);
        return input_rows(estimator, plan) * vn_selectivity(estimator, filter->child, conjuncts);
    }
    case VN_NODE_AGGREGATE:
        return aggregate_rows(estimator, vn_as_aggregate(plan));
    case VN_NODE_JOIN:
        return join_rows(estimator, vn_as_join(plan));
    case VN_NODE_LIMIT: {
        const vn_limit *limit = vn_as_limit(plan);
        double n_rows = input_rows(estimator, plan) - (double)limit->offset;
        return limit->count < 0 ? n_rows : fmin(n_rows, (double)limit->count);
    }
    case VN_NODE_EXPAND: {
        const vn_expand *expand = vn_as_expand(plan);
        return input_rows(estimator, plan) * (double)expand->expressions.count /
               (double)expand->columns.count;
    }
    default:
        return input_rows(estimator, plan);
    }
}

double vn_rows_of(vn_estimator *estimator, const vn_node *plan)
{
    double n_rows;
    if (!vn_memo_get(&estimator->rows, (uintptr_t)plan, &n_rows)) {
        n_rows = fmin(fmax(count_rows(estimator, plan), 1), MAX_ROWS);
        vn_memo_put(estimator->context->arena, &estimator->rows, (uintptr_t)plan, n_rows);
    }
    return n_rows;
}

vn_status vn_estimate_rows(vn_estimator *estimator, const vn_node *plan, double *out)
{
    *out = vn_rows_of(estimator, plan);
    return estimator->status;
}

vn_status vn_estimate_column(vn_estimator *estimator, const vn_node *plan, const vn_node *column,
                             vn_column_estimate *out)
{
    *out = vn_profile_of(estimator, plan, column).values;
    return estimator->status;
}
