/* functions/nested/sets.c - arrays as sets. Elements keep the order of their first appearance. */
#include "functions/coercion.h"
#include "functions/nested/arrays.h"

static vn_status set_of(vn_arena *arena, vn_items items, vn_value_set *out, vn_error *err)
{
    VN_TRY(vn_value_set_new(arena, items.count, out, err));
    for (size_t i = 0; i < items.count; i++) {
        vn_value item = vn_item(items, i);
        vn_value_set_add(out, &item);
    }
    return VN_OK;
}

/* Adds, once each, the items whose being in `other` is as wanted. */
static vn_outcome add_distinct(vn_items items, vn_items other, bool wants_shared,
                               vn_list_maker *out)
{
    vn_value_set seen;
    vn_value_set others;
    if (vn_value_set_new(out->row_arena, items.count, &seen, out->call->err) != VN_OK ||
        set_of(out->row_arena, other, &others, out->call->err) != VN_OK)
        return VN_FAULT;
    for (size_t i = 0; i < items.count; i++) {
        vn_value item = vn_item(items, i);
        size_t n_seen = seen.count;
        if (vn_value_set_add(&seen, &item) == n_seen &&
            vn_value_set_has(&others, &item) == wants_shared)
            vn_list_add_items(out, vn_items_part(items, i, 1));
    }
    return VN_VALUE;
}

static vn_outcome distinct(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    return add_distinct(VN_AT(0, vn_items), (vn_items){0}, false, out);
}

static vn_outcome unite(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    if (distinct(call, row, out) == VN_FAULT)
        return VN_FAULT;
    return add_distinct(VN_AT(1, vn_items), VN_AT(0, vn_items), false, out);
}

static vn_outcome intersect(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    return add_distinct(VN_AT(0, vn_items), VN_AT(1, vn_items), true, out);
}

static vn_outcome except(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    return add_distinct(VN_AT(0, vn_items), VN_AT(1, vn_items), false, out);
}

static inline vn_outcome overlap(const vn_invocation *call, vn_items a, vn_items b, int8_t *out)
{
    if (a.count == 0 || b.count == 0)
        return VN_VALUE;
    vn_arena *arena = call->scratch->arena;
    vn_arena_mark mark = vn_arena_save(arena);
    vn_value_set others;
    if (set_of(arena, b, &others, call->err) != VN_OK)
        return VN_FAULT;
    vn_value null = vn_value_null(b.columns->type);
    bool has_null = vn_value_set_has(&others, &null);
    for (size_t i = 0; i < a.count && !*out; i++) {
        vn_value item = vn_item(a, i);
        has_null |= item.is_null;
        *out = !item.is_null && vn_value_set_has(&others, &item);
    }
    vn_arena_rewind(arena, mark);
    return !*out && has_null ? VN_NULL : VN_VALUE;
}

VN_LIST_KERNEL(distinct)
VN_LIST_KERNEL(unite)
VN_LIST_KERNEL(intersect)
VN_LIST_KERNEL(except)
VN_KERNEL_2(overlap, int8_t, vn_items, vn_items)

static vn_status resolve_pair(vn_arena *arena, const vn_environment *environment,
                              const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type **types = out->argument_types;
    const vn_type *wider =
        vn_wider_type_without_strings(arena, types[0], types[1], vn_is_ansi(environment));
    if (!wider)
        return VN_RAISE(err, BINARY_ARRAY_DIFF_TYPES, vn_call_site_text(arena, site),
                        vn_type_quoted(arena, types[0]), vn_type_quoted(arena, types[1]));
    types[0] = wider;
    types[1] = wider;
    if (out->type)
        out->nullable |= vn_element_of(wider).nullable;
    else
        out->type = wider;
    return vn_require_ordered(arena, site, wider, err);
}

#define OF_TWO(kernel) VN_FORMS({"array, array -> ?", kernel, .resolve = resolve_pair})

const vn_function vn_array_set_functions[] = {
    {"array_distinct", VN_STRICT,
     VN_FORMS({"array -> $1", distinct_kernel, .resolve = vn_resolve_ordered_items}),
     .example = "array_distinct(array(2, NULL, 2, 1, NULL))", .answer = "[2, null, 1]"},
    {"array_union", VN_STRICT, OF_TWO(unite_kernel),
     .example = "array_union(array(1, 2, 2), array(3, 1))", .answer = "[1, 2, 3]"},
    {"array_intersect", VN_STRICT, OF_TWO(intersect_kernel),
     .example = "array_intersect(array(1, 2, 1), array(3, 1))", .answer = "[1]"},
    {"array_except", VN_STRICT, OF_TWO(except_kernel),
     .example = "array_except(array(1, 2, 2), array(3, 1))", .answer = "[2]"},
    {"arrays_overlap", VN_STRICT,
     VN_FORMS({"array, array -> boolean", overlap_kernel, .resolve = resolve_pair}),
     .example = "arrays_overlap(array(1, NULL), array(2))", .answer = "NULL"},
    {0},
};
