/* functions/aggregates/bits.c - AND, OR and XOR over the rows. */
#include "functions/aggregates/states.h"

/* Enough for all three, each of which starts from zero in this form. */
typedef struct {
    int64_t ever_clear;
    int64_t ever_set;
    int64_t parity;
} bit_summary;

static void add_bits(bit_summary *summary, const bit_summary *other)
{
    summary->ever_clear |= other->ever_clear;
    summary->ever_set |= other->ever_set;
    summary->parity ^= other->parity;
}

VN_MERGE(add_bits)

static vn_status add_rows(VN_MAYBE_UNUSED const vn_accumulator *self, const vn_scratch *scratch,
                          const vn_states *all, const vn_batch *arguments, VN_NO_ERROR)
{
    vn_present present = vn_present_rows(scratch, all, arguments);
    vn_vector values = vn_present_values(scratch, &present, &arguments->columns[0]);
    const int64_t *words = vn_vector_words(scratch, &values);
    for (size_t i = 0; i < present.n; i++)
        add_bits(vn_state_of_row(&present.states, i),
                 &(bit_summary){~words[i], words[i], words[i]});
    return VN_OK;
}

/* Defines make_<name>, whose result is `formula` of the summary `s`. */
#define BIT_AGGREGATE(name, formula)                                                               \
    static vn_status name##_value(const vn_accumulator *self,                                      \
                                  VN_MAYBE_UNUSED const vn_scratch *scratch, const void *state,    \
                                  vn_value *out, VN_NO_ERROR)                                      \
    {                                                                                              \
        const bit_summary *s = state;                                                              \
        if (s->ever_clear || s->ever_set)                                                          \
            *out = vn_value_of_word(self->type, formula);                                          \
        return VN_OK;                                                                              \
    }                                                                                              \
    VN_FINISH(name##_value)                                                                        \
    static vn_status make_##name(VN_NO_ARENA, VN_NO_SITE, vn_accumulator *out, VN_NO_ERROR)        \
    {                                                                                              \
        out->state_size = sizeof(bit_summary);                                                     \
        out->update = add_rows;                                                                    \
        out->merge = add_bits_all;                                                                 \
        out->finish = name##_values;                                                               \
        return VN_OK;                                                                              \
    }

BIT_AGGREGATE(bit_and, ~s->ever_clear)
BIT_AGGREGATE(bit_or, s->ever_set)
BIT_AGGREGATE(bit_xor, s->parity)

const vn_function vn_bit_aggregate_functions[] = {
    {"bit_and", VN_AGGREGATE, VN_FORMS({"integral -> $1", .accumulate = make_bit_and}),
     .example = "bit_and(x) FROM VALUES 3, 5 AS t(x)", .answer = "1"},
    {"bit_or", VN_AGGREGATE, VN_FORMS({"integral -> $1", .accumulate = make_bit_or}),
     .example = "bit_or(x) FROM VALUES 3, 5 AS t(x)", .answer = "7"},
    {"bit_xor", VN_AGGREGATE, VN_FORMS({"integral -> $1", .accumulate = make_bit_xor}),
     .example = "bit_xor(x) FROM VALUES 3, 5 AS t(x)", .answer = "6"},
    {0},
};
