/* text/decimal.h - decimals to and from text, and from one scale to another. */
#ifndef VN_TEXT_DECIMAL_H
#define VN_TEXT_DECIMAL_H

#include "text/number.h"

/* 10^0 to 10^38. */
extern const vn_i128 vn_powers_of_ten[39];

static inline bool vn_decimal_fits(vn_i128 unscaled, int precision)
{
    return unscaled < vn_powers_of_ten[precision] && unscaled > -vn_powers_of_ten[precision];
}

/* Multiplies by 10^shift, for any shift, rounding half away from zero. False when the result has
 * more than `precision` digits. */
bool vn_decimal_shift(vn_i128 unscaled, int shift, int precision, vn_i128 *out);

typedef enum {
    VN_DECIMAL_PARSED,
    VN_DECIMAL_MALFORMED,
    VN_DECIMAL_OVERFLOW,  /* too large for the type */
    VN_DECIMAL_TOO_LARGE, /* too large for any type */
} vn_decimal_parse;

/* Java's BigDecimal syntax ("-1.50", ".5", "1e-3"), rounded half away from zero to `scale`. */
vn_decimal_parse vn_parse_decimal(vn_bytes text, int precision, int scale, vn_i128 *out);

/* The type of a literal: "1.50" is (3,2), "0.01" is (2,2) and "1e3" is (4,0). The precision may
 * exceed 38. False when malformed. */
bool vn_decimal_shape(vn_bytes text, int *precision, int *scale);

/* Plain notation: "-0.000000012". */
size_t vn_format_decimal(vn_i128 unscaled, int scale, char *out);

/* As BigDecimal's toString, which gives very small values an exponent: "-1.2E-8". */
size_t vn_format_decimal_scientific(vn_i128 unscaled, int scale, char *out);

/* Correctly rounded. */
double vn_decimal_to_double(vn_i128 unscaled, int scale);
float vn_decimal_to_float(vn_i128 unscaled, int scale);

#endif
