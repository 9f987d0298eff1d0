/* functions/scalar/operands.c - Spark's rules for the operands of arithmetic and comparison. */
#include "functions/scalar/operands.h"

#include "functions/coercion.h"
#include "functions/temporal.h"

enum {
    MAX_DIGITS = VN_DECIMAL_MAX_PRECISION,
    MIN_ADJUSTED_SCALE = 6,
};

static void set_types(vn_signature *out, const vn_type *operands, const vn_type *result)
{
    out->argument_types[0] = operands;
    out->argument_types[1] = operands;
    out->type = result;
}

static vn_status raise_mismatch(vn_arena *arena, const vn_call_site *site, const char *wanted,
                                vn_error *err)
{
    const vn_type *left = site->arguments[0].type;
    const vn_type *right = site->arguments[1].type;
    const char *call = vn_call_site_text(arena, site);
    left = left->id == VN_TYPE_VOID ? right : left;
    if (right->id == VN_TYPE_VOID || vn_type_matches(left, right))
        return VN_RAISE(err, BINARY_OP_WRONG_TYPE, call, wanted, vn_type_quoted(arena, left));
    return VN_RAISE(err, BINARY_OP_DIFF_TYPES, call, vn_type_quoted(arena, left),
                    vn_type_quoted(arena, right));
}

/* The type in which two operands meet, or NULL. */
static const vn_type *operand_type(vn_arena *arena, const vn_environment *environment,
                                   const vn_call_site *site)
{
    bool ansi = vn_is_ansi(environment);
    const vn_type *types[2];
    for (size_t i = 0; i < 2; i++) {
        types[i] = site->arguments[i].type;
        if (!ansi && types[i]->id == VN_TYPE_STRING)
            types[i] = VN_TYPE(DOUBLE);
    }
    return vn_wider_type(arena, types[0], types[1], ansi);
}

/* Decimals meet without a cast: each keeps its own precision and scale. */
static vn_status resolve_numbers(vn_arena *arena, const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type *type = operand_type(arena, environment, site);
    if (type && type->id == VN_TYPE_VOID)
        type = VN_TYPE(DOUBLE);
    if (!type || !vn_type_is_numeric(type))
        return raise_mismatch(arena, site, "numbers", err);
    set_types(out, type, type);
    for (size_t i = 0; i < 2 && type->id == VN_TYPE_DECIMAL; i++) {
        if (site->arguments[i].type->id != VN_TYPE_VOID)
            out->argument_types[i] = vn_decimal_operand_type(arena, &site->arguments[i]);
    }
    out->nullable |= type->id == VN_TYPE_DECIMAL && site->mode != VN_MODE_ANSI;
    return VN_OK;
}

static bool allows_precision_loss(const vn_environment *environment)
{
    return vn_setting_flag(environment->settings, VN_SETTING_DECIMAL_PRECISION_LOSS);
}

/* The type for an exact result with so many digits before and after the point. */
static const vn_type *decimal_result(vn_arena *arena, const vn_environment *environment, int whole,
                                     int scale)
{
    int precision = VN_MIN(whole + scale, MAX_DIGITS);
    if (allows_precision_loss(environment))
        scale = VN_MIN(scale, VN_MAX(MAX_DIGITS - whole, MIN_ADJUSTED_SCALE));
    return vn_decimal_type(arena, precision, VN_MIN(scale, MAX_DIGITS));
}

static int whole_digits(const vn_type *decimal)
{
    return decimal->precision - decimal->scale;
}

static bool is_temporal(const vn_call_site *site)
{
    return vn_type_is_temporal(site->arguments[0].type) ||
           vn_type_is_temporal(site->arguments[1].type);
}

vn_status vn_resolve_sum(vn_arena *arena, const vn_environment *environment,
                         const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (is_temporal(site))
        return vn_temporal_resolve(arena, environment, site, out, err);
    VN_TRY(resolve_numbers(arena, environment, site, out, err));
    const vn_type *a = out->argument_types[0];
    const vn_type *b = out->argument_types[1];
    if (a->id == VN_TYPE_DECIMAL)
        out->type = decimal_result(arena, environment, VN_MAX(whole_digits(a), whole_digits(b)) + 1,
                                   VN_MAX(a->scale, b->scale));
    return VN_OK;
}

vn_status vn_resolve_product(vn_arena *arena, const vn_environment *environment,
                             const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (is_temporal(site))
        return vn_temporal_resolve(arena, environment, site, out, err);
    VN_TRY(resolve_numbers(arena, environment, site, out, err));
    const vn_type *a = out->argument_types[0];
    const vn_type *b = out->argument_types[1];
    if (a->id == VN_TYPE_DECIMAL)
        out->type = decimal_result(arena, environment, whole_digits(a) + whole_digits(b) + 1,
                                   a->scale + b->scale);
    return VN_OK;
}

static const vn_type *decimal_ratio(vn_arena *arena, const vn_environment *environment,
                                    const vn_type *a, const vn_type *b)
{
    int whole = whole_digits(a) + b->scale;
    int scale = VN_MAX(MIN_ADJUSTED_SCALE, a->scale + b->precision + 1);
    if (!allows_precision_loss(environment)) {
        scale = VN_MIN(scale, MAX_DIGITS);
        int excess = VN_MIN(whole, MAX_DIGITS) + scale - MAX_DIGITS;
        scale -= excess > 0 ? excess / 2 + 1 : 0;
    }
    return decimal_result(arena, environment, whole, scale);
}

vn_status vn_resolve_ratio(vn_arena *arena, const vn_environment *environment,
                           const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (is_temporal(site))
        return vn_temporal_resolve(arena, environment, site, out, err);
    VN_TRY(resolve_numbers(arena, environment, site, out, err));
    bool has_string = site->arguments[0].type->id == VN_TYPE_STRING ||
                      site->arguments[1].type->id == VN_TYPE_STRING;
    if (out->type->id == VN_TYPE_DECIMAL)
        out->type =
            decimal_ratio(arena, environment, out->argument_types[0], out->argument_types[1]);
    else if (has_string && out->type->id == VN_TYPE_BIGINT) /* '1.5' / 2 fails on the way */
        out->sql = site->mode == VN_MODE_TRY ? "try_divide($1, $2)" : "$1 / $2";
    else
        set_types(out, VN_TYPE(DOUBLE), VN_TYPE(DOUBLE));
    return VN_OK;
}

vn_status vn_resolve_quotient(vn_arena *arena, const vn_environment *environment,
                              const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type *type = operand_type(arena, environment, site);
    if (type && type->id == VN_TYPE_DECIMAL)
        VN_TRY(resolve_numbers(arena, environment, site, out, err));
    else if (type && (vn_type_is_integral(type) || type->id == VN_TYPE_VOID))
        set_types(out, VN_TYPE(BIGINT), NULL);
    else if (type && vn_type_is_ansi_interval(type))
        set_types(out, type, NULL);
    else
        return raise_mismatch(arena, site, "integers, decimals or intervals", err);
    out->type = VN_TYPE(BIGINT);
    return VN_OK;
}

vn_status vn_resolve_remainder(vn_arena *arena, const vn_environment *environment,
                               const vn_call_site *site, vn_signature *out, vn_error *err)
{
    VN_TRY(resolve_numbers(arena, environment, site, out, err));
    const vn_type *a = out->argument_types[0];
    const vn_type *b = out->argument_types[1];
    if (a->id == VN_TYPE_DECIMAL)
        out->type = decimal_result(arena, environment, VN_MIN(whole_digits(a), whole_digits(b)),
                                   VN_MAX(a->scale, b->scale));
    return VN_OK;
}

vn_status vn_resolve_bitwise(vn_arena *arena, const vn_environment *environment,
                             const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type *type = operand_type(arena, environment, site);
    if (type && type->id == VN_TYPE_VOID)
        type = VN_TYPE(INT);
    if (!type || !vn_type_is_integral(type))
        return raise_mismatch(arena, site, "integers", err);
    set_types(out, type, type);
    return VN_OK;
}

/* Outside ANSI mode a boolean equals the number 0 or 1. */
static const vn_type *number_beside_boolean(const vn_call_site *site)
{
    vn_operator op = site->function->op;
    bool is_equality = op == VN_OP_EQUAL || op == VN_OP_NOT_EQUAL || op == VN_OP_NULL_SAFE_EQUAL;
    for (size_t i = 0; i < 2 && is_equality; i++) {
        const vn_type *other = site->arguments[1 - i].type;
        if (site->arguments[i].type->id == VN_TYPE_BOOLEAN && vn_type_is_numeric(other))
            return other;
    }
    return NULL;
}

vn_status vn_resolve_comparison(vn_arena *arena, const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out, vn_error *err)
{
    bool ansi = vn_is_ansi(environment);
    const vn_type *type = vn_comparison_type(arena, &site->arguments[0], &site->arguments[1], ansi);
    if (!type && !ansi)
        type = number_beside_boolean(site);
    if (!type)
        return raise_mismatch(arena, site, "comparable", err);
    set_types(out, type, VN_TYPE(BOOLEAN));
    return vn_require_ordered(arena, site, type, err);
}
