/* planner/planner.h - chooses an operator for each node of an optimized plan. */
#ifndef VN_PLANNER_PLANNER_H
#define VN_PLANNER_PLANNER_H

#include "plan/context.h"

/* The physical plan has the same output. */
VN_MUST_USE vn_status vn_plan_physical(vn_context *context, const vn_node *plan,
                                       const vn_node **out);

#endif
