/* sql/select.c - one SELECT, from its hints to its WINDOW clause. */
#include "sql/grammar.h"

static const vn_node *grouping(vn_parser *parser, const vn_token *first, vn_grouping_form form,
                               vn_nodes items)
{
    return VN_SQL_MAKE(parser, first, unresolved_grouping, .form = form, .items = items);
}

/* (a, b), (), or one expression, which may itself begin with a parenthesis. */
static const vn_node *grouping_set(vn_parser *parser)
{
    const vn_token *first = parser->token;
    bool is_list = vn_sql_at(parser, "(") && !vn_sql_opens_query(parser, first) &&
                   vn_sql_ends_item(vn_sql_closing(parser, first) + 1);
    vn_nodes keys = is_list ? vn_sql_enclosed_list_or_none(parser, vn_sql_expression)
                            : VN_NODES(parser->arena, vn_sql_expression(parser));
    return grouping(parser, first, VN_GROUPING_SET, keys);
}

static const vn_node *grouping_element(vn_parser *parser);

static const vn_node *optional_grouping_sets(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (VN_SQL_MATCH_ANY(first, "ROLLUP (", "CUBE (")) {
        vn_grouping_form form = vn_sql_at(parser, "CUBE") ? VN_GROUPING_CUBE : VN_GROUPING_ROLLUP;
        parser->token++;
        return grouping(parser, first, form, vn_sql_enclosed_list(parser, grouping_set));
    }
    if (!vn_sql_accept(parser, "GROUPING SETS"))
        return NULL;
    vn_sql_descend(parser);
    vn_nodes elements = vn_sql_enclosed_list(parser, grouping_element);
    vn_sql_ascend(parser);
    return grouping(parser, first, VN_GROUPING_SETS, elements);
}

static const vn_node *grouping_element(vn_parser *parser)
{
    const vn_node *sets = optional_grouping_sets(parser);
    return sets ? sets : grouping_set(parser);
}

static const vn_node *grouping_key(vn_parser *parser)
{
    const vn_node *sets = optional_grouping_sets(parser);
    return sets ? sets : vn_sql_expression(parser);
}

vn_nodes vn_sql_group_by(vn_parser *parser)
{
    const vn_token *first = parser->token;
    vn_nodes keys = vn_sql_list(parser, grouping_key);
    if (vn_sql_at(parser, "GROUPING SETS")) {
        vn_unresolved_grouping sets = *vn_as_unresolved_grouping(optional_grouping_sets(parser));
        sets.listed_keys = keys;
        return VN_NODES(parser->arena,
                        vn_sql_make(parser, first, VN_NODE_UNRESOLVED_GROUPING, &sets.node));
    }
    bool is_cube = vn_sql_accept(parser, "WITH CUBE");
    if (!is_cube && !vn_sql_accept(parser, "WITH ROLLUP"))
        return keys;
    vn_nodes sets = {0};
    VN_FOR_EACH (key, keys)
        VN_PUSH(parser->arena, &sets,
                grouping(parser, first, VN_GROUPING_SET, VN_NODES(parser->arena, key)));
    return VN_NODES(parser->arena,
                    grouping(parser, first, is_cube ? VN_GROUPING_CUBE : VN_GROUPING_ROLLUP, sets));
}

/* The hints, each still without its child. */
static vn_nodes optional_hints(vn_parser *parser)
{
    vn_nodes hints = {0};
    while (vn_sql_accept(parser, "/*+")) {
        do {
            const vn_token *first = parser->token;
            vn_unresolved_hint hint = {.name = vn_sql_name(parser)};
            if (vn_sql_at(parser, "("))
                hint.arguments = vn_sql_enclosed_list(parser, vn_sql_primary);
            VN_PUSH(parser->arena, &hints,
                    vn_sql_make(parser, first, VN_NODE_UNRESOLVED_HINT, &hint.node));
        } while (vn_sql_accept(parser, ",") || !vn_sql_accept(parser, "*/"));
    }
    return hints;
}

static const vn_node *apply_hints(vn_parser *parser, const vn_token *first, vn_nodes hints,
                                  const vn_node *query)
{
    for (size_t i = hints.count; i-- > 0;) {
        vn_unresolved_hint hint = *vn_as_unresolved_hint(hints.items[i]);
        hint.child = query;
        query = vn_sql_make(parser, first, VN_NODE_UNRESOLVED_HINT, &hint.node);
    }
    return query;
}

static bool accept_quantifier(vn_parser *parser, const char *keyword)
{
    const vn_token *after = vn_sql_match(parser->token, keyword);
    return after && (vn_sql_starts_expression(after) || vn_sql_match(after, "*")) &&
           !VN_SQL_MATCH_ANY(after, "FROM", "AS") && vn_sql_accept(parser, keyword);
}

static const vn_node *optional_from(vn_parser *parser)
{
    static const vn_table one_row = {.n_rows = 1};
    if (vn_sql_accept(parser, "FROM"))
        return vn_sql_from(parser);
    return VN_SQL_MAKE(parser, parser->token, local_relation, .table = &one_row);
}

const vn_node *vn_sql_select(vn_parser *parser, const vn_node *input)
{
    const vn_token *first = parser->token++;
    vn_nodes hints = optional_hints(parser);
    bool is_distinct = !accept_quantifier(parser, "ALL") && accept_quantifier(parser, "DISTINCT");
    if (vn_sql_at(parser, "TRANSFORM (") &&
        VN_SQL_MATCH_ANY(vn_sql_closing(parser, parser->token + 1), ") USING", ") ROW FORMAT"))
        VN_SQL_FAIL(parser, parser->token, UNSUPPORTED, "SELECT TRANSFORM");
    vn_nodes results = vn_sql_list(parser, vn_sql_named_expression);

    const vn_node *query = input ? input : optional_from(parser);
    query = vn_sql_optional_lateral_views(parser, query);
    const vn_token *clause = parser->token;
    if (vn_sql_accept(parser, "WHERE"))
        query = VN_SQL_MAKE(parser, clause, filter, .condition = vn_sql_expression(parser),
                            .child = query);

    vn_nodes keys = vn_sql_accept(parser, "GROUP BY") ? vn_sql_group_by(parser) : (vn_nodes){0};
    if (keys.count > 0 || vn_sql_at(parser, "HAVING"))
        query = VN_SQL_MAKE(parser, first, unresolved_aggregate, .keys = keys, .results = results,
                            .child = query);
    else
        query = VN_SQL_MAKE(parser, first, project, .expressions = results, .child = query);

    clause = parser->token;
    if (vn_sql_accept(parser, "HAVING"))
        query = VN_SQL_MAKE(parser, clause, unresolved_having,
                            .condition = vn_sql_expression(parser), .child = query);
    if (is_distinct)
        query = VN_SQL_MAKE(parser, first, unresolved_distinct, .child = query);
    query = vn_sql_optional_window_clause(parser, query);
    return apply_hints(parser, first, hints, query);
}
