/* exec/window.c - sorts all rows by partition and order, then works through runs of whole
 * partitions in parallel. Keys and operands are columns or literals. */
#include "exec/window.h"

#include "exec/collect.h"
#include "exec/keys.h"
#include "exec/operators.h"
#include "plan/columns.h"
#include "plan/expression.h"

enum { MORSEL_ROWS = 16 * VN_BATCH_ROWS };

typedef struct {
    const vn_window *node;
    vn_table table;
    vn_column_positions columns;
    vn_sort_keys keys; /* the partition keys, then the orders */
    uint32_t *order;

    /* For each position, whether its row goes with the one before. */
    uint8_t *continues_partition;
    uint8_t *continues_peers;

    VN_LIST(vn_span) morsels;
    VN_LIST(vn_window_task) tasks;
} window;

static vn_vector vector_of(vn_arena *arena, const window *self, const vn_node *operand)
{
    if (!operand)
        return (vn_vector){0};
    const vn_literal *literal = vn_as_literal(operand);
    if (literal)
        return vn_value_vector(arena, &literal->value, self->table.n_rows);
    return self->table.columns[vn_column_position(&self->columns, operand)];
}

static vn_status sort_rows(vn_stage *stage, window *self)
{
    VN_FOR_EACH (key, self->node->partition_keys) {
        const vn_vector *values = &self->table.columns[vn_column_position(&self->columns, key)];
        VN_PUSH(stage->arena, &self->keys, (vn_sort_key){values, .nulls_first = true});
    }
    VN_FOR_EACH (node, self->node->orders) {
        const vn_sort_order *order = vn_as_sort_order(node);
        const vn_vector *values =
            &self->table.columns[vn_column_position(&self->columns, order->child)];
        VN_PUSH(stage->arena, &self->keys,
                (vn_sort_key){values, order->descending, order->nulls_first});
    }
    if (self->keys.count > 0)
        return vn_sort_rows_in_parallel(stage, self->keys, self->table.n_rows, &self->order);
    VN_TRY(VN_ALLOC(stage->arena, self->table.n_rows, &self->order, stage->err));
    for (size_t i = 0; i < self->table.n_rows; i++)
        self->order[i] = (uint32_t)i;
    return VN_OK;
}

static vn_status compare_neighbours(vn_stage *stage, VN_MAYBE_UNUSED vn_worker *worker,
                                    size_t index)
{
    const window *self = stage->state;
    size_t start = VN_MAX(index * MORSEL_ROWS, 1);
    size_t n = VN_MIN((index + 1) * MORSEL_ROWS, self->table.n_rows) - start;
    const uint32_t *rows = self->order + start;
    uint8_t *is_equal = self->continues_peers + start;
    memset(is_equal, true, n);
    for (size_t i = 0; i <= self->keys.count; i++) {
        if (i == self->node->partition_keys.count)
            memcpy(self->continues_partition + start, is_equal, n);
        if (i < self->keys.count)
            vn_keys_compare(self->keys.items[i].values, rows, self->keys.items[i].values, rows - 1,
                            n, is_equal);
    }
    return VN_OK;
}

/* The end of the run that has `position`. */
static size_t end_of_run(const window *self, const uint8_t *continues, size_t position)
{
    const uint8_t *end = memchr(continues + position + 1, false, self->table.n_rows - position - 1);
    return end ? (size_t)(end - continues) : self->table.n_rows;
}

static vn_status find_boundaries(vn_stage *stage, window *self)
{
    size_t n_rows = self->table.n_rows;
    VN_TRY(VN_ALLOC(stage->arena, n_rows, &self->continues_partition, stage->err));
    VN_TRY(VN_ALLOC(stage->arena, n_rows, &self->continues_peers, stage->err));
    VN_TRY(vn_run_parallel(stage, (n_rows + MORSEL_ROWS - 1) / MORSEL_ROWS, compare_neighbours));
    for (size_t start = 0; start < n_rows;) {
        size_t end =
            end_of_run(self, self->continues_partition, VN_MIN(start + MORSEL_ROWS, n_rows) - 1);
        VN_PUSH(stage->arena, &self->morsels, (vn_span){start, end});
        start = end;
    }
    return VN_OK;
}

static int64_t constant_of(const vn_window_call *call)
{
    switch (call->function) {
    case VN_WINDOW_NTILE:
        return vn_as_literal(call->arguments.items[0])->value.integer;
    case VN_WINDOW_LAG:
        return -vn_as_literal(call->arguments.items[1])->value.integer;
    case VN_WINDOW_LEAD:
    case VN_WINDOW_NTH_VALUE:
        return vn_as_literal(call->arguments.items[1])->value.integer;
    default:
        return 0;
    }
}

static vn_status add_task(vn_stage *stage, window *self, const vn_window_call *call)
{
    vn_arena *arena = stage->arena;
    const vn_aggregate_call *aggregate = call->function == VN_WINDOW_AGGREGATE
                                             ? vn_as_aggregate_call(call->arguments.items[0])
                                             : NULL;
    vn_nodes operands = aggregate ? aggregate->arguments : call->arguments;
    vn_vector *arguments = VN_ZEROED(arena, vn_vector, operands.count);
    for (size_t i = 0; i < operands.count; i++)
        arguments[i] = vector_of(arena, self, operands.items[i]);
    vn_window_task task = {.call = call,
                           .order = self->order,
                           .arguments = {self->table.n_rows, operands.count, arguments},
                           .count = constant_of(call),
                           .lower_limits = vector_of(arena, self, call->lower_limit),
                           .upper_limits = vector_of(arena, self, call->upper_limit)};
    if (self->node->orders.count > 0)
        task.key = self->keys.items[self->node->partition_keys.count];
    if (aggregate) {
        vn_call_site site = vn_call_site_of(arena, aggregate->function, aggregate->mode, operands);
        VN_TRY(vn_aggregate_bind(arena, &stage->execution->context->environment, &site,
                                 call->node.type, &task.accumulator, stage->err));
    }
    VN_PUSH(arena, &self->tasks, task);
    return VN_OK;
}

static void move_to(const window *self, vn_window_row *row, size_t position)
{
    row->position = position;
    if (position >= row->partition.end) {
        row->partition = (vn_span){position, end_of_run(self, self->continues_partition, position)};
        row->dense_rank = 0;
    }
    if (position >= row->peers.end) {
        row->peers = (vn_span){position, end_of_run(self, self->continues_peers, position)};
        row->dense_rank++;
    }
}

static vn_status emit_rows(vn_stage *stage, vn_worker *worker, vn_window_cursor *cursors,
                           const vn_window_row *rows, size_t n)
{
    const window *self = stage->state;
    size_t n_inputs = self->table.n_columns;
    vn_vector *columns = VN_ZEROED(worker->scratch.arena, vn_vector, n_inputs + self->tasks.count);
    for (size_t i = 0; i < n_inputs; i++)
        columns[i] = vn_vector_gather(&worker->scratch, &self->table.columns[i],
                                      self->order + rows[0].position, n);
    for (size_t i = 0; i < self->tasks.count; i++)
        VN_TRY(vn_window_cursor_next(&cursors[i], rows, n, &columns[n_inputs + i]));
    return vn_emit(stage, worker, &(vn_batch){n, n_inputs + self->tasks.count, columns});
}

static vn_status emit_morsel(vn_stage *stage, vn_worker *worker, size_t index)
{
    const window *self = stage->state;
    vn_arena *arena = worker->scratch.arena;
    vn_span morsel = self->morsels.items[index];
    vn_window_cursor *cursors = VN_ZEROED(arena, vn_window_cursor, self->tasks.count);
    for (size_t i = 0; i < self->tasks.count; i++) {
        cursors[i] = (vn_window_cursor){&self->tasks.items[i], stage, worker};
        VN_TRY(vn_window_cursor_start(&cursors[i], morsel));
    }

    vn_window_row *rows = VN_UNINITIALISED(arena, vn_window_row, VN_BATCH_ROWS);
    vn_window_row row = {0};
    vn_arena_mark mark = vn_arena_save(arena);
    for (size_t start = morsel.start; start < morsel.end; start += VN_BATCH_ROWS) {
        size_t n = VN_MIN(morsel.end - start, VN_BATCH_ROWS);
        for (size_t i = 0; i < n; i++) {
            move_to(self, &row, start + i);
            rows[i] = row;
        }
        VN_TRY(emit_rows(stage, worker, cursors, rows, n));
        vn_arena_rewind(arena, mark);
    }
    return VN_OK;
}

vn_status vn_run_window(vn_stage *stage)
{
    const vn_window *node = vn_as_window(stage->node);
    window *self = VN_NEW(stage->arena, window);
    self->node = node;
    self->columns = vn_column_positions_of(stage->arena, node->child->output);

    /* A filter on a partition key drops whole partitions, and so changes no other row's result. */
    vn_key_filters filters = vn_key_filters_below(stage->arena, stage->filters,
                                                  node->partition_keys, node->partition_keys);
    VN_TRY(vn_collect_all(stage, node->child, filters, false, stage->arena, &self->table));
    if (self->table.n_rows == 0)
        return VN_OK;
    VN_TRY(sort_rows(stage, self));
    stage->state = self;
    VN_TRY(find_boundaries(stage, self));
    VN_FOR_EACH (named, node->calls)
        VN_TRY(add_task(stage, self, vn_as_window_call(vn_unaliased(named))));
    return vn_run_pipeline(stage, self->morsels.count, emit_morsel);
}
