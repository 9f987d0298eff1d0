/* functions/wide.h - unsigned 256-bit integers: room for the product of any two decimals. */
#ifndef VN_FUNCTIONS_WIDE_H
#define VN_FUNCTIONS_WIDE_H

#include "base/compiler.h"

typedef struct {
    vn_u128 low;
    vn_u128 high;
} vn_wide;

static inline bool vn_wide_less(vn_wide a, vn_wide b)
{
    return a.high != b.high ? a.high < b.high : a.low < b.low;
}

static inline vn_wide vn_wide_add(vn_wide a, vn_wide b)
{
    vn_u128 low = a.low + b.low;
    return (vn_wide){low, a.high + b.high + (low < a.low)};
}

static inline vn_wide vn_wide_subtract(vn_wide a, vn_wide b)
{
    return (vn_wide){a.low - b.low, a.high - b.high - (a.low < b.low)};
}

static inline vn_wide vn_wide_multiply(vn_u128 a, vn_u128 b)
{
    vn_u128 a_low = (uint64_t)a;
    vn_u128 b_low = (uint64_t)b;
    vn_u128 first = (a >> 64) * b_low + (a_low * b_low >> 64);
    vn_u128 second = a_low * (b >> 64) + (uint64_t)first;
    return (vn_wide){a * b, (a >> 64) * (b >> 64) + (first >> 64) + (second >> 64)};
}

/* `divisor` is 1 to 2^127. */
static inline vn_wide vn_wide_divide(vn_wide dividend, vn_u128 divisor, vn_u128 *remainder)
{
    if (dividend.high == 0) {
        vn_u128 quotient = dividend.low / divisor;
        *remainder = dividend.low - quotient * divisor;
        return (vn_wide){quotient};
    }
    vn_wide quotient = {0, dividend.high / divisor};
    vn_u128 rest = dividend.high % divisor;

    /* Long division, bringing down as many bits at a time as there is room for. */
    int room = divisor >> 64 ? VN_MAX(__builtin_clzll((uint64_t)(divisor >> 64)), 1) : 64;
    for (int n_left = 128; n_left > 0; n_left -= room) {
        int n_bits = VN_MIN(room, n_left);
        rest = rest << n_bits | dividend.low >> (128 - n_bits);
        dividend.low <<= n_bits;
        quotient.low = quotient.low << n_bits | rest / divisor;
        rest %= divisor;
    }
    *remainder = rest;
    return quotient;
}

#endif
