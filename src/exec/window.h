/* exec/window.h - what the files of the window operator share.
 *
 * Rows stay where they were collected. A "position" is a place in the sorted order. */
#ifndef VN_EXEC_WINDOW_H
#define VN_EXEC_WINDOW_H

#include "exec/sorter.h"
#include "functions/aggregate.h"

/* Positions from `start` up to, but without, `end`. */
typedef struct {
    size_t start;
    size_t end;
} vn_span;

typedef struct {
    size_t position;
    vn_span partition;
    vn_span peers; /* the rows that the orders do not tell apart from it */
    size_t dense_rank;
} vn_window_row;

/* A call, with its operands as vectors over all collected rows. Shared by the workers. */
typedef struct {
    const vn_window_call *call;
    const uint32_t *order; /* the row at each position */
    vn_batch arguments;    /* of an aggregate, its own */
    int64_t count;         /* the constant of ntile, lead or nth_value; negated for lag */
    const vn_accumulator *accumulator;

    /* For a RANGE frame with a distance: the one key, and its value at each row's bounds. */
    vn_sort_key key;
    vn_vector lower_limits;
    vn_vector upper_limits;
} vn_window_task;

/* One call's way through one morsel, which is a run of whole partitions. */
typedef struct {
    const vn_window_task *task;
    vn_stage *stage;
    vn_worker *worker;
    vn_column_builder *results;
    vn_span frame; /* of the row before */

    vn_states state; /* of an aggregate over `covered` */
    vn_span covered;

    /* Where NULLs are ignored: the other rows' positions, and how many come before each row. */
    size_t first_position;
    uint32_t *present;
    uint32_t *n_present_before;
} vn_window_cursor;

/* The cursor lives in the worker's scratch arena. */
VN_MUST_USE vn_status vn_window_cursor_start(vn_window_cursor *cursor, vn_span morsel);

/* The results for the morsel's next `n` rows. They last until the next call. */
VN_MUST_USE vn_status vn_window_cursor_next(vn_window_cursor *cursor, const vn_window_row *rows,
                                            size_t n, vn_vector *out);

/* The row's frame. Must be called for each row in turn. */
vn_span vn_window_frame(vn_window_cursor *cursor, const vn_window_row *row);

VN_MUST_USE vn_status vn_window_aggregate(vn_window_cursor *cursor, const vn_window_row *rows,
                                          size_t n, vn_vector *out);

#endif
