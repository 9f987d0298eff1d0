/* sql/statements.c - the commands, and the refusal of those that Vonk does not run. */
#include "sql/grammar.h"

static const char *const other_statements[] = {
    "ADD",     "ALTER",    "ANALYZE", "BEGIN",  "CACHE",   "CALL",     "CLEAR",    "COMMENT",
    "COMMIT",  "CREATE",   "DECLARE", "DELETE", "DESC",    "DESCRIBE", "DFS",      "DROP",
    "EXECUTE", "EXPORT",   "GRANT",   "IMPORT", "INSERT",  "LIST",     "LOAD",     "LOCK",
    "MERGE",   "MSCK",     "REFRESH", "REPAIR", "REPLACE", "REVOKE",   "ROLLBACK", "SHOW",
    "START",   "TRUNCATE", "UNCACHE", "UNLOCK", "UPDATE",  "USE",      NULL};

/* Names the statement by its keywords up to the kind of object: CREATE OR REPLACE TABLE. */
static _Noreturn void refuse_statement(vn_parser *parser, const vn_token *first)
{
    parser->token = first + 1;
    while (VN_SQL_MATCH_ANY(parser->token, "OR", "REPLACE", "GLOBAL", "TEMP", "TEMPORARY",
                            "EXTERNAL", "MATERIALIZED"))
        parser->token++;
    if (VN_SQL_MATCH_ANY(first, "CREATE", "DROP", "ALTER", "SHOW") &&
        parser->token->kind == VN_TOKEN_WORD)
        parser->token++;
    VN_SQL_FAIL(parser, first, UNSUPPORTED,
                VN_FORMAT("the statement %s", vn_sql_source(parser, first)));
}

static const char *option_key(vn_parser *parser)
{
    if (parser->token->kind == VN_TOKEN_STRING)
        return vn_token_value(parser->arena, parser->token++).data;
    const vn_token *first = parser->token;
    vn_names parts = vn_sql_dotted_name(parser);
    return parts.count == 1 ? parts.items[0] : vn_sql_source(parser, first);
}

static const char *option_value(vn_parser *parser)
{
    if (parser->token->kind == VN_TOKEN_STRING)
        return vn_sql_text(parser);
    if (vn_sql_accept(parser, "TRUE"))
        return "true";
    if (vn_sql_accept(parser, "FALSE"))
        return "false";
    if (parser->token->kind != VN_TOKEN_NUMBER)
        vn_sql_unexpected(parser, "a string, a number, TRUE or FALSE");
    return vn_token_value(parser->arena, parser->token++).data;
}

static vn_names options(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_names keys = {0};
    vn_names pairs = {0};
    vn_sql_expect(parser, "(");
    do {
        const char *key = option_key(parser);
        vn_sql_accept(parser, "=");
        VN_PUSH(parser->arena, &keys, key);
        VN_PUSH(parser->arena, &pairs, key);
        VN_PUSH(parser->arena, &pairs, option_value(parser));
    } while (vn_sql_accept(parser, ","));
    vn_sql_expect(parser, ")");
    const char *repeated = vn_sql_repeated_name(keys);
    if (repeated)
        VN_SQL_FAIL(parser, first, DUPLICATE_OPTION, VN_FORMAT("`%s`", repeated));
    return pairs;
}

static const vn_node *view_of_files(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_unresolved_files files = {0};
    if (vn_sql_accept(parser, "(")) {
        files.schema = vn_sql_columns(parser);
        vn_sql_expect(parser, ")");
    }
    vn_sql_expect(parser, "USING");
    files.format = option_key(parser);
    if (vn_sql_accept(parser, "OPTIONS"))
        files.options = options(parser);
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_FILES, &files.node);
}

static const vn_node *view_of_query(vn_parser *parser, vn_names *columns)
{
    if (vn_sql_accept(parser, "(")) {
        *columns = vn_sql_name_list(parser);
        vn_sql_refuse(parser, "COMMENT", "comments on columns");
        vn_sql_expect(parser, ")");
    }
    vn_sql_refuse(parser, "COMMENT", "comments on views");
    vn_sql_refuse(parser, "TBLPROPERTIES", "TBLPROPERTIES on a view");
    vn_sql_refuse(parser, "WITH SCHEMA", "WITH SCHEMA on a view");
    vn_sql_refuse(parser, "DEFAULT COLLATION", "collations");
    vn_sql_expect(parser, "AS");
    return vn_sql_query(parser);
}

static const vn_node *create(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    bool replaces = vn_sql_accept(parser, "OR REPLACE");
    if (!vn_sql_accept(parser, "TEMP VIEW") && !vn_sql_accept(parser, "TEMPORARY VIEW"))
        refuse_statement(parser, first);
    if (vn_sql_accept(parser, "IF NOT EXISTS"))
        VN_SQL_FAIL(parser, first, TEMP_VIEW_IF_NOT_EXISTS);

    const vn_token *name = parser->token;
    vn_names parts = vn_sql_table_name(parser);
    if (parts.count > 1)
        VN_SQL_FAIL(parser, name, QUALIFIED_TEMP_VIEW, vn_sql_source(parser, name));
    bool is_of_files = vn_sql_at(parser, "(")
                           ? vn_sql_match(vn_sql_closing(parser, parser->token), ") USING") != NULL
                           : vn_sql_at(parser, "USING");
    vn_names columns = {0};
    const vn_node *child = is_of_files ? view_of_files(parser) : view_of_query(parser, &columns);
    return VN_SQL_MAKE(parser, first, create_view, .name = parts.items[0], .replaces = replaces,
                       .is_sql_text = !is_of_files, .column_names = columns, .child = child);
}

static const vn_node *drop_view(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_sql_expect(parser, "DROP VIEW");
    bool if_exists = vn_sql_accept(parser, "IF EXISTS");
    vn_names parts = vn_sql_table_name(parser);
    if (parts.count > 1)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "views in databases");
    return VN_SQL_MAKE(parser, first, drop_view, .name = parts.items[0], .if_exists = if_exists);
}

static const vn_node *explain(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    if (VN_SQL_MATCH_ANY(parser->token, "FORMATTED", "CODEGEN", "COST", "LOGICAL", "EXPLAIN"))
        VN_SQL_FAIL(parser, first, UNSUPPORTED,
                    VN_FORMAT("EXPLAIN %s", vn_sql_source(parser, parser->token)));
    bool is_extended = vn_sql_accept(parser, "EXTENDED");
    vn_sql_descend(parser);
    const vn_node *child = vn_sql_statement(parser);
    vn_sql_ascend(parser);
    return VN_SQL_MAKE(parser, first, explain, .is_extended = is_extended, .child = child);
}

const vn_node *vn_sql_statement(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (vn_sql_at(parser, "EXPLAIN"))
        return explain(parser);
    if (vn_sql_at(parser, "CREATE"))
        return create(parser);
    if (vn_sql_at(parser, "DROP VIEW"))
        return drop_view(parser);
    if (vn_sql_at(parser, "SET"))
        return vn_sql_set(parser);
    if (vn_sql_at(parser, "RESET"))
        return vn_sql_reset(parser);
    if (vn_sql_match_any(first, other_statements))
        refuse_statement(parser, first);
    if (!VN_SQL_MATCH_ANY(first, "SELECT", "WITH", "(", "VALUES", "TABLE", "FROM"))
        vn_sql_unexpected(parser, "a query or a command");
    return vn_sql_query(parser);
}
