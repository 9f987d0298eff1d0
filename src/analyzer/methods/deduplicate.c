/* analyzer/methods/deduplicate.c - dropDuplicates: group by the keys, and take the first of the
 * rest.
 *
 * `df.a` must still find its column afterwards. So the aggregation defines the input's own column
 * ids, and the plan below it gets new ones. */
#include "analyzer/methods/methods.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

static vn_status find_keys(vn_analyzer *analyzer, vn_names names, vn_nodes columns,
                           vn_column_map *out)
{
    vn_scope *scope = vn_scope_new(analyzer->arena, columns, (vn_names){0});
    VN_FOR_EACH (name, names) {
        vn_bindings found = vn_scope_named(analyzer, scope, name);
        if (found.count == 0)
            return vn_raise_not_among(analyzer, name, columns);
        VN_FOR_EACH (binding, found) {
            const vn_node *key = binding.column;
            if (!vn_type_is_ordered(key->type))
                return VN_RAISE(analyzer->err, SET_OPERATION_ON_MAP,
                                vn_name_quoted(analyzer->arena, name),
                                vn_shown_type(analyzer, key->type));
            vn_column_map_put(analyzer->arena, out, vn_id_of(key), key);
        }
    }
    return VN_OK;
}

/* No group is empty, so the result is NULL only if the column can be. */
static vn_status first_of(vn_analyzer *analyzer, const vn_node *column, const vn_node **out)
{
    vn_arena *arena = analyzer->arena;
    vn_clause clause = {.analyzer = analyzer, .kind = VN_CLAUSE_SELECT};
    const vn_node *call =
        VN_MAKE(arena, unresolved_function, .name = "first", .arguments = VN_NODES(arena, column));
    VN_TRY(vn_resolve(&clause, call, &call));
    vn_aggregate_call first = *(const vn_aggregate_call *)call;
    first.node.nullable = column->nullable;
    *out = vn_node_make(arena, &first.node);
    return VN_OK;
}

vn_status vn_analyze_deduplicate(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_deduplicate *deduplicate = (const vn_deduplicate *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, deduplicate->child, &input));
    vn_nodes columns = input->scope->columns;
    vn_column_map keys = {0};
    VN_TRY(find_keys(analyzer, deduplicate->keys, columns, &keys));

    vn_aggregate groups = {.node.kind = VN_NODE_AGGREGATE,
                           .child =
                               vn_renew_ids(analyzer->context, vn_relation_plan(arena, input))};
    VN_TRY(vn_count_tree(analyzer, groups.child));
    vn_column_map defined = {0};
    for (size_t i = 0; i < columns.count; i++) {
        const vn_node *column = columns.items[i];
        if (vn_column_set_has(&defined, column))
            continue;
        vn_column_map_put(arena, &defined, vn_id_of(column), column);
        bool is_key = vn_column_set_has(&keys, column);
        const vn_node *value = groups.child->output.items[i];
        if (!is_key)
            VN_TRY(first_of(analyzer, value, &value));
        VN_PUSH(arena, is_key ? &groups.keys : &groups.aggregates,
                VN_MAKE(arena, alias, .child = value, .id = vn_id_of(column),
                        .name = vn_name_of(column)));
    }

    *out = vn_relation_over(arena, input,
                            vn_project_onto(arena, vn_node_make(arena, &groups.node), columns));
    (*out)->shows_input = false;
    (*out)->grouping = NULL;
    (*out)->scope = VN_NEW(arena, vn_scope);
    VN_FOR_EACH (binding, input->scope->bindings) {
        if (!binding.is_hidden)
            vn_scope_add(arena, (*out)->scope, binding);
    }
    return VN_OK;
}
