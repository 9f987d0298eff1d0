/* base/error.c - renders messages from the error table, and finds places in SQL text. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

static const vn_error_info error_table[] = {
#define VN_ERROR(id, condition, state, exception, message, ...)                                    \
    {condition, state, VN_EXCEPTION_##exception, message, VN_ERROR_ARITY_##id, {__VA_ARGS__}},
#include "base/errors.def"
#undef VN_ERROR
};

/* How much of a long line an excerpt shows on each side of the place, in bytes. */
enum { EXCERPT_REACH = 100 };

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static void append(char *text, size_t capacity, vn_bytes more)
{
    size_t used = strlen(text);
    size_t size = VN_MIN(more.size, capacity - used - 1);
    while (size > 0 && size < more.size && continues_character(more.data[size]))
        size--;
    memcpy(text + used, more.data, size);
    text[used + size] = '\0';
}

/* The parameter whose <name> starts `text`, or n_parameters. */
static size_t parameter_at(const vn_error_info *info, const char *text)
{
    for (size_t i = 0; text[0] == '<' && i < info->n_parameters; i++) {
        size_t size = strlen(info->parameters[i]);
        if (strncmp(text + 1, info->parameters[i], size) == 0 && text[size + 1] == '>')
            return i;
    }
    return info->n_parameters;
}

void vn_error_fill(vn_error *err, vn_error_code code, const char *const *values)
{
    const vn_error_info *info = &error_table[code];
    vn_error filled = {.code = code, .info = info}; /* `values` may point into `err` */
    for (size_t i = 0; i < info->n_parameters; i++)
        append(filled.values[i], sizeof filled.values[i], vn_bytes_of(values[i]));

    (void)snprintf(filled.message, sizeof filled.message, "[%s] ", info->condition);
    for (const char *at = info->message; *at; at++) {
        size_t parameter = parameter_at(info, at);
        vn_bytes piece = {at, 1};
        if (parameter < info->n_parameters) {
            piece = vn_bytes_of(filled.values[parameter]);
            at = strchr(at, '>');
        }
        append(filled.message, sizeof filled.message, piece);
    }
    append(filled.message, sizeof filled.message, vn_bytes_of(" SQLSTATE: "));
    append(filled.message, sizeof filled.message, vn_bytes_of(info->sql_state));
    *err = filled;
}

static size_t count_characters(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++)
        count += !continues_character(*from);
    return count;
}

static void write_excerpt(vn_error *err, const char *line, const char *start, const char *stop)
{
    const char *from = start - VN_MIN(start - line, EXCERPT_REACH);
    while (from < start && continues_character(*from))
        from++;
    size_t rest = strcspn(start, "\r\n");
    const char *to = start + VN_MIN(rest, EXCERPT_REACH);
    while (to > start && continues_character(*to))
        to--;

    err->excerpt[0] = '\0';
    append(err->excerpt, sizeof err->excerpt, (vn_bytes){from, (size_t)(to - from)});
    append(err->excerpt, sizeof err->excerpt, vn_bytes_of("\n"));
    for (const char *at = from; at < start; at++) {
        if (!continues_character(*at))
            append(err->excerpt, sizeof err->excerpt, vn_bytes_of(*at == '\t' ? "\t" : " "));
    }
    size_t width = count_characters(start, VN_MIN(stop, to));
    for (size_t i = 0; i < VN_MAX(width, 1); i++)
        append(err->excerpt, sizeof err->excerpt, vn_bytes_of("^"));
}

void vn_error_locate(vn_error *err, vn_origin origin)
{
    if (!origin.text || err->line > 0)
        return;
    const char *start = origin.text + origin.start;
    const char *line = origin.text;
    err->line = 1;
    for (const char *at = origin.text; at < start; at++) {
        if (*at == '\n') {
            err->line++;
            line = at + 1;
        }
    }
    err->position = (uint32_t)count_characters(line, start);
    write_excerpt(err, line, start, origin.text + origin.stop);
}

const char *vn_error_format(char *storage, const char *format, ...)
{
    char longer[VN_ERROR_PARAMETER_SIZE + 1]; /* the extra byte shows if the cut splits a letter */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(longer, sizeof longer, format, arguments);
    va_end(arguments);
    append(storage, VN_ERROR_PARAMETER_SIZE, vn_bytes_of(longer));
    return storage;
}
