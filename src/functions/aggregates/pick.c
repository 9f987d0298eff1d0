/* functions/aggregates/pick.c - the aggregates whose result is the value of one row. */
#include "functions/aggregates/held.h"
#include "functions/aggregates/states.h"
#include "functions/dense.h"

typedef enum {
    LEAST,
    GREATEST,
    FIRST,
    LAST,
} preference;

/* The state holds the value and then, for min_by and max_by, the key that it was picked by. */
typedef struct {
    preference prefers;
    bool takes_nulls;
    const vn_type *key; /* NULL when the value is its own key */
    size_t key_offset;
} picker;

static vn_held *held_key(const picker *pick, const void *state)
{
    return (vn_held *)((const char *)state + pick->key_offset);
}

static bool is_preferred(const picker *pick, const vn_value *key, const vn_held *held)
{
    if (!held->is_set || pick->prefers == LAST)
        return true;
    if (pick->prefers == FIRST)
        return false;
    vn_value best = vn_held_value(held, key->type);
    int order = vn_value_compare(key, &best);
    if (order == 0) /* Spark's min keeps the earlier of equals, and its min_by the later */
        return pick->key != NULL;
    return (order < 0) == (pick->prefers == LEAST);
}

static vn_status offer(const picker *pick, vn_arena *heap, void *state, const vn_value *value,
                       const vn_value *key, vn_error *err)
{
    if ((key->is_null && !pick->takes_nulls) || !is_preferred(pick, key, held_key(pick, state)))
        return VN_OK;
    if (pick->key)
        VN_TRY(vn_hold(heap, held_key(pick, state), key, err));
    return vn_hold(heap, state, value, err);
}

static vn_status offer_rows(const vn_accumulator *self, VN_MAYBE_UNUSED const vn_scratch *scratch,
                            const vn_states *states, const vn_batch *arguments, vn_error *err)
{
    const picker *pick = self->details;
    for (size_t i = 0; i < arguments->n_rows; i++) {
        vn_held *state = vn_state_of_row(states, i);
        if (pick->prefers == FIRST && state->is_set)
            continue;
        vn_value value = vn_vector_value(&arguments->columns[0], i);
        vn_value key = pick->key ? vn_vector_value(&arguments->columns[1], i) : value;
        VN_TRY(offer(pick, states->heap, state, &value, &key, err));
    }
    return VN_OK;
}

static vn_status offer_states(const vn_accumulator *self, const vn_states *states,
                              const char *partial, size_t n, vn_error *err)
{
    const picker *pick = self->details;
    for (size_t i = 0; i < n; i++) {
        const vn_held *other = (const vn_held *)(partial + i * states->stride);
        if (!other->is_set)
            continue;
        vn_value value = vn_held_value(other, self->type);
        vn_value key = pick->key ? vn_held_value(held_key(pick, other), pick->key) : value;
        VN_TRY(offer(pick, states->heap, vn_state_of_row(states, i), &value, &key, err));
    }
    return VN_OK;
}

/* ~x reverses the order of words, so with `flip` all ones the least is the greatest. */
static inline void keep_extreme(vn_held *held, int64_t word, int64_t flip)
{
    held->word = !held->is_set || (word ^ flip) < (held->word ^ flip) ? word : held->word;
    held->is_set = true;
}

typedef struct {
    const int64_t *words;
    size_t n;
    int64_t flip;
} extreme_job;

static VN_ALWAYS_INLINE int64_t extreme_loop(extreme_job job)
{
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < job.n; i++)
        least = VN_MIN(least, job.words[i] ^ job.flip);
    return least ^ job.flip;
}

VN_FOR_EACH_CPU(int64_t, extreme, extreme_job)

static int64_t flip_of(const vn_accumulator *self)
{
    return ((const picker *)self->details)->prefers == GREATEST ? -1 : 0;
}

static vn_status offer_words(const vn_accumulator *self, const vn_scratch *scratch,
                             const vn_states *all, const vn_batch *arguments, VN_NO_ERROR)
{
    vn_present present = vn_present_rows(scratch, all, arguments);
    vn_vector values = vn_present_values(scratch, &present, &arguments->columns[0]);
    extreme_job job = {vn_vector_words(scratch, &values), present.n, flip_of(self)};
    const vn_states states = present.states;
    if (!states.groups && job.n > 0)
        keep_extreme((vn_held *)states.first, extreme(scratch->kernels->cpu, job), job.flip);
    for (size_t i = 0; states.groups && i < job.n; i++)
        keep_extreme(vn_state_of_group(&states, states.groups[i]), job.words[i], job.flip);
    return VN_OK;
}

static vn_status offer_word_states(const vn_accumulator *self, const vn_states *states,
                                   const char *partial, size_t n, VN_NO_ERROR)
{
    int64_t flip = flip_of(self);
    for (size_t i = 0; i < n; i++) {
        const vn_held *other = (const vn_held *)(partial + i * states->stride);
        if (other->is_set)
            keep_extreme(vn_state_of_row(states, i), other->word, flip);
    }
    return VN_OK;
}

static vn_status offer_reals(const vn_accumulator *self, const vn_scratch *scratch,
                             const vn_states *all, const vn_batch *arguments, VN_NO_ERROR)
{
    vn_present present = vn_present_rows(scratch, all, arguments);
    vn_vector values = vn_present_values(scratch, &present, &arguments->columns[0]);
    int better = flip_of(self) ? 1 : -1;
    for (size_t i = 0; i < present.n; i++) {
        vn_held *held = vn_state_of_row(&present.states, i);
        double real = vn_load_vn_real(&values, i);
        if (!held->is_set || vn_double_compare(real, held->real) == better)
            held->real = real;
        held->is_set = true;
    }
    return VN_OK;
}

static vn_status picked_value(const vn_accumulator *self, VN_MAYBE_UNUSED const vn_scratch *scratch,
                              const void *state, vn_value *out, VN_NO_ERROR)
{
    *out = vn_held_value(state, self->type);
    return VN_OK;
}

VN_FINISH(picked_value)

static vn_status make_picker(vn_arena *arena, const vn_call_site *site, preference prefers,
                             vn_accumulator *out)
{
    picker *pick = VN_NEW(arena, picker);
    pick->prefers = prefers;
    out->details = pick;
    out->state_size = vn_held_size(out->type);
    out->update = offer_rows;
    out->merge = offer_states;
    out->finish = picked_values;
    if (prefers == FIRST || prefers == LAST) {
        const vn_value *ignores_nulls = site->n_arguments > 1 ? site->arguments[1].constant : NULL;
        pick->takes_nulls = !ignores_nulls || ignores_nulls->is_null || !ignores_nulls->integer;
    } else if (site->n_arguments > 1) {
        pick->key = site->arguments[1].type;
        pick->key_offset = out->state_size;
        out->state_size += vn_held_size(pick->key);
    } else if (vn_type_fits_word(out->type)) {
        out->update = offer_words;
        out->merge = offer_word_states;
    } else if (vn_type_is_floating(out->type)) {
        out->update = offer_reals;
    }
    return VN_OK;
}

#define MAKER(name, prefers)                                                                       \
    static vn_status name(vn_arena *arena, const vn_call_site *site, vn_accumulator *out,          \
                          VN_NO_ERROR)                                                             \
    {                                                                                              \
        return make_picker(arena, site, prefers, out);                                             \
    }

MAKER(make_least, LEAST)
MAKER(make_greatest, GREATEST)
MAKER(make_first, FIRST)
MAKER(make_last, LAST)

/* The second argument says whether to ignore NULLs. */
#define BY_POSITION(maker)                                                                         \
    VN_FORMS({"any -> $1", .accumulate = (maker)},                                                 \
             {"any, constant boolean -> $1", .print = "$0($1)", .accumulate = (maker)})

const vn_function vn_pick_functions[] = {
    {"min", VN_AGGREGATE, VN_FORMS({"ordered -> $1", .accumulate = make_least}), .op = VN_OP_MIN,
     .example = "min(x) FROM VALUES 'b', NULL, 'a' AS t(x)", .answer = "a"},
    {"max", VN_AGGREGATE, VN_FORMS({"ordered -> $1", .accumulate = make_greatest}), .op = VN_OP_MAX,
     .example = "max(x) FROM VALUES 1, NULL, 3 AS t(x)", .answer = "3"},
    {"min_by", VN_AGGREGATE, VN_FORMS({"any, ordered -> $1", .accumulate = make_least}),
     .example = "min_by(x, y) FROM VALUES ('a', 2), ('b', 1) AS t(x, y)", .answer = "b"},
    {"max_by", VN_AGGREGATE, VN_FORMS({"any, ordered -> $1", .accumulate = make_greatest}),
     .example = "max_by(x, y) FROM VALUES ('a', 2), ('b', 1) AS t(x, y)", .answer = "a"},
    {"bool_and", VN_AGGREGATE, VN_FORMS({"boolean -> boolean", .accumulate = make_least}),
     .aliases = "every", .example = "bool_and(x) FROM VALUES (true), (false) AS t(x)",
     .answer = "false"},
    {"bool_or", VN_AGGREGATE, VN_FORMS({"boolean -> boolean", .accumulate = make_greatest}),
     .aliases = "any some", .example = "bool_or(x) FROM VALUES (true), (false) AS t(x)",
     .answer = "true"},
    {"first", VN_AGGREGATE, BY_POSITION(make_first), .aliases = "first_value any_value",
     .op = VN_OP_FIRST, .example = "first(x, true) FROM VALUES (NULL), (2), (3) AS t(x)",
     .answer = "2"},
    {"last", VN_AGGREGATE, BY_POSITION(make_last), .aliases = "last_value",
     .example = "last(x) FROM VALUES 1, 2, NULL AS t(x)", .answer = "NULL"},
    {0},
};
