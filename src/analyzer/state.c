/* analyzer/state.c - the limits. */
#include "analyzer/state.h"

vn_status vn_count_node(vn_analyzer *analyzer, const vn_node *node)
{
    if (node->depth > VN_MAX_TREE_DEPTH)
        return VN_RAISE(analyzer->err, LIMIT_EXCEEDED, "the depth of a query",
                        VN_FORMAT("%d", VN_MAX_TREE_DEPTH));
    if (++analyzer->n_nodes > VN_MAX_ANALYZED_NODES)
        return VN_RAISE(analyzer->err, LIMIT_EXCEEDED,
                        "the nodes of a query, with its views and functions written out",
                        VN_FORMAT("%d", VN_MAX_ANALYZED_NODES));
    return vn_budget_reserve(vn_arena_budget(analyzer->arena), 0, analyzer->err);
}

static vn_status count_subtree(void *analyzer, const vn_node *node,
                               VN_MAYBE_UNUSED const vn_node **out)
{
    return vn_count_tree(analyzer, node);
}

vn_status vn_count_tree(vn_analyzer *analyzer, const vn_node *tree)
{
    VN_TRY(vn_count_node(analyzer, tree));
    return vn_map_children(analyzer->arena, tree, count_subtree, analyzer, &tree);
}
