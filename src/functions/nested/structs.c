/* functions/nested/structs.c - making structs and taking them apart, without copying values. */
#include "functions/nested/structs.h"

#include "base/text.h"
#include "functions/nested/lists.h"

#include <strings.h>

static const vn_type *struct_within(const vn_type *type)
{
    return type->id == VN_TYPE_ARRAY ? vn_element_of(type).type : type;
}

static vn_status find_field(vn_arena *arena, const vn_environment *environment,
                            const vn_call_site *site, size_t *out, vn_error *err)
{
    vn_fields fields = struct_within(site->arguments[0].type)->fields;
    const char *name = vn_string_copy(arena, site->arguments[1].constant->bytes);
    bool is_exact = vn_setting_flag(environment->settings, VN_SETTING_CASE_SENSITIVE);
    vn_text names = {.arena = arena};
    size_t n_found = 0;
    for (size_t i = 0; i < fields.count; i++) {
        vn_text_printf(&names, "%s`%s`", i > 0 ? ", " : "", fields.items[i].name);
        if ((is_exact ? strcmp : strcasecmp)(fields.items[i].name, name) == 0) {
            *out = i;
            n_found++;
        }
    }
    if (n_found == 0)
        return VN_RAISE(err, NO_SUCH_FIELD, VN_FORMAT("`%s`", name), vn_text_string(&names));
    if (n_found > 1)
        return VN_RAISE(err, AMBIGUOUS_FIELD, VN_FORMAT("`%s`", name), VN_FORMAT("%zu", n_found));
    return VN_OK;
}

vn_status vn_resolve_field(vn_arena *arena, const vn_environment *environment,
                           const vn_call_site *site, vn_signature *out, vn_error *err)
{
    size_t index;
    VN_TRY(find_field(arena, environment, site, &index, err));
    out->needs_literal[1] = true;
    const vn_type *base = site->arguments[0].type;
    vn_field field = struct_within(base)->fields.items[index];
    if (base->id == VN_TYPE_ARRAY) {
        out->type =
            vn_array_type(arena, field.type, field.nullable || vn_element_of(base).nullable);
    } else {
        out->type = field.type;
        out->nullable |= field.nullable;
    }
    return VN_OK;
}

static vn_status take_field(const vn_invocation *call, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    vn_vector base = vn_vector_flatten(call->scratch, &call->arguments[0]);
    const vn_vector *structs = base.type->id == VN_TYPE_ARRAY ? base.children : &base;
    vn_vector field = structs->children[*(const size_t *)call->state];
    field.n_rows = structs->n_rows;
    if (structs->validity) {
        uint64_t *validity = vn_bits_all(arena, field.n_rows);
        vn_bits_and(validity, structs->validity, field.n_rows);
        if (field.validity)
            vn_bits_and(validity, field.validity, field.n_rows);
        field.validity = validity;
    }
    *out = structs == &base ? field : base;
    out->type = call->bound->type;
    if (structs != &base)
        out->children = vn_arena_copy(arena, &field, sizeof field);
    return VN_OK;
}

vn_status vn_bind_field(vn_arena *arena, const vn_call_site *site, vn_bound *bound, vn_error *err)
{
    bound->kernel = take_field;
    bound->state = VN_NEW(arena, size_t);
    return find_field(arena, bound->environment, site, bound->state, err);
}

static vn_status make_struct(const vn_invocation *call, vn_vector *out)
{
    size_t n_fields = call->n_arguments / 2;
    vn_vector *fields = VN_UNINITIALISED(call->scratch->arena, vn_vector, n_fields);
    for (size_t i = 0; i < n_fields; i++)
        fields[i] = vn_vector_flatten(call->scratch, &call->arguments[2 * i + 1]);
    *out = vn_result_new(call);
    out->children = fields;
    return VN_OK;
}

static vn_status resolve_struct(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                vn_signature *out, vn_error *err)
{
    if (site->n_arguments % 2 != 0)
        return VN_RAISE(err, WRONG_NUM_ARGS, "`named_struct`", "an even number of",
                        VN_FORMAT("%zu", site->n_arguments));
    vn_fields fields = {0};
    for (size_t i = 0; i < site->n_arguments; i += 2) {
        const vn_value *name = site->arguments[i].constant;
        const vn_argument *value = &site->arguments[i + 1];
        if (!name || name->is_null || name->type->id != VN_TYPE_STRING)
            return VN_RAISE(err, STRUCT_FIELD_NAME, vn_call_site_text(arena, site));
        VN_PUSH(arena, &fields,
                (vn_field){vn_string_copy(arena, name->bytes), value->type, value->nullable});
    }
    out->type = vn_struct_type(arena, fields);
    return VN_OK;
}

const vn_function vn_struct_functions[] = {
    {"named_struct", VN_NEVER_NULL,
     VN_FORMS({"any... -> ?", make_struct, .resolve = resolve_struct}),
     .example = "named_struct('a', 1, 'b', NULL)", .answer = "{1, null}"},
    {0},
};
