/* exec/pipeline.c - hands morsels to the pool, and batches from stage to stage. */
#include "base/clock.h"
#include "exec/stage.h"

/* Books the time since the last switch, and starts the clock for `meter`. */
static void switch_meter(vn_worker *worker, vn_meter *meter)
{
    int64_t now = vn_monotonic_nanos();
    if (worker->meter)
        worker->meter->nanos += now - worker->since;
    worker->meter = meter;
    worker->since = now;
}

vn_status vn_check_in(const vn_stage *stage, const vn_worker *worker)
{
    if (atomic_load_explicit(stage->execution->is_cancelled, memory_order_relaxed))
        return VN_RAISE(worker->err, CANCELLED);
    return vn_task_is_abandoned(worker->task) ? VN_STOP : VN_OK;
}

vn_status vn_emit(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    assert(batch->n_rows <= VN_BATCH_ROWS && batch->n_columns == stage->node->output.count);
    VN_TRY(vn_check_in(stage, worker));
    if (batch->n_rows == 0)
        return VN_OK;
    vn_stage *consumer = stage->consumer;
    vn_meter *meter = &stage->meters[worker->index];
    meter->n_rows += (int64_t)batch->n_rows;
    vn_arena_mark mark = vn_arena_save(worker->scratch.arena);
    switch_meter(worker, &consumer->meters[worker->index]);
    vn_status status = consumer->push(consumer, worker, batch);
    switch_meter(worker, meter);
    vn_arena_rewind(worker->scratch.arena, mark);
    return status;
}

typedef struct {
    vn_stage *stage;
    vn_work *work;
    size_t first_morsel;
    vn_stage *sink;
    bool has_stopped;
} job_state;

static vn_status run_task(void *state, const vn_task *task)
{
    const job_state *job = state;
    vn_worker *worker = &job->stage->execution->workers[task->worker];
    worker->task = task;
    worker->err = task->err;
    worker->morsel = job->first_morsel + task->index;
    VN_TRY(vn_check_in(job->stage, worker));
    switch_meter(worker, &job->stage->meters[worker->index]);
    vn_status status = job->work(job->stage, worker, task->index);
    switch_meter(worker, NULL);
    vn_arena_reset(worker->scratch.arena);
    return status;
}

static vn_status retire_morsel(void *state, size_t index, VN_MAYBE_UNUSED vn_error *err)
{
    job_state *job = state;
    vn_status status = job->sink->retire(job->sink, job->first_morsel + index);
    job->has_stopped = status == VN_STOP;
    return status;
}

vn_status vn_run_pipeline(vn_stage *stage, size_t n_morsels, vn_work *work)
{
    vn_execution *execution = stage->execution;
    job_state state = {stage, work, execution->n_morsels, stage->consumer};
    execution->n_morsels += n_morsels;
    while (!state.sink->is_sink)
        state.sink = state.sink->consumer;
    vn_job job = {n_morsels, &state, run_task, state.sink->retire ? retire_morsel : NULL,
                  state.sink->window};
    VN_TRY(vn_pool_run(execution->context->pool, &job, stage->err));
    return state.has_stopped ? VN_STOP : VN_OK;
}

vn_status vn_run_parallel(vn_stage *stage, size_t n_tasks, vn_work *work)
{
    job_state state = {stage, work};
    return vn_pool_run(stage->execution->context->pool, &(vn_job){n_tasks, &state, run_task},
                       stage->err);
}

typedef struct {
    vn_batch all;
    const uint32_t *rows;
    size_t n;
} table_rows;

static vn_status emit_table_morsel(vn_stage *stage, vn_worker *worker, size_t index)
{
    const table_rows *source = stage->state;
    size_t end = VN_MIN((index + 1) * VN_MORSEL_ROWS, source->n);
    for (size_t start = index * VN_MORSEL_ROWS; start < end; start += VN_BATCH_ROWS) {
        size_t n = VN_MIN(end - start, VN_BATCH_ROWS);
        vn_arena_reset(worker->scratch.arena);
        vn_batch batch =
            source->rows ? vn_batch_gather(&worker->scratch, &source->all, source->rows + start, n)
                         : vn_batch_slice(worker->scratch.arena, &source->all, start, n);
        VN_TRY(vn_emit(stage, worker, &batch));
    }
    return VN_OK;
}

vn_status vn_emit_table(vn_stage *stage, const vn_table *table, const uint32_t *rows, size_t n)
{
    table_rows source = {{table->n_rows, table->n_columns, table->columns}, rows, n};
    vn_stage *emitter = vn_stage_helper(stage);
    emitter->state = vn_arena_copy(stage->arena, &source, sizeof source);
    return vn_run_pipeline(emitter, vn_morsels_for(n), emit_table_morsel);
}
