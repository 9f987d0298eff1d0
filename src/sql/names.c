/* sql/names.c - identifiers, and telling an alias without AS from the keyword of a clause. */
#include "sql/grammar.h"

#include <stdlib.h>

bool vn_sql_is_name(const vn_token *token)
{
    return token->kind == VN_TOKEN_WORD || token->kind == VN_TOKEN_QUOTED_NAME;
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}

const char *vn_sql_name(vn_parser *parser)
{
    const vn_token *token = parser->token;
    if (!vn_sql_is_name(token))
        vn_sql_unexpected(parser, "a name");
    vn_sql_refuse(parser, "IDENTIFIER (", "the IDENTIFIER clause");
    parser->token++;
    const char *name = vn_token_value(parser->arena, token).data;
    if (token->kind == VN_TOKEN_WORD && !is_ascii(name))
        VN_SQL_FAIL(parser, token, INVALID_IDENTIFIER, name);
    return name;
}

const char *vn_sql_defined_name(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const char *name = vn_sql_name(parser);
    while (vn_sql_at(parser, "-") && vn_sql_is_name(parser->token + 1))
        parser->token += 2;
    if (parser->token > first + 1)
        VN_SQL_FAIL(parser, first, INVALID_IDENTIFIER, vn_sql_source(parser, first));
    return name;
}

vn_names vn_sql_dotted_name(vn_parser *parser)
{
    vn_names parts = {0};
    VN_PUSH(parser->arena, &parts, vn_sql_name(parser));
    while (vn_sql_at(parser, ".") && vn_sql_is_name(parser->token + 1)) {
        parser->token++;
        VN_PUSH(parser->arena, &parts, vn_sql_name(parser));
    }
    return parts;
}

static vn_names defined_names(vn_parser *parser, const char *separator)
{
    vn_names names = {0};
    do {
        VN_PUSH(parser->arena, &names, vn_sql_defined_name(parser));
    } while (vn_sql_accept(parser, separator));
    return names;
}

vn_names vn_sql_table_name(vn_parser *parser)
{
    return defined_names(parser, ".");
}

vn_names vn_sql_name_list(vn_parser *parser)
{
    return defined_names(parser, ",");
}

vn_names vn_sql_enclosed_names(vn_parser *parser)
{
    vn_sql_expect(parser, "(");
    vn_names names = vn_sql_name_list(parser);
    vn_sql_expect(parser, ")");
    return names;
}

/* Even these keywords are aliases where no clause can follow: SELECT 1 where, 2 limit FROM t. */
static bool starts_clause(const vn_token *token)
{
    if (VN_SQL_MATCH_ANY(token, "GROUP BY", "ORDER BY", "SORT BY", "CLUSTER BY", "DISTRIBUTE BY",
                         "LATERAL VIEW"))
        return true;
    if (vn_sql_ends_item(token + 1))
        return false;
    if (vn_sql_match(token, "FROM"))
        return true;
    if (vn_sql_match(token + 1, "FROM"))
        return false;
    if (vn_sql_match(token, "WINDOW"))
        return vn_sql_is_name(token + 1) && vn_sql_match(token + 2, "AS");
    return VN_SQL_MATCH_ANY(token, "WHERE", "HAVING", "LIMIT", "OFFSET", "UNION", "INTERSECT",
                            "EXCEPT", "MINUS", "SELECT");
}

const char *vn_sql_optional_column_alias(vn_parser *parser)
{
    const vn_token *token = parser->token;
    if (vn_sql_match(token, "AS") && !vn_sql_ends_item(token + 1))
        parser->token++;
    else if (!vn_sql_is_name(token) || starts_clause(token))
        return NULL;
    return vn_sql_defined_name(parser);
}

static bool is_reserved_after_table(const vn_token *token)
{
    return VN_SQL_MATCH_ANY(token, "JOIN", "INNER", "CROSS", "LEFT", "RIGHT", "FULL", "SEMI",
                            "ANTI", "NATURAL", "LATERAL", "ON", "USING", "UNION", "INTERSECT",
                            "EXCEPT", "MINUS");
}

const char *vn_sql_optional_table_alias(vn_parser *parser)
{
    const vn_token *token = parser->token;
    if (vn_sql_match(token, "AS") && !vn_sql_ends_item(token + 1)) {
        if (is_reserved_after_table(++parser->token))
            vn_sql_unexpected(parser, "an alias that is no keyword of joins or set operations");
    } else if (!vn_sql_is_name(token) || starts_clause(token) || is_reserved_after_table(token) ||
               VN_SQL_MATCH_ANY(token, "PIVOT (", "UNPIVOT (", "UNPIVOT INCLUDE", "UNPIVOT EXCLUDE",
                                "INSERT INTO", "INSERT OVERWRITE")) {
        return NULL;
    }
    return vn_sql_name(parser);
}

static int compare(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *vn_sql_repeated_name(vn_names names)
{
    qsort(names.items, names.count, sizeof *names.items, compare);
    for (size_t i = 1; i < names.count; i++) {
        if (compare(&names.items[i - 1], &names.items[i]) == 0)
            return names.items[i];
    }
    return NULL;
}
