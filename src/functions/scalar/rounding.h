/* functions/scalar/rounding.h - per-value bodies of round, bround, floor and ceil. */
#ifndef VN_FUNCTIONS_SCALAR_ROUNDING_H
#define VN_FUNCTIONS_SCALAR_ROUNDING_H

#include "functions/scalar/arithmetic.h"
#include "text/decimal.h"

#include <inttypes.h>

typedef enum {
    VN_HALF_UP,
    VN_HALF_EVEN,
    VN_FLOOR,
    VN_CEILING,
} vn_rounding_rule;

/* A call's state. */
typedef struct {
    vn_rounding_rule rule;
    int64_t places; /* to keep after the point; when negative, to clear before it */
} vn_rounding;

/* value / 10^n_digits, rounded. */
static inline vn_i128 vn_drop_digits(vn_i128 value, int64_t n_digits, vn_rounding_rule rule)
{
    int sign = (value > 0) - (value < 0);
    bool rounds_away = rule == (sign > 0 ? VN_CEILING : VN_FLOOR);
    if (n_digits <= 0)
        return value;
    if (n_digits > VN_DECIMAL_MAX_PRECISION)
        return rounds_away ? sign : 0;

    vn_i128 unit = vn_powers_of_ten[n_digits];
    vn_i128 kept = value / unit;
    vn_i128 dropped = sign * (value - kept * unit);
    if (rule == VN_HALF_UP || rule == VN_HALF_EVEN)
        rounds_away =
            dropped == unit / 2 ? rule == VN_HALF_UP || kept % 2 != 0 : dropped > unit / 2;
    return rounds_away && dropped != 0 ? kept + sign : kept;
}

static inline vn_outcome vn_round_decimal(const vn_invocation *call, vn_i128 value, vn_i128 *out)
{
    const vn_rounding *how = call->state;
    vn_decimal given = vn_decimal_argument(call, 0, value);
    *out = vn_drop_digits(value, given.scale - how->places, how->rule);
    int n_zeros = (int)VN_MIN(VN_MAX(-how->places, 0), VN_DECIMAL_MAX_PRECISION);
    if (vn_decimal_shift(*out, n_zeros, call->bound->type->precision, out))
        return VN_VALUE;
    vn_invocation strict = *call; /* rounding overflows in every mode */
    strict.mode = VN_MODE_ANSI;
    return vn_decimal_overflow(&strict, given, 0, given);
}

static inline vn_outcome vn_round_integer(const vn_invocation *call, vn_word value, vn_word *out)
{
    const vn_rounding *how = call->state;
    int64_t n_zeros = VN_MIN(VN_MAX(-how->places, 0), VN_DECIMAL_MAX_PRECISION);
    vn_i128 rounded = vn_drop_digits(value, n_zeros, how->rule) * vn_powers_of_ten[n_zeros];
    return vn_integer_result(call, rounded, value, 0, 0, out);
}

/* Rounds the digits that print, not the binary fraction: 2.675 is a tie, though stored below it. */
static inline vn_outcome vn_round_real(const vn_invocation *call, vn_real value, vn_real *out)
{
    const vn_rounding *how = call->state;
    *out = value + 0.0;
    if (!isfinite(value))
        return VN_VALUE;
    vn_scientific exact = vn_double_digits(value);
    int64_t n_dropped = -how->places - exact.exponent;
    if (n_dropped <= 0)
        return VN_VALUE;
    int64_t kept = (int64_t)vn_drop_digits(exact.digits, n_dropped, how->rule);
    if (how->places >= 0 && how->places <= VN_DECIMAL_MAX_PRECISION)
        *out = vn_decimal_to_double(kept, (int)how->places);
    else
        vn_parse_double(vn_bytes_of(VN_FORMAT("%" PRId64 "e%" PRId64, kept, -how->places)), out);
    return VN_VALUE;
}

static inline vn_outcome vn_real_to_whole(const vn_invocation *call, double value, int64_t *out)
{
    const vn_rounding *how = call->state;
    *out = vn_saturate(how->rule == VN_FLOOR ? floor(value) : ceil(value), INT64_MAX);
    return VN_VALUE;
}

#endif
