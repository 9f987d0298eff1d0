/* base/status.h - how a call ends.
 *
 * The code that finds a problem fills a vn_error with VN_RAISE; VN_TRY passes the status up. */
#ifndef VN_BASE_STATUS_H
#define VN_BASE_STATUS_H

#include "base/compiler.h"

typedef enum {
    VN_OK,
    VN_FAILED, /* the vn_error says why */
    VN_STOP,   /* no failure: the receiver of a stream wants no more */
} vn_status;

typedef struct vn_error vn_error;

/* A place in SQL text. All zero when there is none. */
typedef struct {
    const char *text; /* the whole statement */
    uint32_t start;   /* byte offsets; `stop` is one past the end */
    uint32_t stop;
} vn_origin;

#define VN_TRY(call)                                                                               \
    do {                                                                                           \
        vn_status tried = (call);                                                                  \
        if (VN_UNLIKELY(tried != VN_OK))                                                           \
            return tried;                                                                          \
    } while (0)

#endif
