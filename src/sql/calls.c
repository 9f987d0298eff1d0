/* sql/calls.c - a function call, with the clauses that may follow its arguments. */
#include "sql/grammar.h"

#include <strings.h>

const vn_node *vn_sql_function(vn_parser *parser, const vn_token *first, const char *name,
                               vn_nodes arguments)
{
    return VN_SQL_MAKE(parser, first, unresolved_function, .name = name, .arguments = arguments);
}

const vn_node *vn_sql_argument(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (!vn_sql_is_name(first) || !vn_sql_match(first + 1, "=>"))
        return vn_sql_expression(parser);
    const char *name = vn_sql_name(parser);
    parser->token++;
    return VN_SQL_MAKE(parser, first, unresolved_named_argument, .name = name,
                       .value = vn_sql_expression(parser));
}

/* Whether the keyword is next, and is not the name of a column: count(all). */
static bool accept_modifier(vn_parser *parser, const char *keyword)
{
    const vn_token *after = vn_sql_match(parser->token, keyword);
    return after && (vn_sql_starts_expression(after) || vn_sql_match(after, "* )")) &&
           vn_sql_accept(parser, keyword);
}

static void call_arguments(vn_parser *parser, vn_unresolved_function *call)
{
    vn_sql_expect(parser, "(");
    call->distinct = !accept_modifier(parser, "ALL") && accept_modifier(parser, "DISTINCT");
    if (vn_sql_at(parser, ")"))
        return;
    VN_PUSH(parser->arena, &call->arguments, vn_sql_argument(parser));
    vn_sql_standard_arguments(parser, call);
    while (vn_sql_accept(parser, ","))
        VN_PUSH(parser->arena, &call->arguments, vn_sql_argument(parser));
}

static bool counts_rows(const vn_unresolved_function *call)
{
    if (strcasecmp(call->name, "count") != 0 || call->distinct || call->arguments.count != 1)
        return false;
    const vn_unresolved_star *star = vn_as_unresolved_star(call->arguments.items[0]);
    return star && star->qualifier.count == 0;
}

const vn_node *vn_sql_call(vn_parser *parser, const vn_token *first, vn_names name)
{
    if (name.count > 1)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "functions with qualified names");
    vn_unresolved_function call = {.name = name.items[0]};
    call_arguments(parser, &call);
    if (VN_SQL_MATCH_ANY(first, "FIRST", "LAST", "ANY_VALUE") &&
        vn_sql_accept(parser, "IGNORE NULLS")) {
        vn_value yes = {.type = VN_TYPE(BOOLEAN), .integer = true};
        VN_PUSH(parser->arena, &call.arguments, VN_SQL_MAKE(parser, first, literal, .value = yes));
    }
    if (!vn_sql_accept(parser, ")"))
        vn_sql_unexpected(parser, "',' or ')'");
    if (counts_rows(&call)) {
        vn_value one = {.type = VN_TYPE(INT), .integer = 1};
        call.arguments.items[0] = VN_SQL_MAKE(parser, first, literal, .value = one);
    }

    vn_nodes orders = {0};
    if (vn_sql_accept(parser, "WITHIN GROUP (")) {
        vn_sql_expect(parser, "ORDER BY");
        orders = vn_sql_list(parser, vn_sql_sort_order);
        vn_sql_expect(parser, ")");
    }
    if (vn_sql_accept(parser, "FILTER ( WHERE")) {
        call.filter = vn_sql_expression(parser);
        vn_sql_expect(parser, ")");
    }
    const vn_node *node = vn_sql_make(parser, first, VN_NODE_UNRESOLVED_FUNCTION, &call.node);
    if (orders.count > 0)
        node = VN_SQL_MAKE(parser, first, unresolved_within_group, .call = node, .orders = orders);
    if (!vn_sql_accept(parser, "RESPECT NULLS") && vn_sql_accept(parser, "IGNORE NULLS"))
        node = VN_SQL_MAKE(parser, first, unresolved_ignore_nulls, .call = node);
    return vn_sql_optional_over(parser, first, node);
}
