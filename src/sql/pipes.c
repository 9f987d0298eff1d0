/* sql/pipes.c - the operators of pipe syntax. */
#include "sql/grammar.h"

const vn_node *vn_sql_pipe_operator(vn_parser *parser, VN_MAYBE_UNUSED const vn_node *input)
{
    VN_SQL_FAIL(parser, parser->token - 1, UNSUPPORTED, "pipe syntax");
}
