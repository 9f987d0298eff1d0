/* text/decimal.c - decimals to and from text, and from one scale to another. */
#include "text/decimal.h"

#include "data/type.h"
#include "text/scanner.h"

#define E13 INT64_C(10000000000000)
#define THIRTEEN_POWERS_FROM(x)                                                                    \
    (x), (x) * 10, (x) * 100, (x) * 1000, (x) * 10000, (x) * 100000, (x) * 1000000,                \
        (x) * 10000000, (x) * 100000000, (x) * 1000000000, (x) * 10000000000, (x) * 100000000000,  \
        (x) * 1000000000000

const vn_i128 vn_powers_of_ten[39] = {
    THIRTEEN_POWERS_FROM((vn_i128)1),
    THIRTEEN_POWERS_FROM((vn_i128)E13),
    THIRTEEN_POWERS_FROM(E13 * (vn_i128)E13),
};

bool vn_decimal_shift(vn_i128 unscaled, int shift, int precision, vn_i128 *out)
{
    if (unscaled == 0 || shift < -VN_DECIMAL_MAX_PRECISION) {
        *out = 0;
        return true;
    }
    if (shift >= 0) {
        if (shift > precision || !vn_decimal_fits(unscaled, precision - shift))
            return false;
        *out = unscaled * vn_powers_of_ten[shift];
        return true;
    }
    vn_i128 half = vn_powers_of_ten[-shift] / 2;
    *out = (unscaled + (unscaled < 0 ? -half : half)) / vn_powers_of_ten[-shift];
    return vn_decimal_fits(*out, precision);
}

/* The value is 0.DIGITS * 10^point, where the digits are `head` and then `tail`. */
typedef struct {
    bool is_negative;
    vn_bytes head;
    vn_bytes tail;
    int64_t point;
    int64_t scale;
} numeral;

static vn_bytes without_leading_zeros(vn_bytes digits)
{
    while (digits.size > 0 && digits.data[0] == '0')
        digits = (vn_bytes){digits.data + 1, digits.size - 1};
    return digits;
}

static bool scan_exponent(vn_scanner *in, int64_t *out)
{
    *out = 0;
    if (!vn_scan_char(in, 'e') && !vn_scan_char(in, 'E'))
        return true;
    bool is_negative = vn_scan_minus(in);
    if (!vn_parse_integer(vn_scan_while(in, vn_is_digit), false, out) || *out > INT32_MAX)
        return false;
    *out = is_negative ? -*out : *out;
    return true;
}

static bool read_numeral(vn_bytes text, numeral *out)
{
    vn_scanner in = vn_scanner_of(vn_trim_blanks(text));
    *out = (numeral){.is_negative = vn_scan_minus(&in)};
    out->head = vn_scan_while(&in, vn_is_digit);
    if (vn_scan_char(&in, '.'))
        out->tail = vn_scan_while(&in, vn_is_digit);
    int64_t exponent;
    if (out->head.size + out->tail.size == 0 || !scan_exponent(&in, &exponent))
        return false;

    out->scale = (int64_t)out->tail.size - exponent;
    out->head = without_leading_zeros(out->head);
    if (out->head.size == 0)
        out->tail = without_leading_zeros(out->tail);
    if (out->head.size + out->tail.size == 0)
        out->head = vn_bytes_of("0");
    out->point = (int64_t)(out->head.size + out->tail.size) - out->scale;
    return vn_scan_done(&in);
}

static int digit_at(const numeral *number, int64_t index)
{
    if (index < 0 || (size_t)index >= number->head.size + number->tail.size)
        return 0;
    size_t at = (size_t)index;
    if (at < number->head.size)
        return number->head.data[at] - '0';
    return number->tail.data[at - number->head.size] - '0';
}

vn_decimal_parse vn_parse_decimal(vn_bytes text, int precision, int scale, vn_i128 *out)
{
    numeral number;
    if (!read_numeral(text, &number))
        return VN_DECIMAL_MALFORMED;
    if (number.point > VN_DECIMAL_MAX_PRECISION)
        return VN_DECIMAL_TOO_LARGE;

    int64_t n_kept = number.point + scale;
    if (n_kept > precision && digit_at(&number, 0) != 0)
        return VN_DECIMAL_OVERFLOW;
    vn_i128 magnitude = 0;
    for (int64_t i = 0; i < n_kept; i++)
        magnitude = magnitude * 10 + digit_at(&number, i);
    magnitude += digit_at(&number, n_kept) >= 5;
    *out = number.is_negative ? -magnitude : magnitude;
    return vn_decimal_fits(magnitude, precision) ? VN_DECIMAL_PARSED : VN_DECIMAL_OVERFLOW;
}

bool vn_decimal_shape(vn_bytes text, int *precision, int *scale)
{
    numeral number;
    if (!read_numeral(text, &number))
        return false;
    int64_t n_after = VN_MAX(number.scale, 0);
    int64_t n_all = VN_MAX(number.point, 0) + n_after;
    *precision = (int)VN_MIN(n_all, INT32_MAX);
    *scale = (int)VN_MIN(n_after, INT32_MAX);
    return true;
}

/* With leading zeros up to `width` digits. */
static size_t format_magnitude(vn_i128 value, int width, char *out)
{
    vn_u128 magnitude = value < 0 ? -(vn_u128)value : (vn_u128)value;
    if (magnitude <= UINT64_MAX)
        return vn_format_padded((uint64_t)magnitude, width, out);
    vn_u128 split = (vn_u128)vn_powers_of_ten[19];
    size_t size = vn_format_padded((uint64_t)(magnitude / split), width - 19, out);
    return size + vn_format_padded((uint64_t)(magnitude % split), 19, out + size);
}

size_t vn_format_decimal(vn_i128 unscaled, int scale, char *out)
{
    size_t size = 0;
    if (unscaled < 0)
        out[size++] = '-';
    size += format_magnitude(unscaled, scale + 1, out + size);
    if (scale == 0)
        return size;
    char *point = out + size - scale;
    memmove(point + 1, point, (size_t)scale);
    *point = '.';
    return size + 1;
}

size_t vn_format_decimal_scientific(vn_i128 unscaled, int scale, char *out)
{
    int n_digits = (int)format_magnitude(unscaled, 1, out);
    int exponent = n_digits - 1 - scale;
    if (exponent >= -6)
        return vn_format_decimal(unscaled, scale, out);
    size_t size = vn_format_decimal(unscaled, n_digits - 1, out);
    out[size++] = 'E';
    return size + vn_format_integer(exponent, out + size);
}

/* In both of these, a quotient of two exact operands is rounded only once. */

double vn_decimal_to_double(vn_i128 unscaled, int scale)
{
    if (vn_decimal_fits(unscaled, 15) && scale <= 18)
        return (double)(int64_t)unscaled / (double)(int64_t)vn_powers_of_ten[scale];
    char text[VN_FORMAT_SIZE];
    double value = 0;
    vn_parse_double((vn_bytes){text, vn_format_decimal(unscaled, scale, text)}, &value);
    return value;
}

float vn_decimal_to_float(vn_i128 unscaled, int scale)
{
    if (vn_decimal_fits(unscaled, 7) && scale <= 10)
        return (float)(int64_t)unscaled / (float)(int64_t)vn_powers_of_ten[scale];
    char text[VN_FORMAT_SIZE];
    float value = 0;
    vn_parse_float((vn_bytes){text, vn_format_decimal(unscaled, scale, text)}, &value);
    return value;
}
