/* functions/scalar/decimal.h - exact arithmetic on decimals, rounded once, half away from zero. */
#ifndef VN_FUNCTIONS_SCALAR_DECIMAL_H
#define VN_FUNCTIONS_SCALAR_DECIMAL_H

#include "data/type.h"

typedef struct {
    vn_i128 unscaled;
    int scale;
} vn_decimal;

/* Each gives a value of type `to`, or false when that cannot hold it. No divisor is zero. */
typedef bool vn_decimal_operation(vn_decimal a, vn_decimal b, const vn_type *to, vn_i128 *out);

vn_decimal_operation vn_decimal_add;
vn_decimal_operation vn_decimal_subtract;
vn_decimal_operation vn_decimal_multiply;
vn_decimal_operation vn_decimal_divide;
vn_decimal_operation vn_decimal_remainder; /* with the sign of `a` */
vn_decimal_operation vn_decimal_modulo;    /* as pmod */

/* The low 64 bits of the whole part of a / b. */
int64_t vn_decimal_quotient(vn_decimal a, vn_decimal b);

#endif
