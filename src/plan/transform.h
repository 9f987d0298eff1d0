/* plan/transform.h - walks, rewrites and compares trees of any kinds, by the field table. */
#ifndef VN_PLAN_TRANSFORM_H
#define VN_PLAN_TRANSFORM_H

#include "plan/context.h"

/* Sets `*out`, which starts as `node`, to the node's replacement. */
typedef vn_status vn_rewriter(void *state, const vn_node *node, const vn_node **out);

/* Rewrites the direct children. A node whose children all stay is not copied. */
VN_MUST_USE vn_status vn_map_children(vn_arena *arena, const vn_node *node, vn_rewriter *rewrite,
                                      void *state, const vn_node **out);

/* Offer `rewrite` every node of the `kinds`, subqueries included: children first, or parents
 * first and then the children of what they became. An unchanged tree keeps its pointer. */
VN_MUST_USE vn_status vn_transform_up(vn_arena *arena, const vn_node *node, vn_kinds kinds,
                                      vn_rewriter *rewrite, void *state, const vn_node **out);
VN_MUST_USE vn_status vn_transform_down(vn_arena *arena, const vn_node *node, vn_kinds kinds,
                                        vn_rewriter *rewrite, void *state, const vn_node **out);

/* vn_transform_up for a rewrite that cannot fail. It returns `node` to keep it. */
typedef const vn_node *vn_replacer(void *state, const vn_node *node);
const vn_node *vn_replace(vn_arena *arena, const vn_node *node, vn_kinds kinds,
                          vn_replacer *replace, void *state);

/* The direct children that are plans, or those that are expressions, in field order. */
vn_nodes vn_child_plans(vn_arena *arena, const vn_node *node);
vn_nodes vn_child_expressions(vn_arena *arena, const vn_node *node);

/* Adds every node of the `kinds` to `found`, parents first, subqueries included. */
void vn_collect(vn_arena *arena, const vn_node *node, vn_kinds kinds, vn_nodes *found);

/* The same kinds, types and fields all the way down, labels aside. Either may be NULL. */
bool vn_node_equal(const vn_node *a, const vn_node *b);

/* The same for all equal nodes. */
uint64_t vn_node_hash(const vn_node *node);

#endif
