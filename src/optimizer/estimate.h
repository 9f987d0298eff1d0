/* optimizer/estimate.h - guesses at the size of a plan's result, from footers and samples.
 *
 * Estimates choose between plans; no answer rests on them. They are remembered by node, so asking
 * about each node of a tree in turn costs no more than asking about its root. */
#ifndef VN_OPTIMIZER_ESTIMATE_H
#define VN_OPTIMIZER_ESTIMATE_H

#include "plan/context.h"

typedef struct vn_estimator vn_estimator;

typedef struct {
    double n_distinct; /* at least 1 */
    bool has_range;    /* `min` and `max` are words, as the files claim them */
    int64_t min;
    int64_t max;
} vn_column_estimate;

/* The query's one estimator, so that the optimizer and the planner share their samples. */
vn_estimator *vn_estimator_of(vn_context *context);

/* Lets it read a few batches of data. That pays only in a query that has joins to decide on. */
void vn_estimator_allow_samples(vn_estimator *estimator);

VN_MUST_USE vn_status vn_estimate_rows(vn_estimator *estimator, const vn_node *plan, double *out);

/* `column` may be any expression over the plan's output. */
VN_MUST_USE vn_status vn_estimate_column(vn_estimator *estimator, const vn_node *plan,
                                         const vn_node *column, vn_column_estimate *out);

#endif
