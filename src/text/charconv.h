/* text/charconv.h - the C++ library's exact conversions of floats, for number.c alone. */
#ifndef VN_TEXT_CHARCONV_H
#define VN_TEXT_CHARCONV_H

#include <stdbool.h>
#include <stddef.h>

/* Reads all of an unsigned decimal or hexadecimal numeral, rounding once. */
bool vn_charconv_read(const char *text, size_t size, bool is_float, double *out);

/* "d.ddde+xx", in at most 32 bytes, with the fewest digits that read back, but at least two. */
size_t vn_charconv_write(double value, bool is_float, char *out);

#endif
