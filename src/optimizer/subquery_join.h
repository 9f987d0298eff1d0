/* optimizer/subquery_join.h - joins one subquery to the rows that ask it. */
#ifndef VN_OPTIMIZER_SUBQUERY_JOIN_H
#define VN_OPTIMIZER_SUBQUERY_JOIN_H

#include "plan/context.h"

/* The input of an operator that has subqueries. */
typedef struct {
    vn_context *context;
    const vn_node *original;
    const vn_node *plan; /* `original` with the subqueries joined so far */
} vn_subquery_host;

/* A `test` is EXISTS, IN, or NOT of either. */
bool vn_is_subquery_test(const vn_node *node);

/* Keeps the rows for which the test is true, by a semi or anti join. */
VN_MUST_USE vn_status vn_subquery_filter(vn_subquery_host *host, const vn_node *test);

/* Keeps all rows. `*out` gives the value of a test or scalar subquery in each. */
VN_MUST_USE vn_status vn_subquery_value(vn_subquery_host *host, const vn_node *subquery,
                                        const vn_node **out);

#endif
