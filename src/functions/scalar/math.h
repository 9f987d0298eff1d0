/* functions/scalar/math.h - per-value bodies of the functions on doubles. */
#ifndef VN_FUNCTIONS_SCALAR_MATH_H
#define VN_FUNCTIONS_SCALAR_MATH_H

#include "functions/kernel.h"

#include <math.h>

static inline vn_outcome vn_ln(VN_MAYBE_UNUSED const vn_invocation *call, double x, double *out)
{
    *out = log(x);
    return x <= 0 ? VN_NULL : VN_VALUE;
}

static inline vn_outcome vn_log(VN_MAYBE_UNUSED const vn_invocation *call, double base, double x,
                                double *out)
{
    *out = log(x) / log(base);
    return base <= 0 || x <= 0 ? VN_NULL : VN_VALUE;
}

#endif
