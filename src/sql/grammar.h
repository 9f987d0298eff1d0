/* sql/grammar.h - the rules that the files of the grammar share.
 *
 * A rule takes its text from the cursor and returns the tree. A `vn_sql_optional_` rule takes
 * nothing when its text is not next, and then returns NULL or the tree it was given. */
#ifndef VN_SQL_GRAMMAR_H
#define VN_SQL_GRAMMAR_H

#include "sql/cursor.h"

typedef const vn_node *vn_sql_rule(vn_parser *parser);

/* lists.c: one or more items with commas between them; the same in parentheses. */
vn_nodes vn_sql_list(vn_parser *parser, vn_sql_rule *item);
vn_nodes vn_sql_enclosed_list(vn_parser *parser, vn_sql_rule *item);
vn_nodes vn_sql_enclosed_list_or_none(vn_parser *parser, vn_sql_rule *item);

/* names.c */
bool vn_sql_is_name(const vn_token *token);
const char *vn_sql_name(vn_parser *parser);
const char *vn_sql_defined_name(vn_parser *parser); /* also refuses my-name */
vn_names vn_sql_dotted_name(vn_parser *parser);
vn_names vn_sql_table_name(vn_parser *parser);
vn_names vn_sql_name_list(vn_parser *parser);
vn_names vn_sql_enclosed_names(vn_parser *parser);
const char *vn_sql_optional_column_alias(vn_parser *parser);
const char *vn_sql_optional_table_alias(vn_parser *parser);
const char *vn_sql_repeated_name(vn_names names); /* sorts them */

/* literals.c, numbers.c and intervals.c */
const vn_node *vn_sql_optional_literal(vn_parser *parser);
const vn_node *vn_sql_text_literal(vn_parser *parser, const vn_token *first, const char *text);
const char *vn_sql_text(vn_parser *parser); /* a string without NUL */
vn_value vn_sql_number(vn_parser *parser);  /* with its minus sign */
int vn_sql_small_integer(vn_parser *parser);
bool vn_sql_at_interval(const vn_parser *parser);
vn_value vn_sql_interval(vn_parser *parser);
vn_value vn_sql_interval_of_text(vn_parser *parser, const vn_token *first, const char *text);

/* types.c */
const vn_type *vn_sql_type(vn_parser *parser);
const vn_type *vn_sql_columns(vn_parser *parser);

/* expressions.c, operators.c and primaries.c, from the loosest binding to the tightest. */
const vn_node *vn_sql_named_expression(vn_parser *parser);
const vn_node *vn_sql_sort_order(vn_parser *parser);
const vn_node *vn_sql_expression(vn_parser *parser);
const vn_node *vn_sql_value(vn_parser *parser);
const vn_node *vn_sql_primary(vn_parser *parser);
const vn_node *vn_sql_attribute(vn_parser *parser);
bool vn_sql_starts_expression(const vn_token *token);

/* calls.c */
const vn_node *vn_sql_call(vn_parser *parser, const vn_token *first, vn_names name);
const vn_node *vn_sql_argument(vn_parser *parser);
const vn_node *vn_sql_function(vn_parser *parser, const vn_token *first, const char *name,
                               vn_nodes arguments);
#define VN_SQL_FUNCTION(parser, first, name, ...)                                                  \
    vn_sql_function(parser, first, name, VN_NODES((parser)->arena, __VA_ARGS__))

/* keyword_calls.c */
const vn_node *vn_sql_optional_keyword_call(vn_parser *parser);
void vn_sql_standard_arguments(vn_parser *parser, vn_unresolved_function *call);

/* windows.c */
const vn_node *vn_sql_optional_over(vn_parser *parser, const vn_token *first, const vn_node *call);
const vn_node *vn_sql_optional_window_clause(vn_parser *parser, const vn_node *query);

/* queries.c */
const vn_node *vn_sql_query(vn_parser *parser);
const vn_node *vn_sql_enclosed_query(vn_parser *parser);
const vn_node *vn_sql_query_primary(vn_parser *parser);
bool vn_sql_accept_set_operator(vn_parser *parser, vn_unresolved_set_operation *out);
const vn_node *vn_sql_result_clauses(vn_parser *parser, const vn_node *query);

/* select.c: `input` is NULL unless the FROM clause came first. */
const vn_node *vn_sql_select(vn_parser *parser, const vn_node *input);
vn_nodes vn_sql_group_by(vn_parser *parser);

/* pipes.c: what follows one "|>". */
const vn_node *vn_sql_pipe_operator(vn_parser *parser, const vn_node *input);

/* relations.c and joins.c */
const vn_node *vn_sql_from(vn_parser *parser);
const vn_node *vn_sql_optional_join(vn_parser *parser, const vn_node *left);
const vn_node *vn_sql_relation_primary(vn_parser *parser);
const vn_node *vn_sql_table(vn_parser *parser, const vn_token *first, vn_names parts);
const vn_node *vn_sql_values(vn_parser *parser);
const vn_node *vn_sql_relation(vn_parser *parser);
const vn_node *vn_sql_optional_sample(vn_parser *parser, const vn_node *input);

/* reshaping.c: PIVOT or UNPIVOT; any number of LATERAL VIEWs. */
const vn_node *vn_sql_optional_pivot(vn_parser *parser, const vn_node *input);
const vn_node *vn_sql_optional_lateral_views(vn_parser *parser, const vn_node *input);

/* statements.c and set.c */
const vn_node *vn_sql_statement(vn_parser *parser);
const vn_node *vn_sql_set(vn_parser *parser);
const vn_node *vn_sql_reset(vn_parser *parser);

#endif
