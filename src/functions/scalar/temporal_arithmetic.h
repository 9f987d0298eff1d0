/* functions/scalar/temporal_arithmetic.h - the kernels of the temporal operators. */
#ifndef VN_FUNCTIONS_SCALAR_TEMPORAL_ARITHMETIC_H
#define VN_FUNCTIONS_SCALAR_TEMPORAL_ARITHMETIC_H

#include "functions/kernel.h"
#include "functions/temporal.h"

/* Their state. */
typedef struct {
    vn_operator op;
    size_t subject; /* the argument that is shifted or scaled */
    vn_zone *zone;
} vn_temporal_operation;

vn_kernel vn_shift_date;
vn_kernel vn_shift_timestamp;
vn_kernel vn_subtract_moments;
vn_kernel vn_sum_intervals;
vn_kernel vn_scale_interval;

/* Leaving the range of a date, timestamp or interval is an error in any mode but TRY. */
vn_outcome vn_temporal_overflow(const vn_invocation *call);

#endif
