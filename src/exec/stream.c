/* exec/stream.c - passes on a plan's rows in order, holding only a few morsels at a time. */
#include "exec/collect.h"
#include "plan/expression.h"

/* Enough that no worker waits while an earlier, slower morsel is still being made. */
enum { MORSELS_AHEAD_PER_WORKER = 2 };

typedef struct {
    vn_arena *arena;
    vn_table_builder table; /* made when first needed */
} waiting_rows;

typedef struct {
    vn_fields fields;
    waiting_rows *ring; /* by morsel, modulo the window */
    uint64_t limit;
    uint64_t n_passed;
    vn_arena *scratch;
    vn_receiver *receive;
    void *state;
} stream;

static vn_status hold_batch(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    const stream *self = stage->state;
    waiting_rows *waiting = &self->ring[worker->morsel % stage->window];
    if (!waiting->table.columns)
        waiting->table = vn_table_builder_new(waiting->arena, self->fields);
    size_t n = VN_MIN(batch->n_rows, self->limit - waiting->table.n_rows);
    VN_TRY(vn_table_append(&waiting->table, batch->columns, NULL, n, worker->err));
    return waiting->table.n_rows == self->limit ? VN_STOP : VN_OK;
}

static vn_status pass_morsel(vn_stage *stage, size_t morsel)
{
    stream *self = stage->state;
    vn_table_builder *waiting = &self->ring[morsel % stage->window].table;
    vn_arena_reset(self->scratch);
    vn_table table = vn_table_view(self->scratch, waiting);
    table.n_rows = VN_MIN(table.n_rows, self->limit - self->n_passed);
    for (size_t start = 0; start < table.n_rows; start += VN_BATCH_ROWS) {
        vn_batch batch = vn_table_batch(self->scratch, &table, start);
        VN_TRY(self->receive(self->state, &batch, stage->err));
    }
    self->n_passed += table.n_rows;
    vn_table_reset(waiting);
    return self->n_passed == self->limit ? VN_STOP : VN_OK;
}

vn_status vn_stream(vn_stage *owner, const vn_node *plan, uint64_t limit, vn_receiver *receive,
                    void *state)
{
    if (limit == 0)
        return VN_OK;
    vn_arena *arena = vn_arena_child(owner->arena);
    vn_stage *sink = vn_stage_helper(owner);
    sink->push = hold_batch;
    sink->retire = pass_morsel;
    sink->window = MORSELS_AHEAD_PER_WORKER * owner->execution->n_workers;
    sink->is_sink = true;

    stream *self = VN_NEW(arena, stream);
    *self = (stream){.fields = vn_fields_of(arena, plan->output),
                     .ring = VN_ZEROED(arena, waiting_rows, sink->window),
                     .limit = limit,
                     .scratch = vn_arena_child(arena),
                     .receive = receive,
                     .state = state};
    for (size_t i = 0; i < sink->window; i++)
        self->ring[i].arena = vn_arena_child(arena);
    sink->state = self;
    vn_status status = vn_produce(sink, plan, (vn_key_filters){0});
    vn_arena_clear(arena);
    return status == VN_FAILED ? VN_FAILED : VN_OK;
}

typedef struct {
    uint64_t n_to_skip;
    vn_table_builder table;
    vn_arena *scratch;
} kept_range;

static vn_status keep_batch(void *state, const vn_batch *batch, vn_error *err)
{
    kept_range *self = state;
    size_t skipped = VN_MIN(self->n_to_skip, batch->n_rows);
    self->n_to_skip -= skipped;
    vn_arena_reset(self->scratch);
    vn_batch rest = vn_batch_slice(self->scratch, batch, skipped, batch->n_rows - skipped);
    return vn_table_append(&self->table, rest.columns, NULL, rest.n_rows, err);
}

vn_status vn_collect_range(vn_stage *owner, const vn_node *plan, uint64_t start, uint64_t end,
                           vn_table *out)
{
    vn_arena *arena = owner->arena;
    kept_range kept = {start, vn_table_builder_new(arena, vn_fields_of(arena, plan->output)),
                       vn_arena_child(arena)};
    VN_TRY(vn_stream(owner, plan, end, keep_batch, &kept));
    *out = vn_table_view(arena, &kept.table);
    return VN_OK;
}
