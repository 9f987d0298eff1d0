/* sql/reshaping.c - clauses that trade rows and columns: PIVOT, UNPIVOT and LATERAL VIEW. */
#include "sql/grammar.h"

/* An aggregate's alias cannot be the FOR that ends the list. */
static const vn_node *pivot_aggregate(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *child = vn_sql_expression(parser);
    const char *name = vn_sql_at(parser, "FOR") ? NULL : vn_sql_optional_column_alias(parser);
    return name ? VN_SQL_MAKE(parser, first, alias, .child = child, .name = name) : child;
}

static vn_names one_or_several_names(vn_parser *parser)
{
    if (vn_sql_at(parser, "("))
        return vn_sql_enclosed_names(parser);
    vn_names names = {0};
    VN_PUSH(parser->arena, &names, vn_sql_name(parser));
    return names;
}

static const vn_node *pivot(vn_parser *parser, const vn_node *input)
{
    const vn_token *first = parser->token++;
    vn_unresolved_pivot draft = {.child = input};
    vn_sql_expect(parser, "(");
    draft.aggregates = vn_sql_list(parser, pivot_aggregate);
    vn_sql_expect(parser, "FOR");
    draft.keys = one_or_several_names(parser);
    vn_sql_expect(parser, "IN");
    draft.values = vn_sql_enclosed_list(parser, vn_sql_named_expression);
    vn_sql_expect(parser, ")");
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_PIVOT, &draft.node);
}

static const vn_node *unpivot_source(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *source = vn_sql_at(parser, "(")
                                ? vn_sql_function(parser, first, "struct",
                                                  vn_sql_enclosed_list(parser, vn_sql_attribute))
                                : vn_sql_attribute(parser);
    const char *name = vn_sql_optional_column_alias(parser);
    return name ? VN_SQL_MAKE(parser, first, alias, .child = source, .name = name) : source;
}

static const vn_node *unpivot(vn_parser *parser, const vn_node *input)
{
    const vn_token *first = parser->token++;
    vn_unresolved_unpivot draft = {.child = input};
    draft.keeps_nulls =
        !vn_sql_accept(parser, "EXCLUDE NULLS") && vn_sql_accept(parser, "INCLUDE NULLS");
    vn_sql_expect(parser, "(");
    draft.value_names = one_or_several_names(parser);
    vn_sql_expect(parser, "FOR");
    draft.key_name = vn_sql_name(parser);
    vn_sql_expect(parser, "IN");
    draft.sources = vn_sql_enclosed_list(parser, unpivot_source);
    vn_sql_expect(parser, ")");
    const vn_node *node = vn_sql_make(parser, first, VN_NODE_UNRESOLVED_UNPIVOT, &draft.node);
    const char *name = vn_sql_optional_table_alias(parser);
    return name ? VN_SQL_MAKE(parser, first, subquery_alias, .name = name, .child = node) : node;
}

const vn_node *vn_sql_optional_pivot(vn_parser *parser, const vn_node *input)
{
    if (vn_sql_at(parser, "PIVOT"))
        return pivot(parser, input);
    return vn_sql_at(parser, "UNPIVOT") ? unpivot(parser, input) : input;
}

static const vn_node *lateral_view(vn_parser *parser, const vn_node *input)
{
    const vn_token *first = parser->token;
    vn_unresolved_generate draft = {.child = input};
    vn_sql_expect(parser, "LATERAL VIEW");
    draft.is_outer = vn_sql_accept(parser, "OUTER");

    const vn_token *call = parser->token;
    const char *name = vn_sql_name(parser);
    vn_nodes arguments = vn_sql_enclosed_list_or_none(parser, vn_sql_expression);
    draft.generator = vn_sql_function(parser, call, name, arguments);
    draft.qualifier = vn_sql_name(parser);
    for (const char *column = vn_sql_optional_table_alias(parser); column;) {
        VN_PUSH(parser->arena, &draft.names, column);
        column = vn_sql_accept(parser, ",") ? vn_sql_name(parser) : NULL;
    }
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_GENERATE, &draft.node);
}

const vn_node *vn_sql_optional_lateral_views(vn_parser *parser, const vn_node *input)
{
    while (vn_sql_at(parser, "LATERAL VIEW"))
        input = lateral_view(parser, input);
    return input;
}
