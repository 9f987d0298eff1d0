/* optimizer/drop_grouping_keys.c - GROUP BY a, a + 1, 'x' groups by a alone, and computes the other
 * two once for each group. */
#include "optimizer/rule.h"

/* Maps the input's columns that are keys to the aggregate's columns for them. */
static vn_column_map determining_columns(vn_arena *arena, vn_nodes keys)
{
    vn_column_map columns = {0};
    VN_FOR_EACH (key, keys) {
        const vn_node *value = vn_unaliased(key);
        if (value->kind == VN_NODE_COLUMN && vn_equal_means_same(value->type))
            vn_column_map_put(arena, &columns, vn_id_of(value), vn_column_of(arena, key));
    }
    return columns;
}

static const vn_node *drop_grouping_keys(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_aggregate *aggregate = vn_as_aggregate(node);
    vn_column_map determining = determining_columns(arena, aggregate->keys);
    vn_nodes keys = {0};
    vn_nodes results = {0};
    VN_FOR_EACH (key, aggregate->keys) {
        const vn_node *value = vn_unaliased(key);
        bool follows = value->kind != VN_NODE_COLUMN && value->is_deterministic &&
                       vn_equal_means_same(value->type) &&
                       vn_reads_only(arena, value, &determining);
        if (!follows)
            VN_PUSH(arena, &keys, key);
        VN_PUSH(arena, &results,
                follows ? vn_substitute(arena, key, &determining) : vn_column_of(arena, key));
    }
    /* Without keys, an empty input would give a row. */
    if (keys.count == 0 || keys.count == aggregate->keys.count)
        return node;
    results = vn_nodes_concat(arena, results, vn_columns_of(arena, aggregate->aggregates));
    return vn_projected(arena, results,
                        VN_MAKE(arena, aggregate, .keys = keys, .aggregates = aggregate->aggregates,
                                .child = aggregate->child));
}

const vn_rule vn_rule_drop_grouping_keys = {
    .name = "DropGroupingKeys", .kinds = VN_KIND(AGGREGATE), .transform_up = drop_grouping_keys};
