/* functions/scalar/conditional.c - functions that choose among their arguments, or check them. */
#include "functions/coercion.h"
#include "functions/form.h"

#include <math.h>

static inline vn_outcome is_nan(VN_NO_CALL, vn_value value, int8_t *out)
{
    *out = !value.is_null && isnan(value.real);
    return VN_VALUE;
}

static inline vn_outcome raise_error(const vn_invocation *call, vn_value message,
                                     VN_MAYBE_UNUSED int8_t *out)
{
    vn_bytes text = message.is_null ? vn_bytes_of("null") : message.bytes;
    return VN_FAIL(call, USER_RAISED_EXCEPTION, VN_FORMAT("%.*s", (int)text.size, text.data));
}

VN_KERNEL_1(is_nan, int8_t, vn_value)
VN_KERNEL_1(raise_error, int8_t, vn_value)

static vn_status name_type(const vn_invocation *call, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    vn_value name = {VN_TYPE(STRING),
                     .bytes = vn_bytes_of(vn_type_name(arena, call->arguments[0].type))};
    *out = vn_value_vector(arena, &name, call->n_rows);
    return VN_OK;
}

/* `better` is the order, 1 or -1, in which a value replaces the best so far. */
static inline vn_outcome pick_extreme(const vn_invocation *call, size_t row, int better,
                                      vn_value *out)
{
    *out = VN_ARGUMENT(call, 0, vn_value, row);
    for (size_t i = 1; i < call->n_arguments; i++) {
        vn_value value = VN_ARGUMENT(call, i, vn_value, row);
        if (!value.is_null && (out->is_null || vn_value_compare(&value, out) * better > 0))
            *out = value;
    }
    return VN_VALUE;
}

static inline vn_outcome greatest(const vn_invocation *call, size_t row, vn_value *out)
{
    return pick_extreme(call, row, 1, out);
}

static inline vn_outcome least(const vn_invocation *call, size_t row, vn_value *out)
{
    return pick_extreme(call, row, -1, out);
}

VN_VALUE_KERNEL(greatest)
VN_VALUE_KERNEL(least)

static vn_status resolve_extreme(vn_arena *arena, const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    out->type = VN_TYPE(VOID);
    for (size_t i = 0; out->type && i < site->n_arguments; i++) {
        out->type = vn_wider_type_without_strings(arena, out->type, site->arguments[i].type,
                                                  vn_is_ansi(environment));
        out->nullable &= site->arguments[i].nullable;
    }
    if (!out->type)
        return vn_raise_different_types(arena, site, err);
    for (size_t i = 0; i < site->n_arguments; i++)
        out->argument_types[i] = out->type;
    return vn_require_ordered(arena, site, out->type, err);
}

/* Nothing is cast to a condition, not even a string in ANSI mode. */
static vn_status resolve_if(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                            vn_signature *out, vn_error *err)
{
    vn_type_id condition = site->arguments[0].type->id;
    out->argument_types[0] = VN_TYPE(BOOLEAN);
    if (condition == VN_TYPE_BOOLEAN || condition == VN_TYPE_VOID)
        return VN_OK;
    return vn_raise_argument_type(arena, site, 0, "\"BOOLEAN\"", err);
}

#define EXTREME(kernel) VN_FORMS({"any, any, any... -> ?", kernel, .resolve = resolve_extreme})
#define UNLESS_NAN "CASE WHEN isnan($1) THEN $2 ELSE $1 END"

const vn_function vn_conditional_functions[] = {
    {"if", 0,
     VN_FORMS({"any, T, T -> ?", .sql = "CASE WHEN $1 THEN $2 ELSE $3 END", .resolve = resolve_if}),
     .print = "(IF($*))", .example = "if(1 < 2, 'a', 'b')", .answer = "a"},
    {"nvl", 0, VN_FORMS({"T, T -> ?", .sql = "coalesce($1, $2)"}), .aliases = "ifnull",
     .example = "nvl(NULL, 2)", .answer = "2"},
    {"nvl2", 0, VN_FORMS({"any, T, T -> ?", .sql = "if($1 IS NOT NULL, $2, $3)"}),
     .example = "nvl2(NULL, 2, 1)", .answer = "1"},
    {"nullif", 0, VN_FORMS({"any, any -> ?", .sql = "if($1 = $2, NULL, $1)"}),
     .example = "nullif(2, 2)", .answer = "NULL"},
    {"nullifzero", 0, VN_FORMS({"any -> ?", .sql = "nullif($1, 0)"}), .example = "nullifzero(0)",
     .answer = "NULL"},
    {"zeroifnull", 0, VN_FORMS({"any -> ?", .sql = "coalesce($1, 0)"}),
     .example = "zeroifnull(NULL)", .answer = "0"},
    {"isnan", VN_NEVER_NULL,
     VN_FORMS({"double -> boolean", is_nan_kernel}, {"float -> boolean", is_nan_kernel}),
     .example = "isnan(sqrt(-1))", .answer = "true"},
    {"nanvl", 0,
     VN_FORMS({"double, double -> ?", .sql = UNLESS_NAN}, {"float, float -> ?", .sql = UNLESS_NAN},
              {"float, double -> ?", .sql = "nanvl(CAST($1 AS DOUBLE), $2)"},
              {"double, float -> ?", .sql = "nanvl($1, CAST($2 AS DOUBLE))"}),
     .example = "nanvl(sqrt(-1), 3)", .answer = "3.0"},
    {"greatest", 0, EXTREME(greatest_kernel), .example = "greatest(1, NULL, 2.5)", .answer = "2.5"},
    {"least", 0, EXTREME(least_kernel), .example = "least('b', NULL, 'a')", .answer = "a"},
    {"typeof", VN_NEVER_NULL, VN_FORMS({"any -> string", name_type}), .example = "typeof(1.50)",
     .answer = "decimal(3,2)"},
    {"raise_error", VN_CAN_FAIL | VN_NULLABLE, VN_FORMS({"string -> void", raise_error_kernel}),
     .example = "if(true, 1, raise_error('unreached'))", .answer = "1"},
    {"assert_true", VN_CAN_FAIL,
     VN_FORMS({"boolean -> ?", .sql = "assert_true($1, 'The condition is not true.')",
               .print = "assert_true($1, '$1' is not true!)"},
              {"boolean, string -> ?", .sql = "if($1, NULL, raise_error($2))"}),
     .example = "assert_true(1 < 2)", .answer = "NULL"},
    {0},
};
