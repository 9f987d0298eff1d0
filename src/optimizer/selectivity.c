/* optimizer/selectivity.c - the share of rows that a condition passes.
 *
 * Directly over a scan it is measured on a sample. Elsewhere it is worked out from profiles, as if
 * values were spread evenly and columns independent, and failing that it is a fixed guess. */
#include "optimizer/estimator.h"
#include "optimizer/rule.h"

#include <math.h>

static const double SHARE_OF_UNKNOWN = 0.25;
static const double SHARE_OF_PATTERN = 0.1;
static const double SHARE_OF_NULLS = 0.05;
static const double SHARE_OF_OUTLIERS = 0.05; /* a bound on an aggregate, as in HAVING sum(x) > 9 */

/* Beyond these, more conjuncts say little and cost quadratic time. */
enum { MAX_CONJUNCTS_WEIGHED = 32 };

/* The call, if it compares its first argument with nothing but literals. */
static const vn_call *as_test_of_literals(const vn_node *conjunct)
{
    const vn_call *call = vn_as_call(conjunct);
    if (!vn_is_comparison(conjunct) && !vn_as_operator(conjunct, VN_OP_IN))
        return NULL;
    for (size_t i = 1; i < call->arguments.count; i++) {
        if (call->arguments.items[i]->kind != VN_NODE_LITERAL)
            return NULL;
    }
    return call;
}

static double narrow_range(vn_column_estimate *values, vn_operator op, const vn_value *bound)
{
    if (!values->has_range || bound->is_null || !vn_type_fits_word(bound->type))
        return SHARE_OF_UNKNOWN;
    double width = (double)values->max - (double)values->min + 1;
    int64_t word = vn_value_word(bound);
    word = VN_MAX(values->min, VN_MIN(word, values->max));
    if (op == VN_OP_LESS || op == VN_OP_LESS_OR_EQUAL)
        values->max = word;
    else
        values->min = word;
    return ((double)values->max - (double)values->min + 1) / width;
}

double vn_profile_narrow(vn_profile *profile, const vn_node *column, const vn_node *conjunct)
{
    const vn_call *test = as_test_of_literals(conjunct);
    if (!test || !vn_node_equal(test->arguments.items[0], column))
        return 1;
    vn_operator op = test->function->op;
    double share;
    if (op == VN_OP_EQUAL || op == VN_OP_IN)
        share = fmin((double)(test->arguments.count - 1) / profile->values.n_distinct, 1);
    else if (op == VN_OP_NOT_EQUAL)
        share = 1 - 1 / fmax(profile->values.n_distinct, 2);
    else
        share = narrow_range(&profile->values, op, &vn_as_literal(test->arguments.items[1])->value);
    profile->values.n_distinct = fmax(profile->values.n_distinct * share, 1);
    profile->domain = fmax(profile->domain * share, 1);
    return share;
}

static double guess_all(vn_estimator *estimator, const vn_node *plan, vn_nodes conjuncts);

static double guess_any(vn_estimator *estimator, const vn_node *plan, vn_nodes branches)
{
    double fails_all = 1;
    VN_FOR_EACH (branch, branches)
        fails_all *=
            1 - guess_all(estimator, plan, vn_conjuncts(estimator->context->arena, branch));
    return 1 - fails_all;
}

static double guess_other(vn_estimator *estimator, const vn_node *plan, const vn_node *conjunct)
{
    if (conjunct->kind == VN_NODE_OR)
        return guess_any(estimator, plan, vn_as_or(conjunct)->operands);
    const vn_call *call = vn_as_call(conjunct);
    switch (call ? call->function->op : VN_OP_NONE) {
    case VN_OP_NOT:
        return fmax(1 - guess_all(estimator, plan, call->arguments), SHARE_OF_NULLS);
    case VN_OP_EQUAL:
    case VN_OP_NULL_SAFE_EQUAL:
        return 1 / fmax(vn_profile_of(estimator, plan, call->arguments.items[0]).domain,
                        vn_profile_of(estimator, plan, call->arguments.items[1]).domain);
    case VN_OP_IS_NULL:
        return SHARE_OF_NULLS;
    case VN_OP_NOT_EQUAL:
    case VN_OP_IS_NOT_NULL:
        return 1 - SHARE_OF_NULLS;
    case VN_OP_LIKE:
        return SHARE_OF_PATTERN;
    default:
        return SHARE_OF_UNKNOWN;
    }
}

static double guess_all(vn_estimator *estimator, const vn_node *plan, vn_nodes conjuncts)
{
    double share = 1;
    for (size_t i = 0; i < VN_MIN(conjuncts.count, MAX_CONJUNCTS_WEIGHED); i++) {
        const vn_call *test = as_test_of_literals(conjuncts.items[i]);
        if (!test) {
            share *= guess_other(estimator, plan, conjuncts.items[i]);
            continue;
        }
        /* The two ends of a BETWEEN are not independent. */
        const vn_node *tested = test->arguments.items[0];
        vn_profile profile = vn_profile_of(estimator, plan, tested);
        for (size_t earlier = 0; earlier < i; earlier++)
            vn_profile_narrow(&profile, tested, conjuncts.items[earlier]);
        share *= vn_profile_narrow(&profile, tested, conjuncts.items[i]);
    }
    return share;
}

static double measure(vn_estimator *estimator, const vn_scan *scan, vn_nodes conjuncts)
{
    const vn_node *condition = vn_conjunction(estimator->context->arena, conjuncts);
    if (!condition)
        return 1;
    vn_splits open = vn_open_splits(estimator, scan, condition);
    double open_share = 0;
    VN_FOR_EACH (split, open)
        open_share += vn_split_rows(&split) / vn_rows_of(estimator, &scan->node);

    vn_filter_sample sample = vn_sample_filter(estimator, scan->source, open, condition);

    /* All or nothing in the first rows of a split may only show that they are sorted. */
    bool is_lopsided = sample.n_passed == 0 || sample.n_passed == sample.n_rows;
    if (sample.n_rows == 0 || (is_lopsided && !sample.is_spread))
        return fmin(open_share, guess_all(estimator, &scan->node, conjuncts));
    return open_share * fmax(sample.n_passed, 0.5) / sample.n_rows;
}

/* The same for a filter on another scan of the source. */
static uint64_t meaning_of(vn_estimator *estimator, const vn_scan *scan, vn_nodes conjuncts)
{
    uint64_t hash = (uintptr_t)scan->source;
    VN_FOR_EACH (conjunct, conjuncts) {
        hash = vn_hash_word(hash) + conjunct->shape;
        VN_FOR_EACH (column, vn_references(estimator->context->arena, conjunct))
            hash = vn_hash_word(hash) + vn_field_index(scan->source, column);
    }
    return hash;
}

double vn_selectivity(vn_estimator *estimator, const vn_node *plan, vn_nodes conjuncts)
{
    vn_arena *arena = estimator->context->arena;
    const vn_scan *scan = vn_as_scan(plan);
    if (!scan) {
        double share = guess_all(estimator, plan, conjuncts);
        return plan->kind == VN_NODE_AGGREGATE ? fmin(share, SHARE_OF_OUTLIERS) : share;
    }

    /* The scan's own columns carry the names of the fields. */
    vn_column_map fields = vn_column_set(arena, scan->columns);
    vn_nodes measurable = {0};
    vn_nodes others = {0};
    VN_FOR_EACH (conjunct, vn_substitute_all(arena, conjuncts, &fields)) {
        bool can_run = conjunct->is_deterministic && !vn_contains(conjunct, VN_SUBQUERY_KINDS);
        VN_PUSH(arena, can_run ? &measurable : &others, conjunct);
    }
    uint64_t meaning = meaning_of(estimator, scan, measurable);
    double share;
    if (!vn_memo_get(&estimator->samples, meaning, &share)) {
        share = measure(estimator, scan, measurable);
        vn_memo_put(arena, &estimator->samples, meaning, share);
    }
    return share * guess_all(estimator, plan, others);
}

static bool join_same_tables(const vn_join_key *a, const vn_join_key *b)
{
    return a->left_profile.table && a->left_profile.table == b->left_profile.table &&
           a->right_profile.table && a->right_profile.table == b->right_profile.table;
}

/* The parts of a composite key are not independent: together they have no more values than the
 * smaller table has rows. */
static double composite_domain(const vn_join_key *keys, size_t n_keys, size_t first)
{
    double product = 1;
    double largest = 1;
    for (size_t i = first; i < n_keys; i++) {
        if (i != first && !join_same_tables(&keys[first], &keys[i]))
            continue;
        double domain = fmax(keys[i].left_profile.domain, keys[i].right_profile.domain);
        product *= domain;
        largest = fmax(largest, domain);
    }
    double n_rows = fmin(keys[first].left_profile.table_rows, keys[first].right_profile.table_rows);
    return fmax(largest, fmin(product, n_rows));
}

double vn_key_selectivity(const vn_join_key *keys, size_t n_keys)
{
    double share = 1;
    for (size_t i = 0; i < n_keys; i++) {
        bool is_counted = false;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_counted |= join_same_tables(&keys[earlier], &keys[i]);
        if (!is_counted)
            share /= composite_domain(keys, n_keys, i);
    }
    return share;
}
