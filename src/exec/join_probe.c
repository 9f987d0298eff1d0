/* exec/join_probe.c - finds the matches of a batch, and emits what the type of join makes of them.
 *
 * Rows come out in the order of the probe side. */
#include "exec/join.h"

static const uint32_t no_match = UINT32_MAX;

/* The probe rows that still have entries to try, each with its range of them. */
typedef struct {
    const vn_join_state *join;
    vn_worker *worker;
    const vn_batch *batch;
    vn_batch keys;
    const int64_t *words;
    uint32_t *rows;
    uint32_t *next;
    uint32_t *end;
    size_t count;
    size_t current;
} cursor;

static vn_vector gather_build_column(const vn_join_state *join, const vn_scratch *scratch,
                                     const vn_join_column *column, const vn_pairs *pairs)
{
    const vn_vector *values = &join->build.columns[column->position];
    if (values->type->layout != VN_LAYOUT_STRING || values->validity)
        return vn_vector_gather(scratch, values, pairs->build_rows, pairs->count);
    return (vn_vector){.type = values->type,
                       .encoding = VN_DICTIONARY,
                       .n_rows = pairs->count,
                       .values = pairs->build_rows,
                       .dictionary = values,
                       .dictionary_id = column->dictionary_id};
}

static bool is_whole_batch(const vn_batch *probe, const vn_pairs *pairs)
{
    if (!probe || pairs->count != probe->n_rows)
        return false;
    uint32_t differences = 0;
    for (uint32_t i = 0; i < (uint32_t)pairs->count; i++)
        differences |= pairs->probe_rows[i] ^ i;
    return differences == 0;
}

vn_batch vn_join_gather(const vn_join_state *join, const vn_scratch *scratch,
                        vn_join_columns columns, const vn_batch *probe, const vn_pairs *pairs,
                        const uint8_t *marks)
{
    size_t n = pairs->count;
    bool is_whole = is_whole_batch(probe, pairs);
    vn_vector *out = VN_UNINITIALISED(scratch->arena, vn_vector, columns.count);
    for (size_t i = 0; i < columns.count; i++) {
        const vn_join_column *column = &columns.items[i];
        if (column->origin == VN_FROM_MARK)
            out[i] = (vn_vector){VN_TYPE(BOOLEAN), .n_rows = n, .values = (void *)marks};
        else if (column->origin == VN_FROM_BUILD)
            out[i] = gather_build_column(join, scratch, column, pairs);
        else if (!probe)
            out[i] = vn_vector_null(scratch->arena, join->stage->node->output.items[i]->type, n);
        else if (is_whole)
            out[i] = probe->columns[column->position];
        else
            out[i] =
                vn_vector_gather(scratch, &probe->columns[column->position], pairs->probe_rows, n);
    }
    return (vn_batch){n, columns.count, out};
}

static vn_status emit_pairs(const vn_join_state *join, vn_worker *worker, const vn_batch *probe,
                            const vn_pairs *pairs, const uint8_t *marks)
{
    if (pairs->count == 0)
        return VN_OK;
    vn_batch batch = vn_join_gather(join, &worker->scratch, join->output, probe, pairs, marks);
    return vn_emit(join->stage, worker, &batch);
}

static vn_pairs new_pairs(vn_arena *arena, size_t capacity)
{
    return (vn_pairs){VN_UNINITIALISED(arena, uint32_t, capacity),
                      VN_UNINITIALISED(arena, uint32_t, capacity)};
}

static cursor start_cursor(const vn_join_state *join, vn_worker *worker, const vn_batch *batch,
                           const vn_batch *keys)
{
    const vn_scratch *scratch = &worker->scratch;
    const vn_join_index *index = join->index;
    cursor self = {join, worker, batch, vn_keys_flatten(scratch, keys)};
    vn_join_keys found = vn_join_index_lookup(index, scratch, &self.keys);
    self.words = found.words;
    self.rows = vn_bits_select(scratch, found.candidates, keys->n_rows, &self.count);
    self.next = VN_UNINITIALISED(scratch->arena, uint32_t, self.count);
    self.end = VN_UNINITIALISED(scratch->arena, uint32_t, self.count);
    for (size_t i = 0; i < self.count; i++) {
        uint32_t position = (uint32_t)(found.positions[self.rows[i]] - index->base);
        self.next[i] = vn_join_index_rank(index->set, position);
    }
    for (size_t i = 0; !index->starts && i < self.count; i++)
        self.end[i] = self.next[i] + 1;
    for (size_t i = 0; index->starts && i < self.count; i++) {
        self.end[i] = index->starts[self.next[i] + 1];
        self.next[i] = index->starts[self.next[i]];
    }
    return self;
}

/* Up to a batch of pairs of probe rows and entries, and up to `quota` entries for each row. */
static vn_pairs take_candidates(cursor *self, uint32_t quota)
{
    if (!self->join->index->starts) {
        self->current = self->count;
        return (vn_pairs){self->rows, self->next, self->count};
    }
    vn_pairs pairs = new_pairs(self->worker->scratch.arena, VN_BATCH_ROWS);
    size_t count = 0;
    size_t current = self->current;
    for (; current < self->count; current++) {
        uint32_t first = self->next[current];
        uint32_t wanted = VN_MIN(self->end[current] - first, quota);
        uint32_t taken = VN_MIN(wanted, (uint32_t)(VN_BATCH_ROWS - count));
        for (uint32_t i = 0; i < taken; i++) {
            pairs.probe_rows[count + i] = self->rows[current];
            pairs.build_rows[count + i] = first + i;
        }
        count += taken;
        self->next[current] += taken;
        if (taken < wanted)
            break;
    }
    self->current = current;
    pairs.count = count;
    return pairs;
}

static vn_pairs keep_pairs(const vn_scratch *scratch, vn_pairs pairs, const uint32_t *kept,
                           size_t n_kept)
{
    if (n_kept == pairs.count)
        return pairs;
    vn_pairs out = new_pairs(scratch->arena, n_kept);
    scratch->kernels->gather_32(pairs.probe_rows, kept, n_kept, out.probe_rows);
    scratch->kernels->gather_32(pairs.build_rows, kept, n_kept, out.build_rows);
    out.count = n_kept;
    return out;
}

/* Turns pairs with entries into pairs with the build rows whose keys are equal. */
static vn_pairs match_keys(const cursor *self, vn_pairs entries)
{
    const vn_scratch *scratch = &self->worker->scratch;
    const vn_join_index *index = self->join->index;
    size_t n = entries.count;
    vn_pairs pairs = {entries.probe_rows, VN_UNINITIALISED(scratch->arena, uint32_t, n), n};
    scratch->kernels->gather_32(index->rows, entries.build_rows, n, pairs.build_rows);
    if (index->is_dense)
        return pairs;

    uint8_t *equal = vn_arena_take(scratch->arena, n);
    const int64_t *build_words = index->words;
    const int64_t *probe_words = self->words;
    for (size_t i = 0; i < n; i++)
        equal[i] = build_words[entries.build_rows[i]] == probe_words[entries.probe_rows[i]];
    for (size_t key = 0; !index->ranges && key < self->keys.n_columns; key++)
        vn_keys_compare(&self->keys.columns[key], pairs.probe_rows, &index->keys.columns[key],
                        pairs.build_rows, n, equal);
    uint64_t *bits = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(n));
    scratch->kernels->bytes_to_bits(equal, n, bits);
    size_t n_kept;
    const uint32_t *kept = vn_bits_select(scratch, bits, n, &n_kept);
    return keep_pairs(scratch, pairs, kept, n_kept);
}

static vn_status next_matches(cursor *self, uint32_t quota, vn_pairs *out)
{
    const vn_join_state *join = self->join;
    const vn_scratch *scratch = &self->worker->scratch;
    VN_TRY(vn_check_in(join->stage, self->worker));
    *out = match_keys(self, take_candidates(self, quota));
    if (!join->has_condition || out->count == 0)
        return VN_OK;
    vn_batch read = vn_join_gather(join, scratch, join->condition_columns, self->batch, out, NULL);
    uint32_t *kept;
    size_t n_kept;
    VN_TRY(vn_expressions_select(&join->condition, self->worker, &read, &kept, &n_kept));
    *out = keep_pairs(scratch, *out, kept, n_kept);
    return VN_OK;
}

static void drop_finished_rows(cursor *self, const uint32_t *first_matches)
{
    size_t n_open = 0;
    for (size_t i = 0; self->join->index->starts && i < self->count; i++) {
        bool is_open = self->next[i] < self->end[i] && first_matches[self->rows[i]] == no_match;
        self->rows[n_open] = self->rows[i];
        self->next[n_open] = self->next[i];
        self->end[n_open] = self->end[i];
        n_open += is_open;
    }
    self->count = n_open;
    self->current = 0;
}

/* For each probe row, its first match. Each round tries twice as many entries for the rows that
 * are still open, so a key with many matches costs no more than a key with one. */
static vn_status find_first_matches(cursor *self, const uint32_t **out)
{
    vn_arena *arena = self->worker->scratch.arena;
    size_t n_rows = self->keys.n_rows;
    uint32_t *first = memset(VN_UNINITIALISED(arena, uint32_t, n_rows), 0xFF, n_rows * 4);
    vn_arena_mark mark = vn_arena_save(arena);
    for (uint32_t quota = 1; self->count > 0; quota = 2 * VN_MIN(quota, UINT32_MAX / 2)) {
        while (self->current < self->count) {
            vn_pairs pairs;
            VN_TRY(next_matches(self, quota, &pairs));
            for (size_t i = 0; i < pairs.count; i++) {
                uint32_t *match = &first[pairs.probe_rows[i]];
                *match = VN_MIN(*match, pairs.build_rows[i]);
            }
            vn_arena_rewind(arena, mark);
        }
        drop_finished_rows(self, first);
    }
    *out = first;
    return VN_OK;
}

static void mark_build_row(const vn_join_state *join, uint32_t row)
{
    /* Reading first keeps the cache line shared between threads. */
    if (!atomic_load_explicit(&join->build_matched[row], memory_order_relaxed))
        atomic_store_explicit(&join->build_matched[row], 1, memory_order_relaxed);
}

/* Emits those of `rows`, of one side alone, that `keeping` asks for. */
static vn_status emit_by_match(const vn_join_state *join, vn_worker *worker, const vn_batch *probe,
                               vn_join_keeping keeping, vn_pairs rows, const uint8_t *is_matched)
{
    const vn_scratch *scratch = &worker->scratch;
    if (keeping != VN_KEEP_MARKED) {
        uint64_t *bits = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(rows.count));
        scratch->kernels->bytes_to_bits(is_matched, rows.count, bits);
        for (size_t i = 0; keeping == VN_KEEP_UNMATCHED && i < vn_bit_words(rows.count); i++)
            bits[i] = ~bits[i];
        vn_bits_trim(bits, rows.count);
        size_t n_kept;
        const uint32_t *kept = vn_bits_select(scratch, bits, rows.count, &n_kept);
        rows = keep_pairs(scratch, rows, kept, n_kept);
    }
    return emit_pairs(join, worker, probe, &rows, is_matched);
}

static vn_status probe_for_existence(cursor *self)
{
    const vn_join_state *join = self->join;
    vn_arena *arena = self->worker->scratch.arena;
    size_t n = self->batch->n_rows;
    const uint32_t *first;
    VN_TRY(find_first_matches(self, &first));
    if (join->build_keeping != VN_KEEP_NONE) {
        for (size_t i = 0; i < n; i++) {
            if (first[i] != no_match)
                mark_build_row(join, first[i]);
        }
        return VN_OK;
    }
    uint8_t *is_matched = vn_arena_take(arena, n);
    for (size_t i = 0; i < n; i++)
        is_matched[i] = first[i] != no_match;
    if (join->is_null_aware && join->build.n_rows > 0) {
        bool build_has_null = join->index->n_entries < join->build.n_rows;
        for (size_t i = 0; i < n; i++)
            is_matched[i] |= build_has_null || vn_vector_is_null(self->keys.columns, i);
    }
    uint32_t *rows = vn_rows_from(arena, 0, n);
    return emit_by_match(join, self->worker, self->batch, join->probe_keeping,
                         (vn_pairs){rows, rows, n}, is_matched);
}

/* Puts the unmatched probe rows in their places among the pairs, with the build side's row of
 * NULLs. `*n_settled` rows have been seen to, and all before `n_done` have no more matches. */
static vn_status emit_padded(const cursor *self, const vn_pairs *pairs, uint32_t n_done,
                             uint32_t *n_settled)
{
    const vn_join_state *join = self->join;
    vn_pairs all = new_pairs(self->worker->scratch.arena, pairs->count + self->batch->n_rows);
    for (size_t i = 0; i <= pairs->count; i++) {
        uint32_t row = i < pairs->count ? pairs->probe_rows[i] : n_done;
        for (; *n_settled < row; ++*n_settled) {
            all.probe_rows[all.count] = *n_settled;
            all.build_rows[all.count++] = (uint32_t)join->build.n_rows;
        }
        if (i == pairs->count)
            break;
        if (join->allows_one_match && row < *n_settled)
            return VN_RAISE(self->worker->err, SCALAR_SUBQUERY_TOO_MANY_ROWS);
        all.probe_rows[all.count] = row;
        all.build_rows[all.count++] = pairs->build_rows[i];
        *n_settled = row + 1;
    }
    for (size_t start = 0; start < all.count; start += VN_BATCH_ROWS) {
        vn_pairs part = {all.probe_rows + start, all.build_rows + start,
                         VN_MIN(all.count - start, VN_BATCH_ROWS)};
        VN_TRY(emit_pairs(join, self->worker, self->batch, &part, NULL));
    }
    return VN_OK;
}

static vn_status probe_for_pairs(cursor *self)
{
    const vn_join_state *join = self->join;
    vn_arena_mark mark = vn_arena_save(self->worker->scratch.arena);
    uint32_t n_settled = 0;
    do {
        vn_pairs pairs;
        VN_TRY(next_matches(self, UINT32_MAX, &pairs));
        for (size_t i = 0; join->build_matched && i < pairs.count; i++)
            mark_build_row(join, pairs.build_rows[i]);
        bool is_last = self->current == self->count;
        uint32_t n_done = is_last ? (uint32_t)self->batch->n_rows : self->rows[self->current];
        if (join->probe_keeping == VN_KEEP_UNMATCHED)
            VN_TRY(emit_padded(self, &pairs, n_done, &n_settled));
        else if (join->gives_pairs)
            VN_TRY(emit_pairs(join, self->worker, self->batch, &pairs, NULL));
        vn_arena_rewind(self->worker->scratch.arena, mark);
    } while (self->current < self->count);
    return VN_OK;
}

/* Without a condition, build rows with equal keys match together. Probing then marks only the
 * first of them, which stands for the rest. */
static bool marks_first_only(const vn_join_state *join)
{
    return !join->gives_pairs && !join->has_condition;
}

vn_status vn_join_probe(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    const vn_join_state *join = stage->state;
    vn_batch keys;
    VN_TRY(vn_expressions_run(&join->probe_keys, worker, batch, &keys));
    cursor self = start_cursor(join, worker, batch, &keys);
    bool one_match_will_do = !join->gives_pairs && (!join->build_matched || marks_first_only(join));
    return one_match_will_do ? probe_for_existence(&self) : probe_for_pairs(&self);
}

static vn_status emit_build_batch(const vn_join_state *join, vn_worker *worker, size_t start)
{
    vn_arena *arena = worker->scratch.arena;
    vn_batch keys = vn_table_batch(arena, &join->index->keys, start);
    uint32_t *rows = vn_rows_from(arena, start, keys.n_rows);
    const uint32_t *marked_rows = rows;
    if (marks_first_only(join) && join->index->starts) {
        cursor self = start_cursor(join, worker, NULL, &keys);
        VN_TRY(find_first_matches(&self, &marked_rows));
    }
    uint8_t *is_matched = vn_arena_take(arena, keys.n_rows);
    for (size_t i = 0; i < keys.n_rows; i++)
        is_matched[i] = marked_rows[i] != no_match && join->build_matched[marked_rows[i]];
    return emit_by_match(join, worker, NULL, join->build_keeping,
                         (vn_pairs){rows, rows, keys.n_rows}, is_matched);
}

static vn_status emit_build_morsel(vn_stage *stage, vn_worker *worker, size_t index)
{
    const vn_join_state *join = stage->state;
    size_t end = VN_MIN((index + 1) * VN_MORSEL_ROWS, join->build.n_rows);
    for (size_t start = index * VN_MORSEL_ROWS; start < end; start += VN_BATCH_ROWS) {
        vn_arena_reset(worker->scratch.arena);
        VN_TRY(emit_build_batch(join, worker, start));
    }
    return VN_OK;
}

vn_status vn_join_emit_build_rows(vn_stage *stage)
{
    const vn_join_state *join = stage->state;
    return vn_run_pipeline(stage, vn_morsels_for(join->build.n_rows), emit_build_morsel);
}
