/* plan/print_expression.c - an expression on one line, for a plan or as a column's name. */
#include "plan/print.h"

#include "functions/cast.h"
#include "plan/columns.h"
#include "plan/print_fields.h"
#include "text/decimal.h"

#include <stdlib.h>

static void put(const vn_printer *printer, const char *text)
{
    vn_text_append(printer->text, text);
}

static void print_between(const vn_printer *printer, const char *before, const vn_node *expression,
                          const char *after)
{
    put(printer, before);
    vn_print_expression(printer, expression);
    put(printer, after);
}

void vn_print_expressions(const vn_printer *printer, vn_nodes expressions)
{
    for (size_t i = 0; i < expressions.count; i++)
        print_between(printer, i > 0 ? ", " : "", expressions.items[i], "");
}

/* Strings and numbers are bare; other values are as SQL writes them. Not inlined, to keep its
 * buffers out of the frames of the recursion. */
__attribute__((noinline)) static void print_literal(const vn_printer *printer,
                                                    const vn_value *value)
{
    const vn_environment *environment = &printer->context->environment;
    vn_arena *arena = printer->text->arena;
    const vn_type *type = value->type;
    char digits[VN_FORMAT_SIZE];
    vn_bytes bare;
    vn_error ignored;
    if (value->is_null)
        put(printer, printer->is_naming ? "NULL" : "null");
    else if (type->id == VN_TYPE_DECIMAL)
        vn_text_append_bytes(
            printer->text,
            (vn_bytes){digits, vn_format_decimal_scientific(value->decimal, type->scale, digits)});
    else if ((vn_type_is_numeric(type) || type->id == VN_TYPE_STRING) &&
             vn_value_text(arena, environment, value, &bare, &ignored) == VN_OK)
        vn_text_append_bytes(printer->text, bare);
    else
        put(printer, vn_value_sql(arena, environment, value));
}

static void print_column(const vn_printer *printer, const char *name, vn_column_id id,
                         const vn_type *type)
{
    put(printer, name);
    if (!printer->is_naming && id != 0)
        vn_text_printf(printer->text, "#%lld%s", (long long)id,
                       type && type->id == VN_TYPE_BIGINT ? "L" : "");
}

/* The function lays out its own call, with this byte for each argument. The arguments are then
 * printed in place, where passing their texts up the tree would take quadratic time. */
#define ARGUMENT_MARK "\x01"

static void print_call(const vn_printer *printer, const vn_function *function, vn_nodes arguments,
                       bool distinct)
{
    vn_arena *arena = printer->text->arena;
    vn_names marks = {0};
    for (size_t i = 0; i < arguments.count; i++)
        VN_PUSH(arena, &marks, vn_string_printf(arena, ARGUMENT_MARK "%zu" ARGUMENT_MARK, i));
    if (function->op == VN_OP_COUNT && arguments.count == 0)
        VN_PUSH(arena, &marks, "1");

    const char *layout = vn_function_print(arena, function, marks);
    for (const char *mark; (mark = strchr(layout, *ARGUMENT_MARK));) {
        char *end;
        size_t index = strtoul(mark + 1, &end, 10);
        vn_text_append_bytes(printer->text, (vn_bytes){layout, (size_t)(mark - layout)});
        print_between(printer, distinct && index == 0 ? "DISTINCT " : "", arguments.items[index],
                      "");
        layout = end + 1;
    }
    put(printer, layout);
}

static void print_filter(const vn_printer *printer, const vn_node *filter)
{
    if (filter)
        print_between(printer, " FILTER (WHERE ", filter, ")");
}

static void print_unresolved_call(const vn_printer *printer, const vn_unresolved_function *call)
{
    const vn_function *function = vn_function_find(call->name);
    if (function && function->print && function->op != VN_OP_NONE) {
        print_call(printer, function, call->arguments, call->distinct);
    } else {
        vn_text_printf(printer->text, "%s%s(%s", printer->is_naming ? "" : "'", call->name,
                       call->distinct ? "DISTINCT " : "");
        vn_print_expressions(printer, call->arguments);
        put(printer, ")");
    }
    print_filter(printer, call->filter);
}

static void print_cast(const vn_printer *printer, const vn_node *child, const vn_type *type,
                       bool is_try)
{
    vn_arena *arena = printer->text->arena;
    if (printer->is_naming) {
        print_between(printer, is_try ? "TRY_CAST(" : "CAST(", child, " AS ");
        put(printer, vn_type_sql(arena, type));
    } else {
        print_between(printer, is_try ? "try_cast(" : "cast(", child, " as ");
        put(printer, vn_type_name(arena, type));
    }
    put(printer, ")");
}

/* Spark's AND and OR take two operands: ((a AND b) AND c). */
static void print_chain(const vn_printer *printer, vn_nodes operands, const char *separator)
{
    for (size_t i = 1; i < operands.count; i++)
        put(printer, "(");
    for (size_t i = 0; i < operands.count; i++)
        print_between(printer, i > 0 ? separator : "", operands.items[i], i > 0 ? ")" : "");
}

static void print_case(const vn_printer *printer, const vn_case *choice)
{
    put(printer, "CASE");
    for (size_t i = 0; i < choice->conditions.count; i++) {
        print_between(printer, " WHEN ", choice->conditions.items[i], "");
        print_between(printer, " THEN ", choice->results.items[i], "");
    }
    if (choice->otherwise)
        print_between(printer, " ELSE ", choice->otherwise, "");
    put(printer, " END");
}

/* A subquery shows only the columns that it takes from the query around it. */
static void print_subquery(const vn_printer *printer, const vn_node *plan, const char *name,
                           const char *title)
{
    vn_arena *arena = printer->text->arena;
    put(printer, printer->is_naming ? name : title);
    if (plan->is_resolved)
        vn_print_expressions(printer, vn_references(arena, VN_MAKE(arena, exists, .plan = plan)));
    put(printer, printer->is_naming ? ")" : "]");
}

static void print_in_subquery(const vn_printer *printer, const vn_in_subquery *in)
{
    put(printer, in->values.count > 1 ? "((" : "(");
    vn_print_expressions(printer, in->values);
    put(printer, in->values.count > 1 ? ") IN (" : " IN (");
    print_subquery(printer, in->plan, "listquery(", "list [");
    put(printer, "))");
}

static void print_unresolved(const vn_printer *printer, const vn_node *node)
{
    const vn_unresolved_attribute *attribute = vn_as_unresolved_attribute(node);
    const vn_unresolved_star *star = vn_as_unresolved_star(node);
    const vn_unresolved_cast *cast = vn_as_unresolved_cast(node);
    const vn_unresolved_function *call = vn_as_unresolved_function(node);
    if (attribute) {
        put(printer, printer->is_naming ? "" : "'");
        vn_print_names(printer, attribute->parts, ".");
    } else if (star) {
        vn_print_names(printer, star->qualifier, ".");
        put(printer, star->qualifier.count > 0 ? ".*" : "*");
    } else if (cast) {
        print_cast(printer, cast->child, cast->to, cast->is_try);
    } else if (call) {
        print_unresolved_call(printer, call);
    } else {
        vn_text_printf(printer->text, "%s(", vn_node_table[node->kind].title);
        vn_print_fields(printer, node, "");
        put(printer, ")");
    }
}

void vn_print_expression(const vn_printer *printer, const vn_node *node)
{
    switch (node->kind) {
    case VN_NODE_LITERAL:
        print_literal(printer, &vn_as_literal(node)->value);
        break;
    case VN_NODE_COLUMN:
        print_column(printer, vn_as_column(node)->name, vn_as_column(node)->id, node->type);
        break;
    case VN_NODE_ALIAS:
        print_between(printer, "", vn_as_alias(node)->child, " AS ");
        print_column(printer, vn_as_alias(node)->name, vn_as_alias(node)->id, node->type);
        break;
    case VN_NODE_OUTER:
        print_between(printer, "outer(", vn_as_outer(node)->column, ")");
        break;
    case VN_NODE_CALL:
        print_call(printer, vn_as_call(node)->function, vn_as_call(node)->arguments, false);
        break;
    case VN_NODE_AGGREGATE_CALL: {
        const vn_aggregate_call *call = vn_as_aggregate_call(node);
        print_call(printer, call->function, call->arguments, call->distinct);
        print_filter(printer, call->filter);
        break;
    }
    case VN_NODE_CAST: {
        const vn_cast *cast = vn_as_cast(node);
        if (printer->is_naming && !cast->is_written)
            vn_print_expression(printer, cast->child);
        else
            print_cast(printer, cast->child, node->type, cast->mode == VN_MODE_TRY);
        break;
    }
    case VN_NODE_AND:
        print_chain(printer, vn_as_and(node)->operands, " AND ");
        break;
    case VN_NODE_OR:
        print_chain(printer, vn_as_or(node)->operands, " OR ");
        break;
    case VN_NODE_COALESCE:
        put(printer, "coalesce(");
        vn_print_expressions(printer, vn_as_coalesce(node)->operands);
        put(printer, ")");
        break;
    case VN_NODE_CASE:
        print_case(printer, vn_as_case(node));
        break;
    case VN_NODE_SORT_ORDER: {
        const vn_sort_order *order = vn_as_sort_order(node);
        print_between(printer, "", order->child, order->descending ? " DESC" : " ASC");
        put(printer, order->nulls_first ? " NULLS FIRST" : " NULLS LAST");
        break;
    }
    case VN_NODE_SCALAR_SUBQUERY:
        print_subquery(printer, vn_as_scalar_subquery(node)->plan, "scalarsubquery(",
                       "scalar-subquery [");
        break;
    case VN_NODE_EXISTS:
        print_subquery(printer, vn_as_exists(node)->plan, "exists(", "exists [");
        break;
    case VN_NODE_IN_SUBQUERY:
        print_in_subquery(printer, vn_as_in_subquery(node));
        break;
    default:
        print_unresolved(printer, node);
    }
}

static const char *text_of(const vn_context *context, const vn_node *expression, bool is_naming)
{
    vn_text text = {.arena = context->arena};
    vn_print_expression(&(vn_printer){context, &text, is_naming}, expression);
    return vn_text_string(&text);
}

const char *vn_expression_text(const vn_context *context, const vn_node *expression)
{
    return text_of(context, expression, false);
}

const char *vn_expression_name(const vn_context *context, const vn_node *expression)
{
    return text_of(context, expression, true);
}
