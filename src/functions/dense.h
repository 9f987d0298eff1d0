/* functions/dense.h - loops without branches, which the compiler vectorises for each CPU level.
 *
 * They run over every slot, live or not, and only report that some slot may have gone wrong. The
 * caller then starts again with the per-value body, which defines the answer. */
#ifndef VN_FUNCTIONS_DENSE_H
#define VN_FUNCTIONS_DENSE_H

#include "functions/function.h"

/* From the always-inline `R name_loop(Job)`, defines `static R name(vn_cpu, Job)`. */
#if VN_X86_64
#define VN_FOR_EACH_CPU(R, name, Job)                                                              \
    static VN_AVX2 R name##_avx2(Job job)                                                          \
    {                                                                                              \
        return name##_loop(job);                                                                   \
    }                                                                                              \
    static VN_AVX512 R name##_avx512(Job job)                                                      \
    {                                                                                              \
        return name##_loop(job);                                                                   \
    }                                                                                              \
    static R name(vn_cpu cpu, Job job)                                                             \
    {                                                                                              \
        if (cpu == VN_CPU_PORTABLE)                                                                \
            return name##_loop(job);                                                               \
        return cpu == VN_CPU_AVX2 ? name##_avx2(job) : name##_avx512(job);                         \
    }
#else
#define VN_FOR_EACH_CPU(R, name, Job)                                                              \
    static R name(VN_MAYBE_UNUSED vn_cpu cpu, Job job)                                             \
    {                                                                                              \
        return name##_loop(job);                                                                   \
    }
#endif

/* |word|, less one when negative. ORed together, these bound the values of a batch. */
static inline uint64_t vn_magnitude(int64_t word)
{
    return (uint64_t)(word ^ (word >> 63));
}

typedef struct {
    const void *values;
    bool is_constant;
} vn_operand;

static inline vn_operand vn_operand_of(const vn_vector *vector)
{
    return (vn_operand){vector->values, vector->encoding == VN_CONSTANT};
}

/* out[i] = a[i] <op> b[i] for I32, I64 or F64; only doubles divide. Integers wrap. Returns false
 * when one did, or when a divisor was zero. */
bool vn_dense_arithmetic(vn_cpu cpu, vn_operator op, vn_layout layout, vn_operand a, vn_operand b,
                         size_t n, void *out);

/* A flat, constant or narrow decimal as int64_t, when it is held as such or is a small constant. */
bool vn_decimal_operand(const vn_vector *decimals, vn_operand *out);

#endif
