/* functions/dense.c - the arithmetic loops. Each is written once, and inlining specialises it. */
#include "functions/dense.h"

typedef struct {
    vn_operator op;
    vn_layout layout;
    vn_operand a;
    vn_operand b;
    size_t n;
    void *out;
} arithmetic_job;

#define OPERAND(operand, type, i) ((const type *)(operand).values)[(operand).is_constant ? 0 : (i)]

static VN_ALWAYS_INLINE bool loop_i32(arithmetic_job job, int32_t *restrict out)
{
    uint64_t faults = 0;
    for (size_t i = 0; i < job.n; i++) {
        int64_t a = OPERAND(job.a, int32_t, i);
        int64_t b = OPERAND(job.b, int32_t, i);
        int64_t exact = job.op == VN_OP_ADD ? a + b : job.op == VN_OP_SUBTRACT ? a - b : a * b;
        out[i] = (int32_t)exact;
        faults |= (uint64_t)(exact - INT32_MIN);
    }
    return faults <= UINT32_MAX;
}

static VN_ALWAYS_INLINE bool sum_i64(arithmetic_job job, int64_t *restrict out)
{
    int64_t faults = 0; /* in the sign bit */
    for (size_t i = 0; i < job.n; i++) {
        int64_t a = OPERAND(job.a, int64_t, i);
        int64_t b = OPERAND(job.b, int64_t, i);
        bool adds = job.op == VN_OP_ADD;
        out[i] = (int64_t)(adds ? (uint64_t)a + (uint64_t)b : (uint64_t)a - (uint64_t)b);
        faults |= (a ^ out[i]) & (adds ? ~(a ^ b) : a ^ b);
    }
    return faults >= 0;
}

static bool products_fit(arithmetic_job job)
{
    bool overflows = false;
    for (size_t i = 0; i < job.n; i++) {
        int64_t product;
        overflows |= __builtin_mul_overflow(OPERAND(job.a, int64_t, i), OPERAND(job.b, int64_t, i),
                                            &product);
    }
    return !overflows;
}

/* No vector instruction reports a product's overflow, but the operands' sizes can rule it out. */
static VN_ALWAYS_INLINE bool multiply_i64(arithmetic_job job, int64_t *restrict out)
{
    uint64_t a_bound = 0;
    uint64_t b_bound = 0;
    for (size_t i = 0; i < job.n; i++) {
        int64_t a = OPERAND(job.a, int64_t, i);
        int64_t b = OPERAND(job.b, int64_t, i);
        out[i] = (int64_t)((uint64_t)a * (uint64_t)b);
        a_bound |= vn_magnitude(a);
        b_bound |= vn_magnitude(b);
    }
    return (vn_u128)(a_bound + 1) * (b_bound + 1) <= INT64_MAX || products_fit(job);
}

static VN_ALWAYS_INLINE bool loop_f64(arithmetic_job job, double *restrict out)
{
    int64_t n_zeros = 0;
    for (size_t i = 0; i < job.n; i++) {
        double a = OPERAND(job.a, double, i);
        double b = OPERAND(job.b, double, i);
        if (job.op == VN_OP_DIVIDE) {
            out[i] = a / b;
            n_zeros += b == 0;
        } else {
            out[i] = job.op == VN_OP_ADD ? a + b : job.op == VN_OP_SUBTRACT ? a - b : a * b;
        }
    }
    return n_zeros == 0;
}

static VN_ALWAYS_INLINE bool for_operator(arithmetic_job job, vn_operator op)
{
    job.op = op;
    if (job.layout == VN_LAYOUT_F64 || op == VN_OP_DIVIDE)
        return loop_f64(job, job.out);
    if (job.layout == VN_LAYOUT_I32)
        return loop_i32(job, job.out);
    return op == VN_OP_MULTIPLY ? multiply_i64(job, job.out) : sum_i64(job, job.out);
}

static VN_ALWAYS_INLINE bool for_shape(arithmetic_job job, bool a_is_constant, bool b_is_constant)
{
    job.a.is_constant = a_is_constant;
    job.b.is_constant = b_is_constant;
    switch (job.op) {
    case VN_OP_ADD:
        return for_operator(job, VN_OP_ADD);
    case VN_OP_SUBTRACT:
        return for_operator(job, VN_OP_SUBTRACT);
    case VN_OP_MULTIPLY:
        return for_operator(job, VN_OP_MULTIPLY);
    default:
        return for_operator(job, VN_OP_DIVIDE);
    }
}

static VN_ALWAYS_INLINE bool arithmetic_loop(arithmetic_job job)
{
    if (job.a.is_constant)
        return for_shape(job, true, false);
    return job.b.is_constant ? for_shape(job, false, true) : for_shape(job, false, false);
}

VN_FOR_EACH_CPU(bool, arithmetic, arithmetic_job)

bool vn_dense_arithmetic(vn_cpu cpu, vn_operator op, vn_layout layout, vn_operand a, vn_operand b,
                         size_t n, void *out)
{
    assert(n == 1 || !a.is_constant || !b.is_constant);
    return arithmetic(cpu, (arithmetic_job){op, layout, a, b, n, out});
}

bool vn_decimal_operand(const vn_vector *decimals, vn_operand *out)
{
    *out = vn_operand_of(decimals);
    if (decimals->type->layout == VN_LAYOUT_I64 || decimals->encoding == VN_NARROW)
        return true;
    /* Little-endian: the low word of a constant comes first. */
    return out->is_constant && *VN_VALUES(decimals, vn_i128) == *VN_VALUES(decimals, int64_t);
}
