/* simd/find.c - substring search.
 *
 * The vector versions test the needle's first and last bytes at many places at once, and compare
 * the whole only where both match. Once that has failed too often they hand over to memmem, which
 * is linear whatever the text. */
#include "simd/families.h"

static size_t find_from(vn_bytes haystack, vn_bytes needle, size_t start)
{
    const char *match =
        memmem(haystack.data + start, haystack.size - start, needle.data, needle.size);
    return match ? (size_t)(match - haystack.data) : SIZE_MAX;
}

static size_t find_portable(vn_bytes haystack, vn_bytes needle)
{
    if (needle.size == 0)
        return 0;
    return needle.size > haystack.size ? SIZE_MAX : find_from(haystack, needle, 0);
}

#if VN_X86_64
enum { MAX_FALSE_STARTS = 64 };

/* Bit i says whether text[i] is `byte`. */
typedef uint64_t byte_matcher(const char *text, char byte);

static VN_ALWAYS_INLINE size_t find_by_ends(byte_matcher *match, size_t stride, vn_bytes haystack,
                                            vn_bytes needle)
{
    if (needle.size == 0 || needle.size > haystack.size)
        return find_portable(haystack, needle);

    size_t last = needle.size - 1;
    size_t n_places = haystack.size - last;
    size_t false_starts = 0;
    for (size_t start = 0; start < n_places; start += stride) {
        const char *text = haystack.data + start;
        uint64_t places = match(text, needle.data[0]) & match(text + last, needle.data[last]);
        for (; places != 0; places &= places - 1) {
            size_t place = start + (size_t)__builtin_ctzll(places);
            if (place >= n_places)
                return SIZE_MAX;
            if (memcmp(haystack.data + place, needle.data, last) == 0)
                return place;
            if (++false_starts > MAX_FALSE_STARTS)
                return find_from(haystack, needle, place);
        }
    }
    return SIZE_MAX;
}

static VN_AVX2 VN_ALWAYS_INLINE uint64_t match_avx2(const char *text, char byte)
{
    __m256i loaded = _mm256_loadu_si256((const void *)text);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(loaded, _mm256_set1_epi8(byte)));
}

static VN_AVX2 size_t find_avx2(vn_bytes haystack, vn_bytes needle)
{
    return find_by_ends(match_avx2, 32, haystack, needle);
}

static VN_AVX512 VN_ALWAYS_INLINE uint64_t match_avx512(const char *text, char byte)
{
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(byte));
}

static VN_AVX512 size_t find_avx512(vn_bytes haystack, vn_bytes needle)
{
    return find_by_ends(match_avx512, 64, haystack, needle);
}
#endif

void vn_choose_find_kernels(vn_kernels *kernels)
{
    kernels->find = find_portable;
#if VN_X86_64
    if (kernels->cpu >= VN_CPU_AVX2)
        kernels->find = find_avx2;
    if (kernels->cpu >= VN_CPU_AVX512)
        kernels->find = find_avx512;
#endif
}
