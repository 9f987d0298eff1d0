/* functions/aggregate.h - aggregate functions, as the aggregate operator sees them.
 *
 * A group's states, one for each aggregate, lie side by side in a row. A state starts as all zero
 * bytes, is aligned to 8 bytes only, and may be moved with memcpy. What does not fit in it goes
 * to `heap`, which lasts until the results are out. DISTINCT and FILTER never get here. */
#ifndef VN_FUNCTIONS_AGGREGATE_H
#define VN_FUNCTIONS_AGGREGATE_H

#include "functions/function.h"

/* Row i belongs to the state at `first + groups[i] * stride`. */
typedef struct {
    char *first;
    size_t stride;
    size_t n_groups;        /* every entry of `groups` is below this; it is often very small */
    const uint32_t *groups; /* NULL when all rows belong to `first` */
    vn_arena *heap;
} vn_states;

/* Bound once, then shared by all threads. */
typedef struct vn_accumulator vn_accumulator;

struct vn_accumulator {
    size_t state_size; /* a multiple of 8 */
    const vn_type *type;
    vn_mode mode;
    const void *details; /* whatever else the function worked out when it was bound */

    /* Adds a batch of arguments, in any encoding. */
    vn_status (*update)(const vn_accumulator *self, const vn_scratch *scratch,
                        const vn_states *states, const vn_batch *arguments, vn_error *err);

    /* Adds `n` partial states, which lie `states->stride` apart from `partial` on. They stay
     * as they are, and the states may now point into their heap. */
    vn_status (*merge)(const vn_accumulator *self, const vn_states *states, const char *partial,
                       size_t n, vn_error *err);

    /* The results of `n` states that lie `stride` apart; `n` is at most VN_BATCH_ROWS. Strings
     * point into the states' memory, which a later update or merge may overwrite. */
    vn_status (*finish)(const vn_accumulator *self, const vn_scratch *scratch, const char *first,
                        size_t stride, size_t n, vn_vector *out, vn_error *err);
};

VN_MUST_USE vn_status vn_aggregate_bind(vn_arena *arena, const vn_environment *environment,
                                        const vn_call_site *site, const vn_type *type,
                                        const vn_accumulator **out, vn_error *err);

#endif
