/* analyzer/pivot.c - PIVOT: one filtered aggregate for each value, grouped by the other columns. */
#include "analyzer/casts.h"
#include "analyzer/conditionals.h"
#include "analyzer/grouping.h"
#include "analyzer/nested.h"
#include "analyzer/plans.h"
#include "analyzer/spelling.h"
#include "eval/program.h"
#include "functions/cast.h"
#include "functions/coercion.h"

typedef struct {
    vn_analyzer *analyzer;
    const vn_node *key;
    vn_nodes aggregates;      /* named */
    const vn_node *condition; /* that the key has the value in hand */
} pivoting;

static vn_status resolve_key(vn_clause *clause, vn_names names, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_nodes keys = {0};
    for (size_t i = 0; i < names.count; i++)
        VN_PUSH(analyzer->arena, &keys,
                VN_MAKE(analyzer->arena, unresolved_attribute,
                        .parts = {.items = names.items + i, .count = 1}));
    VN_TRY(keys.count == 1 ? vn_resolve(clause, keys.items[0], out)
                           : vn_resolve_struct(clause, keys, out));
    if (!vn_type_is_ordered((*out)->type))
        return VN_RAISE(analyzer->err, PIVOT_KEY_NOT_ORDERED, vn_shown(analyzer, *out));
    return VN_OK;
}

static vn_status resolve_aggregates(vn_clause *clause, vn_nodes written, vn_nodes *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    VN_FOR_EACH (item, written) {
        const vn_node *value;
        VN_TRY(vn_resolve(clause, vn_unaliased(item), &value));
        VN_FOR_EACH (found,
                     vn_find_own(analyzer->arena, value,
                                 VN_KIND(AGGREGATE_CALL) | VN_KIND(COLUMN) | VN_KIND(OVER))) {
            if (found->kind != VN_NODE_AGGREGATE_CALL)
                return VN_RAISE_AT(analyzer->err, item->origin, PIVOT_NEEDS_AGGREGATE,
                                   vn_shown(analyzer, found));
        }
        const char *name =
            item->kind == VN_NODE_ALIAS ? vn_name_of(item) : vn_spelling_of(analyzer, value);
        VN_PUSH(analyzer->arena, out, vn_alias_new(analyzer->context, value, name));
    }
    return VN_OK;
}

static vn_status filter_aggregate(void *state, const vn_node *node, const vn_node **out)
{
    const pivoting *self = state;
    vn_arena *arena = self->analyzer->arena;
    if (!vn_is_expression(node))
        return VN_OK;
    if (node->kind != VN_NODE_AGGREGATE_CALL)
        return vn_map_children(arena, node, filter_aggregate, state, out);
    vn_aggregate_call call = *(const vn_aggregate_call *)node;
    vn_nodes conditions = vn_conjuncts(arena, call.filter);
    VN_PUSH(arena, &conditions, self->condition);
    call.filter = vn_conjunction(arena, conditions);
    *out = vn_node_make(arena, &call.node);
    return VN_OK;
}

/* When all results are of these types, Spark gives NULL for a value without rows, even for count.
 */
static bool gives_null_without_rows(vn_nodes aggregates)
{
    VN_FOR_EACH (aggregate, aggregates) {
        if (!vn_type_is_numeric(aggregate->type) && aggregate->type->id != VN_TYPE_BOOLEAN)
            return false;
    }
    return true;
}

static vn_status null_without_rows(const pivoting *self, const vn_node **result)
{
    vn_arena *arena = self->analyzer->arena;
    const vn_node *n_rows =
        VN_MAKE(arena, aggregate_call, .node.type = VN_TYPE(BIGINT),
                .function = vn_function_of(VN_OP_COUNT), .filter = self->condition);
    const vn_node *zero = vn_literal_new(arena, vn_value_of_word(VN_TYPE(BIGINT), 0));
    const vn_node *has_rows = vn_predicate_new(arena, VN_OP_GREATER, VN_NODES(arena, n_rows, zero));
    return vn_type_case(self->analyzer, VN_NODES(arena, has_rows), VN_NODES(arena, *result),
                        result);
}

static vn_status resolve_value(pivoting *self, const vn_node *written, const char **name)
{
    vn_analyzer *analyzer = self->analyzer;
    vn_arena *arena = analyzer->arena;
    const vn_node *value;
    VN_TRY(vn_resolve(&(vn_clause){.analyzer = analyzer}, vn_unaliased(written), &value));
    if (!vn_is_foldable(value))
        return VN_RAISE(analyzer->err, PIVOT_VALUE_NOT_CONSTANT, vn_shown(analyzer, value));
    if (!vn_cast_is_allowed(value->type, self->key->type, VN_MODE_LEGACY))
        return VN_RAISE(analyzer->err, PIVOT_VALUE_TYPE, vn_shown(analyzer, value),
                        vn_shown_type(analyzer, value->type),
                        vn_shown_type(analyzer, self->key->type));
    self->condition =
        vn_predicate_new(arena, VN_OP_NULL_SAFE_EQUAL,
                         VN_NODES(arena, self->key, vn_coerce(analyzer, value, self->key->type)));
    if (written->kind == VN_NODE_ALIAS) {
        *name = vn_name_of(written);
        return VN_OK;
    }
    const vn_value *text;
    VN_TRY(vn_fold(analyzer, vn_coerce(analyzer, value, VN_TYPE(STRING)), &text));
    *name = text->is_null ? "null" : vn_string_copy(arena, text->bytes);
    return VN_OK;
}

static vn_status add_columns(pivoting *self, vn_grouping *grouping, const vn_node *value,
                             vn_nodes *items)
{
    vn_analyzer *analyzer = self->analyzer;
    const char *prefix;
    VN_TRY(resolve_value(self, value, &prefix));
    VN_FOR_EACH (aggregate, self->aggregates) {
        const vn_node *result = vn_unaliased(aggregate);
        const vn_node *stray;
        VN_TRY(filter_aggregate(self, result, &result));
        if (gives_null_without_rows(self->aggregates))
            VN_TRY(null_without_rows(self, &result));
        VN_TRY(vn_count_tree(analyzer, result));
        VN_TRY(vn_lift(analyzer, grouping, &result, &stray));
        const char *name = prefix;
        if (self->aggregates.count > 1)
            name = vn_string_printf(analyzer->arena, "%s_%s", prefix, vn_name_of(aggregate));
        VN_PUSH(analyzer->arena, items, vn_alias_new(analyzer->context, result, name));
    }
    return VN_OK;
}

vn_status vn_analyze_pivot(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_pivot *pivot = (const vn_unresolved_pivot *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, pivot->child, &input));
    vn_clause clause = {.analyzer = analyzer, .input = input};
    pivoting state = {analyzer};
    VN_TRY(resolve_key(&clause, pivot->keys, &state.key));
    VN_TRY(resolve_aggregates(&clause, pivot->aggregates, &state.aggregates));

    vn_nodes readers = vn_nodes_concat(arena, state.aggregates, VN_NODES(arena, state.key));
    vn_column_map used = vn_column_set(arena, vn_references_of_all(arena, readers));
    vn_grouping *grouping = vn_grouping_new(arena, input);
    vn_nodes items = {0};
    VN_FOR_EACH (column, input->scope->columns) {
        if (vn_column_set_has(&used, column))
            continue;
        vn_grouping_add_key(analyzer, grouping, column);
        VN_PUSH(arena, &items, column);
    }
    VN_FOR_EACH (value, pivot->values)
        VN_TRY(add_columns(&state, grouping, value, &items));
    const vn_node *plan = vn_grouping_plan(analyzer->context, grouping);
    *out = vn_relation_new(arena, vn_project_onto(arena, plan, items), (vn_names){0});
    return VN_OK;
}
