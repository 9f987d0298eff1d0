/* analyzer/subqueries.c - scalar, EXISTS and IN subqueries.
 *
 * As in Spark, a subquery sees the columns of the query just around it, and of none further out. */
#include "analyzer/casts.h"
#include "analyzer/clause.h"
#include "analyzer/plans.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

static vn_status analyze_within(vn_clause *clause, const vn_node *query, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_clause *enclosing = analyzer->outer;
    vn_relation *relation;
    analyzer->outer = clause;
    VN_TRY(vn_analyze_plan(analyzer, query, &relation));
    analyzer->outer = enclosing;
    *out = vn_relation_plan(analyzer->arena, relation);
    return VN_OK;
}

static vn_status resolve_in(vn_clause *clause, const vn_in_subquery *in, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_nodes values;
    const vn_node *plan;
    VN_TRY(vn_resolve_all(clause, in->values, &values));
    VN_TRY(analyze_within(clause, in->plan, &plan));
    if (values.count != plan->output.count)
        return VN_RAISE(analyzer->err, IN_SUBQUERY_LENGTH, VN_FORMAT("%zu", values.count),
                        VN_FORMAT("%zu", plan->output.count));

    const vn_type **types = VN_ZEROED(analyzer->arena, const vn_type *, values.count);
    for (size_t i = 0; i < values.count; i++) {
        const vn_type *left = values.items[i]->type;
        const vn_type *right = plan->output.items[i]->type;
        types[i] = vn_wider_type(analyzer->arena, left, right, vn_analyzer_is_ansi(analyzer));
        if (!types[i] || !vn_type_is_ordered(types[i]))
            return VN_RAISE(analyzer->err, IN_SUBQUERY_TYPE, vn_shown_type(analyzer, left),
                            vn_shown_type(analyzer, right));
        values.items[i] = vn_coerce(analyzer, values.items[i], types[i]);
    }
    *out = VN_MAKE(analyzer->arena, in_subquery, .values = values,
                   .plan = vn_coerce_plan(analyzer, plan, types));
    return VN_OK;
}

vn_status vn_resolve_subquery(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_node *plan;
    if (node->kind == VN_NODE_IN_SUBQUERY)
        return resolve_in(clause, (const vn_in_subquery *)node, out);
    if (node->kind == VN_NODE_EXISTS) {
        VN_TRY(analyze_within(clause, ((const vn_exists *)node)->plan, &plan));
        *out = VN_MAKE(analyzer->arena, exists, .plan = plan);
        return VN_OK;
    }
    VN_TRY(analyze_within(clause, ((const vn_scalar_subquery *)node)->plan, &plan));
    if (plan->output.count != 1)
        return VN_RAISE(analyzer->err, SCALAR_SUBQUERY_COLUMNS,
                        VN_FORMAT("%zu", plan->output.count));
    *out = VN_MAKE(analyzer->arena, scalar_subquery, .plan = plan);
    return VN_OK;
}

static const vn_node *unwrap_outer(VN_MAYBE_UNUSED void *state, const vn_node *outer)
{
    return ((const vn_outer *)outer)->column;
}

vn_status vn_assign_aggregate(vn_analyzer *analyzer, const vn_node *call, const vn_node **out)
{
    vn_arena *arena = analyzer->arena;
    *out = call;
    if (call->kind != VN_NODE_AGGREGATE_CALL || vn_find_own(arena, call, VN_KIND(OUTER)).count == 0)
        return VN_OK;
    if (vn_references(arena, call).count > 0)
        return VN_RAISE(analyzer->err, AGGREGATE_MIXES_OUTER, vn_shown(analyzer, call));
    const vn_clause *outer = analyzer->outer;
    if (!vn_clause_is_above(outer) || !outer->input->grouping)
        return VN_RAISE(analyzer->err, MISPLACED_OUTER_REFERENCE, vn_shown(analyzer, call));
    *out = VN_MAKE(arena, outer,
                   .column = vn_replace(arena, call, VN_KIND(OUTER), unwrap_outer, NULL));
    return VN_OK;
}
