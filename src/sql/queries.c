/* sql/queries.c - what surrounds a SELECT: WITH, set operations, ordering and limits. */
#include "sql/grammar.h"

const vn_node *vn_sql_enclosed_query(vn_parser *parser)
{
    vn_sql_expect(parser, "(");
    const vn_node *query = vn_sql_query(parser);
    vn_sql_expect(parser, ")");
    return query;
}

const vn_node *vn_sql_query_primary(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (vn_sql_at(parser, "("))
        return vn_sql_enclosed_query(parser);
    if (vn_sql_at(parser, "VALUES"))
        return vn_sql_values(parser);
    if (vn_sql_accept(parser, "TABLE"))
        return vn_sql_table(parser, first, vn_sql_table_name(parser));
    if (vn_sql_accept(parser, "FROM")) {
        const vn_node *input = vn_sql_from(parser);
        vn_sql_refuse(parser, "INSERT", "the INSERT statement");
        return vn_sql_at(parser, "SELECT") ? vn_sql_select(parser, input) : input;
    }
    if (VN_SQL_MATCH_ANY(first, "INSERT", "UPDATE", "DELETE", "MERGE"))
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "statements that change tables");
    if (!vn_sql_at(parser, "SELECT"))
        vn_sql_unexpected(parser, "a query");
    return vn_sql_select(parser, NULL);
}

bool vn_sql_accept_set_operator(vn_parser *parser, vn_unresolved_set_operation *out)
{
    if (vn_sql_accept(parser, "UNION"))
        out->op = VN_SET_UNION;
    else if (vn_sql_accept(parser, "INTERSECT"))
        out->op = VN_SET_INTERSECT;
    else if (vn_sql_accept(parser, "EXCEPT") || vn_sql_accept(parser, "MINUS"))
        out->op = VN_SET_EXCEPT;
    else
        return false;
    out->keeps_duplicates = !vn_sql_accept(parser, "DISTINCT") && vn_sql_accept(parser, "ALL");
    return true;
}

static const vn_node *intersection(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *left = vn_sql_query_primary(parser);
    vn_unresolved_set_operation both = {0};
    while (vn_sql_at(parser, "INTERSECT") && vn_sql_accept_set_operator(parser, &both)) {
        both.children = VN_NODES(parser->arena, left, vn_sql_query_primary(parser));
        left = vn_sql_make(parser, first, VN_NODE_UNRESOLVED_SET_OPERATION, &both.node);
    }
    return left;
}

/* Takes the next operator only if it adds one more operand to this UNION. */
static bool accept_same_union(vn_parser *parser, const vn_unresolved_set_operation *operation)
{
    vn_unresolved_set_operation next;
    return operation->op == VN_SET_UNION && vn_sql_at(parser, "UNION") &&
           vn_sql_at(parser, "UNION ALL") == operation->keeps_duplicates &&
           vn_sql_accept_set_operator(parser, &next);
}

static const vn_node *set_operations(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *left = intersection(parser);
    vn_unresolved_set_operation operation = {0};
    while (vn_sql_accept_set_operator(parser, &operation)) {
        operation.children = VN_NODES(parser->arena, left);
        do {
            VN_PUSH(parser->arena, &operation.children, intersection(parser));
        } while (accept_same_union(parser, &operation));
        left = vn_sql_make(parser, first, VN_NODE_UNRESOLVED_SET_OPERATION, &operation.node);
    }
    return left;
}

static const vn_node *cluster_by(vn_parser *parser, const vn_token *first, const vn_node *query)
{
    vn_nodes keys = vn_sql_list(parser, vn_sql_expression);
    vn_nodes orders = {0};
    VN_FOR_EACH (key, keys)
        VN_PUSH(parser->arena, &orders,
                VN_SQL_MAKE(parser, first, sort_order, .child = key, .nulls_first = true));
    query = VN_SQL_MAKE(parser, first, unresolved_repartition, .keys = keys, .child = query);
    return VN_SQL_MAKE(parser, first, unresolved_sort_partitions, .orders = orders, .child = query);
}

static const vn_node *optional_ordering(vn_parser *parser, const vn_node *query)
{
    const vn_token *first = parser->token;
    if (vn_sql_accept(parser, "ORDER BY")) {
        query = VN_SQL_MAKE(parser, first, sort, .orders = vn_sql_list(parser, vn_sql_sort_order),
                            .child = query);
    } else if (vn_sql_accept(parser, "CLUSTER BY")) {
        query = cluster_by(parser, first, query);
    } else {
        if (vn_sql_accept(parser, "DISTRIBUTE BY"))
            query = VN_SQL_MAKE(parser, first, unresolved_repartition,
                                .keys = vn_sql_list(parser, vn_sql_expression), .child = query);
        if (vn_sql_accept(parser, "SORT BY"))
            query = VN_SQL_MAKE(parser, first, unresolved_sort_partitions,
                                .orders = vn_sql_list(parser, vn_sql_sort_order), .child = query);
        return query;
    }
    if (VN_SQL_MATCH_ANY(parser->token, "CLUSTER BY", "DISTRIBUTE BY", "SORT BY"))
        VN_SQL_FAIL(parser, parser->token, COMBINATION_QUERY_RESULT_CLAUSES);
    return query;
}

const vn_node *vn_sql_result_clauses(vn_parser *parser, const vn_node *query)
{
    query = optional_ordering(parser, query);
    query = vn_sql_optional_window_clause(parser, query);

    const vn_token *first = parser->token;
    vn_unresolved_limit limit = {.child = query};
    if (!vn_sql_accept(parser, "LIMIT ALL") && vn_sql_accept(parser, "LIMIT"))
        limit.count = vn_sql_expression(parser);
    if (vn_sql_accept(parser, "OFFSET"))
        limit.offset = vn_sql_expression(parser);
    if (!limit.count && !limit.offset)
        return query;
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_LIMIT, &limit.node);
}

static const vn_node *query_body(vn_parser *parser)
{
    const vn_node *query = vn_sql_result_clauses(parser, set_operations(parser));
    while (vn_sql_accept(parser, "|>"))
        query = vn_sql_pipe_operator(parser, query);
    return query;
}

static const vn_node *common_table_expression(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const char *name = vn_sql_defined_name(parser);
    vn_names columns = {0};
    if (vn_sql_at(parser, "(") && !vn_sql_opens_query(parser, parser->token))
        columns = vn_sql_enclosed_names(parser);
    vn_sql_refuse(parser, "MAX RECURSION LEVEL", "MAX RECURSION LEVEL");
    vn_sql_accept(parser, "AS");
    const vn_node *query = vn_sql_enclosed_query(parser);
    if (columns.count > 0)
        query = VN_SQL_MAKE(parser, first, unresolved_rename, .names = columns, .child = query);
    return VN_SQL_MAKE(parser, first, subquery_alias, .name = name, .child = query);
}

static void check_names_differ(vn_parser *parser, const vn_token *first, vn_nodes definitions)
{
    vn_names names = {0};
    VN_FOR_EACH (definition, definitions)
        VN_PUSH(parser->arena, &names, vn_as_subquery_alias(definition)->name);
    const char *repeated = vn_sql_repeated_name(names);
    if (repeated)
        VN_SQL_FAIL(parser, first, DUPLICATED_CTE_NAMES, VN_FORMAT("`%s`", repeated));
}

static const vn_node *with(vn_parser *parser)
{
    const vn_token *first = parser->token++;
    bool is_recursive =
        !VN_SQL_MATCH_ANY(parser->token + 1, "AS", "(") && vn_sql_accept(parser, "RECURSIVE");
    vn_nodes definitions = vn_sql_list(parser, common_table_expression);
    check_names_differ(parser, first, definitions);
    const vn_node *child = query_body(parser);
    if (is_recursive)
        return VN_SQL_MAKE(parser, first, unresolved_recursive_with, .definitions = definitions,
                           .child = child);
    return VN_SQL_MAKE(parser, first, unresolved_with, .definitions = definitions, .child = child);
}

const vn_node *vn_sql_query(vn_parser *parser)
{
    vn_sql_descend(parser);
    const vn_node *query = vn_sql_at(parser, "WITH") ? with(parser) : query_body(parser);
    vn_sql_ascend(parser);
    return query;
}
