/* formats/parquet/binding.c - names are matched through a sorted index, as schemas can be wide. */
#include "formats/parquet/binding.h"

#include "formats/parquet/types.h"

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

typedef struct {
    vn_arena *arena;
    const vn_parquet_footer *footer;
    bool case_sensitive;
} binder;

static vn_parquet_binding bind_field(const binder *b, const vn_parquet_node *node,
                                     const vn_type *type);

static const vn_parquet_binding *bind_by_name(const binder *b, const vn_parquet_node *group,
                                              vn_fields fields)
{
    vn_arena *arena = b->arena;
    comparator *compare = comparator_for(b->case_sensitive);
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
            bindings[i] = bind_field(b, found->node, field.type);
    }
    return bindings;
}

static bool bind_struct(const binder *b, vn_parquet_binding *binding)
{
    binding->children = bind_by_name(b, binding->node, binding->type->fields);
    for (size_t i = 0; i < binding->type->fields.count; i++)
        if (binding->children[i].kind != VN_BOUND_MISSING)
            return true;

    const vn_parquet_node *guide = binding->node;
    while (guide->n_children > 0)
        guide = guide->children[0];
    const vn_type *type = vn_parquet_leaf_type(b->arena, guide);
    return type &&
           vn_parquet_conversion_init(b->arena, b->footer, guide, type, &binding->conversion);
}

static vn_parquet_binding bind_value(const binder *b, const vn_parquet_node *node,
                                     const vn_type *type);

static void bind_array(const binder *b, const vn_parquet_node *repeated,
                       const vn_parquet_node *element, vn_parquet_binding *binding)
{
    const vn_type *type = binding->type->fields.items[0].type;
    vn_parquet_binding child =
        element == repeated ? bind_value(b, element, type) : bind_field(b, element, type);
    binding->repeated = repeated;
    binding->children = vn_arena_copy(b->arena, &child, sizeof child);
}

static bool bind_map(const binder *b, const vn_parquet_node *entries, vn_parquet_binding *binding)
{
    vn_parquet_binding children[2];
    if (entries->n_children != VN_COUNT_OF(children))
        return false;
    for (size_t i = 0; i < VN_COUNT_OF(children); i++)
        children[i] = bind_field(b, entries->children[i], binding->type->fields.items[i].type);
    binding->repeated = entries;
    binding->children = vn_arena_copy(b->arena, children, sizeof children);
    return true;
}

static bool bind_group(const binder *b, vn_parquet_binding *binding)
{
    const vn_parquet_node *group = binding->node;
    const vn_parquet_node *repeated = vn_parquet_repeated_child(group);
    vn_type_id wanted = binding->type->id;
    if (group->logical.id == VN_LOGICAL_NONE && wanted == VN_TYPE_STRUCT)
        return bind_struct(b, binding);
    if (group->logical.id == VN_LOGICAL_MAP && wanted == VN_TYPE_MAP && repeated)
        return bind_map(b, repeated, binding);
    if (group->logical.id != VN_LOGICAL_LIST || wanted != VN_TYPE_ARRAY || !repeated)
        return false;
    bind_array(b, repeated, vn_parquet_list_element(group, repeated), binding);
    return true;
}

/* One occurrence of the node. */
static vn_parquet_binding bind_value(const binder *b, const vn_parquet_node *node,
                                     const vn_type *type)
{
    vn_parquet_binding binding = {VN_BOUND_MISMATCH, type, node, node->definition_level};
    if (node->physical == VN_PARQUET_GROUP) {
        if (bind_group(b, &binding))
            binding.kind = VN_BOUND_NESTED;
    } else if (vn_parquet_conversion_init(b->arena, b->footer, node, type, &binding.conversion)) {
        binding.kind = VN_BOUND_LEAF;
    }
    return binding;
}

/* A repeated field outside a LIST is an array that is there whenever its parent is. */
static vn_parquet_binding bind_field(const binder *b, const vn_parquet_node *node,
                                     const vn_type *type)
{
    if (node->repetition != VN_PARQUET_REPEATED)
        return bind_value(b, node, type);
    if (type->id != VN_TYPE_ARRAY)
        return (vn_parquet_binding){VN_BOUND_MISMATCH, type, node};
    vn_parquet_binding binding = {VN_BOUND_NESTED, type, node, node->definition_level - 1};
    bind_array(b, node, node, &binding);
    return binding;
}

const vn_parquet_binding *vn_parquet_bind(vn_arena *arena, const vn_parquet_footer *footer,
                                          vn_fields fields, bool case_sensitive)
{
    return bind_by_name(&(binder){arena, footer, case_sensitive}, footer->schema.root, fields);
}

vn_status vn_parquet_binding_check(vn_arena *arena, const char *path,
                                   const vn_parquet_binding *binding, vn_error *err)
{
    const vn_parquet_node *node = binding->node;
    if (binding->kind == VN_BOUND_AMBIGUOUS)
        return VN_RAISE(err, FILE_UNREADABLE, path,
                        VN_FORMAT("more than one of its columns is named %s", node->name));
    if (binding->kind == VN_BOUND_MISMATCH)
        return VN_RAISE(err, PARQUET_TYPE_MISMATCH, path, VN_FORMAT("[%s]", node->name),
                        vn_type_name(arena, binding->type), vn_parquet_node_describe(arena, node));
    return VN_OK;
}
