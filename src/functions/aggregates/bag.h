/* functions/aggregates/bag.h - a state that keeps every value of its group but the NULLs. */
#ifndef VN_FUNCTIONS_AGGREGATES_BAG_H
#define VN_FUNCTIONS_AGGREGATES_BAG_H

#include "functions/aggregates/states.h"

/* An accumulator's `details`. */
typedef struct {
    const vn_type *input;
    const vn_value *option; /* the second argument, a constant; NULL when there is none */
} vn_bag_details;

/* Sets all but `finish`. */
void vn_bag_accumulator(vn_arena *arena, const vn_call_site *site, vn_accumulator *out);

typedef struct {
    vn_value *values;
    size_t count;
} vn_bag_contents;

/* In the order in which they came. */
VN_MUST_USE vn_status vn_bag_read(const vn_accumulator *self, vn_arena *arena, const void *state,
                                  vn_bag_contents *out, vn_error *err);

void vn_bag_sort(vn_bag_contents contents);

/* One array, as a value. */
VN_MUST_USE vn_status vn_array_value(vn_arena *arena, const vn_type *type, vn_bag_contents elements,
                                     vn_value *out, vn_error *err);

#endif
