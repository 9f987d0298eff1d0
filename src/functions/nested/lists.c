/* functions/nested/lists.c - the loop around the bodies that make arrays and maps. */
#include "functions/nested/lists.h"

#include "functions/cast.h"
#include "functions/coercion.h"

#include <inttypes.h>

enum {
    MAX_ARRAY_LENGTH = INT32_MAX - 15 /* the JVM's */
};

size_t vn_items_find(vn_items items, const vn_value *sought)
{
    for (size_t i = 0; i < items.count; i++) {
        vn_value item = vn_item(items, i);
        if (vn_value_compare(&item, sought) == 0)
            return i;
    }
    return items.count;
}

void vn_list_add(vn_list_maker *out, size_t column, const vn_vector *vector, size_t row)
{
    if (out->status == VN_OK)
        out->status = vn_column_append(out->columns[column], vector, &(uint32_t){(uint32_t)row}, 1,
                                       out->call->err);
}

void vn_list_add_copies(vn_list_maker *out, const vn_vector *vector, size_t row, size_t n_copies)
{
    vn_vector repeated = vn_vector_slice(out->row_arena, vector, row, 1);
    repeated.encoding = VN_CONSTANT;
    if (out->status == VN_OK)
        out->status = vn_column_append(out->columns[0], &repeated, NULL, n_copies, out->call->err);
}

void vn_list_add_items(vn_list_maker *out, vn_items items)
{
    for (size_t i = 0; i < VN_COUNT_OF(out->columns) && out->columns[i]; i++) {
        if (out->status == VN_OK)
            out->status = vn_column_append_borrowed(out->columns[i], &items.columns[i], items.start,
                                                    items.count, out->call->err);
    }
}

vn_status vn_list_reserve(vn_list_maker *out, uint64_t length)
{
    if (length > MAX_ARRAY_LENGTH)
        return VN_RAISE(out->call->err, ARRAY_TOO_LONG, VN_FORMAT("%" PRIu64, length),
                        VN_FORMAT("%d", MAX_ARRAY_LENGTH));
    size_t n_before = vn_column_vector(out->columns[0])->n_rows;
    return vn_column_reserve(out->columns[0], n_before + length, out->call->err);
}

static vn_status check_keys(const vn_list_maker *maker, vn_items keys)
{
    const vn_invocation *call = maker->call;
    vn_value_set seen;
    VN_TRY(vn_value_set_new(maker->row_arena, keys.count, &seen, call->err));
    for (size_t i = 0; i < keys.count; i++) {
        vn_value key = vn_item(keys, i);
        if (key.is_null)
            return VN_RAISE(call->err, NULL_MAP_KEY);
        if (vn_value_set_add(&seen, &key) != i)
            return VN_RAISE(call->err, DUPLICATED_MAP_KEY,
                            vn_value_sql(maker->row_arena, call->bound->environment, &key));
    }
    return VN_OK;
}

vn_status vn_compute_lists(const vn_invocation *call, vn_list_function *compute, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    vn_fields fields = call->bound->type->fields;
    vn_list_maker maker = {call, .row_arena = vn_arena_child(arena)};
    for (size_t i = 0; i < fields.count; i++)
        maker.columns[i] = vn_column_builder_new(arena, fields.items[i].type);
    const vn_vector *items = vn_column_vector(maker.columns[0]);

    *out = vn_result_new(call);
    for (size_t row = 0; row < call->n_rows; row++) {
        size_t start = items->n_rows;
        vn_outcome outcome = vn_is_live(call, row) ? compute(call, row, &maker) : VN_VALUE;
        if (outcome == VN_FAULT || maker.status != VN_OK)
            return VN_FAILED;
        vn_range range = {(uint32_t)start, (uint32_t)(items->n_rows - start)};
        if (outcome == VN_NULL)
            vn_result_set_null(call, out, row);
        else
            VN_VALUES(out, vn_range)[row] = range;
        if (outcome == VN_VALUE && out->type->id == VN_TYPE_MAP)
            VN_TRY(check_keys(&maker, (vn_items){items, range.start, range.count}));
        vn_arena_reset(maker.row_arena);
    }

    vn_vector *children = VN_UNINITIALISED(arena, vn_vector, fields.count);
    for (size_t i = 0; i < fields.count; i++)
        children[i] = *vn_column_vector(maker.columns[i]);
    out->children = children;
    return VN_OK;
}

vn_status vn_unify_item(vn_arena *arena, const vn_environment *environment,
                        const vn_call_site *site, size_t index, vn_signature *out, vn_error *err)
{
    const vn_type *list = out->argument_types[0];
    const vn_type *item = site->arguments[index].type;
    const vn_type *wider = vn_wider_type_without_strings(arena, vn_element_of(list).type, item,
                                                         vn_is_ansi(environment));
    const char *call = vn_call_site_text(arena, site);
    if (!wider && list->id == VN_TYPE_MAP)
        return VN_RAISE(err, MAP_FUNCTION_DIFF_TYPES, call, vn_type_quoted(arena, list),
                        vn_type_quoted(arena, item));
    if (!wider)
        return VN_RAISE(err, ARRAY_FUNCTION_DIFF_TYPES, call, vn_type_quoted(arena, list),
                        vn_type_quoted(arena, item));
    vn_field last = list->fields.items[list->fields.count - 1];
    out->argument_types[0] = list->id == VN_TYPE_MAP
                                 ? vn_map_type(arena, wider, last.type, last.nullable)
                                 : vn_array_type(arena, wider, last.nullable);
    out->argument_types[index] = wider;
    return VN_OK;
}

bool vn_type_holds_map(const vn_type *type)
{
    VN_FOR_EACH (field, type->fields) {
        if (vn_type_holds_map(field.type))
            return true;
    }
    return type->id == VN_TYPE_MAP;
}
