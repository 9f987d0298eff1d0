/* functions/aggregates/collect.c - aggregates that need all of a group's values at once. */
#include "functions/aggregates/bag.h"
#include "functions/exact.h"
#include "functions/nested/lists.h"
#include "functions/temporal.h"

#include <math.h>

static vn_status list(const vn_accumulator *self, const vn_scratch *scratch, const void *state,
                      vn_value *out, vn_error *err)
{
    vn_bag_contents all;
    VN_TRY(vn_bag_read(self, scratch->arena, state, &all, err));
    return vn_array_value(scratch->arena, self->type, all, out, err);
}

/* The length of the run of equal values from `start` on. */
static size_t run_length(vn_bag_contents sorted, size_t start)
{
    size_t end = start + 1;
    while (end < sorted.count && vn_value_compare(&sorted.values[start], &sorted.values[end]) == 0)
        end++;
    return end - start;
}

static vn_status set(const vn_accumulator *self, const vn_scratch *scratch, const void *state,
                     vn_value *out, vn_error *err)
{
    vn_bag_contents all;
    VN_TRY(vn_bag_read(self, scratch->arena, state, &all, err));
    vn_bag_sort(all);
    vn_bag_contents distinct = {all.values};
    for (size_t i = 0; i < all.count; i += run_length(all, i))
        distinct.values[distinct.count++] = all.values[i];
    return vn_array_value(scratch->arena, self->type, distinct, out, err);
}

/* The lowest of the most frequent values. */
static vn_status mode(const vn_accumulator *self, const vn_scratch *scratch, const void *state,
                      vn_value *out, vn_error *err)
{
    vn_bag_contents all;
    VN_TRY(vn_bag_read(self, scratch->arena, state, &all, err));
    vn_bag_sort(all);
    size_t longest = 0;
    for (size_t i = 0, length; i < all.count; i += length) {
        length = run_length(all, i);
        if (length > longest)
            *out = all.values[i];
        longest = VN_MAX(longest, length);
    }
    return VN_OK;
}

static vn_status joined_text(const vn_accumulator *self, const vn_scratch *scratch,
                             const void *state, vn_value *out, vn_error *err)
{
    const vn_value *option = ((const vn_bag_details *)self->details)->option;
    vn_bytes delimiter = option && !option->is_null ? option->bytes : vn_bytes_of("");
    vn_bag_contents all;
    VN_TRY(vn_bag_read(self, scratch->arena, state, &all, err));
    if (all.count == 0)
        return VN_OK;
    size_t size = (all.count - 1) * delimiter.size;
    for (size_t i = 0; i < all.count; i++)
        size += all.values[i].bytes.size;
    char *end = vn_result_bytes(&(vn_invocation){.scratch = scratch, .err = err}, size);
    if (!end)
        return VN_FAILED;
    *out = (vn_value){self->type, .bytes = {end, size}};
    for (size_t i = 0; i < all.count; i++) {
        end = mempcpy(end, delimiter.data, i > 0 ? delimiter.size : 0);
        end = mempcpy(end, all.values[i].bytes.data, all.values[i].bytes.size);
    }
    return VN_OK;
}

typedef vn_value quantile_rule(vn_bag_contents sorted, double fraction);

/* Between the two nearest values, which are doubles or intervals. */
static vn_value interpolate(vn_bag_contents sorted, double fraction)
{
    double position = (double)(sorted.count - 1) * fraction;
    vn_value lower = sorted.values[(size_t)floor(position)];
    vn_value higher = sorted.values[(size_t)ceil(position)];
    if (vn_value_compare(&lower, &higher) == 0)
        return lower;
    bool is_real = lower.type->id == VN_TYPE_DOUBLE;
    double between =
        (ceil(position) - position) * (is_real ? lower.real : (double)lower.integer) +
        (position - floor(position)) * (is_real ? higher.real : (double)higher.integer);
    if (is_real)
        return (vn_value){lower.type, .real = between};
    return vn_value_of_word(lower.type, vn_saturate(between, INT64_MAX));
}

/* Exact, and so within any accuracy that was asked for. */
static vn_value nearest_rank(vn_bag_contents sorted, double fraction)
{
    size_t rank = (size_t)ceil(fraction * (double)sorted.count);
    return sorted.values[VN_MAX(rank, 1) - 1];
}

/* One fraction or an array of them, as the items of an array. */
static vn_items fractions_of(vn_arena *arena, const vn_value *option)
{
    if (option && option->type->id == VN_TYPE_ARRAY && !option->is_null)
        return vn_load_vn_items(option->nested.vector, option->nested.row);
    vn_vector one =
        vn_value_vector(arena, option ? option : &(vn_value){VN_TYPE(DOUBLE), .real = 0.5}, 1);
    return (vn_items){vn_arena_copy(arena, &one, sizeof one), 0, 1};
}

static vn_status quantiles(const vn_accumulator *self, vn_arena *arena, const void *state,
                           quantile_rule *rule, vn_value *out, vn_error *err)
{
    vn_items fractions = fractions_of(arena, ((const vn_bag_details *)self->details)->option);
    vn_bag_contents all;
    VN_TRY(vn_bag_read(self, arena, state, &all, err));
    if (all.count == 0 || fractions.count == 0)
        return VN_OK;
    vn_bag_sort(all);
    vn_bag_contents results = {VN_UNINITIALISED(arena, vn_value, fractions.count), fractions.count};
    for (size_t i = 0; i < fractions.count; i++)
        results.values[i] = rule(all, vn_item(fractions, i).real);
    *out = results.values[0];
    return self->type->id == VN_TYPE_ARRAY ? vn_array_value(arena, self->type, results, out, err)
                                           : VN_OK;
}

static vn_status percentile(const vn_accumulator *self, const vn_scratch *scratch,
                            const void *state, vn_value *out, vn_error *err)
{
    return quantiles(self, scratch->arena, state, interpolate, out, err);
}

static vn_status ranked_percentile(const vn_accumulator *self, const vn_scratch *scratch,
                                   const void *state, vn_value *out, vn_error *err)
{
    return quantiles(self, scratch->arena, state, nearest_rank, out, err);
}

#define BAG_AGGREGATE(result)                                                                      \
    VN_FINISH(result)                                                                              \
    static vn_status make_##result(vn_arena *arena, const vn_call_site *site, vn_accumulator *out, \
                                   VN_NO_ERROR)                                                    \
    {                                                                                              \
        vn_bag_accumulator(arena, site, out);                                                      \
        out->finish = result##s;                                                                   \
        return VN_OK;                                                                              \
    }

BAG_AGGREGATE(list)
BAG_AGGREGATE(set)
BAG_AGGREGATE(mode)
BAG_AGGREGATE(joined_text)
BAG_AGGREGATE(percentile)
BAG_AGGREGATE(ranked_percentile)

static vn_status resolve_list(vn_arena *arena, VN_NO_ENVIRONMENT, VN_NO_SITE, vn_signature *out,
                              VN_NO_ERROR)
{
    out->type = vn_array_type(arena, out->argument_types[0], false);
    return VN_OK;
}

static vn_status check_fractions(vn_arena *arena, const vn_call_site *site, vn_error *err)
{
    vn_items fractions =
        fractions_of(arena, site->n_arguments > 1 ? site->arguments[1].constant : NULL);
    for (size_t i = 0; i < fractions.count; i++) {
        vn_value fraction = vn_item(fractions, i);
        if (fraction.is_null)
            return VN_RAISE(err, NULL_PERCENTAGE, vn_call_site_text(arena, site));
        if (!(fraction.real >= 0 && fraction.real <= 1))
            return VN_RAISE(err, PERCENTAGE_OUT_OF_RANGE, vn_call_site_text(arena, site),
                            VN_FORMAT("%g", fraction.real));
    }
    return VN_OK;
}

static vn_status resolve_quantile(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                  vn_signature *out, vn_error *err)
{
    if (site->n_arguments > 1 && out->argument_types[1]->id == VN_TYPE_ARRAY)
        out->type = vn_array_type(arena, out->type, false);
    return check_fractions(arena, site, err);
}

static vn_status resolve_ranked(vn_arena *arena, const vn_environment *environment,
                                const vn_call_site *site, vn_signature *out, vn_error *err)
{
    if (out->type->id == VN_TYPE_STRING || out->type->id == VN_TYPE_VOID)
        out->type = out->argument_types[0] = VN_TYPE(DOUBLE);
    if (!vn_type_is_numeric(out->type) && !vn_type_is_datetime(out->type) &&
        !vn_type_is_ansi_interval(out->type))
        return vn_raise_argument_type(arena, site, 0, "a number, a time or an interval", err);
    return resolve_quantile(arena, environment, site, out, err);
}

/* PySpark always sends a frequency. */
static vn_status require_unit_frequency(VN_NO_ARENA, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                        VN_MAYBE_UNUSED vn_signature *out, vn_error *err)
{
    const vn_value *frequency = site->arguments[2].constant;
    if (frequency && vn_type_is_integral(frequency->type) && frequency->integer == 1)
        return VN_OK;
    return VN_RAISE(err, UNSUPPORTED, "percentile with frequencies");
}

#define INTERPOLATED                                                                               \
    .print = "percentile($1, $2, 1)", .resolve = resolve_quantile, .accumulate = make_percentile
#define RANKED .resolve = resolve_ranked, .accumulate = make_ranked_percentile
#define ROWS " FROM VALUES 3, 1, NULL, 2, 1 AS t(x)"

const vn_function vn_collect_functions[] = {
    {"collect_list", VN_AGGREGATE | VN_NEVER_NULL,
     VN_FORMS({"any -> ?", .resolve = resolve_list, .accumulate = make_list}),
     .aliases = "array_agg", .print = "collect_list($1)", .example = "collect_list(x)" ROWS,
     .answer = "[3, 1, 2, 1]"},
    {"collect_set", VN_AGGREGATE | VN_NEVER_NULL,
     VN_FORMS({"ordered -> ?", .resolve = resolve_list, .accumulate = make_set}),
     .example = "sort_array(collect_set(x))" ROWS, .answer = "[1, 2, 3]"},
    {"mode", VN_AGGREGATE,
     VN_FORMS({"ordered -> $1", .accumulate = make_mode},
              {"ordered, constant boolean -> $1", .accumulate = make_mode}),
     .example = "mode(x)" ROWS, .answer = "1"},
    {"listagg", VN_AGGREGATE,
     VN_FORMS({"string -> $1", .print = "$0($1, NULL)", .accumulate = make_joined_text},
              {"binary -> $1", .accumulate = make_joined_text},
              {"string, constant string -> $1", .accumulate = make_joined_text},
              {"binary, constant binary -> $1", .accumulate = make_joined_text}),
     .aliases = "string_agg", .example = "listagg(x, '-')" ROWS, .answer = "3-1-2-1"},
    {"median", VN_AGGREGATE,
     VN_FORMS({"double -> double", .accumulate = make_percentile},
              {"year_month -> year_month", .accumulate = make_percentile},
              {"day_time -> day_time", .accumulate = make_percentile}),
     .example = "median(x)" ROWS, .answer = "1.5"},
    {"percentile", VN_AGGREGATE,
     VN_FORMS(
         {"double, constant double -> double", INTERPOLATED},
         {"double, constant array<double> -> double", INTERPOLATED},
         {"year_month, constant double -> year_month", INTERPOLATED},
         {"year_month, constant array<double> -> year_month", INTERPOLATED},
         {"day_time, constant double -> day_time", INTERPOLATED},
         {"day_time, constant array<double> -> day_time", INTERPOLATED},
         {"any, any, any -> ?", .sql = "percentile($1, $2)", .resolve = require_unit_frequency}),
     .example = "percentile(x, array(0.5, 1))" ROWS, .answer = "[1.5, 3.0]"},
    {"percentile_approx", VN_AGGREGATE,
     VN_FORMS({"any, constant double -> $1", .print = "$0($1, $2, 10000)", RANKED},
              {"any, constant array<double> -> $1", RANKED},
              {"any, constant double, constant bigint -> $1", RANKED},
              {"any, constant array<double>, constant bigint -> $1", RANKED}),
     .aliases = "approx_percentile", .example = "percentile_approx(x, 0.5)" ROWS, .answer = "1"},
    {0},
};
