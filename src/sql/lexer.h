/* sql/lexer.h - SQL text to tokens. Lexing cannot fail: bad text becomes a token of its own. */
#ifndef VN_SQL_LEXER_H
#define VN_SQL_LEXER_H

#include "base/list.h"

typedef enum {
    VN_TOKEN_END,
    VN_TOKEN_WORD, /* a keyword or a name: Spark reserves none */
    VN_TOKEN_QUOTED_NAME,
    VN_TOKEN_STRING,
    VN_TOKEN_NUMBER,
    VN_TOKEN_SYMBOL,
    VN_TOKEN_UNCLOSED_QUOTE, /* these two run to the end of the text */
    VN_TOKEN_UNCLOSED_COMMENT,
} vn_token_kind;

typedef struct {
    vn_token_kind kind;
    vn_bytes text;
} vn_token;

typedef struct {
    const char *next;
    bool is_in_hint;
} vn_lexer;

/* Skips blanks and comments. A hint's brackets are symbols, with tokens between them. */
vn_token vn_lex(vn_lexer *lexer);

/* What a word, a quoted name or a string stands for, with a NUL after it. */
vn_bytes vn_token_value(vn_arena *arena, const vn_token *token);

#endif
