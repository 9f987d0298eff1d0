/* exec/collect.h - sinks that keep or hand over a plan's rows, in order. */
#ifndef VN_EXEC_COLLECT_H
#define VN_EXEC_COLLECT_H

#include "exec/stage.h"

/* All rows of `plan`. The table lives in `arena`. With `adds_null_row`, one row of NULLs lies
 * past its end. */
VN_MUST_USE vn_status vn_collect_all(vn_stage *owner, const vn_node *plan, vn_key_filters filters,
                                     bool adds_null_row, vn_arena *arena, vn_table *out);

/* Hands the rows to `receive` as morsels finish, until it says VN_STOP or has had `limit` rows
 * (UINT64_MAX for all). */
VN_MUST_USE vn_status vn_stream(vn_stage *owner, const vn_node *plan, uint64_t limit,
                                vn_receiver *receive, void *state);

/* Rows [start, end). The table lives as long as `owner`. */
VN_MUST_USE vn_status vn_collect_range(vn_stage *owner, const vn_node *plan, uint64_t start,
                                       uint64_t end, vn_table *out);

#endif
