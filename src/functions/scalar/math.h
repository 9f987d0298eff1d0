/* functions/scalar/math.h - per-value bodies of the functions on doubles. */
#ifndef VN_FUNCTIONS_SCALAR_MATH_H
#define VN_FUNCTIONS_SCALAR_MATH_H

#include "functions/exact.h"

#include <math.h>

/* Spark spells the inverse hyperbolic functions out, and these are the answers it gets. */
static inline double vn_spark_asinh(double x)
{
    return x == -INFINITY ? x : log(x + sqrt(x * x + 1));
}

/* X(name, formula in x, when the result is NULL) */
#define VN_UNARY_MATH(X)                                                                           \
    X(sqrt, sqrt(x), false)                                                                        \
    X(cbrt, cbrt(x), false)                                                                        \
    X(exp, exp(x), false)                                                                          \
    X(expm1, expm1(x), false)                                                                      \
    X(ln, log(x), x <= 0)                                                                          \
    X(log2, log(x) / M_LN2, x <= 0)                                                                \
    X(log10, log10(x), x <= 0)                                                                     \
    X(log1p, log1p(x), x <= -1)                                                                    \
    X(sin, sin(x), false)                                                                          \
    X(cos, cos(x), false)                                                                          \
    X(tan, tan(x), false)                                                                          \
    X(cot, 1 / tan(x), false)                                                                      \
    X(sec, 1 / cos(x), false)                                                                      \
    X(csc, 1 / sin(x), false)                                                                      \
    X(asin, asin(x), false)                                                                        \
    X(acos, acos(x), false)                                                                        \
    X(atan, atan(x), false)                                                                        \
    X(sinh, sinh(x), false)                                                                        \
    X(cosh, cosh(x), false)                                                                        \
    X(tanh, tanh(x), false)                                                                        \
    X(asinh, vn_spark_asinh(x), false)                                                             \
    X(acosh, log(x + sqrt(x * x - 1)), false)                                                      \
    X(atanh, (log1p(x) - log1p(-x)) / 2, false)                                                    \
    X(degrees, (180 / M_PI) * x, false)                                                            \
    X(radians, (M_PI / 180) * x, false)                                                            \
    X(rint, rint(x), false)                                                                        \
    X(signum, x == 0 || x != x ? x : copysign(1, x), false)

/* X(name, formula in x and y, when the result is NULL) */
#define VN_BINARY_MATH(X)                                                                          \
    X(log, log(y) / log(x), x <= 0 || y <= 0)                                                      \
    X(power, y != y || (fabs(x) == 1 && isinf(y)) ? NAN : pow(x, y), false)                        \
    X(atan2, atan2(x + 0.0, y + 0.0), false)                                                       \
    X(hypot, hypot(x, y), false)

#define X(name, formula, is_null)                                                                  \
    static inline vn_outcome vn_##name(VN_NO_CALL, double x, double *out)                          \
    {                                                                                              \
        *out = (formula);                                                                          \
        return (is_null) ? VN_NULL : VN_VALUE;                                                     \
    }
VN_UNARY_MATH(X)
#undef X

#define X(name, formula, is_null)                                                                  \
    static inline vn_outcome vn_##name(VN_NO_CALL, double x, double y, double *out)                \
    {                                                                                              \
        *out = (formula);                                                                          \
        return (is_null) ? VN_NULL : VN_VALUE;                                                     \
    }
VN_BINARY_MATH(X)
#undef X

static inline vn_outcome vn_interval_signum(VN_NO_CALL, vn_word interval, double *out)
{
    *out = (interval > 0) - (interval < 0);
    return VN_VALUE;
}

static inline vn_outcome vn_factorial(VN_NO_CALL, int32_t n, int64_t *out)
{
    if (n < 0 || n > 20)
        return VN_NULL;
    for (*out = 1; n > 1; n--)
        *out *= n;
    return VN_VALUE;
}

static inline vn_outcome vn_width_bucket(VN_NO_CALL, double value, double start, double end,
                                         int64_t n_buckets, int64_t *out)
{
    if (n_buckets <= 0 || n_buckets == INT64_MAX || isnan(value) || start == end ||
        !isfinite(start) || !isfinite(end))
        return VN_NULL;
    bool ascends = start < end;
    if (ascends ? value < start : value > start)
        *out = 0;
    else if (ascends ? value >= end : value <= end)
        *out = n_buckets + 1;
    else
        *out = 1 + vn_saturate((double)n_buckets * (value - start) / (end - start), INT64_MAX - 1);
    return VN_VALUE;
}

static inline vn_outcome vn_interval_bucket(const vn_invocation *call, vn_word value, vn_word start,
                                            vn_word end, int64_t n_buckets, int64_t *out)
{
    return vn_width_bucket(call, (double)value, (double)start, (double)end, n_buckets, out);
}

#endif
