/* exec/group_table.c - open addressing on 64-bit hashes, with keys confirmed a column at a time.
 *
 * A slot holds a whole hash, so rows are matched to groups without looking at a key. Keys that
 * pack into one word never share a hash. For other keys the matches are checked afterwards, and a
 * row that was matched wrongly tries again with its hash plus one.
 *
 * Integer keys often come sorted. A run of equal keys is looked up once, and while keys only
 * ascend each new one is a new group, so nothing is hashed at all. */
#include "exec/group_table.h"

enum {
    FIRST_SLOTS = 64,
    PREFETCH_DISTANCE = 16,
};

typedef struct {
    uint64_t hash;
    uint64_t group_after; /* the group plus one; 0 in a free slot */
} slot;

vn_group_table vn_group_table_new(vn_arena *arena, vn_fields keys, size_t stride)
{
    return (vn_group_table){.keys = vn_table_builder_new(arena, keys),
                            .states = vn_buffer_new(arena),
                            .stride = stride,
                            .fields = VN_ZEROED(arena, vn_key_field, keys.count),
                            .slots = vn_buffer_new(arena),
                            .is_ascending = true};
}

static void clear_slots(vn_group_table *table)
{
    if (table->n_slotted > 0)
        memset(table->slots->data, 0, table->n_slots * sizeof(slot));
    table->n_slotted = 0;
}

void vn_group_table_reset(vn_group_table *table)
{
    vn_table_reset(&table->keys);
    clear_slots(table);
    table->is_ascending = true;
}

static inline size_t home_of(uint64_t hash, size_t n_slots)
{
    return (size_t)(hash >> (32 - VN_GROUP_PARTITION_BITS)) & (n_slots - 1);
}

static inline slot *find_slot(slot *slots, size_t n_slots, uint64_t hash)
{
    size_t at = home_of(hash, n_slots);
    while (slots[at].group_after != 0 && slots[at].hash != hash)
        at = (at + 1) & (n_slots - 1);
    return &slots[at];
}

static vn_status reserve_slots(vn_group_table *table, size_t n_groups, vn_error *err)
{
    size_t n_slots = VN_MAX(table->n_slots, FIRST_SLOTS);
    while (n_slots < 2 * n_groups)
        n_slots *= 2;
    if (n_slots == table->n_slots)
        return VN_OK;
    vn_buffer grown = {.budget = table->slots->budget};
    VN_TRY(vn_buffer_reserve(&grown, n_slots * sizeof(slot), err));
    memset(grown.data, 0, n_slots * sizeof(slot));
    const slot *old = table->slots->data;
    for (size_t i = 0; i < table->n_slots; i++) {
        if (old[i].group_after != 0)
            *find_slot(grown.data, n_slots, old[i].hash) = old[i];
    }
    vn_buffer_free(table->slots);
    *table->slots = grown;
    table->n_slots = n_slots;
    return VN_OK;
}

static vn_status add_groups(vn_group_table *table, const vn_batch *keys, const uint32_t *rows,
                            size_t n, vn_error *err)
{
    size_t used = table->keys.n_rows * table->stride;
    VN_TRY(vn_buffer_reserve(table->states, used + n * table->stride, err));
    memset((char *)table->states->data + used, 0, n * table->stride);
    return vn_table_append(&table->keys, keys->columns, rows, n, err);
}

/* NULL if the keys do not fit the table's fields. */
static uint64_t *hash_keys(const vn_group_table *table, const vn_scratch *scratch,
                           const vn_batch *keys)
{
    if (!table->fields)
        return vn_keys_hash(scratch, keys);
    uint64_t *words = vn_pack_keys(table->fields, scratch, keys);
    if (words)
        scratch->kernels->hash(words, keys->n_rows, words);
    return words;
}

/* Changes every group's hash. */
static void refit_fields(vn_group_table *table, const vn_scratch *scratch, const vn_batch *keys)
{
    vn_table known = vn_table_view(scratch->arena, &table->keys);
    if (!vn_choose_key_fields(table->fields, scratch, &known, keys))
        table->fields = NULL;
    clear_slots(table);
}

static void slot_remaining_groups(vn_group_table *table, const vn_scratch *scratch)
{
    vn_table keys = vn_table_view(scratch->arena, &table->keys);
    vn_arena_mark mark = vn_arena_save(scratch->arena);
    while (table->n_slotted < keys.n_rows) {
        vn_batch batch = vn_table_batch(scratch->arena, &keys, table->n_slotted);
        const uint64_t *hashes = hash_keys(table, scratch, &batch);
        for (size_t i = 0; i < batch.n_rows; i++) {
            uint64_t hash = hashes[i];
            while (find_slot(table->slots->data, table->n_slots, hash)->group_after != 0)
                hash++;
            *find_slot(table->slots->data, table->n_slots, hash) = (slot){hash, ++table->n_slotted};
        }
        vn_arena_rewind(scratch->arena, mark);
    }
}

/* Matches `rows[0..n)` to groups by hash alone. */
static vn_status match_hashes(vn_group_table *table, const vn_scratch *scratch,
                              const vn_batch *keys, const uint64_t *hashes, const uint32_t *rows,
                              size_t n, uint32_t *groups, vn_error *err)
{
    VN_TRY(reserve_slots(table, table->keys.n_rows + n, err));
    slot_remaining_groups(table, scratch);
    slot *slots = table->slots->data;
    size_t n_slots = table->n_slots;
    size_t n_old = table->keys.n_rows;
    uint32_t *new_rows = VN_UNINITIALISED(scratch->arena, uint32_t, n);
    size_t n_new = 0;
    for (size_t i = 0; i < n; i++) {
        if (i + PREFETCH_DISTANCE < n)
            __builtin_prefetch(&slots[home_of(hashes[rows[i + PREFETCH_DISTANCE]], n_slots)]);
        uint32_t row = rows[i];
        slot *found = find_slot(slots, n_slots, hashes[row]);
        if (found->group_after == 0) {
            new_rows[n_new++] = row;
            *found = (slot){hashes[row], n_old + n_new};
        }
        groups[row] = (uint32_t)(found->group_after - 1);
    }
    table->n_slotted += n_new;
    return add_groups(table, keys, new_rows, n_new, err);
}

static bool is_lone_word(const vn_group_table *table, const vn_batch *keys)
{
    return keys->n_columns == 1 && vn_type_fits_word(keys->columns->type) &&
           !keys->columns->validity && !vn_column_vector(table->keys.columns[0])->validity;
}

/* Keeps in `rows` those whose keys are not their groups', with new hashes, and counts them. */
static size_t find_collisions(const vn_group_table *table, const vn_scratch *scratch,
                              const vn_batch *keys, uint64_t *hashes, uint32_t *rows, size_t n,
                              const uint32_t *groups)
{
    uint32_t *matched = VN_UNINITIALISED(scratch->arena, uint32_t, n);
    scratch->kernels->gather_32(groups, rows, n, matched);
    uint8_t *equal = memset(vn_arena_take(scratch->arena, n), 1, n);
    for (size_t key = 0; key < keys->n_columns; key++)
        vn_keys_compare(&keys->columns[key], rows, vn_column_vector(table->keys.columns[key]),
                        matched, n, equal);
    if (!memchr(equal, 0, n))
        return 0;
    size_t n_wrong = 0;
    for (size_t i = 0; i < n; i++) {
        hashes[rows[i]] += !equal[i];
        rows[n_wrong] = rows[i];
        n_wrong += !equal[i];
    }
    return n_wrong;
}

static vn_status find_by_hash(vn_group_table *table, const vn_scratch *scratch,
                              const vn_batch *keys, uint32_t *groups, vn_error *err)
{
    /* Keys that were added in order have not been tried against the fields. */
    if (table->fields && table->is_ascending && table->keys.n_rows > 0)
        refit_fields(table, scratch, keys);
    table->is_ascending = false;
    uint64_t *hashes = hash_keys(table, scratch, keys);
    if (!hashes) {
        refit_fields(table, scratch, keys);
        hashes = hash_keys(table, scratch, keys);
    }
    uint32_t *rows = vn_rows_from(scratch->arena, 0, keys->n_rows);
    size_t n = keys->n_rows;
    while (n > 0) {
        VN_TRY(match_hashes(table, scratch, keys, hashes, rows, n, groups, err));
        if (table->fields || is_lone_word(table, keys))
            break;
        n = find_collisions(table, scratch, keys, hashes, rows, n, groups);
    }
    return VN_OK;
}

static bool is_sorted(const int64_t *words, size_t n)
{
    size_t i = 1;
    while (i < n && words[i - 1] <= words[i])
        i++;
    return i >= n;
}

static vn_status find_sorted(vn_group_table *table, const vn_scratch *scratch, const vn_batch *keys,
                             const int64_t *words, uint32_t *groups, vn_error *err)
{
    size_t n = keys->n_rows;
    size_t n_groups = table->keys.n_rows;
    bool ascends = table->is_ascending && (n_groups == 0 || words[0] >= table->last_key);
    bool continues_run = ascends && n_groups > 0 && words[0] == table->last_key;
    uint32_t *heads = VN_UNINITIALISED(scratch->arena, uint32_t, n + 1);
    uint32_t *runs = ascends ? groups : VN_UNINITIALISED(scratch->arena, uint32_t, n);
    uint32_t first_run = ascends ? (uint32_t)(n_groups - continues_run) : 0;
    uint32_t n_runs = 1;
    heads[0] = 0;
    runs[0] = first_run;
    for (size_t i = 1; i < n; i++) {
        heads[n_runs] = (uint32_t)i;
        n_runs += words[i] != words[i - 1];
        runs[i] = first_run + n_runs - 1;
    }
    if (ascends) {
        table->last_key = words[n - 1];
        return add_groups(table, keys, heads + continues_run, n_runs - continues_run, err);
    }
    vn_batch distinct = vn_batch_gather(scratch, keys, heads, n_runs);
    uint32_t *run_groups = VN_UNINITIALISED(scratch->arena, uint32_t, n_runs);
    VN_TRY(find_by_hash(table, scratch, &distinct, run_groups, err));
    scratch->kernels->gather_32(run_groups, runs, n, groups);
    return VN_OK;
}

vn_status vn_group_table_find(vn_group_table *table, const vn_scratch *scratch,
                              const vn_batch *keys, uint32_t *groups, vn_error *err)
{
    vn_batch flat = vn_keys_flatten(scratch, keys);
    if (is_lone_word(table, &flat)) {
        const int64_t *words = vn_vector_words(scratch, flat.columns);
        if (is_sorted(words, flat.n_rows))
            return find_sorted(table, scratch, &flat, words, groups, err);
    }
    return find_by_hash(table, scratch, &flat, groups, err);
}
