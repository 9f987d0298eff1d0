/* functions/aggregates/states.h - what accumulators have in common. */
#ifndef VN_FUNCTIONS_AGGREGATES_STATES_H
#define VN_FUNCTIONS_AGGREGATES_STATES_H

#include "functions/form.h"

/* With few groups, neighbouring rows keep adding to one state, and each waits for the last one's
 * store. So the hot aggregates spread the rows over lanes on the stack, added up once a batch. */
enum {
    VN_FEW_GROUPS = 64,
    VN_LANES = 4,
};

static inline bool vn_has_few_groups(const vn_states *states, size_t n_rows)
{
    return states->n_groups <= VN_FEW_GROUPS && n_rows >= states->n_groups * VN_LANES * 16;
}

static inline void *vn_state_of_group(const vn_states *states, size_t group)
{
    return states->first + group * states->stride;
}

static inline void *vn_state_of_row(const vn_states *states, size_t row)
{
    return vn_state_of_group(states, states->groups ? states->groups[row] : 0);
}

/* The rows of a batch in which no argument is NULL. */
typedef struct {
    vn_states states;
    size_t n;
    const uint32_t *rows; /* NULL when that is all of them */
} vn_present;

vn_present vn_present_rows(const vn_scratch *scratch, const vn_states *states,
                           const vn_batch *arguments);

/* An argument at those rows, flat or narrow. */
vn_vector vn_present_values(const vn_scratch *scratch, const vn_present *present,
                            const vn_vector *argument);

/* Gives one state's result, which is a NULL of the right type on entry. */
typedef vn_status vn_state_result(const vn_accumulator *self, const vn_scratch *scratch,
                                  const void *state, vn_value *out, vn_error *err);

void vn_vector_set_null(vn_arena *arena, vn_vector *vector, size_t row);

static VN_ALWAYS_INLINE vn_status vn_finish_each(const vn_accumulator *self,
                                                 const vn_scratch *scratch, const char *first,
                                                 size_t stride, size_t n, vn_state_result *result,
                                                 vn_vector *out, vn_error *err)
{
    bool is_nested = vn_type_is_nested(self->type);
    vn_column_builder *nested =
        is_nested ? vn_column_builder_new(scratch->arena, self->type) : NULL;
    *out = vn_vector_new(scratch->arena, self->type, n);
    for (size_t i = 0; i < n; i++) {
        vn_value value = vn_value_null(self->type);
        VN_TRY(result(self, scratch, first + i * stride, &value, err));
        if (is_nested)
            VN_TRY(vn_column_append_value(nested, &value, err));
        else if (value.is_null)
            vn_vector_set_null(scratch->arena, out, i);
        else
            vn_store_value(out, i, &value);
    }
    if (is_nested)
        *out = *vn_column_vector(nested);
    return VN_OK;
}

/* Defines `<result>s`, an accumulator's `finish`, from a vn_state_result. */
#define VN_FINISH(result)                                                                          \
    static vn_status result##s(const vn_accumulator *self, const vn_scratch *scratch,              \
                               const char *first, size_t stride, size_t n, vn_vector *out,         \
                               vn_error *err)                                                      \
    {                                                                                              \
        return vn_finish_each(self, scratch, first, stride, n, result, out, err);                  \
    }

/* Defines `<combine>_all`, an accumulator's `merge`, from `void combine(State *, const State *)`.
 */
#define VN_MERGE(combine)                                                                          \
    static vn_status combine##_all(VN_MAYBE_UNUSED const vn_accumulator *self,                     \
                                   const vn_states *states, const char *partial, size_t n,         \
                                   VN_MAYBE_UNUSED vn_error *err)                                  \
    {                                                                                              \
        for (size_t i = 0; i < n; i++)                                                             \
            combine(vn_state_of_row(states, i), (const void *)(partial + i * states->stride));     \
        return VN_OK;                                                                              \
    }

#endif
