/* base/text.c - a string that doubles in its arena. */
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static char *extend(vn_text *text, size_t added)
{
    if (text->size + added >= text->capacity) {
        text->capacity = VN_MAX(2 * text->capacity, text->size + added + 1);
        char *moved = vn_arena_take(text->arena, text->capacity);
        text->data = text->size > 0 ? memcpy(moved, text->data, text->size) : moved;
    }
    text->size += added;
    text->data[text->size] = '\0';
    return text->data + text->size - added;
}

void vn_text_append_bytes(vn_text *text, vn_bytes more)
{
    if (more.size > 0)
        memcpy(extend(text, more.size), more.data, more.size);
}

void vn_text_append(vn_text *text, const char *more)
{
    vn_text_append_bytes(text, vn_bytes_of(more));
}

static VN_PRINTF(2, 0) void append_formatted(vn_text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    (void)vsnprintf(extend(text, size), size + 1, format, arguments);
}

void vn_text_printf(vn_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

const char *vn_text_string(const vn_text *text)
{
    return text->data ? text->data : "";
}

char *vn_string_printf(vn_arena *arena, const char *format, ...)
{
    vn_text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

char *vn_string_copy(vn_arena *arena, vn_bytes bytes)
{
    vn_text text = {.arena = arena};
    extend(&text, bytes.size);
    return bytes.size > 0 ? memcpy(text.data, bytes.data, bytes.size) : text.data;
}
