/* simd/select.c - from a predicate's bytes to a bitmap, and from a bitmap to row numbers. */
#include "simd/families.h"

static void bytes_to_bits_portable(const uint8_t *bytes, size_t n, uint64_t *bits)
{
    for (size_t start = 0; start < n; start += 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i++)
            word |= (uint64_t)(bytes[start + i] != 0) << i;
        bits[start / 64] = word;
    }
}

/* The 64 bits from `start` on, without those from `n` on. */
static VN_ALWAYS_INLINE uint64_t word_at(const uint64_t *bits, size_t start, size_t n)
{
    uint64_t word = bits[start / 64];
    return n - start < 64 ? word & ((UINT64_C(1) << (n - start)) - 1) : word;
}

static size_t select_portable(const uint64_t *bits, size_t n, uint32_t *rows)
{
    size_t count = 0;
    for (size_t start = 0; start < n; start += 64)
        for (uint64_t word = word_at(bits, start, n); word != 0; word &= word - 1)
            rows[count++] = (uint32_t)start + (uint32_t)__builtin_ctzll(word);
    return count;
}

#if VN_X86_64
static VN_AVX2 VN_ALWAYS_INLINE uint64_t zero_bytes_avx2(const uint8_t *bytes)
{
    __m256i loaded = _mm256_loadu_si256((const void *)bytes);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(loaded, _mm256_setzero_si256()));
}

static VN_AVX2 void bytes_to_bits_avx2(const uint8_t *bytes, size_t n, uint64_t *bits)
{
    for (size_t i = 0; i < n; i += 64)
        bits[i / 64] = ~(zero_bytes_avx2(bytes + i) | zero_bytes_avx2(bytes + i + 32) << 32);
    vn_bits_trim(bits, n);
}

/* For each byte, the positions of its set bits, one in each byte. */
#define POSITION(byte, bit)                                                                        \
    ((uint64_t)(((byte) >> (bit)) & 1) * (bit) << 8 * __builtin_popcount((byte) % (1 << (bit))))
#define POSITIONS(b)                                                                               \
    (POSITION(b, 1) | POSITION(b, 2) | POSITION(b, 3) | POSITION(b, 4) | POSITION(b, 5) |          \
     POSITION(b, 6) | POSITION(b, 7))
#define POSITIONS_4(b) POSITIONS(b), POSITIONS((b) + 1), POSITIONS((b) + 2), POSITIONS((b) + 3)
#define POSITIONS_16(b)                                                                            \
    POSITIONS_4(b), POSITIONS_4((b) + 4), POSITIONS_4((b) + 8), POSITIONS_4((b) + 12)
#define POSITIONS_64(b)                                                                            \
    POSITIONS_16(b), POSITIONS_16((b) + 16), POSITIONS_16((b) + 32), POSITIONS_16((b) + 48)

static const uint64_t set_positions[256] = {POSITIONS_64(0), POSITIONS_64(64), POSITIONS_64(128),
                                            POSITIONS_64(192)};

enum { FEW_BITS = 4 };

/* Always writes FEW_BITS rows: a loop that ends with the bits would be mispredicted. */
static VN_ALWAYS_INLINE void list_few(uint64_t word, size_t start, uint32_t *rows)
{
    for (size_t i = 0; i < FEW_BITS; i++) {
        rows[i] = (uint32_t)(start + (size_t)__builtin_ctzll(word | UINT64_C(1) << 63));
        word &= word - 1;
    }
}

static VN_AVX2 VN_ALWAYS_INLINE void list_many_avx2(uint64_t word, size_t start, uint32_t *rows)
{
    __m256i base = _mm256_set1_epi32((int)start);
    for (size_t i = 0; i < 8; i++, word >>= 8) {
        __m128i positions = _mm_loadl_epi64((const void *)&set_positions[word & 0xFF]);
        _mm256_storeu_si256((void *)rows, _mm256_add_epi32(base, _mm256_cvtepu8_epi32(positions)));
        rows += __builtin_popcountll(word & 0xFF);
        base = _mm256_add_epi32(base, _mm256_set1_epi32(8));
    }
}

typedef void bit_lister(uint64_t word, size_t start, uint32_t *rows);

static VN_ALWAYS_INLINE size_t select_with(bit_lister *list_many, const uint64_t *bits, size_t n,
                                           uint32_t *rows)
{
    size_t count = 0;
    for (size_t start = 0; start < n; start += 64) {
        uint64_t word = word_at(bits, start, n);
        size_t n_set = (size_t)__builtin_popcountll(word);
        if (n_set <= FEW_BITS)
            list_few(word, start, rows + count);
        else
            list_many(word, start, rows + count);
        count += n_set;
    }
    return count;
}

static VN_AVX2 size_t select_avx2(const uint64_t *bits, size_t n, uint32_t *rows)
{
    return select_with(list_many_avx2, bits, n, rows);
}

static VN_AVX512 void bytes_to_bits_avx512(const uint8_t *bytes, size_t n, uint64_t *bits)
{
    for (size_t i = 0; i < n; i += 64) {
        __m512i loaded = _mm512_loadu_si512(bytes + i);
        bits[i / 64] = _mm512_test_epi8_mask(loaded, loaded);
    }
    vn_bits_trim(bits, n);
}

/* Compresses in a register and then stores: compressing to memory is microcoded on Zen 4. */
static VN_AVX512 VN_ALWAYS_INLINE void list_many_avx512(uint64_t word, size_t start, uint32_t *rows)
{
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (size_t i = 0; i < 64; i += 16) {
        uint16_t set = (uint16_t)(word >> i);
        __m512i numbers = _mm512_add_epi32(lanes, _mm512_set1_epi32((int)(start + i)));
        _mm512_storeu_si512(rows, _mm512_maskz_compress_epi32(set, numbers));
        rows += __builtin_popcount(set);
    }
}

static VN_AVX512 size_t select_avx512(const uint64_t *bits, size_t n, uint32_t *rows)
{
    return select_with(list_many_avx512, bits, n, rows);
}
#endif

void vn_choose_select_kernels(vn_kernels *kernels)
{
    kernels->bytes_to_bits = bytes_to_bits_portable;
    kernels->select = select_portable;
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2) {
        kernels->bytes_to_bits = bytes_to_bits_avx2;
        kernels->select = select_avx2;
    }
    if (kernels->cpu >= VN_CPU_AVX512) {
        kernels->bytes_to_bits = bytes_to_bits_avx512;
        kernels->select = select_avx512;
    }
#endif
}
