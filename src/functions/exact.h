/* functions/exact.h - reads and writes values that are integers inside, whatever their width. */
#ifndef VN_FUNCTIONS_EXACT_H
#define VN_FUNCTIONS_EXACT_H

#include "functions/kernel.h"

static inline int64_t vn_integer_max(const vn_type *type)
{
    return INT64_MAX >> (64 - 8 * vn_layout_width(type->layout));
}

static inline bool vn_integer_fits(vn_i128 value, const vn_type *type)
{
    return value <= vn_integer_max(type) && value >= -vn_integer_max(type) - 1;
}

static inline vn_i128 vn_load_exact(const vn_vector *vector, size_t row)
{
    bool is_word = vn_type_fits_word(vector->type);
    return is_word ? vn_load_vn_word(vector, row) : vn_load_vn_i128(vector, row);
}

/* Keeps the low bits. */
static inline vn_outcome vn_store_exact(vn_vector *vector, size_t row, vn_i128 value)
{
    if (vn_type_fits_word(vector->type))
        vn_store_vn_word(vector, row, (int64_t)value);
    else
        vn_store_vn_i128(vector, row, value);
    return VN_VALUE;
}

/* As the JVM converts: towards zero, NaN to 0, and what is too large to the nearest end. */
static inline int64_t vn_saturate(double value, int64_t max)
{
    if (value >= (double)max)
        return max;
    if (value <= -(double)max - 1)
        return -max - 1;
    return value == value ? (int64_t)value : 0;
}

#endif
