/* functions/aggregates/sum.c - sum and avg: their types, their results, and the sum of doubles. */
#include "functions/aggregates/total.h"
#include "functions/scalar/arithmetic.h"
#include "functions/temporal.h"
#include "text/decimal.h"

enum {
    SUM_EXTRA_DIGITS = 10,
    AVG_EXTRA_DIGITS = 4,
    DOUBLE_DIGITS = 15,
};

typedef struct {
    vn_total_shape shape;
    const vn_type *input;
} exact_details;

static vn_status overflow(const vn_accumulator *self, const vn_scratch *scratch, vn_error *err)
{
    bool raises = self->mode == VN_MODE_ANSI ||
                  (self->mode == VN_MODE_LEGACY && vn_type_is_ansi_interval(self->type));
    if (!raises)
        return VN_OK;
    const char *type = vn_type_sql(scratch->arena, self->type);
    if (vn_type_is_ansi_interval(self->type))
        return VN_RAISE(err, INTERVAL_SUM_OVERFLOW, type);
    return VN_RAISE(err, SUM_OVERFLOW, type);
}

static bool sum_fits(const vn_type *input, vn_total total)
{
    if (input->id == VN_TYPE_DECIMAL) {
        int precision = VN_MIN(input->precision + SUM_EXTRA_DIGITS, VN_DECIMAL_MAX_PRECISION);
        return !total.overflows && vn_decimal_fits(total.sum, precision);
    }
    return vn_integer_fits(total.sum, vn_type_is_integral(input) ? VN_TYPE(BIGINT) : input);
}

static inline vn_status exact_sum(const vn_accumulator *self, const vn_scratch *scratch,
                                  const void *state, vn_value *out, vn_error *err)
{
    const exact_details *details = self->details;
    vn_total total = vn_total_read(details->shape, state);
    bool wraps = self->mode == VN_MODE_LEGACY && self->type->id == VN_TYPE_BIGINT;
    if (!wraps && !sum_fits(details->input, total))
        return overflow(self, scratch, err);
    out->is_null = total.is_empty;
    out->decimal = total.sum; /* its low word is `integer` */
    return VN_OK;
}

VN_FINISH(exact_sum)

/* Most sums of decimals are small, and what follows is faster on narrow ones. */
static vn_status decimal_sums(const vn_accumulator *self, const vn_scratch *scratch,
                              const char *first, size_t stride, size_t n, vn_vector *out,
                              vn_error *err)
{
    const exact_details *details = self->details;
    int64_t *words = VN_UNINITIALISED(scratch->arena, int64_t, n);
    bool is_narrow = true;
    for (size_t i = 0; i < n; i++) {
        vn_total total = vn_total_read(details->shape, (const void *)(first + i * stride));
        words[i] = (int64_t)total.sum;
        is_narrow &= !total.is_empty & !total.overflows & (words[i] == total.sum);
    }
    *out = (vn_vector){.type = self->type, .encoding = VN_NARROW, .n_rows = n, .values = words};
    return is_narrow ? VN_OK : exact_sums(self, scratch, first, stride, n, out, err);
}

static bool decimal_mean(const vn_type *input, vn_total total, const vn_type *to, vn_i128 *out)
{
    if (to->precision > DOUBLE_DIGITS)
        return vn_decimal_divide((vn_decimal){total.sum, input->scale}, (vn_decimal){total.count},
                                 to, out);
    /* Spark averages short decimals as doubles, which shows in how a tie is rounded. */
    double mean = (double)total.sum / (double)total.count / (double)vn_powers_of_ten[input->scale];
    vn_scientific digits = vn_double_digits(mean);
    return vn_decimal_shift(digits.digits, digits.exponent + to->scale, to->precision, out);
}

static vn_status exact_mean(const vn_accumulator *self, const vn_scratch *scratch,
                            const void *state, vn_value *out, vn_error *err)
{
    const exact_details *details = self->details;
    const vn_type *type = self->type;
    vn_total total = vn_total_read(details->shape, state);
    if (total.is_empty)
        return VN_OK;
    if (type->id == VN_TYPE_DOUBLE) {
        *out = (vn_value){type, .real = (double)total.sum / (double)total.count};
        return VN_OK;
    }
    if (!sum_fits(details->input, total))
        return overflow(self, scratch, err);
    if (type->id != VN_TYPE_DECIMAL) {
        vn_i128 half = total.sum < 0 ? -(total.count / 2) : total.count / 2;
        *out = vn_value_of_word(type, (int64_t)((total.sum + half) / total.count));
        return VN_OK;
    }
    out->is_null = !decimal_mean(details->input, total, type, &out->decimal);
    if (out->is_null && self->mode == VN_MODE_ANSI)
        return VN_RAISE(err, DECIMAL_OVERFLOW, "The mean", VN_FORMAT("%d", type->precision),
                        VN_FORMAT("%d", type->scale));
    return VN_OK;
}

VN_FINISH(exact_mean)

typedef struct {
    double sum;
    double count;
} real_total;

static void add_real_total(real_total *total, const real_total *other)
{
    total->sum += other->sum;
    total->count += other->count;
}

VN_MERGE(add_real_total)

static void add_reals_in_lanes(const vn_states *states, const double *values, size_t n)
{
    real_total lanes[VN_FEW_GROUPS][VN_LANES];
    size_t n_groups = states->groups ? states->n_groups : 1;
    memset(lanes, 0, n_groups * sizeof *lanes);
    for (size_t i = 0; i < n; i++) {
        real_total *lane = &lanes[states->groups ? states->groups[i] : 0][i % VN_LANES];
        add_real_total(lane, &(real_total){values[i], 1});
    }
    for (size_t group = 0; group < n_groups; group++) {
        for (size_t lane = 0; lane < VN_LANES; lane++)
            add_real_total(vn_state_of_group(states, group), &lanes[group][lane]);
    }
}

/* A short batch is added in order, so a small table's sum is Spark's to the last bit. */
static vn_status add_reals(VN_MAYBE_UNUSED const vn_accumulator *self, const vn_scratch *scratch,
                           const vn_states *all, const vn_batch *arguments, VN_NO_ERROR)
{
    vn_present present = vn_present_rows(scratch, all, arguments);
    const double *values = vn_present_values(scratch, &present, &arguments->columns[0]).values;
    const vn_states states = present.states;
    if (present.n >= VN_BATCH_ROWS / 2 &&
        (!states.groups || vn_has_few_groups(&states, present.n))) {
        add_reals_in_lanes(&states, values, present.n);
        return VN_OK;
    }
    for (size_t i = 0; i < present.n; i++)
        add_real_total(vn_state_of_row(&states, i), &(real_total){values[i], 1});
    return VN_OK;
}

static vn_status real_sum(const vn_accumulator *self, VN_MAYBE_UNUSED const vn_scratch *scratch,
                          const void *state, vn_value *out, VN_NO_ERROR)
{
    const real_total *total = state;
    *out = (vn_value){self->type, .is_null = total->count == 0, .real = total->sum};
    return VN_OK;
}

static vn_status real_mean(const vn_accumulator *self, VN_MAYBE_UNUSED const vn_scratch *scratch,
                           const void *state, vn_value *out, VN_NO_ERROR)
{
    const real_total *total = state;
    if (total->count > 0)
        *out = (vn_value){self->type, .real = total->sum / total->count};
    return VN_OK;
}

VN_FINISH(real_sum)
VN_FINISH(real_mean)

static void make_total(vn_arena *arena, const vn_type *input, bool averages, vn_accumulator *out)
{
    if (input->id == VN_TYPE_DOUBLE) {
        out->state_size = sizeof(real_total);
        out->update = add_reals;
        out->merge = add_real_total_all;
        out->finish = averages ? real_means : real_sums;
        return;
    }
    exact_details details = {{input->layout == VN_LAYOUT_I128, averages}, input};
    out->details = vn_arena_copy(arena, &details, sizeof details);
    vn_total_accumulator(out);
    if (averages)
        out->finish = exact_means;
    else
        out->finish = out->type->layout == VN_LAYOUT_I128 ? decimal_sums : exact_sums;
}

static vn_status make_sum(vn_arena *arena, const vn_call_site *site, vn_accumulator *out,
                          VN_NO_ERROR)
{
    make_total(arena, site->arguments[0].type, false, out);
    return VN_OK;
}

static vn_status make_mean(vn_arena *arena, const vn_call_site *site, vn_accumulator *out,
                           VN_NO_ERROR)
{
    make_total(arena, site->arguments[0].type, true, out);
    return VN_OK;
}

static const vn_type *widened(vn_arena *arena, const vn_type *decimal, int digits, int places)
{
    return vn_decimal_type(arena, VN_MIN(decimal->precision + digits, VN_DECIMAL_MAX_PRECISION),
                           VN_MIN(decimal->scale + places, VN_DECIMAL_MAX_PRECISION));
}

static vn_status resolve_decimal_sum(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE,
                                     vn_signature *out, VN_NO_ERROR)
{
    out->type = widened(arena, out->argument_types[0], SUM_EXTRA_DIGITS, 0);
    return VN_OK;
}

static vn_status resolve_decimal_mean(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE,
                                      vn_signature *out, VN_NO_ERROR)
{
    out->type = widened(arena, out->argument_types[0], AVG_EXTRA_DIGITS, AVG_EXTRA_DIGITS);
    return VN_OK;
}

static const vn_form sum_forms[] = {
    {"double -> double", .accumulate = make_sum},
    {"integral -> bigint", .accumulate = make_sum},
    {"decimal -> ?", .resolve = resolve_decimal_sum, .accumulate = make_sum},
    {"year_month -> $1", .accumulate = make_sum},
    {"day_time -> $1", .accumulate = make_sum},
    {0},
};

static const vn_form mean_forms[] = {
    {"double -> double", .accumulate = make_mean},
    {"integral -> double", .accumulate = make_mean},
    {"decimal -> ?", .resolve = resolve_decimal_mean, .accumulate = make_mean},
    {"year_month -> year_month", .accumulate = make_mean},
    {"day_time -> day_time", .accumulate = make_mean},
    {0},
};

const vn_function vn_sum_functions[] = {
    {"sum", VN_AGGREGATE | VN_CAN_FAIL, sum_forms, .op = VN_OP_SUM,
     .example = "sum(x) FROM VALUES 1.5, NULL, 2.25 AS t(x)", .answer = "3.75"},
    {"try_sum", VN_AGGREGATE | VN_TRIES, sum_forms,
     .example = "try_sum(x) FROM VALUES 9223372036854775807, 1 AS t(x)", .answer = "NULL"},
    {"avg", VN_AGGREGATE | VN_CAN_FAIL, mean_forms, .aliases = "mean", .op = VN_OP_AVG,
     .example = "avg(x) FROM VALUES 1.0, 2.0, 2.0 AS t(x)", .answer = "1.66667"},
    {"try_avg", VN_AGGREGATE | VN_TRIES, mean_forms,
     .example = "try_avg(x) FROM VALUES 1, 2 AS t(x)", .answer = "1.5"},
    {0},
};
