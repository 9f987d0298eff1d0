/* functions/scalar/concatenation.c - strings and arrays put together, repeated or reversed. */
#include "functions/coercion.h"
#include "functions/form.h"
#include "functions/nested/arrays.h"
#include "functions/result.h"
#include "text/utf8.h"

static vn_outcome concat(const vn_invocation *call, size_t row, vn_bytes *out)
{
    size_t size = 0;
    for (size_t i = 0; i < call->n_arguments; i++)
        size += VN_AT(i, vn_bytes).size;
    char *next = vn_give_space(call, size, out);
    for (size_t i = 0; next && i < call->n_arguments; i++)
        next = mempcpy(next, VN_AT(i, vn_bytes).data, VN_AT(i, vn_bytes).size);
    return next ? VN_VALUE : VN_FAULT;
}

static vn_outcome reverse_array(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_items items = VN_AT(0, vn_items);
    for (size_t i = items.count; i-- > 0;)
        vn_list_add_items(out, vn_items_part(items, i, 1));
    return VN_VALUE;
}

VN_LIST_KERNEL(reverse_array)

static bool all_are(const vn_call_site *site, size_t first, vn_type_id id)
{
    for (size_t i = first; i < site->n_arguments; i++) {
        if (site->arguments[i].type->id != id)
            return false;
    }
    return first < site->n_arguments;
}

/* The arguments from `first` on stay binary if all are, and otherwise become strings. */
static vn_status unify_strings(vn_arena *arena, const vn_environment *environment,
                               const vn_call_site *site, size_t first, vn_signature *out,
                               vn_error *err)
{
    out->type = all_are(site, first, VN_TYPE_BINARY) ? VN_TYPE(BINARY) : VN_TYPE(STRING);
    for (size_t i = first; i < site->n_arguments; i++) {
        if (!vn_casts_implicitly(site->arguments[i].type, out->type, vn_is_ansi(environment)))
            return vn_raise_argument_type(arena, site, i, "\"STRING\" or \"BINARY\"", err);
        out->argument_types[i] = out->type;
    }
    return VN_OK;
}

static vn_status resolve_concat(vn_arena *arena, const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (!all_are(site, 0, VN_TYPE_ARRAY))
        return unify_strings(arena, environment, site, 0, out, err);
    return vn_resolve_concatenation(arena, environment, site, out, err);
}

static vn_status bind_concat(VN_MAYBE_UNUSED vn_arena *arena,
                             VN_MAYBE_UNUSED const vn_call_site *site, vn_bound *bound,
                             VN_MAYBE_UNUSED vn_error *err)
{
    if (bound->type->id == VN_TYPE_ARRAY)
        bound->kernel = vn_concatenate_lists;
    return VN_OK;
}

static vn_outcome concat_ws(const vn_invocation *call, size_t row, vn_bytes *out)
{
    if (vn_vector_is_null(&call->arguments[0], row))
        return VN_NULL;
    vn_writer writer = vn_result_writer(call);
    vn_bytes separator = {0};
    for (size_t i = 1; i < call->n_arguments; i++) {
        const vn_vector *strings = &call->arguments[i];
        vn_range range = {(uint32_t)row, !vn_vector_is_null(strings, row)};
        if (strings->type->id == VN_TYPE_ARRAY && range.count > 0) {
            range = VN_VALUES(strings, vn_range)[vn_slot(strings, row)];
            strings = strings->children;
        }
        for (uint32_t k = range.start; k < range.start + range.count; k++) {
            if (vn_vector_is_null(strings, k))
                continue;
            vn_write_bytes(&writer, separator);
            vn_write_bytes(&writer, vn_load_vn_bytes(strings, k));
            separator = VN_AT(0, vn_bytes);
        }
    }
    return vn_give_written(call, &writer, out);
}

static vn_status resolve_concat_ws(vn_arena *arena, const vn_environment *environment,
                                   const vn_call_site *site, vn_signature *out, vn_error *err)
{
    for (size_t i = 1; i < site->n_arguments; i++) {
        const vn_type *type = site->arguments[i].type;
        const vn_type *wanted = VN_TYPE(STRING);
        if (type->id == VN_TYPE_ARRAY)
            wanted = vn_array_type(arena, wanted, true);
        if (!vn_casts_implicitly(type, wanted, vn_is_ansi(environment)))
            return vn_raise_argument_type(arena, site, i, "\"STRING\" or \"ARRAY<STRING>\"", err);
        out->argument_types[i] = wanted;
    }
    out->nullable = site->arguments[0].nullable;
    return VN_OK;
}

static vn_outcome elt(const vn_invocation *call, size_t row, vn_bytes *out)
{
    if (vn_vector_is_null(&call->arguments[0], row))
        return VN_NULL;
    int32_t index = VN_AT(0, int32_t);
    if (index < 1 || (size_t)index >= call->n_arguments)
        return VN_BAD_VALUE(call, ELT_INDEX, VN_FORMAT("%d", index),
                            VN_FORMAT("%zu", call->n_arguments - 1));
    *out = VN_AT(index, vn_bytes);
    return vn_vector_is_null(&call->arguments[index], row) ? VN_NULL : VN_VALUE;
}

static vn_status resolve_elt(vn_arena *arena, const vn_environment *environment,
                             const vn_call_site *site, vn_signature *out, vn_error *err)
{
    return unify_strings(arena, environment, site, 1, out, err);
}

/* Fills `size` bytes with `unit` over and over. */
static char *fill(char *out, size_t size, vn_bytes unit)
{
    for (size_t at = 0; at < size; at += unit.size)
        memcpy(out + at, unit.data, VN_MIN(unit.size, size - at));
    return out + size;
}

static vn_outcome repeat(const vn_invocation *call, vn_bytes text, int32_t count, vn_bytes *out)
{
    char *space = vn_give_space(call, text.size * (size_t)VN_MAX(count, 0), out);
    if (!space)
        return VN_FAULT;
    fill(space, out->size, text);
    return VN_VALUE;
}

/* A string is padded with spaces by default, and a binary with zeros. */
static vn_outcome pad(const vn_invocation *call, size_t row, bool on_left, vn_bytes *out)
{
    bool is_binary = call->bound->type->id == VN_TYPE_BINARY;
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_bytes unit =
        call->n_arguments > 2 ? VN_AT(2, vn_bytes) : (vn_bytes){is_binary ? "" : " ", 1};
    size_t wanted = (size_t)VN_MAX(VN_AT(1, int32_t), 0);
    size_t length = is_binary ? text.size : vn_utf8_length(text);
    if (wanted <= length || unit.size == 0) {
        text.size = is_binary ? VN_MIN(wanted, length) : vn_utf8_offset(text, wanted);
        *out = text;
        return VN_VALUE;
    }

    size_t missing = wanted - length;
    if (!is_binary) {
        size_t unit_length = vn_utf8_length(unit);
        missing = missing / unit_length * unit.size + vn_utf8_offset(unit, missing % unit_length);
    }
    char *space = vn_give_space(call, text.size + missing, out);
    if (!space)
        return VN_FAULT;
    if (on_left)
        memcpy(fill(space, missing, unit), text.data, text.size);
    else
        fill(mempcpy(space, text.data, text.size), missing, unit);
    return VN_VALUE;
}

static vn_outcome lpad(const vn_invocation *call, size_t row, vn_bytes *out)
{
    return pad(call, row, true, out);
}

static vn_outcome rpad(const vn_invocation *call, size_t row, vn_bytes *out)
{
    return pad(call, row, false, out);
}

static vn_outcome reverse(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    char *space = vn_give_space(call, text.size, out);
    for (size_t at = 0; space && at < text.size;) {
        vn_bytes character = vn_utf8_character(text, at);
        at += character.size;
        memcpy(space + text.size - at, character.data, character.size);
    }
    return space ? VN_VALUE : VN_FAULT;
}

VN_KERNEL_N(concat, vn_bytes)
VN_KERNEL_N(concat_ws, vn_bytes)
VN_KERNEL_N(elt, vn_bytes)
VN_KERNEL_2(repeat, vn_bytes, vn_bytes, int32_t)
VN_KERNEL_N(lpad, vn_bytes)
VN_KERNEL_N(rpad, vn_bytes)
VN_KERNEL_1(reverse, vn_bytes, vn_bytes)

#define PAD_FORMS(kernel)                                                                          \
    VN_FORMS({"string, int -> string", kernel, .print = "$0($*,  )"},                              \
             {"binary, int -> binary", kernel}, {"string, int, string -> string", kernel},         \
             {"binary, int, binary -> binary", kernel})

const vn_function vn_concatenation_functions[] = {
    {"concat", VN_STRICT,
     VN_FORMS({"any... -> ?", concat_kernel, .resolve = resolve_concat, .bind = bind_concat}),
     .example = "'Vo' || 'nk'", .answer = "Vonk"},
    {"concat_ws", 0,
     VN_FORMS({"string, any... -> string", concat_ws_kernel, .resolve = resolve_concat_ws,
               .bind = vn_bind_buffer}),
     .example = "concat_ws('-', 'a', NULL, 'b')", .answer = "a-b"},
    {"elt", VN_NULLABLE | VN_CAN_FAIL,
     VN_FORMS({"int, any, any... -> ?", elt_kernel, .resolve = resolve_elt}),
     .example = "elt(2, 'a', 'b')", .answer = "b"},
    {"repeat", VN_STRICT, VN_FORMS({"string, int -> string", repeat_kernel}),
     .example = "repeat('ab', 2)", .answer = "abab"},
    {"space", VN_STRICT, VN_FORMS({"int -> ?", .sql = "repeat(' ', $1)"}),
     .example = "'a' || space(2) || 'b'", .answer = "a  b"},
    {"lpad", VN_STRICT, PAD_FORMS(lpad_kernel), .example = "lpad('7', 3, '0')", .answer = "007"},
    {"rpad", VN_STRICT, PAD_FORMS(rpad_kernel), .example = "rpad('a', 4, 'xy')", .answer = "axyx"},
    {"reverse", VN_STRICT,
     VN_FORMS({"string -> string", reverse_kernel}, {"array -> $1", reverse_array_kernel}),
     .example = "reverse('Vonk')", .answer = "knoV"},
    {0},
};
