/* text/regex_dialect.c - rewrites a Java regex where PCRE2 would read it differently. */
#include "text/regex.h"
#include "text/scanner.h"
#include "text/utf8.h"

#include <stdlib.h>

enum { MAX_NESTING = 200 };

/* The flags that a pattern sets as (?s), in this order, as bits. */
static const char flag_letters[] = "siuxm";
enum {
    DOT_ALL = 1,
    IGNORE_CASE = 2,
    UNICODE_CASE = 4,
    COMMENTS = 8,
    MULTILINE = 16,
};

/* Besides these, \n and \r end a line. The two together end only one. */
#define RARE_BREAKS "\\x{85}\\x{2028}\\x{2029}"
#define BREAK "(?:\\r\\n?|(?<!\\r)\\n|[" RARE_BREAKS "])"
#define WORD "[\\p{L}\\p{Nd}_]"

typedef struct {
    vn_scanner in;
    vn_writer *out;
    int depth;
} translator;

static bool refuse(translator *t, const char *feature)
{
    t->out->status = VN_RAISE(t->out->err, UNSUPPORTED, VN_FORMAT("%s in a regex", feature));
    return false;
}

static bool descend(translator *t)
{
    if (++t->depth > MAX_NESTING)
        t->out->status = VN_RAISE(t->out->err, LIMIT_EXCEEDED, "nesting in a regex", "200");
    return t->depth <= MAX_NESTING;
}

static bool skip(translator *t, const char *text)
{
    bool is_there = vn_starts_with(vn_scan_rest(&t->in), vn_bytes_of(text));
    t->in.next += is_there ? strlen(text) : 0;
    return is_there;
}

/* What stands before the next `end`, which is stepped over too, or else all that is left. */
static vn_bytes take_until(translator *t, const char *end)
{
    vn_bytes rest = vn_scan_rest(&t->in);
    const char *found = memmem(rest.data, rest.size, end, strlen(end));
    t->in.next = found ? found + strlen(end) : t->in.end;
    return (vn_bytes){rest.data, found ? (size_t)(found - rest.data) : rest.size};
}

static bool scan_code(translator *t, const char *digits, int base, size_t most, long *out)
{
    char text[8] = {0};
    size_t size = 0;
    while (size < most && vn_scan_peek(&t->in) != '\0' && strchr(digits, *t->in.next))
        text[size++] = *t->in.next++;
    *out = strtol(text, NULL, base);
    return base == 8 ? size > 0 : size == most;
}

/* After \u or \0. Two escapes that are a surrogate pair make one character. */
static bool translate_code(translator *t, char kind)
{
    static const char hex[] = "0123456789abcdefABCDEF";
    long code;
    long low;
    bool is_valid = kind == 'u'
                        ? scan_code(t, hex, 16, 4, &code)
                        : scan_code(t, "01234567", 8, vn_scan_peek(&t->in) < '4' ? 3 : 2, &code);
    if (code >= 0xD800 && code < 0xDC00 && skip(t, "\\u") && scan_code(t, hex, 16, 4, &low))
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    vn_write(t->out, VN_FORMAT("\\x{%lx}", code));
    return is_valid;
}

/* After \p or \P. Java's POSIX names cover ASCII only. */
static bool translate_property(translator *t, bool is_negated, bool in_class)
{
    static const char *const posix[][2] = {
        {"Lower", "lower"}, {"Upper", "upper"}, {"ASCII", "ascii"},   {"Alpha", "alpha"},
        {"Digit", "digit"}, {"Alnum", "alnum"}, {"Punct", "punct"},   {"Graph", "graph"},
        {"Print", "print"}, {"Blank", "blank"}, {"XDigit", "xdigit"}, {"Cntrl", "cntrl"},
        {"Space", "space"},
    };
    static const char *const unicode[][2] = {
        {"IsLetter", "L"}, {"IsDigit", "Nd"}, {"IsPunctuation", "P"}, {"IsControl", "Cc"}};
    if (!skip(t, "{")) {
        vn_write(t->out, is_negated ? "\\P" : "\\p");
        return true;
    }
    vn_bytes name = take_until(t, "}");
    for (size_t i = 0; i < VN_COUNT_OF(posix); i++) {
        if (vn_bytes_equal(name, vn_bytes_of(posix[i][0]))) {
            vn_write(t->out, VN_FORMAT(in_class ? "[:%s%s:]" : "[[:%s%s:]]", is_negated ? "^" : "",
                                       posix[i][1]));
            return true;
        }
    }
    for (size_t i = 0; i < VN_COUNT_OF(unicode); i++)
        name = vn_is_word(name, unicode[i][0]) ? vn_bytes_of(unicode[i][1]) : name;
    if (vn_starts_with(name, vn_bytes_of("In")) || vn_starts_with(name, vn_bytes_of("java")))
        return refuse(t, VN_FORMAT("\\p{%.*s}", (int)name.size, name.data));
    if (vn_starts_with(name, vn_bytes_of("Is")))
        name = vn_bytes_from(name, 2);
    vn_write(t->out, VN_FORMAT("\\%c{%.*s}", is_negated ? 'P' : 'p', (int)name.size, name.data));
    return t->in.next[-1] == '}';
}

/* After a backslash. */
static bool translate_escape(translator *t, bool in_class)
{
    if (vn_scan_done(&t->in))
        return false;
    char kind = *t->in.next++;
    if (kind == 'u' || kind == '0')
        return translate_code(t, kind);
    if (kind == 'p' || kind == 'P')
        return translate_property(t, kind == 'P', in_class);
    if (kind == 'N' || (kind == 'b' && skip(t, "{g}")))
        return refuse(t, kind == 'N' ? "\\N" : "\\b{g}");
    if (kind == 'b' || kind == 'B') {
        /* Unlike \w, a boundary knows the letters of all scripts. */
        vn_write(t->out, kind == 'b' ? "(?(?<=" WORD ")(?!" WORD ")|(?=" WORD "))"
                                     : "(?(?<=" WORD ")(?=" WORD ")|(?!" WORD "))");
        return !in_class;
    }

    const char *start = t->in.next - 2;
    if (kind == 'Q')
        take_until(t, "\\E");
    else if (kind == 'x' && skip(t, "{"))
        take_until(t, "}");
    else if (kind == 'c' && !vn_scan_done(&t->in))
        t->in.next++;
    vn_write_bytes(t->out, (vn_bytes){start, (size_t)(t->in.next - start)});
    bool is_whole = t->in.next - start == 2 && kind != '\0';
    if (in_class && is_whole && strchr("dDsSwWhHvV", kind) && skip(t, "-"))
        vn_write(t->out, "\\-");
    return !is_whole || !strchr("CEKgo", kind);
}

/* Whether the class that starts here has inner classes or intersections. */
static bool is_compound_class(translator t)
{
    skip(&t, "]");
    while (!vn_scan_done(&t.in) && !skip(&t, "]")) {
        if (skip(&t, "[") || skip(&t, "&&"))
            return true;
        if (skip(&t, "\\Q"))
            take_until(&t, "\\E");
        else if (!skip(&t, "\\") || !vn_scan_done(&t.in))
            t.in.next++;
    }
    return false;
}

/* Characters and ranges, up to a bracket or &&. A closing bracket that comes first is one. */
static bool translate_members(translator *t)
{
    do {
        char c = vn_scan_peek(&t->in);
        if (vn_scan_done(&t->in) || (skip(t, "\\") && !translate_escape(t, true)))
            return false;
        if (c == '^' || c == ':' || c == ']' || c == '.' || c == '=')
            vn_write(t->out, "\\");
        if (c != '\\')
            vn_write_char(t->out, *t->in.next++);
    } while (vn_scan_peek(&t->in) != '[' && vn_scan_peek(&t->in) != ']' &&
             !vn_starts_with(vn_scan_rest(&t->in), vn_bytes_of("&&")));
    return true;
}

/* After an opening bracket. Unions and intersections become tests that look ahead. */
static bool translate_class(translator *t)
{
    bool is_negated = skip(t, "^");
    if (!is_compound_class(*t)) {
        vn_write(t->out, is_negated ? "[^" : "[");
        bool is_valid = translate_members(t);
        vn_write(t->out, "]");
        return is_valid && skip(t, "]");
    }
    if (!descend(t))
        return false;
    vn_write(t->out, is_negated ? "(?:(?!(?=(*F)" : "(?:(?=(?=(*F)");
    do {
        if (skip(t, "&&")) {
            vn_write(t->out, ")(?=(*F)");
            continue;
        }
        bool is_inner = skip(t, "[");
        vn_write(t->out, is_inner ? "|" : "|[");
        if (!(is_inner ? translate_class(t) : translate_members(t)))
            return false;
        vn_write(t->out, is_inner ? "" : "]");
    } while (!skip(t, "]"));
    vn_write(t->out, "))(?s:.))");
    t->depth--;
    return true;
}

/* After "(?", up to the colon or the closing parenthesis. */
static bool translate_flags(translator *t, unsigned *flags)
{
    bool clears = false;
    for (char c; (c = vn_scan_peek(&t->in)) != ':' && c != ')'; t->in.next++) {
        const char *letter = c ? strchr(flag_letters, c) : NULL;
        if (c == 'd' || c == 'U' || c == 'c')
            return refuse(t, VN_FORMAT("the flag %c", c));
        if (!letter && c != '-')
            return false;
        clears |= c == '-';
        unsigned bit = letter ? 1U << (letter - flag_letters) : 0;
        *flags = clears ? *flags & ~bit : *flags | bit;
        if (c != 'u')
            vn_write(t->out, c == 'x' ? "xx" : (char[]){c, '\0'});
    }
    return true;
}

static bool translate_sequence(translator *t, unsigned flags);

/* After an opening parenthesis. Flags that stand alone change `*outer_flags`. */
static bool translate_group(translator *t, unsigned *outer_flags)
{
    unsigned flags = *outer_flags;
    bool is_special = skip(t, "?");
    char next = vn_scan_peek(&t->in);
    vn_write(t->out, is_special ? "(?" : "(");
    if (next == '*' || next == '\0' || !descend(t))
        return false;
    if (is_special && !strchr("=!<>", next) && !translate_flags(t, &flags))
        return false;
    if (vn_scan_peek(&t->in) == ')')
        *outer_flags = flags;
    bool is_valid = translate_sequence(t, flags) && skip(t, ")");
    vn_write(t->out, ")");
    t->depth--;
    return is_valid;
}

/* What depends on where lines end. NULL if something else comes next. */
static const char *take_line_atom(translator *t, unsigned flags)
{
    if (!(flags & DOT_ALL) && skip(t, "."))
        return "[^\\n\\r" RARE_BREAKS "]";
    if (flags & MULTILINE && skip(t, "^"))
        return "(?=(?:\\A|(?<=[\\n" RARE_BREAKS "])|(?<=\\r)(?!\\n))(?!\\z))";
    if (flags & MULTILINE && skip(t, "$"))
        return "(?=" BREAK "|\\z)";
    return skip(t, "$") || skip(t, "\\Z") ? "(?=" BREAK "?\\z)" : NULL;
}

/* The class is written twice: as it is for ASCII, and minding case for all else. */
static bool translate_class_ignoring_ascii_case(translator *t)
{
    translator again = *t;
    vn_write(t->out, "(?(?=[\\x00-\\x7F])");
    bool is_valid = translate_class(t);
    vn_write(t->out, "|(?-i:");
    is_valid = is_valid && translate_class(&again);
    vn_write(t->out, "))");
    return is_valid;
}

static bool translate_atom(translator *t, unsigned *flags)
{
    /* Without the flag u, Java ignores the case of ASCII letters only. */
    bool folds_ascii = (*flags & (IGNORE_CASE | UNICODE_CASE)) == IGNORE_CASE;
    const char *line_atom = take_line_atom(t, *flags);
    if (line_atom) {
        vn_write(t->out, line_atom);
        return true;
    }
    if (skip(t, "\\"))
        return translate_escape(t, false);
    if (skip(t, "["))
        return folds_ascii ? translate_class_ignoring_ascii_case(t) : translate_class(t);
    if (skip(t, "("))
        return translate_group(t, flags);
    if (*flags & COMMENTS && skip(t, "#")) {
        take_until(t, "\n");
        return true;
    }

    vn_bytes character = vn_utf8_character(vn_scan_rest(&t->in), 0);
    bool keeps_case = folds_ascii && character.size > 1;
    t->in.next += character.size;
    vn_write(t->out, keeps_case ? "(?-i:" : "");
    vn_write_bytes(t->out, character);
    vn_write(t->out, keeps_case ? ")" : "");
    return character.data[0] != '{' || vn_is_digit(vn_scan_peek(&t->in));
}

static bool translate_sequence(translator *t, unsigned flags)
{
    while (!vn_scan_done(&t->in) && vn_scan_peek(&t->in) != ')') {
        if (!translate_atom(t, &flags))
            return false;
    }
    return true;
}

bool vn_regex_translate(vn_bytes pattern, vn_writer *out)
{
    translator t = {vn_scanner_of(pattern), out};
    return translate_sequence(&t, 0) && vn_scan_done(&t.in);
}
