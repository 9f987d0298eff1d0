/* sql/relations.c - what can be joined: tables, subqueries, VALUES and table functions. */
#include "sql/grammar.h"

#include <strings.h>

static const vn_node *optional_alias(vn_parser *parser, const vn_token *first,
                                     const vn_node *relation)
{
    const char *name = vn_sql_optional_table_alias(parser);
    if (!name)
        return relation;
    if (vn_sql_at(parser, "("))
        relation = VN_SQL_MAKE(parser, first, unresolved_rename,
                               .names = vn_sql_enclosed_names(parser), .child = relation);
    return VN_SQL_MAKE(parser, first, subquery_alias, .name = name, .child = relation);
}

static vn_nodes row_of_values(vn_parser *parser)
{
    const vn_node *row = vn_sql_expression(parser);
    const vn_unresolved_function *fields = vn_as_unresolved_function(row);
    if (!fields || strcmp(fields->name, "struct") != 0 || fields->arguments.count == 0)
        return VN_NODES(parser->arena, row);
    vn_nodes cells = {0};
    VN_FOR_EACH (field, fields->arguments)
        VN_PUSH(parser->arena, &cells, vn_as_alias(field) ? vn_as_alias(field)->child : field);
    return cells;
}

const vn_node *vn_sql_values(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    vn_nodes cells = row_of_values(parser);
    size_t n_columns = cells.count;
    while (vn_sql_accept(parser, ",")) {
        const vn_token *start = parser->token;
        vn_nodes row = row_of_values(parser);
        if (row.count != n_columns)
            VN_SQL_FAIL(parser, start, RAGGED_VALUES, VN_FORMAT("%zu", cells.count / n_columns),
                        VN_FORMAT("%zu", row.count), VN_FORMAT("%zu", n_columns));
        cells = vn_nodes_concat(parser->arena, cells, row);
    }
    const vn_node *values = VN_SQL_MAKE(parser, first, unresolved_values,
                                        .n_columns = (int64_t)n_columns, .cells = cells);
    return optional_alias(parser, first, values);
}

const vn_node *vn_sql_optional_sample(vn_parser *parser, const vn_node *input)
{
    const vn_token *first = parser->token;
    if (!vn_sql_accept(parser, "TABLESAMPLE ("))
        return input;
    vn_sql_refuse(parser, "BUCKET", "TABLESAMPLE by buckets");
    const vn_node *amount = vn_sql_expression(parser);
    vn_sql_refuse(parser, "PERCENT", "TABLESAMPLE by percentage");
    vn_sql_expect(parser, "ROWS");
    vn_sql_expect(parser, ")");
    if (vn_sql_accept(parser, "REPEATABLE (")) { /* the first rows do not depend on a seed */
        vn_sql_number(parser);
        vn_sql_expect(parser, ")");
    }
    return VN_SQL_MAKE(parser, first, unresolved_limit, .count = amount, .child = input);
}

static const vn_node *sample_and_alias(vn_parser *parser, const vn_token *first,
                                       const vn_node *relation)
{
    relation = vn_sql_optional_sample(parser, relation);
    return optional_alias(parser, first, relation);
}

static const vn_node *table_argument(vn_parser *parser)
{
    const vn_token *value = parser->token + (vn_sql_match(parser->token + 1, "=>") ? 2 : 0);
    if (vn_sql_match(value, "TABLE") && !vn_sql_ends_item(value + 1))
        VN_SQL_FAIL(parser, parser->token, UNSUPPORTED, "TABLE arguments of functions");
    return vn_sql_argument(parser);
}

static const vn_node *table_function(vn_parser *parser, const vn_token *first, vn_names name)
{
    if (name.count > 1)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "functions with qualified names");
    const vn_node *call =
        VN_SQL_MAKE(parser, first, unresolved_table_function, .name = name.items[0],
                    .arguments = vn_sql_enclosed_list_or_none(parser, table_argument));
    return optional_alias(parser, first, call);
}

/* The name of one of Spark's file formats before a dot makes the rest a path. */
const vn_node *vn_sql_table(vn_parser *parser, const vn_token *first, vn_names parts)
{
    static const char *const formats[] = {"parquet", "csv",  "json", "text",
                                          "orc",     "avro", "xml",  "binaryFile"};
    for (size_t i = 0; parts.count == 2 && i < VN_COUNT_OF(formats); i++) {
        if (strcasecmp(parts.items[0], formats[i]) == 0)
            return VN_SQL_MAKE(parser, first, unresolved_files, .format = formats[i],
                               .paths = {.items = parts.items + 1, .count = 1});
    }
    return VN_SQL_MAKE(parser, first, unresolved_relation, .parts = parts);
}

static const vn_node *named_relation(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_sql_refuse(parser, "STREAM (", "streaming");
    vn_names parts = vn_sql_table_name(parser);
    if (vn_sql_at(parser, "("))
        return table_function(parser, first, parts);

    const vn_token *point = parser->token + vn_sql_at(parser, "FOR");
    if (VN_SQL_MATCH_ANY(point, "VERSION AS OF", "TIMESTAMP AS OF", "SYSTEM_VERSION AS OF",
                         "SYSTEM_TIME AS OF"))
        VN_SQL_FAIL(parser, point, UNSUPPORTED, "time travel");
    vn_sql_refuse(parser, "WITH (", "options on a table in FROM");
    return sample_and_alias(parser, first, vn_sql_table(parser, first, parts));
}

/* A subquery is a scope of its own even without an alias, so Spark gives it one. */
static const vn_node *subquery(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *query = vn_sql_optional_sample(parser, vn_sql_enclosed_query(parser));
    const vn_node *named = optional_alias(parser, first, query);
    if (named != query)
        return named;
    return VN_SQL_MAKE(parser, first, subquery_alias, .name = "__auto_generated_subquery_name",
                       .child = query);
}

const vn_node *vn_sql_relation_primary(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (vn_sql_opens_query(parser, first))
        return subquery(parser);
    if (vn_sql_accept(parser, "(")) {
        vn_sql_descend(parser);
        const vn_node *relation = vn_sql_relation(parser);
        vn_sql_ascend(parser);
        vn_sql_expect(parser, ")");
        return sample_and_alias(parser, first, relation);
    }
    if (vn_sql_at(parser, "VALUES") && vn_sql_starts_expression(first + 1))
        return vn_sql_values(parser);
    if (!vn_sql_is_name(first))
        vn_sql_unexpected(parser, "a table or a subquery");
    return named_relation(parser);
}
