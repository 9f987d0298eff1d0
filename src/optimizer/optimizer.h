/* optimizer/optimizer.h - rewrites an analyzed plan into a cheaper one with the same rows. */
#ifndef VN_OPTIMIZER_OPTIMIZER_H
#define VN_OPTIMIZER_OPTIMIZER_H

#include "plan/context.h"

/* The result has the same output, by position. Even with every optional rule excluded, it holds
 * no subquery_alias, no DISTINCT or FILTER aggregate, and no subquery but uncorrelated scalar
 * ones. */
VN_MUST_USE vn_status vn_optimize(vn_context *context, const vn_node *plan, const vn_node **out);

#endif
