/* text/positional.h - a number's digits, laid out around the point. */
#ifndef VN_TEXT_POSITIONAL_H
#define VN_TEXT_POSITIONAL_H

#include "text/decimal.h"
#include "text/writer.h"

typedef struct {
    int64_t min_whole_digits;
    int64_t min_decimals;
    int64_t group_size; /* 0 for no commas */
} vn_digit_layout;

/* Writes magnitude * 10^exponent. Zeros at the end are left out, beyond the decimals asked for. */
static inline void vn_write_positional(vn_writer *out, vn_i128 magnitude, int64_t exponent,
                                       vn_digit_layout layout)
{
    for (; exponent < 0 && magnitude % 10 == 0; exponent++)
        magnitude /= 10;
    char digits[VN_FORMAT_SIZE];
    int64_t size = magnitude == 0 ? 0 : (int64_t)vn_format_decimal(magnitude, 0, digits);
    int64_t n_decimals = VN_MAX(-exponent, layout.min_decimals);
    int64_t n_whole = VN_MAX(size + exponent, layout.min_whole_digits);
    n_whole += n_whole == 0 && n_decimals == 0;
    for (int64_t power = n_whole - 1; power >= -n_decimals && out->status == VN_OK; power--) {
        int64_t at = size + exponent - 1 - power;
        vn_write(out, power == -1 ? "." : "");
        vn_write_char(out, at >= 0 && at < size ? digits[at] : (char)'0');
        vn_write(out, power > 0 && layout.group_size && power % layout.group_size == 0 ? "," : "");
    }
}

#endif
