/* exec/window_frame.c - finds each row's frame, and aggregates over it.
 *
 * A frame that only grows is added to, and one that stays the same is not computed again. Any other
 * is aggregated afresh, in order, as in Spark: sums of doubles then round the same way. */
#include "exec/window.h"

/* Compares the key at a position with a limit, in the direction of the sort. */
static int compare_with_limit(const vn_window_task *task, size_t position, const vn_value *limit)
{
    vn_value key = vn_vector_value(task->key.values, task->order[position]);
    if (key.is_null || limit->is_null)
        return (limit->is_null - key.is_null) * (task->key.nulls_first ? 1 : -1);
    return task->key.descending ? vn_value_compare(limit, &key) : vn_value_compare(&key, limit);
}

/* Bounds never move back, so the search goes on from the row before's. */
static size_t search_range(const vn_window_task *task, const vn_window_row *row,
                           const vn_vector *limits, bool is_upper, size_t position)
{
    vn_value limit = vn_vector_value(limits, task->order[row->position]);
    position = VN_MAX(position, row->partition.start);
    while (position < row->partition.end &&
           compare_with_limit(task, position, &limit) < (is_upper ? 1 : 0))
        position++;
    return position;
}

static size_t find_bound(const vn_window_task *task, const vn_window_row *row, bool is_upper,
                         size_t previous)
{
    vn_frame_bound bound = is_upper ? task->call->upper : task->call->lower;
    const vn_vector *limits = is_upper ? &task->upper_limits : &task->lower_limits;
    if (bound == VN_BOUND_UNBOUNDED_PRECEDING)
        return row->partition.start;
    if (bound == VN_BOUND_UNBOUNDED_FOLLOWING)
        return row->partition.end;
    if (task->call->unit == VN_FRAME_RANGE) {
        if (bound != VN_BOUND_CURRENT_ROW)
            return search_range(task, row, limits, is_upper, previous);
        return is_upper ? row->peers.end : row->peers.start;
    }
    int64_t distance = bound == VN_BOUND_CURRENT_ROW ? 0 : vn_vector_value(limits, 0).integer;
    int64_t position =
        (int64_t)row->position + is_upper + (bound == VN_BOUND_PRECEDING ? -distance : distance);
    return (size_t)VN_MIN(VN_MAX(position, (int64_t)row->partition.start),
                          (int64_t)row->partition.end);
}

vn_span vn_window_frame(vn_window_cursor *cursor, const vn_window_row *row)
{
    cursor->frame.start = find_bound(cursor->task, row, false, cursor->frame.start);
    cursor->frame.end = find_bound(cursor->task, row, true, cursor->frame.end);
    return (vn_span){cursor->frame.start, VN_MAX(cursor->frame.start, cursor->frame.end)};
}

static vn_status cover(vn_window_cursor *cursor, vn_span frame)
{
    const vn_window_task *task = cursor->task;
    vn_worker *worker = cursor->worker;
    if (frame.start != cursor->covered.start || frame.end < cursor->covered.end) {
        memset(cursor->state.first, 0, task->accumulator->state_size);
        vn_arena_reset(cursor->state.heap);
        cursor->covered = (vn_span){frame.start, frame.start};
    }
    vn_arena_mark mark = vn_arena_save(worker->scratch.arena);
    while (cursor->covered.end < frame.end) {
        size_t n = VN_MIN(frame.end - cursor->covered.end, VN_BATCH_ROWS);
        vn_batch arguments = vn_batch_gather(&worker->scratch, &task->arguments,
                                             task->order + cursor->covered.end, n);
        VN_TRY(task->accumulator->update(task->accumulator, &worker->scratch, &cursor->state,
                                         &arguments, worker->err));
        vn_arena_rewind(worker->scratch.arena, mark);
        VN_TRY(vn_check_in(cursor->stage, worker));
        cursor->covered.end += n;
    }
    return VN_OK;
}

static vn_status append_result(vn_window_cursor *cursor)
{
    const vn_accumulator *accumulator = cursor->task->accumulator;
    vn_worker *worker = cursor->worker;
    vn_arena_mark mark = vn_arena_save(worker->scratch.arena);
    vn_vector result;
    VN_TRY(accumulator->finish(accumulator, &worker->scratch, cursor->state.first,
                               accumulator->state_size, 1, &result, worker->err));
    VN_TRY(vn_column_append(cursor->results, &result, NULL, 1, worker->err));
    vn_arena_rewind(worker->scratch.arena, mark);
    return VN_OK;
}

vn_status vn_window_aggregate(vn_window_cursor *cursor, const vn_window_row *rows, size_t n,
                              vn_vector *out)
{
    const vn_scratch *scratch = &cursor->worker->scratch;
    uint32_t *result_of_row = VN_UNINITIALISED(scratch->arena, uint32_t, n);
    uint32_t n_results = 0;
    for (size_t i = 0; i < n; i++) {
        vn_span frame = vn_window_frame(cursor, &rows[i]);
        if (i == 0 || frame.start != cursor->covered.start || frame.end != cursor->covered.end) {
            VN_TRY(cover(cursor, frame));
            VN_TRY(append_result(cursor));
            n_results++;
        }
        result_of_row[i] = n_results - 1;
    }
    *out = vn_vector_gather(scratch, vn_column_vector(cursor->results), result_of_row, n);
    return VN_OK;
}
