/* analyzer/calls.c - resolves calls of functions and operators against the function table. */
#include "analyzer/casts.h"
#include "analyzer/clause.h"
#include "analyzer/conditionals.h"
#include "analyzer/spark_functions.h"
#include "analyzer/spelling.h"

#include <strings.h>

/* A call with resolved arguments, not yet typed. */
typedef struct {
    const vn_function *function;
    vn_nodes arguments;
    bool distinct;
    const vn_node *filter;
    vn_origin origin;
} call_draft;

static const vn_node *call_new(const vn_analyzer *analyzer, const call_draft *call,
                               const vn_type *type, bool nullable)
{
    vn_node node = {.type = type, .nullable = nullable, .origin = call->origin};
    vn_mode mode = call->function->flags & VN_TRIES ? VN_MODE_TRY : analyzer->mode;
    if (call->function->flags & VN_AGGREGATE)
        return VN_MAKE(analyzer->arena, aggregate_call, .node = node, .function = call->function,
                       .arguments = call->arguments, .mode = mode, .distinct = call->distinct,
                       .filter = call->filter);
    return VN_MAKE(analyzer->arena, call, .node = node, .function = call->function,
                   .arguments = call->arguments, .mode = mode);
}

static vn_status find_signature(vn_analyzer *analyzer, const call_draft *call, vn_signature *out)
{
    vn_nodes arguments = call->arguments;
    vn_argument *described = VN_ZEROED(analyzer->arena, vn_argument, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        const vn_node *argument = arguments.items[i];
        bool is_literal = argument->kind == VN_NODE_LITERAL;
        /* No operator's type depends on a computed value, and they are most of the calls. */
        bool is_wanted = is_literal || call->function->op == VN_OP_NONE;
        described[i] = (vn_argument){.type = argument->type,
                                     .nullable = argument->nullable,
                                     .constant = is_wanted ? vn_try_fold(analyzer, argument) : NULL,
                                     .is_literal = is_literal};
    }
    vn_mode mode = call->function->flags & VN_TRIES ? VN_MODE_TRY : analyzer->mode;
    vn_call_site site = {call->function, mode, arguments.count, described};
    *out = (vn_signature){0};
    return vn_function_resolve(analyzer->arena, &analyzer->context->environment, &site, out,
                               analyzer->err);
}

/* Whether a cast that may give NULL has made an argument nullable. */
static bool gains_null(vn_nodes before, vn_nodes after)
{
    for (size_t i = 0; i < before.count; i++) {
        if (after.items[i]->nullable && !before.items[i]->nullable)
            return true;
    }
    return false;
}

static vn_status type_call(vn_clause *clause, const call_draft *written, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_signature signature;
    VN_TRY(find_signature(analyzer, written, &signature));

    call_draft call = *written;
    call.arguments = (vn_nodes){0};
    for (size_t i = 0; i < written->arguments.count; i++)
        VN_PUSH(analyzer->arena, &call.arguments,
                vn_coerce(analyzer, written->arguments.items[i], signature.argument_types[i]));

    if (signature.sql) {
        vn_expansion expansion = {.arguments = call.arguments,
                                  .origin = call.origin,
                                  .distinct = call.distinct,
                                  .filter = call.filter};
        VN_TRY(vn_expand_template(clause, signature.sql, &expansion, out));
        *out = vn_spelled_as(analyzer, *out, call_new(analyzer, written, (*out)->type, true));
        return VN_OK;
    }
    bool nullable = signature.nullable || (!(call.function->flags & VN_NEVER_NULL) &&
                                           gains_null(written->arguments, call.arguments));
    *out = call_new(analyzer, &call, signature.type, nullable);
    return VN_OK;
}

static vn_status find_function(vn_analyzer *analyzer, const char *name, const vn_function **out)
{
    *out = vn_function_find(name);
    if (*out)
        return VN_OK;
    if (vn_is_spark_function(name))
        return VN_RAISE(analyzer->err, UNSUPPORTED, VN_FORMAT("the function %s", name));
    return VN_RAISE(analyzer->err, UNRESOLVED_ROUTINE, vn_name_quoted(analyzer->arena, name),
                    "[`system`.`builtin`, `system`.`session`, `spark_catalog`.`default`]");
}

vn_status vn_call_by_name(vn_analyzer *analyzer, const char *name, vn_nodes arguments,
                          const vn_node **out)
{
    call_draft call = {.arguments = arguments};
    VN_TRY(find_function(analyzer, name, &call.function));
    return type_call(&(vn_clause){.analyzer = analyzer}, &call, out);
}

static vn_status raise_argument_count(vn_analyzer *analyzer, const char *name, const char *expected,
                                      size_t actual)
{
    return VN_RAISE(analyzer->err, WRONG_NUM_ARGS, vn_name_quoted(analyzer->arena, name), expected,
                    VN_FORMAT("%zu", actual));
}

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

static vn_status resolve_row_count(vn_clause *clause, const vn_node *argument, call_draft *call,
                                   const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    VN_TRY(type_call(clause, call, out));
    if (argument->kind != VN_NODE_LITERAL)
        argument = vn_literal_new(analyzer->arena, vn_value_of_word(VN_TYPE(INT), 1));
    call->arguments = VN_NODES(analyzer->arena, argument);
    *out = vn_spelled_as(analyzer, *out, call_new(analyzer, call, (*out)->type, false));
    return VN_OK;
}

static vn_status resolve_aggregate(vn_clause *clause, const vn_unresolved_function *written,
                                   call_draft *call, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_clause inside = *clause;
    inside.is_in_aggregate = true;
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
        return raise_argument_count(analyzer, written->name, "> 0", 0);

    VN_TRY(vn_resolve_all(&inside, written->arguments, &call->arguments));
    VN_FOR_EACH (argument, call->arguments) {
        if (vn_find_own(analyzer->arena, argument, VN_KIND(AGGREGATE_CALL)).count > 0)
            return VN_RAISE(analyzer->err, NESTED_AGGREGATE_FUNCTION);
        if (!argument->is_deterministic)
            return VN_RAISE(analyzer->err, AGGREGATE_OF_RANDOM, vn_shown(analyzer, argument));
    }
    VN_TRY(type_call(clause, call, out));
    return vn_assign_aggregate(analyzer, *out, out);
}

static vn_status type_and(vn_analyzer *analyzer, vn_nodes arguments, const vn_node **out)
{
    return vn_type_logical(analyzer, VN_NODE_AND, arguments, out);
}

static vn_status type_or(vn_analyzer *analyzer, vn_nodes arguments, const vn_node **out)
{
    return vn_type_logical(analyzer, VN_NODE_OR, arguments, out);
}

/* when(condition, result, condition, result, ..., otherwise) */
static vn_status type_when(vn_analyzer *analyzer, vn_nodes arguments, const vn_node **out)
{
    vn_nodes conditions = {0};
    vn_nodes results = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        bool is_condition = i % 2 == 0 && i + 1 < arguments.count;
        VN_PUSH(analyzer->arena, is_condition ? &conditions : &results, arguments.items[i]);
    }
    return vn_type_case(analyzer, conditions, results, out);
}

/* The functions that have a node of their own, because they skip some of their arguments. */
typedef struct {
    const char *name;
    size_t least_arguments;
    vn_status (*type)(vn_analyzer *analyzer, vn_nodes arguments, const vn_node **out);
} lazy_function;

static const lazy_function *find_lazy_function(const char *name)
{
    static const lazy_function functions[] = {
        {"and", 2, type_and},
        {"or", 2, type_or},
        {"when", 2, type_when},
        {"coalesce", 1, vn_type_coalesce},
    };
    for (size_t i = 0; i < VN_COUNT_OF(functions); i++) {
        if (strcasecmp(functions[i].name, name) == 0)
            return &functions[i];
    }
    return NULL;
}

vn_status vn_resolve_function(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_unresolved_function *written = (const vn_unresolved_function *)node;
    call_draft call = {.origin = clause->expansion ? clause->expansion->origin : node->origin};
    const lazy_function *lazy = find_lazy_function(written->name);
    if (!lazy)
        VN_TRY(find_function(analyzer, written->name, &call.function));
    if (!lazy && call.function->flags & VN_AGGREGATE)
        return resolve_aggregate(clause, written, &call, out);
    if (written->distinct || written->filter)
        return VN_RAISE(analyzer->err, NOT_AN_AGGREGATE,
                        vn_name_quoted(analyzer->arena, written->name),
                        written->distinct ? "DISTINCT" : "FILTER CLAUSE");

    VN_TRY(vn_resolve_all(clause, written->arguments, &call.arguments));
    if (!lazy)
        return type_call(clause, &call, out);
    if (call.arguments.count < lazy->least_arguments)
        return raise_argument_count(analyzer, written->name,
                                    VN_FORMAT("> %zu", lazy->least_arguments - 1),
                                    call.arguments.count);
    return lazy->type(analyzer, call.arguments, out);
}
