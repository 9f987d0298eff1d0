/* base/cpu.h - what the processor offers. */
#ifndef VN_BASE_CPU_H
#define VN_BASE_CPU_H

#include "base/compiler.h"

/* Each level includes those before it. */
typedef enum {
    VN_CPU_PORTABLE,
    VN_CPU_AVX2,
    VN_CPU_AVX512,
} vn_cpu;

#if defined(__x86_64__)
#define VN_X86_64 1
#define VN_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define VN_AVX512 __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")))
#else
#define VN_X86_64 0
#endif

vn_cpu vn_cpu_detect(void);

/* "portable", "avx2" or "avx512". */
const char *vn_cpu_name(vn_cpu cpu);

/* The cores that this process may run on. */
size_t vn_cpu_count(void);

#endif
