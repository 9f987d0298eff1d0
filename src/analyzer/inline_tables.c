/* analyzer/inline_tables.c - relations whose rows the query itself gives: VALUES and range(). */
#include "analyzer/casts.h"
#include "analyzer/clause.h"
#include "analyzer/plans.h"
#include "analyzer/spark_functions.h"
#include "analyzer/spelling.h"
#include "eval/program.h"
#include "functions/coercion.h"

#include <strings.h>

static vn_relation *local_relation(vn_context *context, vn_fields fields, const vn_table *table)
{
    vn_nodes columns = {0};
    VN_FOR_EACH (field, fields)
        VN_PUSH(context->arena, &columns,
                vn_column_new(context, field.name, field.type, field.nullable));
    const vn_node *plan =
        VN_MAKE(context->arena, local_relation, .columns = columns, .table = table);
    return vn_relation_new(context->arena, plan, (vn_names){0});
}

vn_status vn_analyze_local_relation(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_local_relation *local = (const vn_local_relation *)node;
    *out = local_relation(analyzer->context, vn_fields_of(analyzer->arena, local->columns),
                          local->table);
    return VN_OK;
}

static vn_status resolve_cells(vn_analyzer *analyzer, vn_nodes written, vn_nodes *out)
{
    vn_clause clause = {.analyzer = analyzer};
    VN_TRY(vn_resolve_all(&clause, written, out));
    VN_FOR_EACH (cell, *out) {
        if (!vn_is_foldable(cell))
            return VN_RAISE_AT(analyzer->err, cell->origin, VALUES_NOT_CONSTANT,
                               vn_shown(analyzer, cell));
    }
    return VN_OK;
}

static vn_status type_column(vn_analyzer *analyzer, vn_nodes cells, size_t n_columns, size_t index,
                             vn_field *out)
{
    *out = (vn_field){vn_string_printf(analyzer->arena, "col%zu", index + 1), VN_TYPE(VOID), false};
    for (size_t i = index; i < cells.count; i += n_columns) {
        out->nullable |= cells.items[i]->nullable;
        out->type = vn_wider_type_without_strings(analyzer->arena, out->type, cells.items[i]->type,
                                                  vn_analyzer_is_ansi(analyzer));
        if (!out->type)
            return VN_RAISE(analyzer->err, VALUES_TYPES_DIFFER,
                            vn_name_quoted(analyzer->arena, out->name));
    }
    return VN_OK;
}

static vn_status append_cell(vn_analyzer *analyzer, const vn_node *cell, vn_field *field,
                             vn_column_builder *column)
{
    vn_value value;
    if (vn_evaluate(analyzer->context, vn_coerce(analyzer, cell, field->type), &value) != VN_OK)
        return VN_RAISE_AT(analyzer->err, cell->origin, VALUES_FAILED, vn_shown(analyzer, cell),
                           analyzer->err->message);
    field->nullable |= value.is_null;
    return vn_column_append_value(column, &value, analyzer->err);
}

vn_status vn_analyze_values(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_values *values = (const vn_unresolved_values *)node;
    size_t n_columns = (size_t)values->n_columns;
    vn_nodes cells;
    VN_TRY(resolve_cells(analyzer, values->cells, &cells));

    vn_fields fields = {VN_ZEROED(arena, vn_field, n_columns), n_columns};
    for (size_t i = 0; i < n_columns; i++)
        VN_TRY(type_column(analyzer, cells, n_columns, i, &fields.items[i]));

    vn_table_builder rows = vn_table_builder_new(arena, fields);
    for (size_t i = 0; i < cells.count; i++)
        VN_TRY(append_cell(analyzer, cells.items[i], &fields.items[i % n_columns],
                           rows.columns[i % n_columns]));
    rows.n_rows = cells.count / n_columns;
    vn_table table = vn_table_view(arena, &rows);
    *out = local_relation(analyzer->context, fields, vn_arena_copy(arena, &table, sizeof table));
    return VN_OK;
}

static vn_status range_relation(vn_analyzer *analyzer, int64_t start, int64_t end, int64_t step,
                                vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    if (step == 0)
        return VN_RAISE(analyzer->err, RANGE_STEP_ZERO, "`range`");
    const vn_node *id = vn_column_new(analyzer->context, "id", VN_TYPE(BIGINT), false);
    const vn_node *plan = VN_MAKE(arena, sequence, .columns = VN_NODES(arena, id), .start = start,
                                  .end = end, .step = step);
    *out = vn_relation_new(arena, plan, (vn_names){0});
    return VN_OK;
}

vn_status vn_analyze_sequence(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_sequence *sequence = (const vn_sequence *)node;
    return range_relation(analyzer, sequence->start, sequence->end, sequence->step, out);
}

static vn_status range_argument(vn_analyzer *analyzer, vn_nodes arguments, size_t index,
                                int64_t *out)
{
    const vn_node *argument = arguments.items[index];
    if (!vn_is_foldable(argument))
        return VN_RAISE(analyzer->err, RANGE_NOT_CONSTANT, "`range`");
    const vn_value *value = NULL;
    if (vn_casts_implicitly(argument->type, VN_TYPE(BIGINT), vn_analyzer_is_ansi(analyzer)))
        VN_TRY(vn_fold(analyzer, vn_coerce(analyzer, argument, VN_TYPE(BIGINT)), &value));
    if (!value || value->is_null)
        return VN_RAISE(analyzer->err, RANGE_ARGUMENT_TYPE, vn_ordinal(analyzer, index), "`range`",
                        "\"BIGINT\"", vn_shown(analyzer, argument));
    *out = value->integer;
    return VN_OK;
}

/* range(end) or range(start, end[, step[, partitions]]) */
static vn_status analyze_range(vn_analyzer *analyzer, vn_nodes arguments, vn_relation **out)
{
    int64_t numbers[] = {0, 0, 1, 0};
    VN_TRY(vn_resolve_all(&(vn_clause){.analyzer = analyzer}, arguments, &arguments));
    if (arguments.count == 0 || arguments.count > VN_COUNT_OF(numbers))
        return VN_RAISE(analyzer->err, WRONG_NUM_ARGS, "`range`", "[1, 2, 3, 4]",
                        VN_FORMAT("%zu", arguments.count));
    for (size_t i = 0; i < arguments.count; i++)
        VN_TRY(range_argument(analyzer, arguments, i, &numbers[arguments.count == 1 ? 1 : i]));
    return range_relation(analyzer, numbers[0], numbers[1], numbers[2], out);
}

vn_status vn_analyze_table_function(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_unresolved_table_function *call = (const vn_unresolved_table_function *)node;
    if (strcasecmp(call->name, "range") == 0)
        return analyze_range(analyzer, call->arguments, out);
    if (vn_is_spark_function(call->name))
        return VN_RAISE(analyzer->err, UNSUPPORTED, VN_FORMAT("the table function %s", call->name));
    return VN_RAISE(analyzer->err, UNRESOLVED_TABLE_FUNCTION,
                    vn_name_quoted(analyzer->arena, call->name));
}
