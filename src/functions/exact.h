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
    switch (vector->type->layout) {
    case VN_LAYOUT_I8:
        return (vn_i128)vn_load_int8_t(vector, row);
    case VN_LAYOUT_I16:
        return vn_load_int16_t(vector, row);
    case VN_LAYOUT_I32:
        return vn_load_int32_t(vector, row);
    default:
        return vn_load_vn_i128(vector, row);
    }
}

/* Keeps the low bits. */
static inline vn_outcome vn_store_exact(vn_vector *vector, size_t row, vn_i128 value)
{
    switch (vector->type->layout) {
    case VN_LAYOUT_I8:
        vn_store_int8_t(vector, row, (int8_t)value);
        break;
    case VN_LAYOUT_I16:
        vn_store_int16_t(vector, row, (int16_t)value);
        break;
    case VN_LAYOUT_I32:
        vn_store_int32_t(vector, row, (int32_t)value);
        break;
    default:
        vn_store_vn_i128(vector, row, value);
    }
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
