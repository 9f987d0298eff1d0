/* optimizer/push_filters.h - for the rules that add filters of their own. */
#ifndef VN_OPTIMIZER_PUSH_FILTERS_H
#define VN_OPTIMIZER_PUSH_FILTERS_H

#include "plan/context.h"

/* Filter(conjuncts, plan), moved one operator down where it can be. */
const vn_node *vn_push_filter(vn_arena *arena, vn_nodes conjuncts, const vn_node *plan);

/* Whether rows of that input which can match nothing are absent from the join's result. */
static inline bool vn_join_drops_unmatched_left(vn_join_type type)
{
    return type == VN_JOIN_INNER || type == VN_JOIN_SEMI || type == VN_JOIN_RIGHT;
}

static inline bool vn_join_drops_unmatched_right(vn_join_type type)
{
    return type != VN_JOIN_RIGHT && type != VN_JOIN_FULL;
}

#endif
