/* functions/cast/from_string.c - casts that parse. */
#include "functions/cast/conversion.h"
#include "text/datetime.h"
#include "text/decimal.h"
#include "text/interval.h"

static vn_outcome to_decimal(const vn_invocation *call, size_t row, vn_bytes text, vn_vector *out)
{
    vn_i128 value;
    switch (vn_parse_decimal(text, out->type->precision, out->type->scale, &value)) {
    case VN_DECIMAL_PARSED:
        return vn_store_exact(out, row, value);
    case VN_DECIMAL_OVERFLOW:
        return call->mode == VN_MODE_LEGACY ? VN_NULL : vn_cast_decimal_overflow(call, row);
    case VN_DECIMAL_TOO_LARGE:
        return VN_BAD_VALUE(call, CAST_DECIMAL_UNSUPPORTED,
                            VN_FORMAT("%.*s", (int)text.size, text.data));
    default:
        return vn_cast_invalid(call, row);
    }
}

static vn_outcome to_interval(const vn_invocation *call, size_t row, vn_bytes text, vn_vector *out)
{
    if (out->type->id == VN_TYPE_CALENDAR_INTERVAL) {
        vn_calendar_interval *result = &VN_VALUES(out, vn_calendar_interval)[row];
        return vn_parse_multi_unit_interval(text, result, call->err) == VN_OK ? VN_VALUE : VN_NULL;
    }
    int64_t value;
    if (vn_parse_interval(text, out->type, &value, call->err) != VN_OK)
        return call->mode == VN_MODE_TRY ? VN_NULL : VN_FAULT;
    return vn_store_exact(out, row, value);
}

static bool parse_into(const vn_invocation *call, size_t row, vn_bytes text, vn_vector *out)
{
    vn_arena *arena = call->scratch->arena;
    switch (out->type->id) {
    case VN_TYPE_BOOLEAN:
        return vn_parse_boolean(text, &VN_VALUES(out, bool)[row]);
    case VN_TYPE_FLOAT:
        return vn_parse_float(text, &VN_VALUES(out, float)[row]);
    case VN_TYPE_DOUBLE:
        return vn_parse_double(text, &VN_VALUES(out, double)[row]);
    case VN_TYPE_DATE:
        return vn_parse_date(text, &VN_VALUES(out, int32_t)[row]);
    case VN_TYPE_TIMESTAMP:
        return vn_parse_timestamp(arena, text, call->state, call->bound->environment->now,
                                  &VN_VALUES(out, int64_t)[row]);
    case VN_TYPE_TIMESTAMP_NTZ:
        return vn_parse_timestamp_ntz(arena, text, &VN_VALUES(out, int64_t)[row]);
    default: {
        int64_t value = 0;
        bool is_valid = vn_parse_integer(text, call->mode == VN_MODE_LEGACY, &value);
        vn_store_exact(out, row, value);
        return is_valid && vn_integer_fits(value, out->type);
    }
    }
}

static VN_ALWAYS_INLINE vn_outcome from_string(const vn_invocation *call, size_t row,
                                               vn_vector *out)
{
    vn_bytes text = VN_AT(0, vn_bytes);
    if (out->type->id == VN_TYPE_DECIMAL)
        return to_decimal(call, row, text, out);
    if (vn_type_is_interval(out->type))
        return to_interval(call, row, text, out);
    return parse_into(call, row, text, out) ? VN_VALUE : vn_cast_invalid(call, row);
}

vn_status vn_cast_from_string(const vn_invocation *call, vn_vector *out)
{
    return vn_for_live_rows(call, from_string, out);
}
