/* tests/simd/emulated_avx512_test.c - runs the AVX-512 kernels' source on any processor.
 *
 * The files of src/simd are compiled a second time here, with SIMDe's plain C in the place of the
 * instructions. These definitions are then linked instead of the engine's. */
#include "base/cpu.h"

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>

/* Three intrinsics that SIMDe 0.7 lacks, each as two of the AVX2 one. */
#define HALVES(low, high) _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1)
#define WIDEN(convert, v)                                                                          \
    HALVES(convert(_mm256_castsi256_si128(v)), convert(_mm256_extracti128_si256(v, 1)))
#define GATHER_HALF(at, half, base, scale)                                                         \
    _mm256_i64gather_epi64((const void *)(base), _mm512_extracti64x4_epi64(at, half), scale)
#undef _mm512_cvtepi32_epi64
#undef _mm512_cvtepu32_epi64
#undef _mm512_i64gather_epi64
#define _mm512_cvtepi32_epi64(v) WIDEN(_mm256_cvtepi32_epi64, v)
#define _mm512_cvtepu32_epi64(v) WIDEN(_mm256_cvtepu32_epi64, v)
#define _mm512_i64gather_epi64(at, base, scale)                                                    \
    HALVES(GATHER_HALF(at, 0, base, scale), GATHER_HALF(at, 1, base, scale))

#define VN_EMULATED_INTRINSICS
#undef VN_X86_64
#undef VN_AVX2
#undef VN_AVX512
#define VN_X86_64 1
#define VN_AVX2
#define VN_AVX512

#include "simd/compare.c"
#include "simd/find.c"
#include "simd/gather.c"
#include "simd/hash.c"
#include "simd/kernels.c"
#include "simd/probe.c"
#include "simd/select.c"
#include "simd/unpack.c"

#include "simd/kernel_properties.h"

int main(void)
{
    return run_kernel_tests("avx512, emulated", VN_CPU_AVX512);
}
