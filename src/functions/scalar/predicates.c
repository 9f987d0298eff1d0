/* functions/scalar/predicates.c - comparisons, NOT, and the tests for NULL. */
#include "functions/coercion.h"
#include "functions/scalar/comparison.h"
#include "functions/scalar/membership.h"
#include "functions/scalar/operands.h"

static vn_vector booleans_new(const vn_invocation *call)
{
    return vn_vector_new(call->scratch->arena, VN_TYPE(BOOLEAN), call->n_rows);
}

static vn_status compare(const vn_invocation *call, vn_comparison how, vn_vector *out)
{
    *out = booleans_new(call);
    vn_compare(call->scratch, how, &call->arguments[0], &call->arguments[1], call->n_rows,
               out->values);
    return VN_OK;
}

#define COMPARISON_KERNEL(name, how)                                                               \
    static vn_status name(const vn_invocation *call, vn_vector *out)                               \
    {                                                                                              \
        return compare(call, how, out);                                                            \
    }

COMPARISON_KERNEL(equal, VN_EQUAL)
COMPARISON_KERNEL(not_equal, VN_NOT_EQUAL)
COMPARISON_KERNEL(less, VN_LESS)
COMPARISON_KERNEL(less_or_equal, VN_LESS_OR_EQUAL)
COMPARISON_KERNEL(greater, VN_GREATER)
COMPARISON_KERNEL(greater_or_equal, VN_GREATER_OR_EQUAL)

static vn_status null_safe_equal(const vn_invocation *call, vn_vector *out)
{
    VN_TRY(equal(call, out));
    const vn_vector *a = &call->arguments[0];
    const vn_vector *b = &call->arguments[1];
    for (size_t i = 0; (a->validity || b->validity) && i < call->n_rows; i++) {
        int n_nulls = vn_vector_is_null(a, i) + vn_vector_is_null(b, i);
        if (n_nulls > 0)
            VN_VALUES(out, uint8_t)[i] = n_nulls == 2;
    }
    return VN_OK;
}

static vn_status negate(const vn_invocation *call, vn_vector *out)
{
    *out = booleans_new(call);
    const uint8_t *restrict values = call->arguments[0].values;
    uint8_t *restrict negated = out->values;
    for (size_t i = 0, n = call->n_rows; i < n; i++)
        negated[i] = !values[i];
    return VN_OK;
}

static vn_status test_for_null(const vn_invocation *call, bool when_null, vn_vector *out)
{
    const uint64_t *validity = call->arguments[0].validity;
    if (!validity) {
        vn_value answer = vn_value_of_word(VN_TYPE(BOOLEAN), !when_null);
        *out = vn_value_vector(call->scratch->arena, &answer, call->n_rows);
        return VN_OK;
    }
    *out = booleans_new(call);
    for (size_t i = 0; i < call->n_rows; i++)
        VN_VALUES(out, uint8_t)[i] = vn_bit_get(validity, i) != when_null;
    return VN_OK;
}

static vn_status is_null(const vn_invocation *call, vn_vector *out)
{
    return test_for_null(call, true, out);
}

static vn_status is_not_null(const vn_invocation *call, vn_vector *out)
{
    return test_for_null(call, false, out);
}

static inline vn_outcome between(VN_NO_CALL, vn_value value, vn_value low, vn_value high,
                                 int8_t *out)
{
    *out = (low.is_null || vn_value_compare(&value, &low) >= 0) &&
           (high.is_null || vn_value_compare(&value, &high) <= 0);
    return value.is_null || (*out && (low.is_null || high.is_null)) ? VN_NULL : VN_VALUE;
}

VN_KERNEL_3(between, int8_t, vn_value, vn_value, vn_value)

/* Two comparisons suit the optimizer, but would draw a random value twice. */
static vn_status resolve_between(vn_arena *arena, const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (!site->arguments[0].is_random)
        return VN_OK;
    const vn_type *type = vn_wider_type_of(arena, out->argument_types, 3, vn_is_ansi(environment));
    if (!type)
        return vn_raise_different_types(arena, site, err);
    for (size_t i = 0; i < site->n_arguments; i++)
        out->argument_types[i] = type;
    out->sql = NULL;
    return vn_require_ordered(arena, site, type, err);
}

enum {
    COMPARISON = VN_STRICT | VN_TAKES_NARROW,
    DECIDES_NULLS = VN_NEVER_NULL | VN_TAKES_NARROW,
};

#define COMPARES(kernel) VN_FORMS({"any, any -> boolean", kernel, .resolve = vn_resolve_comparison})

const vn_function vn_predicate_functions[] = {
    {"=", COMPARISON, COMPARES(equal), .aliases = "==", .print = "($1 = $2)", .op = VN_OP_EQUAL,
     .example = "1 = 1.0", .answer = "true"},
    {"!=", COMPARISON, COMPARES(not_equal), .aliases = "<>", .print = "(NOT ($1 = $2))",
     .op = VN_OP_NOT_EQUAL, .example = "0.0D != -0.0D", .answer = "false"},
    {"<", COMPARISON, COMPARES(less), .print = "($1 < $2)", .op = VN_OP_LESS,
     .example = "'Z' < 'a'", .answer = "true"},
    {"<=", COMPARISON, COMPARES(less_or_equal), .print = "($1 <= $2)", .op = VN_OP_LESS_OR_EQUAL,
     .example = "2 <= '10'", .answer = "true"},
    {">", COMPARISON, COMPARES(greater), .print = "($1 > $2)", .op = VN_OP_GREATER,
     .example = "CAST('NaN' AS DOUBLE) > 1e308", .answer = "true"},
    {">=", COMPARISON, COMPARES(greater_or_equal), .print = "($1 >= $2)",
     .op = VN_OP_GREATER_OR_EQUAL, .example = "1 >= NULL", .answer = "NULL"},
    {"<=>", DECIDES_NULLS, COMPARES(null_safe_equal), .print = "($1 <=> $2)",
     .op = VN_OP_NULL_SAFE_EQUAL, .example = "NULL <=> NULL", .answer = "true"},
    {"equal_null", VN_NEVER_NULL, VN_FORMS({"any, any -> ?", .sql = "$1 <=> $2"}),
     .example = "equal_null(1, NULL)", .answer = "false"},
    {"between", 0,
     VN_FORMS({"any, any, any -> boolean", between_kernel, .sql = "$1 >= $2 AND $1 <= $3",
               .resolve = resolve_between}),
     .example = "2 BETWEEN 1 AND 2", .answer = "true"},
    {"in", VN_TAKES_NARROW,
     VN_FORMS({"T, T... -> boolean", .resolve = vn_resolve_in, .bind = vn_bind_in}),
     .print = "($1 IN ($2*))", .op = VN_OP_IN, .example = "1 IN (2, NULL)", .answer = "NULL"},
    {"not", VN_STRICT, VN_FORMS({"boolean -> boolean", negate}), .aliases = "!",
     .print = "(NOT $1)", .op = VN_OP_NOT, .example = "NOT true", .answer = "false"},
    {"isnull", DECIDES_NULLS, VN_FORMS({"any -> boolean", is_null}), .print = "($1 IS NULL)",
     .op = VN_OP_IS_NULL, .example = "isnull(1)", .answer = "false"},
    {"isnotnull", DECIDES_NULLS, VN_FORMS({"any -> boolean", is_not_null}),
     .print = "($1 IS NOT NULL)", .op = VN_OP_IS_NOT_NULL, .example = "isnotnull(1)",
     .answer = "true"},
    {0},
};
