/* exec/aggregate_merge.c - partitions groups into runs, merges them, and emits the results. */
#include "exec/aggregate.h"

/* One thread merges this many groups sooner than they can be partitioned. */
enum { MAX_UNPARTITIONED_GROUPS = 4 * VN_BATCH_ROWS };

/* The groups, ordered by partition. */
static vn_status partition_groups(vn_worker *worker, const vn_table *keys, uint32_t *bounds,
                                  uint32_t **out)
{
    vn_arena *arena = worker->scratch.arena;
    uint8_t *partitions;
    VN_TRY(VN_ALLOC(arena, keys->n_rows, &partitions, worker->err));
    VN_TRY(VN_ALLOC(arena, keys->n_rows, out, worker->err));
    uint32_t next[VN_N_GROUP_PARTITIONS] = {0};
    vn_arena_mark mark = vn_arena_save(arena);
    for (size_t start = 0; start < keys->n_rows; start += VN_BATCH_ROWS) {
        vn_batch batch = vn_table_batch(arena, keys, start);
        const uint64_t *hashes = vn_keys_hash(&worker->scratch, &batch);
        for (size_t i = 0; i < batch.n_rows; i++) {
            partitions[start + i] = (uint8_t)(hashes[i] >> (64 - VN_GROUP_PARTITION_BITS));
            next[partitions[start + i]]++;
        }
        vn_arena_rewind(arena, mark);
    }
    for (size_t partition = 0; partition < VN_N_GROUP_PARTITIONS; partition++) {
        bounds[partition + 1] = bounds[partition] + next[partition];
        next[partition] = bounds[partition];
    }
    for (size_t group = 0; group < keys->n_rows; group++)
        (*out)[next[partitions[group]]++] = (uint32_t)group;
    return VN_OK;
}

static vn_status copy_run(vn_aggregator *self, vn_worker *worker, const vn_group_table *table)
{
    vn_table keys = vn_table_view(worker->scratch.arena, &table->keys);
    vn_group_run *run = VN_NEW(self->arena, vn_group_run);
    uint32_t *order;
    VN_TRY(partition_groups(worker, &keys, run->bounds, &order));

    vn_fields fields = {0};
    for (size_t i = 0; i < keys.n_columns; i++)
        VN_PUSH(worker->scratch.arena, &fields, (vn_field){.type = keys.columns[i].type});
    vn_table_builder ordered = vn_table_builder_new(self->arena, fields);
    VN_TRY(vn_table_append(&ordered, keys.columns, order, keys.n_rows, worker->err));
    run->keys = vn_table_view(self->arena, &ordered);

    size_t n_words = table->stride / sizeof(uint64_t);
    const uint64_t *from = table->states->data;
    uint64_t *states;
    VN_TRY(VN_ALLOC(self->arena, keys.n_rows * n_words, &states, worker->err));
    for (size_t i = 0; i < keys.n_rows; i++) {
        for (size_t word = 0; word < n_words; word++)
            states[i * n_words + word] = from[order[i] * n_words + word];
    }
    run->states = (const char *)states;
    VN_PUSH(self->arena, &self->runs, run);
    self->n_set_aside += keys.n_rows;
    return VN_OK;
}

vn_status vn_aggregator_set_aside(vn_aggregator *self, vn_worker *worker)
{
    VN_TRY(copy_run(self, worker, &self->table));
    vn_group_table_reset(&self->table);
    vn_group_cache_reset(&self->cache);
    return VN_OK;
}

/* Adds groups [start, end) of a run, or of another worker's table, to `into`. */
static vn_status merge_groups(vn_stage *stage, vn_worker *worker, vn_group_table *into,
                              const vn_group_run *run, size_t start, size_t end)
{
    const vn_aggregation *self = stage->state;
    vn_arena *arena = worker->scratch.arena;
    vn_table keys = run->keys;
    keys.n_rows = end;
    vn_arena_mark mark = vn_arena_save(arena);
    for (; start < end; start += VN_BATCH_ROWS) {
        VN_TRY(vn_check_in(stage, worker));
        vn_batch batch = vn_table_batch(arena, &keys, start);
        uint32_t *groups = VN_UNINITIALISED(arena, uint32_t, batch.n_rows);
        VN_TRY(vn_group_table_find(into, &worker->scratch, &batch, groups, worker->err));
        VN_FOR_EACH (slot, self->slots) {
            vn_states states = {(char *)into->states->data + slot.offset, self->stride,
                                into->keys.n_rows, groups, vn_worker_arena(stage, worker)};
            const char *partial = run->states + start * self->stride + slot.offset;
            VN_TRY(slot.accumulator->merge(slot.accumulator, &states, partial, batch.n_rows,
                                           worker->err));
        }
        vn_arena_rewind(arena, mark);
    }
    return VN_OK;
}

static vn_status emit_groups(vn_stage *stage, vn_worker *worker, const vn_group_table *table)
{
    const vn_aggregation *self = stage->state;
    vn_arena *arena = worker->scratch.arena;
    vn_table keys = vn_table_view(arena, &table->keys);
    vn_vector *columns = VN_UNINITIALISED(arena, vn_vector, keys.n_columns + self->slots.count);
    vn_arena_mark mark = vn_arena_save(arena);
    for (size_t start = 0; start < keys.n_rows; start += VN_BATCH_ROWS) {
        vn_batch batch = vn_table_batch(arena, &keys, start);
        memcpy(columns, batch.columns, batch.n_columns * sizeof *columns);
        batch.columns = columns;
        VN_FOR_EACH (slot, self->slots) {
            const char *first = (char *)table->states->data + start * self->stride + slot.offset;
            if (slot.accumulator->finish(slot.accumulator, &worker->scratch, first, self->stride,
                                         batch.n_rows, &columns[batch.n_columns++],
                                         worker->err) != VN_OK) {
                vn_error_locate(worker->err, slot.call->origin);
                return VN_FAILED;
            }
        }
        batch = vn_batch_pick(arena, &batch, self->output, stage->node->output.count);
        VN_TRY(vn_emit(stage, worker, &batch));
        vn_arena_rewind(arena, mark);
    }
    return VN_OK;
}

static vn_status merge_tables(vn_stage *stage, vn_worker *worker, VN_MAYBE_UNUSED size_t index)
{
    const vn_aggregation *self = stage->state;
    vn_group_table *into = &vn_aggregator_of(stage, worker)->table;
    if (self->keys.count == 0) {
        uint32_t only_group;
        VN_TRY(vn_group_table_find(into, &worker->scratch, &(vn_batch){.n_rows = 1}, &only_group,
                                   worker->err));
    }
    for (size_t i = 0; i < stage->execution->n_workers; i++) {
        if (!self->workers[i] || i == worker->index)
            continue;
        const vn_group_table *other = &self->workers[i]->table;
        vn_group_run run = {vn_table_view(worker->scratch.arena, &other->keys),
                            other->states->data};
        VN_TRY(merge_groups(stage, worker, into, &run, 0, run.keys.n_rows));
    }
    return emit_groups(stage, worker, into);
}

static vn_status set_aside_table(vn_stage *stage, vn_worker *worker, size_t index)
{
    const vn_aggregation *self = stage->state;
    vn_aggregator *owner = self->workers[index];
    if (!owner)
        return VN_OK;
    if (owner->table.keys.n_rows > 0)
        VN_TRY(copy_run(owner, worker, &owner->table));
    vn_arena_clear(owner->table_arena);
    vn_aggregator_start_table(self, owner);
    return VN_OK;
}

static vn_status merge_partition(vn_stage *stage, vn_worker *worker, size_t partition)
{
    const vn_aggregation *self = stage->state;
    vn_group_table *into = &vn_aggregator_of(stage, worker)->table;
    vn_group_table_reset(into);
    VN_FOR_EACH (run, self->runs)
        VN_TRY(merge_groups(stage, worker, into, run, run->bounds[partition],
                            run->bounds[partition + 1]));
    return emit_groups(stage, worker, into);
}

vn_status vn_aggregation_finish(vn_stage *stage)
{
    vn_aggregation *self = stage->state;
    size_t n_workers = stage->execution->n_workers;
    size_t n_groups = 0;
    for (size_t i = 0; i < n_workers; i++) {
        const vn_aggregator *worker = self->workers[i];
        n_groups += worker ? worker->n_set_aside + worker->table.keys.n_rows : 0;
    }
    if (n_groups <= MAX_UNPARTITIONED_GROUPS)
        return vn_run_pipeline(stage, 1, merge_tables);

    VN_TRY(vn_run_parallel(stage, n_workers, set_aside_table));
    for (size_t i = 0; i < n_workers; i++) {
        for (size_t run = 0; self->workers[i] && run < self->workers[i]->runs.count; run++)
            VN_PUSH(stage->arena, &self->runs, self->workers[i]->runs.items[run]);
    }
    return vn_run_pipeline(stage, VN_N_GROUP_PARTITIONS, merge_partition);
}
