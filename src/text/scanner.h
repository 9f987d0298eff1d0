/* text/scanner.h - a cursor over bytes, for the small parsers of this folder. ASCII only. */
#ifndef VN_TEXT_SCANNER_H
#define VN_TEXT_SCANNER_H

#include "base/compiler.h"

#include <strings.h>

typedef struct {
    const char *next;
    const char *end;
} vn_scanner;

static inline bool vn_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool vn_is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

/* Space or a control character: what casts ignore around a value. */
static inline bool vn_is_blank(char c)
{
    return (unsigned char)c <= ' ' || c == 0x7F;
}

static inline vn_bytes vn_trim_blanks(vn_bytes text)
{
    while (text.size > 0 && vn_is_blank(text.data[0]))
        text = (vn_bytes){text.data + 1, text.size - 1};
    while (text.size > 0 && vn_is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

/* In any letter case. */
static inline bool vn_is_word(vn_bytes text, const char *word)
{
    return text.size == strlen(word) && strncasecmp(text.data, word, text.size) == 0;
}

static inline vn_scanner vn_scanner_of(vn_bytes text)
{
    return (vn_scanner){text.data, text.data + text.size};
}

static inline bool vn_scan_done(const vn_scanner *in)
{
    return in->next == in->end;
}

static inline vn_bytes vn_scan_rest(const vn_scanner *in)
{
    return (vn_bytes){in->next, (size_t)(in->end - in->next)};
}

/* NUL at the end. */
static inline char vn_scan_peek(const vn_scanner *in)
{
    return vn_scan_done(in) ? (char)0 : *in->next;
}

/* Steps over `c` if it comes next. */
static inline bool vn_scan_char(vn_scanner *in, char c)
{
    if (vn_scan_done(in) || *in->next != c)
        return false;
    in->next++;
    return true;
}

/* Steps over a sign, and says whether it was a minus. */
static inline bool vn_scan_minus(vn_scanner *in)
{
    return !vn_scan_char(in, '+') && vn_scan_char(in, '-');
}

static inline vn_bytes vn_scan_while(vn_scanner *in, bool (*wanted)(char))
{
    const char *start = in->next;
    while (!vn_scan_done(in) && wanted(*in->next))
        in->next++;
    return (vn_bytes){start, (size_t)(in->next - start)};
}

/* Reads at least `least` digits and stops after `most`, which is at most 18. */
static inline bool vn_scan_digits(vn_scanner *in, int least, int most, int64_t *out)
{
    int count = 0;
    for (*out = 0; count < most && vn_is_digit(vn_scan_peek(in)); count++)
        *out = *out * 10 + (*in->next++ - '0');
    return count >= least;
}

/* The digits after a second's point, in microseconds. Further digits are dropped. */
static inline int64_t vn_fraction_micros(vn_bytes digits)
{
    int64_t micros = 0;
    for (size_t i = 0; i < 6; i++)
        micros = micros * 10 + (i < digits.size ? digits.data[i] - '0' : 0);
    return micros;
}

#endif
