/* sql/pipes.c - pipe syntax. Each operator builds the nodes that its ordinary clause would. */
#include "sql/grammar.h"

#include "plan/expression.h"

static const vn_node *all_columns(vn_parser *parser, const vn_token *first)
{
    return VN_SQL_MAKE(parser, first, unresolved_star, .qualifier = {0});
}

static const vn_node *extend(vn_parser *parser, const vn_token *first, const vn_node *input)
{
    vn_nodes kept = VN_NODES(parser->arena, all_columns(parser, first));
    vn_nodes added = vn_sql_list(parser, vn_sql_named_expression);
    return VN_SQL_MAKE(parser, first, project,
                       .expressions = vn_nodes_concat(parser->arena, kept, added), .child = input);
}

static const vn_node *drop(vn_parser *parser, const vn_token *first, const vn_node *input)
{
    vn_nodes dropped = vn_sql_list(parser, vn_sql_attribute);
    const vn_node *rest = VN_SQL_MAKE(parser, first, unresolved_star_except,
                                      .star = all_columns(parser, first), .excluded = dropped);
    return VN_SQL_MAKE(parser, first, project, .expressions = VN_NODES(parser->arena, rest),
                       .child = input);
}

static const vn_node *grouping_key(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (VN_SQL_MATCH_ANY(first, "ROLLUP (", "CUBE (", "GROUPING SETS", "ALL"))
        VN_SQL_FAIL(parser, first, PIPE_AGGREGATE_FORM, vn_sql_source(parser, first));
    const vn_node *key = vn_sql_named_expression(parser);
    const vn_literal *constant = vn_as_literal(vn_unaliased(key));
    if (constant && constant->value.type->id == VN_TYPE_INT)
        VN_SQL_FAIL(parser, first, UNSUPPORTED, "grouping by position in pipe syntax");
    return key;
}

/* Gives the keys, then the aggregates. */
static const vn_node *aggregate(vn_parser *parser, const vn_token *first, const vn_node *input)
{
    vn_nodes aggregates = {0};
    vn_nodes named_keys = {0};
    if (!vn_sql_at(parser, "GROUP BY"))
        aggregates = vn_sql_list(parser, vn_sql_named_expression);
    if (vn_sql_accept(parser, "GROUP BY"))
        named_keys = vn_sql_list(parser, grouping_key);
    vn_nodes keys = {0};
    VN_FOR_EACH (key, named_keys)
        VN_PUSH(parser->arena, &keys, vn_unaliased(key));
    return VN_SQL_MAKE(parser, first, unresolved_aggregate, .keys = keys,
                       .results = vn_nodes_concat(parser->arena, named_keys, aggregates),
                       .child = input);
}

static const vn_node *optional_set_operation(vn_parser *parser, const vn_node *input)
{
    const vn_token *first = parser->token;
    vn_unresolved_set_operation operation = {0};
    if (!vn_sql_accept_set_operator(parser, &operation))
        return input;
    operation.children = VN_NODES(parser->arena, input, vn_sql_query_primary(parser));
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_SET_OPERATION, &operation.node);
}

const vn_node *vn_sql_pipe_operator(vn_parser *parser, const vn_node *input)
{
    static const vn_node *(*const optional_clauses[])(vn_parser *, const vn_node *) = {
        vn_sql_optional_join, vn_sql_optional_pivot, vn_sql_optional_sample, optional_set_operation,
        vn_sql_result_clauses};

    const vn_token *first = parser->token;
    vn_sql_refuse(parser, "SET", "the pipe operator SET");
    if (vn_sql_at(parser, "SELECT"))
        return vn_sql_select(parser, input);
    if (vn_sql_accept(parser, "EXTEND"))
        return extend(parser, first, input);
    if (vn_sql_accept(parser, "DROP"))
        return drop(parser, first, input);
    if (vn_sql_accept(parser, "AGGREGATE"))
        return aggregate(parser, first, input);
    if (vn_sql_accept(parser, "AS"))
        return VN_SQL_MAKE(parser, first, subquery_alias, .name = vn_sql_defined_name(parser),
                           .child = input);
    if (vn_sql_accept(parser, "WHERE"))
        return VN_SQL_MAKE(parser, first, filter, .condition = vn_sql_expression(parser),
                           .child = input);
    for (size_t i = 0; i < VN_COUNT_OF(optional_clauses); i++) {
        const vn_node *output = optional_clauses[i](parser, input);
        if (parser->token > first)
            return output;
    }
    vn_sql_unexpected(parser, "a pipe operator");
}
