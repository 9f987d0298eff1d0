/* base/text.h - strings built in an arena: names, plans, messages. Not for row data. */
#ifndef VN_BASE_TEXT_H
#define VN_BASE_TEXT_H

#include "base/arena.h"

/* Start with `vn_text text = {.arena = arena};`. */
typedef struct {
    vn_arena *arena;
    char *data;
    size_t size;
    size_t capacity;
} vn_text;

void vn_text_append(vn_text *text, const char *more);
void vn_text_append_bytes(vn_text *text, vn_bytes more);
void vn_text_printf(vn_text *text, const char *format, ...) VN_PRINTF(2, 3);

/* What has been appended, NUL-terminated. */
const char *vn_text_string(const vn_text *text);

char *vn_string_printf(vn_arena *arena, const char *format, ...) VN_PRINTF(2, 3);

/* A NUL-terminated copy. */
char *vn_string_copy(vn_arena *arena, vn_bytes bytes);

#endif
