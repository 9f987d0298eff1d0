/* functions/scalar/operands.h - the types of binary operators' operands and results.
 * Each is a form's `resolve`. */
#ifndef VN_FUNCTIONS_SCALAR_OPERANDS_H
#define VN_FUNCTIONS_SCALAR_OPERANDS_H

#include "functions/form.h"

vn_resolver vn_resolve_sum; /* + and - */
vn_resolver vn_resolve_product;
vn_resolver vn_resolve_ratio;
vn_resolver vn_resolve_quotient;
vn_resolver vn_resolve_remainder;
vn_resolver vn_resolve_bitwise;
vn_resolver vn_resolve_comparison;

#endif
