/* analyzer/analyzer.c - the entry, and the choice of who analyzes which kind of relation. */
#include "analyzer/analyzer.h"

#include "analyzer/methods/methods.h"
#include "analyzer/plans.h"

static vn_plan_analyzer *const analyzers[VN_N_KINDS] = {
    [VN_NODE_ANALYZED] = vn_analyze_analyzed,
    [VN_NODE_DROP_COLUMNS] = vn_analyze_drop_columns,
    [VN_NODE_RENAME_COLUMNS] = vn_analyze_rename_columns,
    [VN_NODE_DEDUPLICATE] = vn_analyze_deduplicate,
    [VN_NODE_UNION_BY_NAME] = vn_analyze_union_by_name,
    [VN_NODE_FILL_MISSING] = vn_analyze_fill_missing,
    [VN_NODE_DROP_MISSING] = vn_analyze_drop_missing,
    [VN_NODE_REPLACE_VALUES] = vn_analyze_replace_values,
    [VN_NODE_UNRESOLVED_HINT] = vn_analyze_hint,
    [VN_NODE_UNRESOLVED_REPARTITION] = vn_analyze_repartition,
    [VN_NODE_UNRESOLVED_RELATION] = vn_analyze_table,
    [VN_NODE_UNRESOLVED_WITH] = vn_analyze_with,
    [VN_NODE_UNRESOLVED_FILES] = vn_analyze_files,
    [VN_NODE_SUBQUERY_ALIAS] = vn_analyze_subquery_alias,
    [VN_NODE_UNRESOLVED_VALUES] = vn_analyze_values,
    [VN_NODE_LOCAL_RELATION] = vn_analyze_local_relation,
    [VN_NODE_UNRESOLVED_TABLE_FUNCTION] = vn_analyze_table_function,
    [VN_NODE_SEQUENCE] = vn_analyze_sequence,
    [VN_NODE_PROJECT] = vn_analyze_select,
    [VN_NODE_UNRESOLVED_AGGREGATE] = vn_analyze_select,
    [VN_NODE_UNRESOLVED_HAVING] = vn_analyze_select,
    [VN_NODE_UNRESOLVED_WITH_COLUMNS] = vn_analyze_with_columns,
    [VN_NODE_UNRESOLVED_RENAME] = vn_analyze_rename,
    [VN_NODE_FILTER] = vn_analyze_filter,
    [VN_NODE_SORT] = vn_analyze_sort,
    [VN_NODE_UNRESOLVED_LIMIT] = vn_analyze_limit,
    [VN_NODE_UNRESOLVED_SORT_PARTITIONS] = vn_analyze_sort_partitions,
    [VN_NODE_UNRESOLVED_PIVOT] = vn_analyze_pivot,
    [VN_NODE_UNRESOLVED_UNPIVOT] = vn_analyze_unpivot,
    [VN_NODE_UNRESOLVED_JOIN] = vn_analyze_join,
    [VN_NODE_UNRESOLVED_SET_OPERATION] = vn_analyze_set_operation,
    [VN_NODE_UNRESOLVED_DISTINCT] = vn_analyze_distinct,
};

static vn_status analyze_kind(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    if (!analyzers[node->kind])
        return vn_refuse(analyzer, node);
    VN_TRY(analyzers[node->kind](analyzer, node, out));
    return vn_count_node(analyzer, (*out)->plan);
}

vn_status vn_analyze_plan(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    if (analyze_kind(analyzer, node, out) != VN_OK) {
        vn_error_locate(analyzer->err, node->origin);
        return VN_FAILED;
    }
    if (node->plan_id) {
        if ((*out)->plan_id)
            *out = vn_relation_over(analyzer->arena, *out, (*out)->plan);
        (*out)->plan_id = node->plan_id;
    }
    return VN_OK;
}

vn_status vn_analyze(vn_context *context, vn_catalog *catalog, const vn_node *plan,
                     const vn_node **out)
{
    vn_analyzer analyzer = vn_analyzer_new(context, catalog);
    vn_relation *relation;
    VN_TRY(vn_analyze_plan(&analyzer, plan, &relation));
    *out = vn_relation_plan(context->arena, relation);
    return VN_OK;
}
