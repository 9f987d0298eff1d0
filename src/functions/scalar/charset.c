/* functions/scalar/charset.c - strings to and from charsets, and whether they are UTF-8. */
#include "base/text.h"
#include "functions/form.h"
#include "functions/result.h"
#include "text/scanner.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <unicode/ucnv.h>

/* Without a byte order mark Java reads big-endian, as ICU does. It writes a mark only in UTF-16. */
static const struct {
    const char *name;
    const char *written_as;
    const char *mark;
} charsets[] = {
    {"UTF-8", "UTF-8", ""},       {"US-ASCII", "US-ASCII", ""}, {"ISO-8859-1", "ISO-8859-1", ""},
    {"UTF-16BE", "UTF-16BE", ""}, {"UTF-16LE", "UTF-16LE", ""}, {"UTF-16", "UTF-16BE", "\xFE\xFF"},
    {"UTF-32", "UTF-32BE", ""},
};

/* Stops at what it cannot convert. */
static UConverter *open_strict(const char *name, UErrorCode *status)
{
    UConverter *converter = ucnv_open(name, status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, status);
    ucnv_setFromUCallBack(converter, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, status);
    return converter;
}

static vn_outcome transcode(const vn_invocation *call, bool encodes, vn_bytes text, vn_bytes name,
                            vn_bytes *out)
{
    const char *function = encodes ? "encode" : "decode";
    size_t i = 0;
    while (i < VN_COUNT_OF(charsets) && !vn_is_word(name, charsets[i].name))
        i++;
    if (i == VN_COUNT_OF(charsets))
        return VN_FAIL(call, INVALID_CHARSET, function,
                       VN_FORMAT("%.*s", (int)name.size, name.data));
    *out = text;
    if (text.size == 0 || (i == 0 && vn_is_valid_utf8(text)))
        return VN_VALUE;

    vn_writer writer = vn_result_writer(call);
    vn_write(&writer, encodes ? charsets[i].mark : "");
    char *next = vn_write_space(&writer, 4 * text.size);
    if (!next)
        return VN_FAULT;
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter =
        open_strict(encodes ? charsets[i].written_as : charsets[i].name, &status);
    int32_t size = (int32_t)text.size;
    size =
        encodes
            ? ucnv_fromAlgorithmic(converter, UCNV_UTF8, next, 4 * size, text.data, size, &status)
            : ucnv_toAlgorithmic(UCNV_UTF8, converter, next, 4 * size, text.data, size, &status);
    ucnv_close(converter);
    if (U_FAILURE(status))
        return VN_FAIL(call, MALFORMED_CHARACTER_CODING, function, charsets[i].name);
    writer.size -= 4 * text.size - (size_t)size;
    return vn_give_written(call, &writer, out);
}

static vn_outcome encode(const vn_invocation *call, vn_bytes text, vn_bytes name, vn_bytes *out)
{
    return transcode(call, true, text, name, out);
}

static vn_outcome decode(const vn_invocation *call, vn_bytes bytes, vn_bytes name, vn_bytes *out)
{
    return transcode(call, false, bytes, name, out);
}

/* With more than two arguments, decode is Oracle's: a value, pairs to look it up in, a default. */
static vn_status resolve_lookup(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out,
                                VN_MAYBE_UNUSED vn_error *err)
{
    vn_text sql = {.arena = arena};
    vn_text_append(&sql, "CASE");
    for (size_t i = 2; i < site->n_arguments; i += 2)
        vn_text_printf(&sql, " WHEN $1 <=> $%zu THEN $%zu", i, i + 1);
    if (site->n_arguments % 2 == 0)
        vn_text_printf(&sql, " ELSE $%zu END", site->n_arguments);
    else
        vn_text_append(&sql, " ELSE CAST(NULL AS STRING) END");
    out->sql = vn_text_string(&sql);
    return VN_OK;
}

static vn_outcome is_valid(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text, int8_t *out)
{
    *out = vn_is_valid_utf8(text);
    return VN_VALUE;
}

static vn_outcome validate(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    *out = text;
    if (vn_is_valid_utf8(text))
        return VN_VALUE;
    return call->mode == VN_MODE_TRY ? VN_NULL : VN_FAIL(call, INVALID_UTF8_STRING);
}

static vn_outcome make_valid(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    vn_write_valid_utf8(&writer, text);
    return vn_give_written(call, &writer, out);
}

VN_KERNEL_2(encode, vn_bytes, vn_bytes, vn_bytes)
VN_KERNEL_2(decode, vn_bytes, vn_bytes, vn_bytes)
VN_KERNEL_1(is_valid, int8_t, vn_bytes)
VN_KERNEL_1(validate, vn_bytes, vn_bytes)
VN_KERNEL_1(make_valid, vn_bytes, vn_bytes)

const vn_function vn_charset_functions[] = {
    {"encode", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"string, string -> binary", encode_kernel, .bind = vn_bind_buffer}),
     .example = "hex(encode('é', 'ISO-8859-1'))", .answer = "E9"},
    {"decode", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"binary, string -> string", decode_kernel, .bind = vn_bind_buffer},
              {"any, any, any, any... -> ?", .resolve = resolve_lookup}),
     .example = "decode(X'00E9', 'UTF-16BE')", .answer = "é"},
    {"is_valid_utf8", VN_STRICT, VN_FORMS({"string -> boolean", is_valid_kernel}),
     .example = "is_valid_utf8(X'80')", .answer = "false"},
    {"validate_utf8", VN_STRICT | VN_CAN_FAIL, VN_FORMS({"string -> string", validate_kernel}),
     .example = "validate_utf8(X'C3A9')", .answer = "é"},
    {"try_validate_utf8", VN_STRICT | VN_TRIES, VN_FORMS({"string -> string", validate_kernel}),
     .example = "try_validate_utf8(X'80')", .answer = "NULL"},
    {"make_valid_utf8", VN_STRICT,
     VN_FORMS({"string -> string", make_valid_kernel, .bind = vn_bind_buffer}),
     .example = "hex(make_valid_utf8(X'4180'))", .answer = "41EFBFBD"},
    {0},
};
