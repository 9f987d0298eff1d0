/* exec/keys.c - reduces each key to a word, and mixes the words. */
#include "exec/keys.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static const uint64_t null_word = UINT64_C(0xB7E151628AED2A6B); /* any unlikely value */

static uint64_t word_of_pair(uint64_t low, uint64_t high)
{
    return low + vn_hash_word(high);
}

static const uint64_t *words_of(const vn_scratch *scratch, const vn_vector *flat)
{
    if (vn_type_fits_word(flat->type))
        return (const uint64_t *)vn_vector_words(scratch, flat);
    size_t n = flat->n_rows;
    uint64_t *words = VN_UNINITIALISED(scratch->arena, uint64_t, n);
    switch (flat->type->layout) {
    case VN_LAYOUT_STRING:
        for (size_t i = 0; i < n; i++) {
            const vn_string *string = VN_VALUES(flat, vn_string) + i;
            words[i] = vn_string_is_inline(string)
                           ? word_of_pair(string->words[1], string->words[0])
                           : XXH3_64bits(string->pointer, string->size);
        }
        break;
    case VN_LAYOUT_I128:
        for (size_t i = 0; i < n; i++) {
            vn_u128 wide = VN_VALUES(flat, vn_u128)[i];
            words[i] = word_of_pair((uint64_t)wide, (uint64_t)(wide >> 64));
        }
        break;
    case VN_LAYOUT_F64:
        for (size_t i = 0; i < n; i++)
            words[i] = (uint64_t)vn_double_word(VN_VALUES(flat, double)[i]);
        break;
    default:
        for (size_t i = 0; i < n; i++) {
            vn_value value = vn_vector_value(flat, i);
            words[i] = vn_value_hash(&value);
        }
    }
    return words;
}

uint64_t *vn_keys_hash(const vn_scratch *scratch, const vn_batch *keys)
{
    size_t n = keys->n_rows;
    uint64_t *hashes = VN_ZEROED(scratch->arena, uint64_t, n);
    for (size_t key = 0; key < keys->n_columns; key++) {
        vn_vector flat = vn_vector_flatten(scratch, &keys->columns[key]);
        const uint64_t *words = words_of(scratch, &flat);
        for (size_t i = 0; !flat.validity && i < n; i++)
            hashes[i] += words[i];
        for (size_t i = 0; flat.validity && i < n; i++)
            hashes[i] += vn_bit_get(flat.validity, i) ? words[i] : null_word;
        scratch->kernels->hash(hashes, n, hashes);
    }
    return hashes;
}

static VN_ALWAYS_INLINE bool slots_equal(const vn_vector *a, size_t a_row, const vn_vector *b,
                                         size_t b_row, vn_layout layout)
{
    if (layout == VN_LAYOUT_I32)
        return VN_VALUES(a, int32_t)[a_row] == VN_VALUES(b, int32_t)[b_row];
    if (layout == VN_LAYOUT_I64)
        return VN_VALUES(a, int64_t)[a_row] == VN_VALUES(b, int64_t)[b_row];
    if (layout == VN_LAYOUT_STRING)
        return vn_string_equal(VN_VALUES(a, vn_string) + a_row, VN_VALUES(b, vn_string) + b_row);
    vn_value left = vn_vector_value(a, a_row);
    vn_value right = vn_vector_value(b, b_row);
    return vn_value_compare(&left, &right) == 0;
}

static VN_ALWAYS_INLINE void compare_slots(vn_vector a, const uint32_t *a_rows, vn_vector b,
                                           const uint32_t *b_rows, size_t n, uint8_t *equal,
                                           vn_layout layout)
{
    if (!a.validity && !b.validity) {
        for (size_t i = 0; i < n; i++)
            equal[i] &= slots_equal(&a, a_rows[i], &b, b_rows[i], layout);
        return;
    }
    for (size_t i = 0; i < n; i++) {
        bool is_null = vn_vector_is_null(&a, a_rows[i]);
        equal[i] &= is_null == vn_vector_is_null(&b, b_rows[i]) &&
                    (is_null || slots_equal(&a, a_rows[i], &b, b_rows[i], layout));
    }
}

void vn_keys_compare(const vn_vector *a, const uint32_t *a_rows, const vn_vector *b,
                     const uint32_t *b_rows, size_t n, uint8_t *equal)
{
    vn_layout layout = a->type->layout;
    if (layout == VN_LAYOUT_I32)
        compare_slots(*a, a_rows, *b, b_rows, n, equal, VN_LAYOUT_I32);
    else if (layout == VN_LAYOUT_I64)
        compare_slots(*a, a_rows, *b, b_rows, n, equal, VN_LAYOUT_I64);
    else if (layout == VN_LAYOUT_STRING)
        compare_slots(*a, a_rows, *b, b_rows, n, equal, VN_LAYOUT_STRING);
    else
        compare_slots(*a, a_rows, *b, b_rows, n, equal, layout);
}

vn_batch vn_keys_flatten(const vn_scratch *scratch, const vn_batch *keys)
{
    vn_vector *columns = VN_UNINITIALISED(scratch->arena, vn_vector, keys->n_columns);
    for (size_t i = 0; i < keys->n_columns; i++)
        columns[i] = vn_vector_flatten(scratch, &keys->columns[i]);
    return (vn_batch){keys->n_rows, keys->n_columns, columns};
}

vn_word_range vn_words_range(const int64_t *words, const uint64_t *validity, size_t n)
{
    vn_word_range range = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < n; i++) {
        if (validity && !vn_bit_get(validity, i))
            continue;
        range.min = VN_MIN(range.min, words[i]);
        range.max = VN_MAX(range.max, words[i]);
    }
    return range;
}
