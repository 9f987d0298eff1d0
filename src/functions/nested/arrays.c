/* functions/nested/arrays.c - functions that make, cut and join arrays. */
#include "functions/nested/arrays.h"

#include "functions/cast.h"
#include "functions/coercion.h"

#include <stdlib.h>

static vn_outcome make_array(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    for (size_t i = 0; i < call->n_arguments; i++)
        vn_list_add(out, 0, &call->arguments[i], row);
    return VN_VALUE;
}

static vn_outcome repeat(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    if (vn_vector_is_null(&call->arguments[1], row))
        return VN_NULL;
    size_t count = (size_t)VN_MAX(VN_AT(1, int32_t), 0);
    if (vn_list_reserve(out, count) != VN_OK)
        return VN_FAULT;
    vn_list_add_copies(out, &call->arguments[0], row, count);
    return VN_VALUE;
}

static vn_outcome slice(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_items items = VN_AT(0, vn_items);
    int64_t start = VN_AT(1, int32_t);
    int32_t length = VN_AT(2, int32_t);
    if (start == 0)
        return VN_FAIL(call, SLICE_START);
    if (length < 0)
        return VN_FAIL(call, SLICE_LENGTH, VN_FORMAT("%d", length));
    size_t first = (size_t)(start > 0 ? start - 1 : start + (int64_t)items.count);
    if (first < items.count)
        vn_list_add_items(out,
                          vn_items_part(items, first, VN_MIN((size_t)length, items.count - first)));
    return VN_VALUE;
}

/* Positions count from 1 at the front or from -1 at the back. NULLs fill any gap. */
static vn_outcome insert_at(const vn_invocation *call, size_t row, int64_t position,
                            vn_list_maker *out)
{
    if (vn_vector_is_null(&call->arguments[0], row))
        return VN_NULL;
    if (position == 0)
        return VN_FAIL(call, INDEX_OF_ZERO);
    vn_items items = VN_AT(0, vn_items);
    size_t n_passed = (size_t)llabs(position) - 1;
    size_t n_nulls = n_passed - VN_MIN(n_passed, items.count);
    size_t n_before = position > 0 ? n_passed - n_nulls : items.count - (n_passed - n_nulls);
    if (vn_list_reserve(out, items.count + n_nulls + 1) != VN_OK)
        return VN_FAULT;

    const vn_vector *item = &call->arguments[call->n_arguments - 1];
    vn_vector null = vn_vector_null(out->row_arena, item->type, 1);
    vn_list_add_items(out, vn_items_part(items, 0, n_before));
    vn_list_add_copies(out, &null, 0, position > 0 ? n_nulls : 0);
    vn_list_add(out, 0, item, row);
    vn_list_add_copies(out, &null, 0, position < 0 ? n_nulls : 0);
    vn_list_add_items(out, vn_items_part(items, n_before, items.count - n_before));
    return VN_VALUE;
}

static vn_outcome insert(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    bool has_position = !vn_vector_is_null(&call->arguments[1], row);
    return has_position ? insert_at(call, row, VN_AT(1, int32_t), out) : VN_NULL;
}

static vn_outcome prepend(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    return insert_at(call, row, 1, out);
}

static vn_outcome append(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    return insert_at(call, row, -1, out);
}

/* Leaves out the second argument or, without one, NULL. */
static vn_outcome remove_all(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_items items = VN_AT(0, vn_items);
    vn_value unwanted =
        call->n_arguments > 1 ? VN_AT(1, vn_value) : vn_value_null(items.columns->type);
    for (size_t i = 0; i < items.count; i++) {
        vn_value item = vn_item(items, i);
        if (vn_value_compare(&item, &unwanted) != 0)
            vn_list_add_items(out, vn_items_part(items, i, 1));
    }
    return VN_VALUE;
}

static vn_outcome flatten(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_items arrays = VN_AT(0, vn_items);
    for (size_t i = arrays.start; i < arrays.start + arrays.count; i++) {
        if (vn_vector_is_null(arrays.columns, i))
            return VN_NULL;
        vn_list_add_items(out, vn_load_vn_items(arrays.columns, i));
    }
    return VN_VALUE;
}

static vn_outcome concatenate(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    for (size_t i = 0; i < call->n_arguments; i++)
        vn_list_add_items(out, VN_AT(i, vn_items));
    return VN_VALUE;
}

typedef struct {
    vn_items items;
    int direction;
    bool nulls_last;
} sort_order;

static int compare_positions(const void *a, const void *b, void *context)
{
    const sort_order *order = context;
    vn_value left = vn_item(order->items, *(const uint32_t *)a);
    vn_value right = vn_item(order->items, *(const uint32_t *)b);
    if (order->nulls_last && (left.is_null || right.is_null))
        return left.is_null - right.is_null;
    return order->direction * vn_value_compare(&left, &right);
}

static vn_outcome add_sorted(sort_order order, vn_list_maker *out)
{
    uint32_t *positions = vn_rows_from(out->row_arena, 0, order.items.count);
    qsort_r(positions, order.items.count, sizeof *positions, compare_positions, &order);
    for (size_t i = 0; i < order.items.count; i++)
        vn_list_add_items(out, vn_items_part(order.items, positions[i], 1));
    return VN_VALUE;
}

static vn_outcome sort(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    bool ascends = call->n_arguments == 1 || VN_AT(1, int8_t);
    return add_sorted((sort_order){VN_AT(0, vn_items), ascends ? 1 : -1}, out);
}

static vn_outcome sort_nulls_last(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    return add_sorted((sort_order){VN_AT(0, vn_items), 1, .nulls_last = true}, out);
}

VN_LIST_KERNEL(make_array)
VN_LIST_KERNEL(repeat)
VN_LIST_KERNEL(slice)
VN_LIST_KERNEL(insert)
VN_LIST_KERNEL(prepend)
VN_LIST_KERNEL(append)
VN_LIST_KERNEL(remove_all)
VN_LIST_KERNEL(flatten)
VN_LIST_KERNEL(sort)
VN_LIST_KERNEL(sort_nulls_last)

vn_status vn_concatenate_lists(const vn_invocation *call, vn_vector *out)
{
    return vn_compute_lists(call, concatenate, out);
}

vn_status vn_resolve_concatenation(vn_arena *arena, const vn_environment *environment,
                                   const vn_call_site *site, vn_signature *out, vn_error *err)
{
    out->type =
        vn_wider_type_of(arena, out->argument_types, site->n_arguments, vn_is_ansi(environment));
    for (size_t i = 0; i < site->n_arguments; i++)
        out->argument_types[i] = out->type;
    return out->type ? VN_OK : vn_raise_different_types(arena, site, err);
}

vn_status vn_resolve_ordered_items(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                   vn_signature *out, vn_error *err)
{
    return vn_require_ordered(arena, site, vn_element_of(out->argument_types[0]).type, err);
}

static vn_status resolve_sort(vn_arena *arena, const vn_environment *environment,
                              const vn_call_site *site, vn_signature *out, vn_error *err)
{
    VN_TRY(vn_resolve_without_casts(arena, environment, site, out, err));
    return vn_resolve_ordered_items(arena, environment, site, out, err);
}

static vn_status resolve_array(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                               vn_signature *out, VN_NO_ERROR)
{
    bool has_nulls = false;
    for (size_t i = 0; i < site->n_arguments; i++) {
        const vn_argument *argument = &site->arguments[i];
        has_nulls |=
            argument->nullable || vn_cast_is_nullable(argument->type, out->type, site->mode);
    }
    out->type = vn_array_type(arena, out->type, has_nulls);
    return VN_OK;
}

static vn_status resolve_repeat(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                vn_signature *out, VN_NO_ERROR)
{
    out->type = vn_array_type(arena, site->arguments[0].type, site->arguments[0].nullable);
    out->nullable = site->arguments[1].nullable;
    return VN_OK;
}

static vn_status resolve_insertion(vn_arena *arena, const vn_environment *environment,
                                   const vn_call_site *site, vn_signature *out, vn_error *err)
{
    size_t last = site->n_arguments - 1;
    VN_TRY(vn_unify_item(arena, environment, site, last, out, err));
    out->type = vn_array_type(arena, out->argument_types[last], true);
    out->nullable = site->arguments[0].nullable || site->arguments[last - 1].nullable;
    return VN_OK;
}

static vn_status resolve_removal(vn_arena *arena, const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    VN_TRY(vn_unify_item(arena, environment, site, 1, out, err));
    out->type = out->argument_types[0];
    return vn_require_ordered(arena, site, out->type, err);
}

static vn_status resolve_compact(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE, vn_signature *out,
                                 VN_NO_ERROR)
{
    out->type = vn_array_type(arena, vn_element_of(out->type).type, false);
    return VN_OK;
}

static vn_status resolve_flatten(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                 vn_signature *out, vn_error *err)
{
    vn_field inner = vn_element_of(out->argument_types[0]);
    if (inner.type->id != VN_TYPE_ARRAY)
        return vn_raise_argument_type(arena, site, 0, "\"ARRAY\" of \"ARRAY\"", err);
    out->type = inner.type;
    out->nullable |= inner.nullable;
    return VN_OK;
}

const vn_function vn_array_functions[] = {
    {"array", VN_NEVER_NULL, VN_FORMS({"T... -> T", make_array_kernel, .resolve = resolve_array}),
     .example = "array(1, NULL, 2.5)", .answer = "[1.0, null, 2.5]"},
    {"array_repeat", VN_CAN_FAIL,
     VN_FORMS({"any, int -> ?", repeat_kernel, .resolve = resolve_repeat}),
     .example = "array_repeat('a', 2)", .answer = "[a, a]"},
    {"slice", VN_STRICT | VN_CAN_FAIL, VN_FORMS({"array, int, int -> $1", slice_kernel}),
     .example = "slice(array(1, 2, 3), -2, 5)", .answer = "[2, 3]"},
    {"array_insert", VN_CAN_FAIL,
     VN_FORMS({"array, int, any -> ?", insert_kernel, .resolve = resolve_insertion}),
     .example = "array_insert(array(1), -3, 2)", .answer = "[2, null, 1]"},
    {"array_prepend", 0,
     VN_FORMS({"array, any -> ?", prepend_kernel, .resolve = resolve_insertion}),
     .example = "array_prepend(array(1), 2)", .answer = "[2, 1]"},
    {"array_append", 0, VN_FORMS({"array, any -> ?", append_kernel, .resolve = resolve_insertion}),
     .example = "array_append(array(1), NULL)", .answer = "[1, null]"},
    {"array_remove", VN_STRICT,
     VN_FORMS({"array, any -> ?", remove_all_kernel, .resolve = resolve_removal}),
     .example = "array_remove(array(1, NULL, 2, 1), 1)", .answer = "[null, 2]"},
    {"array_compact", VN_STRICT,
     VN_FORMS({"array -> $1", remove_all_kernel, .resolve = resolve_compact}),
     .example = "array_compact(array(1, NULL))", .answer = "[1]"},
    {"flatten", VN_STRICT, VN_FORMS({"array -> ?", flatten_kernel, .resolve = resolve_flatten}),
     .example = "flatten(array(array(1), array(2, 3)))", .answer = "[1, 2, 3]"},
    {"sort_array", VN_STRICT,
     VN_FORMS({"array -> $1", sort_kernel, .print = "sort_array($1, true)",
               .resolve = vn_resolve_ordered_items},
              {"array, boolean -> $1", sort_kernel, .resolve = resolve_sort}),
     .example = "sort_array(array(2, NULL, 1))", .answer = "[null, 1, 2]"},
    {"array_sort", VN_STRICT,
     VN_FORMS({"array -> $1", sort_nulls_last_kernel, .resolve = vn_resolve_ordered_items}),
     .example = "array_sort(array(2, NULL, 1))", .answer = "[1, 2, null]"},
    {0},
};
