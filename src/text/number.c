/* text/number.c - booleans, integers and floats, as Spark reads and prints them. */
#include "text/number.h"

#include "text/charconv.h"
#include "text/scanner.h"

#include <float.h>
#include <math.h>

bool vn_parse_boolean(vn_bytes text, bool *out)
{
    static const char *const words[] = {"false", "true", "f", "t", "no", "yes", "n", "y", "0", "1"};
    text = vn_trim_blanks(text);
    for (size_t i = 0; i < VN_COUNT_OF(words); i++) {
        if (vn_is_word(text, words[i])) {
            *out = i % 2;
            return true;
        }
    }
    return false;
}

bool vn_parse_integer(vn_bytes text, bool drop_fraction, int64_t *out)
{
    vn_scanner in = vn_scanner_of(vn_trim_blanks(text));
    bool is_negative = vn_scan_minus(&in);
    if (vn_scan_done(&in))
        return false;

    int64_t negated = 0; /* there is one more negative number than positive */
    while (vn_is_digit(vn_scan_peek(&in))) {
        if (__builtin_mul_overflow(negated, 10, &negated) ||
            __builtin_sub_overflow(negated, *in.next++ - '0', &negated))
            return false;
    }
    if (drop_fraction && vn_scan_char(&in, '.'))
        vn_scan_while(&in, vn_is_digit);
    return vn_scan_done(&in) && !__builtin_mul_overflow(negated, is_negative ? 1 : -1, out);
}

static bool parse_magnitude(vn_bytes text, bool is_float, double *out)
{
    char last = (char)(text.data[text.size - 1] | 0x20);
    if (last == 'f' || last == 'd')
        text.size--;
    bool is_hexadecimal = text.size > 1 && (text.data[1] | 0x20) == 'x';
    if (is_hexadecimal && !memchr(text.data, 'p', text.size) && !memchr(text.data, 'P', text.size))
        return false;
    return vn_charconv_read(text.data, text.size, is_float, out);
}

static bool parse_real(vn_bytes text, bool is_float, double *out)
{
    text = vn_trim_blanks(text);
    vn_scanner in = vn_scanner_of(text);
    bool is_negative = vn_scan_minus(&in);
    vn_bytes rest = vn_scan_rest(&in);

    if (vn_is_digit(vn_scan_peek(&in)) || vn_scan_peek(&in) == '.') {
        if (!parse_magnitude(rest, is_float, out))
            return false;
    } else if (vn_is_word(rest, "inf") || vn_is_word(rest, "infinity")) {
        *out = INFINITY;
    } else {
        /* After a sign, only Java's own spelling counts. */
        *out = NAN;
        return vn_is_word(text, "nan") || (rest.size == 3 && memcmp(rest.data, "NaN", 3) == 0);
    }
    *out = is_negative ? -*out : *out;
    return true;
}

bool vn_parse_double(vn_bytes text, double *out)
{
    return parse_real(text, false, out);
}

bool vn_parse_float(vn_bytes text, float *out)
{
    double value = 0;
    bool is_valid = parse_real(text, true, &value);
    *out = (float)value;
    return is_valid;
}

size_t vn_format_padded(uint64_t value, int width, char *out)
{
    int size = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        size++;
    size = VN_MAX(size, width);
    for (int i = size - 1; i >= 0; i--) {
        out[i] = (char)('0' + value % 10);
        value /= 10;
    }
    return (size_t)size;
}

size_t vn_format_integer(int64_t value, char *out)
{
    if (value >= 0)
        return vn_format_padded((uint64_t)value, 1, out);
    *out = '-';
    return 1 + vn_format_padded(-(uint64_t)value, 1, out + 1);
}

static vn_scientific shortest_digits(double magnitude, bool is_float)
{
    char text[32];
    vn_scanner in = vn_scanner_of((vn_bytes){text, vn_charconv_write(magnitude, is_float, text)});
    vn_scientific result = {.digits = *in.next++ - '0'};
    vn_scan_char(&in, '.');
    while (!vn_scan_char(&in, 'e')) {
        result.digits = result.digits * 10 + (*in.next++ - '0');
        result.exponent--;
    }

    int64_t exponent = 0;
    vn_parse_integer(vn_scan_rest(&in), false, &exponent);
    result.exponent += (int)exponent;
    return result;
}

/* Java 17 prints a whole number below 2^63 in full, except for the digits that are worth less
 * than a quarter of the gap to the next float: 2^31 is 2.14748365E9, not 2.1474836E9. */
static vn_scientific whole_digits(double magnitude, bool is_float)
{
    int gap_bits =
        magnitude < 1 ? 0 : ilogb(magnitude) - (is_float ? FLT_MANT_DIG : DBL_MANT_DIG) + 1;
    int64_t quarter_gap = gap_bits > 2 ? INT64_C(1) << (gap_bits - 2) : 0;
    int64_t unit = 1;
    int exponent = 0;
    for (; unit * 10 <= quarter_gap; exponent++)
        unit *= 10;
    return (vn_scientific){((int64_t)magnitude + unit / 2) / unit, exponent};
}

/* The digits end in no zero, unless they are zero. */
static vn_scientific magnitude_digits(double magnitude, bool is_float)
{
    bool is_whole = magnitude < 0x1p63 && (double)(int64_t)magnitude == magnitude;
    vn_scientific result =
        is_whole ? whole_digits(magnitude, is_float) : shortest_digits(magnitude, is_float);
    while (result.digits != 0 && result.digits % 10 == 0) {
        result.digits /= 10;
        result.exponent++;
    }
    return result;
}

vn_scientific vn_double_digits(double value)
{
    vn_scientific result = magnitude_digits(fabs(value), false);
    result.digits = value < 0 ? -result.digits : result.digits;
    return result;
}

/* Puts the point after `point` of the digits, with zeros so that a digit is on either side. */
static char *write_with_point(vn_bytes digits, int point, char *out)
{
    int end = VN_MAX((int)digits.size, point + 1);
    for (int i = VN_MIN(0, point - 1); i < end; i++) {
        if (i == point)
            *out++ = '.';
        *out++ = i >= 0 && i < (int)digits.size ? digits.data[i] : (char)'0';
    }
    return out;
}

static size_t format_real(double value, bool is_float, char *out)
{
    if (isnan(value))
        return vn_format_word("NaN", out);
    char *next = out;
    if (signbit(value))
        *next++ = '-';
    if (isinf(value))
        return (size_t)(next - out) + vn_format_word("Infinity", next);

    vn_scientific number = magnitude_digits(fabs(value), is_float);
    char storage[VN_FORMAT_SIZE];
    vn_bytes digits = {storage, vn_format_integer(number.digits, storage)};
    int point = value == 0 ? 1 : (int)digits.size + number.exponent;
    if (point >= -2 && point <= 7)
        return (size_t)(write_with_point(digits, point, next) - out);
    next = write_with_point(digits, 1, next);
    *next++ = 'E';
    return (size_t)(next - out) + vn_format_integer(point - 1, next);
}

size_t vn_format_double(double value, char *out)
{
    return format_real(value, false, out);
}

size_t vn_format_float(float value, char *out)
{
    return format_real(value, true, out);
}

size_t vn_format_fraction(int64_t micros, char *out)
{
    if (micros == 0)
        return 0;
    *out = '.';
    size_t size = 1 + vn_format_padded((uint64_t)micros, 6, out + 1);
    while (out[size - 1] == '0')
        size--;
    return size;
}
