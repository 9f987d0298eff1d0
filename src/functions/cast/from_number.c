/* functions/cast/from_number.c - casts of booleans and numbers, row by row. */
#include "functions/cast/conversion.h"
#include "text/calendar.h"
#include "text/decimal.h"
#include "text/interval.h"

#include <math.h>

vn_outcome vn_cast_store_decimal(const vn_invocation *call, size_t row, vn_i128 unscaled, int scale,
                                 vn_vector *out)
{
    vn_i128 result;
    if (vn_decimal_shift(unscaled, out->type->scale - scale, out->type->precision, &result))
        return vn_store_exact(out, row, result);
    return call->mode == VN_MODE_LEGACY ? VN_NULL : vn_cast_decimal_overflow(call, row);
}

static vn_outcome store_big_endian(vn_vector *out, size_t row, vn_i128 value, size_t size)
{
    uint64_t swapped = __builtin_bswap64((uint64_t)value);
    vn_store_vn_bytes(out, row, (vn_bytes){(const char *)&swapped + sizeof swapped - size, size});
    return VN_VALUE;
}

/* Integers saturate, but decimals wrap. */
static vn_i128 micros_of_seconds(const vn_type *from, vn_i128 value)
{
    if (from->id == VN_TYPE_BOOLEAN)
        return value;
    if (from->id != VN_TYPE_DECIMAL)
        return VN_MAX(VN_MIN(value * VN_MICROS_PER_SECOND, INT64_MAX), INT64_MIN);
    if (from->scale > 6)
        return value / vn_powers_of_ten[from->scale - 6];
    return (vn_i128)((vn_u128)value * (vn_u128)vn_powers_of_ten[6 - from->scale]);
}

static VN_ALWAYS_INLINE vn_outcome from_exact(const vn_invocation *call, size_t row, vn_vector *out)
{
    const vn_type *from = call->arguments[0].type;
    vn_i128 value = vn_load_exact(&call->arguments[0], row);
    switch (out->type->id) {
    case VN_TYPE_BOOLEAN:
        return vn_store_exact(out, row, value != 0);
    case VN_TYPE_FLOAT:
        vn_store_float(out, row,
                       from->scale ? vn_decimal_to_float(value, from->scale) : (float)value);
        return VN_VALUE;
    case VN_TYPE_DOUBLE:
        vn_store_double(out, row,
                        from->scale ? vn_decimal_to_double(value, from->scale) : (double)value);
        return VN_VALUE;
    case VN_TYPE_DECIMAL:
        return vn_cast_store_decimal(call, row, value, from->scale, out);
    case VN_TYPE_BINARY:
        return store_big_endian(out, row, value, vn_layout_width(from->layout));
    case VN_TYPE_TIMESTAMP:
        return vn_store_exact(out, row, micros_of_seconds(from, value));
    case VN_TYPE_YEAR_MONTH_INTERVAL:
    case VN_TYPE_DAY_TIME_INTERVAL:
        if (!vn_interval_times_decimal(vn_interval_unit_size(out->type->last_unit), value,
                                       from->scale, &value) ||
            !vn_integer_fits(value, out->type))
            return vn_cast_overflow(call, row);
        return vn_store_exact(out, row, value);
    default:
        if (from->scale > 0)
            value /= vn_powers_of_ten[from->scale];
        if (call->mode != VN_MODE_LEGACY && !vn_integer_fits(value, out->type))
            return vn_cast_overflow(call, row);
        return vn_store_exact(out, row, value);
    }
}

vn_status vn_cast_from_exact(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, from_exact, out);
}

/* The JVM reaches TINYINT and SMALLINT by way of INT. */
static vn_outcome store_truncated(const vn_invocation *call, size_t row, double value,
                                  vn_vector *out)
{
    double max = (double)vn_integer_max(out->type);
    if (call->mode != VN_MODE_LEGACY && !(value - max < 1 && value + max > -2))
        return vn_cast_overflow(call, row);
    bool is_long = out->type->layout == VN_LAYOUT_I64;
    return vn_store_exact(out, row, vn_saturate(value, is_long ? INT64_MAX : INT32_MAX));
}

vn_outcome vn_cast_store_real(const vn_invocation *call, size_t row, double value, vn_vector *out)
{
    switch (out->type->id) {
    case VN_TYPE_BOOLEAN:
        return vn_store_exact(out, row, value != 0);
    case VN_TYPE_FLOAT:
        vn_store_float(out, row, (float)value);
        return VN_VALUE;
    case VN_TYPE_DOUBLE:
        vn_store_double(out, row, value);
        return VN_VALUE;
    case VN_TYPE_DECIMAL: {
        if (!isfinite(value))
            return VN_NULL;
        vn_scientific printed = vn_double_digits(value);
        return vn_cast_store_decimal(call, row, printed.digits, -printed.exponent, out);
    }
    case VN_TYPE_TIMESTAMP:
        if (!isfinite(value))
            return vn_cast_invalid(call, row);
        return store_truncated(call, row, value * VN_MICROS_PER_SECOND, out);
    default:
        return store_truncated(call, row, value, out);
    }
}

static VN_ALWAYS_INLINE vn_outcome from_real(const vn_invocation *call, size_t row, vn_vector *out)
{
    bool is_float = call->arguments[0].type->id == VN_TYPE_FLOAT;
    return vn_cast_store_real(call, row, is_float ? VN_AT(0, float) : VN_AT(0, double), out);
}

vn_status vn_cast_from_real(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, from_real, out);
}
