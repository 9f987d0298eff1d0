/* data/string.h - a string or binary value in a vector: a 16-byte view.
 *
 * Up to 12 bytes stand in the view itself, padded with zeros. A longer value keeps its first four
 * bytes there and points to the whole, which lies in memory that has VN_SLACK after it. */
#ifndef VN_DATA_STRING_H
#define VN_DATA_STRING_H

#include "base/compiler.h"

enum { VN_STRING_INLINE_SIZE = 12 };

typedef union {
    struct {
        uint32_t size;
        char prefix[4];
        const char *pointer;
    };
    uint64_t words[2];
} vn_string;

static inline bool vn_string_is_inline(const vn_string *string)
{
    return string->size <= VN_STRING_INLINE_SIZE;
}

/* Short values point into `*string`, so the result lasts no longer than that. */
static inline const char *vn_string_data(const vn_string *string)
{
    return vn_string_is_inline(string) ? (const char *)string + 4 : string->pointer;
}

static inline vn_bytes vn_string_bytes(const vn_string *string)
{
    return (vn_bytes){vn_string_data(string), string->size};
}

/* A view of `size` bytes (under 2 GiB). It borrows them when they are too long to go inline. */
static inline vn_string vn_string_view(const char *data, size_t size)
{
    vn_string string = {.words = {size, 0}};
    if (size > VN_STRING_INLINE_SIZE) {
        memcpy(string.prefix, data, sizeof string.prefix);
        string.pointer = data;
    } else if (size > 0) {
        memcpy((char *)&string + 4, data, size);
    }
    return string;
}

/* The same with whole-word loads, for hot loops: 12 bytes at `data` must be readable. */
static inline vn_string vn_string_view_padded(const char *data, size_t size)
{
    uint32_t head;
    uint64_t tail;
    memcpy(&head, data, sizeof head);
    if (size > VN_STRING_INLINE_SIZE)
        return (vn_string){.words = {size | (uint64_t)head << 32, (uintptr_t)data}};
    memcpy(&tail, data + 4, sizeof tail);
    head &= size >= 4 ? UINT32_MAX : (UINT32_C(1) << (8 * size)) - 1;
    tail &= size > 4 ? UINT64_MAX >> (8 * (VN_STRING_INLINE_SIZE - size)) : 0;
    return (vn_string){.words = {size | (uint64_t)head << 32, tail}};
}

static inline bool vn_string_equal(const vn_string *a, const vn_string *b)
{
    if (a->words[0] != b->words[0])
        return false;
    if (a->words[1] == b->words[1])
        return true;
    return !vn_string_is_inline(a) && memcmp(a->pointer, b->pointer, a->size) == 0;
}

/* By unsigned bytes, which for UTF-8 is by code point. */
static inline int vn_string_compare(const vn_string *a, const vn_string *b)
{
    uint32_t a_prefix = __builtin_bswap32((uint32_t)(a->words[0] >> 32));
    uint32_t b_prefix = __builtin_bswap32((uint32_t)(b->words[0] >> 32));
    if (a_prefix != b_prefix)
        return a_prefix < b_prefix ? -1 : 1;
    int order = memcmp(vn_string_data(a), vn_string_data(b), VN_MIN(a->size, b->size));
    return order != 0 ? order : (a->size > b->size) - (a->size < b->size);
}

#endif
