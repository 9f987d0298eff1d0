/* analyzer/unpivot.c - UNPIVOT: an Expand that gives a row for each source. */
#include "analyzer/casts.h"
#include "analyzer/nested.h"
#include "analyzer/plans.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

/* One source's columns, and what the key column says for it. */
typedef struct {
    const char *key;
    vn_nodes values;
} source;

typedef VN_LIST(source) sources;

static vn_status resolve_source(vn_clause *clause, const vn_node *written, size_t n_values,
                                source *out)
{
    vn_arena *arena = clause->analyzer->arena;
    const vn_unresolved_function *several = vn_as_unresolved_function(vn_unaliased(written));
    vn_nodes names = several ? several->arguments : VN_NODES(arena, vn_unaliased(written));
    if (names.count != n_values)
        return VN_RAISE_AT(clause->analyzer->err, written->origin, UNPIVOT_VALUE_COUNT,
                           VN_FORMAT("%zu", n_values));
    vn_text key = {.arena = arena};
    VN_FOR_EACH (name, names) {
        vn_names parts = ((const vn_unresolved_attribute *)name)->parts;
        vn_text_printf(&key, "%s%s", key.size > 0 ? "_" : "", parts.items[parts.count - 1]);
    }
    out->key = written->kind == VN_NODE_ALIAS ? vn_name_of(written) : vn_text_string(&key);
    return vn_resolve_all(clause, names, &out->values);
}

static vn_status value_column(vn_analyzer *analyzer, sources all, size_t index, const char *name,
                              const vn_node **out)
{
    const vn_type *type = VN_TYPE(VOID);
    bool nullable = false;
    VN_FOR_EACH (one, all) {
        const vn_node *value = one.values.items[index];
        const vn_type *wider = vn_wider_type_without_strings(analyzer->arena, type, value->type,
                                                             vn_analyzer_is_ansi(analyzer));
        if (!wider)
            return VN_RAISE(analyzer->err, UNPIVOT_VALUE_TYPES,
                            VN_FORMAT("%s and %s", vn_shown_type(analyzer, type),
                                      vn_shown_type(analyzer, value->type)));
        type = wider;
        nullable |= value->nullable;
    }
    *out = vn_column_new(analyzer->context, name, type, nullable);
    return VN_OK;
}

static vn_nodes other_columns(vn_arena *arena, vn_nodes columns, sources all)
{
    vn_nodes values = {0};
    VN_FOR_EACH (one, all)
        values = vn_nodes_concat(arena, values, one.values);
    vn_column_map used = vn_column_set(arena, vn_references_of_all(arena, values));
    vn_nodes others = {0};
    VN_FOR_EACH (column, columns) {
        if (!vn_column_set_has(&used, column))
            VN_PUSH(arena, &others, column);
    }
    return others;
}

static const vn_node *without_empty_rows(vn_arena *arena, const vn_node *plan, vn_nodes values)
{
    vn_nodes tests = {0};
    VN_FOR_EACH (value, values)
        VN_PUSH(arena, &tests, vn_predicate_new(arena, VN_OP_IS_NOT_NULL, VN_NODES(arena, value)));
    const vn_node *any = tests.count == 1 ? tests.items[0] : VN_MAKE(arena, or, .operands = tests);
    return VN_MAKE(arena, filter, .condition = any, .child = plan);
}

vn_status vn_analyze_unpivot(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_unpivot *unpivot = (const vn_unresolved_unpivot *)node;
    size_t n_values = unpivot->value_names.count;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, unpivot->child, &input));
    vn_clause clause = {.analyzer = analyzer, .input = input};
    sources all = {VN_ZEROED(arena, source, unpivot->sources.count), unpivot->sources.count};
    for (size_t i = 0; i < all.count; i++)
        VN_TRY(resolve_source(&clause, unpivot->sources.items[i], n_values, &all.items[i]));
    vn_nodes values = {VN_ZEROED(arena, const vn_node *, n_values), n_values};
    for (size_t i = 0; i < n_values; i++)
        VN_TRY(value_column(analyzer, all, i, unpivot->value_names.items[i], &values.items[i]));

    vn_nodes kept = other_columns(arena, input->scope->columns, all);
    vn_nodes columns = {0};
    VN_FOR_EACH (column, kept)
        VN_PUSH(
            arena, &columns,
            vn_column_new(analyzer->context, vn_name_of(column), column->type, column->nullable));
    VN_PUSH(arena, &columns,
            vn_column_new(analyzer->context, unpivot->key_name, VN_TYPE(STRING), false));
    vn_nodes expressions = {0};
    VN_FOR_EACH (one, all) {
        expressions = vn_nodes_concat(arena, expressions, kept);
        VN_PUSH(arena, &expressions, vn_string_literal(arena, one.key));
        for (size_t i = 0; i < n_values; i++)
            VN_PUSH(arena, &expressions,
                    vn_coerce(analyzer, one.values.items[i], values.items[i]->type));
    }
    const vn_node *plan = VN_MAKE(arena, expand, .columns = vn_nodes_concat(arena, columns, values),
                                  .expressions = expressions, .child = input->plan);
    if (!unpivot->keeps_nulls)
        plan = without_empty_rows(arena, plan, values);
    *out = vn_relation_new(arena, plan, (vn_names){0});
    return VN_OK;
}
