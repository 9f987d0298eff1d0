/* functions/scalar/letter_case.c - upper, lower and title case, in no particular language. */
#include "functions/form.h"
#include "functions/result.h"
#include "text/unicode.h"
#include "text/utf8.h"

#include <unicode/stringoptions.h>
#include <unicode/ucasemap.h>

typedef enum { UPPER, LOWER, TITLE } letter_case;

typedef struct {
    UCaseMap *map; /* opened for the first text that is not ASCII */
    vn_buffer *repaired;
    vn_buffer *result;
} converter;

static void close_converter(void *self)
{
    ucasemap_close(((converter *)self)->map);
}

static vn_status bind_converter(vn_arena *arena, VN_MAYBE_UNUSED const vn_call_site *site,
                                vn_bound *bound, VN_MAYBE_UNUSED vn_error *err)
{
    converter *self = VN_NEW(arena, converter);
    *self = (converter){.repaired = vn_buffer_new(arena), .result = vn_buffer_new(arena)};
    vn_arena_own(arena, self, close_converter);
    bound->state = self;
    return VN_OK;
}

static inline char ascii_case(char c, bool is_upper)
{
    bool flips = (uint8_t)(c - (is_upper ? 'a' : 'A')) < 26;
    return (char)(c ^ (flips << 5));
}

/* No character grows to more than three times its bytes. */
static void write_converted(converter *self, letter_case wanted, vn_bytes text, vn_writer *out)
{
    UErrorCode status = U_ZERO_ERROR;
    if (!self->map)
        self->map =
            ucasemap_open("", U_TITLECASE_WHOLE_STRING | U_TITLECASE_NO_BREAK_ADJUSTMENT, &status);
    char *space = vn_write_space(out, 3 * text.size);
    if (!space)
        return;
    int32_t size = (int32_t)text.size;
    if (wanted == UPPER)
        size = ucasemap_utf8ToUpper(self->map, space, 3 * size, text.data, size, &status);
    else if (wanted == LOWER)
        size = ucasemap_utf8ToLower(self->map, space, 3 * size, text.data, size, &status);
    else
        size = ucasemap_utf8ToTitle(self->map, space, 3 * size, text.data, size, &status);
    out->size -= 3 * text.size - (size_t)size;
    if (U_FAILURE(status))
        out->status = VN_RAISE(out->err, SYSTEM, "change letter case", u_errorName(status));
}

/* For title case, only a space ends a word. */
static vn_outcome convert_unicode(const vn_invocation *call, letter_case wanted, vn_bytes text,
                                  vn_bytes *out)
{
    converter *self = call->state;
    vn_writer repaired = vn_writer_on(self->repaired, call->err);
    vn_write_valid_utf8(&repaired, text);
    if (repaired.status != VN_OK)
        return VN_FAULT;
    vn_writer result = vn_writer_on(self->result, call->err);
    for (vn_bytes rest = vn_written(&repaired); rest.size > 0;) {
        const char *space = wanted == TITLE ? memchr(rest.data, ' ', rest.size) : NULL;
        vn_bytes word = {rest.data, space ? (size_t)(space - rest.data) + 1 : rest.size};
        write_converted(self, wanted, word, &result);
        rest = vn_bytes_from(rest, word.size);
    }
    return vn_give_written(call, &result, out);
}

static VN_ALWAYS_INLINE vn_outcome convert(const vn_invocation *call, letter_case wanted,
                                           vn_bytes text, vn_bytes *out)
{
    if (!vn_is_ascii(text))
        return convert_unicode(call, wanted, text, out);
    char *result = vn_give_space(call, text.size, out);
    if (!result)
        return VN_FAULT;
    for (size_t i = 0; i < text.size; i++) {
        bool starts_word = wanted == TITLE && (i == 0 || text.data[i - 1] == ' ');
        result[i] = ascii_case(text.data[i], wanted == UPPER || starts_word);
    }
    return VN_VALUE;
}

static vn_outcome upper(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    return convert(call, UPPER, text, out);
}

static vn_outcome lower(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    return convert(call, LOWER, text, out);
}

static vn_outcome initcap(const vn_invocation *call, vn_bytes text, vn_bytes *out)
{
    return convert(call, TITLE, text, out);
}

VN_KERNEL_1(upper, vn_bytes, vn_bytes)
VN_KERNEL_1(lower, vn_bytes, vn_bytes)
VN_KERNEL_1(initcap, vn_bytes, vn_bytes)

#define CONVERTS(kernel) VN_STRICT, VN_FORMS({"string -> string", kernel, .bind = bind_converter})

const vn_function vn_letter_case_functions[] = {
    {"upper", CONVERTS(upper_kernel), .aliases = "ucase", .example = "upper('Straße')",
     .answer = "STRASSE"},
    {"lower", CONVERTS(lower_kernel), .aliases = "lcase", .example = "lower('VONK')",
     .answer = "vonk"},
    {"initcap", CONVERTS(initcap_kernel), .example = "initcap('één sPARK')", .answer = "Één Spark"},
    {0},
};
