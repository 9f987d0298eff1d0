/* analyzer/suggestions.c - ranks column names by edit distance. */
#include "analyzer/suggestions.h"

#include <stdlib.h>

enum {
    MAX_PROPOSALS = 5,
    MAX_COMPARED_BYTES = 128,
};

typedef struct {
    const char *text;
    size_t distance;
    size_t position;
} proposal;

static size_t edit_distance(const char *a, const char *b)
{
    size_t a_size = strnlen(a, MAX_COMPARED_BYTES);
    size_t b_size = strnlen(b, MAX_COMPARED_BYTES);
    size_t row[MAX_COMPARED_BYTES + 1];
    for (size_t j = 0; j <= b_size; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_size; i++) {
        size_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= b_size; j++) {
            size_t replaced = diagonal + (a[i - 1] != b[j - 1]);
            size_t inserted = VN_MIN(row[j], row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = VN_MIN(replaced, inserted);
        }
    }
    return row[b_size];
}

static int compare_proposals(const void *first, const void *second)
{
    const proposal *a = first;
    const proposal *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

static bool has_one_qualifier(const vn_scope *scope)
{
    VN_FOR_EACH (binding, scope->bindings) {
        if (binding.qualifier.items != scope->bindings.items[0].qualifier.items)
            return false;
    }
    return true;
}

vn_status vn_raise_unresolved(vn_analyzer *analyzer, vn_names parts, const vn_scope *scope)
{
    vn_arena *arena = analyzer->arena;
    const char *name = vn_parts_quoted(arena, parts);
    if (!scope || scope->columns.count == 0)
        return VN_RAISE(analyzer->err, UNRESOLVED_COLUMN_ALONE, name);

    bool is_qualified = parts.count > 1 || !has_one_qualifier(scope);
    VN_LIST(proposal) proposals = {0};
    VN_FOR_EACH (binding, scope->bindings) {
        if (!is_qualified)
            binding.qualifier = (vn_names){0};
        const char *text = vn_binding_quoted(arena, &binding);
        if (!binding.is_hidden)
            VN_PUSH(arena, &proposals,
                    (proposal){text, edit_distance(name, text), proposals.count});
    }
    qsort(proposals.items, proposals.count, sizeof(proposal), compare_proposals);
    vn_text text = {.arena = arena};
    for (size_t i = 0; i < VN_MIN(proposals.count, MAX_PROPOSALS); i++)
        vn_text_printf(&text, "%s%s", i > 0 ? ", " : "", proposals.items[i].text);
    return VN_RAISE(analyzer->err, UNRESOLVED_COLUMN, name, vn_text_string(&text));
}

const char *vn_scope_listing(vn_arena *arena, const vn_scope *scope)
{
    vn_text text = {.arena = arena};
    VN_FOR_EACH (column, scope->columns)
        vn_text_printf(&text, "%s%s", text.size > 0 ? ", " : "",
                       vn_name_quoted(arena, vn_name_of(column)));
    return vn_text_string(&text);
}
