/* analyzer/row_clauses.c - the clauses that pick or order rows: WHERE, ORDER BY and LIMIT. */
#include "analyzer/row_clauses.h"

#include "analyzer/casts.h"
#include "analyzer/group_by.h"
#include "analyzer/grouping.h"
#include "analyzer/plans.h"
#include "analyzer/spelling.h"
#include "analyzer/suggestions.h"
#include "eval/program.h"
#include "functions/coercion.h"

#include <inttypes.h>

static vn_nodes calls_over_rows(vn_arena *arena, const vn_node *expression)
{
    return vn_find_own(arena, expression, VN_KIND(AGGREGATE_CALL) | VN_KIND(OVER));
}

vn_status vn_check_row_wise(vn_analyzer *analyzer, const vn_node *expression)
{
    vn_nodes calls = calls_over_rows(analyzer->arena, expression);
    if (calls.count == 0)
        return VN_OK;
    return VN_RAISE_AT(analyzer->err, calls.items[0]->origin, MISPLACED_EXPRESSION,
                       vn_shown_all(analyzer, calls));
}

/* Above an aggregation, a column that is no key is as good as absent. */
static vn_status resolve_above(vn_clause *clause, const vn_node *written, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    VN_TRY(vn_resolve(clause, written, out));
    if (!clause->input->grouping)
        return VN_OK;
    const vn_node *stray;
    VN_TRY(vn_lift(analyzer, clause->input->grouping, out, &stray));
    if (!stray)
        return VN_OK;
    const char *name = vn_name_of(stray);
    vn_status status =
        vn_raise_unresolved(analyzer, (vn_names){.items = &name, .count = 1}, clause->input->scope);
    vn_error_locate(analyzer->err, written->origin);
    return status;
}

vn_status vn_resolve_condition(vn_analyzer *analyzer, const vn_relation *input, vn_clause_kind kind,
                               const vn_node *condition, const vn_node **out)
{
    vn_clause clause = {.analyzer = analyzer, .kind = kind, .input = input};
    VN_TRY(resolve_above(&clause, condition, out));
    if (kind == VN_CLAUSE_HAVING) {
        vn_unresolved_cast cast = {.to = VN_TYPE(BOOLEAN)};
        if ((*out)->type->id != VN_TYPE_BOOLEAN)
            VN_TRY(vn_cast_as_written(analyzer, &cast, *out, out));
    }
    if ((*out)->type->id != VN_TYPE_BOOLEAN)
        return VN_RAISE_AT(analyzer->err, condition->origin, FILTER_NOT_BOOLEAN,
                           vn_shown(analyzer, *out), vn_shown_type(analyzer, (*out)->type));
    if (vn_contains(*out, VN_KIND(OVER)))
        return VN_RAISE_AT(analyzer->err, condition->origin, WINDOW_IN_CONDITION,
                           kind == VN_CLAUSE_HAVING ? "HAVING" : "WHERE");
    vn_nodes calls = calls_over_rows(analyzer->arena, *out);
    if (calls.count > 0)
        return VN_RAISE_AT(analyzer->err, condition->origin, INVALID_WHERE_CONDITION,
                           vn_shown(analyzer, *out), vn_shown_all(analyzer, calls));
    return VN_OK;
}

vn_status vn_analyze_filter(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_filter *filter = (const vn_filter *)node;
    vn_relation *input;
    const vn_node *condition;
    VN_TRY(vn_analyze_plan(analyzer, filter->child, &input));
    VN_TRY(vn_resolve_condition(analyzer, input, VN_CLAUSE_WHERE, filter->condition, &condition));
    const vn_node *child =
        vn_relation_exposing(analyzer->context, input, VN_NODES(arena, condition));
    *out = vn_relation_over(arena, input,
                            VN_MAKE(arena, filter, .condition = condition, .child = child));
    return VN_OK;
}

/* What an item of ORDER BY sorts on: one expression, or for ALL every column. */
static vn_status resolve_sort_keys(vn_clause *clause, const vn_node *item, bool is_alone,
                                   vn_nodes *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_scope *scope = clause->input->scope;
    int64_t position;
    const vn_node *key;
    if (is_alone && vn_is_all(analyzer, item, scope)) {
        *out = scope->columns;
        return VN_OK;
    }
    if (!vn_is_position(item, &position))
        VN_TRY(resolve_above(clause, item, &key));
    else if (position >= 1 && (size_t)position <= scope->columns.count)
        key = scope->columns.items[position - 1];
    else
        return VN_RAISE_AT(analyzer->err, item->origin, ORDER_BY_POS_OUT_OF_RANGE,
                           VN_FORMAT("%" PRId64, position), VN_FORMAT("%zu", scope->columns.count));
    *out = VN_NODES(analyzer->arena, key);
    return vn_check_row_wise(analyzer, key);
}

vn_status vn_order_by(vn_analyzer *analyzer, const vn_node *written, const vn_node *key,
                      vn_nodes *orders)
{
    if (!vn_type_is_ordered(key->type))
        return VN_RAISE_AT(analyzer->err, written->origin, INVALID_ORDERING_TYPE,
                           vn_shown(analyzer, key), "`sortorder`",
                           vn_shown_type(analyzer, key->type));
    vn_sort_order order = *(const vn_sort_order *)written;
    order.child = key;
    VN_PUSH(analyzer->arena, orders, vn_node_make(analyzer->arena, &order.node));
    return VN_OK;
}

vn_status vn_analyze_sort(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_sort *sort = (const vn_sort *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, sort->child, &input));

    vn_clause clause = {.analyzer = analyzer, .kind = VN_CLAUSE_ORDER_BY, .input = input};
    vn_nodes orders = {0};
    VN_FOR_EACH (order, sort->orders) {
        vn_nodes keys;
        const vn_node *item = ((const vn_sort_order *)order)->child;
        VN_TRY(resolve_sort_keys(&clause, item, sort->orders.count == 1, &keys));
        VN_FOR_EACH (key, keys)
            VN_TRY(vn_order_by(analyzer, order, key, &orders));
    }
    const vn_node *plan = vn_relation_exposing(analyzer->context, input, orders);
    if (orders.count > 0)
        plan = VN_MAKE(arena, sort, .orders = orders, .child = plan);
    *out = vn_relation_over(arena, input, plan);
    return VN_OK;
}

vn_status vn_analyze_sort_partitions(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_unresolved_sort_partitions *sort = (const vn_unresolved_sort_partitions *)node;
    return vn_analyze_sort(
        analyzer, VN_MAKE(analyzer->arena, sort, .orders = sort->orders, .child = sort->child),
        out);
}

static vn_status evaluate_count(vn_analyzer *analyzer, const char *name, const vn_node *written,
                                int64_t *out)
{
    const vn_node *count;
    const vn_value *value;
    VN_TRY(vn_resolve(&(vn_clause){.analyzer = analyzer}, written, &count));
    const char *shown = vn_shown(analyzer, count);
    if (!vn_is_foldable(count))
        return VN_RAISE_AT(analyzer->err, written->origin, LIMIT_NOT_CONSTANT, name, shown);
    if (count->type->id != VN_TYPE_INT)
        return VN_RAISE_AT(analyzer->err, written->origin, LIMIT_NOT_INT, name, shown,
                           vn_shown_type(analyzer, count->type));
    VN_TRY(vn_fold(analyzer, count, &value));
    if (value->is_null)
        return VN_RAISE_AT(analyzer->err, written->origin, LIMIT_IS_NULL, name, shown);
    if (value->integer < 0)
        return VN_RAISE_AT(analyzer->err, written->origin, LIMIT_IS_NEGATIVE, name, shown,
                           VN_FORMAT("%" PRId64, value->integer));
    *out = value->integer;
    return VN_OK;
}

vn_status vn_analyze_limit(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_unresolved_limit *limit = (const vn_unresolved_limit *)node;
    vn_relation *input;
    int64_t count = -1;
    int64_t offset = 0;
    VN_TRY(vn_analyze_plan(analyzer, limit->child, &input));
    if (limit->count)
        VN_TRY(evaluate_count(analyzer, "limit", limit->count, &count));
    if (limit->offset)
        VN_TRY(evaluate_count(analyzer, "offset", limit->offset, &offset));
    const vn_node *plan =
        VN_MAKE(analyzer->arena, limit, .count = count, .offset = offset, .child = input->plan);
    *out = vn_relation_over(analyzer->arena, input, plan);
    return VN_OK;
}
