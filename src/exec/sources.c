/* exec/sources.c - operators whose rows are counted out or already in memory. */
#include "exec/collect.h"
#include "exec/operators.h"

/* A range is cut into morsels of at least the first size, and into no more than that many. */
enum {
    SEQUENCE_MORSEL_ROWS = 16 * VN_BATCH_ROWS,
    MAX_SEQUENCE_MORSELS = 1 << 20,
};

vn_status vn_run_local_relation(vn_stage *stage)
{
    const vn_table *table = vn_as_local_relation(stage->node)->table;
    return vn_emit_table(stage, table, NULL, table->n_rows);
}

typedef struct {
    vn_u128 n_rows;
    vn_u128 morsel_rows;
} sequence_size;

static vn_status emit_sequence(vn_stage *stage, vn_worker *worker, size_t index)
{
    const vn_sequence *sequence = vn_as_sequence(stage->node);
    const sequence_size *size = stage->state;
    vn_u128 end = VN_MIN((index + 1) * size->morsel_rows, size->n_rows);
    uint64_t step = (uint64_t)sequence->step;
    vn_vector ids = vn_vector_new(worker->scratch.arena, VN_TYPE(BIGINT), VN_BATCH_ROWS);
    for (vn_u128 start = index * size->morsel_rows; start < end; start += VN_BATCH_ROWS) {
        size_t n = (size_t)VN_MIN(end - start, VN_BATCH_ROWS);
        uint64_t id = (uint64_t)sequence->start + (uint64_t)start * step;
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
    sequence_size *size = VN_NEW(stage->arena, sequence_size);
    size->n_rows = (vn_u128)VN_MAX(n_rows, 0);
    size->morsel_rows = VN_MAX(size->n_rows / MAX_SEQUENCE_MORSELS, SEQUENCE_MORSEL_ROWS);
    stage->state = size;
    size_t n_morsels = (size_t)((size->n_rows + size->morsel_rows - 1) / size->morsel_rows);
    return vn_run_pipeline(stage, n_morsels, emit_sequence);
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
