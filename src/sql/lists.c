/* sql/lists.c - items with commas between them. */
#include "sql/grammar.h"

vn_nodes vn_sql_list(vn_parser *parser, vn_sql_rule *item)
{
    vn_nodes items = {0};
    do {
        VN_PUSH(parser->arena, &items, item(parser));
    } while (vn_sql_accept(parser, ","));
    return items;
}

vn_nodes vn_sql_enclosed_list(vn_parser *parser, vn_sql_rule *item)
{
    vn_sql_expect(parser, "(");
    vn_nodes items = vn_sql_list(parser, item);
    if (!vn_sql_accept(parser, ")"))
        vn_sql_unexpected(parser, "',' or ')'");
    return items;
}

vn_nodes vn_sql_enclosed_list_or_none(vn_parser *parser, vn_sql_rule *item)
{
    return vn_sql_accept(parser, "( )") ? (vn_nodes){0} : vn_sql_enclosed_list(parser, item);
}
