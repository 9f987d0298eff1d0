/* analyzer/state.c - the limits, and what is refused. */
#include "analyzer/state.h"

#include "functions/coercion.h"

vn_analyzer vn_analyzer_new(vn_context *context, vn_catalog *catalog)
{
    return (vn_analyzer){
        .context = context,
        .arena = context->arena,
        .err = context->err,
        .catalog = catalog,
        .mode = vn_is_ansi(&context->environment) ? VN_MODE_ANSI : VN_MODE_LEGACY,
    };
}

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

vn_status vn_refuse(vn_analyzer *analyzer, const vn_node *node)
{
    static const char *const features[VN_N_KINDS] = {
        [VN_NODE_SORT_ORDER] = "ASC or DESC outside a sort",
        [VN_NODE_UNRESOLVED_GENERATE] = "LATERAL VIEW",
        [VN_NODE_UNRESOLVED_LAMBDA] = "lambda functions",
        [VN_NODE_UNRESOLVED_LATERAL] = "LATERAL subqueries",
        [VN_NODE_UNRESOLVED_MULTI_ALIAS] = "several aliases for one expression",
        [VN_NODE_UNRESOLVED_NAMED_ARGUMENT] = "named arguments",
        [VN_NODE_UNRESOLVED_PARAMETER] = "parameters",
        [VN_NODE_UNRESOLVED_RECURSIVE_WITH] = "WITH RECURSIVE",
        [VN_NODE_UNRESOLVED_WITHIN_GROUP] = "WITHIN GROUP",
    };
    const char *feature = features[node->kind];
    return VN_RAISE(analyzer->err, UNSUPPORTED,
                    feature ? feature
                            : VN_FORMAT("%s in this place", vn_node_table[node->kind].title));
}
