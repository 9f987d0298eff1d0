/* formats/parquet/binding.c - names are matched through a sorted index, as schemas can be wide. */
#include "formats/parquet/binding.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    const char *name;
    const vn_parquet_node *node;
    bool is_repeated;
} entry;

typedef int comparator(const void *a, const void *b);

static int compare_exactly(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static int compare_in_any_case(const void *a, const void *b)
{
    return strcasecmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static comparator *comparator_for(bool case_sensitive)
{
    return case_sensitive ? compare_exactly : compare_in_any_case;
}

static void sort_entries(entry *entries, size_t n, comparator *compare)
{
    qsort(entries, n, sizeof *entries, compare);
    for (size_t i = 1; i < n; i++) {
        if (compare(&entries[i - 1], &entries[i]) == 0) {
            entries[i - 1].is_repeated = true;
            entries[i].is_repeated = true;
        }
    }
}

const char *vn_find_repeated_name(vn_arena *arena, vn_fields fields, bool case_sensitive)
{
    entry *entries = VN_ZEROED(arena, entry, fields.count);
    for (size_t i = 0; i < fields.count; i++)
        entries[i].name = fields.items[i].name;
    sort_entries(entries, fields.count, comparator_for(case_sensitive));
    for (size_t i = 0; i < fields.count; i++)
        if (entries[i].is_repeated)
            return entries[i].name;
    return NULL;
}

static vn_parquet_binding bind_field(vn_arena *arena, const vn_parquet_footer *footer,
                                     const vn_parquet_node *node, const vn_type *type)
{
    vn_parquet_binding binding = {VN_BOUND_MISMATCH, type, node};
    bool is_nested = node->physical == VN_PARQUET_GROUP || node->repetition == VN_PARQUET_REPEATED;
    if (is_nested && vn_type_is_nested(type))
        binding.kind = VN_BOUND_NESTED;
    else if (!is_nested &&
             vn_parquet_conversion_init(arena, footer, node, type, &binding.conversion))
        binding.kind = VN_BOUND_LEAF;
    return binding;
}

const vn_parquet_binding *vn_parquet_bind(vn_arena *arena, const vn_parquet_footer *footer,
                                          vn_fields fields, bool case_sensitive)
{
    const vn_parquet_node *group = footer->schema.root;
    comparator *compare = comparator_for(case_sensitive);
    entry *entries = VN_UNINITIALISED(arena, entry, group->n_children);
    for (size_t i = 0; i < group->n_children; i++)
        entries[i] = (entry){group->children[i]->name, group->children[i]};
    sort_entries(entries, group->n_children, compare);

    vn_parquet_binding *bindings = VN_UNINITIALISED(arena, vn_parquet_binding, fields.count);
    for (size_t i = 0; i < fields.count; i++) {
        vn_field field = fields.items[i];
        const entry *found =
            bsearch(&(entry){field.name}, entries, group->n_children, sizeof *entries, compare);
        if (!found)
            bindings[i] = (vn_parquet_binding){VN_BOUND_MISSING, field.type};
        else if (found->is_repeated)
            bindings[i] = (vn_parquet_binding){VN_BOUND_AMBIGUOUS, field.type, found->node};
        else
            bindings[i] = bind_field(arena, footer, found->node, field.type);
    }
    return bindings;
}

vn_status vn_parquet_binding_check(vn_arena *arena, const vn_parquet_footer *footer,
                                   const vn_parquet_binding *binding, vn_error *err)
{
    const char *path = footer->file->path;
    const vn_parquet_node *node = binding->node;
    if (binding->kind == VN_BOUND_AMBIGUOUS)
        return VN_RAISE(err, FILE_UNREADABLE, path,
                        VN_FORMAT("more than one of its columns is named %s", node->name));
    if (binding->kind == VN_BOUND_MISMATCH)
        return VN_RAISE(err, PARQUET_TYPE_MISMATCH, path, VN_FORMAT("[%s]", node->name),
                        vn_type_name(arena, binding->type), vn_parquet_node_describe(arena, node));
    return VN_OK;
}
