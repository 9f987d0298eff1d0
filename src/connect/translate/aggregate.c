/* connect/translate/aggregate.c - groupBy, rollup, cube and groupingSets. */
#include "connect/translate/translator.h"

static const vn_node *grouping_set(vn_arena *arena, vn_nodes keys)
{
    return VN_MAKE(arena, unresolved_grouping, .form = VN_GROUPING_SET, .items = keys);
}

static vn_nodes over_each_key(vn_arena *arena, vn_grouping_form form, vn_nodes keys)
{
    vn_nodes sets = {0};
    VN_FOR_EACH (key, keys)
        VN_PUSH(arena, &sets, grouping_set(arena, VN_NODES(arena, key)));
    return VN_NODES(arena, VN_MAKE(arena, unresolved_grouping, .form = form, .items = sets));
}

static vn_status listed_sets(vn_translator *translator, const Pb__Aggregate *wire, vn_nodes keys,
                             vn_nodes *out)
{
    vn_arena *arena = translator->arena;
    vn_nodes sets = {0};
    for (size_t i = 0; i < wire->n_grouping_sets; i++) {
        const Pb__Aggregate__GroupingSets *set = wire->grouping_sets[i];
        vn_nodes members;
        VN_TRY(
            vn_translate_expressions(translator, set->grouping_set, set->n_grouping_set, &members));
        VN_PUSH(arena, &sets, grouping_set(arena, members));
    }
    *out = VN_NODES(arena, VN_MAKE(arena, unresolved_grouping, .form = VN_GROUPING_SETS,
                                   .items = sets, .listed_keys = keys));
    return VN_OK;
}

/* What GROUP BY would be followed by. */
static vn_status group_by(vn_translator *translator, const Pb__Aggregate *wire, vn_nodes keys,
                          vn_nodes *out)
{
    switch (wire->group_type) {
    case PB__AGGREGATE__GROUP_TYPE__GROUP_TYPE_GROUPBY:
        *out = keys;
        return VN_OK;
    case PB__AGGREGATE__GROUP_TYPE__GROUP_TYPE_ROLLUP:
        *out = over_each_key(translator->arena, VN_GROUPING_ROLLUP, keys);
        return VN_OK;
    case PB__AGGREGATE__GROUP_TYPE__GROUP_TYPE_CUBE:
        *out = over_each_key(translator->arena, VN_GROUPING_CUBE, keys);
        return VN_OK;
    case PB__AGGREGATE__GROUP_TYPE__GROUP_TYPE_GROUPING_SETS:
        return listed_sets(translator, wire, keys, out);
    case PB__AGGREGATE__GROUP_TYPE__GROUP_TYPE_PIVOT:
        return VN_RAISE(translator->err, UNSUPPORTED, "pivot");
    default:
        return VN_RAISE(translator->err, INVALID_PLAN, "an aggregation has no known type");
    }
}

vn_status vn_translate_aggregate(vn_translator *translator, const Pb__Aggregate *wire,
                                 const vn_node **out)
{
    const vn_node *child;
    vn_nodes keys;
    vn_nodes aggregates;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    VN_TRY(vn_translate_expressions(translator, wire->grouping_expressions,
                                    wire->n_grouping_expressions, &keys));
    VN_TRY(vn_translate_expressions(translator, wire->aggregate_expressions,
                                    wire->n_aggregate_expressions, &aggregates));
    vn_nodes grouping = {0};
    VN_TRY(group_by(translator, wire, keys, &grouping));
    *out = VN_MAKE(translator->arena, unresolved_aggregate, .keys = grouping, .child = child,
                   .results = vn_nodes_concat(translator->arena, keys, aggregates));
    return VN_OK;
}
