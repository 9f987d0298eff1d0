/* functions/scalar/number_format.c - numbers to and from text, in a format that the user gives. */
#include "functions/exact.h"
#include "functions/form.h"
#include "functions/result.h"
#include "text/picture.h"
#include "text/positional.h"
#include "text/scanner.h"

#include <math.h>

/* The second argument. If that is NULL, no row is ever looked at. */
static vn_status compile_picture(vn_arena *arena, const vn_call_site *site, vn_picture *out,
                                 vn_error *err)
{
    const vn_value *format = site->arguments[1].constant;
    *out = (vn_picture){.precision = 10};
    if (format->is_null)
        return VN_OK;
    if (format->type->id != VN_TYPE_STRING)
        return vn_raise_argument_type(arena, site, 1, "\"STRING\"", err);
    return vn_picture_compile(format->bytes, out, err);
}

static vn_status resolve_picture(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    vn_picture picture;
    VN_TRY(compile_picture(arena, site, &picture, err));
    if (!out->type)
        out->type = vn_decimal_type(arena, picture.precision, picture.scale);
    return VN_OK;
}

typedef struct {
    vn_picture picture;
    vn_buffer *buffer;
} picture_state;

static vn_status bind_picture(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                              vn_error *err)
{
    picture_state *state = VN_NEW(arena, picture_state);
    state->buffer = vn_buffer_new(arena);
    bound->state = state;
    return compile_picture(arena, site, &state->picture, err);
}

static vn_outcome to_number(const vn_invocation *call, vn_bytes text, vn_bytes format, vn_i128 *out)
{
    const picture_state *state = call->state;
    if (vn_picture_parse(&state->picture, text, out))
        return VN_VALUE;
    if (call->mode == VN_MODE_TRY)
        return VN_NULL;
    return VN_FAIL(call, PICTURE_MISMATCH, VN_FORMAT("%.*s", (int)text.size, text.data),
                   VN_FORMAT("%.*s", (int)format.size, format.data));
}

static vn_outcome to_char(const vn_invocation *call, vn_i128 unscaled, vn_bytes *out)
{
    const picture_state *state = call->state;
    vn_writer writer = vn_writer_on(state->buffer, call->err);
    vn_picture_format(&state->picture, unscaled, call->arguments[0].type->scale, &writer);
    return vn_give_written(call, &writer, out);
}

static vn_status resolve_binary(VN_MAYBE_UNUSED vn_arena *arena,
                                VN_MAYBE_UNUSED const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out, vn_error *err)
{
    static const char *const formats[][2] = {
        {"hex", "hex($1)"}, {"base64", "base64($1)"}, {"utf-8", "decode($1, 'utf-8')"}};
    const vn_value *format = site->arguments[1].constant;
    for (size_t i = 0; i < VN_COUNT_OF(formats); i++) {
        if (!format->is_null && format->type->id == VN_TYPE_STRING &&
            vn_is_word(vn_trim_blanks(format->bytes), formats[i][0]))
            out->sql = formats[i][1];
    }
    return out->sql ? VN_OK : VN_RAISE(err, TO_CHAR_BINARY_FORMAT, site->function->name);
}

/* The part of Java's DecimalFormat that places digits, such as "#,##0.0#". */
typedef struct {
    vn_digit_layout layout;
    int64_t max_decimals;
    bool ends_in_point;
} decimal_format;

static int64_t scan_run(vn_scanner *in, char c)
{
    int64_t count = 0;
    while (vn_scan_char(in, c))
        count++;
    return count;
}

static bool read_decimal_format(vn_bytes text, decimal_format *out)
{
    vn_scanner in = vn_scanner_of(text.size > 0 ? text : vn_bytes_of("#,##0"));
    *out = (decimal_format){0};
    int64_t n_optional = 0;
    bool has_comma = false;
    for (bool goes_on = true; goes_on;) {
        int64_t optional = out->layout.min_whole_digits == 0 ? scan_run(&in, '#') : 0;
        int64_t required = scan_run(&in, '0');
        n_optional += optional;
        out->layout.min_whole_digits += required;
        out->layout.group_size = has_comma ? optional + required : 0;
        goes_on = vn_scan_char(&in, ',');
        has_comma |= goes_on;
    }
    if (vn_scan_char(&in, '.')) {
        out->layout.min_decimals = scan_run(&in, '0');
        out->max_decimals = out->layout.min_decimals + scan_run(&in, '#');
        out->ends_in_point = out->max_decimals == 0;

        /* Java takes the digit next to the point as a 0 when the pattern has none. */
        if (out->layout.min_whole_digits + out->layout.min_decimals == 0)
            *(n_optional > 0 ? &out->layout.min_whole_digits : &out->layout.min_decimals) = 1;
    }
    return vn_scan_done(&in) && (!has_comma || out->layout.group_size > 0);
}

/* Half goes to even. Where the printed digits of a double tie, its exact value decides. */
static vn_i128 drop_digits(vn_i128 magnitude, int64_t count, const vn_value *value, int decimals)
{
    if (count > VN_DECIMAL_MAX_PRECISION)
        return 0;
    vn_i128 unit = vn_powers_of_ten[count];
    vn_i128 kept = magnitude / unit;
    if (magnitude % unit != unit / 2)
        return kept + (magnitude % unit > unit / 2);
    if (!vn_type_is_floating(value->type))
        return kept + kept % 2;
    const char *rounded = VN_FORMAT("%.*f", decimals, value->real);
    return kept + (rounded[strlen(rounded) - 1] - '0' != kept % 10);
}

static vn_outcome write_formatted(const vn_invocation *call, size_t row, decimal_format format,
                                  vn_bytes *out)
{
    vn_value value = VN_AT(0, vn_value);
    vn_i128 digits;
    int64_t exponent = -value.type->scale;
    bool is_real = vn_type_is_floating(value.type);
    if (is_real && !isfinite(value.real))
        return vn_give_copy(
            call, vn_bytes_of(isnan(value.real) ? "NaN" : (value.real < 0 ? "-∞" : "∞")), out);
    if (is_real) {
        vn_scientific printed = vn_double_digits(value.real);
        digits = printed.digits;
        exponent = printed.exponent;
    } else {
        digits = vn_load_exact(&call->arguments[0], row);
    }

    vn_writer writer = vn_result_writer(call);
    vn_write(&writer, digits < 0 || (is_real && signbit(value.real)) ? "-" : "");
    digits = digits < 0 ? -digits : digits;
    if (-exponent > format.max_decimals) {
        digits =
            drop_digits(digits, -exponent - format.max_decimals, &value, (int)format.max_decimals);
        exponent = -format.max_decimals;
    }
    vn_write_positional(&writer, digits, exponent, format.layout);
    vn_write(&writer, format.ends_in_point ? "." : "");
    return vn_give_written(call, &writer, out);
}

static vn_outcome format_to_decimals(const vn_invocation *call, size_t row, vn_bytes *out)
{
    int64_t decimals = VN_AT(1, int32_t);
    if (decimals < 0)
        return VN_NULL;
    if (call->arguments[0].type->id != VN_TYPE_DECIMAL)
        decimals = VN_MIN(decimals, 340); /* Java's limit for doubles and longs */
    return write_formatted(call, row, (decimal_format){{1, decimals, 3}, decimals}, out);
}

static vn_outcome format_by_pattern(const vn_invocation *call, size_t row, vn_bytes *out)
{
    decimal_format format;
    if (!read_decimal_format(VN_AT(1, vn_bytes), &format))
        return VN_FAIL(call, UNSUPPORTED,
                       "patterns in format_number other than digits, commas and a point");
    return write_formatted(call, row, format, out);
}

VN_KERNEL_2(to_number, vn_i128, vn_bytes, vn_bytes)
VN_KERNEL_1(to_char, vn_bytes, vn_i128)
VN_KERNEL_N(format_to_decimals, vn_bytes)
VN_KERNEL_N(format_by_pattern, vn_bytes)

#define PICTURE_FORM(signature, kernel)                                                            \
    {signature, kernel, .resolve = resolve_picture, .bind = bind_picture}

const vn_function vn_number_format_functions[] = {
    {"to_number", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS(PICTURE_FORM("string, constant string -> ?", to_number_kernel)),
     .example = "to_number('$1,234.5-', '$9,999.99S')", .answer = "-1234.50"},
    {"try_to_number", VN_STRICT | VN_TRIES,
     VN_FORMS(PICTURE_FORM("string, constant string -> ?", to_number_kernel)),
     .example = "try_to_number('12', '000')", .answer = "NULL"},
    {"to_char", VN_STRICT,
     VN_FORMS(PICTURE_FORM("decimal, constant string -> string", to_char_kernel),
              {"binary, constant string -> ?", .resolve = resolve_binary},
              {"timestamp, string -> ?", .sql = "date_format($1, $2)"}),
     .aliases = "to_varchar", .example = "to_char(1234.5, '$9,999.99')", .answer = "$1,234.50"},
    {"format_number", VN_STRICT | VN_NULLABLE,
     VN_FORMS({"numeric, int -> string", format_to_decimals_kernel, .bind = vn_bind_buffer},
              {"numeric, string -> string", format_by_pattern_kernel, .bind = vn_bind_buffer}),
     .example = "format_number(1234.567, 2)", .answer = "1,234.57"},
    {0},
};
