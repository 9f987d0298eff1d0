/* sql/reshaping.c - clauses that trade rows and columns: PIVOT, UNPIVOT and LATERAL VIEW. */
#include "sql/grammar.h"

const vn_node *vn_sql_optional_pivot(vn_parser *parser, const vn_node *input)
{
    vn_sql_refuse(parser, "PIVOT", "PIVOT");
    vn_sql_refuse(parser, "UNPIVOT", "UNPIVOT");
    return input;
}

const vn_node *vn_sql_optional_lateral_views(vn_parser *parser, const vn_node *input)
{
    vn_sql_refuse(parser, "LATERAL VIEW", "LATERAL VIEW");
    return input;
}
