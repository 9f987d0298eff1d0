/* functions/scalar/bitwise.h - per-value bodies of the functions on an integer's bits. */
#ifndef VN_FUNCTIONS_SCALAR_BITWISE_H
#define VN_FUNCTIONS_SCALAR_BITWISE_H

#include "functions/kernel.h"

static inline int vn_first_argument_bits(const vn_invocation *call)
{
    return 8 * (int)vn_layout_width(call->arguments[0].type->layout);
}

static inline vn_outcome vn_bitwise_and(VN_NO_CALL, vn_word a, vn_word b, vn_word *out)
{
    *out = a & b;
    return VN_VALUE;
}

static inline vn_outcome vn_bitwise_or(VN_NO_CALL, vn_word a, vn_word b, vn_word *out)
{
    *out = a | b;
    return VN_VALUE;
}

static inline vn_outcome vn_bitwise_xor(VN_NO_CALL, vn_word a, vn_word b, vn_word *out)
{
    *out = a ^ b;
    return VN_VALUE;
}

static inline vn_outcome vn_bitwise_not(VN_NO_CALL, vn_word a, vn_word *out)
{
    *out = ~a;
    return VN_VALUE;
}

/* The JVM takes a shift's distance modulo the width. */
static inline int vn_shift_distance(const vn_invocation *call, int32_t distance)
{
    return distance & (vn_first_argument_bits(call) - 1);
}

static inline uint64_t vn_unsigned_bits(const vn_invocation *call, vn_word a)
{
    return (uint64_t)a & UINT64_MAX >> (64 - vn_first_argument_bits(call));
}

static inline vn_outcome vn_shift_left(const vn_invocation *call, vn_word a, int32_t distance,
                                       vn_word *out)
{
    *out = (vn_word)((uint64_t)a << vn_shift_distance(call, distance));
    return VN_VALUE;
}

static inline vn_outcome vn_shift_right(const vn_invocation *call, vn_word a, int32_t distance,
                                        vn_word *out)
{
    *out = a >> vn_shift_distance(call, distance);
    return VN_VALUE;
}

static inline vn_outcome vn_shift_right_unsigned(const vn_invocation *call, vn_word a,
                                                 int32_t distance, vn_word *out)
{
    *out = (vn_word)(vn_unsigned_bits(call, a) >> vn_shift_distance(call, distance));
    return VN_VALUE;
}

/* Spark counts in a BIGINT, so a negative INT has 32 bits more. */
static inline vn_outcome vn_count_bits(VN_NO_CALL, vn_word a, int32_t *out)
{
    *out = __builtin_popcountll((uint64_t)a);
    return VN_VALUE;
}

static inline vn_outcome vn_get_bit(const vn_invocation *call, vn_word a, int32_t position,
                                    int8_t *out)
{
    int n_bits = vn_first_argument_bits(call);
    if (position < 0 || position >= n_bits)
        return VN_FAIL(call, BIT_POSITION_RANGE, VN_FORMAT("%d", n_bits),
                       VN_FORMAT("%d", position));
    *out = (int8_t)(a >> position & 1);
    return VN_VALUE;
}

#endif
