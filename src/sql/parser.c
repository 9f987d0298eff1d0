/* sql/parser.c - the entry points: each runs one rule over a whole text. */
#include "sql/parser.h"

#include "sql/grammar.h"

typedef void whole_rule(vn_parser *parser, void *out);

static vn_status run_rule(vn_parser *parser, whole_rule *rule, void *out)
{
    if (setjmp(parser->on_failure) != 0)
        return VN_FAILED;
    rule(parser, out);
    if (parser->token->kind != VN_TOKEN_END)
        vn_sql_unexpected(parser, "nothing more");
    return VN_OK;
}

/* Spark replaces ${name} before it parses, even inside quotes, so it cannot pass as plain text. */
static vn_status refuse_variables(const char *sql, vn_error *err)
{
    for (const char *at = sql; (at = strstr(at, "${"));) {
        size_t size = strcspn(at, " \t\n\v\f\r}");
        if (size > strlen("${") && at[size] == '}') {
            vn_origin origin = {sql, (uint32_t)(at - sql), (uint32_t)(at + size + 1 - sql)};
            return VN_RAISE_AT(err, origin, UNSUPPORTED, "the substitution of ${variables}");
        }
        at += size;
    }
    return VN_OK;
}

static vn_status parse(vn_context *context, const char *sql, whole_rule *rule, void *out)
{
    if (strnlen(sql, VN_SQL_MAX_BYTES + 1) > VN_SQL_MAX_BYTES)
        return VN_RAISE(context->err, LIMIT_EXCEEDED, "the bytes of one statement",
                        VN_FORMAT("%d", VN_SQL_MAX_BYTES));
    VN_TRY(refuse_variables(sql, context->err));
    vn_arena *scratch = vn_arena_create(vn_arena_budget(context->arena));
    vn_parser parser = {.context = context, .arena = context->arena};
    vn_sql_start(&parser, scratch, sql);
    vn_status status = run_rule(&parser, rule, out);
    vn_arena_destroy(scratch);
    return status;
}

static void statement(vn_parser *parser, void *out)
{
    if (parser->token->kind == VN_TOKEN_END)
        VN_SQL_FAIL(parser, parser->token, PARSE_EMPTY_STATEMENT);
    *(const vn_node **)out = vn_sql_statement(parser);
    while (vn_sql_accept(parser, ";"))
        continue;
}

vn_status vn_parse_statement(vn_context *context, const char *sql, const vn_node **out)
{
    return parse(context, sql, statement, out);
}

static void expression(vn_parser *parser, void *out)
{
    *(const vn_node **)out = vn_sql_named_expression(parser);
}

vn_status vn_parse_expression(vn_context *context, const char *sql, const vn_node **out)
{
    return parse(context, sql, expression, out);
}

/* Only a list of columns has a second word, but for INTERVAL DAY and TIMESTAMP WITHOUT TIME ZONE.
 */
static void type_or_columns(vn_parser *parser, void *out)
{
    const vn_token *first = parser->token;
    bool has_two_words = vn_sql_is_name(first + 1) || vn_sql_match(first + 1, ":");
    bool is_one_type = VN_SQL_MATCH_ANY(first, "INTERVAL YEAR", "INTERVAL MONTH", "INTERVAL DAY",
                                        "INTERVAL HOUR", "INTERVAL MINUTE", "INTERVAL SECOND",
                                        "TIMESTAMP WITHOUT", "STRING COLLATE");
    *(const vn_type **)out =
        has_two_words && !is_one_type ? vn_sql_columns(parser) : vn_sql_type(parser);
}

vn_status vn_parse_type(vn_context *context, const char *sql, const vn_type **out)
{
    return parse(context, sql, type_or_columns, out);
}

static void identifier(vn_parser *parser, void *out)
{
    *(vn_names *)out = vn_sql_table_name(parser);
}

vn_status vn_parse_identifier(vn_context *context, const char *sql, vn_names *out)
{
    return parse(context, sql, identifier, out);
}

vn_names vn_split_statements(vn_arena *arena, const char *script, const char **rest)
{
    vn_names statements = {0};
    vn_lexer lexer = {.next = script};
    const char *start = NULL; /* of the statement so far */
    for (vn_token token; (token = vn_lex(&lexer)).kind != VN_TOKEN_END;) {
        if (!vn_sql_match(&token, ";")) {
            start = start ? start : token.text.data;
        } else if (start) {
            vn_bytes text = {start, (size_t)(token.text.data - start)};
            VN_PUSH(arena, &statements, vn_string_copy(arena, text));
            start = NULL;
        }
    }
    *rest = start;
    return statements;
}
