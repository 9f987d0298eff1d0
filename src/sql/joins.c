/* sql/joins.c - the FROM clause: relations joined by keywords or by commas. */
#include "sql/grammar.h"

typedef struct {
    const char *phrase;
    vn_join_type type;
} join_spelling;

static const join_spelling spellings[] = {
    {"JOIN", VN_JOIN_INNER},          {"INNER JOIN", VN_JOIN_INNER},
    {"CROSS JOIN", VN_JOIN_INNER},    {"LEFT JOIN", VN_JOIN_LEFT},
    {"RIGHT JOIN", VN_JOIN_RIGHT},    {"LEFT OUTER JOIN", VN_JOIN_LEFT},
    {"FULL JOIN", VN_JOIN_FULL},      {"RIGHT OUTER JOIN", VN_JOIN_RIGHT},
    {"SEMI JOIN", VN_JOIN_SEMI},      {"FULL OUTER JOIN", VN_JOIN_FULL},
    {"ANTI JOIN", VN_JOIN_ANTI},      {"LEFT SEMI JOIN", VN_JOIN_SEMI},
    {"LEFT ANTI JOIN", VN_JOIN_ANTI},
};

static const join_spelling *accept_spelling(vn_parser *parser)
{
    for (size_t i = 0; i < VN_COUNT_OF(spellings); i++) {
        if (vn_sql_accept(parser, spellings[i].phrase))
            return &spellings[i];
    }
    return NULL;
}

static const vn_node *perhaps_lateral(vn_parser *parser)
{
    const vn_token *first = parser->token;
    if (!vn_sql_accept(parser, "LATERAL"))
        return vn_sql_relation_primary(parser);
    const vn_node *child = vn_sql_relation_primary(parser);
    if (!vn_sql_opens_query(parser, first + 1) && !vn_sql_match(first + 2, "("))
        VN_SQL_FAIL(parser, first, LATERAL_WITHOUT_SUBQUERY);
    return VN_SQL_MAKE(parser, first, unresolved_lateral, .child = child);
}

static void check_lateral_join(vn_parser *parser, const vn_token *first,
                               const vn_unresolved_join *join, const char *phrase)
{
    if (join->is_natural)
        VN_SQL_FAIL(parser, first, INCOMPATIBLE_JOIN_TYPES, "LATERAL", "NATURAL");
    if (join->using_columns.count > 0)
        VN_SQL_FAIL(parser, first, LATERAL_JOIN_USING);
    if (join->type != VN_JOIN_INNER && join->type != VN_JOIN_LEFT)
        VN_SQL_FAIL(parser, first, INVALID_LATERAL_JOIN_TYPE, phrase);
}

const vn_node *vn_sql_optional_join(vn_parser *parser, const vn_node *left)
{
    const vn_token *first = parser->token;
    vn_unresolved_join join = {.is_natural = vn_sql_accept(parser, "NATURAL"), .left = left};
    const join_spelling *spelling = accept_spelling(parser);
    if (!spelling && join.is_natural)
        vn_sql_unexpected(parser, "JOIN");
    if (!spelling)
        return left;
    if (vn_sql_match(first, "NATURAL CROSS"))
        VN_SQL_FAIL(parser, first, INCOMPATIBLE_JOIN_TYPES, "NATURAL", "CROSS");

    join.type = spelling->type;
    join.right = perhaps_lateral(parser);
    if (!join.is_natural && vn_sql_accept(parser, "ON"))
        join.condition = vn_sql_expression(parser);
    else if (!join.is_natural && vn_sql_accept(parser, "USING"))
        join.using_columns = vn_sql_enclosed_names(parser);
    if (vn_as_unresolved_lateral(join.right))
        check_lateral_join(parser, first, &join, spelling->phrase);
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_JOIN, &join.node);
}

static const vn_node *joins_and_pivots(vn_parser *parser, const vn_node *relation)
{
    for (const vn_node *before = NULL; relation != before;) {
        before = relation;
        relation = vn_sql_optional_pivot(parser, vn_sql_optional_join(parser, relation));
    }
    return relation;
}

const vn_node *vn_sql_relation(vn_parser *parser)
{
    return joins_and_pivots(parser, perhaps_lateral(parser));
}

/* In Spark a comma binds as tightly as JOIN does: `a, b JOIN c` joins c to both a and b. */
const vn_node *vn_sql_from(vn_parser *parser)
{
    const vn_token *first = parser->token;
    const vn_node *left = vn_sql_relation(parser);
    while (vn_sql_accept(parser, ",")) {
        left = VN_SQL_MAKE(parser, first, unresolved_join, .type = VN_JOIN_INNER, .left = left,
                           .right = perhaps_lateral(parser));
        left = joins_and_pivots(parser, left);
    }
    return vn_sql_optional_lateral_views(parser, left);
}
