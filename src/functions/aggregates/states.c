/* functions/aggregates/states.c - leaves out the rows with NULLs, so that no update loop has to. */
#include "functions/aggregates/states.h"

vn_present vn_present_rows(const vn_scratch *scratch, const vn_states *states,
                           const vn_batch *arguments)
{
    vn_present present = {*states, arguments->n_rows};
    uint64_t *bits = NULL;
    for (size_t i = 0; i < arguments->n_columns; i++) {
        const vn_vector *argument = &arguments->columns[i];
        if (argument->encoding == VN_CONSTANT && vn_vector_is_null(argument, 0))
            return (vn_present){*states, 0, VN_NEW(scratch->arena, uint32_t)};
        if (argument->encoding == VN_CONSTANT || !argument->validity)
            continue;
        bits = bits ? bits : vn_bits_all(scratch->arena, present.n);
        vn_bits_and(bits, argument->validity, present.n);
    }
    if (!bits || vn_bits_count(bits, present.n) == present.n)
        return present;

    present.rows = vn_bits_select(scratch, bits, arguments->n_rows, &present.n);
    if (states->groups) {
        uint32_t *groups = VN_UNINITIALISED(scratch->arena, uint32_t, present.n);
        scratch->kernels->gather_32(states->groups, present.rows, present.n, groups);
        present.states.groups = groups;
    }
    return present;
}

vn_vector vn_present_values(const vn_scratch *scratch, const vn_present *present,
                            const vn_vector *argument)
{
    vn_vector values = *argument;
    values.validity = NULL;
    values.n_rows = present->n;
    if (present->rows)
        values = vn_vector_gather(scratch, &values, present->rows, present->n);
    return values.encoding == VN_NARROW ? values : vn_vector_flatten(scratch, &values);
}

void vn_vector_set_null(vn_arena *arena, vn_vector *vector, size_t row)
{
    size_t width = vn_layout_width(vector->type->layout);
    if (!vector->validity)
        vector->validity = vn_bits_all(arena, vector->n_rows);
    vn_bit_clear(vector->validity, row);
    memset((char *)vector->values + row * width, 0, width);
}
