/* functions/nested/maps.c - making maps, and turning them into arrays. */
#include "functions/coercion.h"
#include "functions/nested/arrays.h"

static vn_outcome make_map(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    for (size_t i = 0; i < call->n_arguments; i++)
        vn_list_add(out, i % 2, &call->arguments[i], row);
    return VN_VALUE;
}

static vn_outcome from_arrays(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_items keys = VN_AT(0, vn_items);
    vn_items values = VN_AT(1, vn_items);
    if (keys.count != values.count)
        return VN_FAIL(call, MAP_ARRAY_LENGTHS);
    for (size_t i = 0; i < keys.count; i++) {
        vn_list_add(out, 0, keys.columns, keys.start + i);
        vn_list_add(out, 1, values.columns, values.start + i);
    }
    return VN_VALUE;
}

static vn_outcome from_entries(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_items entries = VN_AT(0, vn_items);
    for (size_t i = 0; i < entries.count; i++) {
        if (vn_vector_is_null(entries.columns, entries.start + i))
            return VN_NULL;
    }
    entries.columns = entries.columns->children;
    vn_list_add_items(out, entries);
    return VN_VALUE;
}

VN_LIST_KERNEL(make_map)
VN_LIST_KERNEL(from_arrays)
VN_LIST_KERNEL(from_entries)

/* The maps' own ranges, over other elements. */
static vn_status as_arrays(const vn_invocation *call, const vn_vector *elements, vn_vector *out)
{
    *out = call->arguments[0];
    out->type = call->bound->type;
    out->children = elements;
    return VN_OK;
}

static vn_status keys_of(const vn_invocation *call, vn_vector *out)
{
    return as_arrays(call, &call->arguments[0].children[0], out);
}

static vn_status values_of(const vn_invocation *call, vn_vector *out)
{
    return as_arrays(call, &call->arguments[0].children[1], out);
}

static vn_status entries_of(const vn_invocation *call, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    const vn_vector *columns = call->arguments[0].children;
    vn_vector entries =
        vn_vector_new(arena, vn_element_of(call->bound->type).type, columns->n_rows);
    entries.children = columns;
    return as_arrays(call, vn_arena_copy(arena, &entries, sizeof entries), out);
}

static vn_status give_map(vn_arena *arena, const vn_type *key, vn_field value, vn_signature *out,
                          vn_error *err)
{
    if (vn_type_holds_map(key))
        return VN_RAISE(err, MAP_KEY_TYPE, vn_type_quoted(arena, key));
    out->type = vn_map_type(arena, key, value.type, value.nullable);
    return VN_OK;
}

static vn_status resolve_map(vn_arena *arena, const vn_environment *environment,
                             const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (site->n_arguments % 2 != 0)
        return VN_RAISE(err, WRONG_NUM_ARGS, "`map`", "an even number of",
                        VN_FORMAT("%zu", site->n_arguments));
    vn_field columns[2] = {{.type = VN_TYPE(VOID)}, {.type = VN_TYPE(VOID)}};
    for (size_t i = 0; i < site->n_arguments; i++) {
        vn_field *column = &columns[i % 2];
        column->type =
            vn_wider_type(arena, column->type, site->arguments[i].type, vn_is_ansi(environment));
        column->nullable |= site->arguments[i].nullable;
        if (!column->type)
            return i % 2 == 0 ? VN_RAISE(err, MAP_KEYS_DIFFER, vn_call_site_text(arena, site))
                              : VN_RAISE(err, MAP_VALUES_DIFFER, vn_call_site_text(arena, site));
    }
    for (size_t i = 0; i < site->n_arguments; i++)
        out->argument_types[i] = columns[i % 2].type;
    return give_map(arena, columns[0].type, columns[1], out, err);
}

static vn_status resolve_from_arrays(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE,
                                     vn_signature *out, vn_error *err)
{
    return give_map(arena, vn_element_of(out->argument_types[0]).type,
                    vn_element_of(out->argument_types[1]), out, err);
}

static vn_status resolve_from_entries(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                      vn_signature *out, vn_error *err)
{
    vn_field entry = vn_element_of(out->argument_types[0]);
    if (entry.type->id != VN_TYPE_STRUCT || entry.type->fields.count != 2)
        return vn_raise_argument_type(arena, site, 0, "\"ARRAY\" of pairs", err);
    out->nullable |= entry.nullable;
    return give_map(arena, entry.type->fields.items[0].type, entry.type->fields.items[1], out, err);
}

static vn_status resolve_concat(vn_arena *arena, const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out, vn_error *err)
{
    for (size_t i = 0; i < site->n_arguments; i++) {
        if (site->arguments[i].type->id != VN_TYPE_MAP)
            return VN_RAISE(err, MAP_CONCAT_DIFF_TYPES, vn_call_site_text(arena, site));
    }
    VN_TRY(vn_resolve_concatenation(arena, environment, site, out, err));
    if (site->n_arguments == 0)
        out->type = vn_map_type(arena, VN_TYPE(STRING), VN_TYPE(STRING), true);
    return VN_OK;
}

static vn_status resolve_keys(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE, vn_signature *out,
                              VN_NO_ERROR)
{
    out->type = vn_array_type(arena, out->argument_types[0]->fields.items[0].type, true);
    return VN_OK;
}

static vn_status resolve_values(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE, vn_signature *out,
                                VN_NO_ERROR)
{
    out->type = vn_array_type(arena, out->argument_types[0]->fields.items[1].type, true);
    return VN_OK;
}

static vn_status resolve_entries(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE, vn_signature *out,
                                 VN_NO_ERROR)
{
    out->type = vn_array_type(arena, vn_struct_type(arena, out->argument_types[0]->fields), false);
    return VN_OK;
}

const vn_function vn_map_functions[] = {
    {"map", VN_NEVER_NULL | VN_CAN_FAIL,
     VN_FORMS({"any... -> ?", make_map_kernel, .resolve = resolve_map}),
     .example = "map(1, 'a', 2, NULL)", .answer = "{1 -> a, 2 -> null}"},
    {"map_from_arrays", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"array, array -> ?", from_arrays_kernel, .resolve = resolve_from_arrays}),
     .example = "map_from_arrays(array(1), array('a'))", .answer = "{1 -> a}"},
    {"map_from_entries", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"array -> ?", from_entries_kernel, .resolve = resolve_from_entries}),
     .example = "map_from_entries(map_entries(map(1, 'a')))", .answer = "{1 -> a}"},
    {"map_concat", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"any... -> ?", vn_concatenate_lists, .resolve = resolve_concat}),
     .example = "map_concat(map(1, 'a'), map(2, 'b'))", .answer = "{1 -> a, 2 -> b}"},
    {"map_keys", VN_STRICT, VN_FORMS({"map -> ?", keys_of, .resolve = resolve_keys}),
     .example = "map_keys(map(1, 'a', 2, 'b'))", .answer = "[1, 2]"},
    {"map_values", VN_STRICT, VN_FORMS({"map -> ?", values_of, .resolve = resolve_values}),
     .example = "map_values(map(1, 'a', 2, 'b'))", .answer = "[a, b]"},
    {"map_entries", VN_STRICT, VN_FORMS({"map -> ?", entries_of, .resolve = resolve_entries}),
     .example = "map_entries(map(1, 'a'))", .answer = "[{1, a}]"},
    {0},
};
