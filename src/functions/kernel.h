/* functions/kernel.h - a function over whole vectors, and how one derives from a per-value body.
 *
 * vn_bound_apply deals with dictionaries, with calls on constants only, and with the NULL
 * arguments of strict functions, so no kernel has to. */
#ifndef VN_FUNCTIONS_KERNEL_H
#define VN_FUNCTIONS_KERNEL_H

#include "data/column.h"
#include "functions/function.h"

typedef struct {
    const vn_bound *bound;
    vn_mode mode;
    void *state; /* the bound's */
    const vn_scratch *scratch;
    size_t n_rows;
    size_t n_arguments;
    const vn_vector *arguments; /* flat or constant; also narrow with VN_TAKES_NARROW */

    /* The rows that matter: active, and for a strict function without a NULL argument. NULL means
     * all. The others hold junk, must not raise, and need only a result that is safe to read. */
    const uint64_t *live;
    vn_error *err;
} vn_invocation;

/* Sets all of `*out`. A strict function's validity need only show the NULLs that it adds. */
typedef vn_status vn_kernel(const vn_invocation *call, vn_vector *out);

struct vn_bound {
    vn_kernel *kernel;
    unsigned flags;
    const vn_type *type;
    vn_mode mode;
    const vn_environment *environment;
    void *state;           /* belongs to one thread: a compiled pattern, a time zone, a set */
    bool reads_first_only; /* binding took in all the other arguments */
};

static inline bool vn_is_live(const vn_invocation *call, size_t row)
{
    return !call->live || vn_bit_get(call->live, row);
}

/* How a body ends. */
typedef enum {
    VN_VALUE,
    VN_NULL,
    VN_FAULT, /* call->err says why */
} vn_outcome;

/* A bad value that is an error in ANSI mode, and otherwise NULL. */
#define VN_BAD_VALUE(call, ...)                                                                    \
    ((call)->mode == VN_MODE_ANSI ? VN_FAIL(call, __VA_ARGS__) : VN_NULL)

/* An error in every mode. */
#define VN_FAIL(call, ...) (VN_RAISE((call)->err, __VA_ARGS__) == VN_OK ? VN_NULL : VN_FAULT)

/* The first parameter of a body that has no use for it. */
#define VN_NO_CALL VN_MAYBE_UNUSED const vn_invocation *call

/* Room for a string result whose size depends on the data. NULL means: return VN_FAULT. */
char *vn_result_bytes(const vn_invocation *call, size_t size);

/* Reading an argument. A body declares each as a C type:
 *   int8_t (also booleans), int16_t, int32_t, int64_t, float, double, vn_calendar_interval
 *   vn_word    any type that fits a word
 *   vn_real    a float or a double
 *   vn_i128    a decimal of any precision, unscaled
 *   vn_bytes   a string or binary
 *   vn_value   anything, NULL included */

static inline size_t vn_slot(const vn_vector *vector, size_t row)
{
    return vector->encoding == VN_CONSTANT ? 0 : row;
}

#define VN_PLAIN_TYPES(X)                                                                          \
    X(int8_t) X(int16_t) X(int32_t) X(int64_t) X(float) X(double) X(vn_calendar_interval)

#define X(type)                                                                                    \
    static inline type vn_load_##type(const vn_vector *vector, size_t row)                         \
    {                                                                                              \
        return VN_VALUES(vector, type)[vn_slot(vector, row)];                                      \
    }                                                                                              \
    static inline void vn_store_##type(vn_vector *vector, size_t row, type value)                  \
    {                                                                                              \
        VN_VALUES(vector, type)[row] = value;                                                      \
    }
VN_PLAIN_TYPES(X)
#undef X

typedef int64_t vn_word;
typedef double vn_real;

static inline vn_word vn_load_vn_word(const vn_vector *vector, size_t row)
{
    switch (vector->type->layout) {
    case VN_LAYOUT_I8:
        return vn_load_int8_t(vector, row);
    case VN_LAYOUT_I16:
        return vn_load_int16_t(vector, row);
    case VN_LAYOUT_I32:
        return vn_load_int32_t(vector, row);
    default:
        return vn_load_int64_t(vector, row);
    }
}

/* Keeps the low bits, as the JVM does. */
static inline void vn_store_vn_word(vn_vector *vector, size_t row, vn_word value)
{
    switch (vector->type->layout) {
    case VN_LAYOUT_I8:
        vn_store_int8_t(vector, row, (int8_t)value);
        break;
    case VN_LAYOUT_I16:
        vn_store_int16_t(vector, row, (int16_t)value);
        break;
    case VN_LAYOUT_I32:
        vn_store_int32_t(vector, row, (int32_t)value);
        break;
    default:
        vn_store_int64_t(vector, row, value);
    }
}

static inline vn_real vn_load_vn_real(const vn_vector *vector, size_t row)
{
    bool is_float = vector->type->layout == VN_LAYOUT_F32;
    return is_float ? vn_load_float(vector, row) : vn_load_double(vector, row);
}

static inline void vn_store_vn_real(vn_vector *vector, size_t row, vn_real value)
{
    if (vector->type->layout == VN_LAYOUT_F32)
        vn_store_float(vector, row, (float)value);
    else
        vn_store_double(vector, row, value);
}

static inline vn_i128 vn_load_vn_i128(const vn_vector *vector, size_t row)
{
    if (vector->type->layout == VN_LAYOUT_I64 || vector->encoding == VN_NARROW)
        return vn_load_int64_t(vector, row);
    return VN_VALUES(vector, vn_i128)[vn_slot(vector, row)];
}

static inline void vn_store_vn_i128(vn_vector *vector, size_t row, vn_i128 value)
{
    if (vector->type->layout == VN_LAYOUT_I64)
        VN_VALUES(vector, int64_t)[row] = (int64_t)value;
    else
        VN_VALUES(vector, vn_i128)[row] = value;
}

static inline vn_bytes vn_load_vn_bytes(const vn_vector *vector, size_t row)
{
    return vn_string_bytes(&VN_VALUES(vector, vn_string)[vn_slot(vector, row)]);
}

/* The bytes must be part of an argument, or lie in the scratch arena or the bound's. */
static inline void vn_store_vn_bytes(vn_vector *vector, size_t row, vn_bytes value)
{
    VN_VALUES(vector, vn_string)[row] = vn_string_view(value.data, value.size);
}

static inline vn_value vn_load_vn_value(const vn_vector *vector, size_t row)
{
    return vn_vector_value(vector, row);
}

/* A value that is neither NULL nor nested. */
static inline void vn_store_value(vn_vector *vector, size_t row, const vn_value *value)
{
    vn_layout layout = vector->type->layout;
    if (layout == VN_LAYOUT_I128 || vector->type->id == VN_TYPE_DECIMAL)
        vn_store_vn_i128(vector, row, value->decimal);
    else if (layout == VN_LAYOUT_STRING)
        vn_store_vn_bytes(vector, row, value->bytes);
    else if (vn_type_is_floating(vector->type))
        vn_store_vn_real(vector, row, value->real);
    else
        vn_store_vn_word(vector, row, value->integer);
}

/* VN_ARGUMENT(call, 1, int32_t, row) */
#define VN_ARGUMENT(call, index, type, row) vn_load_##type(&(call)->arguments[index], row)

/* Computes one live row and, if it gives a value, stores that in `out`. */
typedef vn_outcome vn_row_function(const vn_invocation *call, size_t row, vn_vector *out);

/* A flat result of zeros, without NULLs, of a type that is not nested. */
vn_vector vn_result_new(const vn_invocation *call);
void vn_result_set_null(const vn_invocation *call, vn_vector *out, size_t row);

static VN_ALWAYS_INLINE vn_status vn_for_live_rows(const vn_invocation *call,
                                                   vn_row_function *compute, vn_vector *out)
{
    *out = vn_result_new(call);
    for (size_t row = 0; row < call->n_rows; row++) {
        vn_outcome outcome = vn_is_live(call, row) ? compute(call, row, out) : VN_VALUE;
        if (VN_UNLIKELY(outcome == VN_FAULT))
            return VN_FAILED;
        if (VN_UNLIKELY(outcome == VN_NULL))
            vn_result_set_null(call, out, row);
    }
    return VN_OK;
}

/* VN_KERNEL_2(vn_left, vn_bytes, vn_bytes, int32_t) defines vn_left_kernel from the body
 *     vn_outcome vn_left(const vn_invocation *call, vn_bytes text, int32_t count, vn_bytes *out)
 * The result's type comes first. With VN_KERNEL_N the body is (call, row, out), and reads any
 * number of arguments by VN_ARGUMENT. */
#define VN_KERNEL(body, R, ...)                                                                    \
    static VN_ALWAYS_INLINE vn_outcome body##_row(const vn_invocation *call, size_t row,           \
                                                  vn_vector *out)                                  \
    {                                                                                              \
        R result = {0};                                                                            \
        vn_outcome outcome = body(call, __VA_ARGS__, &result);                                     \
        if (outcome == VN_VALUE)                                                                   \
            vn_store_##R(out, row, result);                                                        \
        return outcome;                                                                            \
    }                                                                                              \
    static vn_status body##_kernel(const vn_invocation *call, vn_vector *out)                      \
    {                                                                                              \
        return vn_for_live_rows(call, body##_row, out);                                            \
    }

#define VN_AT(index, type) VN_ARGUMENT(call, index, type, row)
#define VN_KERNEL_N(body, R) VN_KERNEL(body, R, row)
#define VN_KERNEL_1(body, R, A) VN_KERNEL(body, R, VN_AT(0, A))
#define VN_KERNEL_2(body, R, A, B) VN_KERNEL(body, R, VN_AT(0, A), VN_AT(1, B))
#define VN_KERNEL_3(body, R, A, B, C) VN_KERNEL(body, R, VN_AT(0, A), VN_AT(1, B), VN_AT(2, C))
#define VN_KERNEL_4(body, R, A, B, C, D)                                                           \
    VN_KERNEL(body, R, VN_AT(0, A), VN_AT(1, B), VN_AT(2, C), VN_AT(3, D))

/* For a result of any type. `*out` comes as a NULL, and may be left or made one. */
typedef vn_outcome vn_value_function(const vn_invocation *call, size_t row, vn_value *out);

VN_MUST_USE vn_status vn_compute_values(const vn_invocation *call, vn_value_function *compute,
                                        vn_vector *out);

#define VN_VALUE_KERNEL(body)                                                                      \
    static vn_status body##_kernel(const vn_invocation *call, vn_vector *out)                      \
    {                                                                                              \
        return vn_compute_values(call, body, out);                                                 \
    }

#endif
