/* functions/cast/failure.c - the errors of casts, which show the value that caused them. */
#include "functions/cast/conversion.h"

static const char *shown_value(const vn_invocation *call, size_t row)
{
    vn_value value = vn_vector_value(&call->arguments[0], row);
    return vn_value_sql(call->scratch->arena, call->bound->environment, &value);
}

static const char *shown_source(const vn_invocation *call)
{
    return vn_type_quoted(call->scratch->arena, call->arguments[0].type);
}

static const char *shown_target(const vn_invocation *call)
{
    return vn_type_quoted(call->scratch->arena, call->bound->type);
}

vn_outcome vn_cast_overflow(const vn_invocation *call, size_t row)
{
    if (call->mode == VN_MODE_TRY)
        return VN_NULL;
    return VN_FAIL(call, CAST_OVERFLOW, shown_value(call, row), shown_source(call),
                   shown_target(call));
}

vn_outcome vn_cast_decimal_overflow(const vn_invocation *call, size_t row)
{
    if (call->mode == VN_MODE_TRY)
        return VN_NULL;
    const vn_type *to = call->bound->type;
    return VN_FAIL(call, CAST_DECIMAL_OVERFLOW, shown_value(call, row),
                   VN_FORMAT("%d", to->precision), VN_FORMAT("%d", to->scale));
}

vn_outcome vn_cast_invalid(const vn_invocation *call, size_t row)
{
    if (call->mode != VN_MODE_ANSI)
        return VN_NULL;
    const char *value = shown_value(call, row);
    if (vn_type_is_numeric(call->bound->type))
        return VN_FAIL(call, CAST_INVALID_NUMBER, value, shown_source(call), shown_target(call));
    if (vn_type_is_datetime(call->bound->type))
        return VN_FAIL(call, CAST_INVALID_DATETIME, value, shown_source(call), shown_target(call));
    return VN_FAIL(call, CAST_INVALID_BOOLEAN, value, shown_source(call), shown_target(call));
}
