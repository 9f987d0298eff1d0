/* base/bits.h - bitmaps in 64-bit words, least significant bit first, as Arrow has them. */
#ifndef VN_BASE_BITS_H
#define VN_BASE_BITS_H

#include "base/compiler.h"

static inline size_t vn_bit_words(size_t n_bits)
{
    return (n_bits + 63) / 64;
}

static inline bool vn_bit_get(const uint64_t *bits, size_t i)
{
    return (bits[i / 64] >> (i % 64)) & 1;
}

static inline void vn_bit_set(uint64_t *bits, size_t i)
{
    bits[i / 64] |= UINT64_C(1) << (i % 64);
}

static inline void vn_bit_clear(uint64_t *bits, size_t i)
{
    bits[i / 64] &= ~(UINT64_C(1) << (i % 64));
}

static inline void vn_bit_put(uint64_t *bits, size_t i, bool value)
{
    vn_bit_clear(bits, i);
    bits[i / 64] |= (uint64_t)value << (i % 64);
}

/* Zeroes the spare bits of the last word. */
static inline void vn_bits_trim(uint64_t *bits, size_t n_bits)
{
    if (n_bits % 64 != 0)
        bits[n_bits / 64] &= (UINT64_C(1) << (n_bits % 64)) - 1;
}

/* Sets the first `n_bits` bits, and zeroes the spare ones. */
static inline void vn_bits_fill(uint64_t *bits, size_t n_bits)
{
    memset(bits, 0xFF, vn_bit_words(n_bits) * sizeof *bits);
    vn_bits_trim(bits, n_bits);
}

static inline void vn_bits_and(uint64_t *bits, const uint64_t *other, size_t n_bits)
{
    for (size_t i = 0; i < vn_bit_words(n_bits); i++)
        bits[i] &= other[i];
}

/* Writes the 64 bits of a word as bytes, 0 or 1. */
static inline void vn_bits_to_bytes(uint64_t word, uint8_t *bytes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (size_t i = 0; i < 8; i++) {
        uint64_t spread = ((word >> (8 * i) & 0xFF) * ones) & UINT64_C(0x8040201008040201);
        spread = ((spread + 0x7F * ones) >> 7) & ones; /* any bit carries into its byte's top */
        memcpy(bytes + 8 * i, &spread, sizeof spread);
    }
}

/* Ignores the spare bits. */
static inline size_t vn_bits_count(const uint64_t *bits, size_t n_bits)
{
    size_t count = 0;
    for (size_t i = 0; i < n_bits / 64; i++)
        count += (size_t)__builtin_popcountll(bits[i]);
    if (n_bits % 64 != 0)
        count += (size_t)__builtin_popcountll(bits[n_bits / 64] << (64 - n_bits % 64));
    return count;
}

#endif
