/* sql/cursor.c - matching phrases, pairing parentheses, placing nodes and errors. */
#include "sql/cursor.h"

#include <strings.h>

enum { LOOKAHEAD = 2, LONGEST_TOKEN_SHOWN = 60 };

const vn_token *vn_sql_match(const vn_token *token, const char *phrase)
{
    for (;; token++) {
        size_t size = token->text.size;
        if (token->kind != VN_TOKEN_WORD && token->kind != VN_TOKEN_SYMBOL)
            return NULL;
        if ((*phrase | 0x20) != (*token->text.data | 0x20))
            return NULL;
        if (strncasecmp(phrase, token->text.data, size) != 0)
            return NULL;
        if (phrase[size] != ' ')
            return phrase[size] == '\0' ? token + 1 : NULL;
        phrase += size + 1;
    }
}

bool vn_sql_match_any(const vn_token *token, const char *const *phrases)
{
    while (*phrases && !vn_sql_match(token, *phrases))
        phrases++;
    return *phrases != NULL;
}

bool vn_sql_at(const vn_parser *parser, const char *phrase)
{
    return vn_sql_match(parser->token, phrase) != NULL;
}

bool vn_sql_accept(vn_parser *parser, const char *phrase)
{
    const vn_token *after = vn_sql_match(parser->token, phrase);
    if (after)
        parser->token = after;
    return after != NULL;
}

void vn_sql_expect(vn_parser *parser, const char *phrase)
{
    if (!vn_sql_accept(parser, phrase))
        vn_sql_unexpected(parser, vn_string_printf(parser->arena, "'%s'", phrase));
}

void vn_sql_expect_closing_angle(vn_parser *parser)
{
    if (!VN_SQL_MATCH_ANY(parser->token, ">>", ">>>", ">=")) {
        vn_sql_expect(parser, ">");
        return;
    }
    vn_bytes *text = &parser->tokens[parser->token - parser->tokens].text;
    *text = (vn_bytes){text->data + 1, text->size - 1};
}

bool vn_sql_ends_item(const vn_token *token)
{
    return token->kind == VN_TOKEN_END || VN_SQL_MATCH_ANY(token, ",", ")", ";");
}

bool vn_sql_starts_query(const vn_token *token)
{
    if (vn_sql_ends_item(token + 1) || vn_sql_match(token + 1, "."))
        return false;
    if (VN_SQL_MATCH_ANY(token, "WITH", "TABLE"))
        return token[1].kind == VN_TOKEN_WORD || token[1].kind == VN_TOKEN_QUOTED_NAME;
    return VN_SQL_MATCH_ANY(token, "SELECT", "VALUES", "FROM");
}

bool vn_sql_opens_query(const vn_parser *parser, const vn_token *token)
{
    return parser->parentheses[token - parser->tokens].holds_query;
}

const vn_token *vn_sql_closing(const vn_parser *parser, const vn_token *opening)
{
    return parser->parentheses[opening - parser->tokens].closing;
}

/* ((SELECT 1) UNION SELECT 2) holds a query, but ((SELECT 1) + 2) and ((SELECT 1) t) do not. */
static bool holds_query(const vn_parser *parser, const vn_token *opening)
{
    if (!vn_sql_opens_query(parser, opening + 1))
        return vn_sql_starts_query(opening + 1);
    return VN_SQL_MATCH_ANY(vn_sql_closing(parser, opening + 1) + 1, ")", "UNION", "INTERSECT",
                            "EXCEPT", "MINUS", "ORDER BY", "SORT BY", "CLUSTER BY", "DISTRIBUTE BY",
                            "LIMIT", "OFFSET", "|>");
}

static void pair_parentheses(vn_parser *parser, vn_arena *scratch, size_t n_tokens)
{
    const vn_token **closings = VN_UNINITIALISED(scratch, const vn_token *, n_tokens);
    const vn_token *end = &parser->tokens[n_tokens - 1 - LOOKAHEAD];
    size_t n_open = 0;
    parser->parentheses = VN_ZEROED(scratch, vn_parenthesis, n_tokens);
    for (size_t i = n_tokens; i-- > 0;) {
        const vn_token *token = &parser->tokens[i];
        if (vn_sql_match(token, ")")) {
            closings[n_open++] = token;
        } else if (vn_sql_match(token, "(")) {
            parser->parentheses[i].closing = n_open > 0 ? closings[--n_open] : end;
            parser->parentheses[i].holds_query = holds_query(parser, token);
        }
    }
}

void vn_sql_start(vn_parser *parser, vn_arena *scratch, const char *sql)
{
    VN_LIST(vn_token) tokens = {0};
    vn_lexer lexer = {.next = sql};
    for (size_t n_ends = 0; n_ends <= LOOKAHEAD;) {
        vn_token token = vn_lex(&lexer);
        n_ends += token.kind == VN_TOKEN_END;
        VN_PUSH(scratch, &tokens, token);
    }
    parser->sql = sql;
    parser->token = parser->tokens = tokens.items;
    pair_parentheses(parser, scratch, tokens.count);
}

void vn_sql_descend(vn_parser *parser)
{
    if (++parser->nesting > VN_SQL_MAX_NESTING)
        VN_SQL_FAIL(parser, parser->token, LIMIT_EXCEEDED, "levels of nesting in SQL text",
                    VN_FORMAT("%d", VN_SQL_MAX_NESTING));
}

void vn_sql_ascend(vn_parser *parser)
{
    parser->nesting--;
}

vn_origin vn_sql_origin(const vn_parser *parser, const vn_token *first)
{
    const vn_token *last = parser->token > first ? parser->token - 1 : first;
    return (vn_origin){parser->sql, (uint32_t)(first->text.data - parser->sql),
                       (uint32_t)(last->text.data + last->text.size - parser->sql)};
}

const char *vn_sql_source(const vn_parser *parser, const vn_token *first)
{
    vn_origin origin = vn_sql_origin(parser, first);
    return vn_string_copy(parser->arena, (vn_bytes){first->text.data, origin.stop - origin.start});
}

const vn_node *vn_sql_make(vn_parser *parser, const vn_token *first, vn_kind kind, vn_node *draft)
{
    draft->origin = vn_sql_origin(parser, first);
    const vn_node *node = vn_node_make_kind(parser->arena, kind, draft);
    if (node->depth > VN_MAX_TREE_DEPTH)
        VN_SQL_FAIL(parser, parser->token, LIMIT_EXCEEDED, "the depth of a query's tree",
                    VN_FORMAT("%d", VN_MAX_TREE_DEPTH));
    return node;
}

void vn_sql_fail(vn_parser *parser, const vn_token *first, vn_status raised)
{
    vn_error_locate(parser->context->err, vn_sql_origin(parser, first));
    longjmp(parser->on_failure, (int)raised);
}

void vn_sql_check(vn_parser *parser, const vn_token *first, vn_status status)
{
    if (status != VN_OK)
        vn_sql_fail(parser, first, status);
}

static const char *describe(vn_arena *arena, const vn_token *token)
{
    if (token->kind == VN_TOKEN_END)
        return "end of input";
    if (token->kind == VN_TOKEN_UNCLOSED_QUOTE)
        return "quote that is never closed";
    if (token->text.size > LONGEST_TOKEN_SHOWN)
        return token->kind == VN_TOKEN_STRING ? "string" : "word";
    return vn_string_printf(arena, "'%.*s'", (int)token->text.size, token->text.data);
}

void vn_sql_unexpected(vn_parser *parser, const char *expected)
{
    const vn_token *token = parser->token;
    if (token->kind == VN_TOKEN_UNCLOSED_COMMENT)
        VN_SQL_FAIL(parser, token, UNCLOSED_BRACKETED_COMMENT);
    VN_SQL_FAIL(parser, token, PARSE_SYNTAX_ERROR, describe(parser->arena, token),
                VN_FORMAT(": expected %s", expected));
}

void vn_sql_refuse(vn_parser *parser, const char *phrase, const char *feature)
{
    const vn_token *first = parser->token;
    if (vn_sql_accept(parser, phrase))
        VN_SQL_FAIL(parser, first, UNSUPPORTED, feature);
}
