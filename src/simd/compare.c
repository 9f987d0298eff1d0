/* simd/compare.c - comparisons of two columns, or of a column and a constant, as bytes.
 *
 * All six comparisons are "equal", "less" or "greater", perhaps negated. Each level has one loop,
 * which is inlined for each type, relation and kind of right side. */
#include "simd/families.h"

typedef enum { I32, I64, F64 } element_type;

typedef struct {
    element_type type;
    bool b_is_constant;
    const void *a;
    const void *b;
    vn_comparison relation; /* VN_EQUAL, VN_LESS or VN_GREATER */
    bool negated;
} operands;

typedef void compare_loop(operands in, size_t n, uint8_t *out);

static VN_ALWAYS_INLINE void run(compare_loop *loop, vn_comparison how, operands in, size_t n,
                                 uint8_t *out)
{
    in.negated = how == VN_NOT_EQUAL || how == VN_LESS_OR_EQUAL || how == VN_GREATER_OR_EQUAL;
    if (how == VN_EQUAL || how == VN_NOT_EQUAL) {
        in.relation = VN_EQUAL;
        loop(in, n, out);
    } else if (how == VN_LESS || how == VN_GREATER_OR_EQUAL) {
        in.relation = VN_LESS;
        loop(in, n, out);
    } else {
        in.relation = VN_GREATER;
        loop(in, n, out);
    }
}

#define DEFINE_PAIR(level, target, suffix, element, type)                                          \
    static target void compare_##suffix##_##level(vn_comparison how, const element a[],            \
                                                  const element b[], size_t n, uint8_t *out)       \
    {                                                                                              \
        run(loop_##level, how, (operands){type, false, a, b}, n, out);                             \
    }                                                                                              \
    static target void compare_##suffix##_constant_##level(vn_comparison how, const element a[],   \
                                                           element b, size_t n, uint8_t *out)      \
    {                                                                                              \
        run(loop_##level, how, (operands){type, true, a, &b}, n, out);                             \
    }

#define DEFINE_LEVEL(level, target)                                                                \
    DEFINE_PAIR(level, target, i32, int32_t, I32)                                                  \
    DEFINE_PAIR(level, target, i64, int64_t, I64)                                                  \
    DEFINE_PAIR(level, target, f64, double, F64)                                                   \
    static void choose_##level(vn_kernels *kernels)                                                \
    {                                                                                              \
        kernels->compare_i32 = compare_i32_##level;                                                \
        kernels->compare_i64 = compare_i64_##level;                                                \
        kernels->compare_f64 = compare_f64_##level;                                                \
        kernels->compare_i32_constant = compare_i32_constant_##level;                              \
        kernels->compare_i64_constant = compare_i64_constant_##level;                              \
        kernels->compare_f64_constant = compare_f64_constant_##level;                              \
    }

static VN_ALWAYS_INLINE bool integers_relate(vn_comparison relation, int64_t a, int64_t b)
{
    if (relation == VN_EQUAL)
        return a == b;
    return relation == VN_LESS ? a < b : a > b;
}

static VN_ALWAYS_INLINE bool doubles_relate(vn_comparison relation, double a, double b)
{
    if (a != a || b != b)
        return integers_relate(relation, a != a, b != b);
    return integers_relate(relation, a > b, a < b);
}

static VN_ALWAYS_INLINE void compare_rows(operands in, size_t first, size_t n, uint8_t *out)
{
    for (size_t i = first; i < n; i++) {
        size_t j = in.b_is_constant ? 0 : i;
        bool holds;
        if (in.type == I32)
            holds = integers_relate(in.relation, ((const int32_t *)in.a)[i],
                                    ((const int32_t *)in.b)[j]);
        else if (in.type == I64)
            holds = integers_relate(in.relation, ((const int64_t *)in.a)[i],
                                    ((const int64_t *)in.b)[j]);
        else
            holds =
                doubles_relate(in.relation, ((const double *)in.a)[i], ((const double *)in.b)[j]);
        out[i] = holds != in.negated;
    }
}

static VN_ALWAYS_INLINE void loop_portable(operands in, size_t n, uint8_t *out)
{
    compare_rows(in, 0, n, out);
}

DEFINE_LEVEL(portable, )

#if VN_X86_64
static VN_AVX2 VN_ALWAYS_INLINE __m256i relate_doubles_avx2(bool equal, __m256d a, __m256d b)
{
    __m256d a_is_nan = _mm256_cmp_pd(a, a, _CMP_UNORD_Q);
    if (equal) {
        __m256d both_nan = _mm256_and_pd(a_is_nan, _mm256_cmp_pd(b, b, _CMP_UNORD_Q));
        return _mm256_castpd_si256(_mm256_or_pd(_mm256_cmp_pd(a, b, _CMP_EQ_OQ), both_nan));
    }
    return _mm256_castpd_si256(_mm256_andnot_pd(a_is_nan, _mm256_cmp_pd(a, b, _CMP_NGE_UQ)));
}

/* All ones in each lane where the relation holds, for the 32 bytes at `offset`. */
static VN_AVX2 VN_ALWAYS_INLINE __m256i relate_avx2(operands in, __m256i constant, size_t offset)
{
    __m256i a = _mm256_loadu_si256((const void *)((const char *)in.a + offset));
    __m256i b = constant;
    if (!in.b_is_constant)
        b = _mm256_loadu_si256((const void *)((const char *)in.b + offset));
    __m256i low = in.relation == VN_GREATER ? b : a;
    __m256i high = in.relation == VN_GREATER ? a : b;
    bool equal = in.relation == VN_EQUAL;
    if (in.type == I32)
        return equal ? _mm256_cmpeq_epi32(a, b) : _mm256_cmpgt_epi32(high, low);
    if (in.type == I64)
        return equal ? _mm256_cmpeq_epi64(a, b) : _mm256_cmpgt_epi64(high, low);
    return relate_doubles_avx2(equal, _mm256_castsi256_pd(low), _mm256_castsi256_pd(high));
}

/* Rows [row, row + 8) in 32-bit lanes. Rows of 64 bits come in the order 0 1 4 5 2 3 6 7. */
static VN_AVX2 VN_ALWAYS_INLINE __m256i eight_rows_avx2(operands in, __m256i constant, size_t row)
{
    if (in.type == I32)
        return relate_avx2(in, constant, row * 4);
    return _mm256_packs_epi32(relate_avx2(in, constant, row * 8),
                              relate_avx2(in, constant, row * 8 + 32));
}

static VN_ALWAYS_INLINE int64_t constant_bits(operands in)
{
    int64_t bits = 0;
    if (in.b_is_constant)
        memcpy(&bits, in.b, in.type == I32 ? sizeof(int32_t) : sizeof(int64_t));
    return in.type == I32 ? (int64_t)((uint64_t)bits << 32 | (uint64_t)bits) : bits;
}

static VN_AVX2 VN_ALWAYS_INLINE void loop_avx2(operands in, size_t n, uint8_t *out)
{
    __m256i constant = _mm256_set1_epi64x(constant_bits(in));
    __m256i negation = _mm256_set1_epi8((char)in.negated);
    __m256i group_order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    __m256i row_order = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15));
    size_t i = 0;
    for (; i + 32 <= n; i += 32) {
        __m256i low = _mm256_packs_epi32(eight_rows_avx2(in, constant, i),
                                         eight_rows_avx2(in, constant, i + 8));
        __m256i high = _mm256_packs_epi32(eight_rows_avx2(in, constant, i + 16),
                                          eight_rows_avx2(in, constant, i + 24));
        __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), group_order);
        if (in.type != I32)
            bytes = _mm256_shuffle_epi8(bytes, row_order);
        bytes = _mm256_xor_si256(_mm256_abs_epi8(bytes), negation);
        _mm256_storeu_si256((void *)(out + i), bytes);
    }
    compare_rows(in, i, n, out);
}

DEFINE_LEVEL(avx2, VN_AVX2)

static VN_AVX512 VN_ALWAYS_INLINE uint64_t relate_doubles_avx512(bool equal, __m512d a, __m512d b)
{
    uint64_t a_is_nan = _mm512_cmp_pd_mask(a, a, _CMP_UNORD_Q);
    if (equal)
        return _mm512_cmp_pd_mask(a, b, _CMP_EQ_OQ) |
               (a_is_nan & _mm512_cmp_pd_mask(b, b, _CMP_UNORD_Q));
    return ~a_is_nan & _mm512_cmp_pd_mask(a, b, _CMP_NGE_UQ);
}

/* A bit for each row in the 64 bytes at `offset`. */
static VN_AVX512 VN_ALWAYS_INLINE uint64_t relate_avx512(operands in, __m512i constant,
                                                         size_t offset)
{
    __m512i a = _mm512_loadu_si512((const char *)in.a + offset);
    __m512i b = in.b_is_constant ? constant : _mm512_loadu_si512((const char *)in.b + offset);
    __m512i low = in.relation == VN_GREATER ? b : a;
    __m512i high = in.relation == VN_GREATER ? a : b;
    bool equal = in.relation == VN_EQUAL;
    if (in.type == I32)
        return equal ? _mm512_cmpeq_epi32_mask(a, b) : _mm512_cmpgt_epi32_mask(high, low);
    if (in.type == I64)
        return equal ? _mm512_cmpeq_epi64_mask(a, b) : _mm512_cmpgt_epi64_mask(high, low);
    return relate_doubles_avx512(equal, _mm512_castsi512_pd(low), _mm512_castsi512_pd(high));
}

static VN_AVX512 VN_ALWAYS_INLINE void loop_avx512(operands in, size_t n, uint8_t *out)
{
    __m512i constant = _mm512_set1_epi64(constant_bits(in));
    uint64_t negation = in.negated ? UINT64_MAX : 0;
    size_t width = in.type == I32 ? sizeof(int32_t) : sizeof(int64_t);
    size_t i = 0;
    for (; i + 64 <= n; i += 64) {
        uint64_t bits = 0;
        for (size_t row = 0; row < 64; row += sizeof(__m512i) / width)
            bits |= relate_avx512(in, constant, (i + row) * width) << row;
        _mm512_storeu_si512(out + i, _mm512_maskz_set1_epi8(bits ^ negation, 1));
    }
    compare_rows(in, i, n, out);
}

DEFINE_LEVEL(avx512, VN_AVX512)
#endif

void vn_choose_compare_kernels(vn_kernels *kernels)
{
    choose_portable(kernels);
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2)
        choose_avx2(kernels);
    if (kernels->cpu >= VN_CPU_AVX512)
        choose_avx512(kernels);
#endif
}
