/* exec/window_functions.c - the functions that rank a row, and those that read another row. */
#include "exec/window.h"

/* The first n_rows % n_tiles tiles have one row more. */
static size_t tile_of(size_t index, size_t n_rows, size_t n_tiles)
{
    size_t size = n_rows / n_tiles;
    size_t n_larger = n_rows % n_tiles;
    return 1 + (index < n_larger * (size + 1) ? index / (size + 1) : (index - n_larger) / size);
}

static size_t rank_of(const vn_window_task *task, const vn_window_row *row)
{
    size_t first = row->partition.start;
    switch (task->call->function) {
    case VN_WINDOW_RANK:
        return row->peers.start - first + 1;
    case VN_WINDOW_DENSE_RANK:
        return row->dense_rank;
    case VN_WINDOW_NTILE:
        return tile_of(row->position - first, row->partition.end - first, (size_t)task->count);
    default:
        return row->position - first + 1;
    }
}

static double share_of(const vn_window_call *call, const vn_window_row *row)
{
    size_t first = row->partition.start;
    double n_rows = (double)(row->partition.end - first);
    if (call->function == VN_WINDOW_CUME_DIST)
        return (double)(row->peers.end - first) / n_rows;
    return n_rows > 1 ? (double)(row->peers.start - first) / (n_rows - 1) : 0;
}

static vn_vector rank_rows(vn_arena *arena, const vn_window_task *task, const vn_window_row *rows,
                           size_t n)
{
    const vn_window_call *call = task->call;
    vn_vector ranks = vn_vector_new(arena, call->node.type, n);
    for (size_t i = 0; i < n; i++) {
        if (call->node.type->id == VN_TYPE_DOUBLE)
            VN_VALUES(&ranks, double)[i] = share_of(call, &rows[i]);
        else
            VN_VALUES(&ranks, int32_t)[i] = (int32_t)rank_of(task, &rows[i]);
    }
    return ranks;
}

static vn_status index_present_rows(vn_window_cursor *cursor, vn_span morsel)
{
    vn_worker *worker = cursor->worker;
    size_t n = morsel.end - morsel.start;
    VN_TRY(VN_ALLOC(worker->scratch.arena, n, &cursor->present, worker->err));
    VN_TRY(VN_ALLOC(worker->scratch.arena, n + 1, &cursor->n_present_before, worker->err));
    cursor->first_position = morsel.start;
    const vn_window_task *task = cursor->task;
    uint32_t n_present = 0;
    for (size_t i = 0; i < n; i++) {
        cursor->n_present_before[i] = n_present;
        if (!vn_vector_is_null(&task->arguments.columns[0], task->order[morsel.start + i]))
            cursor->present[n_present++] = (uint32_t)(morsel.start + i);
    }
    cursor->n_present_before[n] = n_present;
    return VN_OK;
}

static int64_t count_before(const vn_window_cursor *cursor, size_t position)
{
    if (!cursor->present)
        return (int64_t)position;
    return cursor->n_present_before[position - cursor->first_position];
}

/* The position of the span's `count`th row, from its end if that is negative; or -1. */
static int64_t count_into(const vn_window_cursor *cursor, vn_span span, int64_t count)
{
    int64_t first = count_before(cursor, span.start);
    int64_t end = count_before(cursor, span.end);
    int64_t index = count > 0 ? first + count - 1 : end + count;
    if (index < first || index >= end)
        return -1;
    return cursor->present ? cursor->present[index] : index;
}

static int64_t position_read(vn_window_cursor *cursor, const vn_window_row *row)
{
    int64_t count = cursor->task->count;
    if (cursor->task->call->function == VN_WINDOW_NTH_VALUE)
        return count_into(cursor, vn_window_frame(cursor, row), count);
    if (count == 0)
        return (int64_t)row->position;
    vn_span after = {row->position + 1, row->partition.end};
    vn_span before = {row->partition.start, row->position};
    return count_into(cursor, count > 0 ? after : before, count);
}

/* Where there is no such row, the result is the default of the row that asks. */
static vn_status read_other_rows(vn_window_cursor *cursor, const vn_window_row *rows, size_t n,
                                 vn_vector *out)
{
    const vn_window_task *task = cursor->task;
    vn_arena *arena = cursor->worker->scratch.arena;
    uint32_t *sources = VN_UNINITIALISED(arena, uint32_t, n);
    bool *is_found = VN_UNINITIALISED(arena, bool, n);
    for (size_t i = 0; i < n; i++) {
        int64_t position = position_read(cursor, &rows[i]);
        is_found[i] = position >= 0;
        sources[i] = task->order[is_found[i] ? (size_t)position : rows[i].position];
    }

    const vn_vector *values = &task->arguments.columns[0];
    vn_vector defaults = task->arguments.n_columns > 2
                             ? task->arguments.columns[2]
                             : vn_vector_null(arena, values->type, values->n_rows);
    for (size_t start = 0, end = 0; start < n; start = end) {
        while (end < n && is_found[end] == is_found[start])
            end++;
        VN_TRY(vn_column_append(cursor->results, is_found[start] ? values : &defaults,
                                sources + start, end - start, cursor->worker->err));
    }
    *out = *vn_column_vector(cursor->results);
    return VN_OK;
}

vn_status vn_window_cursor_start(vn_window_cursor *cursor, vn_span morsel)
{
    const vn_window_task *task = cursor->task;
    vn_arena *arena = cursor->worker->scratch.arena;
    cursor->results = vn_column_builder_new(vn_arena_child(arena), task->call->node.type);
    if (!task->accumulator)
        return task->call->ignores_nulls ? index_present_rows(cursor, morsel) : VN_OK;
    size_t size = task->accumulator->state_size;
    cursor->state = (vn_states){.first = vn_arena_zeroed(arena, size),
                                .stride = size,
                                .n_groups = 1,
                                .heap = vn_arena_child(arena)};
    return VN_OK;
}

vn_status vn_window_cursor_next(vn_window_cursor *cursor, const vn_window_row *rows, size_t n,
                                vn_vector *out)
{
    vn_column_reset(cursor->results);
    switch (cursor->task->call->function) {
    case VN_WINDOW_AGGREGATE:
        return vn_window_aggregate(cursor, rows, n, out);
    case VN_WINDOW_LAG:
    case VN_WINDOW_LEAD:
    case VN_WINDOW_NTH_VALUE:
        return read_other_rows(cursor, rows, n, out);
    default:
        *out = rank_rows(cursor->worker->scratch.arena, cursor->task, rows, n);
        return VN_OK;
    }
}
