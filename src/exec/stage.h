/* exec/stage.h - an operator while it runs, and the pipelines that stages form.
 *
 * A query's own thread walks the plan. To get a child's rows, a stage sets `push` and calls
 * vn_produce; by the time that returns, worker threads have pushed all of them. A streaming stage
 * emits from within `push`. A sink keeps the rows, and later starts a pipeline of its own. */
#ifndef VN_EXEC_STAGE_H
#define VN_EXEC_STAGE_H

#include "eval/program.h"
#include "exec/execute.h"
#include "exec/key_filter.h"

typedef struct vn_stage vn_stage;

/* Rows in one morsel of data that is already in memory. */
enum { VN_MORSEL_ROWS = 16 * VN_BATCH_ROWS };

static inline size_t vn_morsels_for(size_t n_rows)
{
    return (n_rows + VN_MORSEL_ROWS - 1) / VN_MORSEL_ROWS;
}

/* Padded so that two workers never write to one cache line. */
typedef struct {
    int64_t n_rows;
    int64_t nanos;
    char padding[112];
} vn_meter;

typedef struct {
    size_t index;
    vn_scratch scratch; /* what `push` takes from it goes when `push` returns */
    size_t morsel;      /* counts up through the query, in the order of the rows */
    const vn_task *task;
    vn_error *err;
    vn_meter *meter; /* of the stage that has been running since `since` */
    int64_t since;
    char padding[64];
} vn_worker;

typedef struct {
    int64_t number;
    vn_table table;
} vn_shared_result;

typedef struct {
    const vn_node *node;
    int64_t parent_id;
    vn_meter *meters;
} vn_stage_record;

typedef struct {
    vn_context *context;
    vn_arena *arena;
    const atomic_bool *is_cancelled;
    size_t n_workers;
    vn_worker *workers;
    size_t n_morsels;
    VN_LIST(vn_shared_result) shared;
    VN_LIST(vn_stage_record) records;
} vn_execution;

struct vn_stage {
    vn_execution *execution;
    const vn_node *node; /* with literals in place of its subqueries */
    vn_stage *consumer;
    vn_key_filters filters; /* rows that these reject are of no use to the consumer */
    vn_arena *arena;        /* for the query's thread; ends when the stage has emitted all rows */
    vn_error *err;          /* likewise */
    vn_arena **worker_arenas;
    int64_t id;
    vn_meter *meters;

    void *state;
    vn_status (*push)(vn_stage *stage, vn_worker *worker, const vn_batch *batch);
    bool is_sink;

    /* For a sink that wants its morsels in order, as vn_job has them. */
    vn_status (*retire)(vn_stage *stage, size_t morsel);
    size_t window;
};

/* Runs `plan`, pushing its rows to `consumer`. VN_STOP means that a sink has had enough. */
VN_MUST_USE vn_status vn_produce(vn_stage *consumer, const vn_node *plan, vn_key_filters filters);

/* A stage that is not part of the plan's tree. It counts its time as `owner`'s. */
vn_stage *vn_stage_helper(vn_stage *owner);

/* Gives a batch to the stage's consumer. */
VN_MUST_USE vn_status vn_emit(vn_stage *stage, vn_worker *worker, const vn_batch *batch);

/* Fails when the query is cancelled, and stops when the task is no longer wanted. Any loop that
 * can run long without emitting calls this. */
VN_MUST_USE vn_status vn_check_in(const vn_stage *stage, const vn_worker *worker);

typedef vn_status vn_work(vn_stage *stage, vn_worker *worker, size_t index);

/* Runs `work` for each index on the pool. Work in a pipeline emits; parallel work does not. */
VN_MUST_USE vn_status vn_run_pipeline(vn_stage *stage, size_t n_morsels, vn_work *work);
VN_MUST_USE vn_status vn_run_parallel(vn_stage *stage, size_t n_tasks, vn_work *work);

/* A pipeline of the table's rows: `rows[0..n)`, or the first `n` when `rows` is NULL. */
VN_MUST_USE vn_status vn_emit_table(vn_stage *stage, const vn_table *table, const uint32_t *rows,
                                    size_t n);

/* Memory of one worker that lasts as long as the stage. */
vn_arena *vn_worker_arena(const vn_stage *stage, const vn_worker *worker);

/* For the query's thread, while no pipeline runs. */
vn_scratch vn_stage_scratch(const vn_stage *stage, vn_arena *arena);

/* Expressions that each worker compiles when it first needs them. */
typedef struct {
    const vn_stage *stage;
    vn_nodes expressions;
    vn_nodes input;
    vn_program **programs;
} vn_expressions;

vn_expressions vn_expressions_new(const vn_stage *stage, vn_nodes expressions, vn_nodes input);
VN_MUST_USE vn_status vn_expressions_run(const vn_expressions *expressions, vn_worker *worker,
                                         const vn_batch *input, vn_batch *out);
VN_MUST_USE vn_status vn_expressions_select(const vn_expressions *condition, vn_worker *worker,
                                            const vn_batch *input, uint32_t **rows, size_t *n_rows);

/* Where each of the `wanted` columns stands in `input`. */
size_t *vn_positions_in(vn_arena *arena, vn_nodes wanted, vn_nodes input);

/* Those columns of a batch. */
vn_batch vn_batch_pick(vn_arena *arena, const vn_batch *batch, const size_t *positions, size_t n);

#endif
