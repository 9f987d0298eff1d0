/* sql/cursor.h - a place among a statement's tokens, and the moves that the grammar makes.
 *
 * A phrase is keywords and symbols with single spaces between them: "ORDER BY", "CAST (". It
 * matches in any letter case.
 *
 * The first error leaves the parse by longjmp. Nothing needs undoing, as all memory is an arena's,
 * and so each grammar function can return its tree and read like its rule. */
#ifndef VN_SQL_CURSOR_H
#define VN_SQL_CURSOR_H

#include "base/text.h"
#include "plan/context.h"
#include "sql/lexer.h"

#include <setjmp.h>

/* Brackets, subqueries, types and prefix operators within each other. */
enum { VN_SQL_MAX_NESTING = 1000 };

/* What a "(" starts. Knowing this up front is what spares the parser from backtracking. */
typedef struct {
    const vn_token *closing; /* the matching ")", or the end */
    bool holds_query;
} vn_parenthesis;

typedef struct {
    vn_context *context;
    vn_arena *arena;
    const char *sql;
    const vn_token *token; /* the next one; the two after it may be read too */
    vn_token *tokens;
    vn_parenthesis *parentheses; /* by the index of the token */
    size_t nesting;
    int64_t n_positional_parameters;
    bool is_in_columns; /* as against the type of a cast */
    jmp_buf on_failure;
} vn_parser;

/* Lexes `sql` into `scratch`, which trees never point into. */
void vn_sql_start(vn_parser *parser, vn_arena *scratch, const char *sql);

/* The token after the phrase, or NULL when the phrase does not start at `token`. */
const vn_token *vn_sql_match(const vn_token *token, const char *phrase);

/* Whether one of the phrases starts at `token`. */
#define VN_SQL_MATCH_ANY(token, ...) vn_sql_match_any(token, (const char *[]){__VA_ARGS__, NULL})
bool vn_sql_match_any(const vn_token *token, const char *const *phrases);

bool vn_sql_at(const vn_parser *parser, const char *phrase);
bool vn_sql_accept(vn_parser *parser, const char *phrase);
void vn_sql_expect(vn_parser *parser, const char *phrase);

/* Takes one ">", also from the front of ">>" or ">=". */
void vn_sql_expect_closing_angle(vn_parser *parser);

/* Whether `token` ends a list item: the end, ",", ")" or ";". A keyword before one is a name. */
bool vn_sql_ends_item(const vn_token *token);

bool vn_sql_starts_query(const vn_token *token);
bool vn_sql_opens_query(const vn_parser *parser, const vn_token *token);
const vn_token *vn_sql_closing(const vn_parser *parser, const vn_token *opening);

/* Bracket every rule that can reach itself. */
void vn_sql_descend(vn_parser *parser);
void vn_sql_ascend(vn_parser *parser);

/* From `first` through the last token taken; just `first` if that is not taken yet. */
vn_origin vn_sql_origin(const vn_parser *parser, const vn_token *first);
const char *vn_sql_source(const vn_parser *parser, const vn_token *first);

/* VN_MAKE for a node whose text runs from `first` through the last token taken. */
#define VN_SQL_MAKE(parser, first, name, ...)                                                      \
    vn_sql_make(parser, first, (vn_kind)vn_kind_of_##name, (vn_node *)&(vn_##name){__VA_ARGS__})
const vn_node *vn_sql_make(vn_parser *parser, const vn_token *first, vn_kind kind, vn_node *draft);

/* Leaves the parse, unless `status` is VN_OK. An error with no place yet gets `first`'s. */
void vn_sql_check(vn_parser *parser, const vn_token *first, vn_status status);

#define VN_SQL_FAIL(parser, first, id, ...)                                                        \
    vn_sql_fail(parser, first, VN_RAISE((parser)->context->err, id, ##__VA_ARGS__))
_Noreturn void vn_sql_fail(vn_parser *parser, const vn_token *first, vn_status raised);

/* A syntax error at the next token. */
_Noreturn void vn_sql_unexpected(vn_parser *parser, const char *expected);

/* Refuses `feature`, which is valid in Spark, if the phrase is next. */
void vn_sql_refuse(vn_parser *parser, const char *phrase, const char *feature);

#endif
