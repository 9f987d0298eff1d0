/* functions/scalar/comparison.c - picks the fastest loop for the layout. */
#include "functions/scalar/comparison.h"

#include "functions/dense.h"

/* Whether `how` holds for an order of -1, 0 or 1. */
static inline bool holds(vn_comparison how, int order)
{
    static const bool table[][3] = {
        [VN_EQUAL] = {0, 1, 0},   [VN_NOT_EQUAL] = {1, 0, 1},
        [VN_LESS] = {1, 0, 0},    [VN_LESS_OR_EQUAL] = {1, 1, 0},
        [VN_GREATER] = {0, 0, 1}, [VN_GREATER_OR_EQUAL] = {0, 1, 1},
    };
    return table[how][1 + (order > 0) - (order < 0)];
}

static vn_comparison mirrored(vn_comparison how)
{
    static const vn_comparison table[] = {
        VN_EQUAL, VN_NOT_EQUAL, VN_GREATER, VN_GREATER_OR_EQUAL, VN_LESS, VN_LESS_OR_EQUAL};
    return table[how];
}

static void compare_words(const vn_kernels *kernels, vn_comparison how, const int64_t *a,
                          vn_operand b, size_t n, uint8_t *out)
{
    if (b.is_constant)
        kernels->compare_i64_constant(how, a, *(const int64_t *)b.values, n, out);
    else
        kernels->compare_i64(how, a, b.values, n, out);
}

static void compare_decimals(const vn_kernels *kernels, vn_comparison how, const vn_vector *a,
                             const vn_vector *b, size_t n, uint8_t *out)
{
    vn_operand left;
    vn_operand right;
    if (vn_decimal_operand(a, &left) && vn_decimal_operand(b, &right)) {
        compare_words(kernels, how, left.values, right, n, out);
        return;
    }
    for (size_t i = 0; i < n; i++) {
        vn_i128 x = vn_load_vn_i128(a, i);
        vn_i128 y = vn_load_vn_i128(b, i);
        out[i] = holds(how, (x > y) - (x < y));
    }
}

typedef struct {
    const vn_string *strings;
    vn_string constant;
    bool when_equal;
    size_t n;
    uint8_t *out;
} inline_match;

/* A short string is all in its view, so two words decide. */
static VN_ALWAYS_INLINE bool match_inline_loop(inline_match job)
{
    const uint64_t *restrict words = job.strings->words;
    for (size_t i = 0; i < job.n; i++) {
        uint64_t difference =
            (words[2 * i] ^ job.constant.words[0]) | (words[2 * i + 1] ^ job.constant.words[1]);
        job.out[i] = (difference == 0) == job.when_equal;
    }
    return true;
}

VN_FOR_EACH_CPU(bool, match_inline, inline_match)

static void compare_strings(vn_cpu cpu, vn_comparison how, const vn_string *a, vn_operand other,
                            size_t n, uint8_t *out)
{
    const vn_string *b = other.values;
    size_t step = !other.is_constant;
    if (how != VN_EQUAL && how != VN_NOT_EQUAL) {
        for (size_t i = 0; i < n; i++)
            out[i] = holds(how, vn_string_compare(&a[i], &b[i * step]));
    } else if (other.is_constant && vn_string_is_inline(b)) {
        match_inline(cpu, (inline_match){a, *b, how == VN_EQUAL, n, out});
    } else {
        for (size_t i = 0; i < n; i++)
            out[i] = vn_string_equal(&a[i], &b[i * step]) == (how == VN_EQUAL);
    }
}

static void compare_one_by_one(vn_comparison how, const vn_vector *a, const vn_vector *b, size_t n,
                               uint8_t *out)
{
    if (vn_type_fits_word(a->type)) {
        for (size_t i = 0; i < n; i++)
            out[i] = holds(how, (int)(vn_load_vn_word(a, i) - vn_load_vn_word(b, i)));
    } else if (vn_type_is_floating(a->type)) {
        for (size_t i = 0; i < n; i++)
            out[i] = holds(how, vn_double_compare(vn_load_vn_real(a, i), vn_load_vn_real(b, i)));
    } else {
        for (size_t i = 0; i < n; i++) {
            vn_value left = vn_vector_value(a, i);
            vn_value right = vn_vector_value(b, i);
            out[i] = holds(how, vn_value_compare(&left, &right));
        }
    }
}

void vn_compare(const vn_scratch *scratch, vn_comparison how, const vn_vector *a,
                const vn_vector *b, size_t n, uint8_t *out)
{
    const vn_kernels *kernels = scratch->kernels;
    bool has_constant = b->encoding == VN_CONSTANT;
    if (a->encoding == VN_CONSTANT && !has_constant) {
        vn_compare(scratch, mirrored(how), b, a, n, out);
        return;
    }
    if (a->encoding == VN_CONSTANT && n > 1) {
        vn_compare(scratch, how, a, b, 1, out);
        memset(out, out[0], n);
        return;
    }
    switch (a->type->layout) {
    case VN_LAYOUT_I32:
        if (has_constant)
            kernels->compare_i32_constant(how, a->values, vn_load_int32_t(b, 0), n, out);
        else
            kernels->compare_i32(how, a->values, b->values, n, out);
        break;
    case VN_LAYOUT_F64:
        if (has_constant)
            kernels->compare_f64_constant(how, a->values, vn_load_double(b, 0), n, out);
        else
            kernels->compare_f64(how, a->values, b->values, n, out);
        break;
    case VN_LAYOUT_I64:
        compare_words(kernels, how, a->values, vn_operand_of(b), n, out);
        break;
    case VN_LAYOUT_I128:
        compare_decimals(kernels, how, a, b, n, out);
        break;
    case VN_LAYOUT_STRING:
        compare_strings(kernels->cpu, how, a->values, vn_operand_of(b), n, out);
        break;
    default:
        compare_one_by_one(how, a, b, n, out);
    }
}
