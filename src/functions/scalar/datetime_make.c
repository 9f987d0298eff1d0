/* functions/scalar/datetime_make.c - dates, timestamps and intervals from fields and counts. */
#include "functions/exact.h"
#include "functions/form.h"
#include "functions/scalar/temporal_arithmetic.h"
#include "text/decimal.h"

#include <math.h>

/* The first three arguments. */
static vn_outcome load_date(const vn_invocation *call, size_t row, int64_t *days)
{
    vn_civil date = {VN_AT(0, int32_t), VN_AT(1, int32_t), VN_AT(2, int32_t)};
    if (!vn_civil_is_valid(date) || date.year > 999999999 || date.year < -999999999)
        return VN_BAD_VALUE(call, DATETIME_FIELD_OUT_OF_BOUNDS,
                            VN_FORMAT("day %d of month %d in %d", date.day, date.month, date.year));
    *days = vn_days_of(date);
    return VN_VALUE;
}

static vn_outcome make_date(const vn_invocation *call, size_t row, int32_t *out)
{
    int64_t days = 0;
    vn_outcome outcome = load_date(call, row, &days);
    *out = (int32_t)days;
    return *out == days ? outcome : vn_temporal_overflow(call);
}

/* The arguments after the date. Second 60 is the start of the next minute. */
static vn_outcome load_time(const vn_invocation *call, size_t row, int64_t *micros)
{
    int32_t hour = VN_AT(3, int32_t);
    int32_t minute = VN_AT(4, int32_t);
    int64_t second = VN_AT(5, int64_t);
    if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 ||
        second > VN_MICROS_PER_MINUTE) {
        char text[VN_FORMAT_SIZE] = {0};
        vn_format_decimal(second, 6, text);
        if (second / VN_MICROS_PER_SECOND == 60)
            return VN_BAD_VALUE(call, INVALID_FRACTION_OF_SECOND, text);
        return VN_BAD_VALUE(call, DATETIME_FIELD_OUT_OF_BOUNDS,
                            VN_FORMAT("time %d:%02d:%s", hour, minute, text));
    }
    *micros = hour * VN_MICROS_PER_HOUR + minute * VN_MICROS_PER_MINUTE + second;
    return VN_VALUE;
}

static vn_outcome make_timestamp(const vn_invocation *call, size_t row, int64_t *out)
{
    vn_zone *zone = call->state;
    if (call->n_arguments > 6 &&
        vn_zone_cache_open(call->state, VN_AT(6, vn_bytes), &zone, call->err) != VN_OK)
        return VN_FAULT;
    vn_wall_time wall = {0};
    vn_outcome outcome = load_time(call, row, &wall.micros);
    if (outcome == VN_VALUE)
        outcome = load_date(call, row, &wall.days);
    if (outcome != VN_VALUE)
        return outcome;
    return vn_zone_instant(zone, wall, out) ? VN_VALUE : vn_temporal_overflow(call);
}

static vn_status resolve_timestamp(vn_arena *arena,
                                   VN_MAYBE_UNUSED const vn_environment *environment,
                                   const vn_call_site *site, vn_signature *out,
                                   VN_MAYBE_UNUSED vn_error *err)
{
    out->argument_types[5] = vn_decimal_type(arena, 16, 6);
    out->nullable |= site->mode != VN_MODE_ANSI;
    return VN_OK;
}

static vn_status refuse_time_argument(VN_MAYBE_UNUSED vn_arena *arena,
                                      VN_MAYBE_UNUSED const vn_environment *environment,
                                      VN_MAYBE_UNUSED const vn_call_site *site,
                                      VN_MAYBE_UNUSED vn_signature *out, vn_error *err)
{
    return VN_RAISE(err, UNSUPPORTED, "timestamps made from a DATE and a TIME");
}

static vn_status bind_timestamp(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                                vn_error *err)
{
    if (site->n_arguments == 6)
        return vn_bind_zone_of(arena, bound->type, bound, err);
    bound->state = vn_zone_cache_new(arena);
    return VN_OK;
}

/* The trailing fields of an interval may be left out. */
static vn_i128 field_or_zero(const vn_invocation *call, size_t index, size_t row)
{
    return index < call->n_arguments ? vn_load_exact(&call->arguments[index], row) : 0;
}

static vn_i128 load_months(const vn_invocation *call, size_t row)
{
    return 12 * field_or_zero(call, 0, row) + field_or_zero(call, 1, row);
}

/* Hours, minutes and seconds, from argument `first` on. */
static vn_i128 load_micros(const vn_invocation *call, size_t first, size_t row)
{
    return field_or_zero(call, first, row) * VN_MICROS_PER_HOUR +
           field_or_zero(call, first + 1, row) * VN_MICROS_PER_MINUTE +
           field_or_zero(call, first + 2, row);
}

static vn_outcome make_interval(const vn_invocation *call, size_t row, vn_calendar_interval *out)
{
    vn_i128 months = load_months(call, row);
    vn_i128 days = 7 * field_or_zero(call, 2, row) + field_or_zero(call, 3, row);
    vn_i128 micros = load_micros(call, 4, row);
    *out = (vn_calendar_interval){(int32_t)months, (int32_t)days, (int64_t)micros};
    if (out->months == months && out->days == days && out->micros == micros)
        return VN_VALUE;
    return VN_BAD_VALUE(call, TEMPORAL_OVERFLOW, "INTERVAL");
}

static vn_outcome make_year_month(const vn_invocation *call, size_t row, int32_t *out)
{
    vn_i128 months = load_months(call, row);
    *out = (int32_t)months;
    return *out == months ? VN_VALUE : VN_FAIL(call, INTERVAL_TOO_LARGE);
}

static vn_outcome make_day_time(const vn_invocation *call, size_t row, int64_t *out)
{
    vn_i128 micros = field_or_zero(call, 0, row) * VN_MICROS_PER_DAY + load_micros(call, 1, row);
    *out = (int64_t)micros;
    return *out == micros ? VN_VALUE : VN_FAIL(call, INTERVAL_TOO_LARGE);
}

/* The one field that is not an INT is the seconds. */
static vn_status resolve_seconds(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out,
                                 VN_MAYBE_UNUSED vn_error *err)
{
    out->argument_types[site->n_arguments - 1] = vn_decimal_type(arena, 18, 6);
    return VN_OK;
}

static vn_outcome scaled_up(const vn_invocation *call, vn_i128 count, int shift, int64_t *out)
{
    if (shift < 0 && count % vn_powers_of_ten[-shift] != 0)
        return VN_FAIL(call, FRACTION_OF_MICROSECOND);
    vn_i128 micros = 0;
    bool fits = vn_decimal_shift(count, shift, 19, &micros);
    *out = (int64_t)micros;
    return fits && *out == micros ? VN_VALUE : vn_temporal_overflow(call);
}

static vn_outcome timestamp_seconds(const vn_invocation *call, size_t row, int64_t *out)
{
    const vn_vector *seconds = &call->arguments[0];
    if (!vn_type_is_floating(seconds->type))
        return scaled_up(call, vn_load_exact(seconds, row), 6 - seconds->type->scale, out);
    double real = vn_vector_value(seconds, row).real;
    *out = vn_saturate(real * VN_MICROS_PER_SECOND, INT64_MAX);
    return isfinite(real) ? VN_VALUE : VN_NULL;
}

static vn_outcome timestamp_millis(const vn_invocation *call, size_t row, int64_t *out)
{
    return scaled_up(call, vn_load_exact(&call->arguments[0], row), 3, out);
}

static vn_outcome timestamp_micros(const vn_invocation *call, size_t row, int64_t *out)
{
    *out = (int64_t)vn_load_exact(&call->arguments[0], row);
    return VN_VALUE;
}

static vn_outcome unix_seconds(VN_MAYBE_UNUSED const vn_invocation *call, int64_t at, int64_t *out)
{
    *out = vn_floor_div(at, VN_MICROS_PER_SECOND);
    return VN_VALUE;
}

static vn_outcome unix_millis(VN_MAYBE_UNUSED const vn_invocation *call, int64_t at, int64_t *out)
{
    *out = vn_floor_div(at, 1000);
    return VN_VALUE;
}

static vn_outcome same_days(VN_MAYBE_UNUSED const vn_invocation *call, int32_t days, int32_t *out)
{
    *out = days;
    return VN_VALUE;
}

VN_KERNEL_N(make_date, int32_t)
VN_KERNEL_N(make_timestamp, int64_t)
VN_KERNEL_N(make_interval, vn_calendar_interval)
VN_KERNEL_N(make_year_month, int32_t)
VN_KERNEL_N(make_day_time, int64_t)
VN_KERNEL_N(timestamp_seconds, int64_t)
VN_KERNEL_N(timestamp_millis, int64_t)
VN_KERNEL_N(timestamp_micros, int64_t)
VN_KERNEL_1(unix_seconds, int64_t, int64_t)
VN_KERNEL_1(unix_millis, int64_t, int64_t)
VN_KERNEL_1(same_days, int32_t, int32_t)

#define CHECKED (VN_STRICT | VN_CAN_FAIL)
#define TIMESTAMP_FORM(rest)                                                                       \
    {"int, int, int, int, int, numeric" rest, make_timestamp_kernel, .resolve = resolve_timestamp, \
     .bind = bind_timestamp}
#define TIME_FORM(rest) {"date, any" rest " -> ?", .resolve = refuse_time_argument}
#define ZONED_FORMS                                                                                \
    VN_FORMS(TIMESTAMP_FORM(" -> timestamp"), TIMESTAMP_FORM(", string -> timestamp"),             \
             {"date -> ?", .sql = "CAST($1 AS TIMESTAMP)"}, TIME_FORM(""), TIME_FORM(", string"))
#define INTERVAL_FORMS                                                                             \
    VN_FORMS(                                                                                      \
        {"-> interval", make_interval_kernel, .print = "$0(0, 0, 0, 0, 0, 0, 0.000000)"},          \
        {"int -> interval", make_interval_kernel, .print = "$0($*, 0, 0, 0, 0, 0, 0.000000)"},     \
        {"int, int -> interval", make_interval_kernel, .print = "$0($*, 0, 0, 0, 0, 0.000000)"},   \
        {"int, int, int -> interval", make_interval_kernel, .print = "$0($*, 0, 0, 0, 0.000000)"}, \
        {"int, int, int, int -> interval", make_interval_kernel,                                   \
         .print = "$0($*, 0, 0, 0.000000)"},                                                       \
        {"int, int, int, int, int -> interval", make_interval_kernel,                              \
         .print = "$0($*, 0, 0.000000)"},                                                          \
        {"int, int, int, int, int, int -> interval", make_interval_kernel,                         \
         .print = "$0($*, 0.000000)"},                                                             \
        {"int, int, int, int, int, int, numeric -> interval", make_interval_kernel,                \
         .resolve = resolve_seconds})

const vn_function vn_datetime_make_functions[] = {
    {"make_date", CHECKED | VN_NULLABLE, VN_FORMS({"int, int, int -> date", make_date_kernel}),
     .example = "make_date(2024, 2, 29)", .answer = "2024-02-29"},
    {"make_timestamp", CHECKED, ZONED_FORMS, .aliases = "make_timestamp_ltz",
     .example = "make_timestamp(2024, 2, 29, 13, 5, 9.5, 'CET')",
     .answer = "2024-02-29 12:05:09.5"},
    {"try_make_timestamp", VN_STRICT | VN_TRIES, ZONED_FORMS, .aliases = "try_make_timestamp_ltz",
     .example = "try_make_timestamp(2024, 2, 30, 0, 0, 0)", .answer = "NULL"},
    {"make_timestamp_ntz", CHECKED, VN_FORMS(TIMESTAMP_FORM(" -> timestamp_ntz"), TIME_FORM("")),
     .example = "make_timestamp_ntz(2024, 2, 29, 23, 59, 60)", .answer = "2024-03-01 00:00:00"},
    {"try_make_timestamp_ntz", VN_STRICT | VN_TRIES,
     VN_FORMS(TIMESTAMP_FORM(" -> timestamp_ntz"), TIME_FORM("")),
     .example = "try_make_timestamp_ntz(2024, 2, 29, 24, 0, 0)", .answer = "NULL"},
    {"make_interval", CHECKED | VN_NULLABLE, INTERVAL_FORMS, .example = "make_interval(1, 2, 1)",
     .answer = "1 years 2 months 7 days"},
    {"try_make_interval", VN_STRICT | VN_TRIES, INTERVAL_FORMS,
     .example = "try_make_interval(2147483647)", .answer = "NULL"},
    {"make_ym_interval", CHECKED,
     VN_FORMS({"-> year_month", make_year_month_kernel, .print = "$0(0, 0)"},
              {"int -> year_month", make_year_month_kernel, .print = "$0($1, 0)"},
              {"int, int -> year_month", make_year_month_kernel}),
     .example = "make_ym_interval(1, 14)", .answer = "INTERVAL '2-2' YEAR TO MONTH"},
    {"make_dt_interval", CHECKED,
     VN_FORMS(
         {"-> day_time", make_day_time_kernel, .print = "$0(0, 0, 0, 0.000000)"},
         {"int -> day_time", make_day_time_kernel, .print = "$0($*, 0, 0, 0.000000)"},
         {"int, int -> day_time", make_day_time_kernel, .print = "$0($*, 0, 0.000000)"},
         {"int, int, int -> day_time", make_day_time_kernel, .print = "$0($*, 0.000000)"},
         {"int, int, int, numeric -> day_time", make_day_time_kernel, .resolve = resolve_seconds}),
     .example = "make_dt_interval(1, 2)", .answer = "INTERVAL '1 02:00:00' DAY TO SECOND"},
    {"timestamp_seconds", CHECKED | VN_NULLABLE,
     VN_FORMS({"numeric -> timestamp", timestamp_seconds_kernel}),
     .example = "timestamp_seconds(1.5)", .answer = "1970-01-01 00:00:01.5"},
    {"timestamp_millis", CHECKED, VN_FORMS({"integral -> timestamp", timestamp_millis_kernel}),
     .example = "timestamp_millis(1500)", .answer = "1970-01-01 00:00:01.5"},
    {"timestamp_micros", VN_STRICT, VN_FORMS({"integral -> timestamp", timestamp_micros_kernel}),
     .example = "timestamp_micros(1)", .answer = "1970-01-01 00:00:00.000001"},
    {"date_from_unix_date", VN_STRICT, VN_FORMS({"int -> date", same_days_kernel}),
     .example = "date_from_unix_date(1)", .answer = "1970-01-02"},
    {"unix_seconds", VN_STRICT, VN_FORMS({"timestamp -> bigint", unix_seconds_kernel}),
     .example = "unix_seconds(TIMESTAMP '1969-12-31 23:59:59.5')", .answer = "-1"},
    {"unix_millis", VN_STRICT, VN_FORMS({"timestamp -> bigint", unix_millis_kernel}),
     .example = "unix_millis(TIMESTAMP '1970-01-01 00:00:01')", .answer = "1000"},
    {"unix_micros", VN_STRICT, VN_FORMS({"timestamp -> bigint", timestamp_micros_kernel}),
     .example = "unix_micros(TIMESTAMP '1970-01-01 00:00:01')", .answer = "1000000"},
    {"unix_date", VN_STRICT, VN_FORMS({"date -> int", same_days_kernel}),
     .example = "unix_date(DATE '1970-01-02')", .answer = "1"},
    {0},
};
