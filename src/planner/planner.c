/* planner/planner.c - plans top-down, so that each operator passes on only what is wanted. */
#include "planner/strategy.h"

#include "plan/expression.h"
#include "plan/transform.h"

/* Above this many rows, a full sort is no slower than keeping the first. */
enum { MAX_TOP_K = 1 << 20 };

vn_nodes vn_columns_among(vn_arena *arena, vn_nodes columns, vn_nodes wanted)
{
    vn_column_map set = vn_column_set(arena, wanted);
    vn_column_map seen = {0};
    vn_nodes kept = {0};
    VN_FOR_EACH (column, columns) {
        if (!vn_column_set_has(&set, column) || vn_column_set_has(&seen, column))
            continue;
        vn_column_map_put(arena, &seen, vn_id_of(column), column);
        VN_PUSH(arena, &kept, column);
    }
    return kept;
}

vn_status vn_plan_input(vn_context *context, const vn_node *child, vn_nodes expressions,
                        vn_nodes wanted, const vn_node **out)
{
    vn_nodes read = vn_references_of_all(context->arena, expressions);
    return vn_plan_columns(context, child, vn_nodes_concat(context->arena, read, wanted), out);
}

static vn_status plan_filter(vn_context *context, const vn_filter *filter, vn_nodes wanted,
                             const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_nodes conjuncts = vn_conjuncts(arena, filter->condition);
    const vn_scan *scan = vn_as_scan(filter->child);
    if (scan && filter->condition->is_deterministic) {
        *out = vn_plan_scan(arena, scan, conjuncts, wanted);
        return VN_OK;
    }
    const vn_node *child;
    VN_TRY(vn_plan_input(context, filter->child, conjuncts, wanted, &child));
    *out = VN_MAKE(arena, row_filter, .conjuncts = conjuncts,
                   .columns = vn_columns_among(arena, child->output, wanted), .child = child);
    return VN_OK;
}

static vn_status plan_project(vn_context *context, const vn_project *project, vn_nodes wanted,
                              const vn_node **out)
{
    vn_nodes expressions = vn_columns_among(context->arena, project->expressions, wanted);
    VN_TRY(vn_plan_input(context, project->child, expressions, (vn_nodes){0}, out));
    bool only_picks = (*out)->output.count == expressions.count;
    VN_FOR_EACH (expression, expressions)
        only_picks &= expression->kind == VN_NODE_COLUMN;
    if (!only_picks)
        *out = VN_MAKE(context->arena, project, .expressions = expressions, .child = *out);
    return VN_OK;
}

static vn_status plan_aggregate(vn_context *context, const vn_aggregate *aggregate, vn_nodes wanted,
                                const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_nodes inputs = vn_nodes_concat(arena, aggregate->keys, aggregate->aggregates);
    const vn_node *child;
    VN_TRY(vn_plan_input(context, aggregate->child, inputs, (vn_nodes){0}, &child));
    *out =
        VN_MAKE(arena, hash_aggregate, .keys = aggregate->keys, .aggregates = aggregate->aggregates,
                .columns = vn_columns_among(arena, aggregate->node.output, wanted), .child = child);
    return VN_OK;
}

/* The operators sort by columns, so a projection below computes the other orders. A `limit` of 0
 * is none. */
static vn_status plan_sort(vn_context *context, const vn_sort *sort, int64_t limit, vn_nodes wanted,
                           const vn_node **out)
{
    vn_arena *arena = context->arena;
    const vn_node *child;
    VN_TRY(vn_plan_input(context, sort->child, sort->orders, wanted, &child));
    vn_nodes expressions = child->output;
    vn_nodes orders = {0};
    VN_FOR_EACH (node, sort->orders) {
        vn_sort_order order = *vn_as_sort_order(node);
        if (order.child->kind != VN_NODE_COLUMN) {
            const vn_node *alias = vn_alias_new(context, order.child, "order");
            VN_PUSH(arena, &expressions, alias);
            order.child = vn_column_of(arena, alias);
        }
        VN_PUSH(arena, &orders, vn_node_make(arena, &order.node));
    }
    if (expressions.count > child->output.count)
        child = VN_MAKE(arena, project, .expressions = expressions, .child = child);
    *out = limit > 0 ? VN_MAKE(arena, top_k, .limit = limit, .orders = orders, .child = child)
                     : VN_MAKE(arena, sort, .orders = orders, .child = child);
    return VN_OK;
}

static vn_status plan_limit(vn_context *context, const vn_limit *limit, vn_nodes wanted,
                            const vn_node **out)
{
    vn_limit planned = *limit;
    const vn_project *project = vn_as_project(limit->child);
    if (project && project->node.is_deterministic) {
        planned.child = project->child;
        vn_project above = *project;
        above.child = vn_node_make(context->arena, &planned.node);
        return vn_plan_columns(context, vn_node_make(context->arena, &above.node), wanted, out);
    }
    const vn_sort *sort = vn_as_sort(limit->child);
    bool is_top_k = sort && sort->orders.count > 0 && limit->count > 0 &&
                    limit->count <= MAX_TOP_K - limit->offset;
    if (is_top_k)
        VN_TRY(plan_sort(context, sort, limit->offset + limit->count, wanted, &planned.child));
    else
        VN_TRY(vn_plan_columns(context, limit->child, wanted, &planned.child));
    bool is_needed = !is_top_k || limit->offset > 0;
    *out = is_needed ? vn_node_make(context->arena, &planned.node) : planned.child;
    return VN_OK;
}

static bool is_same_list(vn_nodes a, vn_nodes b)
{
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++)
        is_same = vn_id_of(a.items[i]) == vn_id_of(b.items[i]);
    return is_same;
}

/* Exactly the plan's output, for parents that take columns by position. */
static vn_status plan_whole(void *state, const vn_node *plan, const vn_node **out)
{
    vn_context *context = state;
    if (vn_is_expression(plan))
        return VN_OK;
    VN_TRY(vn_plan_columns(context, plan, plan->output, out));
    if (!is_same_list((*out)->output, plan->output))
        *out = VN_MAKE(context->arena, project, .expressions = plan->output, .child = *out);
    return VN_OK;
}

vn_status vn_plan_columns(vn_context *context, const vn_node *plan, vn_nodes wanted,
                          const vn_node **out)
{
    wanted = vn_columns_among(context->arena, plan->output, wanted);
    switch (plan->kind) {
    case VN_NODE_SCAN:
        *out = vn_plan_scan(context->arena, vn_as_scan(plan), (vn_nodes){0}, wanted);
        return VN_OK;
    case VN_NODE_FILTER:
        return plan_filter(context, vn_as_filter(plan), wanted, out);
    case VN_NODE_PROJECT:
        return plan_project(context, vn_as_project(plan), wanted, out);
    case VN_NODE_AGGREGATE:
        return plan_aggregate(context, vn_as_aggregate(plan), wanted, out);
    case VN_NODE_JOIN:
        return vn_plan_join(context, vn_as_join(plan), wanted, out);
    case VN_NODE_WINDOW:
        return vn_plan_window(context, vn_as_window(plan), wanted, out);
    case VN_NODE_SORT:
        return plan_sort(context, vn_as_sort(plan), 0, wanted, out);
    case VN_NODE_LIMIT:
        return plan_limit(context, vn_as_limit(plan), wanted, out);
    default:
        return vn_map_children(context->arena, plan, plan_whole, context, out);
    }
}

static vn_status plan_subquery(void *context, const vn_node *subquery, const vn_node **out)
{
    return vn_map_children(((vn_context *)context)->arena, subquery, plan_whole, context, out);
}

vn_status vn_plan_physical(vn_context *context, const vn_node *plan, const vn_node **out)
{
    VN_TRY(plan_whole(context, plan, &plan));
    return vn_transform_down(context->arena, plan, VN_KIND(SCALAR_SUBQUERY), plan_subquery, context,
                             out);
}
