/* functions/scalar/format_string.c - Java's String.format: %[index$][flags][width][.precision]c. */
#include "functions/cast.h"
#include "functions/form.h"
#include "functions/result.h"
#include "functions/temporal.h"
#include "text/positional.h"
#include "text/scanner.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <ctype.h>
#include <math.h>

typedef struct {
    vn_bytes source;
    int64_t index; /* from 1; negative for the next in line */
    vn_bytes flags;
    int64_t width;
    int64_t precision; /* negative for none */
    char conversion;   /* in lower case */
    bool is_upper;
} specifier;

static bool is_flag(char c)
{
    return c != '\0' && strchr("-#+ 0,(<", c);
}

static bool has_flag(const specifier *s, char flag)
{
    return memchr(s->flags.data, flag, s->flags.size) != NULL;
}

static vn_status refuse(const specifier *s, const char *problem, vn_error *err)
{
    return VN_RAISE(err, FORMAT_SPECIFIER, VN_FORMAT("%.*s", (int)s->source.size, s->source.data),
                    problem);
}

/* After a percent sign. */
static vn_status scan_specifier(vn_scanner *in, specifier *out, vn_error *err)
{
    *out = (specifier){.source.data = in->next - 1, .precision = -1};
    vn_scanner ahead = *in;
    if (vn_scan_digits(&ahead, 1, 9, &out->index) && vn_scan_char(&ahead, '$'))
        *in = ahead;
    else
        out->index = -1;
    out->flags = vn_scan_while(in, is_flag);
    vn_scan_digits(in, 0, 9, &out->width);
    bool is_valid = !vn_scan_char(in, '.') || vn_scan_digits(in, 1, 9, &out->precision);
    char letter = vn_scan_done(in) ? (char)0 : *in->next++;
    out->conversion = (char)tolower((unsigned char)letter);
    out->is_upper = out->conversion != letter;
    out->source.size = (size_t)(in->next - out->source.data);

    if (out->index == 0)
        return VN_RAISE(err, FORMAT_INDEX_ZERO);
    if (letter != '\0' && (strchr("aght", out->conversion) || has_flag(out, '#')))
        return VN_RAISE(
            err, UNSUPPORTED,
            VN_FORMAT("%.*s in format_string", (int)out->source.size, out->source.data));
    if (!is_valid || letter == '\0' || !strchr("sSbBcCdoxXfeEn%", letter))
        return refuse(out, "is no specifier", err);
    if (out->width == 0 && (has_flag(out, '-') || has_flag(out, '0')))
        return refuse(out, "needs a width", err);
    return VN_OK;
}

static void write_sign(const specifier *s, bool is_negative, vn_writer *out)
{
    if (is_negative)
        vn_write(out, has_flag(s, '(') ? "(" : "-");
    else if (has_flag(s, '+') || has_flag(s, ' '))
        vn_write(out, has_flag(s, '+') ? "+" : " ");
}

/* Java rounds the digits that it would print, half up, and not the exact value. */
static void write_finite(const specifier *s, double magnitude, vn_writer *out)
{
    vn_scientific printed = vn_double_digits(magnitude);
    int64_t precision = s->precision < 0 ? 6 : s->precision;
    vn_i128 digits = printed.digits;
    int n_digits = (int)vn_format_integer(printed.digits, (char[VN_FORMAT_SIZE]){0});
    int power = s->conversion == 'e' && digits != 0 ? printed.exponent + n_digits - 1 : 0;
    int64_t exponent = printed.exponent - power;
    if (-exponent > precision) {
        vn_decimal_shift(digits, (int)(exponent + precision), VN_DECIMAL_MAX_PRECISION, &digits);
        exponent = -precision;
        if (s->conversion == 'e' && digits == vn_powers_of_ten[precision + 1]) {
            digits /= 10;
            power++;
        }
    }
    vn_write_positional(out, digits, exponent,
                        (vn_digit_layout){1, precision, 3 * has_flag(s, ',')});
    if (s->conversion == 'e')
        vn_write(out, VN_FORMAT("e%+03d", power));
}

static void write_number(const specifier *s, const vn_value *value, vn_writer *out)
{
    bool is_real = vn_type_is_floating(value->type);
    if (is_real && isnan(value->real)) {
        vn_write(out, "NaN");
        return;
    }
    bool is_negative = is_real ? signbit(value->real) : value->integer < 0;
    write_sign(s, is_negative, out);
    if (!is_real)
        vn_write_positional(out, (vn_i128)value->integer * (is_negative ? -1 : 1), 0,
                            (vn_digit_layout){1, 0, 3 * has_flag(s, ',')});
    else if (isinf(value->real))
        vn_write(out, "Infinity");
    else
        write_finite(s, fabs(value->real), out);
    vn_write(out, is_negative && has_flag(s, '(') ? ")" : "");
}

static vn_status write_text(const vn_invocation *call, const specifier *s, const vn_value *value,
                            vn_writer *out)
{
    vn_bytes text = vn_bytes_of("null");
    if (s->conversion == 'b') {
        bool is_false = value->is_null || (value->type->id == VN_TYPE_BOOLEAN && !value->integer);
        text = vn_bytes_of(is_false ? "false" : "true");
    } else if (!value->is_null && value->type->id == VN_TYPE_STRING) {
        text = value->bytes;
    } else if (!value->is_null) {
        VN_TRY(
            vn_value_text(call->scratch->arena, call->bound->environment, value, &text, call->err));
    }
    if (s->is_upper && !vn_is_ascii(text))
        return VN_RAISE(call->err, UNSUPPORTED, "%S in format_string for text that is not ASCII");
    text.size = s->precision < 0 ? text.size : vn_utf8_offset(text, (size_t)s->precision);
    vn_write_bytes(out, text);
    return VN_OK;
}

static vn_status write_argument(const vn_invocation *call, const specifier *s, vn_value value,
                                vn_writer *out)
{
    /* Spark hands Java the days or microseconds that it keeps inside. */
    if (vn_type_is_datetime(value.type) || vn_type_is_ansi_interval(value.type))
        value.type = value.type->layout == VN_LAYOUT_I32 ? VN_TYPE(INT) : VN_TYPE(BIGINT);
    if (value.is_null || s->conversion == 's' || s->conversion == 'b')
        return write_text(call, s, &value, out);

    bool wants_real = s->conversion == 'f' || s->conversion == 'e';
    if (wants_real ? !vn_type_is_floating(value.type) : !vn_type_is_integral(value.type))
        return refuse(s, wants_real ? "needs a FLOAT or a DOUBLE" : "needs an integer", call->err);
    if (s->conversion == 'c') {
        if (value.integer < 0 || value.integer > 0x10FFFF)
            return refuse(s, "needs a code point", call->err);
        vn_write_code_point(out, (int32_t)value.integer);
    } else if (s->conversion == 'x' || s->conversion == 'o') {
        uint64_t mask = UINT64_MAX >> (64 - 8 * vn_layout_width(value.type->layout));
        vn_write(out,
                 VN_FORMAT(s->conversion == 'x' ? "%lx" : "%lo", (uint64_t)value.integer & mask));
    } else {
        write_number(s, &value, out);
    }
    return VN_OK;
}

/* Gives what has been written since `start` its letter case and its width. */
static void justify(const specifier *s, size_t start, vn_writer *out)
{
    size_t size = out->size - start;
    size_t length = vn_utf8_length(vn_bytes_from(vn_written(out), start));
    size_t missing = (size_t)VN_MAX(s->width - (int64_t)length, 0);
    if (!vn_write_space(out, missing))
        return;
    char *text = (char *)out->buffer->data + start;
    size_t n_signs = size > 0 && strchr("+-( ", text[0]);
    bool is_word = size > n_signs && text[n_signs] != '\0' && strchr("NIn", text[n_signs]);
    bool pads_zeros = has_flag(s, '0') && !is_word;
    for (size_t i = 0; s->is_upper && i < size; i++)
        text[i] = vn_is_letter(text[i]) ? (char)(text[i] & ~0x20) : text[i];

    size_t at = has_flag(s, '-') ? size : pads_zeros * n_signs;
    memmove(text + at + missing, text + at, size - at);
    memset(text + at, pads_zeros ? '0' : ' ', missing);
}

static vn_status write_all(const vn_invocation *call, size_t row, vn_writer *out)
{
    int64_t n_in_line = 0;
    int64_t index = 0;
    for (vn_scanner in = vn_scanner_of(VN_AT(0, vn_bytes)); !vn_scan_done(&in);) {
        if (!vn_scan_char(&in, '%')) {
            vn_write_char(out, *in.next++);
            continue;
        }
        specifier s;
        VN_TRY(scan_specifier(&in, &s, call->err));
        size_t start = out->size;
        if (s.conversion == '%' || s.conversion == 'n') {
            vn_write(out, s.conversion == 'n' ? "\n" : "%");
        } else {
            if (!has_flag(&s, '<'))
                index = s.index > 0 ? s.index : ++n_in_line;
            if (index < 1 || (size_t)index >= call->n_arguments)
                return refuse(&s, "has no argument", call->err);
            VN_TRY(write_argument(call, &s, VN_AT(index, vn_value), out));
        }
        VN_TRY(out->status);
        justify(&s, start, out);
    }
    return VN_OK;
}

static vn_outcome format_string(const vn_invocation *call, size_t row, vn_bytes *out)
{
    if (vn_vector_is_null(&call->arguments[0], row))
        return VN_NULL;
    vn_writer writer = vn_result_writer(call);
    return write_all(call, row, &writer) == VN_OK ? vn_give_written(call, &writer, out) : VN_FAULT;
}

/* For the others Spark prints the names and addresses of its own objects. */
static vn_status check_arguments(VN_MAYBE_UNUSED vn_arena *arena,
                                 VN_MAYBE_UNUSED const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    for (size_t i = 1; i < site->n_arguments; i++) {
        const vn_type *type = site->arguments[i].type;
        if (vn_type_is_nested(type) || type->id == VN_TYPE_BINARY)
            return VN_RAISE(err, UNSUPPORTED, "binary and nested arguments of format_string");
    }
    out->nullable = site->arguments[0].nullable;
    return VN_OK;
}

VN_KERNEL_N(format_string, vn_bytes)

const vn_function vn_format_string_functions[] = {
    {"format_string", VN_CAN_FAIL,
     VN_FORMS({"string, any... -> string", format_string_kernel, .resolve = check_arguments,
               .bind = vn_bind_buffer}),
     .aliases = "printf", .example = "format_string('%s: %05.1f', 'pi', 3.14D)",
     .answer = "pi: 003.1"},
    {0},
};
