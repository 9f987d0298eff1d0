/* exec/sort.c - ORDER BY: of all rows, or of just the first few. Each order is by a column. */
#include "exec/collect.h"
#include "exec/operators.h"
#include "exec/row_bound.h"
#include "exec/sorter.h"
#include "plan/expression.h"

/* Sorting fewer candidates would tighten the bound sooner, but not repay its overhead. */
enum { MIN_ROWS_TO_SORT = 64 };

typedef struct {
    vn_table_builder rows;
    vn_table_builder spare;
} candidates;

typedef struct {
    const vn_top_k *node;
    const size_t *key_columns;
    candidates **workers;
    vn_row_bound *bound;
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
    vn_row_bound_tighten(self->bound, vn_sort_prefix(keys.items, rows[limit - 1]));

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
    const uint64_t *is_within =
        vn_row_bound_test(self->bound, &worker->scratch, &batch->columns[self->key_columns[0]]);
    size_t n;
    const uint32_t *rows = vn_bits_select(&worker->scratch, is_within, batch->n_rows, &n);
    VN_TRY(vn_table_append(&mine->rows, batch->columns, rows, n, worker->err));
    bool has_excess = mine->rows.n_rows >= VN_MAX(2 * (size_t)self->node->limit, MIN_ROWS_TO_SORT);
    return has_excess ? keep_first(self, mine, worker) : VN_OK;
}

vn_status vn_run_top_k(vn_stage *stage)
{
    const vn_top_k *node = vn_as_top_k(stage->node);
    vn_arena *arena = stage->arena;
    top_k *self = VN_NEW(arena, top_k);
    *self = (top_k){node, key_columns_of(arena, node->orders, node->child),
                    VN_ZEROED(arena, candidates *, stage->execution->n_workers)};
    const vn_sort_order *first = vn_as_sort_order(node->orders.items[0]);
    self->bound = VN_NEW(arena, vn_row_bound);
    *self->bound = (vn_row_bound){first->descending, first->nulls_first, UINT64_MAX};
    vn_key_filters filters = {0};
    VN_PUSH(arena, &filters, (vn_key_filter){vn_id_of(first->child), .bound = self->bound});
    stage->state = self;
    stage->push = offer_batch;
    stage->is_sink = true;
    VN_TRY(vn_produce(stage, node->child, filters));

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
