/* catalog/name.c - case folding and quoting. */
#include "catalog/name.h"

#include "base/text.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

/* Letter by letter, as Java's equalsIgnoreCase compares: "ß" does not match "ss". */
static const char *fold_case(vn_arena *arena, const char *name)
{
    size_t size = strlen(name);
    uint8_t *folded = vn_arena_take(arena, size * U8_MAX_LENGTH + 1);
    size_t n_folded = 0;
    for (size_t at = 0; at < size;) {
        UChar32 letter;
        U8_NEXT_OR_FFFD(name, at, size, letter);
        U8_APPEND_UNSAFE(folded, n_folded, u_tolower(u_toupper(letter)));
    }
    folded[n_folded] = '\0';
    return (const char *)folded;
}

const char *vn_name_key(const vn_context *context, const char *name)
{
    if (vn_setting_flag(context->environment.settings, VN_SETTING_CASE_SENSITIVE))
        return name;
    return fold_case(context->arena, name);
}

bool vn_names_match(const vn_context *context, const char *a, const char *b)
{
    return strcmp(a, b) == 0 || strcmp(vn_name_key(context, a), vn_name_key(context, b)) == 0;
}

const char *vn_name_quoted(vn_arena *arena, const char *name)
{
    return vn_parts_quoted(arena, (vn_names){.items = &name, .count = 1});
}

const char *vn_parts_quoted(vn_arena *arena, vn_names parts)
{
    vn_text text = {.arena = arena};
    VN_FOR_EACH (part, parts) {
        vn_text_append(&text, text.size > 0 ? ".`" : "`");
        for (const char *at = part; *at; at++)
            vn_text_append_bytes(&text, *at == '`' ? vn_bytes_of("``") : (vn_bytes){at, 1});
        vn_text_append(&text, "`");
    }
    return vn_text_string(&text);
}
