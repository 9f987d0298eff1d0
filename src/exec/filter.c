/* exec/filter.c - keeps the rows that pass each conjunct in turn. */
#include "exec/operators.h"

typedef struct {
    vn_expressions *conjuncts;
    const size_t *output;
} filter;

static vn_status filter_batch(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    const filter *self = stage->state;
    const vn_row_filter *node = vn_as_row_filter(stage->node);
    vn_batch kept = *batch;
    for (size_t i = 0; i < node->conjuncts.count; i++) {
        uint32_t *rows;
        size_t n_rows;
        VN_TRY(vn_expressions_select(&self->conjuncts[i], worker, &kept, &rows, &n_rows));
        if (n_rows == 0)
            return VN_OK;
        if (i + 1 == node->conjuncts.count)
            kept = vn_batch_pick(worker->scratch.arena, &kept, self->output, node->columns.count);
        if (n_rows < kept.n_rows)
            kept = vn_batch_gather(&worker->scratch, &kept, rows, n_rows);
    }
    return vn_emit(stage, worker, &kept);
}

vn_status vn_run_filter(vn_stage *stage)
{
    const vn_row_filter *node = vn_as_row_filter(stage->node);
    vn_arena *arena = stage->arena;
    filter *self = VN_NEW(arena, filter);
    self->output = vn_positions_in(arena, node->columns, node->child->output);
    self->conjuncts = VN_ZEROED(arena, vn_expressions, node->conjuncts.count);
    bool is_deterministic = true;
    for (size_t i = 0; i < node->conjuncts.count; i++) {
        const vn_node *conjunct = node->conjuncts.items[i];
        self->conjuncts[i] =
            vn_expressions_new(stage, VN_NODES(arena, conjunct), node->child->output);
        is_deterministic &= conjunct->is_deterministic;
    }
    stage->state = self;
    stage->push = filter_batch;
    return vn_produce(stage, node->child, is_deterministic ? stage->filters : (vn_key_filters){0});
}
