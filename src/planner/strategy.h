/* planner/strategy.h - what the planner's files share. */
#ifndef VN_PLANNER_STRATEGY_H
#define VN_PLANNER_STRATEGY_H

#include "plan/columns.h"
#include "planner/planner.h"

/* A physical plan that gives at least those of the plan's columns that are among `wanted`, in
 * any order. */
VN_MUST_USE vn_status vn_plan_columns(vn_context *context, const vn_node *plan, vn_nodes wanted,
                                      const vn_node **out);

/* The same for a child, whose parent evaluates `expressions` and passes on `wanted`. */
VN_MUST_USE vn_status vn_plan_input(vn_context *context, const vn_node *child, vn_nodes expressions,
                                    vn_nodes wanted, const vn_node **out);

/* Those of `columns` that are among `wanted`, each once. */
vn_nodes vn_columns_among(vn_arena *arena, vn_nodes columns, vn_nodes wanted);

const vn_node *vn_plan_scan(vn_arena *arena, const vn_scan *scan, vn_nodes conjuncts,
                            vn_nodes wanted);
VN_MUST_USE vn_status vn_plan_join(vn_context *context, const vn_join *join, vn_nodes wanted,
                                   const vn_node **out);
VN_MUST_USE vn_status vn_plan_window(vn_context *context, const vn_window *window, vn_nodes wanted,
                                     const vn_node **out);

#endif
