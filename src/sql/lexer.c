/* sql/lexer.c - finds where each token ends. Every `skip_` returns the first byte it leaves. */
#include "sql/lexer.h"

#include <strings.h>

static bool starts_with(const char *text, const char *prefix)
{
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The blanks that Spark knows, and the byte order mark that editors put before a script. */
static size_t blank_size(const char *at)
{
    static const char *const wide_blanks[] = {
        "\u00A0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",
        "\u2007", "\u2008", "\u2009", "\u200A", "\u2028", "\u202F", "\u205F", "\u3000", "\uFEFF"};
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || (*at >= '\t' && *at <= '\r');
    for (size_t i = 0; i < VN_COUNT_OF(wide_blanks); i++) {
        if (starts_with(at, wide_blanks[i]))
            return strlen(wide_blanks[i]);
    }
    return 0;
}

/* Words may hold any character beyond ASCII, so that the parser can refuse them whole. */
static bool is_in_word(const char *at)
{
    if ((unsigned char)*at >= 0x80)
        return blank_size(at) == 0;
    return is_digit(*at) || *at == '_' || (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
}

static bool opens_comment(const char *at)
{
    return starts_with(at, "/*") && at[2] != '+';
}

/* NULL when the comment does not end. */
static const char *skip_bracketed_comment(const char *at)
{
    size_t depth = 0;
    while (*at) {
        if (opens_comment(at)) {
            depth++;
            at += 2;
        } else if (starts_with(at, "*/")) {
            at += 2;
            if (--depth == 0)
                return at;
        } else {
            at++;
        }
    }
    return NULL;
}

static const char *skip_line_comment(const char *at)
{
    while (*at && *at != '\n' && *at != '\r')
        at += starts_with(at, "\\\n") ? 2 : 1;
    return at;
}

static const char *skip_blanks_and_comments(const char *at)
{
    for (;;) {
        const char *after = at + blank_size(at);
        if (starts_with(at, "--"))
            after = skip_line_comment(at);
        else if (opens_comment(at))
            after = skip_bracketed_comment(at);
        if (!after || after == at)
            return at;
        at = after;
    }
}

static const char *skip_digits(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

/* Skips nothing when the digits only begin a word, as in 1st. */
static const char *skip_number(const char *start)
{
    const char *at = skip_digits(start);
    const char *integer_end = at;
    if (*at == '.' && (at > start || is_digit(at[1])))
        at = skip_digits(at + 1);
    if (at == start)
        return start;
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
        if (is_digit(*exponent))
            at = skip_digits(exponent);
    }
    if (strncasecmp(at, "BD", 2) == 0)
        at += 2;
    else if (*at && strchr(at == integer_end ? "DdFfLlSsYy" : "DdFf", *at))
        at++;
    if (!is_in_word(at))
        return at;
    return is_in_word(integer_end) ? start : integer_end;
}

/* NULL when the quote is not closed. */
static const char *skip_quoted(const char *at)
{
    char quote = *at++;
    for (; *at; at++) {
        if (*at == quote && at[1] != quote)
            return at + 1;
        if (*at == quote || (*at == '\\' && quote != '`' && at[1]))
            at++;
    }
    return NULL;
}

static const char *skip_symbol(vn_lexer *lexer, const char *at)
{
    static const char *const longest_first[] = {"<=>", ">>>", "<=", ">=", "<>", "!=", "!<", "!>",
                                                "==",  "=>",  "->", "<<", ">>", "||", "|>", "::"};
    const char *hint_bracket = lexer->is_in_hint ? "*/" : "/*+";
    if (starts_with(at, hint_bracket)) {
        lexer->is_in_hint = !lexer->is_in_hint;
        return at + strlen(hint_bracket);
    }
    for (size_t i = 0; i < VN_COUNT_OF(longest_first); i++) {
        if (starts_with(at, longest_first[i]))
            return at + strlen(longest_first[i]);
    }
    return at + 1;
}

/* Takes the text from `start` to `stop`. Without a stop, that is an unclosed quote. */
static vn_token take(vn_lexer *lexer, vn_token_kind kind, const char *start, const char *stop)
{
    lexer->next = stop ? stop : start + strlen(start);
    return (vn_token){stop ? kind : VN_TOKEN_UNCLOSED_QUOTE,
                      {start, (size_t)(lexer->next - start)}};
}

vn_token vn_lex(vn_lexer *lexer)
{
    const char *start = skip_blanks_and_comments(lexer->next);
    if (*start == '\0')
        return take(lexer, VN_TOKEN_END, start, start);
    if (opens_comment(start))
        return take(lexer, VN_TOKEN_UNCLOSED_COMMENT, start, start + strlen(start));
    if (*start == '`')
        return take(lexer, VN_TOKEN_QUOTED_NAME, start, skip_quoted(start));
    if (*start == '\'' || *start == '"')
        return take(lexer, VN_TOKEN_STRING, start, skip_quoted(start));
    if ((*start == 'r' || *start == 'R') && (start[1] == '\'' || start[1] == '"')) {
        const char *closing = strchr(start + 2, start[1]);
        return take(lexer, VN_TOKEN_STRING, start, closing ? closing + 1 : NULL);
    }

    const char *stop = skip_number(start);
    if (stop > start)
        return take(lexer, VN_TOKEN_NUMBER, start, stop);
    while (is_in_word(stop))
        stop++;
    if (stop > start)
        return take(lexer, VN_TOKEN_WORD, start, stop);
    return take(lexer, VN_TOKEN_SYMBOL, start, skip_symbol(lexer, start));
}
