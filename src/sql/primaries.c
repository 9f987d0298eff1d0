/* sql/primaries.c - what operators apply to: names, stars, CASE, parentheses, and their suffixes.
 */
#include "sql/grammar.h"

static const vn_node *case_expression(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    const vn_node *subject = vn_sql_at(parser, "WHEN") ? NULL : vn_sql_expression(parser);
    vn_case choice = {0};
    do {
        vn_sql_expect(parser, "WHEN");
        const vn_token *when = parser->token;
        const vn_node *condition = vn_sql_expression(parser);
        if (subject)
            condition = VN_SQL_FUNCTION(parser, when, "=", subject, condition);
        VN_PUSH(parser->arena, &choice.conditions, condition);
        vn_sql_expect(parser, "THEN");
        VN_PUSH(parser->arena, &choice.results, vn_sql_expression(parser));
    } while (vn_sql_at(parser, "WHEN"));
    if (vn_sql_accept(parser, "ELSE"))
        choice.otherwise = vn_sql_expression(parser);
    vn_sql_expect(parser, "END");
    return vn_sql_make(parser, first, VN_NODE_CASE, &choice.node);
}

static bool at_case(const vn_parser *parser)
{
    const vn_token *after = vn_sql_match(parser->token, "CASE");
    return after && vn_sql_starts_expression(after) && !VN_SQL_MATCH_ANY(after, "FROM", "AS");
}

const vn_node *vn_sql_attribute(vn_parser *parser)
{
    const vn_token *first = parser->token;
    return VN_SQL_MAKE(parser, first, unresolved_attribute, .parts = vn_sql_dotted_name(parser));
}

/* After the asterisk. In `SELECT * EXCEPT (SELECT 1)`, EXCEPT is the set operation. */
static const vn_node *star(vn_parser *parser, const vn_token *first, vn_names qualifier)
{
    const vn_node *all = VN_SQL_MAKE(parser, first, unresolved_star, .qualifier = qualifier);
    if (!vn_sql_at(parser, "EXCEPT (") || vn_sql_opens_query(parser, parser->token + 1))
        return all;
    parser->token++;
    return VN_SQL_MAKE(parser, first, unresolved_star_except, .star = all,
                       .excluded = vn_sql_enclosed_list(parser, vn_sql_attribute));
}

static const vn_node *named(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_names parts = vn_sql_dotted_name(parser);
    if (vn_sql_accept(parser, ". *"))
        return star(parser, first, parts);
    if (vn_sql_at(parser, "("))
        return vn_sql_call(parser, first, parts);
    return VN_SQL_MAKE(parser, first, unresolved_attribute, .parts = parts);
}

static const vn_node *lambda(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_names parameters = {0};
    if (vn_sql_at(parser, "("))
        parameters = vn_sql_enclosed_names(parser);
    else
        VN_PUSH(parser->arena, &parameters, vn_sql_name(parser));
    vn_sql_expect(parser, "->");
    return VN_SQL_MAKE(parser, first, unresolved_lambda, .parameters = parameters,
                       .body = vn_sql_expression(parser));
}

static const vn_node *parenthesised(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (vn_sql_opens_query(parser, first))
        return VN_SQL_MAKE(parser, first, scalar_subquery, .plan = vn_sql_enclosed_query(parser));
    if (vn_sql_match(vn_sql_closing(parser, first), ") ->"))
        return lambda(parser);

    vn_nodes items = vn_sql_enclosed_list(parser, vn_sql_named_expression);
    if (items.count > 1)
        return vn_sql_function(parser, first, "struct", items);
    if (vn_as_alias(items.items[0]) || vn_as_unresolved_multi_alias(items.items[0]))
        VN_SQL_FAIL(parser, first, PARSE_SYNTAX_ERROR, "alias",
                    ": one expression in parentheses cannot have a name");
    return items.items[0];
}

static const vn_node *atom(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *node = vn_sql_optional_literal(parser);
    if (node)
        return node;
    if (vn_sql_at(parser, "("))
        return parenthesised(parser);
    if (vn_sql_accept(parser, "*"))
        return star(parser, first, (vn_names){0});
    if (vn_sql_accept(parser, "?"))
        return VN_SQL_MAKE(parser, first, unresolved_parameter,
                           .position = ++parser->n_positional_parameters);
    if (vn_sql_accept(parser, ":"))
        return VN_SQL_MAKE(parser, first, unresolved_parameter, .name = vn_sql_name(parser));
    if (!vn_sql_is_name(first))
        vn_sql_unexpected(parser, "an expression");
    if (at_case(parser))
        return case_expression(parser);
    if (vn_sql_match(first + 1, "->"))
        return lambda(parser);
    node = vn_sql_optional_keyword_call(parser);
    return node ? node : named(parser);
}

static const vn_node *optional_suffix(vn_parser *parser, const vn_token *first, const vn_node *base)
{
    if (vn_sql_accept(parser, "::"))
        return VN_SQL_MAKE(parser, first, unresolved_cast, .child = base,
                           .to = vn_sql_type(parser));
    if (vn_sql_accept(parser, "[")) {
        const vn_node *key = vn_sql_value(parser);
        vn_sql_expect(parser, "]");
        return VN_SQL_MAKE(parser, first, unresolved_extract, .child = base, .key = key);
    }
    if (vn_sql_accept(parser, ".")) {
        const vn_token *field = parser->token;
        const vn_node *key = vn_sql_text_literal(parser, field, vn_sql_name(parser));
        return VN_SQL_MAKE(parser, first, unresolved_extract, .child = base, .key = key);
    }
    if (vn_sql_is_name(parser->token + 1) && !vn_sql_match(parser->token + 1, "FROM"))
        vn_sql_refuse(parser, "COLLATE", "collations");
    vn_sql_refuse(parser, ":", "paths into VARIANT values");
    return NULL;
}

const vn_node *vn_sql_primary(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *node = atom(parser);
    for (const vn_node *longer; (longer = optional_suffix(parser, first, node));)
        node = longer;
    return node;
}
