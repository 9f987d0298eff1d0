/* optimizer/two_levels.h - an aggregate call as a call over partial results. */
#ifndef VN_OPTIMIZER_TWO_LEVELS_H
#define VN_OPTIMIZER_TWO_LEVELS_H

#include "plan/context.h"

/* An aggregate over an aggregate, and a project that gives the original's columns. */
typedef struct {
    vn_context *context;
    vn_nodes lower_calls;
    vn_nodes upper_calls;
    vn_nodes results;
} vn_two_levels;

/* Whether a call's results over parts of a group combine into its result over the group. */
bool vn_is_decomposable(const vn_node *call);

/* Computes `named`, a decomposable call, in parts and then from the parts. */
VN_MUST_USE vn_status vn_two_levels_decompose(vn_two_levels *levels, const vn_node *named);

/* Adds a call to one of the levels, and gives its column. */
const vn_node *vn_two_levels_add(vn_two_levels *levels, vn_nodes *calls, const vn_node *call,
                                 const char *name);

#endif
