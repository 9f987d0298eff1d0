/* analyzer/state.h - what one analysis carries along, and the limits that it keeps. */
#ifndef VN_ANALYZER_STATE_H
#define VN_ANALYZER_STATE_H

#include "base/text.h"
#include "catalog/catalog.h"
#include "catalog/name.h"
#include "plan/columns.h"
#include "plan/expression.h"
#include "plan/transform.h"

/* Views, CTEs and functions that repeat an argument can double a tree at each level of nesting. */
enum { VN_MAX_ANALYZED_NODES = 2000000 };

typedef struct {
    vn_context *context;
    vn_arena *arena;
    vn_error *err;
    vn_catalog *catalog;
    vn_mode mode; /* ANSI or legacy */

    struct vn_clause *outer;          /* in a subquery, the clause that it stands in */
    struct vn_cte *ctes;              /* those in scope, innermost first */
    const struct vn_open_view *views; /* those being expanded, likewise */

    /* Both are keyed by vn_identity. */
    vn_column_map constants; /* the literal that a foldable expression gave */
    vn_column_map spellings; /* how a rewritten expression was written */

    size_t n_nodes;
} vn_analyzer;

vn_analyzer vn_analyzer_new(vn_context *context, vn_catalog *catalog);

static inline bool vn_analyzer_is_ansi(const vn_analyzer *analyzer)
{
    return analyzer->mode == VN_MODE_ANSI;
}

/* A map key for this very node, and not for its equals. */
static inline vn_column_id vn_identity(const vn_node *node)
{
    return (vn_column_id)(intptr_t)node;
}

/* Counts a finished node against the limits on depth, size and memory. */
VN_MUST_USE vn_status vn_count_node(vn_analyzer *analyzer, const vn_node *node);

/* The same for a whole tree that the plan now has once more. */
VN_MUST_USE vn_status vn_count_tree(vn_analyzer *analyzer, const vn_node *tree);

/* The error for a kind of node that the analyzer does not take, or not where it stands. */
VN_MUST_USE vn_status vn_refuse(vn_analyzer *analyzer, const vn_node *node);

#endif
