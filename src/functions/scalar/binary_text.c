/* functions/scalar/binary_text.c - bytes written as text: hexadecimal, Base64 and URL encoding. */
#include "functions/form.h"
#include "functions/result.h"
#include "text/scanner.h"
#include "text/unicode.h"

static const char hex_digits[] = "0123456789ABCDEF";
static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { BYTES_PER_BASE64_LINE = 57 };

/* These two are negative for what is no digit. */

static int hex_value(char c)
{
    if (vn_is_digit(c))
        return c - '0';
    return vn_is_letter(c) && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

static int base64_value(char c)
{
    if (vn_is_letter(c))
        return c >= 'a' ? c - 'a' + 26 : c - 'A';
    if (vn_is_digit(c))
        return c - '0' + 52;
    return c == '+' || c == '/' ? 62 + (c == '/') : -1;
}

static void write_hex_byte(vn_writer *out, char byte)
{
    char digits[] = {hex_digits[(uint8_t)byte / 16], hex_digits[(uint8_t)byte % 16]};
    vn_write_bytes(out, (vn_bytes){digits, sizeof digits});
}

static vn_outcome hex_of_bytes(const vn_invocation *call, vn_bytes bytes, vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    for (size_t i = 0; i < bytes.size; i++)
        write_hex_byte(&writer, bytes.data[i]);
    return vn_give_written(call, &writer, out);
}

static vn_outcome hex_of_integer(const vn_invocation *call, int64_t value, vn_bytes *out)
{
    return vn_give_copy(call, vn_bytes_of(VN_FORMAT("%lX", (uint64_t)value)), out);
}

/* An odd digit at the start is a byte by itself. */
static vn_outcome unhex(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    char *bytes = vn_give_space(call, (text.size + 1) / 2, out);
    if (!bytes)
        return VN_FAULT;
    memset(bytes, 0, out->size);
    for (size_t i = 0; i < text.size; i++) {
        char *byte = &bytes[(i + text.size % 2) / 2];
        if (hex_value(text.data[i]) < 0)
            return VN_NULL;
        *byte = (char)(*byte * 16 + hex_value(text.data[i]));
    }
    return VN_VALUE;
}

/* In lines, as MIME has it. */
static vn_outcome base64(const vn_invocation *call, vn_bytes bytes, vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t n_bytes = VN_MIN(bytes.size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < n_bytes; i++)
            bits |= (uint32_t)(uint8_t)bytes.data[at + i] << (16 - 8 * i);
        char digits[] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= n_bytes; i++)
            digits[i] = base64_digits[bits >> (18 - 6 * i) & 63];
        if (at > 0 && at % BYTES_PER_BASE64_LINE == 0)
            vn_write(&writer, "\r\n");
        vn_write_bytes(&writer, (vn_bytes){digits, sizeof digits});
    }
    return vn_give_written(call, &writer, out);
}

static vn_outcome malformed(const vn_invocation *call, vn_bytes text, const char *format)
{
    if (call->mode == VN_MODE_TRY)
        return VN_NULL;
    return VN_FAIL(call, CONVERSION_INVALID_INPUT, VN_FORMAT("%.*s", (int)text.size, text.data),
                   format);
}

/* Padding is optional. Other characters are skipped, unless `is_strict` and they are not blank. */
static vn_outcome read_base64(const vn_invocation *call, vn_bytes text, bool is_strict,
                              vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    uint32_t bits = 0;
    size_t n_digits = 0;
    size_t n_pads = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        int value = base64_value(c);
        if (n_pads == 1 && n_digits % 4 == 2 && c != '=')
            return malformed(call, text, "Base64");
        n_pads += c == '=';
        if (value < 0 ? is_strict && c != '=' && !vn_is_blank(c) : n_pads > 0)
            return malformed(call, text, "Base64");
        if (value < 0)
            continue;
        bits = bits << 6 | (uint32_t)value;
        if (n_digits++ % 4 != 0)
            vn_write_char(&writer, (char)(bits >> (6 * n_digits % 8)));
    }
    size_t n_missing = (4 - n_digits % 4) % 4;
    if (is_strict && n_pads > 0 && text.data[text.size - 1] != '=')
        return malformed(call, text, "Base64");
    bool has_extra_pads = n_pads > n_missing && (is_strict || n_missing == 0);
    if (n_missing == 3 || (n_pads > 0 && n_pads < n_missing) || has_extra_pads)
        return malformed(call, text, "Base64");
    return vn_give_written(call, &writer, out);
}

static vn_outcome unbase64(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    return read_base64(call, text, false, out);
}

static bool names_utf8(vn_bytes format)
{
    return vn_is_word(format, "utf-8") || vn_is_word(format, "utf8");
}

static vn_outcome to_binary(const vn_invocation *call, size_t row, vn_bytes *out)
{
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_bytes format = call->n_arguments > 1 ? VN_AT(1, vn_bytes) : vn_bytes_of("hex");
    if (vn_is_word(format, "base64"))
        return read_base64(call, text, true, out);
    *out = text;
    if (!vn_is_word(format, "hex"))
        return names_utf8(format) ? VN_VALUE : VN_NULL;
    vn_outcome outcome = unhex(call, text, out);
    return outcome == VN_NULL ? malformed(call, text, "hexadecimal") : outcome;
}

static vn_status check_format(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                              const vn_call_site *site, VN_MAYBE_UNUSED vn_signature *out,
                              vn_error *err)
{
    const vn_value *format = site->arguments[1].constant;
    if (format->is_null || site->mode == VN_MODE_TRY)
        return VN_OK;
    if (format->type->id == VN_TYPE_STRING &&
        (vn_is_word(format->bytes, "hex") || vn_is_word(format->bytes, "base64") ||
         names_utf8(format->bytes)))
        return VN_OK;
    return VN_RAISE(err, INVALID_BINARY_FORMAT, vn_call_site_text(arena, site));
}

static vn_outcome url_encode(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (vn_is_letter(c) || vn_is_digit(c) || (c != '\0' && strchr(" .-*_", c))) {
            vn_write_char(&writer, c == ' ' ? (char)'+' : c);
        } else {
            vn_write(&writer, "%");
            write_hex_byte(&writer, c);
        }
    }
    return vn_give_written(call, &writer, out);
}

static vn_outcome url_decode(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    char *bytes = vn_result_bytes(call, text.size);
    if (!bytes)
        return VN_FAULT;
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i] == '+' ? (char)' ' : text.data[i];
        if (c == '%') {
            if (i + 2 >= text.size || hex_value(text.data[i + 1]) < 0 ||
                hex_value(text.data[i + 2]) < 0)
                return call->mode == VN_MODE_TRY
                           ? VN_NULL
                           : VN_FAIL(call, CANNOT_DECODE_URL,
                                     VN_FORMAT("%.*s", (int)text.size, text.data));
            c = (char)(16 * hex_value(text.data[i + 1]) + hex_value(text.data[i + 2]));
            i += 2;
        }
        bytes[size++] = c;
    }
    vn_writer writer = vn_result_writer(call);
    vn_write_valid_utf8(&writer, (vn_bytes){bytes, size});
    return vn_give_written(call, &writer, out);
}

VN_KERNEL_1(hex_of_bytes, vn_bytes, vn_bytes)
VN_KERNEL_1(hex_of_integer, vn_bytes, int64_t)
VN_KERNEL_1(unhex, vn_bytes, vn_bytes)
VN_KERNEL_1(base64, vn_bytes, vn_bytes)
VN_KERNEL_1(unbase64, vn_bytes, vn_bytes)
VN_KERNEL_N(to_binary, vn_bytes)
VN_KERNEL_1(url_encode, vn_bytes, vn_bytes)
VN_KERNEL_1(url_decode, vn_bytes, vn_bytes)

#define FORM(signature, ...) {signature, __VA_ARGS__, .bind = vn_bind_buffer}
#define TO_BINARY_FORMS                                                                            \
    VN_FORMS(FORM("string -> binary", to_binary_kernel),                                           \
             FORM("string, constant string -> binary", to_binary_kernel, .resolve = check_format))

const vn_function vn_binary_text_functions[] = {
    {"hex", VN_STRICT,
     VN_FORMS({"bigint -> string", hex_of_integer_kernel},
              FORM("binary -> string", hex_of_bytes_kernel),
              FORM("string -> string", hex_of_bytes_kernel)),
     .example = "hex(255)", .answer = "FF"},
    {"unhex", VN_STRICT | VN_NULLABLE, VN_FORMS({"string -> binary", unhex_kernel}),
     .example = "unhex('566F6E6B')", .answer = "Vonk"},
    {"base64", VN_STRICT, VN_FORMS(FORM("binary -> string", base64_kernel)),
     .example = "base64('Vonk')", .answer = "Vm9uaw=="},
    {"unbase64", VN_STRICT | VN_CAN_FAIL, VN_FORMS(FORM("string -> binary", unbase64_kernel)),
     .example = "unbase64('Vm9uaw==')", .answer = "Vonk"},
    {"to_binary", VN_STRICT | VN_NULLABLE | VN_CAN_FAIL, TO_BINARY_FORMS,
     .example = "to_binary('Vm9uaw', 'base64')", .answer = "Vonk"},
    {"try_to_binary", VN_STRICT | VN_TRIES, TO_BINARY_FORMS, .example = "try_to_binary('xy')",
     .answer = "NULL"},
    {"url_encode", VN_STRICT, VN_FORMS(FORM("string -> string", url_encode_kernel)),
     .example = "url_encode('a b/c')", .answer = "a+b%2Fc"},
    {"url_decode", VN_STRICT | VN_CAN_FAIL, VN_FORMS(FORM("string -> string", url_decode_kernel)),
     .example = "url_decode('a+b%2Fc')", .answer = "a b/c"},
    {"try_url_decode", VN_STRICT | VN_TRIES, VN_FORMS(FORM("string -> string", url_decode_kernel)),
     .example = "try_url_decode('100%')", .answer = "NULL"},
    {0},
};
