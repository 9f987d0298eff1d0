/* functions/nested/lists.h - reading arrays and maps, and making them row by row. */
#ifndef VN_FUNCTIONS_NESTED_LISTS_H
#define VN_FUNCTIONS_NESTED_LISTS_H

#include "functions/form.h"
#include "functions/value_set.h"

/* One row's elements or entries. A map has two columns, its keys and its values. */
typedef struct {
    const vn_vector *columns;
    size_t start;
    size_t count;
} vn_items;

static inline vn_items vn_load_vn_items(const vn_vector *lists, size_t row)
{
    vn_range range = VN_VALUES(lists, vn_range)[vn_slot(lists, row)];
    return (vn_items){lists->children, range.start, range.count};
}

/* An element, or a key. */
static inline vn_value vn_item(vn_items items, size_t index)
{
    return vn_vector_value(items.columns, items.start + index);
}

static inline vn_items vn_items_part(vn_items items, size_t start, size_t count)
{
    return (vn_items){items.columns, items.start + start, count};
}

/* Where the first item that equals `sought` is, or `items.count`. */
size_t vn_items_find(vn_items items, const vn_value *sought);

static inline vn_field vn_element_of(const vn_type *list)
{
    return list->fields.items[0];
}

bool vn_type_holds_map(const vn_type *type);

/* Collects the items of a result. A failure is remembered, and ends the call after this row. */
typedef struct {
    const vn_invocation *call;
    vn_column_builder *columns[2];
    vn_arena *row_arena; /* for working memory; reset after each row */
    vn_status status;
} vn_list_maker;

/* Adds `vector`'s row to the elements or keys (column 0), or to the values (column 1). */
void vn_list_add(vn_list_maker *out, size_t column, const vn_vector *vector, size_t row);
void vn_list_add_copies(vn_list_maker *out, const vn_vector *vector, size_t row, size_t n_copies);
void vn_list_add_items(vn_list_maker *out, vn_items items);

/* Checks the length of an array before it is made. */
VN_MUST_USE vn_status vn_list_reserve(vn_list_maker *out, uint64_t length);

/* Adds the items of one row's array or map. A map's keys are then checked. */
typedef vn_outcome vn_list_function(const vn_invocation *call, size_t row, vn_list_maker *out);

VN_MUST_USE vn_status vn_compute_lists(const vn_invocation *call, vn_list_function *compute,
                                       vn_vector *out);

#define VN_LIST_KERNEL(body)                                                                       \
    static vn_status body##_kernel(const vn_invocation *call, vn_vector *out)                      \
    {                                                                                              \
        return vn_compute_lists(call, body, out);                                                  \
    }

/* Casts the first argument's elements or keys, and the argument at `index`, to their wider type. */
VN_MUST_USE vn_status vn_unify_item(vn_arena *arena, const vn_environment *environment,
                                    const vn_call_site *site, size_t index, vn_signature *out,
                                    vn_error *err);

#endif
