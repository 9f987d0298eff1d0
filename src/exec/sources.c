/* exec/sources.c - operators whose rows are counted out or already in memory. */
#include "exec/collect.h"
#include "exec/operators.h"

/* The pool keeps a flag for each morsel of a pipeline, so a very long range is several. */
enum { MAX_PIPELINE_MORSELS = 1 << 16 };

vn_status vn_run_local_relation(vn_stage *stage)
{
    const vn_table *table = vn_as_local_relation(stage->node)->table;
    return vn_emit_table(stage, table, NULL, table->n_rows);
}

typedef struct {
    uint64_t n_rows;
    uint64_t n_done; /* by earlier pipelines */
} sequence_progress;

static vn_status emit_sequence(vn_stage *stage, vn_worker *worker, size_t index)
{
    const vn_sequence *sequence = vn_as_sequence(stage->node);
    const sequence_progress *progress = stage->state;
    uint64_t first = progress->n_done + index * VN_MORSEL_ROWS;
    uint64_t n_left = VN_MIN(progress->n_rows - first, VN_MORSEL_ROWS);
    uint64_t step = (uint64_t)sequence->step;
    uint64_t id = (uint64_t)sequence->start + first * step;
    vn_vector ids = vn_vector_new(worker->scratch.arena, VN_TYPE(BIGINT), VN_BATCH_ROWS);
    for (; n_left > 0; n_left -= ids.n_rows) {
        size_t n = VN_MIN(n_left, VN_BATCH_ROWS);
        for (size_t i = 0; i < n; i++, id += step)
            VN_VALUES(&ids, uint64_t)[i] = id;
        ids.n_rows = n;
        VN_TRY(vn_emit(stage, worker, &(vn_batch){n, 1, &ids}));
    }
    return VN_OK;
}

vn_status vn_run_sequence(vn_stage *stage)
{
    const vn_sequence *sequence = vn_as_sequence(stage->node);
    vn_i128 step = sequence->step;
    vn_i128 n_rows = ((vn_i128)sequence->end - sequence->start + step - (step > 0 ? 1 : -1)) / step;
    sequence_progress *progress = VN_NEW(stage->arena, sequence_progress);
    progress->n_rows = (uint64_t)VN_MAX(n_rows, 0);
    stage->state = progress;
    while (progress->n_done < progress->n_rows) {
        uint64_t n = VN_MIN(progress->n_rows - progress->n_done,
                            (uint64_t)MAX_PIPELINE_MORSELS * VN_MORSEL_ROWS);
        VN_TRY(vn_run_pipeline(stage, vn_morsels_for(n), emit_sequence));
        progress->n_done += n;
    }
    return VN_OK;
}

vn_status vn_run_shared(vn_stage *stage)
{
    const vn_shared *shared = vn_as_shared(stage->node);
    vn_execution *execution = stage->execution;
    VN_FOR_EACH (known, execution->shared) {
        if (known.number == shared->number)
            return vn_emit_table(stage, &known.table, NULL, known.table.n_rows);
    }
    vn_shared_result result = {.number = shared->number};
    VN_TRY(vn_collect_all(stage, shared->child, (vn_key_filters){0}, false, execution->arena,
                          &result.table));
    VN_PUSH(execution->arena, &execution->shared, result);
    return vn_emit_table(stage, &result.table, NULL, result.table.n_rows);
}
