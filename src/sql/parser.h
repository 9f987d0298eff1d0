/* sql/parser.h - Spark SQL text to unresolved trees. Nodes point into `sql`, which must last. */
#ifndef VN_SQL_PARSER_H
#define VN_SQL_PARSER_H

#include "plan/context.h"

/* A longer text is refused. */
enum { VN_SQL_MAX_BYTES = 64 << 20 };

/* One query or command; semicolons may follow it. */
VN_MUST_USE vn_status vn_parse_statement(vn_context *context, const char *sql, const vn_node **out);

/* One expression, perhaps with an alias: what expr() and selectExpr take. */
VN_MUST_USE vn_status vn_parse_expression(vn_context *context, const char *sql,
                                          const vn_node **out);

/* A type, or a list of columns ("a INT, b STRING"), which gives a struct. */
VN_MUST_USE vn_status vn_parse_type(vn_context *context, const char *sql, const vn_type **out);

/* A table's name, such as db.`my table`, in parts. */
VN_MUST_USE vn_status vn_parse_identifier(vn_context *context, const char *sql, vn_names *out);

/* Cuts a script at the semicolons outside quotes and comments. Statements that hold only blanks
 * and comments are dropped. `*rest` is the text after the last semicolon, or NULL if that is one
 * to drop. */
vn_names vn_split_statements(vn_arena *arena, const char *script, const char **rest);

#endif
