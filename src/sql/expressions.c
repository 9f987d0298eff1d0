/* sql/expressions.c - the boolean levels of an expression: OR, AND, NOT, then one predicate.
 *
 * An operator that Spark defines by others is built from them, as that is also how it is named:
 * a IS DISTINCT FROM b is (NOT (a <=> b)). */
#include "sql/grammar.h"

bool vn_sql_starts_expression(const vn_token *token)
{
    if (token->kind == VN_TOKEN_SYMBOL)
        return VN_SQL_MATCH_ANY(token, "(", "-", "+", "~", "!", "?", ":");
    return token->kind != VN_TOKEN_END;
}

static const vn_node *negated_if(vn_parser *parser, const vn_token *first, bool is_negated,
                                 const vn_node *condition)
{
    return is_negated ? VN_SQL_FUNCTION(parser, first, "not", condition) : condition;
}

static const vn_node *is_predicate(vn_parser *parser, const vn_token *first, const vn_node *value)
{
    bool is_negated = vn_sql_accept(parser, "NOT");
    if (vn_sql_accept(parser, "NULL") || vn_sql_accept(parser, "UNKNOWN"))
        return VN_SQL_FUNCTION(parser, first, is_negated ? "isnotnull" : "isnull", value);

    const vn_node *other;
    if (vn_sql_accept(parser, "DISTINCT FROM")) {
        other = vn_sql_value(parser);
        is_negated = !is_negated;
    } else if (VN_SQL_MATCH_ANY(parser->token, "TRUE", "FALSE")) {
        other = vn_sql_optional_literal(parser);
    } else {
        vn_sql_unexpected(parser, "NULL, TRUE, FALSE, UNKNOWN or DISTINCT FROM");
    }
    const vn_node *equal = VN_SQL_FUNCTION(parser, first, "<=>", value, other);
    return negated_if(parser, first, is_negated, equal);
}

static const vn_node *between(vn_parser *parser, const vn_token *first, const vn_node *value)
{
    const vn_node *lower = vn_sql_value(parser);
    vn_sql_expect(parser, "AND");
    const vn_node *upper = vn_sql_value(parser);
    return VN_SQL_FUNCTION(parser, first, "between", value, lower, upper);
}

/* In `a IN ((SELECT b FROM t))` Spark sees a list that holds one scalar subquery. */
static bool at_list(const vn_parser *parser)
{
    const vn_token *inner = parser->token + 1;
    return !vn_sql_opens_query(parser, parser->token) ||
           (vn_sql_match(inner, "(") && vn_sql_match(vn_sql_closing(parser, inner), ") )"));
}

static const vn_node *in(vn_parser *parser, const vn_token *first, const vn_node *value)
{
    vn_nodes values = VN_NODES(parser->arena, value);
    if (at_list(parser)) {
        vn_nodes list = vn_sql_enclosed_list(parser, vn_sql_expression);
        return vn_sql_function(parser, first, "in", vn_nodes_concat(parser->arena, values, list));
    }
    const vn_unresolved_function *row = vn_as_unresolved_function(value);
    if (row && strcmp(row->name, "struct") == 0 && row->arguments.count > 0)
        values = row->arguments;
    return VN_SQL_MAKE(parser, first, in_subquery, .values = values,
                       .plan = vn_sql_enclosed_query(parser));
}

static const vn_node *like(vn_parser *parser, const vn_token *first, const char *name,
                           const vn_node *value)
{
    const vn_node *pattern = vn_sql_value(parser);
    if (!vn_sql_at(parser, "ESCAPE") || parser->token[1].kind != VN_TOKEN_STRING)
        return VN_SQL_FUNCTION(parser, first, name, value, pattern);

    const vn_token *string = ++parser->token;
    const char *escape = vn_sql_text(parser);
    size_t n_characters = 0;
    for (const char *byte = escape; *byte; byte++)
        n_characters += (*byte & 0xC0) != 0x80;
    if (n_characters != 1)
        VN_SQL_FAIL(parser, string, INVALID_ESC, vn_sql_source(parser, string));
    return VN_SQL_FUNCTION(parser, first, name, value, pattern,
                           vn_sql_text_literal(parser, string, escape));
}

/* LIKE ANY (...) and LIKE ALL (...). A NOT before them belongs to each pattern. */
static const vn_node *like_several(vn_parser *parser, const vn_token *first, const char *name,
                                   const vn_node *value, bool is_negated)
{
    bool needs_all = vn_sql_match(parser->token++, "ALL");
    vn_nodes matches = {0};
    VN_FOR_EACH (pattern, vn_sql_enclosed_list(parser, vn_sql_expression)) {
        const vn_node *match = VN_SQL_FUNCTION(parser, first, name, value, pattern);
        VN_PUSH(parser->arena, &matches, negated_if(parser, first, is_negated, match));
    }
    if (matches.count == 1)
        return matches.items[0];
    if (needs_all)
        return VN_SQL_MAKE(parser, first, and, .operands = matches);
    return VN_SQL_MAKE(parser, first, or, .operands = matches);
}

/* In `SELECT a like FROM t` and `SELECT a div, b`, the operator's keyword is an alias. */
static bool accept_operator(vn_parser *parser, const char *keyword)
{
    const vn_token *after = vn_sql_match(parser->token, keyword);
    return after && !vn_sql_ends_item(after) && !vn_sql_match(after, "FROM") &&
           vn_sql_accept(parser, keyword);
}

static const vn_node *predicate(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *value = vn_sql_value(parser);
    const vn_token *keyword = parser->token;
    if (keyword->kind != VN_TOKEN_WORD)
        return value;
    if (accept_operator(parser, "IS"))
        return is_predicate(parser, first, value);

    bool is_negated = vn_sql_accept(parser, "NOT");
    const char *like_name = vn_sql_at(parser, "ILIKE") ? "ilike" : "like";
    const vn_node *test;
    if (accept_operator(parser, "BETWEEN")) {
        test = between(parser, first, value);
    } else if (accept_operator(parser, "IN")) {
        test = in(parser, first, value);
    } else if (accept_operator(parser, "RLIKE") || accept_operator(parser, "REGEXP")) {
        test = VN_SQL_FUNCTION(parser, first, "rlike", value, vn_sql_value(parser));
    } else if (accept_operator(parser, like_name)) {
        if (VN_SQL_MATCH_ANY(parser->token, "ANY (", "SOME (", "ALL ("))
            return like_several(parser, first, like_name, value, is_negated);
        test = like(parser, first, like_name, value);
    } else {
        parser->token = keyword;
        return value;
    }
    return negated_if(parser, first, is_negated, test);
}

static const vn_node *negation(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (VN_SQL_MATCH_ANY(first, "NOT", "!") && vn_sql_starts_expression(first + 1)) {
        parser->token++;
        vn_sql_descend(parser);
        const vn_node *operand = negation(parser);
        vn_sql_ascend(parser);
        return VN_SQL_FUNCTION(parser, first, "not", operand);
    }
    if (vn_sql_match(first, "EXISTS") && vn_sql_opens_query(parser, first + 1)) {
        parser->token++;
        return VN_SQL_MAKE(parser, first, exists, .plan = vn_sql_enclosed_query(parser));
    }
    return predicate(parser);
}

/* `first`, then any operands after `keyword`. Chains are flat, so their length has no limit. */
static vn_nodes chain(vn_parser *parser, const vn_node *first, const char *keyword,
                      vn_sql_rule *operand)
{
    vn_nodes operands = {0};
    while (accept_operator(parser, keyword)) {
        if (operands.count == 0)
            VN_PUSH(parser->arena, &operands, first);
        VN_PUSH(parser->arena, &operands, operand(parser));
    }
    return operands;
}

static const vn_node *conjunction(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *left = negation(parser);
    vn_nodes operands = chain(parser, left, "AND", negation);
    return operands.count > 0 ? VN_SQL_MAKE(parser, first, and, .operands = operands) : left;
}

const vn_node *vn_sql_expression(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *left = conjunction(parser);
    vn_nodes operands = chain(parser, left, "OR", conjunction);
    return operands.count > 0 ? VN_SQL_MAKE(parser, first, or, .operands = operands) : left;
}

const vn_node *vn_sql_named_expression(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *child = vn_sql_expression(parser);
    if (vn_sql_at(parser, "AS ("))
        parser->token++;
    if (vn_sql_at(parser, "("))
        return VN_SQL_MAKE(parser, first, unresolved_multi_alias, .child = child,
                           .names = vn_sql_enclosed_names(parser));
    const char *name = vn_sql_optional_column_alias(parser);
    return name ? VN_SQL_MAKE(parser, first, alias, .child = child, .name = name) : child;
}

const vn_node *vn_sql_sort_order(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *child = vn_sql_expression(parser);
    bool descending = !vn_sql_accept(parser, "ASC") && vn_sql_accept(parser, "DESC");
    bool nulls_first = !descending;
    if (vn_sql_accept(parser, "NULLS")) {
        nulls_first = vn_sql_accept(parser, "FIRST");
        if (!nulls_first && !vn_sql_accept(parser, "LAST"))
            vn_sql_unexpected(parser, "FIRST or LAST");
    }
    return VN_SQL_MAKE(parser, first, sort_order, .child = child, .descending = descending,
                       .nulls_first = nulls_first);
}
