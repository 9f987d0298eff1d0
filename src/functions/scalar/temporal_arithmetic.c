/* functions/scalar/temporal_arithmetic.c - the kernels of the temporal operators. */
#include "functions/scalar/temporal_arithmetic.h"

#include "functions/exact.h"
#include "text/decimal.h"

#include <math.h>

vn_outcome vn_temporal_overflow(const vn_invocation *call)
{
    if (call->mode == VN_MODE_TRY)
        return VN_NULL;
    return VN_FAIL(call, TEMPORAL_OVERFLOW, vn_type_sql(call->scratch->arena, call->bound->type));
}

static vn_outcome store_checked(const vn_invocation *call, size_t row, vn_i128 value,
                                vn_vector *out)
{
    if (!vn_integer_fits(value, out->type))
        return vn_temporal_overflow(call);
    return vn_store_exact(out, row, value);
}

typedef struct {
    int64_t months;
    int64_t days;
    int64_t micros;
} amount;

/* What the operation adds: the argument that is not the subject, negated for a subtraction. */
static VN_ALWAYS_INLINE amount load_amount(const vn_invocation *call, size_t row)
{
    const vn_temporal_operation *operation = call->state;
    const vn_vector *vector = &call->arguments[1 - operation->subject];
    amount more = {0};
    if (vector->type->id == VN_TYPE_INT) {
        more.days = vn_load_int32_t(vector, row);
    } else if (vector->type->id == VN_TYPE_YEAR_MONTH_INTERVAL) {
        more.months = vn_load_int32_t(vector, row);
    } else if (vector->type->id == VN_TYPE_DAY_TIME_INTERVAL) {
        more.days = vn_load_int64_t(vector, row) / VN_MICROS_PER_DAY;
        more.micros = vn_load_int64_t(vector, row) % VN_MICROS_PER_DAY;
    } else {
        vn_calendar_interval interval = vn_load_vn_calendar_interval(vector, row);
        more = (amount){interval.months, interval.days, interval.micros};
    }
    if (operation->op == VN_OP_SUBTRACT)
        return (amount){-more.months, -more.days, (int64_t)(0 - (uint64_t)more.micros)};
    return more;
}

static VN_ALWAYS_INLINE vn_outcome shift_date(const vn_invocation *call, size_t row, vn_vector *out)
{
    size_t subject = ((const vn_temporal_operation *)call->state)->subject;
    int64_t days = VN_AT(subject, int32_t);
    amount more = load_amount(call, row);
    if (call->arguments[1 - subject].type->id == VN_TYPE_INT)
        return vn_store_exact(out, row, days + more.days); /* wraps, as date_add does */
    if (more.micros != 0 && call->mode != VN_MODE_LEGACY)
        return VN_BAD_VALUE(call, DATE_PLUS_TIME);
    if (more.months != 0)
        days = vn_add_months((int32_t)days, more.months);
    return store_checked(call, row, days + more.days + vn_wall_time_of(more.micros).days, out);
}

vn_status vn_shift_date(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, shift_date, out);
}

static bool move_wall_clock(vn_zone *zone, int64_t months, int64_t days, int64_t *instant)
{
    if (months == 0 && days == 0)
        return true;
    vn_wall_time wall = vn_zone_wall_time(zone, *instant);
    wall.days = months != 0 ? vn_add_months((int32_t)wall.days, months) : wall.days + days;
    return vn_zone_instant_near(zone, wall, vn_zone_offset(zone, *instant), instant);
}

bool vn_timestamp_add(vn_zone *zone, int64_t instant, int64_t months, int64_t days, int64_t micros,
                      int64_t *out)
{
    return move_wall_clock(zone, months, 0, &instant) && move_wall_clock(zone, 0, days, &instant) &&
           !__builtin_add_overflow(instant, micros, out);
}

static vn_outcome shift_timestamp(const vn_invocation *call, size_t row, vn_vector *out)
{
    const vn_temporal_operation *operation = call->state;
    amount more = load_amount(call, row);
    bool fits = vn_timestamp_add(operation->zone, VN_AT(operation->subject, int64_t), more.months,
                                 more.days, more.micros, &VN_VALUES(out, int64_t)[row]);
    return fits ? VN_VALUE : vn_temporal_overflow(call);
}

vn_status vn_shift_timestamp(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, shift_timestamp, out);
}

/* The difference of the wall clocks, which across a change of offset is not the time passed. */
static VN_ALWAYS_INLINE vn_outcome subtract_moments(const vn_invocation *call, size_t row,
                                                    vn_vector *out)
{
    vn_i128 left = vn_load_exact(&call->arguments[0], row);
    vn_i128 right = vn_load_exact(&call->arguments[1], row);
    if (call->arguments[0].type->id == VN_TYPE_DATE)
        return store_checked(call, row, (left - right) * VN_MICROS_PER_DAY, out);
    vn_zone *zone = ((const vn_temporal_operation *)call->state)->zone;
    int32_t gained = vn_zone_offset(zone, (int64_t)left) - vn_zone_offset(zone, (int64_t)right);
    return store_checked(call, row, left - right + gained * VN_MICROS_PER_SECOND, out);
}

vn_status vn_subtract_moments(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, subtract_moments, out);
}

static vn_outcome sum_calendar_intervals(const vn_invocation *call, size_t row, vn_vector *out)
{
    vn_calendar_interval sum = VN_AT(0, vn_calendar_interval);
    amount more = load_amount(call, row);
    bool wrapped = __builtin_add_overflow(sum.months, more.months, &sum.months);
    wrapped |= __builtin_add_overflow(sum.days, more.days, &sum.days);
    wrapped |= __builtin_add_overflow(sum.micros, more.micros, &sum.micros);
    vn_store_vn_calendar_interval(out, row, sum);
    return wrapped && call->mode != VN_MODE_LEGACY ? vn_temporal_overflow(call) : VN_VALUE;
}

static vn_outcome interval_overflow(const vn_invocation *call, const char *alternative)
{
    return call->mode == VN_MODE_TRY ? VN_NULL
                                     : VN_FAIL(call, INTERVAL_RESULT_OVERFLOW, alternative);
}

static vn_outcome sum_intervals(const vn_invocation *call, size_t row, vn_vector *out)
{
    if (out->type->id == VN_TYPE_CALENDAR_INTERVAL)
        return sum_calendar_intervals(call, row, out);
    bool adds = ((const vn_temporal_operation *)call->state)->op == VN_OP_ADD;
    vn_i128 right = vn_load_exact(&call->arguments[1], row);
    vn_i128 sum = vn_load_exact(&call->arguments[0], row) + (adds ? right : -right);
    if (!vn_integer_fits(sum, out->type))
        return interval_overflow(call, adds ? "`try_add`" : "`try_subtract`");
    return vn_store_exact(out, row, sum);
}

vn_status vn_sum_intervals(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, sum_intervals, out);
}

/* a * b / divisor, rounded half away from zero, where the product may exceed 128 bits. It is
 * built bit by bit as a quotient and a remainder, of which neither does. */
static bool multiply_divide(int64_t a, vn_i128 b, vn_i128 divisor, vn_i128 *out)
{
    bool is_negative = ((a < 0) != (b < 0)) != (divisor < 0);
    uint64_t x = a < 0 ? -(uint64_t)a : (uint64_t)a;
    vn_u128 y = (vn_u128)(b < 0 ? -b : b);
    vn_u128 d = (vn_u128)(divisor < 0 ? -divisor : divisor);
    if (x != 0 && y / d > (vn_u128)INT64_MAX + 1)
        return false;

    vn_u128 part = y % d;
    vn_u128 quotient = 0;
    vn_u128 remainder = 0;
    if (part <= UINT64_MAX) {
        quotient = part * x / d;
        remainder = part * x % d;
    }
    for (int bit = 63; part > UINT64_MAX && bit >= 0; bit--) {
        quotient = 2 * quotient + 2 * remainder / d;
        remainder = 2 * remainder % d + (x >> bit & 1 ? part : 0);
        quotient += remainder / d;
        remainder %= d;
    }
    quotient += y / d * x + (2 * remainder >= d);
    *out = is_negative ? -(vn_i128)quotient : (vn_i128)quotient;
    return true;
}

bool vn_interval_times_decimal(int64_t interval, vn_i128 unscaled, int scale, vn_i128 *out)
{
    return multiply_divide(interval, unscaled, vn_powers_of_ten[scale], out);
}

static vn_outcome divided_by_zero(const vn_invocation *call)
{
    return call->mode == VN_MODE_TRY ? VN_NULL : VN_FAIL(call, INTERVAL_DIVIDED_BY_ZERO);
}

static double scaled(const vn_temporal_operation *operation, int64_t value, double number)
{
    return operation->op == VN_OP_DIVIDE ? (double)value / number : (double)value * number;
}

/* Part of a month is dropped, and part of a day becomes microseconds. */
static vn_outcome scale_calendar_interval(const vn_invocation *call, size_t row, vn_vector *out)
{
    const vn_temporal_operation *operation = call->state;
    vn_calendar_interval interval = VN_AT(operation->subject, vn_calendar_interval);
    double number = VN_AT(1 - operation->subject, double);
    if (operation->op == VN_OP_DIVIDE && number == 0)
        return call->mode == VN_MODE_LEGACY ? VN_NULL : divided_by_zero(call);

    double months = scaled(operation, interval.months, number);
    double days = scaled(operation, interval.days, number);
    vn_calendar_interval result = {(int32_t)vn_saturate(months, INT32_MAX),
                                   (int32_t)vn_saturate(days, INT32_MAX)};
    bool saturated = fabs(months - result.months) >= 1 || fabs(days - result.days) >= 1;
    if (saturated && call->mode != VN_MODE_LEGACY)
        return vn_temporal_overflow(call);
    double micros =
        scaled(operation, interval.micros, number) + VN_MICROS_PER_DAY * (days - result.days);
    result.micros = vn_saturate(floor(micros) + (micros - floor(micros) >= 0.5), INT64_MAX);
    vn_store_vn_calendar_interval(out, row, result);
    return VN_VALUE;
}

static vn_outcome scale_interval(const vn_invocation *call, size_t row, vn_vector *out)
{
    if (out->type->id == VN_TYPE_CALENDAR_INTERVAL)
        return scale_calendar_interval(call, row, out);
    const vn_temporal_operation *operation = call->state;
    bool divides = operation->op == VN_OP_DIVIDE;
    int64_t interval = (int64_t)vn_load_exact(&call->arguments[operation->subject], row);
    const vn_vector *numbers = &call->arguments[1 - operation->subject];

    if (numbers->type->id == VN_TYPE_DOUBLE) {
        double number = vn_load_double(numbers, row);
        if (divides && number == 0)
            return divided_by_zero(call);
        double result = round(scaled(operation, interval, number));
        if (!(fabs(result) <= 0x1p63))
            return vn_temporal_overflow(call);
        return store_checked(call, row, (vn_i128)result, out);
    }

    vn_i128 number = vn_load_exact(numbers, row);
    vn_i128 one = vn_powers_of_ten[numbers->type->scale];
    if (divides && number == 0)
        return divided_by_zero(call);
    vn_i128 result;
    if (!multiply_divide(interval, divides ? one : number, divides ? number : one, &result))
        return vn_temporal_overflow(call);
    if (divides && !vn_integer_fits(result, out->type))
        return interval_overflow(call, "`try_divide`");
    return store_checked(call, row, result, out);
}

vn_status vn_scale_interval(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, scale_interval, out);
}
