/* exec/key_packing.c - shares the 64 bits out by the ranges that the keys have shown so far. */
#include "exec/key_packing.h"

#include "exec/keys.h"

/* A key must more than double its range to outgrow its field, so that happens only a few times. */
enum { MIN_SPARE_BITS = 2 };

uint64_t *vn_pack_keys(const vn_key_field *fields, const vn_scratch *scratch, const vn_batch *keys)
{
    size_t n = keys->n_rows;
    uint64_t *packed = VN_ZEROED(scratch->arena, uint64_t, n);
    for (size_t key = 0; key < keys->n_columns; key++) {
        unsigned n_bits = fields[key].n_bits;
        if (n_bits == 0)
            return NULL;
        const uint64_t *words = (const uint64_t *)vn_vector_words(scratch, &keys->columns[key]);
        const uint64_t *validity = keys->columns[key].validity;
        uint64_t min = (uint64_t)fields[key].min;
        uint64_t null = (UINT64_C(1) << n_bits) - 1;
        uint64_t excess = 0;
        for (size_t i = 0; !validity && i < n; i++) {
            uint64_t code = words[i] - min;
            excess |= code | (code + 1);
            packed[i] = packed[i] << n_bits | code;
        }
        for (size_t i = 0; validity && i < n; i++) {
            bool is_valid = vn_bit_get(validity, i);
            uint64_t code = is_valid ? words[i] - min : null;
            excess |= code | (code + is_valid);
            packed[i] = packed[i] << n_bits | code;
        }
        if (excess > null)
            return NULL;
    }
    return packed;
}

static vn_word_range range_of(const vn_scratch *scratch, const vn_vector *keys)
{
    vn_arena_mark mark = vn_arena_save(scratch->arena);
    vn_word_range range =
        vn_words_range(vn_vector_words(scratch, keys), keys->validity, keys->n_rows);
    vn_arena_rewind(scratch->arena, mark);
    return range;
}

bool vn_choose_key_fields(vn_key_field *fields, const vn_scratch *scratch, const vn_table *known,
                          const vn_batch *keys)
{
    size_t n_keys = keys->n_columns;
    size_t n_used = 0;
    for (size_t key = 0; key < n_keys; key++) {
        if (!vn_type_fits_word(keys->columns[key].type))
            return false;
        vn_word_range range = vn_range_union(range_of(scratch, &known->columns[key]),
                                             range_of(scratch, &keys->columns[key]));
        uint64_t span = range.min < range.max ? (uint64_t)range.max - (uint64_t)range.min : 0;
        fields[key].n_bits = 64 - (unsigned)__builtin_clzll(span | 1);
        fields[key].min = range.min <= range.max ? range.min : 0;
        n_used += fields[key].n_bits;
    }
    if (n_keys == 0 || n_used + n_keys * MIN_SPARE_BITS > 63)
        return false;
    for (size_t key = 0; key < n_keys; key++) {
        fields[key].n_bits += (unsigned)((63 - n_used) / n_keys);
        uint64_t room_below = UINT64_C(1) << (fields[key].n_bits - MIN_SPARE_BITS);
        fields[key].min = (int64_t)((uint64_t)fields[key].min - room_below);
    }
    return true;
}
