/* functions/cast/dense.c - the common casts between numbers, as loops without branches.
 *
 * They convert every slot, junk included. One slot out of range sends the batch to the general
 * kernel, which looks at live rows only. */
#include "functions/cast/conversion.h"
#include "text/decimal.h"

#define CONVERT_ALL(To, to, from, n)                                                               \
    for (size_t i = 0, count = (n); i < count; i++)                                                \
    ((To *)(to))[i] = (To)(from)[i]

/* The largest value of an integer or decimal type that is also an int64_t. */
static int64_t largest_word(const vn_type *type)
{
    if (type->id != VN_TYPE_DECIMAL)
        return vn_integer_max(type);
    return (int64_t)VN_MIN(vn_powers_of_ten[type->precision] - 1, INT64_MAX);
}

static bool all_within(const vn_type *type, const int64_t *words, size_t n, int64_t limit)
{
    if (largest_word(type) < limit || limit == INT64_MAX)
        return true;

    /* Signs are ORed, since SSE2 has no 64-bit comparison. */
    uint64_t signs = 0;
    for (size_t i = 0; i < n; i++)
        signs |= ((uint64_t)limit - (uint64_t)words[i]) | ((uint64_t)limit + (uint64_t)words[i]);
    return signs >> 63 == 0;
}

static bool to_exact(const vn_invocation *call, const int64_t *words, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    const vn_type *from = call->arguments[0].type;
    const vn_type *to = call->bound->type;
    size_t n = call->n_rows;
    int shift = to->scale - from->scale;
    if (shift < 0 || shift > VN_DECIMAL_MAX_I64_PRECISION)
        return false;
    int64_t factor = (int64_t)vn_powers_of_ten[shift];
    if (!all_within(from, words, n, largest_word(to) / factor))
        return false;

    *out = (vn_vector){.type = to, .n_rows = n, .values = (void *)words};
    out->encoding = to->layout == VN_LAYOUT_I128 ? VN_NARROW : VN_FLAT;
    if (shift > 0) {
        uint64_t *scaled = VN_UNINITIALISED(arena, uint64_t, n);
        for (size_t i = 0; i < n; i++)
            scaled[i] = (uint64_t)words[i] * (uint64_t)factor;
        out->values = scaled;
    } else if (to->layout < VN_LAYOUT_I64) {
        *out = vn_vector_new(arena, to, n);
        if (to->layout == VN_LAYOUT_I32)
            CONVERT_ALL(int32_t, out->values, words, n);
        else if (to->layout == VN_LAYOUT_I16)
            CONVERT_ALL(int16_t, out->values, words, n);
        else
            CONVERT_ALL(int8_t, out->values, words, n);
    }
    return true;
}

/* Up to 2^53 both operands of the division are exact, so it rounds once. */
static bool to_double(const vn_invocation *call, const int64_t *words, vn_vector *out)
{
    const vn_type *from = call->arguments[0].type;
    size_t n = call->n_rows;
    if (from->scale > VN_DECIMAL_MAX_I64_PRECISION ||
        (from->scale > 0 && !all_within(from, words, n, INT64_C(1) << 53)))
        return false;

    *out = vn_vector_new(call->scratch->arena, call->bound->type, n);
    double *reals = out->values;
    CONVERT_ALL(double, reals, words, n);
    double divisor = (double)vn_powers_of_ten[from->scale];
    for (size_t i = 0; from->scale > 0 && i < n; i++)
        reals[i] /= divisor;
    return true;
}

static vn_status from_real(const vn_invocation *call, vn_vector *out)
{
    const vn_vector *in = &call->arguments[0];
    const vn_type *to = call->bound->type;
    if (!vn_type_is_floating(to))
        return vn_cast_from_real(call, out);
    *out = vn_vector_new(call->scratch->arena, to, call->n_rows);
    if (to->id == VN_TYPE_DOUBLE)
        CONVERT_ALL(double, out->values, VN_VALUES(in, float), call->n_rows);
    else
        CONVERT_ALL(float, out->values, VN_VALUES(in, double), call->n_rows);
    return VN_OK;
}

vn_status vn_cast_densely(const vn_invocation *call, vn_vector *out)
{
    const vn_vector *in = &call->arguments[0];
    const vn_type *to = call->bound->type;
    if (vn_type_is_floating(in->type))
        return from_real(call, out);

    bool is_narrow = in->encoding == VN_NARROW;
    if (to->id != VN_TYPE_FLOAT && (is_narrow || vn_type_fits_word(in->type))) {
        const int64_t *words = is_narrow ? in->values : vn_vector_words(call->scratch, in);
        if (to->id == VN_TYPE_DOUBLE ? to_double(call, words, out) : to_exact(call, words, out))
            return VN_OK;
    }
    return vn_cast_from_exact(call, out);
}
