/* text/unicode.h - code points, and the repair of text that is not UTF-8. */
#ifndef VN_TEXT_UNICODE_H
#define VN_TEXT_UNICODE_H

#include "text/writer.h"

#include <unicode/utf8.h>

enum { VN_REPLACEMENT_CHARACTER = 0xFFFD };

/* Reads the code point at `*at` and steps over it. Negative for a sequence that is not UTF-8. */
static inline int32_t vn_next_code_point(vn_bytes text, size_t *at)
{
    UChar32 code;
    U8_NEXT((const uint8_t *)text.data, *at, text.size, code);
    return code;
}

static inline bool vn_is_valid_utf8(vn_bytes text)
{
    for (size_t at = 0; at < text.size;) {
        if (vn_next_code_point(text, &at) < 0)
            return false;
    }
    return true;
}

/* A negative code is written as the replacement character. */
static inline void vn_write_code_point(vn_writer *out, int32_t code)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code < 0 ? VN_REPLACEMENT_CHARACTER : code);
    vn_write_bytes(out, (vn_bytes){(const char *)bytes, size});
}

static inline void vn_write_valid_utf8(vn_writer *out, vn_bytes text)
{
    if (vn_is_valid_utf8(text)) {
        vn_write_bytes(out, text);
        return;
    }
    for (size_t at = 0; at < text.size;)
        vn_write_code_point(out, vn_next_code_point(text, &at));
}

#endif
