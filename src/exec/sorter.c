/* exec/sorter.c - a radix sort from the most significant bit, one 64-bit piece of key at a time.
 *
 * Each key is cut into pieces that compare as unsigned words: whether it is NULL, then its value
 * in one word, two words, or seven bytes of a string at a time. Rows are sorted by one piece, and
 * only those that tie go on to the next. */
#include "exec/sorter.h"

#include <stdlib.h>

enum {
    RADIX_BITS = 8,
    INSERTION_SORT_ROWS = 32,
    STRING_PIECE_BYTES = 7,
    MAX_STRING_PIECES = 16, /* longer ties, and nested values, are compared whole */
    RANGES_PER_WORKER = 8,
    MIN_PARALLEL_ROWS = 1 << 15,
};

typedef struct __attribute__((packed, aligned(4))) {
    uint64_t word;
    uint32_t row;
} entry;

/* Entries that tie on all before a piece of a key. Piece 0 says whether the key is NULL. */
typedef struct {
    size_t start;
    size_t count;
    size_t key;
    size_t piece;
    bool is_loaded; /* the entries' words are that piece */
} range;

typedef struct {
    vn_sort_keys keys;
    entry *entries;
    entry *spare;
    size_t deferred_size; /* ranges up to this size are listed instead of sorted */
    vn_arena *arena;
    VN_LIST(range) deferred;
} sorter;

vn_sort_keys vn_sort_keys_of(vn_arena *arena, vn_nodes orders, const vn_vector *values)
{
    vn_sort_keys keys = {0};
    VN_FOR_EACH (node, orders) {
        const vn_sort_order *order = vn_as_sort_order(node);
        VN_PUSH(arena, &keys, (vn_sort_key){values++, order->descending, order->nulls_first});
    }
    return keys;
}

static uint64_t unsigned_order(int64_t word)
{
    return (uint64_t)word ^ (UINT64_C(1) << 63);
}

/* Seven bytes, then how many of them are the string's, or 8 if it goes on. */
static uint64_t string_piece(const vn_string *string, size_t offset)
{
    size_t left = string->size - offset;
    uint64_t bytes = 0;
    memcpy(&bytes, vn_string_data(string) + offset, VN_MIN(left, STRING_PIECE_BYTES));
    return __builtin_bswap64(bytes) | VN_MIN(left, STRING_PIECE_BYTES + 1);
}

static VN_ALWAYS_INLINE uint64_t value_piece(const vn_vector *values, size_t row, size_t piece)
{
    switch (values->type->layout) {
    case VN_LAYOUT_I8:
        return unsigned_order(VN_VALUES(values, int8_t)[row]);
    case VN_LAYOUT_I16:
        return unsigned_order(VN_VALUES(values, int16_t)[row]);
    case VN_LAYOUT_I32:
        return unsigned_order(VN_VALUES(values, int32_t)[row]);
    case VN_LAYOUT_I64:
        return unsigned_order(VN_VALUES(values, int64_t)[row]);
    case VN_LAYOUT_I128: {
        vn_i128 wide = VN_VALUES(values, vn_i128)[row];
        return piece == 1 ? unsigned_order((int64_t)(wide >> 64)) : (uint64_t)wide;
    }
    case VN_LAYOUT_F32:
        return unsigned_order(vn_double_word(VN_VALUES(values, float)[row]));
    case VN_LAYOUT_F64:
        return unsigned_order(vn_double_word(VN_VALUES(values, double)[row]));
    case VN_LAYOUT_STRING:
        return string_piece(VN_VALUES(values, vn_string) + row, (piece - 1) * STRING_PIECE_BYTES);
    default:
        return 0;
    }
}

static VN_ALWAYS_INLINE uint64_t prefix_of(const vn_sort_key *key, size_t row)
{
    if (vn_vector_is_null(key->values, row))
        return key->nulls_first ? 0 : UINT64_MAX;
    uint64_t word = value_piece(key->values, row, 1);
    if (key->values->type->layout == VN_LAYOUT_I128) {
        vn_i128 wide = VN_VALUES(key->values, vn_i128)[row];
        word = unsigned_order((int64_t)VN_MAX(VN_MIN(wide, INT64_MAX), INT64_MIN));
    }
    return key->descending ? ~word : word;
}

uint64_t vn_sort_prefix(const vn_sort_key *key, size_t row)
{
    return prefix_of(key, row);
}

void vn_sort_prefixes_up_to(const vn_sort_key *key, uint64_t bound, uint8_t *restrict out)
{
    for (size_t row = 0; row < key->values->n_rows; row++)
        out[row] = prefix_of(key, row) <= bound;
}

static void load_piece(const sorter *self, const range *part)
{
    const vn_sort_key *key = &self->keys.items[part->key];
    entry *entries = self->entries + part->start;
    uint64_t flip = key->descending ? UINT64_MAX : 0;
    for (size_t i = 0; part->piece == 0 && i < part->count; i++)
        entries[i].word = vn_vector_is_null(key->values, entries[i].row) != key->nulls_first;
    for (size_t i = 0; part->piece > 0 && i < part->count; i++)
        entries[i].word = value_piece(key->values, entries[i].row, part->piece) ^ flip;
}

/* Moves a range whose entries all tie on to the piece that follows. */
static void advance(const sorter *self, range *part)
{
    const vn_vector *values = self->keys.items[part->key].values;
    size_t row = self->entries[part->start].row;
    bool goes_on = false;
    if (part->piece == 0)
        goes_on = !vn_vector_is_null(values, row);
    else if (values->type->layout == VN_LAYOUT_I128)
        goes_on = part->piece == 1;
    else if (values->type->layout == VN_LAYOUT_STRING)
        goes_on = VN_VALUES(values, vn_string)[row].size > part->piece * STRING_PIECE_BYTES;
    part->key += !goes_on;
    part->piece = goes_on ? part->piece + 1 : 0;
    part->is_loaded = false;
}

static int compare_whole(const void *a, const void *b, void *state)
{
    const vn_sort_keys *keys = state;
    uint32_t a_row = ((const entry *)a)->row;
    uint32_t b_row = ((const entry *)b)->row;
    VN_FOR_EACH (key, *keys) {
        vn_value left = vn_vector_value(key.values, a_row);
        vn_value right = vn_vector_value(key.values, b_row);
        int order = vn_value_compare(&left, &right);
        bool flips = left.is_null || right.is_null ? !key.nulls_first : key.descending;
        if (order != 0)
            return (order < 0) != flips ? -1 : 1;
    }
    return a_row < b_row ? -1 : 1;
}

static void sort_range(sorter *self, range part);

static void sort_by_insertion(sorter *self, const range *part)
{
    entry *entries = self->entries + part->start;
    for (size_t i = 1; i < part->count; i++) {
        entry moved = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].word > moved.word; at--)
            entries[at] = entries[at - 1];
        entries[at] = moved;
    }
    for (size_t start = 0, end = 1; start < part->count; start = end++) {
        while (end < part->count && entries[end].word == entries[start].word)
            end++;
        if (end - start > 1)
            sort_range(self,
                       (range){part->start + start, end - start, part->key, part->piece, true});
    }
}

static void sort_by_digit(sorter *self, const range *part, unsigned shift)
{
    enum { N_DIGITS = 1 << RADIX_BITS };
    entry *entries = self->entries + part->start;
    entry *spare = self->spare + part->start;
    uint32_t ends[N_DIGITS + 1] = {0};
    for (size_t i = 0; i < part->count; i++)
        ends[(entries[i].word >> shift) % N_DIGITS + 1]++;
    for (size_t digit = 1; digit < N_DIGITS; digit++)
        ends[digit] += ends[digit - 1];
    for (size_t i = 0; i < part->count; i++)
        spare[ends[(entries[i].word >> shift) % N_DIGITS]++] = entries[i];
    memcpy(entries, spare, part->count * sizeof *entries);
    for (size_t digit = 0, start = 0; digit < N_DIGITS; start = ends[digit++]) {
        if (ends[digit] - start > 1)
            sort_range(self, (range){part->start + start, ends[digit] - start, part->key,
                                     part->piece, true});
    }
}

static void sort_range(sorter *self, range part)
{
    if (part.count <= self->deferred_size) {
        VN_PUSH(self->arena, &self->deferred, part);
        return;
    }
    entry *entries = self->entries + part.start;
    for (; part.key < self->keys.count; advance(self, &part)) {
        const vn_vector *values = self->keys.items[part.key].values;
        if (vn_type_is_nested(values->type) || part.piece > MAX_STRING_PIECES) {
            qsort_r(entries, part.count, sizeof *entries, compare_whole, &self->keys);
            return;
        }
        if (part.piece == 0 && !values->validity)
            continue;
        if (!part.is_loaded)
            load_piece(self, &part);
        uint64_t differing = 0;
        for (size_t i = 1; i < part.count; i++)
            differing |= entries[i].word ^ entries[0].word;
        if (differing == 0)
            continue;
        unsigned n_bits = 64 - (unsigned)__builtin_clzll(differing);
        if (part.count <= INSERTION_SORT_ROWS)
            sort_by_insertion(self, &part);
        else
            sort_by_digit(self, &part, VN_MAX(n_bits, RADIX_BITS) - RADIX_BITS);
        return;
    }
}

static vn_status start_sort(sorter *self, size_t n_rows, vn_error *err)
{
    VN_TRY(VN_ALLOC(self->arena, n_rows, &self->entries, err));
    VN_TRY(VN_ALLOC(self->arena, n_rows, &self->spare, err));
    for (size_t i = 0; i < n_rows; i++)
        self->entries[i].row = (uint32_t)i;
    sort_range(self, (range){.count = n_rows});
    return VN_OK;
}

static vn_status take_rows(const sorter *self, vn_arena *arena, size_t n_rows, uint32_t **out,
                           vn_error *err)
{
    VN_TRY(VN_ALLOC(arena, n_rows, out, err));
    for (size_t i = 0; i < n_rows; i++)
        (*out)[i] = self->entries[i].row;
    vn_arena_clear(self->arena);
    return VN_OK;
}

vn_status vn_sort_rows(vn_arena *arena, vn_sort_keys keys, size_t n_rows, uint32_t **out,
                       vn_error *err)
{
    sorter self = {.keys = keys, .arena = vn_arena_child(arena)};
    VN_TRY(start_sort(&self, n_rows, err));
    return take_rows(&self, arena, n_rows, out, err);
}

static vn_status sort_deferred(vn_stage *stage, VN_MAYBE_UNUSED vn_worker *worker, size_t index)
{
    sorter mine = *(const sorter *)stage->state;
    mine.deferred_size = 0;
    sort_range(&mine, mine.deferred.items[index]);
    return VN_OK;
}

vn_status vn_sort_rows_in_parallel(vn_stage *stage, vn_sort_keys keys, size_t n_rows,
                                   uint32_t **out)
{
    sorter *self = VN_NEW(stage->arena, sorter);
    self->keys = keys;
    self->arena = vn_arena_child(stage->arena);
    if (n_rows >= MIN_PARALLEL_ROWS)
        self->deferred_size = n_rows / (RANGES_PER_WORKER * stage->execution->n_workers);
    VN_TRY(start_sort(self, n_rows, stage->err));
    vn_stage *helper = vn_stage_helper(stage);
    helper->state = self;
    VN_TRY(vn_run_parallel(helper, self->deferred.count, sort_deferred));
    return take_rows(self, stage->arena, n_rows, out, stage->err);
}
