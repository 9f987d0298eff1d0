/* text/number.h - booleans, integers and floats, as Spark reads and prints them.
 *
 * Throughout this folder, parsers ignore blanks around the value. Formatters write at most
 * VN_FORMAT_SIZE bytes and return how many; they add no NUL. */
#ifndef VN_TEXT_NUMBER_H
#define VN_TEXT_NUMBER_H

#include "base/compiler.h"

enum { VN_FORMAT_SIZE = 128 };

/* t, true, y, yes, 1 and their opposites, in any letter case. */
bool vn_parse_boolean(vn_bytes text, bool *out);

/* False also when out of range. With `drop_fraction`, as outside ANSI mode, "1.9" reads as 1. */
bool vn_parse_integer(vn_bytes text, bool drop_fraction, int64_t *out);

/* Java's syntax ("1e3", "1.5f", "0x1p4"), and inf, infinity and nan in any letter case. What is
 * too large reads as infinite, and what is too small as zero. */
bool vn_parse_double(vn_bytes text, double *out);
bool vn_parse_float(vn_bytes text, float *out);

static inline size_t vn_format_word(const char *word, char *out)
{
    size_t size = strlen(word);
    memcpy(out, word, size);
    return size;
}

size_t vn_format_integer(int64_t value, char *out);

/* With leading zeros up to `width` digits. */
size_t vn_format_padded(uint64_t value, int width, char *out);

/* Part of a second, as ".25". Nothing for zero. */
size_t vn_format_fraction(int64_t micros, char *out);

/* As Java's toString: "100.0", "1.0E7", "NaN", "-Infinity". */
size_t vn_format_double(double value, char *out);
size_t vn_format_float(float value, char *out);

/* digits * 10^exponent */
typedef struct {
    int64_t digits;
    int exponent;
} vn_scientific;

/* The digits that vn_format_double prints for a finite value. */
vn_scientific vn_double_digits(double value);

#endif
