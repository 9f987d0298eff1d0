/* exec/group_cache.c - adapts the digits to the keys that come, and looks their codes up. */
#include "exec/group_cache.h"

enum {
    MAX_CODES = 1 << 22,
    CODES_PER_ROW = 16, /* clearing this many costs about as much as hashing one row */
    BATCHES_TO_IGNORE = 32,
};

static const uint32_t no_group = UINT32_MAX;

vn_group_cache vn_group_cache_new(vn_arena *arena, size_t n_keys)
{
    return (vn_group_cache){VN_ZEROED(arena, vn_key_digit, n_keys), vn_buffer_new(arena)};
}

void vn_group_cache_reset(vn_group_cache *cache)
{
    cache->n_codes = 0;
}

static bool covers(const vn_key_digit *digit, const int64_t *words, const vn_vector *key)
{
    uint64_t outside = 0;
    for (size_t i = 0; i < key->n_rows; i++)
        outside |= (uint64_t)words[i] - (uint64_t)digit->min >= digit->span;
    if (!outside || !key->validity)
        return !outside;
    vn_word_range range = vn_words_range(words, key->validity, key->n_rows);
    return range.min > range.max ||
           (range.min >= digit->min && (uint64_t)range.max - (uint64_t)digit->min < digit->span);
}

/* Leaves a margin on each side, so that a range is widened only a few times. */
static bool widen(vn_key_digit *digit, const int64_t *words, const vn_vector *key)
{
    vn_word_range range = vn_words_range(words, key->validity, key->n_rows);
    vn_i128 min = range.min;
    vn_i128 max = range.max;
    if (digit->span > 0) {
        min = VN_MIN(min, digit->min);
        max = VN_MAX(max, (vn_i128)digit->min + digit->span - 1);
    }
    vn_i128 margin = (max - min) / 8;
    min = VN_MAX(min - margin, INT64_MIN);
    max = VN_MIN(max + margin, INT64_MAX);
    if (max - min >= MAX_CODES)
        return false;
    digit->min = (int64_t)min;
    digit->span = (uint64_t)(max - min + 1);
    return true;
}

/* Fits the digit to a key, and gives its words unless it has codes. False if no digit serves. */
static bool fit_digit(vn_key_digit *digit, const vn_scratch *scratch, const vn_vector *key,
                      const int64_t **words)
{
    digit->has_null |= key->validity != NULL;
    if (vn_type_fits_word(key->type)) {
        *words = vn_vector_words(scratch, key);
        return covers(digit, *words, key) || widen(digit, *words, key);
    }
    if (key->encoding != VN_DICTIONARY)
        return false;
    digit->dictionary_id = key->dictionary_id;
    digit->span = key->dictionary->n_rows;
    return true;
}

static void add_digits(uint32_t *codes, uint32_t *digits, const vn_key_digit *digit,
                       const vn_vector *key, const int64_t *words)
{
    size_t n = key->n_rows;
    uint32_t radix = (uint32_t)digit->span + digit->has_null;
    uint64_t min = (uint64_t)digit->min;
    for (size_t i = 0; words && i < n; i++)
        digits[i] = (uint32_t)((uint64_t)words[i] - min);
    if (!words)
        memcpy(digits, key->values, n * sizeof *digits);
    for (size_t i = 0; key->validity && i < n; i++)
        digits[i] = vn_bit_get(key->validity, i) ? digits[i] : radix - 1;
    for (size_t i = 0; i < n; i++)
        codes[i] = codes[i] * radix + digits[i];
}

/* Each row's code, or NULL when there would be too many. */
static uint32_t *encode(vn_group_cache *cache, const vn_scratch *scratch, const vn_batch *keys,
                        size_t *n_codes)
{
    uint32_t *codes = VN_ZEROED(scratch->arena, uint32_t, keys->n_rows);
    uint32_t *digits = VN_UNINITIALISED(scratch->arena, uint32_t, keys->n_rows);
    *n_codes = 1;
    for (size_t i = 0; i < keys->n_columns; i++) {
        vn_key_digit *digit = &cache->digits[i];
        vn_key_digit before = *digit;
        vn_vector key = keys->columns[i];
        if (key.encoding == VN_CONSTANT)
            key = vn_vector_flatten(scratch, &key);
        const int64_t *words = NULL;
        bool fits = fit_digit(digit, scratch, &key, &words);
        *n_codes *= digit->span + digit->has_null;
        if (!fits || *n_codes > MAX_CODES)
            return NULL;
        if (digit->dictionary_id != before.dictionary_id || digit->min != before.min ||
            digit->span != before.span || digit->has_null != before.has_null)
            cache->n_codes = 0;
        add_digits(codes, digits, digit, &key, words);
    }
    return codes;
}

static vn_status set_up(vn_group_cache *cache, size_t n_codes, vn_error *err)
{
    if (cache->n_codes > 0 || cache->credit < n_codes / CODES_PER_ROW)
        return VN_OK;
    cache->credit -= n_codes / CODES_PER_ROW;
    VN_TRY(vn_buffer_reserve(cache->groups, n_codes * sizeof(uint32_t), err));
    memset(cache->groups->data, 0xFF, n_codes * sizeof(uint32_t));
    cache->n_codes = n_codes;
    return VN_OK;
}

static vn_status look_up(vn_group_cache *cache, vn_group_table *table, const vn_scratch *scratch,
                         const vn_batch *keys, const uint32_t *codes, uint32_t *groups,
                         vn_error *err)
{
    size_t n = keys->n_rows;
    uint32_t *known = cache->groups->data;
    scratch->kernels->gather_32(known, codes, n, groups);
    uint8_t *is_missing = vn_arena_take(scratch->arena, n);
    scratch->kernels->compare_i32_constant(VN_EQUAL, (const int32_t *)groups, (int32_t)no_group, n,
                                           is_missing);
    uint64_t *bits = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(n));
    scratch->kernels->bytes_to_bits(is_missing, n, bits);
    size_t n_missing;
    const uint32_t *missing = vn_bits_select(scratch, bits, n, &n_missing);
    if (n_missing == 0)
        return VN_OK;

    vn_batch missing_keys = vn_batch_gather(scratch, keys, missing, n_missing);
    uint32_t *found = VN_UNINITIALISED(scratch->arena, uint32_t, n_missing);
    VN_TRY(vn_group_table_find(table, scratch, &missing_keys, found, err));
    for (size_t i = 0; i < n_missing; i++) {
        groups[missing[i]] = found[i];
        known[codes[missing[i]]] = found[i];
    }
    return VN_OK;
}

vn_status vn_group_cache_find(vn_group_cache *cache, vn_group_table *table,
                              const vn_scratch *scratch, const vn_batch *keys, uint32_t *groups,
                              vn_error *err)
{
    cache->credit += keys->n_rows;
    bool is_sorted_so_far = table->is_ascending; /* the table is quicker then */
    if (is_sorted_so_far || cache->n_to_ignore > 0) {
        cache->n_to_ignore -= cache->n_to_ignore > 0;
        return vn_group_table_find(table, scratch, keys, groups, err);
    }
    size_t n_codes;
    const uint32_t *codes = encode(cache, scratch, keys, &n_codes);
    if (codes) {
        VN_TRY(set_up(cache, n_codes, err));
    } else {
        cache->n_codes = 0;
        cache->n_to_ignore = BATCHES_TO_IGNORE;
    }
    if (cache->n_codes == 0)
        return vn_group_table_find(table, scratch, keys, groups, err);
    return look_up(cache, table, scratch, keys, codes, groups, err);
}
