/* functions/value_set.h - distinct values of one type, numbered in the order they were added.
 *
 * Values are equal as vn_value_compare has it, and are borrowed. */
#ifndef VN_FUNCTIONS_VALUE_SET_H
#define VN_FUNCTIONS_VALUE_SET_H

#include "data/value.h"

typedef struct {
    uint32_t tag;    /* the low half of the hash; the high half picks the slot */
    uint32_t number; /* from 1; 0 in a free slot */
} vn_value_slot;

typedef struct {
    vn_value *values;
    size_t count;
    vn_value_slot *slots;
    size_t n_slots;
} vn_value_set;

/* An empty set with room for `capacity` values. */
VN_MUST_USE vn_status vn_value_set_new(vn_arena *arena, size_t capacity, vn_value_set *out,
                                       vn_error *err);

/* Where in `values` the value stands, after adding it if it is new. */
size_t vn_value_set_add(vn_value_set *set, const vn_value *value);

bool vn_value_set_has(const vn_value_set *set, const vn_value *value);

#endif
