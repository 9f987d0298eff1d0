/* analyzer/windows.c - resolves the function before OVER. */
#include "analyzer/windows.h"

#include "analyzer/calls.h"
#include "analyzer/casts.h"
#include "analyzer/row_clauses.h"
#include "analyzer/spelling.h"
#include "eval/program.h"
#include "functions/coercion.h"

#include <inttypes.h>
#include <strings.h>

typedef struct {
    const char *name; /* as column names have it */
    vn_window_function function;
    const vn_type *type; /* NULL for that of the first argument */
    size_t least_arguments;
    size_t most_arguments;
    const char *frame; /* the only one that it takes; NULL if that varies */
} window_function;

static const char rows_so_far[] = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";
static const char range_so_far[] = "RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

static const window_function *find_window_function(const char *name)
{
    static const window_function functions[] = {
        {"row_number", VN_WINDOW_ROW_NUMBER, VN_TYPE(INT), 0, 0, rows_so_far},
        {"RANK", VN_WINDOW_RANK, VN_TYPE(INT), 0, SIZE_MAX, rows_so_far},
        {"DENSE_RANK", VN_WINDOW_DENSE_RANK, VN_TYPE(INT), 0, SIZE_MAX, rows_so_far},
        {"PERCENT_RANK", VN_WINDOW_PERCENT_RANK, VN_TYPE(DOUBLE), 0, SIZE_MAX, rows_so_far},
        {"cume_dist", VN_WINDOW_CUME_DIST, VN_TYPE(DOUBLE), 0, 0, range_so_far},
        {"ntile", VN_WINDOW_NTILE, VN_TYPE(INT), 0, 1, rows_so_far},
        {"lag", VN_WINDOW_LAG, NULL, 1, 4},
        {"lead", VN_WINDOW_LEAD, NULL, 1, 4},
        {"nth_value", VN_WINDOW_NTH_VALUE, NULL, 2, 3},
    };
    for (size_t i = 0; i < VN_COUNT_OF(functions); i++) {
        if (strcasecmp(functions[i].name, name) == 0)
            return &functions[i];
    }
    return NULL;
}

bool vn_is_window_function(const char *name)
{
    return find_window_function(name) != NULL;
}

static const vn_node *over_new(vn_arena *arena, const vn_window_spec *window, vn_window_call *call)
{
    const vn_node *made = vn_node_make_kind(arena, VN_NODE_WINDOW_CALL, &call->node);
    return VN_MAKE(arena, over, .node.type = made->type, .node.nullable = made->nullable,
                   .call = made, .partition_keys = window->partition_keys,
                   .orders = window->orders);
}

const vn_node *vn_aggregate_over(vn_arena *arena, const vn_window_spec *window, const vn_node *call)
{
    vn_window_call framed = window->frame;
    framed.node = (vn_node){.type = call->type, .nullable = call->nullable};
    framed.function = VN_WINDOW_AGGREGATE;
    framed.arguments = VN_NODES(arena, call);
    return over_new(arena, window, &framed);
}

/* The argument at `index` as a constant of that type, or `fallback` when there is none. */
static vn_status constant_at(vn_analyzer *analyzer, const char *name, vn_nodes arguments,
                             size_t index, vn_value fallback, vn_value *out)
{
    *out = fallback;
    if (index >= arguments.count)
        return VN_OK;
    const vn_node *argument = arguments.items[index];
    const char *wanted = vn_shown_type(analyzer, fallback.type);
    if (!vn_is_foldable(argument))
        return VN_RAISE(analyzer->err, NON_FOLDABLE_INPUT, name, vn_ordinal(analyzer, index),
                        wanted);
    const vn_value *value = NULL;
    if (vn_casts_implicitly(argument->type, fallback.type, vn_analyzer_is_ansi(analyzer)))
        VN_TRY(vn_fold(analyzer, vn_coerce(analyzer, argument, fallback.type), &value));
    if (!value || value->is_null)
        return VN_RAISE(analyzer->err, UNEXPECTED_INPUT_TYPE, name, vn_ordinal(analyzer, index),
                        wanted, vn_shown_type(analyzer, argument->type));
    *out = *value;
    return VN_OK;
}

static vn_status count_at(vn_analyzer *analyzer, const char *name, vn_nodes arguments, size_t index,
                          const vn_node **out)
{
    vn_value count;
    VN_TRY(
        constant_at(analyzer, name, arguments, index, vn_value_of_word(VN_TYPE(INT), 1), &count));
    *out = vn_literal_new(analyzer->arena, count);
    if (count.integer < 1)
        return VN_RAISE(analyzer->err, WINDOW_COUNT_RANGE, name, vn_shown(analyzer, *out));
    return VN_OK;
}

/* DataFrames say IGNORE NULLS with a last argument. */
static vn_status read_ignores_nulls(vn_analyzer *analyzer, const char *name, vn_nodes arguments,
                                    size_t index, vn_window_call *call)
{
    vn_value flag = vn_value_of_word(VN_TYPE(BOOLEAN), call->ignores_nulls);
    VN_TRY(constant_at(analyzer, name, arguments, index, flag, &flag));
    call->ignores_nulls = flag.integer != 0;
    return VN_OK;
}

static vn_status type_shift(vn_analyzer *analyzer, const char *name, vn_nodes arguments,
                            vn_window_spec *window, vn_window_call *call)
{
    vn_arena *arena = analyzer->arena;
    const vn_node *value = arguments.items[0];
    vn_value offset;
    VN_TRY(constant_at(analyzer, name, arguments, 1, vn_value_of_word(VN_TYPE(INT), 1), &offset));
    const vn_node *fallback = arguments.count > 2
                                  ? arguments.items[2]
                                  : vn_literal_new(arena, vn_value_null(value->type));
    if (!vn_casts_implicitly(fallback->type, value->type, vn_analyzer_is_ansi(analyzer)))
        return VN_RAISE(analyzer->err, UNEXPECTED_INPUT_TYPE, name, vn_ordinal(analyzer, 2),
                        vn_shown_type(analyzer, value->type),
                        vn_shown_type(analyzer, fallback->type));
    fallback = vn_coerce(analyzer, fallback, value->type);
    call->arguments = VN_NODES(arena, value, vn_literal_new(arena, offset), fallback);
    call->node.nullable = value->nullable || fallback->nullable;

    int64_t ahead = call->function == VN_WINDOW_LAG ? -offset.integer : offset.integer;
    window->frame_text = vn_string_printf(
        arena, "ROWS BETWEEN %" PRId64 " FOLLOWING AND %" PRId64 " FOLLOWING", ahead, ahead);
    return read_ignores_nulls(analyzer, name, arguments, 3, call);
}

static vn_status type_arguments(vn_analyzer *analyzer, const char *name, vn_nodes arguments,
                                vn_window_spec *window, vn_window_call *call)
{
    const vn_node *count;
    switch (call->function) {
    case VN_WINDOW_LAG:
    case VN_WINDOW_LEAD:
        return type_shift(analyzer, name, arguments, window, call);
    case VN_WINDOW_NTH_VALUE:
        VN_TRY(count_at(analyzer, name, arguments, 1, &count));
        call->arguments = VN_NODES(analyzer->arena, arguments.items[0], count);
        call->node.nullable = true;
        return read_ignores_nulls(analyzer, name, arguments, 2, call);
    case VN_WINDOW_NTILE:
        VN_TRY(count_at(analyzer, name, arguments, 0, &count));
        call->arguments = VN_NODES(analyzer->arena, count);
        return VN_OK;
    default:
        return VN_OK;
    }
}

static vn_status resolve_window_function(vn_clause *clause, const vn_unresolved_function *written,
                                         bool has_frame, vn_window_spec *window,
                                         const vn_node **out, const char **text)
{
    vn_analyzer *analyzer = clause->analyzer;
    const window_function *function = find_window_function(written->name);
    const char *name = vn_name_quoted(analyzer->arena, written->name);
    vn_nodes arguments;
    VN_TRY(vn_resolve_all(clause, written->arguments, &arguments));
    if (arguments.count < function->least_arguments || arguments.count > function->most_arguments)
        return VN_RAISE(
            analyzer->err, WRONG_NUM_ARGS, name,
            VN_FORMAT("%zu to %zu", function->least_arguments, function->most_arguments),
            VN_FORMAT("%zu", arguments.count));
    if (written->distinct || written->filter || (window->frame.ignores_nulls && function->type))
        return VN_RAISE(analyzer->err, NOT_AN_AGGREGATE, name, "DISTINCT, FILTER or IGNORE NULLS");
    if (window->orders.count == 0)
        return VN_RAISE(analyzer->err, WINDOW_NOT_ORDERED, name);

    const char *written_frame = window->frame_text;
    vn_window_call call = window->frame;
    call.function = function->function;
    call.node.type = function->type ? function->type : arguments.items[0]->type;
    VN_TRY(type_arguments(analyzer, name, arguments, window, &call));
    if (function->frame)
        window->frame_text = function->frame;
    if (has_frame && strcmp(written_frame, window->frame_text) != 0)
        return VN_RAISE(analyzer->err, WINDOW_FRAME_MISMATCH, name, written_frame);
    *out = over_new(analyzer->arena, window, &call);
    *text = vn_string_printf(analyzer->arena, "%s(%s)", function->name,
                             vn_spelling_of_all(analyzer, call.arguments));
    return VN_OK;
}

static vn_status resolve_window_aggregate(vn_clause *clause, const vn_node *call,
                                          const vn_window_spec *window, const vn_node **out,
                                          const char **text)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_unresolved_function *written = vn_as_unresolved_function(call);
    const vn_function *function = written ? vn_function_find(written->name) : NULL;
    vn_clause inside = *clause;
    inside.window = function && function->flags & VN_AGGREGATE ? window : NULL;
    VN_TRY(vn_resolve(&inside, call, out));
    *text = vn_spelling_of(analyzer, *out);
    if (!inside.window)
        return VN_RAISE(analyzer->err, NOT_A_WINDOW_FUNCTION, vn_shown(analyzer, *out));
    if (written->distinct)
        return VN_RAISE(analyzer->err, DISTINCT_OVER_WINDOW, vn_shown(analyzer, *out));
    if (written->filter)
        return VN_RAISE(analyzer->err, UNSUPPORTED, "FILTER together with OVER");
    return VN_OK;
}

static vn_status resolve_spec(vn_clause *clause, const vn_unresolved_window *written,
                              vn_window_spec *window)
{
    vn_analyzer *analyzer = clause->analyzer;
    if (written->name)
        return VN_RAISE(analyzer->err, MISSING_WINDOW, written->name);
    VN_TRY(vn_resolve_all(clause, written->partition_keys, &window->partition_keys));
    VN_FOR_EACH (key, window->partition_keys) {
        if (!vn_type_is_ordered(key->type))
            return VN_RAISE(analyzer->err, INVALID_ORDERING_TYPE, vn_shown(analyzer, key),
                            "PARTITION BY", vn_shown_type(analyzer, key->type));
    }
    VN_FOR_EACH (order, written->orders) {
        const vn_node *key;
        VN_TRY(vn_resolve(clause, ((const vn_sort_order *)order)->child, &key));
        VN_TRY(vn_order_by(analyzer, order, key, &window->orders));
    }
    return vn_resolve_frame(analyzer, written, window);
}

static const char *spell_over(vn_analyzer *analyzer, const char *call, const vn_window_spec *window)
{
    vn_text text = {.arena = analyzer->arena};
    vn_text_printf(&text, "%s OVER (", call);
    if (window->partition_keys.count > 0)
        vn_text_printf(&text, "PARTITION BY %s ",
                       vn_spelling_of_all(analyzer, window->partition_keys));
    if (window->orders.count > 0)
        vn_text_printf(&text, "ORDER BY %s ", vn_spelling_of_all(analyzer, window->orders));
    vn_text_printf(&text, "%s)", window->frame_text);
    return vn_text_string(&text);
}

vn_status vn_resolve_window(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_unresolved_window *written = (const vn_unresolved_window *)node;
    if (clause->is_in_window || clause->is_in_aggregate)
        return VN_RAISE(analyzer->err, NESTED_WINDOW);
    vn_clause inside = *clause;
    inside.is_in_window = true;
    vn_window_spec *window = VN_NEW(analyzer->arena, vn_window_spec);
    VN_TRY(resolve_spec(&inside, written, window));

    const vn_unresolved_ignore_nulls *ignoring = vn_as_unresolved_ignore_nulls(written->call);
    const vn_unresolved_function *call =
        vn_as_unresolved_function(ignoring ? ignoring->call : written->call);
    const char *text;
    if (call && vn_is_window_function(call->name)) {
        window->frame.ignores_nulls = ignoring != NULL;
        VN_TRY(resolve_window_function(&inside, call, written->unit != VN_FRAME_DEFAULT, window,
                                       out, &text));
    } else {
        const vn_node *aggregate = written->call;
        if (ignoring)
            VN_TRY(vn_apply_ignore_nulls(analyzer, ignoring->call, &aggregate));
        VN_TRY(resolve_window_aggregate(&inside, aggregate, window, out, &text));
    }
    *out = vn_spelled(analyzer, *out, spell_over(analyzer, text, window));
    return VN_OK;
}
