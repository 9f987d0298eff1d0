/* functions/aggregates/total.c - the loops that add batches to totals. */
#include "functions/aggregates/total.h"

#include "functions/dense.h"

/* Adds `low` to the words below the top one, and returns the carry. */
static VN_ALWAYS_INLINE bool add_below_top(vn_total_shape shape, uint64_t *state, vn_u128 low)
{
    if (!shape.is_wide)
        return __builtin_add_overflow(state[0], (uint64_t)low, &state[0]);
    vn_u128 sum = ((vn_u128)state[1] << 64 | state[0]) + low;
    state[0] = (uint64_t)sum;
    state[1] = (uint64_t)(sum >> 64);
    return sum < low;
}

/* Without `is_wide`, `value` must fit a word. */
static VN_ALWAYS_INLINE void add(vn_total_shape shape, uint64_t *state, vn_i128 value,
                                 int64_t n_rows)
{
    size_t top = vn_total_top(shape);
    uint64_t change = (uint64_t)add_below_top(shape, state, (vn_u128)value) - (value < 0);
    state[top] = (state[top] + 2 * change) | 1;
    if (shape.counts)
        state[top + 1] += (uint64_t)n_rows;
}

typedef struct {
    const int64_t *values;
    size_t n;
} word_run;

typedef struct {
    int64_t sum; /* wrapped */
    uint64_t bound;
} run_summary;

static VN_ALWAYS_INLINE run_summary summarise_loop(word_run run)
{
    uint64_t sum = 0;
    uint64_t bound = 0;
    for (size_t i = 0; i < run.n; i++) {
        sum += (uint64_t)run.values[i];
        bound |= vn_magnitude(run.values[i]);
    }
    return (run_summary){(int64_t)sum, bound};
}

VN_FOR_EACH_CPU(run_summary, summarise, word_run)

/* A sum and a count, which one instruction adds. */
typedef int64_t tally __attribute__((vector_size(16)));

static void add_in_lanes(vn_total_shape shape, const vn_states *states, word_run run)
{
    tally lanes[VN_LANES][VN_FEW_GROUPS];
    for (size_t lane = 0; lane < VN_LANES; lane++)
        memset(lanes[lane], 0, states->n_groups * sizeof(tally));
    const uint32_t *groups = states->groups;
    size_t i = 0;
    for (; i + VN_LANES <= run.n; i += VN_LANES) {
        for (size_t lane = 0; lane < VN_LANES; lane++)
            lanes[lane][groups[i + lane]] += (tally){run.values[i + lane], 1};
    }
    for (; i < run.n; i++)
        lanes[0][groups[i]] += (tally){run.values[i], 1};

    for (size_t group = 0; group < states->n_groups; group++) {
        tally all = {0, 0};
        for (size_t lane = 0; lane < VN_LANES; lane++)
            all += lanes[lane][group];
        if (all[1] > 0)
            add(shape, vn_state_of_group(states, group), all[0], all[1]);
    }
}

/* Adds up the batch in single words, if its values are small enough for that. */
static bool add_as_batch(vn_total_shape shape, vn_cpu cpu, const vn_states *states, word_run run)
{
    if (states->groups && !vn_has_few_groups(states, run.n))
        return false;
    run_summary summary = summarise(cpu, run);
    if (summary.bound >= INT64_MAX / run.n)
        return false;
    if (states->groups)
        add_in_lanes(shape, states, run);
    else
        add(shape, (uint64_t *)states->first, summary.sum, (int64_t)run.n);
    return true;
}

static VN_ALWAYS_INLINE void add_each(vn_total_shape shape, vn_states states, word_run run)
{
    for (size_t i = 0; i < run.n; i++)
        add(shape, vn_state_of_row(&states, i), run.values[i], 1);
}

static vn_status update(const vn_accumulator *self, const vn_scratch *scratch, const vn_states *all,
                        const vn_batch *arguments, VN_NO_ERROR)
{
    vn_total_shape shape = *(const vn_total_shape *)self->details;
    vn_present present = vn_present_rows(scratch, all, arguments);
    vn_vector values = vn_present_values(scratch, &present, &arguments->columns[0]);
    if (shape.is_wide && values.encoding != VN_NARROW) {
        for (size_t i = 0; i < present.n; i++)
            add(shape, vn_state_of_row(&present.states, i), VN_VALUES(&values, vn_i128)[i], 1);
        return VN_OK;
    }
    word_run run = {shape.is_wide ? values.values : vn_vector_words(scratch, &values), present.n};
    if (run.n == 0 || add_as_batch(shape, scratch->kernels->cpu, &present.states, run))
        return VN_OK;
    if (shape.is_wide)
        add_each((vn_total_shape){true, shape.counts}, present.states, run);
    else
        add_each((vn_total_shape){false, shape.counts}, present.states, run);
    return VN_OK;
}

static vn_status merge(const vn_accumulator *self, const vn_states *states, const char *partial,
                       size_t n, VN_NO_ERROR)
{
    vn_total_shape shape = *(const vn_total_shape *)self->details;
    size_t top = vn_total_top(shape);
    for (size_t i = 0; i < n; i++) {
        uint64_t *state = vn_state_of_row(states, i);
        const uint64_t *other = (const uint64_t *)(partial + i * states->stride);
        uint64_t carry = add_below_top(shape, state, (vn_u128)other[1] << 64 | other[0]);
        state[top] = (state[top] + (other[top] & ~UINT64_C(1)) + 2 * carry) | (other[top] & 1);
        if (shape.counts)
            state[top + 1] += other[top + 1];
    }
    return VN_OK;
}

void vn_total_accumulator(vn_accumulator *out)
{
    const vn_total_shape *shape = out->details;
    out->state_size = (vn_total_top(*shape) + 1 + shape->counts) * sizeof(uint64_t);
    out->update = update;
    out->merge = merge;
}
