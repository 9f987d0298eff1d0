/* exec/operators.h - the function that runs each kind of physical node to its end. */
#ifndef VN_EXEC_OPERATORS_H
#define VN_EXEC_OPERATORS_H

#include "exec/stage.h"

#define VN_OPERATORS(X)                                                                            \
    X(FILE_SCAN, vn_run_scan)                                                                      \
    X(LOCAL_RELATION, vn_run_local_relation)                                                       \
    X(SEQUENCE, vn_run_sequence)                                                                   \
    X(SHARED, vn_run_shared)                                                                       \
    X(PROJECT, vn_run_project)                                                                     \
    X(ROW_FILTER, vn_run_filter)                                                                   \
    X(EXPAND, vn_run_expand)                                                                       \
    X(UNION_ALL, vn_run_union)                                                                     \
    X(LIMIT, vn_run_limit)                                                                         \
    X(SORT, vn_run_sort)                                                                           \
    X(TOP_K, vn_run_top_k)                                                                         \
    X(WINDOW, vn_run_window)                                                                       \
    X(HASH_AGGREGATE, vn_run_aggregate)                                                            \
    X(HASH_JOIN, vn_run_join)                                                                      \
    X(NESTED_LOOP_JOIN, vn_run_join)

#define X(kind, run) VN_MUST_USE vn_status run(vn_stage *stage);
VN_OPERATORS(X)
#undef X

#endif
