/* analyzer/scope.c - name lookup. */
#include "analyzer/scope.h"

#include <xxhash.h>

/* catalog.database.table */
enum { MAX_QUALIFIER_PARTS = 3 };

const vn_node *vn_column_relabelled(vn_arena *arena, const vn_node *column, const char *name)
{
    if (strcmp(vn_name_of(column), name) == 0)
        return column;
    vn_column changed = *(const vn_column *)column;
    changed.name = name;
    return vn_node_make(arena, &changed.node);
}

const char *vn_binding_quoted(vn_arena *arena, const vn_binding *binding)
{
    vn_names parts = binding->qualifier;
    VN_PUSH(arena, &parts, vn_name_of(binding->column));
    return vn_parts_quoted(arena, parts);
}

vn_scope *vn_scope_new(vn_arena *arena, vn_nodes columns, vn_names qualifier)
{
    vn_scope *scope = VN_NEW(arena, vn_scope);
    VN_FOR_EACH (column, columns)
        vn_scope_add(arena, scope, (vn_binding){column, qualifier});
    return scope;
}

void vn_scope_add(vn_arena *arena, vn_scope *scope, vn_binding binding)
{
    VN_PUSH(arena, &scope->bindings, binding);
    if (!binding.is_hidden)
        VN_PUSH(arena, &scope->columns, binding.column);
}

static uint64_t hash_name(const vn_analyzer *analyzer, const char *name)
{
    const char *key = vn_name_key(analyzer->context, name);
    return XXH3_64bits(key, strlen(key));
}

vn_bindings vn_scope_named(const vn_analyzer *analyzer, vn_scope *scope, const char *name)
{
    vn_arena *arena = analyzer->arena;
    for (size_t i = scope->by_name.entries.count; i < scope->bindings.count; i++) {
        const char *own = vn_name_of(scope->bindings.items[i].column);
        vn_index_add(arena, &scope->by_name, hash_name(analyzer, own));
    }
    vn_bindings named = {0};
    VN_FOR_EACH (position, vn_index_find(arena, &scope->by_name, hash_name(analyzer, name))) {
        vn_binding binding = scope->bindings.items[position];
        if (vn_names_match(analyzer->context, vn_name_of(binding.column), name))
            VN_PUSH(arena, &named, binding);
    }
    return named;
}

static uint64_t hash_id(const vn_node *column)
{
    return vn_hash_word((uint64_t)vn_id_of(column));
}

const vn_binding *vn_scope_binding(vn_arena *arena, vn_scope *scope, const vn_node *column)
{
    for (size_t i = scope->by_id.entries.count; i < scope->bindings.count; i++)
        vn_index_add(arena, &scope->by_id, hash_id(scope->bindings.items[i].column));
    VN_FOR_EACH (position, vn_index_find(arena, &scope->by_id, hash_id(column))) {
        const vn_binding *binding = &scope->bindings.items[position];
        if (vn_id_of(binding->column) == vn_id_of(column))
            return binding;
    }
    return NULL;
}

bool vn_binding_is_under(const vn_analyzer *analyzer, const vn_binding *binding, vn_names qualifier)
{
    vn_names own = binding->qualifier;
    if (qualifier.count > own.count)
        return false;
    for (size_t i = 1; i <= qualifier.count; i++) {
        const char *part = qualifier.items[qualifier.count - i];
        if (!vn_names_match(analyzer->context, own.items[own.count - i], part))
            return false;
    }
    return true;
}

static vn_status raise_ambiguous(const vn_analyzer *analyzer, vn_names parts, vn_bindings found)
{
    vn_text candidates = {.arena = analyzer->arena};
    VN_FOR_EACH (binding, found)
        vn_text_printf(&candidates, "%s%s", candidates.size > 0 ? ", " : "[",
                       vn_binding_quoted(analyzer->arena, &binding));
    vn_text_append(&candidates, "]");
    return VN_RAISE(analyzer->err, AMBIGUOUS_REFERENCE, vn_parts_quoted(analyzer->arena, parts),
                    vn_text_string(&candidates));
}

/* Tries `parts[at]` as the column's name, and what is before it as its qualifier. */
static vn_status find_at(const vn_analyzer *analyzer, vn_scope *scope, vn_names parts, size_t at,
                         bool is_hidden, vn_match *out)
{
    vn_names qualifier = {.items = parts.items, .count = at};
    vn_bindings found = {0};
    VN_FOR_EACH (binding, vn_scope_named(analyzer, scope, parts.items[at])) {
        if (binding.is_hidden == is_hidden && vn_binding_is_under(analyzer, &binding, qualifier))
            VN_PUSH(analyzer->arena, &found, binding);
    }
    if (found.count == 0)
        return VN_OK;
    const vn_node *column = found.items[0].column;
    VN_FOR_EACH (binding, found) {
        if (vn_id_of(binding.column) != vn_id_of(column))
            return raise_ambiguous(analyzer, parts, found);
    }
    out->column = vn_column_relabelled(analyzer->arena, column, parts.items[at]);
    out->fields = (vn_names){.items = parts.items + at + 1, .count = parts.count - at - 1};
    return VN_OK;
}

vn_status vn_scope_find(const vn_analyzer *analyzer, vn_scope *scope, vn_names parts, vn_match *out)
{
    *out = (vn_match){0};
    size_t longest = VN_MIN(parts.count - 1, MAX_QUALIFIER_PARTS);
    for (size_t shorter = 0; shorter <= longest && !out->column; shorter++)
        VN_TRY(find_at(analyzer, scope, parts, longest - shorter, false, out));
    for (size_t at = longest; at > 0 && !out->column; at--)
        VN_TRY(find_at(analyzer, scope, parts, at, true, out));
    return VN_OK;
}
