/* text/picture.c - the number formats of to_number and to_char.
 *
 * A group of digits that starts with 0 is always full. One that starts with 9 may be shorter. */
#include "text/picture.h"

#include "data/type.h"
#include "text/decimal.h"
#include "text/scanner.h"

static bool is_place(char c)
{
    return c == '0' || c == '9';
}

static bool is_separator(char c)
{
    return c == ',' || c == 'G' || c == 'g';
}

static bool is_place_or_separator(char c)
{
    return is_place(c) || is_separator(c);
}

static bool scan_token(vn_scanner *in, const char *token)
{
    size_t size = strlen(token);
    bool is_there = vn_scan_rest(in).size >= size && vn_is_word((vn_bytes){in->next, size}, token);
    in->next += is_there ? size : 0;
    return is_there;
}

static vn_picture_sign scan_sign_token(vn_scanner *in)
{
    if (scan_token(in, "S"))
        return VN_SIGN_ALWAYS;
    return scan_token(in, "MI") ? VN_SIGN_MINUS : VN_SIGN_NONE;
}

vn_status vn_picture_compile(vn_bytes text, vn_picture *out, vn_error *err)
{
    vn_scanner in = vn_scanner_of(text);
    *out = (vn_picture){.leading_sign = scan_sign_token(&in)};
    out->has_dollar = scan_token(&in, "$");
    out->whole = vn_scan_while(&in, is_place_or_separator);
    out->has_point = scan_token(&in, ".") || scan_token(&in, "D");
    out->scale = (int)vn_scan_while(&in, is_place).size;
    out->trailing_sign = scan_token(&in, "PR") ? VN_SIGN_BRACKETS : scan_sign_token(&in);

    const char *shown = VN_FORMAT("'%.*s'", (int)text.size, text.data);
    out->precision = out->scale;
    for (size_t i = 0; i < out->whole.size; i++) {
        bool is_inside = i > 0 && i + 1 < out->whole.size && is_place(out->whole.data[i - 1]);
        if (is_separator(out->whole.data[i]) && !is_inside)
            return VN_RAISE(err, PICTURE_SEPARATORS, shown);
        out->precision += is_place(out->whole.data[i]);
    }
    if (!vn_scan_done(&in) || (out->leading_sign && out->leading_sign == out->trailing_sign))
        return VN_RAISE(err, PICTURE_TOKEN, shown);
    if (out->precision < 1 || out->precision > VN_DECIMAL_MAX_PRECISION)
        return VN_RAISE(err, PICTURE_DIGITS, shown);
    return VN_OK;
}

static bool scan_sign(vn_scanner *in, vn_picture_sign sign)
{
    if (sign == VN_SIGN_ALWAYS)
        return vn_scan_minus(in);
    return sign == VN_SIGN_MINUS && vn_scan_char(in, '-');
}

static bool is_digit_or_blank(char c)
{
    return vn_is_digit(c) || vn_is_blank(c);
}

static bool is_in_whole(char c)
{
    return is_digit_or_blank(c) || c == ',';
}

/* Takes the last group, and the separator before it, off `*text`. */
static vn_bytes take_last_group(vn_bytes *text)
{
    size_t start = text->size;
    while (start > 0 && !is_separator(text->data[start - 1]))
        start--;
    vn_bytes group = {text->data + start, text->size - start};
    text->size = start - (start > 0);
    return group;
}

static size_t count_digits(vn_bytes text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++)
        count += vn_is_digit(text.data[i]);
    return count;
}

static bool groups_fit(vn_bytes places, vn_bytes text)
{
    bool starts_with_comma = text.size > 0 && text.data[0] == ',';
    bool had_comma = false;
    while (places.size > 0) {
        size_t size_before = text.size;
        vn_bytes wanted = take_last_group(&places);
        vn_bytes group = take_last_group(&text);
        size_t count = count_digits(group);
        if (count > wanted.size || (wanted.data[0] == '0' && count < wanted.size))
            return false;
        had_comma = group.size < size_before;
    }
    return text.size == 0 && !(starts_with_comma && had_comma);
}

static void append_digits(vn_bytes text, vn_i128 *value)
{
    for (size_t i = 0; i < text.size; i++)
        *value = vn_is_digit(text.data[i]) ? *value * 10 + (text.data[i] - '0') : *value;
}

bool vn_picture_parse(const vn_picture *picture, vn_bytes text, vn_i128 *out)
{
    vn_scanner in = vn_scanner_of(text);
    bool has_bracket = picture->trailing_sign == VN_SIGN_BRACKETS && vn_scan_char(&in, '<');
    bool is_negative = scan_sign(&in, picture->leading_sign) != has_bracket;
    if (picture->has_dollar && !vn_scan_char(&in, '$'))
        return false;
    vn_bytes whole =
        picture->whole.size > 0 ? vn_scan_while(&in, is_in_whole) : (vn_bytes){in.next};
    vn_bytes fraction = {0};
    if (picture->has_point && vn_scan_char(&in, '.'))
        fraction = vn_scan_while(&in, is_digit_or_blank);
    is_negative ^= scan_sign(&in, picture->trailing_sign);
    if (has_bracket && !vn_scan_char(&in, '>'))
        return false;
    vn_scan_while(&in, vn_is_blank);

    size_t n_decimals = count_digits(fraction);
    if (!vn_scan_done(&in) || !groups_fit(picture->whole, whole) ||
        n_decimals > (size_t)picture->scale || count_digits(whole) + n_decimals == 0)
        return false;
    *out = 0;
    append_digits(whole, out);
    append_digits(fraction, out);
    *out *= (is_negative ? -1 : 1) * vn_powers_of_ten[(size_t)picture->scale - n_decimals];
    return true;
}

/* No picture is longer than its 38 digits, their separators, and two signs. */
typedef struct {
    char text[VN_FORMAT_SIZE];
    size_t size;
} line;

static char last_of(const line *out)
{
    return out->size > 0 ? out->text[out->size - 1] : (char)0;
}

/* Adds `c` before any of the characters `past` at the end. */
static void insert(line *out, char c, const char *past)
{
    size_t at = out->size++;
    for (; at > 0 && strchr(past, out->text[at - 1]); at--)
        out->text[at] = out->text[at - 1];
    out->text[at] = c;
}

/* A sign moves along with the padding, so that it stays next to the digits. */
static void add(line *out, char c)
{
    insert(out, c, c == ' ' ? "+-<" : "");
}

static void add_sign(line *out, vn_picture_sign sign, bool is_negative)
{
    if (sign == VN_SIGN_NONE)
        return;
    if (is_negative || sign == VN_SIGN_ALWAYS) {
        insert(out, sign == VN_SIGN_BRACKETS ? '>' : (is_negative ? '-' : '+'), " ");
        return;
    }
    insert(out, ' ', "");
    if (sign == VN_SIGN_BRACKETS)
        insert(out, ' ', "");
}

/* One character for each of the picture's digits: leading zeros are spaces. */
static void lay_out_digits(const vn_picture *picture, vn_i128 magnitude, int scale, char *digits)
{
    int shift = picture->scale - scale;
    bool is_exact = shift >= 0 || magnitude % vn_powers_of_ten[-shift] == 0;
    memset(digits, '#', (size_t)picture->precision);
    if (!is_exact || !vn_decimal_shift(magnitude, shift, picture->precision, &magnitude))
        return;
    for (int i = picture->precision - 1; i >= 0; i--) {
        bool is_padding = magnitude == 0 && i < picture->precision - picture->scale;
        digits[i] = is_padding ? (char)' ' : (char)('0' + magnitude % 10);
        magnitude /= 10;
    }
}

void vn_picture_format(const vn_picture *picture, vn_i128 unscaled, int scale, vn_writer *out)
{
    char digits[VN_DECIMAL_MAX_PRECISION];
    lay_out_digits(picture, unscaled < 0 ? -unscaled : unscaled, scale, digits);
    line result = {0};
    if (picture->trailing_sign == VN_SIGN_BRACKETS && unscaled < 0)
        add(&result, '<');
    add_sign(&result, picture->leading_sign, unscaled < 0);
    if (picture->has_dollar)
        add(&result, '$');

    const char *next = digits;
    bool is_full = false;
    for (size_t i = 0; i < picture->whole.size; i++) {
        char place = picture->whole.data[i];
        if (i == 0 || is_separator(picture->whole.data[i - 1]))
            is_full = place == '0';
        if (is_separator(place)) {
            add(&result, vn_is_digit(last_of(&result)) ? ',' : ' ');
        } else {
            add(&result, is_full && *next == ' ' ? (char)'0' : *next);
            next++;
        }
    }
    if (picture->has_point) {
        if (last_of(&result) == ' ')
            result.text[result.size - 1] = '0';
        insert(&result, picture->scale > 0 ? '.' : ' ', "");
    }
    for (int i = 0; i < picture->scale; i++)
        add(&result, *next++);
    add_sign(&result, picture->trailing_sign, unscaled < 0);
    vn_write_bytes(out, (vn_bytes){result.text, result.size});
}
