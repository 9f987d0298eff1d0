/* simd/kernels.h - the hot loops, in one version for each CPU level.
 *
 * The portable version defines the answer. Inputs may be read up to VN_SLACK bytes past their end,
 * as memory from arenas and buffers allows; outputs are never written past theirs unless said. */
#ifndef VN_SIMD_KERNELS_H
#define VN_SIMD_KERNELS_H

#include "base/cpu.h"

typedef enum {
    VN_EQUAL,
    VN_NOT_EQUAL,
    VN_LESS,
    VN_LESS_OR_EQUAL,
    VN_GREATER,
    VN_GREATER_OR_EQUAL,
} vn_comparison;

/* Thirty-two positions of a set, and how many members come before them. */
typedef struct {
    uint32_t bits;
    uint32_t rank;
} vn_rank_block;

#define VN_HASH_FIRST_FACTOR UINT64_C(0x9E3779B97F4A7C15)
#define VN_HASH_SECOND_FACTOR UINT64_C(0xD6E8FEB86659FD93)

/* A bijection in which the high bits depend on every bit of `word`. */
static inline uint64_t vn_hash_word(uint64_t word)
{
    word *= VN_HASH_FIRST_FACTOR;
    word ^= word >> 32;
    return word * VN_HASH_SECOND_FACTOR;
}

/* Value `index` of a stream of `width`-bit values (0 to 32), low bits first. Reads eight bytes. */
static inline uint32_t vn_unpack_one(const uint8_t *packed, unsigned width, size_t index)
{
    size_t bit = index * width;
    uint64_t word;
    memcpy(&word, packed + bit / 8, sizeof word);
    return (uint32_t)((word >> (bit % 8)) & ((UINT64_C(1) << width) - 1));
}

typedef struct {
    vn_cpu cpu;

    /* out[i] = value `first + i` of a stream of `width`-bit values (0 to 32), low bits first. */
    void (*unpack)(const uint8_t *packed, unsigned width, size_t first, size_t n, uint32_t *out);

    /* The greatest of the values; zero if there are none. It checks codes against a dictionary. */
    uint32_t (*greatest)(const uint32_t *values, size_t n);

    /* out[i] = values[at[i]]: dictionary decoding, and taking the rows that a filter kept. */
    void (*gather_8)(const uint8_t *values, const uint32_t *at, size_t n, uint8_t *out);
    void (*gather_32)(const uint32_t *values, const uint32_t *at, size_t n, uint32_t *out);
    void (*gather_64)(const uint64_t *values, const uint32_t *at, size_t n, uint64_t *out);

    /* out[i] = a[i] <how> b[i], or <how> the constant b, as 0 or 1. Doubles have Spark's order:
     * NaN equals itself and is the greatest, and -0.0 equals 0.0. */
    void (*compare_i32)(vn_comparison how, const int32_t *a, const int32_t *b, size_t n,
                        uint8_t *out);
    void (*compare_i64)(vn_comparison how, const int64_t *a, const int64_t *b, size_t n,
                        uint8_t *out);
    void (*compare_f64)(vn_comparison how, const double *a, const double *b, size_t n,
                        uint8_t *out);
    void (*compare_i32_constant)(vn_comparison how, const int32_t *a, int32_t b, size_t n,
                                 uint8_t *out);
    void (*compare_i64_constant)(vn_comparison how, const int64_t *a, int64_t b, size_t n,
                                 uint8_t *out);
    void (*compare_f64_constant)(vn_comparison how, const double *a, double b, size_t n,
                                 uint8_t *out);

    /* Bit i becomes bytes[i] != 0. Spare bits of the last word are zero. */
    void (*bytes_to_bits)(const uint8_t *bytes, size_t n, uint64_t *bits);

    /* Lists the set bits among the first `n`, ascending, and counts them. `rows` has room for `n`
     * rounded up to a multiple of 64, and may be written past the count. */
    size_t (*select)(const uint64_t *bits, size_t n, uint32_t *rows);

    /* out[i] = vn_hash_word(words[i]). The arrays may be the same. */
    void (*hash)(const uint64_t *words, size_t n, uint64_t *out);

    /* Bit i of `found` says whether position `words[i] - base` (wrapping) is below `n_positions`
     * and in the set. Spare bits of the last word are zero. `n_positions` is 1 to 2^32. */
    void (*probe_32)(const vn_rank_block *set, uint64_t n_positions, int64_t base,
                     const int32_t *words, size_t n, uint64_t *found);
    void (*probe_64)(const vn_rank_block *set, uint64_t n_positions, int64_t base,
                     const int64_t *words, size_t n, uint64_t *found);

    /* Where `needle` first stands in `haystack`, or SIZE_MAX. An empty needle stands at 0. */
    size_t (*find)(vn_bytes haystack, vn_bytes needle);
} vn_kernels;

/* `cpu` must not be above vn_cpu_detect(). */
const vn_kernels *vn_kernels_for(vn_cpu cpu);

#endif
