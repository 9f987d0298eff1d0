/* text/utf8.h - characters in UTF-8, counted as Spark counts them.
 *
 * Strings need not be valid. A first byte alone decides how long its character is, and a byte that
 * can start none is a character by itself. */
#ifndef VN_TEXT_UTF8_H
#define VN_TEXT_UTF8_H

#include "base/compiler.h"

static inline vn_bytes vn_bytes_from(vn_bytes text, size_t start)
{
    return (vn_bytes){text.data + start, text.size - start};
}

static inline bool vn_bytes_equal(vn_bytes a, vn_bytes b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static inline bool vn_starts_with(vn_bytes text, vn_bytes part)
{
    return part.size <= text.size && memcmp(text.data, part.data, part.size) == 0;
}

static inline bool vn_ends_with(vn_bytes text, vn_bytes part)
{
    return part.size <= text.size &&
           memcmp(text.data + text.size - part.size, part.data, part.size) == 0;
}

static inline bool vn_is_ascii(vn_bytes text)
{
    uint64_t all = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= text.size; at += sizeof word) {
        memcpy(&word, text.data + at, sizeof word);
        all |= word;
    }
    for (; at < text.size; at++)
        all |= (uint8_t)text.data[at];
    return (all & UINT64_C(0x8080808080808080)) == 0;
}

/* The character that starts at byte `at`, which is below the size. */
static inline vn_bytes vn_utf8_character(vn_bytes text, size_t at)
{
    uint8_t first = (uint8_t)text.data[at];
    size_t size = first < 0xC2 || first > 0xF4 ? 1 : 2 + (first >= 0xE0) + (first >= 0xF0);
    return (vn_bytes){text.data + at, VN_MIN(size, text.size - at)};
}

static inline size_t vn_utf8_length(vn_bytes text)
{
    if (vn_is_ascii(text))
        return text.size;
    size_t length = 0;
    for (size_t at = 0; at < text.size; at += vn_utf8_character(text, at).size)
        length++;
    return length;
}

/* The bytes of the first `count` characters, or of all if there are fewer. */
static inline size_t vn_utf8_offset(vn_bytes text, size_t count)
{
    if (count >= text.size)
        return text.size;
    if (vn_is_ascii((vn_bytes){text.data, count}))
        return count;
    size_t at = 0;
    for (; at < text.size && count > 0; count--)
        at += vn_utf8_character(text, at).size;
    return at;
}

#endif
