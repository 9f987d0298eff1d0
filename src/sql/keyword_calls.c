/* sql/keyword_calls.c - calls with keywords among their arguments, such as CAST and TRIM. */
#include "sql/grammar.h"

#include <strings.h>

/* Parses `keyword value` if it is next, adding the value. */
static bool accept_argument(vn_parser *parser, const char *keyword, vn_nodes *arguments)
{
    if (!vn_sql_accept(parser, keyword))
        return false;
    VN_PUSH(parser->arena, arguments, vn_sql_value(parser));
    return true;
}

/* The SQL standard's forms that begin like any call. Each takes over after the first argument. */
void vn_sql_standard_arguments(vn_parser *parser, vn_unresolved_function *call)
{
    vn_nodes *arguments = &call->arguments;
    if (strcasecmp(call->name, "substring") == 0 || strcasecmp(call->name, "substr") == 0) {
        if (accept_argument(parser, "FROM", arguments)) {
            call->name = "substring";
            accept_argument(parser, "FOR", arguments);
        }
    } else if (strcasecmp(call->name, "overlay") == 0) {
        if (accept_argument(parser, "PLACING", arguments)) {
            if (!accept_argument(parser, "FROM", arguments))
                vn_sql_unexpected(parser, "FROM");
            accept_argument(parser, "FOR", arguments);
        }
    }
}

static const vn_node *cast(vn_parser *parser)
{
    const vn_token *first = parser->token;
    parser->token += 2;
    const vn_node *child = vn_sql_expression(parser);
    vn_sql_expect(parser, "AS");
    const vn_type *to = vn_sql_type(parser);
    vn_sql_expect(parser, ")");
    return VN_SQL_MAKE(parser, first, unresolved_cast, .child = child, .to = to,
                       .is_try = vn_sql_match(first, "TRY_CAST"));
}

/* A word among the arguments, such as the unit in extract(YEAR FROM d), is passed as a string. */
static const vn_node *word_argument(vn_parser *parser)
{
    const vn_token *word = parser->token;
    return vn_sql_text_literal(parser, word, vn_sql_name(parser));
}

static const vn_node *extract(vn_parser *parser)
{
    const vn_token *first = parser->token;
    parser->token += 2;
    vn_nodes arguments = VN_NODES(parser->arena, word_argument(parser));
    accept_argument(parser, "FROM", &arguments);
    vn_sql_expect(parser, ")");
    return vn_sql_function(parser, first, "extract", arguments);
}

static const vn_node *call_with_unit(vn_parser *parser, const char *name)
{
    const vn_token *first = parser->token;
    parser->token += 2;
    vn_nodes arguments = VN_NODES(parser->arena, word_argument(parser));
    while (accept_argument(parser, ",", &arguments))
        continue;
    vn_sql_expect(parser, ")");
    return vn_sql_function(parser, first, name, arguments);
}

static const vn_node *trim(vn_parser *parser)
{
    const vn_token *first = parser->token;
    parser->token += 2;
    const char *name = "trim";
    if (vn_sql_accept(parser, "LEADING"))
        name = "ltrim";
    else if (vn_sql_accept(parser, "TRAILING"))
        name = "rtrim";
    else
        vn_sql_accept(parser, "BOTH");
    vn_nodes arguments = {0};
    if (!vn_sql_at(parser, "FROM"))
        VN_PUSH(parser->arena, &arguments, vn_sql_value(parser));
    if (!accept_argument(parser, "FROM", &arguments))
        vn_sql_unexpected(parser, "FROM");
    vn_sql_expect(parser, ")");
    return vn_sql_function(parser, first, name, arguments);
}

/* How many times `phrase` stands directly within the parentheses. Inner ones are jumped over. */
static size_t count_within(const vn_parser *parser, const vn_token *opening, const char *phrase)
{
    size_t count = 0;
    for (const vn_token *at = opening + 1; at < vn_sql_closing(parser, opening); at++) {
        count += vn_sql_match(at, phrase) != NULL;
        if (vn_sql_match(at, "("))
            at = vn_sql_closing(parser, at);
    }
    return count;
}

static const vn_node *position(vn_parser *parser)
{
    const vn_token *first = parser->token;
    parser->token += 2;
    vn_nodes arguments = VN_NODES(parser->arena, vn_sql_value(parser));
    if (!accept_argument(parser, "IN", &arguments))
        vn_sql_unexpected(parser, "IN");
    vn_sql_expect(parser, ")");
    return vn_sql_function(parser, first, "locate", arguments);
}

static const vn_node *struct_call(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    vn_nodes fields = vn_sql_enclosed_list_or_none(parser, vn_sql_named_expression);
    return vn_sql_function(parser, first, "struct", fields);
}

static bool is_time_unit(const vn_token *token)
{
    return VN_SQL_MATCH_ANY(token, "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DAYOFYEAR", "HOUR",
                            "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND");
}

static const vn_node *optional_call_with_unit(vn_parser *parser)
{
    const vn_token *name = parser->token;
    bool adds = VN_SQL_MATCH_ANY(name, "TIMESTAMPADD", "DATEADD", "DATE_ADD");
    if (!adds && !VN_SQL_MATCH_ANY(name, "TIMESTAMPDIFF", "DATEDIFF", "DATE_DIFF", "TIMEDIFF"))
        return NULL;
    if (!vn_sql_match(name + 3, ",") || count_within(parser, name + 1, ",") != 2)
        return NULL;
    const vn_token *unit = name + 2;
    if (unit->kind == VN_TOKEN_STRING)
        VN_SQL_FAIL(parser, name, QUOTED_DATETIME_UNIT, vn_sql_source(parser, name),
                    vn_sql_source(parser, unit));
    if (!is_time_unit(unit))
        return NULL;
    return call_with_unit(parser, adds ? "timestampadd" : "timestampdiff");
}

const vn_node *vn_sql_optional_keyword_call(vn_parser *parser)
{
    const vn_token *opening = parser->token + 1;
    if (!vn_sql_match(opening, "(") || opening[1].kind == VN_TOKEN_END)
        return NULL;
    if (VN_SQL_MATCH_ANY(parser->token, "CAST", "TRY_CAST"))
        return cast(parser);
    if (vn_sql_at(parser, "STRUCT"))
        return struct_call(parser);
    if (vn_sql_at(parser, "EXTRACT") && vn_sql_match(opening + 2, "FROM"))
        return extract(parser);
    if (vn_sql_at(parser, "POSITION") && count_within(parser, opening, "IN") > 0 &&
        count_within(parser, opening, ",") == 0)
        return position(parser);
    if (vn_sql_at(parser, "TRIM") && count_within(parser, opening, "FROM") > 0)
        return trim(parser);
    return optional_call_with_unit(parser);
}
