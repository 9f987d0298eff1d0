/* functions/cast/conversion.h - what the files of this folder share.
 *
 * There is one general kernel for each kind of source, which goes row by row and knows every
 * target. Common numeric casts try a dense loop first. */
#ifndef VN_FUNCTIONS_CAST_CONVERSION_H
#define VN_FUNCTIONS_CAST_CONVERSION_H

#include "functions/cast.h"
#include "functions/exact.h"
#include "functions/form.h"
#include "functions/temporal.h"

/* Their state is the session's zone where a TIMESTAMP takes part, and otherwise UTC. */
vn_kernel vn_cast_from_exact; /* booleans, integers and decimals */
vn_kernel vn_cast_from_real;
vn_kernel vn_cast_from_string;
vn_kernel vn_cast_from_datetime;
vn_kernel vn_cast_from_interval;

/* Casts between numbers. Leaves to the general kernel the batches that it cannot do densely. */
vn_kernel vn_cast_densely;

/* These complete `*bound`. */
VN_MUST_USE vn_status vn_cast_nested_bind(vn_arena *arena, const vn_type *from, vn_bound *bound,
                                          vn_error *err);
VN_MUST_USE vn_status vn_cast_to_text_bind(vn_arena *arena, vn_text_style style, vn_bound *bound,
                                           vn_error *err);

/* The argument in `row` is too large for the target. These raise in any mode but TRY. */
vn_outcome vn_cast_overflow(const vn_invocation *call, size_t row);
vn_outcome vn_cast_decimal_overflow(const vn_invocation *call, size_t row);

/* The argument in `row` means nothing in the target type. Raises in ANSI mode. */
vn_outcome vn_cast_invalid(const vn_invocation *call, size_t row);

/* Stores unscaled * 10^-scale in a decimal result. */
vn_outcome vn_cast_store_decimal(const vn_invocation *call, size_t row, vn_i128 unscaled, int scale,
                                 vn_vector *out);

/* The row function of vn_cast_from_real, for a value that need not be the argument. */
vn_outcome vn_cast_store_real(const vn_invocation *call, size_t row, double value, vn_vector *out);

#endif
