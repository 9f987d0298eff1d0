/* formats/parquet/cursor.h - reading untrusted bytes.
 *
 * Failure is sticky: a cursor that has failed is at its end and yields zeros, so a decoder may
 * read on and look at `failed` once. */
#ifndef VN_FORMATS_PARQUET_CURSOR_H
#define VN_FORMATS_PARQUET_CURSOR_H

#include "base/compiler.h"

typedef struct {
    const uint8_t *next;
    const uint8_t *end;
    bool failed;
} vn_cursor;

static inline vn_cursor vn_cursor_over(const void *data, size_t size)
{
    return (vn_cursor){data, (const uint8_t *)data + size, false};
}

static inline size_t vn_cursor_left(const vn_cursor *cursor)
{
    return (size_t)(cursor->end - cursor->next);
}

static inline void vn_cursor_fail(vn_cursor *cursor)
{
    cursor->next = cursor->end;
    cursor->failed = true;
}

/* The next `size` bytes as a cursor of their own; an empty one on failure. */
static inline vn_cursor vn_cursor_take(vn_cursor *cursor, uint64_t size)
{
    if (VN_UNLIKELY(size > vn_cursor_left(cursor))) {
        vn_cursor_fail(cursor);
        return *cursor;
    }
    cursor->next += size;
    return (vn_cursor){cursor->next - size, cursor->next, cursor->failed};
}

static inline uint8_t vn_cursor_byte(vn_cursor *cursor)
{
    if (VN_LIKELY(cursor->next < cursor->end))
        return *cursor->next++;
    cursor->failed = true;
    return 0;
}

static inline uint32_t vn_load_le32(const void *bytes)
{
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint64_t vn_load_le64(const void *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline uint32_t vn_cursor_le32(vn_cursor *cursor)
{
    vn_cursor bytes = vn_cursor_take(cursor, sizeof(uint32_t));
    return bytes.failed ? 0 : vn_load_le32(bytes.next);
}

static inline uint64_t vn_cursor_varint(vn_cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = vn_cursor_byte(cursor);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    vn_cursor_fail(cursor);
    return 0;
}

static inline int64_t vn_cursor_zigzag(vn_cursor *cursor)
{
    uint64_t value = vn_cursor_varint(cursor);
    return (int64_t)(value >> 1) ^ -(int64_t)(value & 1);
}

#endif
