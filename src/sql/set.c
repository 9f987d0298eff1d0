/* sql/set.c - SET and RESET. Keys and values are not SQL, so they are cut from the text itself. */
#include "sql/grammar.h"

#include <ctype.h>

/* The text from the next token up to the semicolons and blanks that end the statement. */
static vn_bytes take_rest(vn_parser *parser)
{
    const char *start = parser->token->text.data;
    const char *stop = start + strlen(start);
    while (stop > start && (stop[-1] == ';' || isspace((unsigned char)stop[-1])))
        stop--;
    while (parser->token->kind != VN_TOKEN_END && parser->token->text.data < stop)
        parser->token++;
    return (vn_bytes){start, (size_t)(stop - start)};
}

/* NULL when no key is next. Bare keys such as a.b:c are several tokens with nothing between. */
static const char *optional_key(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (first->kind == VN_TOKEN_QUOTED_NAME)
        return vn_sql_name(parser);
    for (const char *end = first->text.data; parser->token->text.data == end; parser->token++) {
        const vn_token *part = parser->token;
        if (part->kind != VN_TOKEN_WORD && part->kind != VN_TOKEN_NUMBER &&
            !VN_SQL_MATCH_ANY(part, ".", ":"))
            break;
        end += part->text.size;
    }
    return parser->token > first ? vn_sql_source(parser, first) : NULL;
}

static bool at_end(const vn_token *token)
{
    return token->kind == VN_TOKEN_END || vn_sql_match(token, ";");
}

static const char *value(vn_parser *parser, const vn_token *first)
{
    if (parser->token->kind == VN_TOKEN_QUOTED_NAME && at_end(parser->token + 1))
        return vn_sql_name(parser);
    vn_bytes text = take_rest(parser);
    if (memchr(text.data, ';', text.size))
        VN_SQL_FAIL(parser, first, INVALID_SET_SYNTAX);
    return vn_string_copy(parser->arena, text);
}

static const vn_node *set_time_zone(vn_parser *parser, const vn_token *first)
{
    vn_sql_refuse(parser, "LOCAL", "SET TIME ZONE LOCAL");
    vn_sql_refuse(parser, "INTERVAL", "SET TIME ZONE with an interval");
    return VN_SQL_MAKE(parser, first, set_setting, .key = "spark.sql.session.timeZone",
                       .value = vn_sql_text(parser));
}

const vn_node *vn_sql_set(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    if (vn_sql_accept(parser, "TIME ZONE"))
        return set_time_zone(parser, first);
    vn_sql_refuse(parser, "- V", "SET -v");
    if (VN_SQL_MATCH_ANY(parser->token, "VAR", "VARIABLE", "CATALOG", "ROLE") &&
        !at_end(parser->token + 1) && !VN_SQL_MATCH_ANY(parser->token + 1, "=", "."))
        VN_SQL_FAIL(parser, first, UNSUPPORTED,
                    VN_FORMAT("SET %s", vn_sql_source(parser, parser->token)));

    vn_set_setting set = {.key = optional_key(parser)};
    if (set.key && vn_sql_accept(parser, "="))
        set.value = value(parser, first);
    if (!at_end(parser->token))
        VN_SQL_FAIL(parser, first, INVALID_SET_SYNTAX);
    return vn_sql_make(parser, first, VN_NODE_SET_SETTING, &set.node);
}

const vn_node *vn_sql_reset(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    const char *key = optional_key(parser);
    if (!at_end(parser->token))
        VN_SQL_FAIL(parser, first, INVALID_RESET_COMMAND_FORMAT);
    return VN_SQL_MAKE(parser, first, reset_setting, .key = key);
}
