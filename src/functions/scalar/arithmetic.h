/* functions/scalar/arithmetic.h - per-value bodies of the arithmetic operators. */
#ifndef VN_FUNCTIONS_SCALAR_ARITHMETIC_H
#define VN_FUNCTIONS_SCALAR_ARITHMETIC_H

#include "functions/exact.h"
#include "functions/scalar/decimal.h"

#include <math.h>

/* These say what became of a result that does not fit: an error, NULL, or VN_VALUE to let it wrap.
 * `symbol` is '+', '-' or '*', or 0 for an operation without two such operands. */
vn_outcome vn_integer_overflow(const vn_invocation *call, int64_t a, char symbol, int64_t b);
vn_outcome vn_decimal_overflow(const vn_invocation *call, vn_decimal a, char symbol, vn_decimal b);

static inline vn_outcome vn_integer_result(const vn_invocation *call, vn_i128 exact, vn_word a,
                                           char symbol, vn_word b, vn_word *out)
{
    *out = (vn_word)exact;
    return vn_integer_fits(exact, call->bound->type) ? VN_VALUE
                                                     : vn_integer_overflow(call, a, symbol, b);
}

static inline vn_outcome vn_add_integers(const vn_invocation *call, vn_word a, vn_word b,
                                         vn_word *out)
{
    return vn_integer_result(call, (vn_i128)a + b, a, '+', b, out);
}

static inline vn_outcome vn_subtract_integers(const vn_invocation *call, vn_word a, vn_word b,
                                              vn_word *out)
{
    return vn_integer_result(call, (vn_i128)a - b, a, '-', b, out);
}

static inline vn_outcome vn_multiply_integers(const vn_invocation *call, vn_word a, vn_word b,
                                              vn_word *out)
{
    return vn_integer_result(call, (vn_i128)a * b, a, '*', b, out);
}

static inline vn_outcome vn_negate_integer(const vn_invocation *call, vn_word a, vn_word *out)
{
    return vn_integer_result(call, -(vn_i128)a, a, 0, 0, out);
}

static inline vn_outcome vn_abs_integer(const vn_invocation *call, vn_word a, vn_word *out)
{
    *out = a;
    return a < 0 ? vn_negate_integer(call, a, out) : VN_VALUE;
}

static inline vn_outcome vn_integer_quotient(const vn_invocation *call, vn_word a, vn_word b,
                                             vn_word *out)
{
    if (b == 0)
        return VN_BAD_VALUE(call, DIVIDE_BY_ZERO);
    if (b == -1) /* C leaves INT64_MIN / -1 undefined */
        return vn_negate_integer(call, a, out);
    *out = a / b;
    return VN_VALUE;
}

static inline vn_outcome vn_integer_remainder(const vn_invocation *call, vn_word a, vn_word b,
                                              vn_word *out)
{
    if (b == 0)
        return VN_BAD_VALUE(call, REMAINDER_BY_ZERO);
    *out = b == -1 ? 0 : a % b;
    return VN_VALUE;
}

static inline vn_outcome vn_integer_modulo(const vn_invocation *call, vn_word a, vn_word b,
                                           vn_word *out)
{
    vn_outcome outcome = vn_integer_remainder(call, a, b, out);
    if (outcome != VN_VALUE || *out >= 0)
        return outcome;
    /* For a negative divisor this sum can wrap, in the JVM's int or long. */
    int64_t sum = (int64_t)((uint64_t)*out + (uint64_t)b);
    *out = (call->bound->type->layout == VN_LAYOUT_I64 ? sum : (int32_t)sum) % b;
    return VN_VALUE;
}

/* Rounding a double's result to a float gives what float arithmetic would have. */
static inline vn_outcome vn_add_reals(VN_NO_CALL, vn_real a, vn_real b, vn_real *out)
{
    *out = a + b;
    return VN_VALUE;
}

static inline vn_outcome vn_subtract_reals(VN_NO_CALL, vn_real a, vn_real b, vn_real *out)
{
    *out = a - b;
    return VN_VALUE;
}

static inline vn_outcome vn_multiply_reals(VN_NO_CALL, vn_real a, vn_real b, vn_real *out)
{
    *out = a * b;
    return VN_VALUE;
}

static inline vn_outcome vn_divide_reals(const vn_invocation *call, vn_real a, vn_real b,
                                         vn_real *out)
{
    if (b == 0)
        return VN_BAD_VALUE(call, DIVIDE_BY_ZERO);
    *out = a / b;
    return VN_VALUE;
}

static inline vn_outcome vn_real_remainder(const vn_invocation *call, vn_real a, vn_real b,
                                           vn_real *out)
{
    if (b == 0)
        return VN_BAD_VALUE(call, REMAINDER_BY_ZERO);
    *out = fmod(a, b);
    return VN_VALUE;
}

static inline vn_outcome vn_real_modulo(const vn_invocation *call, vn_real a, vn_real b,
                                        vn_real *out)
{
    vn_outcome outcome = vn_real_remainder(call, a, b, out);
    if (outcome == VN_VALUE && *out < 0)
        *out = fmod(call->bound->type->id == VN_TYPE_FLOAT ? (float)(*out + b) : *out + b, b);
    return outcome;
}

static inline vn_outcome vn_negate_real(VN_NO_CALL, vn_real a, vn_real *out)
{
    *out = -a;
    return VN_VALUE;
}

static inline vn_outcome vn_abs_real(VN_NO_CALL, vn_real a, vn_real *out)
{
    *out = fabs(a);
    return VN_VALUE;
}

static inline vn_decimal vn_decimal_argument(const vn_invocation *call, size_t index, vn_i128 value)
{
    return (vn_decimal){value, call->arguments[index].type->scale};
}

static inline vn_outcome vn_decimal_result(const vn_invocation *call, vn_decimal_operation *compute,
                                           vn_i128 a, char symbol, vn_i128 b, vn_i128 *out)
{
    vn_decimal left = vn_decimal_argument(call, 0, a);
    vn_decimal right = vn_decimal_argument(call, 1, b);
    if (symbol == '/' && b == 0)
        return VN_BAD_VALUE(call, DIVIDE_BY_ZERO);
    if (symbol == '%' && b == 0)
        return VN_BAD_VALUE(call, REMAINDER_BY_ZERO);
    return compute(left, right, call->bound->type, out)
               ? VN_VALUE
               : vn_decimal_overflow(call, left, symbol, right);
}

#define VN_DECIMAL_BODY(name, compute, symbol)                                                     \
    static inline vn_outcome name(const vn_invocation *call, vn_i128 a, vn_i128 b, vn_i128 *out)   \
    {                                                                                              \
        return vn_decimal_result(call, compute, a, symbol, b, out);                                \
    }

VN_DECIMAL_BODY(vn_add_decimals, vn_decimal_add, '+')
VN_DECIMAL_BODY(vn_subtract_decimals, vn_decimal_subtract, '-')
VN_DECIMAL_BODY(vn_multiply_decimals, vn_decimal_multiply, '*')
VN_DECIMAL_BODY(vn_divide_decimals, vn_decimal_divide, '/')
VN_DECIMAL_BODY(vn_remainder_of_decimals, vn_decimal_remainder, '%')
VN_DECIMAL_BODY(vn_modulo_of_decimals, vn_decimal_modulo, '%')

static inline vn_outcome vn_quotient_of_decimals(const vn_invocation *call, vn_i128 a, vn_i128 b,
                                                 int64_t *out)
{
    if (b == 0)
        return VN_BAD_VALUE(call, DIVIDE_BY_ZERO);
    *out = vn_decimal_quotient(vn_decimal_argument(call, 0, a), vn_decimal_argument(call, 1, b));
    return VN_VALUE;
}

static inline vn_outcome vn_negate_decimal(VN_NO_CALL, vn_i128 a, vn_i128 *out)
{
    *out = -a;
    return VN_VALUE;
}

static inline vn_outcome vn_abs_decimal(VN_NO_CALL, vn_i128 a, vn_i128 *out)
{
    *out = a < 0 ? -a : a;
    return VN_VALUE;
}

static inline vn_outcome vn_negate_interval(const vn_invocation *call, vn_calendar_interval a,
                                            vn_calendar_interval *out)
{
    bool overflows = __builtin_sub_overflow(0, a.months, &out->months);
    overflows |= __builtin_sub_overflow(0, a.days, &out->days);
    overflows |= __builtin_sub_overflow(0, a.micros, &out->micros);
    return overflows ? vn_integer_overflow(call, 0, 0, 0) : VN_VALUE;
}

#endif
