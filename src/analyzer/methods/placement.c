/* analyzer/methods/placement.c - hints and repartitioning. Vonk divides its work by itself, so
 * they are only checked. */
#include "analyzer/methods/methods.h"

vn_status vn_analyze_hint(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    return vn_analyze_plan(analyzer, ((const vn_unresolved_hint *)node)->child, out);
}

vn_status vn_analyze_repartition(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_unresolved_repartition *repartition = (const vn_unresolved_repartition *)node;
    VN_TRY(vn_analyze_plan(analyzer, repartition->child, out));
    vn_clause clause = {.analyzer = analyzer, .kind = VN_CLAUSE_WHERE, .input = *out};
    vn_nodes keys;
    return vn_resolve_all(&clause, repartition->keys, &keys);
}
