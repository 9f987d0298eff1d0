/* functions/scalar/comparison.h - compares two vectors of one type, in Spark's order. */
#ifndef VN_FUNCTIONS_SCALAR_COMPARISON_H
#define VN_FUNCTIONS_SCALAR_COMPARISON_H

#include "functions/kernel.h"

/* out[i] = a[i] <how> b[i], as 0 or 1; either of these where there is a NULL. The vectors are
 * flat, constant or narrow. */
void vn_compare(const vn_scratch *scratch, vn_comparison how, const vn_vector *a,
                const vn_vector *b, size_t n, uint8_t *out);

#endif
