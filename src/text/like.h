/* text/like.h - the patterns of LIKE.
 *
 * A pattern is the segments between its % signs. The first is tied to the start of the text and
 * the last to its end. Each other takes the leftmost place that fits, which leaves the most room
 * for the rest, so nothing is ever tried again. */
#ifndef VN_TEXT_LIKE_H
#define VN_TEXT_LIKE_H

#include "base/arena.h"
#include "simd/kernels.h"

typedef struct {
    vn_bytes bytes;
    const bool *is_wildcard; /* for each byte, whether it is a _; NULL when none is */
} vn_like_segment;

typedef struct {
    size_t n_segments; /* one more than there are % signs */
    vn_like_segment *segments;
} vn_like_pattern;

/* `escape` is one character. */
VN_MUST_USE vn_status vn_like_compile(vn_arena *arena, vn_bytes pattern, vn_bytes escape,
                                      vn_like_pattern *out, vn_error *err);

/* `text` has VN_SLACK after it. */
bool vn_like_matches(const vn_like_pattern *pattern, const vn_kernels *kernels, vn_bytes text);

#endif
