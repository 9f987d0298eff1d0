/* optimizer/unnest.h - the two ways to run a correlated subquery once for all outer rows. */
#ifndef VN_OPTIMIZER_UNNEST_H
#define VN_OPTIMIZER_UNNEST_H

#include "plan/context.h"

/* For any outer row, the subquery's rows are those of `plan` that meet the `conditions`. Only the
 * conditions refer to that row. `plan` gives the subquery's columns and perhaps more. */
typedef struct {
    const vn_node *plan;
    vn_nodes conditions;
} vn_unnested;

static inline bool vn_is_correlated(const vn_node *node)
{
    return vn_contains(node, VN_KIND(OUTER));
}

/* Turns each outer reference to `columns` into an ordinary one, to the key in the same place. */
const vn_node *vn_bind_outer_references(vn_arena *arena, const vn_node *node, vn_nodes columns,
                                        vn_nodes keys);

/* Moves the correlated conjuncts to the top. False when something stands in their way. */
bool vn_unnest_by_pulling_up(vn_context *context, const vn_node *subquery, vn_unnested *out);

/* Evaluates the subquery for each distinct value that it reads from `outer`, which must be
 * repeatable. */
VN_MUST_USE vn_status vn_unnest_by_domain(vn_context *context, const vn_node *subquery,
                                          const vn_node *outer, vn_unnested *out);

#endif
