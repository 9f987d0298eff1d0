/* functions/scalar/characters.c - functions that go through a string character by character. */
#include "functions/form.h"
#include "functions/result.h"
#include "text/scanner.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <unicode/uchar.h>

static vn_outcome ascii(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text, int32_t *out)
{
    int32_t code = text.size > 0 ? vn_next_code_point(text, &(size_t){0}) : 0;
    *out = code < 0 ? VN_REPLACEMENT_CHARACTER : code;
    return VN_VALUE;
}

static vn_outcome chr(const vn_invocation *call, int64_t code, vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    if (code >= 0)
        vn_write_code_point(&writer, (int32_t)(code % 256));
    return vn_give_written(call, &writer, out);
}

static vn_outcome replace(const vn_invocation *call, size_t row, vn_bytes *out)
{
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_bytes old = VN_AT(1, vn_bytes);
    size_t at = old.size > 0 ? call->scratch->kernels->find(text, old) : SIZE_MAX;
    *out = text;
    if (at == SIZE_MAX)
        return VN_VALUE;
    vn_writer writer = vn_result_writer(call);
    for (; at != SIZE_MAX; at = call->scratch->kernels->find(text, old)) {
        vn_write_bytes(&writer, (vn_bytes){text.data, at});
        if (call->n_arguments > 2)
            vn_write_bytes(&writer, VN_AT(2, vn_bytes));
        text = vn_bytes_from(text, at + old.size);
    }
    vn_write_bytes(&writer, text);
    return vn_give_written(call, &writer, out);
}

/* A character is dropped if it has no counterpart, or if that is NUL. */
static vn_outcome translate(const vn_invocation *call, vn_bytes text, vn_bytes from, vn_bytes to,
                            vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    for (size_t at = 0; at < text.size;) {
        vn_bytes character = vn_utf8_character(text, at);
        at += character.size;
        const char *found = memmem(from.data, from.size, character.data, character.size);
        if (found) {
            size_t index = vn_utf8_length((vn_bytes){from.data, (size_t)(found - from.data)});
            size_t offset = vn_utf8_offset(to, index);
            if (offset == to.size || to.data[offset] == '\0')
                continue;
            character = vn_utf8_character(to, offset);
        }
        vn_write_bytes(&writer, character);
    }
    return vn_give_written(call, &writer, out);
}

/* Takes the first part, and the delimiter after it, off `*text`. False if it was the last. */
static bool take_part(const vn_invocation *call, vn_bytes *text, vn_bytes delimiter, vn_bytes *part)
{
    size_t at = delimiter.size > 0 ? call->scratch->kernels->find(*text, delimiter) : SIZE_MAX;
    *part = (vn_bytes){text->data, VN_MIN(at, text->size)};
    *text = vn_bytes_from(*text, at == SIZE_MAX ? text->size : at + delimiter.size);
    return at != SIZE_MAX;
}

static vn_outcome split_part(const vn_invocation *call, vn_bytes text, vn_bytes delimiter,
                             int32_t number, vn_bytes *out)
{
    if (number == 0)
        return VN_FAIL(call, PART_ZERO);
    int64_t wanted = number;
    vn_bytes part;
    if (number < 0) {
        wanted += 2;
        for (vn_bytes rest = text; take_part(call, &rest, delimiter, &part);)
            wanted++;
    }
    for (bool has_more = true; wanted > 0 && has_more; wanted--) {
        has_more = take_part(call, &text, delimiter, &part);
        if (wanted == 1)
            *out = part;
    }
    return VN_VALUE;
}

static vn_outcome quote(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    vn_writer writer = vn_result_writer(call);
    vn_write(&writer, "'");
    for (size_t i = 0; i < text.size; i++) {
        vn_write(&writer, text.data[i] == '\'' ? "\\" : "");
        vn_write_char(&writer, text.data[i]);
    }
    vn_write(&writer, "'");
    return vn_give_written(call, &writer, out);
}

/* The arguments after the first replace upper case, lower case, digits and all else. Spark goes
 * through UTF-16, where a character beyond U+FFFF is two of the last kind. */
static vn_outcome mask(const vn_invocation *call, size_t row, vn_bytes *out)
{
    static const char *const defaults[] = {NULL, "X", "x", "n", NULL};
    if (vn_vector_is_null(&call->arguments[0], row))
        return VN_NULL;
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_writer writer = vn_result_writer(call);
    for (size_t at = 0; at < text.size;) {
        int32_t code = vn_next_code_point(text, &at);
        int category = code > 0xFFFF ? U_SURROGATE : u_charType(code);
        size_t index = 4;
        if (category == U_UPPERCASE_LETTER || category == U_LOWERCASE_LETTER)
            index = category == U_UPPERCASE_LETTER ? 1 : 2;
        if (category == U_DECIMAL_DIGIT_NUMBER)
            index = 3;
        if (index >= call->n_arguments && defaults[index]) {
            vn_write(&writer, defaults[index]);
        } else if (index >= call->n_arguments || vn_vector_is_null(&call->arguments[index], row)) {
            vn_write_code_point(&writer, code);
        } else {
            for (int i = 0; i < (code > 0xFFFF ? 2 : 1); i++)
                vn_write_bytes(&writer, VN_AT(index, vn_bytes));
        }
    }
    return vn_give_written(call, &writer, out);
}

static vn_status check_mask(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                            const vn_call_site *site, VN_MAYBE_UNUSED vn_signature *out,
                            vn_error *err)
{
    if (site->n_arguments > 5)
        return VN_RAISE(err, WRONG_NUM_ARGS, "`mask`", "1 to 5",
                        VN_FORMAT("%zu", site->n_arguments));
    for (size_t i = 1; i < site->n_arguments; i++) {
        const vn_value *character = site->arguments[i].constant;
        if (character->is_null)
            continue;
        if (character->type->id != VN_TYPE_STRING)
            return vn_raise_argument_type(arena, site, i, "\"STRING\"", err);
        if (vn_utf8_length(character->bytes) != 1)
            return VN_RAISE(err, MASK_CHARACTER, vn_call_site_text(arena, site));
    }
    return VN_OK;
}

/* H and W, which are 7 here, do not separate equal sounds as vowels do. */
static vn_outcome soundex(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    static const char sounds[] = "01230127022455012623017202";
    *out = text;
    if (text.size == 0 || !vn_is_letter(text.data[0]))
        return VN_VALUE;
    char code[] = {(char)(text.data[0] & ~0x20), '0', '0', '0'};
    char last = sounds[code[0] - 'A'];
    for (size_t i = 1, size = 1; i < text.size && size < sizeof code; i++) {
        char sound = vn_is_letter(text.data[i]) ? sounds[(text.data[i] | 0x20) - 'a'] : (char)'0';
        if (sound == '7')
            continue;
        if (sound != '0' && sound != last)
            code[size++] = sound;
        last = sound;
    }
    return vn_give_copy(call, (vn_bytes){code, sizeof code}, out);
}

/* One row of the usual table. With a threshold, only the band that can stay within it is kept. */
static vn_outcome levenshtein(const vn_invocation *call, size_t row, int32_t *out)
{
    vn_bytes a = VN_AT(0, vn_bytes);
    vn_bytes b = VN_AT(1, vn_bytes);
    int64_t limit = call->n_arguments > 2 ? VN_AT(2, int32_t) : INT32_MAX;
    int64_t n = (int64_t)vn_utf8_length(b);
    vn_buffer *buffer = call->state;
    if (vn_buffer_reserve(buffer, 2 * (size_t)(n + 1) * sizeof(int64_t), call->err) != VN_OK)
        return VN_FAULT;
    int64_t *costs = buffer->data;
    int64_t *starts = costs + n + 1;
    for (int64_t j = 0; j <= n; j++) {
        costs[j] = j;
        starts[j] =
            j == 0 ? 0 : starts[j - 1] + (int64_t)vn_utf8_character(b, (size_t)starts[j - 1]).size;
    }

    int64_t i = 0;
    for (size_t at = 0; at < a.size && i - n <= limit && limit >= 0;) {
        vn_bytes character = vn_utf8_character(a, at);
        at += character.size;
        i++;
        int64_t first = VN_MIN(VN_MAX(i - limit, 1), n + 1);
        int64_t diagonal = costs[first - 1];
        costs[first - 1] = i;
        for (int64_t j = first; j <= VN_MIN(n, i + limit); j++) {
            bool differs = !vn_bytes_equal(character, vn_utf8_character(b, (size_t)starts[j - 1]));
            int64_t cost = VN_MIN(diagonal + differs, VN_MIN(costs[j - 1], costs[j]) + 1);
            diagonal = costs[j];
            costs[j] = cost;
        }
    }
    *out = costs[n] <= limit ? (int32_t)costs[n] : -1;
    return VN_VALUE;
}

static vn_outcome luhn_check(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text, int8_t *out)
{
    int sum = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!vn_is_digit(text.data[i]))
            return VN_VALUE;
        int value = (text.data[i] - '0') * ((text.size - i) % 2 == 0 ? 2 : 1);
        sum = (sum + value / 10 + value % 10) % 10;
    }
    *out = text.size > 0 && sum == 0;
    return VN_VALUE;
}

VN_KERNEL_1(ascii, int32_t, vn_bytes)
VN_KERNEL_1(chr, vn_bytes, int64_t)
VN_KERNEL_N(replace, vn_bytes)
VN_KERNEL_3(translate, vn_bytes, vn_bytes, vn_bytes, vn_bytes)
VN_KERNEL_3(split_part, vn_bytes, vn_bytes, vn_bytes, int32_t)
VN_KERNEL_1(quote, vn_bytes, vn_bytes)
VN_KERNEL_N(mask, vn_bytes)
VN_KERNEL_1(soundex, vn_bytes, vn_bytes)
VN_KERNEL_N(levenshtein, int32_t)
VN_KERNEL_1(luhn_check, int8_t, vn_bytes)

const vn_function vn_character_functions[] = {
    {"ascii", VN_STRICT, VN_FORMS({"string -> int", ascii_kernel}), .example = "ascii('é')",
     .answer = "233"},
    {"chr", VN_STRICT, VN_FORMS({"bigint -> string", chr_kernel, .bind = vn_bind_buffer}),
     .aliases = "char", .example = "chr(65)", .answer = "A"},
    {"replace", VN_STRICT,
     VN_FORMS(
         {"string, string -> string", replace_kernel, .print = "$0($*, )", .bind = vn_bind_buffer},
         {"string, string, string -> string", replace_kernel, .bind = vn_bind_buffer}),
     .example = "replace('banana', 'an', 'o')", .answer = "booa"},
    {"translate", VN_STRICT,
     VN_FORMS({"string, string, string -> string", translate_kernel, .bind = vn_bind_buffer}),
     .example = "translate('banana', 'an', 'o')", .answer = "booo"},
    {"split_part", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"string, string, int -> string", split_part_kernel}),
     .example = "split_part('a.b.c', '.', -1)", .answer = "c"},
    {"quote", VN_STRICT, VN_FORMS({"string -> string", quote_kernel, .bind = vn_bind_buffer}),
     .example = "quote('a')", .answer = "'a'"},
    {"mask", VN_NULLABLE,
     VN_FORMS({"string -> string", mask_kernel, .print = "mask($1, X, x, n, NULL)",
               .bind = vn_bind_buffer},
              {"string, constant string... -> string", mask_kernel, .resolve = check_mask,
               .bind = vn_bind_buffer}),
     .example = "mask('Ab-12')", .answer = "Xx-nn"},
    {"soundex", VN_STRICT, VN_FORMS({"string -> string", soundex_kernel}),
     .example = "soundex('Robert')", .answer = "R163"},
    {"levenshtein", VN_STRICT,
     VN_FORMS({"string, string -> int", levenshtein_kernel, .bind = vn_bind_buffer},
              {"string, string, int -> int", levenshtein_kernel, .bind = vn_bind_buffer}),
     .example = "levenshtein('spark', 'stork')", .answer = "2"},
    {"luhn_check", VN_STRICT, VN_FORMS({"string -> boolean", luhn_check_kernel}),
     .example = "luhn_check('18')", .answer = "true"},
    {0},
};
