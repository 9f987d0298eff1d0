/* analyzer/calls.c - resolves calls of functions and operators against the function table. */
#include "analyzer/calls.h"

#include "analyzer/casts.h"
#include "analyzer/conditionals.h"
#include "analyzer/grouping_sets.h"
#include "analyzer/nested.h"
#include "analyzer/spark_functions.h"
#include "analyzer/spelling.h"
#include "analyzer/windows.h"

#include <strings.h>

const vn_node *vn_call_new(const vn_analyzer *analyzer, const vn_call_draft *call,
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

static vn_status find_signature(vn_analyzer *analyzer, const vn_call_draft *call, vn_signature *out)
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
                                     .is_literal = is_literal,
                                     .is_random = !argument->is_deterministic};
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

vn_status vn_type_call(vn_clause *clause, const vn_call_draft *written, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_signature signature;
    VN_TRY(find_signature(analyzer, written, &signature));

    vn_call_draft call = *written;
    call.arguments = (vn_nodes){0};
    for (size_t i = 0; i < written->arguments.count; i++) {
        const vn_node *argument =
            vn_coerce(analyzer, written->arguments.items[i], signature.argument_types[i]);
        if (signature.needs_literal && signature.needs_literal[i] && !vn_as_literal(argument)) {
            const vn_value *value;
            VN_TRY(vn_fold(analyzer, argument, &value));
            argument = vn_spelled_as(analyzer, vn_literal_new(analyzer->arena, *value), argument);
        }
        VN_PUSH(analyzer->arena, &call.arguments, argument);
    }

    if (signature.sql) {
        vn_expansion expansion = {.arguments = call.arguments,
                                  .origin = call.origin,
                                  .distinct = call.distinct,
                                  .filter = call.filter};
        VN_TRY(vn_expand_template(clause, signature.sql, &expansion, out));
        *out = vn_spelled_as(analyzer, *out, vn_call_new(analyzer, written, (*out)->type, true));
        return VN_OK;
    }
    bool nullable = signature.nullable || (!(call.function->flags & VN_NEVER_NULL) &&
                                           gains_null(written->arguments, call.arguments));
    *out = vn_call_new(analyzer, &call, signature.type, nullable);
    if (clause->window && (*out)->kind == VN_NODE_AGGREGATE_CALL)
        *out =
            vn_spelled_as(analyzer, vn_aggregate_over(analyzer->arena, clause->window, *out), *out);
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
    vn_call_draft call = {.arguments = arguments};
    VN_TRY(find_function(analyzer, name, &call.function));
    return vn_type_call(&(vn_clause){.analyzer = analyzer}, &call, out);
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

static bool compares(vn_operator op)
{
    return (op >= VN_OP_EQUAL && op <= VN_OP_NULL_SAFE_EQUAL) || op == VN_OP_IN;
}

vn_status vn_resolve_function(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_unresolved_function *written = (const vn_unresolved_function *)node;
    vn_call_draft call = {.origin = clause->expansion ? clause->expansion->origin : node->origin};
    if (strcasecmp(written->name, "struct") == 0)
        return vn_resolve_struct(clause, written->arguments, out);
    if (vn_is_grouping_function(written->name))
        return vn_resolve_grouping_call(clause, written->name, written->arguments, out);
    if (vn_is_window_function(written->name))
        return VN_RAISE(analyzer->err, WINDOW_WITHOUT_OVER,
                        vn_name_quoted(analyzer->arena, written->name));

    const lazy_function *lazy = find_lazy_function(written->name);
    if (!lazy)
        VN_TRY(find_function(analyzer, written->name, &call.function));
    if (!lazy && call.function->flags & VN_AGGREGATE)
        return vn_resolve_aggregate(clause, written, &call, out);
    if (written->distinct || written->filter)
        return VN_RAISE(analyzer->err, NOT_AN_AGGREGATE,
                        vn_name_quoted(analyzer->arena, written->name),
                        written->distinct ? "DISTINCT" : "FILTER CLAUSE");

    VN_TRY(vn_resolve_arguments(clause, written->arguments, &call.arguments));
    if (!lazy && compares(call.function->op))
        call.arguments = vn_align_field_names(analyzer, call.arguments);
    if (!lazy)
        return vn_type_call(clause, &call, out);
    if (call.arguments.count < lazy->least_arguments)
        return VN_RAISE(
            analyzer->err, WRONG_NUM_ARGS, vn_name_quoted(analyzer->arena, written->name),
            VN_FORMAT("> %zu", lazy->least_arguments - 1), VN_FORMAT("%zu", call.arguments.count));
    return lazy->type(analyzer, call.arguments, out);
}
