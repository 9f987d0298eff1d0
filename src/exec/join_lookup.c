/* exec/join_lookup.c - takes keys to their words and positions in a join index. */
#include "exec/join_index.h"

/* The keys as digits of one number. A key outside its range cannot match. */
static const int64_t *pack_keys(const vn_join_index *index, const vn_scratch *scratch,
                                const vn_batch *keys, uint64_t *candidates)
{
    if (keys->n_columns == 1)
        return vn_vector_words(scratch, &keys->columns[0]);
    size_t n = keys->n_rows;
    uint64_t *packed = VN_ZEROED(scratch->arena, uint64_t, n);
    uint8_t *fits = memset(vn_arena_take(scratch->arena, n), 1, n);
    for (size_t key = 0; key < keys->n_columns; key++) {
        const int64_t *words = vn_vector_words(scratch, &keys->columns[key]);
        uint64_t min = (uint64_t)index->ranges[key].min;
        uint64_t span = (uint64_t)index->ranges[key].max - min + 1;
        for (size_t i = 0; i < n; i++) {
            uint64_t digit = (uint64_t)words[i] - min;
            fits[i] &= digit < span;
            packed[i] = packed[i] * span + digit;
        }
    }
    scratch->kernels->bytes_to_bits(fits, n, candidates);
    return (const int64_t *)packed;
}

static void drop_null_keys(const vn_join_index *index, const vn_batch *flat, uint64_t *candidates)
{
    for (size_t key = 0; key < flat->n_columns; key++) {
        /* Packed keys hold no NULL, so a NULL matches none of them even by <=>. */
        if (flat->columns[key].validity && (index->ranges || !index->null_matches[key]))
            vn_bits_and(candidates, flat->columns[key].validity, flat->n_rows);
    }
}

vn_join_keys vn_join_index_encode(const vn_join_index *index, const vn_scratch *scratch,
                                  const vn_batch *keys)
{
    size_t n = keys->n_rows;
    vn_batch flat = vn_keys_flatten(scratch, keys);
    vn_join_keys encoded = {.candidates = vn_bits_all(scratch->arena, n)};
    encoded.words = index->ranges ? pack_keys(index, scratch, &flat, encoded.candidates)
                                  : (const int64_t *)vn_keys_hash(scratch, &flat);
    drop_null_keys(index, &flat, encoded.candidates);
    encoded.positions = encoded.words;
    if (index->is_dense)
        return encoded;

    uint64_t *positions = VN_UNINITIALISED(scratch->arena, uint64_t, n);
    scratch->kernels->hash((const uint64_t *)encoded.words, n, positions);
    unsigned shift = index->shift;
    for (size_t i = 0; i < n; i++)
        positions[i] >>= shift;
    encoded.positions = (const int64_t *)positions;
    return encoded;
}

vn_join_keys vn_join_index_lookup(const vn_join_index *index, const vn_scratch *scratch,
                                  const vn_batch *keys)
{
    vn_join_keys encoded = vn_join_index_encode(index, scratch, keys);
    uint64_t *found = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(keys->n_rows));
    scratch->kernels->probe_64(index->set, index->n_positions, index->base, encoded.positions,
                               keys->n_rows, found);
    vn_bits_and(encoded.candidates, found, keys->n_rows);
    return encoded;
}

uint64_t *vn_join_index_test(const vn_join_index *index, const vn_scratch *scratch,
                             const vn_vector *key)
{
    size_t n = key->n_rows;
    if (!index->is_dense || key->type->layout != VN_LAYOUT_I32)
        return vn_join_index_lookup(index, scratch, &(vn_batch){n, 1, key}).candidates;
    vn_vector flat = vn_vector_flatten(scratch, key);
    uint64_t *found = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(n));
    scratch->kernels->probe_32(index->set, index->n_positions, index->base, flat.values, n, found);
    if (flat.validity)
        vn_bits_and(found, flat.validity, n);
    return found;
}

bool vn_join_index_overlaps(const vn_join_index *index, vn_word_range range)
{
    if (!index->ranges)
        return true;
    range.min = VN_MAX(range.min, index->ranges->min);
    range.max = VN_MIN(range.max, index->ranges->max);
    if (range.min > range.max || !index->is_dense)
        return range.min <= range.max;
    size_t last = (size_t)(range.max - index->base) / 32;
    for (size_t block = (size_t)(range.min - index->base) / 32; block <= last; block++) {
        if (index->set[block].bits != 0)
            return true;
    }
    return false;
}
