/* analyzer/aggregate_calls.c - calls of aggregate functions, with DISTINCT and FILTER. */
#include "analyzer/calls.h"
#include "analyzer/spelling.h"
#include "analyzer/windows.h"

#include <strings.h>

static vn_status resolve_filter(vn_clause *clause, const vn_node *filter, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    VN_TRY(vn_resolve(clause, filter, out));
    vn_nodes aggregates = vn_find_own(analyzer->arena, *out, VN_KIND(AGGREGATE_CALL));
    if (!(*out)->is_deterministic)
        return VN_RAISE(analyzer->err, AGGREGATE_FILTER_RANDOM, vn_shown(analyzer, *out));
    if ((*out)->type->id != VN_TYPE_BOOLEAN)
        return VN_RAISE(analyzer->err, AGGREGATE_FILTER_NOT_BOOLEAN, vn_shown(analyzer, *out));
    if (aggregates.count > 0)
        return VN_RAISE(analyzer->err, AGGREGATE_FILTER_AGGREGATES, vn_shown(analyzer, *out),
                        vn_shown(analyzer, aggregates.items[0]));
    return VN_OK;
}

/* count(*) and count(1) count rows, which the function does when it has no arguments. */
static bool counts_rows(const vn_function *function, const vn_unresolved_function *written)
{
    if (function->op != VN_OP_COUNT || written->distinct || written->arguments.count != 1)
        return false;
    const vn_node *argument = written->arguments.items[0];
    const vn_unresolved_star *star = vn_as_unresolved_star(argument);
    if (star)
        return star->qualifier.count == 0;
    return argument->kind == VN_NODE_LITERAL && !argument->nullable;
}

static vn_status resolve_row_count(vn_clause *clause, const vn_node *argument, vn_call_draft *call,
                                   const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    VN_TRY(vn_type_call(clause, call, out));
    if (argument->kind != VN_NODE_LITERAL)
        argument = vn_literal_new(analyzer->arena, vn_value_of_word(VN_TYPE(INT), 1));
    call->arguments = VN_NODES(analyzer->arena, argument);
    *out = vn_spelled_as(analyzer, *out, vn_call_new(analyzer, call, (*out)->type, false));
    return VN_OK;
}

vn_status vn_resolve_aggregate(vn_clause *clause, const vn_unresolved_function *written,
                               vn_call_draft *call, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_clause inside = *clause;
    inside.is_in_aggregate = !clause->window;
    inside.window = NULL;
    call->distinct = written->distinct;
    if (clause->expansion) {
        call->distinct |= clause->expansion->distinct;
        call->filter = clause->expansion->filter;
    }
    if (written->filter)
        VN_TRY(resolve_filter(&inside, written->filter, &call->filter));
    if (counts_rows(call->function, written))
        return resolve_row_count(clause, written->arguments.items[0], call, out);
    if (call->function->op == VN_OP_COUNT && written->arguments.count == 0)
        return VN_RAISE(analyzer->err, WRONG_NUM_ARGS, "`count`", "> 0", "0");

    const vn_unresolved_star *star =
        written->arguments.count == 1 ? vn_as_unresolved_star(written->arguments.items[0]) : NULL;
    if (call->function->op == VN_OP_COUNT && star && star->qualifier.count > 0)
        return VN_RAISE(analyzer->err, COUNT_OF_TABLE_STAR,
                        vn_parts_quoted(analyzer->arena, star->qualifier));

    VN_TRY(vn_resolve_arguments(&inside, written->arguments, &call->arguments));
    if (clause->window)
        return vn_type_call(clause, call, out);
    VN_FOR_EACH (argument, call->arguments) {
        if (vn_find_own(analyzer->arena, argument, VN_KIND(AGGREGATE_CALL)).count > 0)
            return VN_RAISE(analyzer->err, NESTED_AGGREGATE_FUNCTION);
        if (!argument->is_deterministic)
            return VN_RAISE(analyzer->err, AGGREGATE_OF_RANDOM, vn_shown(analyzer, argument));
    }
    VN_TRY(vn_type_call(clause, call, out));
    return vn_assign_aggregate(analyzer, *out, out);
}

vn_status vn_apply_ignore_nulls(vn_analyzer *analyzer, const vn_node *call, const vn_node **out)
{
    static const char *const names[] = {"first", "first_value", "last", "last_value", "any_value"};
    const vn_unresolved_function *written = vn_as_unresolved_function(call);
    if (!written)
        return VN_RAISE(analyzer->err, UNSUPPORTED, "IGNORE NULLS after WITHIN GROUP");
    for (size_t i = 0; i < VN_COUNT_OF(names); i++) {
        if (strcasecmp(names[i], written->name) != 0 || written->arguments.count == 0)
            continue;
        vn_unresolved_function changed = *written;
        changed.arguments = VN_NODES(analyzer->arena, written->arguments.items[0],
                                     vn_boolean_new(analyzer->arena, true));
        *out = vn_node_make(analyzer->arena, &changed.node);
        return VN_OK;
    }
    return VN_RAISE(analyzer->err, NOT_AN_AGGREGATE, vn_name_quoted(analyzer->arena, written->name),
                    "IGNORE NULLS");
}
