/* exec/sort.c - ORDER BY: of all rows, or of just the first few. Each order is by a column. */
#include "exec/collect.h"
#include "exec/operators.h"
#include "exec/sorter.h"
#include "plan/expression.h"

typedef struct {
    vn_table_builder rows;
    vn_table_builder spare;
    bool has_bound;
    uint64_t bound; /* a row with a greater prefix is not among the first */
} candidates;

typedef struct {
    const vn_top_k *node;
    const size_t *key_columns;
    candidates **workers;
} top_k;

static const size_t *key_columns_of(vn_arena *arena, vn_nodes orders, const vn_node *child)
{
    vn_nodes columns = {0};
    VN_FOR_EACH (order, orders)
        VN_PUSH(arena, &columns, vn_as_sort_order(order)->child);
    return vn_positions_in(arena, columns, child->output);
}

static vn_sort_keys keys_in(vn_arena *arena, vn_nodes orders, const size_t *key_columns,
                            const vn_table *table)
{
    vn_batch all = {table->n_rows, table->n_columns, table->columns};
    vn_batch keys = vn_batch_pick(arena, &all, key_columns, orders.count);
    return vn_sort_keys_of(arena, orders, keys.columns);
}

static vn_status emit_sorted(vn_stage *stage, vn_nodes orders, const size_t *key_columns,
                             const vn_table *table, size_t limit)
{
    uint32_t *rows;
    VN_TRY(vn_sort_rows_in_parallel(stage, keys_in(stage->arena, orders, key_columns, table),
                                    table->n_rows, &rows));
    return vn_emit_table(stage, table, rows, VN_MIN(table->n_rows, limit));
}

vn_status vn_run_sort(vn_stage *stage)
{
    const vn_sort *node = vn_as_sort(stage->node);
    vn_table table;
    VN_TRY(vn_collect_all(stage, node->child, stage->filters, false, stage->arena, &table));
    return emit_sorted(stage, node->orders, key_columns_of(stage->arena, node->orders, node->child),
                       &table, SIZE_MAX);
}

static vn_status keep_first(const top_k *self, candidates *mine, vn_worker *worker)
{
    vn_arena *arena = worker->scratch.arena;
    size_t limit = (size_t)self->node->limit;
    vn_table table = vn_table_view(arena, &mine->rows);
    vn_sort_keys keys = keys_in(arena, self->node->orders, self->key_columns, &table);
    uint32_t *rows;
    VN_TRY(vn_sort_rows(arena, keys, table.n_rows, &rows, worker->err));
    mine->has_bound = true;
    mine->bound = vn_sort_prefix(keys.items, rows[limit - 1]);

    vn_table_builder kept = mine->spare;
    vn_table_reset(&kept);
    VN_TRY(vn_table_append(&kept, table.columns, rows, limit, worker->err));
    mine->spare = mine->rows;
    mine->rows = kept;
    return VN_OK;
}

static vn_status offer_batch(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    const top_k *self = stage->state;
    candidates *mine = self->workers[worker->index];
    if (!mine) {
        vn_arena *arena = vn_worker_arena(stage, worker);
        vn_fields fields = vn_fields_of(arena, stage->node->output);
        mine = VN_NEW(arena, candidates);
        mine->rows = vn_table_builder_new(arena, fields);
        mine->spare = vn_table_builder_new(arena, fields);
        self->workers[worker->index] = mine;
    }
    const vn_sort_order *first = vn_as_sort_order(self->node->orders.items[0]);
    vn_vector values = vn_vector_flatten(&worker->scratch, &batch->columns[self->key_columns[0]]);
    vn_sort_key key = {&values, first->descending, first->nulls_first};
    uint32_t *rows = VN_UNINITIALISED(worker->scratch.arena, uint32_t, batch->n_rows);
    size_t n = 0;
    for (size_t i = 0; i < batch->n_rows; i++) {
        rows[n] = (uint32_t)i;
        n += !mine->has_bound || vn_sort_prefix(&key, i) <= mine->bound;
    }
    VN_TRY(vn_table_append(&mine->rows, batch->columns, rows, n, worker->err));
    bool has_excess = mine->rows.n_rows >= VN_MAX(2 * (size_t)self->node->limit, VN_BATCH_ROWS);
    return has_excess ? keep_first(self, mine, worker) : VN_OK;
}

vn_status vn_run_top_k(vn_stage *stage)
{
    const vn_top_k *node = vn_as_top_k(stage->node);
    vn_arena *arena = stage->arena;
    top_k *self = VN_NEW(arena, top_k);
    *self = (top_k){node, key_columns_of(arena, node->orders, node->child),
                    VN_ZEROED(arena, candidates *, stage->execution->n_workers)};
    stage->state = self;
    stage->push = offer_batch;
    stage->is_sink = true;
    VN_TRY(vn_produce(stage, node->child, (vn_key_filters){0}));

    vn_table_builder all = vn_table_builder_new(arena, vn_fields_of(arena, stage->node->output));
    for (size_t i = 0; i < stage->execution->n_workers; i++) {
        if (!self->workers[i])
            continue;
        vn_table rows = vn_table_view(arena, &self->workers[i]->rows);
        VN_TRY(vn_table_append(&all, rows.columns, NULL, rows.n_rows, stage->err));
    }
    vn_table table = vn_table_view(arena, &all);
    return emit_sorted(stage, node->orders, self->key_columns, &table, (size_t)node->limit);
}
