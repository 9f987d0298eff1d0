/* exec/collect.c - each worker keeps what it is given; the pieces are then put in morsel order. */
#include "exec/collect.h"

#include "plan/expression.h"

#include <stdlib.h>

/* Below this, one thread copies all columns sooner than the pool can start. */
enum { PARALLEL_COPY_ROWS = 8 * VN_BATCH_ROWS };

typedef struct {
    size_t morsel;
    size_t worker;
    size_t start;
    size_t n_rows;
} piece;

typedef struct {
    vn_arena *arena;
    vn_table_builder table;
    VN_LIST(piece) pieces;
} worker_rows;

typedef struct {
    vn_fields fields;
    worker_rows *workers;
    VN_LIST(piece) pieces;
    vn_table_builder result;
    bool adds_null_row;
    size_t columns_per_task;
} collector;

static vn_status keep_batch(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    collector *self = stage->state;
    worker_rows *mine = &self->workers[worker->index];
    size_t n_pieces = mine->pieces.count;
    if (n_pieces == 0)
        mine->table = vn_table_builder_new(mine->arena, self->fields);
    if (n_pieces == 0 || mine->pieces.items[n_pieces - 1].morsel != worker->morsel)
        VN_PUSH(mine->arena, &mine->pieces,
                (piece){worker->morsel, worker->index, mine->table.n_rows});
    mine->pieces.items[mine->pieces.count - 1].n_rows += batch->n_rows;
    return vn_table_append(&mine->table, batch->columns, NULL, batch->n_rows, worker->err);
}

static vn_status join_column(collector *self, size_t n_workers, size_t column, vn_error *err)
{
    vn_column_builder *whole = self->result.columns[column];
    VN_TRY(vn_column_reserve(whole, self->result.n_rows + self->adds_null_row, err));
    VN_FOR_EACH (part, self->pieces) {
        const vn_vector *from = vn_column_vector(self->workers[part.worker].table.columns[column]);
        VN_TRY(vn_column_append_borrowed(whole, from, part.start, part.n_rows, err));
    }
    for (size_t i = 0; i < n_workers; i++) {
        if (self->workers[i].pieces.count > 0)
            vn_column_release_rows(self->workers[i].table.columns[column]);
    }
    return VN_OK;
}

static vn_status join_columns(vn_stage *stage, vn_worker *worker, size_t index)
{
    collector *self = stage->state;
    for (size_t i = 0; i < self->columns_per_task; i++)
        VN_TRY(join_column(self, stage->execution->n_workers, index * self->columns_per_task + i,
                           worker->err));
    return VN_OK;
}

static int compare_pieces(const void *a, const void *b)
{
    size_t left = ((const piece *)a)->morsel;
    size_t right = ((const piece *)b)->morsel;
    return (left > right) - (left < right);
}

static vn_status join_pieces(vn_stage *sink, vn_arena *arena)
{
    collector *self = sink->state;
    self->result = vn_table_builder_new(arena, self->fields);
    for (size_t i = 0; i < sink->execution->n_workers; i++) {
        VN_FOR_EACH (part, self->workers[i].pieces) {
            VN_PUSH(sink->arena, &self->pieces, part);
            self->result.n_rows += part.n_rows;
        }
    }
    if (self->pieces.count == 0)
        return VN_OK;
    const worker_rows *first = &self->workers[self->pieces.items[0].worker];
    if (first->pieces.count == self->pieces.count) {
        self->result = first->table;
        return VN_OK;
    }
    qsort(self->pieces.items, self->pieces.count, sizeof(piece), compare_pieces);
    bool is_small = self->result.n_rows < PARALLEL_COPY_ROWS;
    self->columns_per_task = is_small ? self->fields.count : 1;
    return vn_run_parallel(sink, is_small ? 1 : self->fields.count, join_columns);
}

vn_status vn_collect_all(vn_stage *owner, const vn_node *plan, vn_key_filters filters,
                         bool adds_null_row, vn_arena *arena, vn_table *out)
{
    collector *self = VN_NEW(owner->arena, collector);
    self->fields = vn_fields_of(owner->arena, plan->output);
    self->workers = VN_ZEROED(owner->arena, worker_rows, owner->execution->n_workers);
    self->adds_null_row = adds_null_row;
    for (size_t i = 0; i < owner->execution->n_workers; i++)
        self->workers[i].arena = vn_arena_child(arena);

    vn_stage *sink = vn_stage_helper(owner);
    sink->state = self;
    sink->push = keep_batch;
    sink->is_sink = true;
    VN_TRY(vn_produce(sink, plan, filters));
    VN_TRY(join_pieces(sink, arena));
    if (self->result.n_rows >= UINT32_MAX - 1)
        return VN_RAISE(owner->err, LIMIT_EXCEEDED, "rows held by one operator", "4,294,967,293");
    for (size_t i = 0; adds_null_row && i < self->fields.count; i++) {
        vn_value null = vn_value_null(self->fields.items[i].type);
        VN_TRY(vn_column_append_value(self->result.columns[i], &null, owner->err));
    }
    *out = vn_table_view(arena, &self->result);
    return VN_OK;
}
