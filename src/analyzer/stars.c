/* analyzer/stars.c - `*`, `t.*`, the fields of a struct, and EXCEPT after any of them. */
#include "analyzer/clause.h"
#include "analyzer/dataframes.h"
#include "analyzer/grouping.h"
#include "analyzer/nested.h"
#include "analyzer/spelling.h"
#include "analyzer/suggestions.h"

static void add_under(vn_analyzer *analyzer, const vn_scope *scope, vn_names qualifier,
                      bool is_hidden, vn_bindings *out)
{
    VN_FOR_EACH (binding, scope->bindings) {
        if (binding.is_hidden == is_hidden && vn_binding_is_under(analyzer, &binding, qualifier))
            VN_PUSH(analyzer->arena, out, binding);
    }
}

static vn_status add_fields(vn_analyzer *analyzer, vn_scope *scope, vn_names name, vn_bindings *out)
{
    vn_match match;
    VN_TRY(vn_scope_find(analyzer, scope, name, &match));
    const vn_node *value = match.column;
    if (value)
        VN_TRY(vn_select_fields(analyzer, value, match.fields, &value));
    if (!value || value->type->id != VN_TYPE_STRUCT)
        return VN_RAISE(analyzer->err, UNRESOLVED_STAR, vn_parts_quoted(analyzer->arena, name),
                        vn_scope_listing(analyzer->arena, scope));
    VN_FOR_EACH (field, value->type->fields) {
        const vn_node *selected;
        VN_TRY(vn_select_fields(analyzer, value, (vn_names){.items = &field.name, .count = 1},
                                &selected));
        VN_PUSH(analyzer->arena, out,
                (vn_binding){vn_alias_new(analyzer->context, selected, field.name)});
    }
    return VN_OK;
}

static vn_status find_bindings(vn_analyzer *analyzer, vn_scope *scope, const vn_node *star,
                               vn_bindings *out)
{
    vn_names qualifier = ((const vn_unresolved_star *)star)->qualifier;
    *out = (vn_bindings){0};
    if (qualifier.count > 0)
        add_under(analyzer, scope, qualifier, true, out);
    add_under(analyzer, scope, qualifier, false, out);
    if (qualifier.count > 0 && out->count == 0)
        return add_fields(analyzer, scope, qualifier, out);
    return VN_OK;
}

static vn_status find_excluded(vn_analyzer *analyzer, vn_bindings bindings, vn_nodes names,
                               vn_column_map *excluded)
{
    vn_arena *arena = analyzer->arena;
    vn_scope *scope = VN_NEW(arena, vn_scope);
    VN_FOR_EACH (binding, bindings)
        vn_scope_add(arena, scope,
                     (vn_binding){vn_column_of(arena, binding.column), binding.qualifier});
    VN_FOR_EACH (name, names) {
        vn_names parts = ((const vn_unresolved_attribute *)name)->parts;
        vn_match match;
        VN_TRY(vn_scope_find(analyzer, scope, parts, &match));
        if (!match.column)
            return vn_raise_unresolved(analyzer, parts, scope);
        const vn_node *earlier = vn_column_map_get(excluded, vn_id_of(match.column));
        /* Spark notices a repetition only in the same letter case. */
        if (earlier && strcmp(vn_name_of(earlier), vn_name_of(match.column)) == 0)
            return VN_RAISE(analyzer->err, EXCLUDED_TWICE, vn_parts_quoted(arena, parts));
        if (match.fields.count > 0)
            return VN_RAISE(analyzer->err, UNSUPPORTED, "a nested field in * EXCEPT");
        vn_column_map_put(arena, excluded, vn_id_of(match.column), match.column);
    }
    return VN_OK;
}

static vn_status expand(vn_clause *clause, const vn_node *node, vn_nodes *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_relation *input = clause->input;
    if (!input)
        return VN_RAISE(analyzer->err, MISPLACED_STAR, "'*'", "a constant");
    if (clause->is_in_aggregate && clause->kind != VN_CLAUSE_SELECT && input->grouping)
        input = input->grouping->input;
    if (node->plan_id)
        return vn_expand_dataframe_star(analyzer, input, node->plan_id, out);

    const vn_unresolved_star_except *except = vn_as_unresolved_star_except(node);
    vn_bindings bindings;
    vn_column_map excluded = {0};
    VN_TRY(find_bindings(analyzer, input->scope, except ? except->star : node, &bindings));
    if (except)
        VN_TRY(find_excluded(analyzer, bindings, except->excluded, &excluded));
    VN_FOR_EACH (binding, bindings) {
        if (!vn_column_set_has(&excluded, binding.column))
            VN_PUSH(analyzer->arena, out, binding.column);
        VN_TRY(vn_count_node(analyzer, binding.column));
    }
    return VN_OK;
}

vn_status vn_expand_star(vn_clause *clause, const vn_node *star, vn_nodes *out)
{
    vn_status status = expand(clause, star, out);
    if (status != VN_OK)
        vn_error_locate(clause->analyzer->err, star->origin);
    return status;
}
