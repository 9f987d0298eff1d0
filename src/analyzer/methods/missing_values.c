/* analyzer/methods/missing_values.c - df.na: fill, drop and replace. */
#include "analyzer/methods/methods.h"

#define CALL(arena, function, ...)                                                                 \
    VN_MAKE(arena, unresolved_function, .name = function, .arguments = VN_NODES(arena, __VA_ARGS__))

static const vn_node *cast_to(vn_arena *arena, const vn_node *value, const vn_type *type)
{
    return VN_MAKE(arena, unresolved_cast, .child = value, .to = type);
}

static const vn_node *with_nan_as_null(vn_arena *arena, const vn_node *column)
{
    if (!vn_type_is_floating(column->type))
        return column;
    return CALL(arena, "nanvl", column, vn_literal_new(arena, vn_value_null(column->type)));
}

/* A number is meant for columns of any numeric type, and another value for those of its own. */
static bool is_meant_for(const vn_node *value, const vn_node *column)
{
    return vn_type_is_numeric(value->type) ? vn_type_is_numeric(column->type)
                                           : value->type->id == column->type->id;
}

/* `*chosen` is what the names stand for, which may be fields; without names, all columns. */
static vn_status analyze_input(vn_analyzer *analyzer, const vn_node *child, vn_nodes names,
                               vn_relation **input, vn_nodes *chosen)
{
    VN_TRY(vn_analyze_plan(analyzer, child, input));
    vn_clause clause = {.analyzer = analyzer, .kind = VN_CLAUSE_PLAIN, .input = *input};
    *chosen = (*input)->scope->columns;
    return names.count > 0 ? vn_resolve_all(&clause, names, chosen) : VN_OK;
}

/* `changes` maps some of the input's columns to their new values. */
static vn_status select_changed(vn_analyzer *analyzer, const vn_relation *input,
                                const vn_column_map *changes, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    vn_nodes items = {0};
    VN_FOR_EACH (column, input->scope->columns) {
        const vn_node *value = vn_column_map_get(changes, vn_id_of(column));
        VN_PUSH(arena, &items,
                value ? VN_MAKE(arena, alias, .child = value, .name = vn_name_of(column)) : column);
    }
    return vn_analyze_plan(analyzer, vn_select_from(arena, input, items), out);
}

vn_status vn_analyze_fill_missing(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_fill_missing *fill = (const vn_fill_missing *)node;
    vn_relation *input;
    vn_nodes chosen;
    VN_TRY(analyze_input(analyzer, fill->child, fill->columns, &input, &chosen));

    bool is_lone = fill->values.count == 1;
    vn_column_map changes = {0};
    for (size_t i = 0; i < chosen.count; i++) {
        const vn_node *column = chosen.items[i];
        const vn_node *value = fill->values.items[is_lone ? 0 : i];
        if (column->kind != VN_NODE_COLUMN || (is_lone && !is_meant_for(value, column)))
            continue;
        const vn_node *filled = CALL(arena, "coalesce", with_nan_as_null(arena, column),
                                     cast_to(arena, value, column->type));
        vn_column_map_put(arena, &changes, vn_id_of(column), filled);
    }
    return select_changed(analyzer, input, &changes, out);
}

/* Halving keeps the tree shallow, however many columns there are. */
static const vn_node *count_present(vn_arena *arena, const vn_node *const *values, size_t count)
{
    if (count == 0)
        return vn_literal_new(arena, (vn_value){.type = VN_TYPE(INT)});
    if (count == 1)
        return cast_to(arena, CALL(arena, "isnotnull", with_nan_as_null(arena, *values)),
                       VN_TYPE(INT));
    size_t half = count / 2;
    return CALL(arena, "+", count_present(arena, values, half),
                count_present(arena, values + half, count - half));
}

/* As a conjunction, this can go down into a scan. */
static const vn_node *all_present(vn_arena *arena, vn_nodes values)
{
    vn_nodes tests = {0};
    VN_FOR_EACH (value, values)
        VN_PUSH(arena, &tests, CALL(arena, "isnotnull", with_nan_as_null(arena, value)));
    return tests.count > 0 ? vn_conjunction(arena, tests) : vn_boolean_new(arena, true);
}

vn_status vn_analyze_drop_missing(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_drop_missing *drop = (const vn_drop_missing *)node;
    vn_relation *input;
    vn_nodes chosen;
    VN_TRY(analyze_input(analyzer, drop->child, drop->columns, &input, &chosen));

    vn_value least = {.type = VN_TYPE(INT), .integer = drop->min_present};
    const vn_node *condition =
        drop->min_present < 0 ? all_present(arena, chosen)
                              : CALL(arena, ">=", count_present(arena, chosen.items, chosen.count),
                                     vn_literal_new(arena, least));
    const vn_node *kept = VN_MAKE(arena, filter, .condition = condition,
                                  .child = VN_MAKE(arena, analyzed, .relation = input));
    return vn_analyze_plan(analyzer, kept, out);
}

/* Spark takes every number here as a double. */
static const vn_node *as_given(vn_arena *arena, const vn_node *value)
{
    return vn_type_is_numeric(value->type) ? cast_to(arena, value, VN_TYPE(DOUBLE)) : value;
}

/* Of two pairs for one value, the later counts. */
static const vn_node *replaced(vn_arena *arena, const vn_replace_values *replace,
                               const vn_node *column)
{
    vn_case choice = {.node.kind = VN_NODE_CASE, .otherwise = column};
    for (size_t i = replace->old_values.count; i-- > 0;) {
        const vn_node *old_value = as_given(arena, replace->old_values.items[i]);
        const vn_node *new_value = as_given(arena, replace->new_values.items[i]);
        VN_PUSH(arena, &choice.conditions, CALL(arena, "=", column, old_value));
        VN_PUSH(arena, &choice.results, cast_to(arena, new_value, column->type));
    }
    return vn_node_make(arena, &choice.node);
}

vn_status vn_analyze_replace_values(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_replace_values *replace = (const vn_replace_values *)node;
    vn_relation *input;
    vn_nodes chosen;
    VN_TRY(analyze_input(analyzer, replace->child, replace->columns, &input, &chosen));

    vn_column_map changes = {0};
    VN_FOR_EACH (column, chosen) {
        if (column->kind != VN_NODE_COLUMN)
            return VN_RAISE(analyzer->err, UNSUPPORTED, "replace in a field of a struct");
        if (replace->old_values.count > 0 && is_meant_for(replace->old_values.items[0], column))
            vn_column_map_put(analyzer->arena, &changes, vn_id_of(column),
                              replaced(analyzer->arena, replace, column));
    }
    return select_changed(analyzer, input, &changes, out);
}
