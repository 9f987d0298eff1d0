/* data/vector.c - changes a vector's encoding or picks its rows, without copying what it shares. */
#include "data/vector.h"

#include <stdatomic.h>

uint64_t vn_dictionary_id_new(void)
{
    static atomic_uint_fast64_t last_id;
    return atomic_fetch_add(&last_id, 1) + 1;
}

uint64_t *vn_bits_all(vn_arena *arena, size_t n)
{
    uint64_t *bits = VN_UNINITIALISED(arena, uint64_t, vn_bit_words(n));
    vn_bits_fill(bits, n);
    return bits;
}

uint32_t *vn_bits_select(const vn_scratch *scratch, const uint64_t *bits, size_t n, size_t *count)
{
    uint32_t *rows = VN_UNINITIALISED(scratch->arena, uint32_t, vn_bit_words(n) * 64);
    *count = scratch->kernels->select(bits, n, rows);
    return rows;
}

uint32_t *vn_rows_from(vn_arena *arena, size_t first, size_t n)
{
    uint32_t *rows = VN_UNINITIALISED(arena, uint32_t, n);
    for (uint32_t i = 0; i < (uint32_t)n; i++)
        rows[i] = (uint32_t)first + i;
    return rows;
}

vn_vector vn_vector_new(vn_arena *arena, const vn_type *type, size_t n_rows)
{
    void *values = vn_arena_take(arena, n_rows * vn_layout_width(type->layout));
    return (vn_vector){.type = type, .n_rows = n_rows, .values = values};
}

vn_vector vn_vector_null(vn_arena *arena, const vn_type *type, size_t n_rows)
{
    vn_vector *children = VN_UNINITIALISED(arena, vn_vector, type->fields.count);
    for (size_t i = 0; i < type->fields.count; i++) {
        children[i] = vn_vector_null(arena, type->fields.items[i].type, 1);
        children[i].encoding = VN_FLAT;
    }
    return (vn_vector){.type = type,
                       .encoding = VN_CONSTANT,
                       .n_rows = n_rows,
                       .values = vn_arena_zeroed(arena, vn_layout_width(type->layout)),
                       .validity = VN_NEW(arena, uint64_t),
                       .children = children};
}

static size_t slot_width(const vn_vector *vector)
{
    if (vector->encoding == VN_DICTIONARY)
        return sizeof(uint32_t);
    return vector->encoding == VN_NARROW ? sizeof(int64_t) : vn_layout_width(vector->type->layout);
}

static void *gather_values(const vn_scratch *scratch, const void *values, size_t width,
                           const uint32_t *rows, size_t n)
{
    void *out = vn_arena_take(scratch->arena, n * width);
    if (width == 1) {
        scratch->kernels->gather_8(values, rows, n, out);
    } else if (width == 2) {
        for (size_t i = 0; i < n; i++)
            ((uint16_t *)out)[i] = ((const uint16_t *)values)[rows[i]];
    } else if (width == 4) {
        scratch->kernels->gather_32(values, rows, n, out);
    } else if (width == 8) {
        scratch->kernels->gather_64(values, rows, n, out);
    } else if (width == 16) {
        for (size_t i = 0; i < n; i++)
            memcpy((char *)out + 16 * i, (const char *)values + 16 * (size_t)rows[i], 16);
    }
    return out;
}

static uint64_t *gather_bits(vn_arena *arena, const uint64_t *bits, const uint32_t *rows, size_t n)
{
    uint64_t *out = VN_UNINITIALISED(arena, uint64_t, vn_bit_words(n));
    for (size_t start = 0; start < n; start += 64) {
        uint64_t word = 0;
        for (size_t i = 0; i < VN_MIN(n - start, 64); i++)
            word |= (uint64_t)vn_bit_get(bits, rows[start + i]) << i;
        out[start / 64] = word;
    }
    return out;
}

static vn_vector *gather_each(const vn_scratch *scratch, const vn_vector *vectors, size_t count,
                              const uint32_t *rows, size_t n)
{
    vn_vector *out = VN_UNINITIALISED(scratch->arena, vn_vector, count);
    for (size_t i = 0; i < count; i++)
        out[i] = vn_vector_gather(scratch, &vectors[i], rows, n);
    return out;
}

vn_vector vn_vector_gather(const vn_scratch *scratch, const vn_vector *vector, const uint32_t *rows,
                           size_t n)
{
    vn_vector out = *vector;
    out.n_rows = n;
    if (vector->encoding == VN_CONSTANT)
        return out;
    out.values = gather_values(scratch, vector->values, slot_width(vector), rows, n);
    if (vector->validity)
        out.validity = gather_bits(scratch->arena, vector->validity, rows, n);
    if (vector->type->layout == VN_LAYOUT_STRUCT)
        out.children = gather_each(scratch, vector->children, vector->type->fields.count, rows, n);
    return out;
}

static vn_vector *slice_each(vn_arena *arena, const vn_vector *vectors, size_t count, size_t start,
                             size_t n)
{
    vn_vector *out = VN_UNINITIALISED(arena, vn_vector, count);
    for (size_t i = 0; i < count; i++)
        out[i] = vn_vector_slice(arena, &vectors[i], start, n);
    return out;
}

vn_vector vn_vector_slice(vn_arena *arena, const vn_vector *vector, size_t start, size_t n)
{
    vn_vector out = *vector;
    out.n_rows = n;
    if (vector->encoding == VN_CONSTANT)
        return out;
    if (start > 0 && slot_width(vector) > 0)
        out.values = (char *)vector->values + start * slot_width(vector);
    if (vector->validity && start % 64 == 0)
        out.validity = vector->validity + start / 64;
    else if (vector->validity)
        out.validity = gather_bits(arena, vector->validity, vn_rows_from(arena, start, n), n);
    if (vector->type->layout == VN_LAYOUT_STRUCT)
        out.children = slice_each(arena, vector->children, vector->type->fields.count, start, n);
    return out;
}

vn_vector vn_vector_flatten(const vn_scratch *scratch, const vn_vector *vector)
{
    size_t n = vector->n_rows;
    vn_vector flat = *vector;
    flat.encoding = VN_FLAT;
    switch (vector->encoding) {
    case VN_FLAT:
        break;
    case VN_CONSTANT:
        return vn_vector_gather(scratch, &flat, VN_ZEROED(scratch->arena, uint32_t, n), n);
    case VN_DICTIONARY:
        flat = vn_vector_gather(scratch, vector->dictionary, vector->values, n);
        flat.type = vector->type;
        flat.validity = vector->validity;
        break;
    case VN_NARROW:
        flat.values = VN_UNINITIALISED(scratch->arena, vn_i128, n);
        for (size_t i = 0; i < n; i++)
            VN_VALUES(&flat, vn_i128)[i] = VN_VALUES(vector, int64_t)[i];
        break;
    }
    return flat;
}

const int64_t *vn_vector_words(const vn_scratch *scratch, const vn_vector *vector)
{
    assert(vn_type_fits_word(vector->type));
    const void *values = vn_vector_flatten(scratch, vector).values;
    vn_layout layout = vector->type->layout;
    if (layout == VN_LAYOUT_I64)
        return values;
    size_t n = vector->n_rows;
    int64_t *words = VN_UNINITIALISED(scratch->arena, int64_t, n);
    for (size_t i = 0; layout == VN_LAYOUT_I32 && i < n; i++)
        words[i] = ((const int32_t *)values)[i];
    for (size_t i = 0; layout == VN_LAYOUT_I16 && i < n; i++)
        words[i] = ((const int16_t *)values)[i];
    for (size_t i = 0; layout == VN_LAYOUT_I8 && i < n; i++)
        words[i] = (int64_t)((const int8_t *)values)[i];
    return words;
}

vn_batch vn_batch_gather(const vn_scratch *scratch, const vn_batch *batch, const uint32_t *rows,
                         size_t n)
{
    size_t n_columns = batch->n_columns;
    return (vn_batch){n, n_columns, gather_each(scratch, batch->columns, n_columns, rows, n)};
}

vn_batch vn_batch_slice(vn_arena *arena, const vn_batch *batch, size_t start, size_t n)
{
    size_t n_columns = batch->n_columns;
    return (vn_batch){n, n_columns, slice_each(arena, batch->columns, n_columns, start, n)};
}
