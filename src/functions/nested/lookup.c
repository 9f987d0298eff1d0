/* functions/nested/lookup.c - functions that find an item in an array or a map. */
#include "functions/coercion.h"
#include "functions/nested/arrays.h"
#include "functions/nested/structs.h"
#include "functions/result.h"

#include <inttypes.h>

/* Gives the row of the list's last column that is the result. */
typedef vn_outcome locator(const vn_invocation *call, size_t row, vn_items items, size_t *out);

/* The result shares the items' memory. */
static VN_ALWAYS_INLINE vn_status pick_items(const vn_invocation *call, locator *locate,
                                             vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    const vn_vector *lists = &call->arguments[0];
    uint32_t *rows = VN_ZEROED(arena, uint32_t, call->n_rows);
    uint64_t *found = VN_ZEROED(arena, uint64_t, vn_bit_words(call->n_rows));
    for (size_t row = 0; row < call->n_rows; row++) {
        vn_items items = vn_load_vn_items(lists, row);
        size_t index = 0;
        vn_outcome outcome = vn_is_live(call, row) ? locate(call, row, items, &index) : VN_NULL;
        if (outcome == VN_FAULT)
            return VN_FAILED;
        if (outcome == VN_VALUE) {
            rows[row] = (uint32_t)(items.start + index);
            vn_bit_set(found, row);
        }
    }
    if (vn_bits_count(found, call->n_rows) == 0) {
        *out = vn_vector_null(arena, call->bound->type, call->n_rows);
        return VN_OK;
    }
    const vn_vector *column = &lists->children[lists->type->fields.count - 1];
    *out = vn_vector_gather(call->scratch, column, rows, call->n_rows);
    if (out->validity)
        vn_bits_and(found, out->validity, call->n_rows);
    out->validity = found;
    return VN_OK;
}

#define PICK_KERNEL(locate)                                                                        \
    static vn_status locate##_kernel(const vn_invocation *call, vn_vector *out)                    \
    {                                                                                              \
        return pick_items(call, locate, out);                                                      \
    }

static vn_outcome from_zero(const vn_invocation *call, size_t row, vn_items items, size_t *out)
{
    int32_t index = (int32_t)VN_AT(1, vn_word);
    *out = (size_t)index;
    if (*out < items.count)
        return VN_VALUE;
    return VN_BAD_VALUE(call, ARRAY_INDEX, VN_FORMAT("%d", index), VN_FORMAT("%zu", items.count));
}

static vn_outcome from_one(const vn_invocation *call, size_t row, vn_items items, size_t *out)
{
    int32_t index = VN_AT(1, int32_t);
    if (index == 0)
        return VN_FAIL(call, INDEX_OF_ZERO);
    *out = index > 0 ? (size_t)index - 1 : items.count + (size_t)index;
    if (*out < items.count)
        return VN_VALUE;
    return VN_BAD_VALUE(call, ELEMENT_AT_INDEX, VN_FORMAT("%d", index),
                        VN_FORMAT("%zu", items.count));
}

static vn_outcome by_key(const vn_invocation *call, size_t row, vn_items items, size_t *out)
{
    vn_value key = VN_AT(1, vn_value);
    *out = vn_items_find(items, &key);
    return *out < items.count ? VN_VALUE : VN_NULL;
}

static vn_outcome find_extreme(vn_items items, int better, size_t *out)
{
    vn_value best = vn_value_null(items.columns->type);
    for (size_t i = 0; i < items.count; i++) {
        vn_value item = vn_item(items, i);
        if (!item.is_null && (best.is_null || vn_value_compare(&item, &best) * better > 0)) {
            best = item;
            *out = i;
        }
    }
    return best.is_null ? VN_NULL : VN_VALUE;
}

static vn_outcome least(VN_NO_CALL, VN_MAYBE_UNUSED size_t row, vn_items items, size_t *out)
{
    return find_extreme(items, -1, out);
}

static vn_outcome greatest(VN_NO_CALL, VN_MAYBE_UNUSED size_t row, vn_items items, size_t *out)
{
    return find_extreme(items, 1, out);
}

static inline vn_outcome contains(VN_NO_CALL, vn_items items, vn_value sought, int8_t *out)
{
    vn_value null = vn_value_null(sought.type);
    *out = vn_items_find(items, &sought) < items.count;
    return *out || vn_items_find(items, &null) == items.count ? VN_VALUE : VN_NULL;
}

static inline vn_outcome position(VN_NO_CALL, vn_items items, vn_value sought, int64_t *out)
{
    size_t index = vn_items_find(items, &sought);
    *out = index < items.count ? (int64_t)index + 1 : 0;
    return VN_VALUE;
}

static inline vn_outcome count_items(const vn_invocation *call, size_t row, int32_t *out)
{
    bool is_null = vn_vector_is_null(&call->arguments[0], row);
    *out = is_null ? -1 : (int32_t)VN_AT(0, vn_items).count;
    return is_null && call->mode == VN_MODE_ANSI ? VN_NULL : VN_VALUE;
}

static inline vn_outcome join(const vn_invocation *call, size_t row, vn_bytes *out)
{
    vn_items items = VN_AT(0, vn_items);
    vn_writer writer = vn_result_writer(call);
    size_t n_written = 0;
    for (size_t i = 0; i < items.count; i++) {
        vn_value item = vn_item(items, i);
        if (item.is_null && call->n_arguments < 3)
            continue;
        if (n_written++ > 0)
            vn_write_bytes(&writer, VN_AT(1, vn_bytes));
        vn_write_bytes(&writer, item.is_null ? VN_AT(2, vn_bytes) : item.bytes);
    }
    return vn_give_written(call, &writer, out);
}

PICK_KERNEL(from_zero)
PICK_KERNEL(from_one)
PICK_KERNEL(by_key)
PICK_KERNEL(least)
PICK_KERNEL(greatest)
VN_KERNEL_2(contains, int8_t, vn_items, vn_value)
VN_KERNEL_2(position, int64_t, vn_items, vn_value)
VN_KERNEL_N(count_items, int32_t)
VN_KERNEL_N(join, vn_bytes)

static vn_status resolve_item(VN_NO_ARENA, VN_NO_ENVIRONMENT, VN_NO_SITE, vn_signature *out,
                              VN_NO_ERROR)
{
    vn_fields fields = out->argument_types[0]->fields;
    out->type = fields.items[fields.count - 1].type;
    return VN_OK;
}

static vn_status resolve_get(vn_arena *arena, const vn_environment *environment,
                             const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (site->arguments[0].type->id == VN_TYPE_VOID)
        return vn_raise_argument_type(arena, site, 0, "\"ARRAY\"", err);
    return resolve_item(arena, environment, site, out, err);
}

static vn_status resolve_extreme(vn_arena *arena, const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    VN_TRY(resolve_item(arena, environment, site, out, err));
    return vn_require_ordered(arena, site, out->type, err);
}

static vn_status resolve_search(vn_arena *arena, const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (site->arguments[0].type->id == VN_TYPE_VOID || site->arguments[1].type->id == VN_TYPE_VOID)
        return VN_RAISE(err, NULL_TYPE, vn_call_site_text(arena, site));
    VN_TRY(vn_unify_item(arena, environment, site, 1, out, err));
    out->nullable |= vn_element_of(out->argument_types[0]).nullable;
    return vn_require_ordered(arena, site, out->argument_types[1], err);
}

static vn_status resolve_key(vn_arena *arena, const vn_environment *environment,
                             const vn_call_site *site, vn_signature *out, vn_error *err)
{
    VN_TRY(vn_unify_item(arena, environment, site, 1, out, err));
    return resolve_item(arena, environment, site, out, err);
}

static vn_status resolve_size(VN_NO_ARENA, VN_NO_ENVIRONMENT, const vn_call_site *site,
                              vn_signature *out, VN_NO_ERROR)
{
    out->nullable &= site->mode == VN_MODE_ANSI;
    return VN_OK;
}

static bool has_fields(const vn_type *type)
{
    return type->id == VN_TYPE_STRUCT ||
           (type->id == VN_TYPE_ARRAY && vn_element_of(type).type->id == VN_TYPE_STRUCT);
}

static bool names_field(const vn_call_site *site)
{
    const vn_argument *key = &site->arguments[1];
    return has_fields(site->arguments[0].type) && key->type->id == VN_TYPE_STRING &&
           key->constant && !key->constant->is_null;
}

static vn_status resolve_subscript(vn_arena *arena, const vn_environment *environment,
                                   const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type *base = site->arguments[0].type;
    const vn_type *key = site->arguments[1].type;
    if (names_field(site))
        return vn_resolve_field(arena, environment, site, out, err);
    if (base->id == VN_TYPE_STRUCT)
        return VN_RAISE(err, EXTRACT_FIELD_TYPE, vn_type_quoted(arena, key));
    if (base->layout != VN_LAYOUT_LIST)
        return VN_RAISE(err, EXTRACT_BASE_TYPE, vn_type_quoted(arena, base));

    bool is_index = base->id == VN_TYPE_ARRAY;
    const vn_type *wanted = is_index ? VN_TYPE(INT) : vn_element_of(base).type;
    if (is_index ? !vn_type_is_integral(key) && key->id != VN_TYPE_VOID
                 : !vn_casts_implicitly(key, wanted, vn_is_ansi(environment)))
        return vn_raise_argument_type(arena, site, 1, vn_type_quoted(arena, wanted), err);
    out->argument_types[1] = is_index && vn_type_is_integral(key) ? key : wanted;
    out->nullable = true;
    return resolve_item(arena, environment, site, out, err);
}

static vn_status bind_subscript(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                                vn_error *err)
{
    if (names_field(site))
        return vn_bind_field(arena, site, bound, err);
    bound->kernel = site->arguments[0].type->id == VN_TYPE_MAP ? by_key_kernel : from_zero_kernel;
    return VN_OK;
}

static const vn_form subscript_forms[] = {
    {"any, any -> ?", .resolve = resolve_subscript, .bind = bind_subscript},
    {0},
};

static const vn_form element_forms[] = {
    {"array, int -> ?", from_one_kernel, .resolve = resolve_item},
    {"map, any -> ?", by_key_kernel, .resolve = resolve_key},
    {0},
};

enum { PICKS = VN_STRICT | VN_NULLABLE };

const vn_function vn_lookup_functions[] = {
    {"[]", VN_STRICT | VN_CAN_FAIL, subscript_forms, .print = "$1[$2]",
     .example = "array(10, 20)[1]", .answer = "20"},
    {".", VN_STRICT, subscript_forms, .print = "$1.$2", .example = "named_struct('a', 1).a",
     .answer = "1"},
    {"get", PICKS | VN_TRIES,
     VN_FORMS({"array, int -> ?", from_zero_kernel, .resolve = resolve_get}),
     .example = "get(array(10, 20), 2)", .answer = "NULL"},
    {"element_at", PICKS | VN_CAN_FAIL, element_forms, .example = "element_at(array(10, 20), -1)",
     .answer = "20"},
    {"try_element_at", PICKS | VN_CAN_FAIL | VN_TRIES, element_forms,
     .example = "try_element_at(map(1, 'a'), 1)", .answer = "a"},
    {"array_min", PICKS, VN_FORMS({"array -> ?", least_kernel, .resolve = resolve_extreme}),
     .example = "array_min(array(2, NULL, 1))", .answer = "1"},
    {"array_max", PICKS, VN_FORMS({"array -> ?", greatest_kernel, .resolve = resolve_extreme}),
     .example = "array_max(array(2, NULL, 1))", .answer = "2"},
    {"array_contains", VN_STRICT,
     VN_FORMS({"array, any -> boolean", contains_kernel, .resolve = resolve_search}),
     .example = "array_contains(array(1, NULL), 2)", .answer = "NULL"},
    {"array_position", VN_STRICT,
     VN_FORMS({"array, any -> bigint", position_kernel, .resolve = resolve_search}),
     .example = "array_position(array(3, 2, 2), 2)", .answer = "2"},
    {"map_contains_key", VN_STRICT,
     VN_FORMS({"map, any -> boolean", contains_kernel, .resolve = resolve_search}),
     .example = "map_contains_key(map(1, 'a'), 2)", .answer = "false"},
    {"size", 0,
     VN_FORMS({"array -> int", count_items_kernel, .resolve = resolve_size},
              {"map -> int", count_items_kernel, .resolve = resolve_size}),
     .aliases = "cardinality", .example = "size(map(1, 2))", .answer = "1"},
    {"array_size", VN_STRICT, VN_FORMS({"array -> int", count_items_kernel}),
     .example = "array_size(array(1, NULL))", .answer = "2"},
    {"array_join", VN_STRICT,
     VN_FORMS({"array<string>, string -> string", join_kernel, .bind = vn_bind_buffer},
              {"array<string>, string, string -> string", join_kernel, .bind = vn_bind_buffer}),
     .example = "array_join(array(1, NULL, 2), '-', '?')", .answer = "1-?-2"},
    {0},
};
