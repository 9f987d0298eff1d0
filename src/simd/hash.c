/* simd/hash.c - vn_hash_word over an array. */
#include "simd/families.h"

static void hash_portable(const uint64_t *words, size_t n, uint64_t *out)
{
    for (size_t i = 0; i < n; i++)
        out[i] = vn_hash_word(words[i]);
}

#if VN_X86_64
/* AVX2 multiplies only 32-bit halves; the product of the two high ones falls off the top. */
static VN_AVX2 VN_ALWAYS_INLINE __m256i multiply_avx2(__m256i words, uint64_t factor)
{
    __m256i low = _mm256_set1_epi64x((uint32_t)factor);
    __m256i high = _mm256_set1_epi64x((int64_t)(factor >> 32));
    __m256i middle = _mm256_add_epi64(_mm256_mul_epu32(_mm256_srli_epi64(words, 32), low),
                                      _mm256_mul_epu32(words, high));
    return _mm256_add_epi64(_mm256_mul_epu32(words, low), _mm256_slli_epi64(middle, 32));
}

static VN_AVX2 void hash_avx2(const uint64_t *words, size_t n, uint64_t *out)
{
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        __m256i mixed = _mm256_loadu_si256((const void *)(words + i));
        mixed = multiply_avx2(mixed, VN_HASH_FIRST_FACTOR);
        mixed = _mm256_xor_si256(mixed, _mm256_srli_epi64(mixed, 32));
        _mm256_storeu_si256((void *)(out + i), multiply_avx2(mixed, VN_HASH_SECOND_FACTOR));
    }
    hash_portable(words + i, n - i, out + i);
}

static VN_AVX512 void hash_avx512(const uint64_t *words, size_t n, uint64_t *out)
{
    __m512i first = _mm512_set1_epi64((int64_t)VN_HASH_FIRST_FACTOR);
    __m512i second = _mm512_set1_epi64((int64_t)VN_HASH_SECOND_FACTOR);
    size_t i = 0;
    for (; i + 8 <= n; i += 8) {
        __m512i mixed = _mm512_mullo_epi64(_mm512_loadu_si512(words + i), first);
        mixed = _mm512_xor_si512(mixed, _mm512_srli_epi64(mixed, 32));
        _mm512_storeu_si512(out + i, _mm512_mullo_epi64(mixed, second));
    }
    hash_portable(words + i, n - i, out + i);
}
#endif

void vn_choose_hash_kernels(vn_kernels *kernels)
{
    kernels->hash = hash_portable;
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2)
        kernels->hash = hash_avx2;
    if (kernels->cpu >= VN_CPU_AVX512)
        kernels->hash = hash_avx512;
#endif
}
