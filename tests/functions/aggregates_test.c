/* tests/functions/aggregates_test.c - ungrouped, few-group and merged states against plain loops.
 */
#include "functions/samples.h"
#include "functions/wide.h"

enum {
    N_SEEDS = 500,
    N_BATCHES = 2,
};

typedef struct {
    size_t n_groups;
    vn_vector values[N_BATCHES];
    uint32_t *groups[N_BATCHES]; /* NULL with one group */
} input;

static input random_input(trial *t, const vn_type *type)
{
    input in = {(size_t[]){1, 3, 100}[below(t, 3)]};
    for (size_t b = 0; b < N_BATCHES; b++) {
        size_t n = 1 + below(t, below(t, 2) ? VN_BATCH_ROWS : 20);
        in.values[b] = random_vector(t, type, n);
        in.groups[b] = in.n_groups > 1 ? VN_UNINITIALISED(t->scratch.arena, uint32_t, n) : NULL;
        for (size_t i = 0; in.groups[b] && i < n; i++)
            in.groups[b][i] = (uint32_t)below(t, in.n_groups);
    }
    return in;
}

/* Each batch goes to states of its own, which are then merged. They are aligned to 8 only. */
static vn_vector aggregate(trial *t, const char *name, const input *in)
{
    vn_arena *arena = t->scratch.arena;
    vn_call_site site = site_of(t, name, VN_MODE_TRY, &(vn_batch){1, 1, in->values});
    const vn_accumulator *self;
    CHECK(t, !vn_aggregate_bind(arena, &t->environment, &site, result_type_of(t, &site), &self,
                                &t->err));
    size_t size = self->state_size * in->n_groups + 8;
    vn_states all = {VN_ZEROED(arena, char, size) + 8, self->state_size, in->n_groups,
                     vn_rows_from(arena, 0, in->n_groups), arena};
    for (size_t b = 0; b < N_BATCHES; b++) {
        vn_states part = all;
        part.first = VN_ZEROED(arena, char, size) + 8;
        part.groups = in->groups[b];
        vn_batch batch = {in->values[b].n_rows, 1, &in->values[b]};
        CHECK(t, !self->update(self, &t->scratch, &part, &batch, &t->err));
        CHECK(t, !self->merge(self, &all, part.first, in->n_groups, &t->err));
    }
    vn_vector out;
    CHECK(t, !self->finish(self, &t->scratch, all.first, all.stride, in->n_groups, &out, &t->err));
    return out;
}

typedef VN_LIST(vn_value) members;

/* Each group's values but the NULLs. */
static members *split(trial *t, const input *in)
{
    members *lists = VN_ZEROED(t->scratch.arena, members, in->n_groups);
    for (size_t b = 0; b < N_BATCHES; b++) {
        for (size_t i = 0; i < in->values[b].n_rows; i++) {
            vn_value value = vn_vector_value(&in->values[b], i);
            if (!value.is_null)
                VN_PUSH(t->scratch.arena, &lists[in->groups[b] ? in->groups[b][i] : 0], value);
        }
    }
    return lists;
}

static vn_value plain_sum(members values, const vn_type *type)
{
    vn_value sum = {type, .is_null = values.count == 0};
    vn_wide exact = {0};
    VN_FOR_EACH (value, values) {
        vn_i128 term = type->id == VN_TYPE_DECIMAL ? value.decimal : value.integer;
        exact = vn_wide_add(exact, (vn_wide){(vn_u128)term, (vn_u128)(term >> 127)});
        sum.real += type->id == VN_TYPE_DOUBLE ? value.real : 0;
    }
    if (type->id == VN_TYPE_DOUBLE)
        return sum;
    sum.decimal = (vn_i128)exact.low;
    sum.is_null |= exact.high != (vn_u128)(sum.decimal >> 127);
    sum.is_null |= type->id == VN_TYPE_DECIMAL ? !vn_decimal_fits(sum.decimal, type->precision)
                                               : !vn_integer_fits(sum.decimal, type);
    return sum;
}

static void check_sums(trial *t)
{
    const vn_type *type = random_type(t);
    if (type->id == VN_TYPE_STRING || type->id == VN_TYPE_FLOAT)
        type = random_decimal_type(t);
    input in = random_input(t, type);
    members *lists = split(t, &in);
    vn_vector sums = aggregate(t, "sum", &in);
    vn_vector means = aggregate(t, "avg", &in);
    for (size_t group = 0; group < in.n_groups; group++) {
        vn_value sum = plain_sum(lists[group], sums.type);
        CHECK(t, same_value(vn_vector_value(&sums, group), sum));
        if (vn_type_is_integral(type) && !sum.is_null)
            CHECK(t, vn_vector_value(&means, group).real ==
                         (double)sum.integer / (double)lists[group].count);
    }
}

static void check_counts_and_extremes(trial *t)
{
    const vn_type *type = random_type(t);
    input in = random_input(t, type);
    members *lists = split(t, &in);
    vn_vector counts = aggregate(t, "count", &in);
    vn_vector minima = aggregate(t, "min", &in);
    vn_vector maxima = aggregate(t, "max", &in);
    for (size_t group = 0; group < in.n_groups; group++) {
        vn_value least = vn_value_null(type);
        vn_value greatest = least;
        VN_FOR_EACH (value, lists[group]) {
            least = least.is_null || vn_value_compare(&value, &least) < 0 ? value : least;
            greatest = vn_value_compare(&value, &greatest) > 0 ? value : greatest;
        }
        CHECK(t, vn_vector_value(&counts, group).integer == (int64_t)lists[group].count);
        CHECK(t, same_value(vn_vector_value(&minima, group), least));
        CHECK(t, same_value(vn_vector_value(&maxima, group), greatest));
    }
}

static void sums_are_exact_or_overflow(VN_MAYBE_UNUSED void **state)
{
    for_seeds(N_SEEDS, check_sums);
}

static void counts_and_extremes_leave_out_nulls(VN_MAYBE_UNUSED void **state)
{
    for_seeds(N_SEEDS, check_counts_and_extremes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_are_exact_or_overflow),
        cmocka_unit_test(counts_and_extremes_leave_out_nulls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
