/* simd/gather.c - values picked by position. */
#include "simd/families.h"

static void gather_8_portable(const uint8_t *values, const uint32_t *at, size_t n, uint8_t *out)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < n; i++)
        out[i] = values[at[i]];
}

static void gather_32_portable(const uint32_t *values, const uint32_t *at, size_t n, uint32_t *out)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < n; i++)
        out[i] = values[at[i]];
}

static void gather_64_portable(const uint64_t *values, const uint32_t *at, size_t n, uint64_t *out)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < n; i++)
        out[i] = values[at[i]];
}

#if VN_X86_64
enum { SMALL_TABLE = 64 };
static_assert(SMALL_TABLE <= (int)VN_SLACK, "a small table is loaded whole, however short it is");

static VN_AVX2 VN_ALWAYS_INLINE __m256i load_positions(const uint32_t *at)
{
    return _mm256_loadu_si256((const void *)at);
}

static VN_AVX2 VN_ALWAYS_INLINE __m256i look_up_16(const uint8_t *values, __m256i positions)
{
    __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)values));
    return _mm256_shuffle_epi8(table, positions);
}

/* A blend looks at the top bit of each byte, so bits 4 and 5 of the positions are moved there. */
static VN_AVX2 VN_ALWAYS_INLINE __m256i look_up_64(const uint8_t *values, __m256i positions)
{
    __m256i bit_4 = _mm256_slli_epi16(positions, 3);
    __m256i low = _mm256_blendv_epi8(look_up_16(values, positions),
                                     look_up_16(values + 16, positions), bit_4);
    __m256i high = _mm256_blendv_epi8(look_up_16(values + 32, positions),
                                      look_up_16(values + 48, positions), bit_4);
    return _mm256_blendv_epi8(low, high, _mm256_slli_epi16(positions, 2));
}

/* A predicate's answers for a small dictionary fit in registers, and are looked up 32 at a time. */
static VN_AVX2 void gather_8_avx2(const uint8_t *restrict values, const uint32_t *at, size_t n,
                                  uint8_t *restrict out)
{
    __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    size_t i = 0;
    for (; i + 32 <= n; i += 32) {
        __m256i low = _mm256_or_si256(load_positions(at + i), load_positions(at + i + 8));
        __m256i high = _mm256_or_si256(load_positions(at + i + 16), load_positions(at + i + 24));
        if (!_mm256_testz_si256(_mm256_or_si256(low, high), _mm256_set1_epi32(-SMALL_TABLE)))
            break;
        low = _mm256_packus_epi32(load_positions(at + i), load_positions(at + i + 8));
        high = _mm256_packus_epi32(load_positions(at + i + 16), load_positions(at + i + 24));
        __m256i positions = _mm256_permutevar8x32_epi32(_mm256_packus_epi16(low, high), order);
        _mm256_storeu_si256((void *)(out + i), look_up_64(values, positions));
    }
    gather_8_portable(values, at + i, n - i, out + i);
}

/* Scalar loads, two positions at a time, and one wide store. On AMD processors, and on Intel's
 * with the Downfall mitigation, that is faster than the gather instructions. */
static VN_AVX2 VN_ALWAYS_INLINE __m128i four_of_32(const uint32_t *values, const uint32_t *at)
{
    uint64_t pairs[2];
    memcpy(pairs, at, sizeof pairs);
    return _mm_setr_epi32((int)values[(uint32_t)pairs[0]], (int)values[pairs[0] >> 32],
                          (int)values[(uint32_t)pairs[1]], (int)values[pairs[1] >> 32]);
}

static VN_AVX2 void gather_32_avx2(const uint32_t *values, const uint32_t *at, size_t n,
                                   uint32_t *out)
{
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        __m256i eight =
            _mm256_setr_m128i(four_of_32(values, at + i), four_of_32(values, at + i + 4));
        _mm256_storeu_si256((void *)(out + i), eight);
    }
    gather_32_portable(values, at + i, n - i, out + i);
}

static VN_AVX2 VN_ALWAYS_INLINE __m128i two_of_64(const uint64_t *values, const uint32_t *at)
{
    uint64_t pair;
    memcpy(&pair, at, sizeof pair);
    return _mm_set_epi64x((int64_t)values[pair >> 32], (int64_t)values[(uint32_t)pair]);
}

static VN_AVX2 void gather_64_avx2(const uint64_t *values, const uint32_t *at, size_t n,
                                   uint64_t *out)
{
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        __m256i four = _mm256_setr_m128i(two_of_64(values, at + i), two_of_64(values, at + i + 2));
        _mm256_storeu_si256((void *)(out + i), four);
    }
    gather_64_portable(values, at + i, n - i, out + i);
}

/* A small dictionary fits in two registers, which one permutation indexes. */
static VN_AVX512 VN_ALWAYS_INLINE bool all_below(__m512i positions, int power_of_two)
{
    return _mm512_test_epi32_mask(positions, _mm512_set1_epi32(-power_of_two)) == 0;
}

static VN_AVX512 void gather_32_avx512(const uint32_t *values, const uint32_t *at, size_t n,
                                       uint32_t *out)
{
    size_t i = 0;
    for (; i + 16 <= n; i += 16) {
        __m512i positions = _mm512_loadu_si512(at + i);
        if (!all_below(positions, 32))
            break;
        /* The second half lies within the table's slack only if the first is all there. */
        __m512i low = _mm512_loadu_si512(values);
        __m512i high = all_below(positions, 16) ? low : _mm512_loadu_si512(values + 16);
        _mm512_storeu_si512(out + i, _mm512_permutex2var_epi32(low, positions, high));
    }
    gather_32_avx2(values, at + i, n - i, out + i);
}

static VN_AVX512 void gather_64_avx512(const uint64_t *values, const uint32_t *at, size_t n,
                                       uint64_t *out)
{
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        __m512i positions = _mm512_cvtepu32_epi64(load_positions(at + i));
        if (!all_below(positions, 16))
            break;
        __m512i low = _mm512_loadu_si512(values);
        __m512i high = all_below(positions, 8) ? low : _mm512_loadu_si512(values + 8);
        _mm512_storeu_si512(out + i, _mm512_permutex2var_epi64(low, positions, high));
    }
    gather_64_avx2(values, at + i, n - i, out + i);
}
#endif

void vn_choose_gather_kernels(vn_kernels *kernels)
{
    kernels->gather_8 = gather_8_portable;
    kernels->gather_32 = gather_32_portable;
    kernels->gather_64 = gather_64_portable;
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2) {
        kernels->gather_8 = gather_8_avx2;
        kernels->gather_32 = gather_32_avx2;
        kernels->gather_64 = gather_64_avx2;
    }
    if (kernels->cpu >= VN_CPU_AVX512) {
        kernels->gather_32 = gather_32_avx512;
        kernels->gather_64 = gather_64_avx512;
    }
#endif
}
