/* functions/aggregates/held.h - one value of any type, kept in a state. All zero holds none.
 *
 * Replacing the value reuses its memory, so a state grows with its largest value, not its rows. */
#ifndef VN_FUNCTIONS_AGGREGATES_HELD_H
#define VN_FUNCTIONS_AGGREGATES_HELD_H

#include "data/column.h"

typedef struct {
    bool is_set;
    bool is_null;
    uint32_t capacity; /* of `bytes` */
    union {
        int64_t word;
        double real;
        uint64_t halves[2];
        struct {
            char *bytes;
            size_t size;
        };
        struct {
            vn_column_builder *nested;
            const vn_arena *heap; /* where that lives; another thread's is not to be touched */
        };
    };
} vn_held;

/* A type of up to 8 bytes needs only the start of the struct. */
static inline size_t vn_held_size(const vn_type *type)
{
    bool is_small = vn_type_fits_word(type) || vn_type_is_floating(type);
    return sizeof(vn_held) - (is_small ? sizeof(uint64_t) : 0);
}

/* NULL when it holds none. */
vn_value vn_held_value(const vn_held *held, const vn_type *type);

VN_MUST_USE vn_status vn_hold(vn_arena *heap, vn_held *held, const vn_value *value, vn_error *err);

#endif
