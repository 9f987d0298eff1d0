/* base/compiler.h - the GNU C extensions in use, under short names. */
#ifndef VN_BASE_COMPILER_H
#define VN_BASE_COMPILER_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define VN_MUST_USE __attribute__((warn_unused_result))
#define VN_ALWAYS_INLINE inline __attribute__((always_inline))
#define VN_MAYBE_UNUSED __attribute__((unused))
#define VN_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define VN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define VN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define VN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define VN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VN_MAX(a, b) ((a) > (b) ? (a) : (b))

__extension__ typedef __int128 vn_i128;
__extension__ typedef unsigned __int128 vn_u128;

/* Borrowed bytes, which may hold NUL and need not end in one. */
typedef struct {
    const char *data;
    size_t size;
} vn_bytes;

static inline vn_bytes vn_bytes_of(const char *text)
{
    return (vn_bytes){text, strlen(text)};
}

#endif
