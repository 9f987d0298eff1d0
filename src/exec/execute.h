/* exec/execute.h - runs a physical plan. README.md in this folder tells how. */
#ifndef VN_EXEC_EXECUTE_H
#define VN_EXEC_EXECUTE_H

#include "plan/context.h"

/* Takes rows in order, as flat vectors, on the thread that runs the query. While it blocks, the
 * query gets only a little ahead. VN_STOP ends the query early. */
typedef vn_status vn_receiver(void *state, const vn_batch *batch, vn_error *err);

typedef struct {
    const char *name;
    int64_t id; /* the root's is 0 */
    int64_t parent_id;
    int64_t n_output_rows;
    int64_t nanos; /* spent in this operator alone, on all threads together */
} vn_operator_metrics;

typedef VN_LIST(vn_operator_metrics) vn_metrics;

/* Fails soon after `*is_cancelled` is set. `metrics` gets the operators that ran, parents first. */
VN_MUST_USE vn_status vn_execute(vn_context *context, const vn_node *plan,
                                 const atomic_bool *is_cancelled, vn_receiver *receive, void *state,
                                 vn_metrics *metrics);

#endif
