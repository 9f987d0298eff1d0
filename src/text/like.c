/* text/like.c - the patterns of LIKE. */
#include "text/like.h"

#include "text/utf8.h"

static bool is_special(vn_bytes character)
{
    return character.data[0] == '%' || character.data[0] == '_';
}

/* Replaces the escape that ends at `*at` by the character that it protects. */
static vn_status read_escaped(vn_bytes pattern, size_t *at, vn_bytes *character, vn_error *err)
{
    if (*at == pattern.size)
        return VN_RAISE(err, LIKE_ESCAPE_AT_END,
                        VN_FORMAT("'%.*s'", (int)pattern.size, pattern.data));
    vn_bytes next = vn_utf8_character(pattern, *at);
    if (!is_special(next) && !vn_bytes_equal(next, *character))
        return VN_RAISE(err, LIKE_ESCAPE_MISPLACED,
                        VN_FORMAT("'%.*s'", (int)pattern.size, pattern.data),
                        VN_FORMAT("'%.*s'", (int)next.size, next.data));
    *at += next.size;
    *character = next;
    return VN_OK;
}

vn_status vn_like_compile(vn_arena *arena, vn_bytes pattern, vn_bytes escape, vn_like_pattern *out,
                          vn_error *err)
{
    size_t max_segments = 1;
    for (size_t at = 0; at < pattern.size; at++)
        max_segments += pattern.data[at] == '%';
    char *bytes;
    bool *is_wildcard;
    VN_TRY(VN_ALLOC(arena, max_segments, &out->segments, err));
    VN_TRY(VN_ALLOC(arena, pattern.size, &bytes, err));
    VN_TRY(VN_ALLOC(arena, pattern.size, &is_wildcard, err));

    vn_like_segment *segment = out->segments;
    *segment = (vn_like_segment){{bytes, 0}};
    for (size_t at = 0, used = 0; at < pattern.size;) {
        vn_bytes character = vn_utf8_character(pattern, at);
        at += character.size;
        bool is_escaped = vn_bytes_equal(character, escape);
        if (is_escaped)
            VN_TRY(read_escaped(pattern, &at, &character, err));
        if (!is_escaped && character.data[0] == '%') {
            *++segment = (vn_like_segment){{bytes + used, 0}};
            continue;
        }
        memcpy(bytes + used, character.data, character.size);
        memset(is_wildcard + used, !is_escaped && character.data[0] == '_', character.size);
        if (is_wildcard[used])
            segment->is_wildcard = is_wildcard + used - segment->bytes.size;
        used += character.size;
        segment->bytes.size += character.size;
    }
    out->n_segments = (size_t)(segment - out->segments) + 1;
    return VN_OK;
}

/* These three take the segment, and what lies before or after it, off `*text`. */

static inline bool take_start(const vn_like_segment *segment, vn_bytes *text)
{
    if (segment->bytes.size == 0)
        return true;
    size_t at = segment->is_wildcard ? 0 : segment->bytes.size;
    if (!segment->is_wildcard && !vn_starts_with(*text, segment->bytes))
        return false;
    for (size_t i = 0; segment->is_wildcard && i < segment->bytes.size; i++) {
        if (at == text->size)
            return false;
        if (segment->is_wildcard[i])
            at += vn_utf8_character(*text, at).size;
        else if (text->data[at++] != segment->bytes.data[i])
            return false;
    }
    *text = vn_bytes_from(*text, at);
    return true;
}

static inline bool take_end(const vn_like_segment *segment, vn_bytes *text)
{
    size_t size = segment->bytes.size;
    if (segment->is_wildcard) {
        size_t length = vn_utf8_length(*text);
        size_t wanted = vn_utf8_length(segment->bytes);
        size = text->size - vn_utf8_offset(*text, length - VN_MIN(length, wanted));
    }
    if (size > text->size)
        return false;
    text->size -= size;
    return take_start(segment, &(vn_bytes){text->data + text->size, size});
}

static inline bool take_leftmost(const vn_like_segment *segment, const vn_kernels *kernels,
                                 vn_bytes *text)
{
    if (!segment->is_wildcard) {
        size_t at = kernels->find(*text, segment->bytes);
        if (at != SIZE_MAX)
            *text = vn_bytes_from(*text, at + segment->bytes.size);
        return at != SIZE_MAX;
    }
    for (; text->size > 0; *text = vn_bytes_from(*text, vn_utf8_character(*text, 0).size)) {
        if (take_start(segment, text))
            return true;
    }
    return false;
}

bool vn_like_matches(const vn_like_pattern *pattern, const vn_kernels *kernels, vn_bytes text)
{
    const vn_like_segment *first = pattern->segments;
    const vn_like_segment *last = first + pattern->n_segments - 1;
    if (!take_start(first, &text))
        return false;
    if (first == last)
        return text.size == 0;
    if (!take_end(last, &text))
        return false;
    for (const vn_like_segment *segment = first + 1; segment < last; segment++) {
        if (!take_leftmost(segment, kernels, &text))
            return false;
    }
    return true;
}
