/* functions/aggregates/moments.c - variance, skewness, correlation and regression.
 *
 * These keep running means and sums of powers of the distance to them (Welford; Pebay for merging),
 * which lose no precision to a large mean. */
#include "functions/aggregates/states.h"

#include <math.h>

typedef struct {
    double n;
    double mean;
    double m2;
    double m3;
    double m4;
} moments;

static inline void add_value(moments *s, double x)
{
    double delta = x - s->mean;
    double step = delta / ++s->n;
    s->mean += step;
    s->m2 += delta * (delta - step);
    s->m3 = s->m3 - 3 * step * s->m2 + delta * (delta * delta - step * step);
    s->m4 = s->m4 - 4 * step * s->m3 - 6 * (step * step) * s->m2 +
            delta * (delta * (delta * delta) - step * (step * step));
}

static void add_moments(moments *s, const moments *other)
{
    if (s->n == 0 || other->n == 0) {
        *s = s->n == 0 ? *other : *s;
        return;
    }
    moments a = *s;
    moments b = *other;
    s->n = a.n + b.n;
    double delta = b.mean - a.mean;
    double step = delta / s->n;
    double spread = delta * step * a.n * b.n;
    s->mean += step * b.n;
    s->m2 = a.m2 + b.m2 + spread;
    s->m3 = a.m3 + b.m3 + step * spread * (a.n - b.n) + 3 * step * (a.n * b.m2 - b.n * a.m2);
    s->m4 = a.m4 + b.m4 + step * step * spread * (a.n * a.n - a.n * b.n + b.n * b.n) +
            6 * step * step * (a.n * a.n * b.m2 + b.n * b.n * a.m2) +
            4 * step * (a.n * b.m3 - b.n * a.m3);
}

/* Of the first argument, y, and the second, x. */
typedef struct {
    double n;
    double y_mean;
    double x_mean;
    double yy;
    double xx;
    double xy;
} co_moments;

static inline void add_pair(co_moments *s, double y, double x)
{
    double y_delta = y - s->y_mean;
    double x_delta = x - s->x_mean;
    s->n++;
    s->y_mean += y_delta / s->n;
    s->x_mean += x_delta / s->n;
    s->yy += y_delta * (y - s->y_mean);
    s->xx += x_delta * (x - s->x_mean);
    s->xy += y_delta * (x - s->x_mean);
}

static void add_co_moments(co_moments *s, const co_moments *other)
{
    if (s->n == 0 || other->n == 0) {
        *s = s->n == 0 ? *other : *s;
        return;
    }
    double n = s->n + other->n;
    double y_delta = other->y_mean - s->y_mean;
    double x_delta = other->x_mean - s->x_mean;
    double weight = s->n * other->n / n;
    s->yy += other->yy + y_delta * y_delta * weight;
    s->xx += other->xx + x_delta * x_delta * weight;
    s->xy += other->xy + y_delta * x_delta * weight;
    s->y_mean += y_delta / n * other->n;
    s->x_mean += x_delta / n * other->n;
    s->n = n;
}

VN_MERGE(add_moments)
VN_MERGE(add_co_moments)

static vn_status add_rows(VN_MAYBE_UNUSED const vn_accumulator *self, const vn_scratch *scratch,
                          const vn_states *all, const vn_batch *arguments, VN_NO_ERROR)
{
    vn_present present = vn_present_rows(scratch, all, arguments);
    const double *first = vn_present_values(scratch, &present, &arguments->columns[0]).values;
    if (arguments->n_columns == 1) {
        for (size_t i = 0; i < present.n; i++)
            add_value(vn_state_of_row(&present.states, i), first[i]);
        return VN_OK;
    }
    const double *second = vn_present_values(scratch, &present, &arguments->columns[1]).values;
    for (size_t i = 0; i < present.n; i++)
        add_pair(vn_state_of_row(&present.states, i), first[i], second[i]);
    return VN_OK;
}

/* Defines make_<name>. The statistic is `formula` of the state `s`, and NULL unless `exists`. */
#define STATISTIC(name, State, exists, formula)                                                    \
    static vn_status name##_value(const vn_accumulator *self,                                      \
                                  VN_MAYBE_UNUSED const vn_scratch *scratch, const void *state,    \
                                  vn_value *out, VN_NO_ERROR)                                      \
    {                                                                                              \
        const State s = *(const State *)state;                                                     \
        if (exists)                                                                                \
            *out = (vn_value){self->type, .real = (formula)};                                      \
        return VN_OK;                                                                              \
    }                                                                                              \
    VN_FINISH(name##_value)                                                                        \
    static vn_status make_##name(VN_NO_ARENA, VN_NO_SITE, vn_accumulator *out, VN_NO_ERROR)        \
    {                                                                                              \
        out->state_size = sizeof(State);                                                           \
        out->update = add_rows;                                                                    \
        out->merge = add_##State##_all;                                                            \
        out->finish = name##_values;                                                               \
        return VN_OK;                                                                              \
    }

STATISTIC(var_pop, moments, s.n > 0, s.m2 / s.n)
STATISTIC(var_samp, moments, s.n > 1, s.m2 / (s.n - 1))
STATISTIC(stddev_pop, moments, s.n > 0, sqrt(s.m2 / s.n))
STATISTIC(stddev_samp, moments, s.n > 1, sqrt(s.m2 / (s.n - 1)))
STATISTIC(skewness, moments, s.m2 != 0, sqrt(s.n) * s.m3 / sqrt(s.m2 * s.m2 * s.m2))
STATISTIC(kurtosis, moments, s.m2 != 0, (s.n * s.m4) / (s.m2 * s.m2) - 3)
STATISTIC(covar_pop, co_moments, s.n > 0, s.xy / s.n)
STATISTIC(covar_samp, co_moments, s.n > 1, s.xy / (s.n - 1))
STATISTIC(sxx, co_moments, s.n > 0, s.xx)
STATISTIC(syy, co_moments, s.n > 0, s.yy)
STATISTIC(sxy, co_moments, s.n > 0, s.xy)
STATISTIC(slope, co_moments, s.xx != 0, s.xy / s.xx)
STATISTIC(intercept, co_moments, s.xx != 0, s.y_mean - s.xy / s.xx * s.x_mean)
STATISTIC(r2, co_moments, s.xx != 0, s.yy == 0 ? 1 : (s.xy * s.xy) / (s.xx * s.yy))

static vn_status correlation(const vn_accumulator *self, VN_MAYBE_UNUSED const vn_scratch *scratch,
                             const void *state, vn_value *out, vn_error *err)
{
    const co_moments *s = state;
    double spread = sqrt(s->xx * s->yy);
    if (s->n > 1 && spread != 0)
        *out = (vn_value){self->type, .real = s->xy / spread};
    else if (s->n > 1 && self->mode == VN_MODE_ANSI)
        return VN_RAISE(err, DIVIDE_BY_ZERO);
    return VN_OK;
}

VN_FINISH(correlation)

static vn_status make_corr(vn_arena *arena, const vn_call_site *site, vn_accumulator *out,
                           vn_error *err)
{
    VN_TRY(make_covar_samp(arena, site, out, err));
    out->finish = correlations;
    return VN_OK;
}

#define OF_ONE(name) VN_FORMS({"double -> double", .accumulate = make_##name})
#define OF_TWO(name) VN_FORMS({"double, double -> double", .accumulate = make_##name})
#define VALUES " FROM VALUES 1, 2, 6 AS t(x)"
#define PAIRS " FROM VALUES (3, 1), (5, 2), (7, 3) AS t(y, x)"

const vn_function vn_moment_functions[] = {
    {"var_pop", VN_AGGREGATE, OF_ONE(var_pop), .example = "var_pop(x)" VALUES,
     .answer = "4.666666666666667"},
    {"var_samp", VN_AGGREGATE, OF_ONE(var_samp), .aliases = "variance",
     .example = "var_samp(x)" VALUES, .answer = "7.0"},
    {"stddev_pop", VN_AGGREGATE, OF_ONE(stddev_pop), .example = "stddev_pop(x)" VALUES,
     .answer = "2.160246899469287"},
    {"stddev_samp", VN_AGGREGATE, OF_ONE(stddev_samp), .aliases = "stddev std",
     .example = "stddev_samp(x)" VALUES, .answer = "2.6457513110645907"},
    {"skewness", VN_AGGREGATE, OF_ONE(skewness), .example = "round(skewness(x), 4)" VALUES,
     .answer = "0.5952"},
    {"kurtosis", VN_AGGREGATE, OF_ONE(kurtosis), .example = "round(kurtosis(x), 4)" VALUES,
     .answer = "-1.5"},
    {"covar_pop", VN_AGGREGATE, OF_TWO(covar_pop), .example = "covar_pop(y, x)" PAIRS,
     .answer = "1.3333333333333333"},
    {"covar_samp", VN_AGGREGATE, OF_TWO(covar_samp), .example = "covar_samp(y, x)" PAIRS,
     .answer = "2.0"},
    {"corr", VN_AGGREGATE | VN_CAN_FAIL, OF_TWO(corr), .example = "corr(y, x)" PAIRS,
     .answer = "1.0"},
    {"regr_sxx", VN_AGGREGATE, OF_TWO(sxx), .example = "regr_sxx(y, x)" PAIRS, .answer = "2.0"},
    {"regr_syy", VN_AGGREGATE, OF_TWO(syy), .example = "regr_syy(y, x)" PAIRS, .answer = "8.0"},
    {"regr_sxy", VN_AGGREGATE, OF_TWO(sxy), .example = "regr_sxy(y, x)" PAIRS, .answer = "4.0"},
    {"regr_slope", VN_AGGREGATE, OF_TWO(slope), .example = "regr_slope(y, x)" PAIRS,
     .answer = "2.0"},
    {"regr_intercept", VN_AGGREGATE, OF_TWO(intercept), .example = "regr_intercept(y, x)" PAIRS,
     .answer = "1.0"},
    {"regr_r2", VN_AGGREGATE, OF_TWO(r2), .example = "regr_r2(y, x)" PAIRS, .answer = "1.0"},
    {"regr_avgx", VN_AGGREGATE,
     VN_FORMS({"numeric, numeric -> ?", .sql = "avg(nvl2($1, $2, NULL))"}),
     .example = "regr_avgx(y, x)" PAIRS, .answer = "2.0"},
    {"regr_avgy", VN_AGGREGATE,
     VN_FORMS({"numeric, numeric -> ?", .sql = "avg(nvl2($2, $1, NULL))"}),
     .example = "regr_avgy(y, x)" PAIRS, .answer = "5.0"},
    {0},
};
