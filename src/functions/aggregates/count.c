/* functions/aggregates/count.c - counting rows. */
#include "functions/aggregates/states.h"

static void count_in_lanes(const vn_states *states, size_t n)
{
    uint32_t lanes[VN_FEW_GROUPS][VN_LANES];
    memset(lanes, 0, states->n_groups * sizeof *lanes);
    const uint32_t *groups = states->groups;
    size_t i = 0;
    for (; i + VN_LANES <= n; i += VN_LANES) {
        for (size_t lane = 0; lane < VN_LANES; lane++)
            lanes[groups[i + lane]][lane]++;
    }
    for (; i < n; i++)
        lanes[groups[i]][0]++;
    for (size_t group = 0; group < states->n_groups; group++) {
        for (size_t lane = 0; lane < VN_LANES; lane++)
            *(int64_t *)vn_state_of_group(states, group) += lanes[group][lane];
    }
}

static vn_status count_rows(VN_MAYBE_UNUSED const vn_accumulator *self, const vn_scratch *scratch,
                            const vn_states *all, const vn_batch *arguments, VN_NO_ERROR)
{
    vn_present present = vn_present_rows(scratch, all, arguments);
    const vn_states states = present.states;
    if (!states.groups) {
        *(int64_t *)states.first += (int64_t)present.n;
    } else if (vn_has_few_groups(&states, present.n)) {
        count_in_lanes(&states, present.n);
    } else {
        for (size_t i = 0; i < present.n; i++)
            ++*(int64_t *)vn_state_of_group(&states, states.groups[i]);
    }
    return VN_OK;
}

/* Takes false for NULL. */
static vn_status count_true(const vn_accumulator *self, const vn_scratch *scratch,
                            const vn_states *states, const vn_batch *arguments, vn_error *err)
{
    size_t n = arguments->n_rows;
    vn_vector conditions = vn_vector_flatten(scratch, &arguments->columns[0]);
    uint64_t *is_true = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(n));
    scratch->kernels->bytes_to_bits(conditions.values, n, is_true);
    if (conditions.validity)
        vn_bits_and(is_true, conditions.validity, n);
    conditions.validity = is_true;
    return count_rows(self, scratch, states, &(vn_batch){n, 1, &conditions}, err);
}

static void add_count(int64_t *count, const int64_t *other)
{
    *count += *other;
}

VN_MERGE(add_count)

static vn_status read_counts(const vn_accumulator *self, const vn_scratch *scratch,
                             const char *first, size_t stride, size_t n, vn_vector *out,
                             VN_NO_ERROR)
{
    *out = vn_vector_new(scratch->arena, self->type, n);
    for (size_t i = 0; i < n; i++)
        VN_VALUES(out, int64_t)[i] = *(const int64_t *)(first + i * stride);
    return VN_OK;
}

static vn_status make_count(VN_MAYBE_UNUSED vn_arena *arena, const vn_call_site *site,
                            vn_accumulator *out, VN_NO_ERROR)
{
    out->state_size = sizeof(int64_t);
    out->update = strcmp(site->function->name, "count_if") == 0 ? count_true : count_rows;
    out->merge = add_count_all;
    out->finish = read_counts;
    return VN_OK;
}

enum { COUNTS = VN_AGGREGATE | VN_NEVER_NULL };

const vn_function vn_count_functions[] = {
    {"count", COUNTS,
     VN_FORMS({"-> bigint", .print = "count(1)", .accumulate = make_count},
              {"any, any... -> bigint", .accumulate = make_count}),
     .op = VN_OP_COUNT, .example = "count(x) FROM VALUES 1, NULL, 3 AS t(x)", .answer = "2"},
    {"count_if", COUNTS, VN_FORMS({"boolean -> bigint", .accumulate = make_count}),
     .example = "count_if(x > 1) FROM VALUES 1, NULL, 3 AS t(x)", .answer = "1"},
    {"regr_count", COUNTS, VN_FORMS({"numeric, numeric -> bigint", .accumulate = make_count}),
     .example = "regr_count(y, x) FROM VALUES (1, 2), (2, NULL) AS t(y, x)", .answer = "1"},
    {0},
};
