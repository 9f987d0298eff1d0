/* analyzer/calls.h - calls of functions and operators. */
#ifndef VN_ANALYZER_CALLS_H
#define VN_ANALYZER_CALLS_H

#include "analyzer/clause.h"

/* A call with resolved arguments, not yet typed. */
typedef struct {
    const vn_function *function;
    vn_nodes arguments;
    bool distinct;
    const vn_node *filter;
    vn_origin origin;
} vn_call_draft;

/* Casts the arguments, and expands a function that is defined in SQL. */
VN_MUST_USE vn_status vn_type_call(vn_clause *clause, const vn_call_draft *call,
                                   const vn_node **out);

/* The call as it stands, with that type. */
const vn_node *vn_call_new(const vn_analyzer *analyzer, const vn_call_draft *call,
                           const vn_type *type, bool nullable);

/* aggregate_calls.c; `call` has its function and origin. */
VN_MUST_USE vn_status vn_resolve_aggregate(vn_clause *clause, const vn_unresolved_function *written,
                                           vn_call_draft *call, const vn_node **out);

/* `call` without the IGNORE NULLS around it, which first and last take as an argument. */
VN_MUST_USE vn_status vn_apply_ignore_nulls(vn_analyzer *analyzer, const vn_node *call,
                                            const vn_node **out);

#endif
