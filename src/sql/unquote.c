/* sql/unquote.c - the values of quoted tokens, with Spark's backslash escapes. */
#include "sql/lexer.h"

#include "base/text.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

/* The number in exactly `n` digits of `base`, or -1. A closing quote stops it like any other. */
static int64_t read_digits(const char *at, size_t n, int base)
{
    static const char digits[] = "0123456789abcdef";
    int64_t number = 0;
    for (size_t i = 0; i < n; i++) {
        const char *digit = memchr(digits, at[i] >= 'A' ? at[i] | 0x20 : at[i], (size_t)base);
        if (!digit)
            return -1;
        number = number * base + (digit - digits);
    }
    return number;
}

/* Reads \uXXXX, \UXXXXXXXX or three octal digits, moving `*at`. Gives -1 for anything else. */
static int64_t read_code_point(const char **at)
{
    const char *letter = *at + 1;
    if (**at != '\\')
        return -1;
    bool is_octal = *letter == '0' || *letter == '1';
    if (!is_octal && *letter != 'u' && *letter != 'U')
        return -1;
    const char *digits = is_octal ? letter : letter + 1;
    size_t n_digits = is_octal ? 3 : *letter == 'u' ? 4 : 8;
    int64_t code = read_digits(digits, n_digits, is_octal ? 8 : 16);
    if (code >= 0)
        *at = digits + n_digits;
    return code;
}

/* Java's strings are UTF-16: two escapes may make one character, and half of one becomes '?'. */
static const char *append_code_point(vn_text *value, int64_t code, const char *at)
{
    const char *after_trail = at;
    int64_t trail = U16_IS_LEAD(code) ? read_code_point(&after_trail) : -1;
    if (U16_IS_TRAIL(trail)) {
        code = U16_GET_SUPPLEMENTARY(code, trail);
        at = after_trail;
    }
    if (U_IS_SURROGATE(code) || code > 0x10FFFF)
        code = '?';
    uint8_t bytes[U8_MAX_LENGTH];
    size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code);
    vn_text_append_bytes(value, (vn_bytes){(const char *)bytes, size});
    return at;
}

static const char *append_escape(vn_text *value, const char *at)
{
    static const char letters[] = "0bnrtZ";
    static const char meanings[] = "\0\b\n\r\t\x1A";
    int64_t code = read_code_point(&at);
    if (code >= 0)
        return append_code_point(value, code, at);

    const char *letter = strchr(letters, at[1]);
    if (letter)
        vn_text_append_bytes(value, (vn_bytes){&meanings[letter - letters], 1});
    else if (at[1] == '%' || at[1] == '_') /* these are left for LIKE to read */
        vn_text_append_bytes(value, (vn_bytes){at, 2});
    else
        vn_text_append_bytes(value, (vn_bytes){at + 1, 1});
    return at + 2;
}

vn_bytes vn_token_value(vn_arena *arena, const vn_token *token)
{
    vn_bytes text = token->text;
    if (token->kind != VN_TOKEN_STRING && token->kind != VN_TOKEN_QUOTED_NAME)
        return (vn_bytes){vn_string_copy(arena, text), text.size};

    char quote = text.data[text.size - 1];
    bool is_raw = text.data[0] != quote;
    const char *at = text.data + 1 + is_raw;
    const char *end = text.data + text.size - 1;
    vn_text value = {.arena = arena};
    while (at < end) {
        if (*at == '\\' && !is_raw && quote != '`') {
            at = append_escape(&value, at);
        } else {
            vn_text_append_bytes(&value, (vn_bytes){at, 1});
            at += *at == quote ? 2 : 1;
        }
    }
    return (vn_bytes){vn_text_string(&value), value.size};
}
