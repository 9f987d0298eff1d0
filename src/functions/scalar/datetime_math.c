/* functions/scalar/datetime_math.c - moving, comparing and truncating dates and timestamps. */
#include "functions/coercion.h"
#include "functions/form.h"
#include "functions/scalar/temporal_arithmetic.h"
#include "text/number.h"
#include "text/scanner.h"

#include <math.h>

/* Exactly one of the two is set. */
typedef struct {
    const char *name;
    int64_t months;
    int64_t micros;
} unit;

static const unit common_units[] = {
    {"year", 12},
    {"quarter", 3},
    {"month", 1},
    {"week", 0, 7 * VN_MICROS_PER_DAY},
    {"day", 0, VN_MICROS_PER_DAY},
    {"hour", 0, VN_MICROS_PER_HOUR},
    {"minute", 0, VN_MICROS_PER_MINUTE},
    {"second", 0, VN_MICROS_PER_SECOND},
    {"millisecond", 0, 1000},
    {"microsecond", 0, 1},
    {0},
};
static const unit truncating_units[] = {
    {"yyyy", 12}, {"yy", 12}, {"mon", 1}, {"mm", 1}, {"dd", 0, VN_MICROS_PER_DAY}, {0},
};
static const unit adding_units[] = {{"dayofyear", 0, VN_MICROS_PER_DAY}, {0}};

static const unit *find_unit(vn_bytes name, const unit *more_units)
{
    for (const unit *each = common_units; each->name; each++) {
        if (vn_is_word(name, each->name))
            return each;
    }
    for (const unit *each = more_units; each && each->name; each++) {
        if (vn_is_word(name, each->name))
            return each;
    }
    return NULL;
}

static vn_outcome give_date(const vn_invocation *call, int64_t days, int32_t *out)
{
    *out = (int32_t)days;
    return *out == days ? VN_VALUE : vn_temporal_overflow(call);
}

static vn_outcome date_add(VN_MAYBE_UNUSED const vn_invocation *call, int32_t date, int32_t days,
                           int32_t *out)
{
    *out = (int32_t)((int64_t)date + days);
    return VN_VALUE;
}

static vn_outcome date_sub(VN_MAYBE_UNUSED const vn_invocation *call, int32_t date, int32_t days,
                           int32_t *out)
{
    *out = (int32_t)((int64_t)date - days);
    return VN_VALUE;
}

/* The days are not narrowed from a wider number. Outside ANSI mode, a string must be a literal. */
static vn_status check_days(vn_arena *arena, const vn_environment *environment,
                            const vn_call_site *site, VN_MAYBE_UNUSED vn_signature *out,
                            vn_error *err)
{
    const vn_argument *days = &site->arguments[1];
    bool is_string = days->type->id == VN_TYPE_STRING;
    if (is_string && vn_is_ansi(environment))
        return VN_OK;
    if (days->type->layout > VN_LAYOUT_I32 && !(is_string && days->constant))
        return vn_raise_argument_type(arena, site, 1, "\"INT\"", err);
    int64_t count = 0;
    if (is_string && !days->constant->is_null &&
        (!vn_parse_integer(days->constant->bytes, false, &count) || count != (int32_t)count))
        return VN_RAISE(err, DAYS_NOT_INTEGER, site->function->name);
    return VN_OK;
}

static vn_outcome add_months(const vn_invocation *call, int32_t date, int32_t months, int32_t *out)
{
    return give_date(call, vn_add_months(date, months), out);
}

static vn_outcome last_day(const vn_invocation *call, int32_t days, int32_t *out)
{
    vn_civil date = vn_civil_of(days);
    return give_date(call, (int64_t)days - date.day + vn_days_in_month(date.year, date.month), out);
}

static vn_outcome next_day(const vn_invocation *call, int32_t days, vn_bytes name, int32_t *out)
{
    static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday"};
    for (int weekday = 0; weekday < 7; weekday++) {
        bool is_short = name.size == 2 || name.size == 3;
        if (is_short ? strncasecmp(name.data, names[weekday], name.size) == 0
                     : vn_is_word(name, names[weekday]))
            return date_add(call, days, (weekday - vn_weekday(days) + 6) % 7 + 1, out);
    }
    return VN_BAD_VALUE(call, ILLEGAL_DAY_OF_WEEK, VN_FORMAT("%.*s", (int)name.size, name.data));
}

static int64_t month_number(vn_civil date)
{
    return (int64_t)date.year * 12 + date.month - 1;
}

static bool ends_month(vn_civil date)
{
    return date.day == vn_days_in_month(date.year, date.month);
}

/* The time that has passed, which on the day of a change is not what the clock shows. */
static int64_t seconds_into_day(vn_zone *zone, int64_t instant, int64_t days)
{
    int64_t midnight = instant;
    vn_zone_instant(zone, (vn_wall_time){days}, &midnight);
    return (int64_t)(((vn_i128)instant - midnight) / VN_MICROS_PER_SECOND);
}

/* Whole between equal days or last days of months. Otherwise every month has 31 days. */
static vn_outcome months_between(const vn_invocation *call, size_t row, double *out)
{
    int64_t end_days = vn_zone_wall_time(call->state, VN_AT(0, int64_t)).days;
    int64_t start_days = vn_zone_wall_time(call->state, VN_AT(1, int64_t)).days;
    vn_civil end = vn_civil_of((int32_t)end_days);
    vn_civil start = vn_civil_of((int32_t)start_days);
    *out = (double)(month_number(end) - month_number(start));
    if (end.day == start.day || (ends_month(end) && ends_month(start)))
        return VN_VALUE;

    int64_t seconds = (end.day - start.day) * INT64_C(86400) +
                      seconds_into_day(call->state, VN_AT(0, int64_t), end_days) -
                      seconds_into_day(call->state, VN_AT(1, int64_t), start_days);
    *out += (double)seconds / (31 * 86400);
    if (call->n_arguments == 2 || VN_AT(2, int8_t))
        *out = floor(*out * 1e8 + 0.5) / 1e8;
    return VN_VALUE;
}

static bool spans_days(const unit *size)
{
    return size->months > 0 || size->micros > VN_MICROS_PER_DAY;
}

static int64_t first_day_of(const unit *size, int32_t days)
{
    if (size->months == 0)
        return (int64_t)days - vn_weekday(days);
    vn_civil date = vn_civil_of(days);
    return vn_days_of((vn_civil){date.year, date.month - (date.month - 1) % (int)size->months, 1});
}

static vn_outcome truncate_date(const vn_invocation *call, int32_t days, vn_bytes name,
                                int32_t *out)
{
    const unit *size = find_unit(name, truncating_units);
    return size && spans_days(size) ? give_date(call, first_day_of(size, days), out) : VN_NULL;
}

static vn_outcome truncate_timestamp(const vn_invocation *call, vn_bytes name, int64_t instant,
                                     int64_t *out)
{
    const unit *size = find_unit(name, truncating_units);
    if (!size)
        return VN_NULL;
    vn_zone *zone = call->state;
    vn_wall_time wall = vn_zone_wall_time(zone, instant);
    bool fits;
    if (spans_days(size)) {
        fits = vn_zone_instant(zone, (vn_wall_time){first_day_of(size, (int32_t)wall.days)}, out);
    } else {
        wall.micros -= wall.micros % size->micros;
        fits = vn_zone_instant_near(zone, wall, vn_zone_offset(zone, instant), out);
    }
    return fits ? VN_VALUE : vn_temporal_overflow(call);
}

static vn_outcome unknown_unit(const vn_invocation *call, const char *function, vn_bytes name)
{
    return VN_FAIL(call, UNKNOWN_DATETIME_UNIT, function,
                   VN_FORMAT("%.*s", (int)name.size, name.data));
}

static vn_outcome timestamp_add(const vn_invocation *call, vn_bytes name, int64_t count,
                                int64_t instant, int64_t *out)
{
    const unit *size = find_unit(name, adding_units);
    if (!size)
        return unknown_unit(call, "`timestampadd`", name);
    int32_t months;
    int64_t micros;
    bool counts_days = size->micros >= VN_MICROS_PER_DAY;
    if (__builtin_mul_overflow(count, size->months, &months) ||
        __builtin_mul_overflow(count, size->micros, &micros) ||
        !vn_timestamp_add(call->state, instant, months,
                          counts_days ? micros / VN_MICROS_PER_DAY : 0, counts_days ? 0 : micros,
                          out))
        return VN_FAIL(call, DATETIME_OVERFLOW, VN_FORMAT("add %ld %s", count, size->name));
    return VN_VALUE;
}

/* Orders times as the calendar does, with the same room for every month. */
static vn_i128 position_among_months(vn_wall_time wall)
{
    vn_civil date = vn_civil_of((int32_t)wall.days);
    return (vn_i128)(month_number(date) * 32 + date.day) * VN_MICROS_PER_DAY + wall.micros;
}

static vn_outcome timestamp_diff(const vn_invocation *call, vn_bytes name, int64_t from, int64_t to,
                                 int64_t *out)
{
    const unit *size = find_unit(name, NULL);
    if (!size)
        return unknown_unit(call, "`timestampdiff`", name);
    vn_wall_time start = vn_zone_wall_time(call->state, from);
    vn_wall_time end = vn_zone_wall_time(call->state, to);
    vn_i128 count;
    if (size->months > 0) {
        /* A day that is not complete does not count, so it is taken off before months are. */
        end.days += end.days < start.days && end.micros > start.micros;
        end.days -= end.days > start.days && end.micros < start.micros;
        end.micros = start.micros;
        count = (position_among_months(end) - position_among_months(start)) /
                (32 * VN_MICROS_PER_DAY * size->months);
    } else {
        count = ((vn_i128)(end.days - start.days) * VN_MICROS_PER_DAY + end.micros - start.micros) /
                size->micros;
    }
    *out = (int64_t)count;
    return *out == count ? VN_VALUE : vn_temporal_overflow(call);
}

static vn_status bind_zone_of_last(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                                   vn_error *err)
{
    return vn_bind_zone_of(arena, site->arguments[site->n_arguments - 1].type, bound, err);
}

VN_KERNEL_2(date_add, int32_t, int32_t, int32_t)
VN_KERNEL_2(date_sub, int32_t, int32_t, int32_t)
VN_KERNEL_2(add_months, int32_t, int32_t, int32_t)
VN_KERNEL_1(last_day, int32_t, int32_t)
VN_KERNEL_2(next_day, int32_t, int32_t, vn_bytes)
VN_KERNEL_N(months_between, double)
VN_KERNEL_2(truncate_date, int32_t, int32_t, vn_bytes)
VN_KERNEL_2(truncate_timestamp, int64_t, vn_bytes, int64_t)
VN_KERNEL_3(timestamp_add, int64_t, vn_bytes, int64_t, int64_t)
VN_KERNEL_3(timestamp_diff, int64_t, vn_bytes, int64_t, int64_t)

const vn_function vn_datetime_math_functions[] = {
    {"date_add", VN_STRICT, VN_FORMS({"date, int -> date", date_add_kernel, .resolve = check_days}),
     .aliases = "dateadd", .print = "date_add($*)", .example = "date_add('2024-02-28', 2)",
     .answer = "2024-03-01"},
    {"date_sub", VN_STRICT, VN_FORMS({"date, int -> date", date_sub_kernel, .resolve = check_days}),
     .example = "date_sub('2024-03-01', 1)", .answer = "2024-02-29"},
    {"datediff", VN_STRICT, VN_FORMS({"date, date -> int", date_sub_kernel}),
     .aliases = "date_diff", .example = "datediff('2024-03-01', '2024-02-01')", .answer = "29"},
    {"add_months", VN_STRICT | VN_CAN_FAIL, VN_FORMS({"date, int -> date", add_months_kernel}),
     .example = "add_months('2024-01-31', 1)", .answer = "2024-02-29"},
    {"last_day", VN_STRICT, VN_FORMS({"date -> date", last_day_kernel}),
     .example = "last_day('2024-02-10')", .answer = "2024-02-29"},
    {"next_day", VN_STRICT | VN_NULLABLE | VN_CAN_FAIL,
     VN_FORMS({"date, string -> date", next_day_kernel}),
     .example = "next_day('2024-02-29', 'Thu')", .answer = "2024-03-07"},
    {"months_between", VN_STRICT,
     VN_FORMS(
         {"timestamp, timestamp -> double", months_between_kernel, .print = "$0($*, true)",
          .bind = vn_bind_zone},
         {"timestamp, timestamp, boolean -> double", months_between_kernel, .bind = vn_bind_zone}),
     .example = "months_between('2024-02-29', '2023-11-30')", .answer = "3.0"},
    {"trunc", VN_STRICT | VN_NULLABLE, VN_FORMS({"date, string -> date", truncate_date_kernel}),
     .example = "trunc('2024-02-29', 'quarter')", .answer = "2024-01-01"},
    {"date_trunc", VN_STRICT | VN_NULLABLE,
     VN_FORMS(
         {"string, timestamp -> timestamp", truncate_timestamp_kernel, .bind = bind_zone_of_last}),
     .example = "date_trunc('hour', '2024-02-29 13:05:09')", .answer = "2024-02-29 13:00:00"},
    {"timestampadd", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS(
         {"string, bigint, timestamp -> $3", timestamp_add_kernel, .bind = bind_zone_of_last},
         {"string, bigint, timestamp_ntz -> $3", timestamp_add_kernel, .bind = bind_zone_of_last}),
     .example = "timestampadd(MONTH, 1, '2024-01-31 12:00:00')", .answer = "2024-02-29 12:00:00"},
    {"timestampdiff", VN_STRICT,
     VN_FORMS({"string, timestamp, timestamp -> bigint", timestamp_diff_kernel,
               .bind = bind_zone_of_last}),
     .example = "timestampdiff(WEEK, '2024-02-01', '2024-02-29')", .answer = "4"},
    {0},
};
