/* functions/scalar/substring.c - lengths and parts of strings. A part is a view, not a copy. */
#include "functions/form.h"
#include "functions/result.h"
#include "text/utf8.h"

/* A string's positions count characters, and a binary's bytes. */
static bool counts_bytes(const vn_invocation *call)
{
    return call->arguments[0].type->id == VN_TYPE_BINARY;
}

static inline size_t length_of(const vn_invocation *call, vn_bytes text)
{
    return counts_bytes(call) ? text.size : vn_utf8_length(text);
}

static inline size_t offset_of(const vn_invocation *call, vn_bytes text, int64_t count)
{
    size_t wanted = (size_t)VN_MAX(count, 0);
    return counts_bytes(call) ? VN_MIN(wanted, text.size) : vn_utf8_offset(text, wanted);
}

/* Positions 0 and 1 are both the start, and a negative one counts from the end. */
static VN_ALWAYS_INLINE vn_bytes part_of(const vn_invocation *call, vn_bytes text, int64_t position,
                                         int64_t count)
{
    int64_t start = position - (position > 0);
    if (position < 0)
        start += (int64_t)length_of(call, text);
    text = vn_bytes_from(text, offset_of(call, text, start));
    return (vn_bytes){text.data, offset_of(call, text, count + VN_MIN(start, 0))};
}

static vn_outcome length(const vn_invocation *call, vn_bytes text, int32_t *out)
{
    *out = (int32_t)length_of(call, text);
    return VN_VALUE;
}

static vn_outcome octet_length(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text,
                               int32_t *out)
{
    *out = (int32_t)text.size;
    return VN_VALUE;
}

static vn_outcome bit_length(VN_MAYBE_UNUSED const vn_invocation *call, vn_bytes text, int32_t *out)
{
    *out = (int32_t)(8 * text.size);
    return VN_VALUE;
}

static inline vn_outcome substring(const vn_invocation *call, size_t row, vn_bytes *out)
{
    int32_t count = call->n_arguments > 2 ? VN_AT(2, int32_t) : INT32_MAX;
    *out = part_of(call, VN_AT(0, vn_bytes), VN_AT(1, int32_t), count);
    return VN_VALUE;
}

static vn_outcome left(const vn_invocation *call, vn_bytes text, int32_t count, vn_bytes *out)
{
    *out = part_of(call, text, 1, count);
    return VN_VALUE;
}

static vn_outcome right(const vn_invocation *call, vn_bytes text, int32_t count, vn_bytes *out)
{
    *out = part_of(call, text, -(int64_t)count, count);
    return VN_VALUE;
}

static vn_outcome overlay(const vn_invocation *call, size_t row, vn_bytes *out)
{
    vn_bytes text = VN_AT(0, vn_bytes);
    vn_bytes inserted = VN_AT(1, vn_bytes);
    int64_t position = VN_AT(2, int32_t);
    int64_t count = call->n_arguments > 3 ? VN_AT(3, int32_t) : -1;
    if (count < 0)
        count = (int64_t)length_of(call, inserted);
    vn_writer writer = vn_result_writer(call);
    vn_write_bytes(&writer, part_of(call, text, 1, position - 1));
    vn_write_bytes(&writer, inserted);
    vn_write_bytes(&writer, part_of(call, text, position + count, INT32_MAX));
    return vn_give_written(call, &writer, out);
}

/* Matches may overlap: each search goes on one byte from the last. */
static vn_outcome substring_index(const vn_invocation *call, vn_bytes text, vn_bytes delimiter,
                                  int32_t count, vn_bytes *out)
{
    *out = (vn_bytes){text.data, delimiter.size == 0 || count == 0 ? 0 : text.size};
    for (size_t at = 0; count > 0 && at < out->size; at++) {
        size_t skipped = call->scratch->kernels->find(vn_bytes_from(text, at), delimiter);
        if (skipped == SIZE_MAX)
            break;
        at += skipped;
        if (--count == 0)
            out->size = at;
    }
    for (size_t end = out->size; count < 0 && end > 0; end--) {
        if (vn_ends_with((vn_bytes){text.data, end}, delimiter) && ++count == 0)
            *out = vn_bytes_from(text, end);
    }
    return VN_VALUE;
}

static bool is_among(vn_bytes character, vn_bytes set)
{
    if (set.size == 1)
        return character.size == 1 && character.data[0] == set.data[0];
    return memmem(set.data, set.size, character.data, character.size) != NULL;
}

static vn_bytes last_character(vn_bytes text)
{
    size_t at = text.size - 1;
    while (at > 0 && text.size - at < 4 && (text.data[at] & 0xC0) == 0x80)
        at--;
    bool is_whole = at + vn_utf8_character(text, at).size == text.size;
    return vn_bytes_from(text, is_whole ? at : text.size - 1);
}

/* The characters to take off come first, and are a space by default. */
static inline vn_outcome trim_ends(const vn_invocation *call, size_t row, bool at_start,
                                   bool at_end, vn_bytes *out)
{
    vn_bytes set = call->n_arguments > 1 ? VN_AT(0, vn_bytes) : vn_bytes_of(" ");
    vn_bytes text = VN_AT(call->n_arguments - 1, vn_bytes);
    while (at_start && text.size > 0 && is_among(vn_utf8_character(text, 0), set))
        text = vn_bytes_from(text, vn_utf8_character(text, 0).size);
    while (at_end && text.size > 0 && is_among(last_character(text), set))
        text.size -= last_character(text).size;
    *out = text;
    return VN_VALUE;
}

static vn_outcome trim(const vn_invocation *call, size_t row, vn_bytes *out)
{
    return trim_ends(call, row, true, true, out);
}

static vn_outcome ltrim(const vn_invocation *call, size_t row, vn_bytes *out)
{
    return trim_ends(call, row, true, false, out);
}

static vn_outcome rtrim(const vn_invocation *call, size_t row, vn_bytes *out)
{
    return trim_ends(call, row, false, true, out);
}

VN_KERNEL_1(length, int32_t, vn_bytes)
VN_KERNEL_1(octet_length, int32_t, vn_bytes)
VN_KERNEL_1(bit_length, int32_t, vn_bytes)
VN_KERNEL_N(substring, vn_bytes)
VN_KERNEL_2(left, vn_bytes, vn_bytes, int32_t)
VN_KERNEL_2(right, vn_bytes, vn_bytes, int32_t)
VN_KERNEL_N(overlay, vn_bytes)
VN_KERNEL_3(substring_index, vn_bytes, vn_bytes, vn_bytes, int32_t)
VN_KERNEL_N(trim, vn_bytes)
VN_KERNEL_N(ltrim, vn_bytes)
VN_KERNEL_N(rtrim, vn_bytes)

#define LENGTH_FORMS(kernel) VN_FORMS({"string -> int", kernel}, {"binary -> int", kernel})
#define TRIM_FORMS(kernel, ends)                                                                   \
    VN_FORMS({"string -> string", kernel},                                                         \
             {"string, string -> string", kernel, .print = "TRIM(" ends " $1 FROM $2)"})

const vn_function vn_substring_functions[] = {
    {"length", VN_STRICT, LENGTH_FORMS(length_kernel),
     .aliases = "len char_length character_length", .example = "length('vonk é')", .answer = "6"},
    {"octet_length", VN_STRICT, LENGTH_FORMS(octet_length_kernel), .example = "octet_length('é')",
     .answer = "2"},
    {"bit_length", VN_STRICT, LENGTH_FORMS(bit_length_kernel), .example = "bit_length('é')",
     .answer = "16"},
    {"substring", VN_STRICT,
     VN_FORMS({"string, int -> string", substring_kernel, .print = "$0($1, $2, 2147483647)"},
              {"binary, int -> binary", substring_kernel},
              {"string, int, int -> string", substring_kernel},
              {"binary, int, int -> binary", substring_kernel}),
     .aliases = "substr", .example = "substring('Spark', 2, 3)", .answer = "par"},
    {"left", VN_STRICT,
     VN_FORMS({"string, int -> string", left_kernel}, {"binary, int -> binary", left_kernel}),
     .example = "left('Spark', 2)", .answer = "Sp"},
    {"right", VN_STRICT, VN_FORMS({"string, int -> string", right_kernel}),
     .example = "right('Spark', 2)", .answer = "rk"},
    {"overlay", VN_STRICT,
     VN_FORMS({"string, string, int -> string", overlay_kernel, .print = "overlay($*, -1)",
               .bind = vn_bind_buffer},
              {"binary, binary, int -> binary", overlay_kernel, .bind = vn_bind_buffer},
              {"string, string, int, int -> string", overlay_kernel, .bind = vn_bind_buffer},
              {"binary, binary, int, int -> binary", overlay_kernel, .bind = vn_bind_buffer}),
     .example = "overlay('Spark' PLACING 'to' FROM 2)", .answer = "Stork"},
    {"substring_index", VN_STRICT,
     VN_FORMS({"string, string, int -> string", substring_index_kernel}),
     .example = "substring_index('a.b.c', '.', -2)", .answer = "b.c"},
    {"trim", VN_STRICT, TRIM_FORMS(trim_kernel, "BOTH"), .example = "trim(BOTH 'x' FROM 'xax')",
     .answer = "a"},
    {"ltrim", VN_STRICT, TRIM_FORMS(ltrim_kernel, "LEADING"), .example = "ltrim('  a')",
     .answer = "a"},
    {"rtrim", VN_STRICT, TRIM_FORMS(rtrim_kernel, "TRAILING"), .example = "rtrim('a  ')",
     .answer = "a"},
    {"btrim", VN_STRICT,
     VN_FORMS({"string -> ?", .sql = "trim($1)"}, {"string, string -> ?", .sql = "trim($2, $1)"}),
     .example = "btrim('xax', 'x')", .answer = "a"},
    {0},
};
