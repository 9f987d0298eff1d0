/* analyzer/set_operations.c - UNION, INTERSECT, EXCEPT and DISTINCT.
 *
 * Only UNION ALL has a node. The others become aggregations, and semi and anti joins. */
#include "analyzer/casts.h"
#include "analyzer/plans.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

static const char *const operator_names[] = {
    [VN_SET_UNION] = "UNION", [VN_SET_INTERSECT] = "INTERSECT", [VN_SET_EXCEPT] = "EXCEPT"};

const vn_node *vn_coerce_plan(vn_analyzer *analyzer, const vn_node *plan,
                              const vn_type *const *types)
{
    vn_nodes coerced = {0};
    for (size_t i = 0; i < plan->output.count; i++) {
        const vn_node *column = plan->output.items[i];
        const vn_node *value = vn_coerce(analyzer, column, types[i]);
        if (value != column)
            value = vn_alias_new(analyzer->context, value, vn_name_of(column));
        VN_PUSH(analyzer->arena, &coerced, value);
    }
    return vn_project_onto(analyzer->arena, plan, coerced);
}

static vn_status check_comparable(vn_analyzer *analyzer, vn_nodes columns)
{
    VN_FOR_EACH (column, columns) {
        if (column->type->id != VN_TYPE_CALENDAR_INTERVAL && !vn_type_is_ordered(column->type))
            return VN_RAISE(analyzer->err, SET_OPERATION_ON_MAP,
                            vn_name_quoted(analyzer->arena, vn_name_of(column)),
                            vn_shown_type(analyzer, column->type));
    }
    return VN_OK;
}

static const vn_node *distinct_rows(vn_arena *arena, const vn_node *plan)
{
    vn_column_map seen = {0};
    vn_nodes keys = {0};
    VN_FOR_EACH (column, plan->output) {
        if (!vn_column_set_has(&seen, column))
            VN_PUSH(arena, &keys, column);
        vn_column_map_put(arena, &seen, vn_id_of(column), column);
    }
    if (keys.count == 0)
        return VN_MAKE(arena, limit, .count = 1, .child = plan);
    const vn_node *groups = VN_MAKE(arena, aggregate, .keys = keys, .child = plan);
    return vn_project_onto(arena, groups, plan->output);
}

vn_status vn_analyze_distinct(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, ((const vn_unresolved_distinct *)node)->child, &input));
    VN_TRY(check_comparable(analyzer, input->scope->columns));
    *out = vn_relation_over(arena, input, distinct_rows(arena, vn_relation_plan(arena, input)));
    (*out)->shows_input = false;
    (*out)->grouping = NULL;
    return VN_OK;
}

static vn_status widen(vn_analyzer *analyzer, const char *name, vn_nodes columns, size_t index,
                       const vn_type **types)
{
    for (size_t i = 0; i < columns.count; i++) {
        const vn_type *own = columns.items[i]->type;
        const vn_type *wider =
            vn_wider_type(analyzer->arena, types[i], own, vn_analyzer_is_ansi(analyzer));
        if (!wider)
            return VN_RAISE(analyzer->err, SET_COLUMN_TYPE, name, vn_ordinal(analyzer, i),
                            vn_ordinal(analyzer, index), vn_shown_type(analyzer, own),
                            vn_shown_type(analyzer, types[i]));
        types[i] = wider;
    }
    return VN_OK;
}

/* One pair at a time from the left, so that each input takes the casts that it does in Spark. */
static vn_status match_sides(vn_analyzer *analyzer, const char *name, size_t index,
                             const vn_node **left, const vn_node **right, const vn_type ***types)
{
    vn_nodes columns = (*left)->output;
    if ((*right)->output.count != columns.count)
        return VN_RAISE(analyzer->err, SET_COLUMN_COUNT, name, VN_FORMAT("%zu", columns.count),
                        vn_ordinal(analyzer, index), VN_FORMAT("%zu", (*right)->output.count));
    *types = VN_ZEROED(analyzer->arena, const vn_type *, columns.count);
    for (size_t i = 0; i < columns.count; i++)
        (*types)[i] = columns.items[i]->type;
    VN_TRY(widen(analyzer, name, (*right)->output, index, *types));
    *left = vn_coerce_plan(analyzer, *left, *types);
    *right = vn_coerce_plan(analyzer, *right, *types);
    return VN_OK;
}

static const vn_node *unite(vn_context *context, const vn_node *left, const vn_node *right,
                            const vn_type *const *types)
{
    vn_arena *arena = context->arena;
    vn_nodes columns = {0};
    for (size_t i = 0; i < left->output.count; i++) {
        const vn_node *first = left->output.items[i];
        bool nullable = first->nullable || right->output.items[i]->nullable;
        VN_PUSH(arena, &columns, vn_column_new(context, vn_name_of(first), types[i], nullable));
    }
    const vn_union_all *earlier = vn_as_union_all(left);
    vn_nodes children = earlier ? earlier->children : VN_NODES(arena, left);
    VN_PUSH(arena, &children, right);
    return VN_MAKE(arena, union_all, .columns = columns, .children = children);
}

static const vn_node *join_equal_rows(vn_arena *arena, vn_join_type type, const vn_node *left,
                                      const vn_node *right)
{
    vn_nodes equalities = {0};
    for (size_t i = 0; i < left->output.count; i++) {
        vn_nodes pair = VN_NODES(arena, left->output.items[i], right->output.items[i]);
        VN_PUSH(arena, &equalities, vn_predicate_new(arena, VN_OP_NULL_SAFE_EQUAL, pair));
    }
    return VN_MAKE(arena, join, .type = type, .condition = vn_conjunction(arena, equalities),
                   .left = left, .right = right);
}

/* Adds a column that tells equal rows apart: the nth on one side then matches the nth on the other.
 */
static const vn_node *number_duplicates(vn_context *context, const vn_node *plan)
{
    vn_arena *arena = context->arena;
    const vn_node *number =
        VN_MAKE(arena, window_call, .node.type = VN_TYPE(INT), .function = VN_WINDOW_ROW_NUMBER,
                .unit = VN_FRAME_ROWS, .upper = VN_BOUND_CURRENT_ROW);
    return VN_MAKE(arena, window, .calls = VN_NODES(arena, vn_alias_new(context, number, "_copy")),
                   .partition_keys = plan->output, .child = plan);
}

/* A row of an intersection has a NULL only where both sides may. */
static const vn_node *as_nullable_as(vn_arena *arena, const vn_node *plan, vn_nodes others)
{
    vn_nodes columns = {0};
    for (size_t i = 0; i < others.count; i++) {
        vn_column column = *(const vn_column *)plan->output.items[i];
        column.node.nullable &= others.items[i]->nullable;
        VN_PUSH(arena, &columns, vn_node_make(arena, &column.node));
    }
    return vn_project_onto(arena, plan, columns);
}

static vn_status combine(vn_analyzer *analyzer, const vn_unresolved_set_operation *operation,
                         size_t index, const vn_node *right, const vn_node **left)
{
    vn_arena *arena = analyzer->arena;
    const char *name = operator_names[operation->op];
    const vn_type **types;
    VN_TRY(match_sides(analyzer, name, index, left, &right, &types));
    if (operation->op != VN_SET_UNION || !operation->keeps_duplicates)
        VN_TRY(check_comparable(analyzer, (*left)->output));
    if (operation->op == VN_SET_UNION) {
        *left = unite(analyzer->context, *left, right, types);
        return VN_OK;
    }
    vn_nodes columns = (*left)->output;
    vn_nodes others = right->output;
    if (operation->keeps_duplicates) {
        *left = number_duplicates(analyzer->context, *left);
        right = number_duplicates(analyzer->context, right);
    }
    bool intersects = operation->op == VN_SET_INTERSECT;
    *left = join_equal_rows(arena, intersects ? VN_JOIN_SEMI : VN_JOIN_ANTI, *left, right);
    *left = vn_project_onto(arena, *left, columns);
    if (intersects)
        *left = as_nullable_as(arena, *left, others);
    return VN_OK;
}

vn_status vn_analyze_set_operation(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_set_operation *operation = (const vn_unresolved_set_operation *)node;
    vn_relation *first;
    VN_TRY(vn_analyze_plan(analyzer, operation->children.items[0], &first));
    const vn_node *plan = vn_relation_plan(arena, first);
    for (size_t i = 1; i < operation->children.count; i++) {
        vn_relation *next;
        VN_TRY(vn_analyze_plan(analyzer, operation->children.items[i], &next));
        VN_TRY(combine(analyzer, operation, i, vn_relation_plan(arena, next), &plan));
        VN_TRY(vn_count_node(analyzer, plan));
    }
    if (!operation->keeps_duplicates)
        plan = distinct_rows(arena, plan);

    *out = vn_relation_new(arena, plan, (vn_names){0});
    (*out)->input = operation->op == VN_SET_UNION ? NULL : first;
    for (size_t i = 0; i < plan->output.count; i++) {
        const vn_binding *source =
            vn_scope_binding(arena, first->scope, first->scope->columns.items[i]);
        (*out)->scope->bindings.items[i].qualifier = source->qualifier;
    }
    return VN_OK;
}
