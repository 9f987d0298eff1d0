/* analyzer/windows.h - calls with OVER, and the Window nodes that compute them. */
#ifndef VN_ANALYZER_WINDOWS_H
#define VN_ANALYZER_WINDOWS_H

#include "analyzer/clause.h"

/* A resolved OVER clause. */
typedef struct vn_window_spec {
    vn_nodes partition_keys;
    vn_nodes orders;
    vn_window_call frame; /* all but the function and its arguments */
    const char *frame_text;
} vn_window_spec;

VN_MUST_USE vn_status vn_resolve_window(vn_clause *clause, const vn_node *node,
                                        const vn_node **out);

/* Whether the function of this name can be called only with OVER. */
bool vn_is_window_function(const char *name);

/* The aggregate call, over that window. */
const vn_node *vn_aggregate_over(vn_arena *arena, const vn_window_spec *window,
                                 const vn_node *call);

/* window_frames.c: fills in the frame, given the orders. */
VN_MUST_USE vn_status vn_resolve_frame(vn_analyzer *analyzer, const vn_unresolved_window *written,
                                       vn_window_spec *window);

/* window_plans.c: moves the expressions' OVER calls into Window nodes above the plan. */
void vn_plan_windows(vn_analyzer *analyzer, const vn_node **plan, vn_nodes *expressions);

#endif
