/* functions/scalar/decimal.c - works on a sign and a 256-bit magnitude, which nothing overflows. */
#include "functions/scalar/decimal.h"

#include "functions/wide.h"
#include "text/decimal.h"

enum { MAX_DIGITS = VN_DECIMAL_MAX_PRECISION };

static vn_u128 magnitude_of(vn_decimal value)
{
    return value.unscaled < 0 ? -(vn_u128)value.unscaled : (vn_u128)value.unscaled;
}

static vn_u128 power_of_ten(int exponent)
{
    return (vn_u128)vn_powers_of_ten[exponent];
}

static vn_wide at_scale(vn_decimal value, int scale)
{
    return vn_wide_multiply(magnitude_of(value), power_of_ten(scale - value.scale));
}

static vn_wide divide_rounding(vn_wide dividend, vn_u128 divisor)
{
    vn_u128 remainder;
    vn_wide quotient = vn_wide_divide(dividend, divisor, &remainder);
    return vn_wide_add(quotient, (vn_wide){remainder >= divisor - remainder});
}

static inline bool finish(vn_wide magnitude, bool is_negative, int scale, const vn_type *to,
                          vn_i128 *out)
{
    int n_dropped = scale - to->scale;
    if (n_dropped > MAX_DIGITS) { /* only the first dropped digit decides the rounding */
        vn_u128 ignored;
        magnitude = vn_wide_divide(magnitude, power_of_ten(n_dropped - MAX_DIGITS), &ignored);
        n_dropped = MAX_DIGITS;
    }
    if (n_dropped > 0)
        magnitude = divide_rounding(magnitude, power_of_ten(n_dropped));
    *out = (vn_i128)(is_negative ? -magnitude.low : magnitude.low);
    return magnitude.high == 0 && magnitude.low < power_of_ten(to->precision);
}

static bool signs_differ(vn_decimal a, vn_decimal b)
{
    return (a.unscaled < 0) != (b.unscaled < 0);
}

bool vn_decimal_add(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out)
{
    int scale = VN_MAX(a.scale, b.scale);
    vn_wide left = at_scale(a, scale);
    vn_wide right = at_scale(b, scale);
    if (!signs_differ(a, b))
        return finish(vn_wide_add(left, right), a.unscaled < 0, scale, to, out);
    if (vn_wide_less(left, right))
        return finish(vn_wide_subtract(right, left), b.unscaled < 0, scale, to, out);
    return finish(vn_wide_subtract(left, right), a.unscaled < 0, scale, to, out);
}

bool vn_decimal_subtract(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out)
{
    return vn_decimal_add(a, (vn_decimal){-b.unscaled, b.scale}, to, out);
}

bool vn_decimal_multiply(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out)
{
    vn_wide product = vn_wide_multiply(magnitude_of(a), magnitude_of(b));
    return finish(product, signs_differ(a, b), a.scale + b.scale, to, out);
}

/* One machine division, where the operands allow. */
static inline bool divide_small(vn_decimal a, vn_decimal b, int shift, vn_i128 *out)
{
    uint64_t dividend;
    if (shift > VN_DECIMAL_MAX_I64_PRECISION || (magnitude_of(a) | magnitude_of(b)) >> 64 != 0 ||
        __builtin_mul_overflow((uint64_t)magnitude_of(a), (uint64_t)power_of_ten(shift), &dividend))
        return false;
    uint64_t divisor = (uint64_t)magnitude_of(b);
    uint64_t remainder = dividend % divisor;
    vn_i128 quotient = dividend / divisor + (remainder >= divisor - remainder);
    *out = signs_differ(a, b) ? -quotient : quotient;
    return true;
}

bool vn_decimal_divide(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out)
{
    int shift = to->scale - a.scale + b.scale;
    assert(shift >= 0);
    if (divide_small(a, b, shift, out))
        return vn_decimal_fits(*out, to->precision);
    vn_wide dividend = {magnitude_of(a)};
    if (shift > MAX_DIGITS) {
        dividend = vn_wide_multiply(dividend.low, power_of_ten(shift - MAX_DIGITS));
        shift = MAX_DIGITS;
    }
    if (dividend.high != 0) /* over 76 digits, divided by at most 38 */
        return false;
    dividend = vn_wide_multiply(dividend.low, power_of_ten(shift));
    vn_wide quotient = divide_rounding(dividend, magnitude_of(b));
    return finish(quotient, signs_differ(a, b), to->scale, to, out);
}

/* Of the magnitudes, at the greater of the scales. */
static vn_wide divide_whole(vn_decimal a, vn_decimal b, vn_u128 *remainder)
{
    int scale = VN_MAX(a.scale, b.scale);
    vn_wide dividend = at_scale(a, scale);
    vn_wide divisor = at_scale(b, scale);
    /* One of the two keeps its scale, so the lesser has at most 38 digits. */
    *remainder = dividend.low;
    if (vn_wide_less(dividend, divisor))
        return (vn_wide){0};
    return vn_wide_divide(dividend, divisor.low, remainder);
}

bool vn_decimal_remainder(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out)
{
    vn_u128 remainder;
    divide_whole(a, b, &remainder);
    return finish((vn_wide){remainder}, a.unscaled < 0, to->scale, to, out);
}

bool vn_decimal_modulo(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out)
{
    vn_u128 remainder;
    divide_whole(a, b, &remainder);
    if (a.unscaled >= 0 || b.unscaled < 0 || remainder == 0)
        return finish((vn_wide){remainder}, a.unscaled < 0, to->scale, to, out);
    vn_wide complement = vn_wide_subtract(at_scale(b, to->scale), (vn_wide){remainder});
    return finish(complement, false, to->scale, to, out);
}

int64_t vn_decimal_quotient(vn_decimal a, vn_decimal b)
{
    vn_u128 ignored;
    uint64_t quotient = (uint64_t)divide_whole(a, b, &ignored).low;
    return (int64_t)(signs_differ(a, b) ? -quotient : quotient);
}
