/* functions/scalar/datetime_fields.c - the fields of dates, timestamps and intervals. */
#include "base/text.h"
#include "functions/exact.h"
#include "functions/form.h"
#include "functions/temporal.h"
#include "text/interval.h"
#include "text/scanner.h"

/* An ISO week belongs to the year that has its Thursday. */
static inline int32_t thursday_of(int32_t days)
{
    return (int32_t)((int64_t)days - vn_weekday(days) + 3);
}

/* Every int32_t is a date, so the loop need not look at which rows are live. */
#define DATE_FIELD(name, formula)                                                                  \
    static vn_status name##_kernel(const vn_invocation *call, vn_vector *out)                      \
    {                                                                                              \
        const int32_t *dates = call->arguments[0].values;                                          \
        *out = vn_vector_new(call->scratch->arena, VN_TYPE(INT), call->n_rows);                    \
        for (size_t row = 0; row < call->n_rows; row++) {                                          \
            int32_t days = dates[row];                                                             \
            VN_VALUES(out, int32_t)[row] = (formula);                                              \
        }                                                                                          \
        return VN_OK;                                                                              \
    }

DATE_FIELD(year, vn_civil_of(days).year)
DATE_FIELD(quarter, (vn_civil_of(days).month + 2) / 3)
DATE_FIELD(month, vn_civil_of(days).month)
DATE_FIELD(day, vn_civil_of(days).day)
DATE_FIELD(day_of_year, vn_day_of_year(days))
DATE_FIELD(weekday, vn_weekday(days))
DATE_FIELD(iso_day_of_week, vn_weekday(days) + 1)
DATE_FIELD(day_of_week, (vn_weekday(days) + 1) % 7 + 1)
DATE_FIELD(week, (vn_day_of_year(thursday_of(days)) + 6) / 7)
DATE_FIELD(year_of_week, vn_civil_of(thursday_of(days)).year)

/* The state is the zone. */
#define TIME_FIELD(name, R, unit, limit)                                                           \
    static inline vn_outcome name(const vn_invocation *call, int64_t instant, R *out)              \
    {                                                                                              \
        *out = (R)(vn_zone_wall_time(call->state, instant).micros / (unit) % (limit));             \
        return VN_VALUE;                                                                           \
    }                                                                                              \
    VN_KERNEL_1(name, R, int64_t)

TIME_FIELD(hour, int32_t, VN_MICROS_PER_HOUR, 24)
TIME_FIELD(minute, int32_t, VN_MICROS_PER_MINUTE, 60)
TIME_FIELD(second, int32_t, VN_MICROS_PER_SECOND, 60)
TIME_FIELD(exact_second, int64_t, 1, VN_MICROS_PER_MINUTE)

enum { NO_UNIT = -1 };

typedef struct {
    const char *names;
    vn_kernel *kernel;
    int unit; /* a vn_interval_unit, if intervals have the field too */
} field;

static const field fields[] = {
    {" year y years yr yrs ", year_kernel, VN_INTERVAL_YEAR},
    {" yearofweek ", year_of_week_kernel, NO_UNIT},
    {" quarter qtr ", quarter_kernel, NO_UNIT},
    {" month mon mons months ", month_kernel, VN_INTERVAL_MONTH},
    {" week w weeks ", week_kernel, NO_UNIT},
    {" day d days ", day_kernel, VN_INTERVAL_DAY},
    {" dayofweek dow ", day_of_week_kernel, NO_UNIT},
    {" dayofweek_iso dow_iso ", iso_day_of_week_kernel, NO_UNIT},
    {" doy ", day_of_year_kernel, NO_UNIT},
    {" hour h hours hr hrs ", hour_kernel, VN_INTERVAL_HOUR},
    {" minute m min mins minutes ", minute_kernel, VN_INTERVAL_MINUTE},
    {" second s sec seconds secs ", exact_second_kernel, VN_INTERVAL_SECOND},
};

static const field *find_field(vn_bytes name)
{
    const char *word = VN_FORMAT(" %.*s ", (int)name.size, name.data);
    for (size_t i = 0; i < VN_COUNT_OF(fields) && !memchr(name.data, ' ', name.size); i++) {
        if (strcasestr(fields[i].names, word))
            return &fields[i];
    }
    return NULL;
}

static bool has_field(const vn_type *type, const field *wanted)
{
    if (vn_type_is_ansi_interval(type))
        return wanted->unit >= (int)type->first_unit && wanted->unit <= (int)type->last_unit;
    return type->id != VN_TYPE_CALENDAR_INTERVAL || wanted->unit != NO_UNIT;
}

typedef struct {
    const field *field;
    vn_bound source; /* the field's own kernel, with its zone */
} extraction;

static vn_status extract_from_datetime(const vn_invocation *call, vn_vector *out)
{
    const extraction *state = call->state;
    vn_invocation inner = *call;
    inner.state = state->source.state;
    inner.arguments = &call->arguments[1];
    return state->field->kernel(&inner, out);
}

static vn_outcome interval_field(const vn_invocation *call, size_t row, vn_vector *out)
{
    vn_interval_unit unit = (vn_interval_unit)((const extraction *)call->state)->field->unit;
    vn_i128 value = vn_load_exact(&call->arguments[1], row);
    if (call->arguments[1].type->id == VN_TYPE_CALENDAR_INTERVAL) {
        vn_calendar_interval interval = VN_AT(1, vn_calendar_interval);
        value = unit <= VN_INTERVAL_MONTH ? interval.months : interval.micros;
        if (unit == VN_INTERVAL_DAY)
            return vn_store_exact(out, row, interval.days + value / VN_MICROS_PER_DAY);
    }
    if (unit != VN_INTERVAL_YEAR && unit != VN_INTERVAL_DAY)
        value %= vn_interval_unit_size(unit - 1);
    return vn_store_exact(out, row,
                          unit == VN_INTERVAL_SECOND ? value : value / vn_interval_unit_size(unit));
}

static vn_status extract_from_interval(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, interval_field, out);
}

static vn_status resolve_extract(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                                 const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_value *name = site->arguments[0].constant;
    const vn_type *source = site->arguments[1].type;
    if (!name)
        return VN_RAISE(err, EXTRACT_FIELD_VARIES, site->function->name);
    out->needs_literal[0] = true;
    if (name->is_null) {
        out->sql = "CAST(NULL AS DOUBLE)";
        return VN_OK;
    }
    if (name->type->id != VN_TYPE_STRING)
        return vn_raise_argument_type(arena, site, 0, "\"STRING\"", err);
    const field *wanted = find_field(name->bytes);
    if (!wanted || !has_field(source, wanted))
        return VN_RAISE(err, INVALID_EXTRACT_FIELD, vn_string_copy(arena, name->bytes),
                        vn_type_quoted(arena, source));

    out->type = wanted->unit == VN_INTERVAL_SECOND ? vn_decimal_type(arena, 8, 6) : VN_TYPE(INT);
    if (vn_type_is_interval(source)) {
        bool is_small = wanted->unit == VN_INTERVAL_MONTH || wanted->unit == VN_INTERVAL_HOUR ||
                        wanted->unit == VN_INTERVAL_MINUTE;
        out->type = is_small ? VN_TYPE(TINYINT) : out->type;
    } else if (!vn_type_is_datetime(source) && source->id != VN_TYPE_STRING &&
               source->id != VN_TYPE_VOID) {
        return vn_raise_argument_type(arena, site, 1, "\"DATE\" or \"TIMESTAMP\"", err);
    } else if (wanted->unit < VN_INTERVAL_HOUR) {
        out->argument_types[1] = VN_TYPE(DATE);
    } else if (!vn_type_is_timestamp(source)) {
        out->argument_types[1] = VN_TYPE(TIMESTAMP);
    }
    return VN_OK;
}

static vn_status bind_extract(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                              vn_error *err)
{
    const vn_type *source = site->arguments[1].type;
    extraction *state = VN_NEW(arena, extraction);
    *state = (extraction){find_field(site->arguments[0].constant->bytes), *bound};
    bound->state = state;
    bound->kernel = vn_type_is_interval(source) ? extract_from_interval : extract_from_datetime;
    return vn_bind_zone_of(arena, source, &state->source, err);
}

#define OF_DATE(kernel) VN_STRICT, VN_FORMS({"date -> int", kernel})
#define OF_TIME(kernel)                                                                            \
    VN_STRICT, VN_FORMS({"timestamp -> int", kernel, .bind = vn_bind_zone},                        \
                        {"timestamp_ntz -> int", kernel, .bind = vn_bind_zone})
#define EXTRACT                                                                                    \
    VN_STRICT, VN_FORMS({"string, any -> ?", .resolve = resolve_extract, .bind = bind_extract})

const vn_function vn_datetime_field_functions[] = {
    {"year", OF_DATE(year_kernel), .example = "year('2024-02-29')", .answer = "2024"},
    {"quarter", OF_DATE(quarter_kernel), .example = "quarter('2024-04-01')", .answer = "2"},
    {"month", OF_DATE(month_kernel), .example = "month('2024-02-29')", .answer = "2"},
    {"day", OF_DATE(day_kernel), .aliases = "dayofmonth", .example = "day('2024-02-29')",
     .answer = "29"},
    {"dayofyear", OF_DATE(day_of_year_kernel), .example = "dayofyear('2024-02-29')",
     .answer = "60"},
    {"dayofweek", OF_DATE(day_of_week_kernel), .example = "dayofweek('2024-02-29')", .answer = "5"},
    {"weekday", OF_DATE(weekday_kernel), .example = "weekday('2024-02-29')", .answer = "3"},
    {"weekofyear", OF_DATE(week_kernel), .example = "weekofyear('2021-01-01')", .answer = "53"},
    {"dayname", VN_STRICT, VN_FORMS({"date -> ?", .sql = "date_format($1, 'E')"}),
     .example = "dayname('2024-02-29')", .answer = "Thu"},
    {"monthname", VN_STRICT, VN_FORMS({"date -> ?", .sql = "date_format($1, 'MMM')"}),
     .example = "monthname('2024-02-29')", .answer = "Feb"},
    {"hour", OF_TIME(hour_kernel), .example = "hour('2024-02-29 13:05:09')", .answer = "13"},
    {"minute", OF_TIME(minute_kernel), .example = "minute('2024-02-29 13:05:09')", .answer = "5"},
    {"second", OF_TIME(second_kernel), .example = "second('2024-02-29 13:05:09')", .answer = "9"},
    {"extract", EXTRACT, .print = "extract($1 FROM $2)",
     .example = "extract(YEAR FROM DATE '2024-02-29')", .answer = "2024"},
    {"date_part", EXTRACT, .example = "date_part('second', INTERVAL '1:02.5' MINUTE TO SECOND)",
     .answer = "2.500000"},
    {"datepart", EXTRACT, .print = "datepart($1 FROM $2)",
     .example = "datepart('week', DATE '2024-02-29')", .answer = "9"},
    {0},
};
