/* simd/probe.c - which keys are in a set of positions. */
#include "simd/families.h"

static VN_ALWAYS_INLINE uint64_t contains(const vn_rank_block *set, uint64_t n_positions,
                                          uint64_t position)
{
    bool inside = position < n_positions;
    position = inside ? position : 0;
    return inside & (set[position / 32].bits >> (position % 32));
}

static void probe_32_portable(const vn_rank_block *set, uint64_t n_positions, int64_t base,
                              const int32_t *words, size_t n, uint64_t *found)
{
    for (size_t start = 0; start < n; start += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i++)
            bits |= contains(set, n_positions, (uint64_t)words[start + i] - (uint64_t)base) << i;
        found[start / 64] = bits;
    }
}

static void probe_64_portable(const vn_rank_block *set, uint64_t n_positions, int64_t base,
                              const int64_t *words, size_t n, uint64_t *found)
{
    for (size_t start = 0; start < n; start += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i++)
            bits |= contains(set, n_positions, (uint64_t)words[start + i] - (uint64_t)base) << i;
        found[start / 64] = bits;
    }
}

#if VN_X86_64
typedef struct {
    const vn_rank_block *set;
    uint64_t n_positions;
    int64_t base;
    const void *words;
    bool is_wide;
} probe;

/* Bit i says whether word `first + i` is in the set, for eight words. */
typedef uint64_t eight_prober(probe in, size_t first);

static VN_ALWAYS_INLINE void probe_with(eight_prober *probe_eight, probe in, size_t n,
                                        uint64_t *found)
{
    /* Words past the end are in the slack; like any others, they index only when in range. */
    for (size_t start = 0; start < n; start += 64) {
        uint64_t bits = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i += 8)
            bits |= probe_eight(in, start + i) << i;
        found[start / 64] = bits;
    }
    vn_bits_trim(found, n);
}

static VN_AVX2 VN_ALWAYS_INLINE __m256 four_positions_avx2(probe in, size_t first)
{
    __m256i words;
    if (in.is_wide)
        words = _mm256_loadu_si256((const void *)((const int64_t *)in.words + first));
    else
        words = _mm256_cvtepi32_epi64(
            _mm_loadu_si128((const void *)((const int32_t *)in.words + first)));
    return _mm256_castsi256_ps(_mm256_sub_epi64(words, _mm256_set1_epi64x(in.base)));
}

/* Here the gather instruction wins even on AMD, as its result is used in a vector. */
static VN_AVX2 VN_ALWAYS_INLINE uint64_t probe_eight_avx2(probe in, size_t first)
{
    __m256 front = four_positions_avx2(in, first);
    __m256 back = four_positions_avx2(in, first + 4);
    __m256i low = _mm256_castps_si256(_mm256_shuffle_ps(front, back, 0x88));
    __m256i high = _mm256_castps_si256(_mm256_shuffle_ps(front, back, 0xDD));
    __m256i clamped = _mm256_min_epu32(low, _mm256_set1_epi32((int)(uint32_t)(in.n_positions - 1)));
    __m256i excess = _mm256_or_si256(high, _mm256_xor_si256(low, clamped));
    __m256i inside = _mm256_cmpeq_epi32(excess, _mm256_setzero_si256());

    __m256i blocks = _mm256_i32gather_epi32((const int *)in.set, _mm256_srli_epi32(clamped, 5),
                                            sizeof(vn_rank_block));
    __m256i to_top = _mm256_andnot_si256(clamped, _mm256_set1_epi32(31));
    __m256i hits = _mm256_and_si256(_mm256_sllv_epi32(blocks, to_top), inside);
    hits = _mm256_permute4x64_epi64(hits, 0xD8); /* the shuffles gave rows 0 1 4 5 2 3 6 7 */
    return (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(hits));
}

static VN_AVX512 VN_ALWAYS_INLINE uint64_t probe_eight_avx512(probe in, size_t first)
{
    __m512i words;
    if (in.is_wide)
        words = _mm512_loadu_si512((const int64_t *)in.words + first);
    else
        words = _mm512_cvtepi32_epi64(
            _mm256_loadu_si256((const void *)((const int32_t *)in.words + first)));
    __m512i positions = _mm512_sub_epi64(words, _mm512_set1_epi64(in.base));
    __m512i clamped = _mm512_min_epu64(positions, _mm512_set1_epi64((int64_t)in.n_positions - 1));
    __m512i blocks =
        _mm512_i64gather_epi64(_mm512_srli_epi64(clamped, 5), in.set, sizeof(vn_rank_block));
    __m512i bits = _mm512_srlv_epi64(blocks, _mm512_and_si512(clamped, _mm512_set1_epi64(31)));
    return _mm512_test_epi64_mask(bits, _mm512_set1_epi64(1)) &
           _mm512_cmpeq_epi64_mask(positions, clamped);
}

#define DEFINE_PROBE(bits, level, target)                                                          \
    static target void probe_##bits##_##level(const vn_rank_block *set, uint64_t n_positions,      \
                                              int64_t base, const int##bits##_t *words, size_t n,  \
                                              uint64_t *found)                                     \
    {                                                                                              \
        probe_with(probe_eight_##level, (probe){set, n_positions, base, words, (bits) == 64}, n,   \
                   found);                                                                         \
    }

DEFINE_PROBE(32, avx2, VN_AVX2)
DEFINE_PROBE(64, avx2, VN_AVX2)
DEFINE_PROBE(32, avx512, VN_AVX512)
DEFINE_PROBE(64, avx512, VN_AVX512)
#endif

void vn_choose_probe_kernels(vn_kernels *kernels)
{
    kernels->probe_32 = probe_32_portable;
    kernels->probe_64 = probe_64_portable;
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2) {
        kernels->probe_32 = probe_32_avx2;
        kernels->probe_64 = probe_64_avx2;
    }
    if (kernels->cpu >= VN_CPU_AVX512) {
        kernels->probe_32 = probe_32_avx512;
        kernels->probe_64 = probe_64_avx512;
    }
#endif
}
