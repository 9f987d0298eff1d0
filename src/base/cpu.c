/* base/cpu.c - asks the compiler's runtime and the kernel. */
#include "base/cpu.h"

#include <sched.h>

vn_cpu vn_cpu_detect(void)
{
#if VN_X86_64
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
        return VN_CPU_PORTABLE;
    bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return avx512 ? VN_CPU_AVX512 : VN_CPU_AVX2;
#else
    return VN_CPU_PORTABLE;
#endif
}

const char *vn_cpu_name(vn_cpu cpu)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[cpu];
}

size_t vn_cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}
