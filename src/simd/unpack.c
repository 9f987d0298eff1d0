/* simd/unpack.c - bit-packed integers to 32-bit ones.
 *
 * Eight values fill exactly `width` bytes, so every group of eight has the same layout, and one
 * shuffle and one shift, worked out once for each call, serve them all. */
#include "simd/families.h"

static void unpack_portable(const uint8_t *packed, unsigned width, size_t first, size_t n,
                            uint32_t *out)
{
    for (size_t i = 0; i < n; i++)
        out[i] = vn_unpack_one(packed, width, first + i);
}

static uint32_t greatest_portable(const uint32_t *values, size_t n)
{
    uint32_t greatest = 0;
    for (size_t i = 0; i < n; i++)
        greatest = VN_MAX(greatest, values[i]);
    return greatest;
}

#if VN_X86_64
/* A wider value may start at bit 7 of a byte and so span five. */
enum { WIDEST_IN_FOUR_BYTES = 25 };

/* For each lane, the four bytes from the one that its value starts in. */
static VN_AVX2 VN_ALWAYS_INLINE __m256i lane_bytes(__m256i first_bits)
{
    __m256i first_bytes = _mm256_srli_epi32(first_bits, 3);
    __m256i repeated = _mm256_mullo_epi32(first_bytes, _mm256_set1_epi32(0x01010101));
    return _mm256_add_epi32(repeated, _mm256_set1_epi32(0x03020100));
}

static VN_AVX2 void unpack_avx2(const uint8_t *packed, unsigned width, size_t first, size_t n,
                                uint32_t *out)
{
    if (width > WIDEST_IN_FOUR_BYTES || n < 8) {
        unpack_portable(packed, width, first, n, out);
        return;
    }

    /* A shuffle stays within a 128-bit half, so each half is loaded from its own first byte. */
    int low = (int)(first * width % 8);
    int high = low + 4 * (int)width;
    __m256i starts = _mm256_setr_m128i(_mm_set1_epi32(low), _mm_set1_epi32(high % 8));
    __m256i steps = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3),
                                       _mm256_set1_epi32((int)width));
    __m256i first_bits = _mm256_add_epi32(starts, steps);
    __m256i shuffle = lane_bytes(first_bits);
    __m256i shifts = _mm256_and_si256(first_bits, _mm256_set1_epi32(7));
    __m256i mask = _mm256_set1_epi32((1 << width) - 1);

    const uint8_t *group = packed + first * width / 8;
    size_t i = 0;
    for (; i + 8 <= n; i += 8, group += width) {
        __m256i bytes = _mm256_loadu2_m128i((const void *)(group + high / 8), (const void *)group);
        __m256i values = _mm256_srlv_epi32(_mm256_shuffle_epi8(bytes, shuffle), shifts);
        _mm256_storeu_si256((void *)(out + i), _mm256_and_si256(values, mask));
    }
    unpack_portable(packed, width, first + i, n - i, out + i);
}

static VN_AVX2 uint32_t greatest_avx2(const uint32_t *values, size_t n)
{
    __m256i even = _mm256_setzero_si256();
    __m256i odd = even;
    size_t i = 0;
    for (; i + 16 <= n; i += 16) {
        even = _mm256_max_epu32(even, _mm256_loadu_si256((const void *)(values + i)));
        odd = _mm256_max_epu32(odd, _mm256_loadu_si256((const void *)(values + i + 8)));
    }
    uint32_t lanes[9] = {[8] = greatest_portable(values + i, n - i)};
    _mm256_storeu_si256((void *)lanes, _mm256_max_epu32(even, odd));
    return greatest_portable(lanes, VN_COUNT_OF(lanes));
}

/* Each lane takes the two 32-bit words that its value may span, so every width works. */
static VN_AVX512 void unpack_avx512(const uint8_t *packed, unsigned width, size_t first, size_t n,
                                    uint32_t *out)
{
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m512i steps = _mm512_mullo_epi32(lanes, _mm512_set1_epi32((int)width));
    __m512i first_bits = _mm512_add_epi32(steps, _mm512_set1_epi32((int)(first * width % 8)));
    __m512i low_words = _mm512_srli_epi32(first_bits, 5);
    __m512i high_words = _mm512_add_epi32(low_words, _mm512_set1_epi32(1));
    __m512i down = _mm512_and_si512(first_bits, _mm512_set1_epi32(31));
    __m512i up = _mm512_sub_epi32(_mm512_set1_epi32(32), down);
    __m512i mask = _mm512_set1_epi32((int)(uint32_t)((UINT64_C(1) << width) - 1));

    const uint8_t *group = packed + first * width / 8;
    size_t i = 0;
    for (; i + 16 <= n; i += 16, group += 2 * (size_t)width) {
        __m512i words = _mm512_loadu_si512(group);
        __m512i low = _mm512_srlv_epi32(_mm512_permutexvar_epi32(low_words, words), down);
        __m512i high = _mm512_sllv_epi32(_mm512_permutexvar_epi32(high_words, words), up);
        _mm512_storeu_si512(out + i, _mm512_and_si512(_mm512_or_si512(low, high), mask));
    }
    unpack_avx2(packed, width, first + i, n - i, out + i);
}
#endif

void vn_choose_unpack_kernels(vn_kernels *kernels)
{
    kernels->unpack = unpack_portable;
    kernels->greatest = greatest_portable;
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2) {
        kernels->unpack = unpack_avx2;
        kernels->greatest = greatest_avx2;
    }
    if (kernels->cpu >= VN_CPU_AVX512)
        kernels->unpack = unpack_avx512;
#endif
}
