/* functions/cast/from_temporal.c - casts of dates, timestamps and intervals. */
#include "functions/cast/conversion.h"
#include "text/decimal.h"
#include "text/interval.h"
#include "text/zone.h"

/* Between these types, the reading of the wall clock stays the same. */
static vn_outcome to_datetime(const vn_invocation *call, size_t row, int64_t value, vn_vector *out)
{
    const vn_type *from = call->arguments[0].type;
    vn_wall_time wall = {.days = value};
    if (from->id != VN_TYPE_DATE)
        wall = from->id == VN_TYPE_TIMESTAMP ? vn_zone_wall_time(call->state, value)
                                             : vn_wall_time_of(value);
    if (out->type->id == VN_TYPE_DATE)
        return vn_store_exact(out, row, wall.days);

    vn_zone *zone = out->type->id == VN_TYPE_TIMESTAMP ? call->state : vn_zone_utc();
    if (!vn_zone_instant(zone, wall, &value))
        return vn_cast_overflow(call, row);
    return vn_store_exact(out, row, value);
}

static VN_ALWAYS_INLINE vn_outcome from_datetime(const vn_invocation *call, size_t row,
                                                 vn_vector *out)
{
    int64_t value = (int64_t)vn_load_exact(&call->arguments[0], row);
    if (vn_type_is_datetime(out->type))
        return to_datetime(call, row, value, out);
    if (!vn_type_is_integral(out->type))
        return vn_cast_store_real(call, row, (double)value / VN_MICROS_PER_SECOND, out);

    int64_t seconds = vn_floor_div(value, VN_MICROS_PER_SECOND);
    if (!vn_integer_fits(seconds, out->type))
        return call->mode == VN_MODE_LEGACY ? VN_NULL : vn_cast_overflow(call, row);
    return vn_store_exact(out, row, seconds);
}

vn_status vn_cast_from_datetime(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, from_datetime, out);
}

/* As a number, an interval counts its last unit. Overflow is an error outside ANSI mode too. */
static vn_outcome from_interval(const vn_invocation *call, size_t row, vn_vector *out)
{
    const vn_type *to = out->type;
    vn_i128 value = vn_load_exact(&call->arguments[0], row);
    if (vn_type_is_ansi_interval(to)) {
        if (to->last_unit != VN_INTERVAL_SECOND)
            value -= value % vn_interval_unit_size(to->last_unit);
        return vn_store_exact(out, row, value);
    }

    vn_interval_unit unit = call->arguments[0].type->last_unit;
    vn_i128 count = value / vn_interval_unit_size(unit);
    if (to->id != VN_TYPE_DECIMAL)
        return vn_integer_fits(count, to) ? vn_store_exact(out, row, count)
                                          : vn_cast_overflow(call, row);
    bool fits = unit == VN_INTERVAL_SECOND
                    ? vn_decimal_shift(value, to->scale - 6, to->precision, &value)
                    : vn_decimal_shift(count, to->scale, to->precision, &value);
    return fits ? vn_store_exact(out, row, value) : vn_cast_decimal_overflow(call, row);
}

vn_status vn_cast_from_interval(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, from_interval, out);
}
