/* exec/join_index.c - builds a join index in parallel.
 *
 * Chunks of rows are radix partitioned by the top bits of their positions. Each partition then
 * fills its own stretch of the bitmap and of the entries, within the cache and without locks. */
#include "exec/join_index.h"

enum {
    PARTITION_ROWS = 1 << 15, /* aimed at */
    MAX_PARTITIONS = 512,
    ALWAYS_DENSE_POSITIONS = 1 << 18,
    DENSE_POSITIONS_PER_ROW = 256,
    HASHED_POSITIONS_PER_ROW = 16,
    MIN_HASHED_POSITIONS = 1 << 16,
    MAX_POSITION_BITS = 31,
};

static const uint32_t no_position = UINT32_MAX;

typedef struct {
    uint32_t position;
    uint32_t row;
} placed_row;

typedef struct {
    vn_join_index *index;
    bool is_filter_only;
    size_t n_chunks;
    size_t n_partitions;
    unsigned partition_shift;
    vn_word_range *ranges; /* by chunk and key */
    uint32_t *positions;   /* by row */
    int64_t *words;        /* by row, unless dense */
    uint32_t *offsets;     /* by chunk and partition: a count, then where its rows go */
    uint32_t *bounds;      /* by partition, its first entry */
    placed_row *placed;
    atomic_bool has_repeats;
} builder;

static size_t chunk_end(const builder *self, size_t chunk)
{
    return VN_MIN((chunk + 1) * VN_MORSEL_ROWS, self->index->keys.n_rows);
}

static vn_status measure_chunk(vn_stage *stage, vn_worker *worker, size_t chunk)
{
    builder *self = stage->state;
    const vn_table *keys = &self->index->keys;
    size_t start = chunk * VN_MORSEL_ROWS;
    for (size_t key = 0; key < keys->n_columns; key++) {
        vn_vector part = vn_vector_slice(worker->scratch.arena, &keys->columns[key], start,
                                         chunk_end(self, chunk) - start);
        self->ranges[chunk * keys->n_columns + key] =
            vn_words_range(vn_vector_words(&worker->scratch, &part), part.validity, part.n_rows);
    }
    return VN_OK;
}

/* Sets the index's ranges if the keys fit in one word, and `*span` to how many words that takes. */
static vn_status measure_keys(vn_stage *stage, vn_u128 *span)
{
    builder *self = stage->state;
    vn_join_index *index = self->index;
    size_t n_keys = index->keys.n_columns;
    for (size_t key = 0; key < n_keys; key++) {
        const vn_vector *column = &index->keys.columns[key];
        if (!vn_type_fits_word(column->type) || (index->null_matches[key] && column->validity))
            return VN_OK;
    }
    self->ranges = VN_ZEROED(stage->arena, vn_word_range, (self->n_chunks + 1) * n_keys);
    VN_TRY(vn_run_parallel(stage, self->n_chunks, measure_chunk));
    *span = 1;
    for (size_t key = 0; key < n_keys; key++) {
        vn_word_range *whole = &self->ranges[key];
        for (size_t chunk = 1; chunk < self->n_chunks; chunk++)
            *whole = vn_range_union(*whole, self->ranges[chunk * n_keys + key]);
        if (whole->min > whole->max)
            *whole = (vn_word_range){0, 0};
        *span *= (vn_u128)((uint64_t)whole->max - (uint64_t)whole->min) + 1;
        if (n_keys > 1 && *span > INT64_MAX)
            return VN_OK;
    }
    index->ranges = self->ranges;
    return VN_OK;
}

static unsigned bits_for(uint64_t count)
{
    return count <= 1 ? 0 : 64 - (unsigned)__builtin_clzll(count - 1);
}

static void choose_positions(builder *self, vn_u128 span)
{
    vn_join_index *index = self->index;
    uint64_t n_rows = index->keys.n_rows;
    uint64_t dense_limit = VN_MAX(n_rows * DENSE_POSITIONS_PER_ROW, ALWAYS_DENSE_POSITIONS);
    index->is_dense =
        index->ranges && span <= VN_MIN(dense_limit, UINT64_C(1) << MAX_POSITION_BITS);
    if (index->is_dense) {
        index->base = index->keys.n_columns == 1 ? index->ranges->min : 0;
        index->n_positions = (uint64_t)span;
    } else {
        unsigned bits = bits_for(VN_MAX(n_rows * HASHED_POSITIONS_PER_ROW, MIN_HASHED_POSITIONS));
        index->shift = 64 - VN_MIN(bits, MAX_POSITION_BITS);
        index->n_positions = UINT64_C(1) << (64 - index->shift);
    }
    unsigned partition_bits = bits_for(VN_MIN(n_rows / PARTITION_ROWS, MAX_PARTITIONS));
    unsigned position_bits = bits_for(index->n_positions);
    self->partition_shift = VN_MAX(position_bits, partition_bits + 5) - partition_bits;
    self->n_partitions = ((index->n_positions - 1) >> self->partition_shift) + 1;
}

static vn_status count_chunk(vn_stage *stage, vn_worker *worker, size_t chunk)
{
    builder *self = stage->state;
    const vn_join_index *index = self->index;
    uint32_t *counts =
        memset(self->offsets + chunk * self->n_partitions, 0, self->n_partitions * sizeof *counts);
    unsigned shift = self->partition_shift;
    for (size_t start = chunk * VN_MORSEL_ROWS; start < chunk_end(self, chunk);
         start += VN_BATCH_ROWS) {
        vn_arena_reset(worker->scratch.arena);
        vn_batch keys = vn_table_batch(worker->scratch.arena, &index->keys, start);
        vn_join_keys encoded = vn_join_index_encode(index, &worker->scratch, &keys);
        uint32_t *positions = self->positions + start;
        for (size_t i = 0; i < keys.n_rows; i++) {
            positions[i] = no_position;
            if (!vn_bit_get(encoded.candidates, i))
                continue;
            positions[i] = (uint32_t)(encoded.positions[i] - index->base);
            counts[positions[i] >> shift]++;
        }
        if (self->words)
            memcpy(self->words + start, encoded.words, keys.n_rows * sizeof *self->words);
    }
    return VN_OK;
}

static void turn_counts_into_offsets(builder *self)
{
    uint32_t offset = 0;
    for (size_t partition = 0; partition < self->n_partitions; partition++) {
        self->bounds[partition] = offset;
        for (size_t chunk = 0; chunk < self->n_chunks; chunk++) {
            uint32_t *count = &self->offsets[chunk * self->n_partitions + partition];
            offset += *count;
            *count = offset - *count;
        }
    }
    self->bounds[self->n_partitions] = offset;
    self->index->n_entries = offset;
}

static vn_status scatter_chunk(vn_stage *stage, VN_MAYBE_UNUSED vn_worker *worker, size_t chunk)
{
    builder *self = stage->state;
    uint32_t *offsets = self->offsets + chunk * self->n_partitions;
    unsigned shift = self->partition_shift;
    size_t end = chunk_end(self, chunk);
    for (size_t row = chunk * VN_MORSEL_ROWS; row < end; row++) {
        uint32_t position = self->positions[row];
        if (position != no_position)
            self->placed[offsets[position >> shift]++] = (placed_row){position, (uint32_t)row};
    }
    return VN_OK;
}

/* A partition's ranks start at its first entry, so no partition waits for another's count.
 * Returns the rank after its last. */
static uint32_t fill_set(const builder *self, size_t partition)
{
    vn_rank_block *set = self->index->set;
    uint64_t end = VN_MIN((partition + 1) << self->partition_shift, self->index->n_positions);
    size_t first_block = (partition << self->partition_shift) / 32;
    size_t end_block = (end + 31) / 32;
    memset(set + first_block, 0, (end_block - first_block) * sizeof *set);
    uint32_t end_entry = self->bounds[partition + 1];
    for (uint32_t i = self->bounds[partition]; i < end_entry; i++)
        set[self->placed[i].position / 32].bits |= UINT32_C(1) << (self->placed[i].position % 32);
    uint32_t rank = self->bounds[partition];
    for (size_t block = first_block; block < end_block; block++) {
        set[block].rank = rank;
        rank += (uint32_t)__builtin_popcount(set[block].bits);
    }
    return rank;
}

static vn_status fill_partition(vn_stage *stage, VN_MAYBE_UNUSED vn_worker *worker,
                                size_t partition)
{
    builder *self = stage->state;
    vn_join_index *index = self->index;
    uint32_t first = self->bounds[partition];
    uint32_t end = self->bounds[partition + 1];
    uint32_t end_rank = fill_set(self, partition);
    if (self->is_filter_only)
        return VN_OK;
    if (end_rank < end) {
        atomic_store(&self->has_repeats, true);
        index->starts[end_rank] = end; /* otherwise the next partition's first start is this */
    }

    /* A counting sort by rank, which leaves each count at the start of its entries. */
    placed_row *placed = self->placed;
    uint32_t *starts = index->starts;
    memset(starts + first, 0, (end_rank - first) * sizeof *starts);
    for (uint32_t i = first; i < end; i++) {
        placed[i].position = vn_join_index_rank(index->set, placed[i].position);
        starts[placed[i].position]++;
    }
    uint32_t entry = first;
    for (uint32_t rank = first; rank < end_rank; rank++) {
        entry += starts[rank];
        starts[rank] = entry;
    }
    for (uint32_t i = end; i-- > first;)
        index->rows[--starts[placed[i].position]] = placed[i].row;
    for (uint32_t i = first; self->words && i < end; i++)
        index->words[i] = self->words[index->rows[i]];
    return VN_OK;
}

static vn_status allocate(vn_stage *stage, vn_arena *temporary)
{
    builder *self = stage->state;
    vn_join_index *index = self->index;
    size_t n_rows = index->keys.n_rows;
    vn_error *err = stage->err;
    VN_TRY(VN_ALLOC(stage->arena, (index->n_positions + 31) / 32, &index->set, err));
    VN_TRY(VN_ALLOC(temporary, n_rows, &self->positions, err));
    VN_TRY(VN_ALLOC(temporary, n_rows, &self->placed, err));
    VN_TRY(VN_ALLOC(temporary, self->n_chunks * self->n_partitions, &self->offsets, err));
    VN_TRY(VN_ALLOC(temporary, self->n_partitions + 1, &self->bounds, err));
    if (self->is_filter_only)
        return VN_OK;
    VN_TRY(VN_ALLOC(stage->arena, n_rows + 1, &index->starts, err));
    VN_TRY(VN_ALLOC(stage->arena, n_rows, &index->rows, err));
    if (index->is_dense)
        return VN_OK;
    VN_TRY(VN_ALLOC(temporary, n_rows, &self->words, err));
    return VN_ALLOC(stage->arena, n_rows, &index->words, err);
}

vn_status vn_join_index_build(vn_stage *stage, const vn_table *keys, const bool *null_matches,
                              bool is_filter_only, const vn_join_index **out)
{
    vn_join_index *index = VN_NEW(stage->arena, vn_join_index);
    index->keys = *keys;
    index->null_matches = null_matches;
    builder *self = VN_NEW(stage->arena, builder);
    self->index = index;
    self->is_filter_only = is_filter_only;
    self->n_chunks = vn_morsels_for(keys->n_rows);
    vn_stage *helper = vn_stage_helper(stage);
    helper->state = self;

    vn_u128 span = 0;
    VN_TRY(measure_keys(helper, &span));
    choose_positions(self, span);
    vn_arena *temporary = vn_arena_child(stage->arena);
    VN_TRY(allocate(helper, temporary));
    VN_TRY(vn_run_parallel(helper, self->n_chunks, count_chunk));
    turn_counts_into_offsets(self);
    VN_TRY(vn_run_parallel(helper, self->n_chunks, scatter_chunk));
    VN_TRY(vn_run_parallel(helper, self->n_partitions, fill_partition));
    vn_arena_clear(temporary);

    if (self->has_repeats)
        index->starts[index->n_entries] = (uint32_t)index->n_entries;
    else
        index->starts = NULL;
    *out = index;
    return VN_OK;
}
