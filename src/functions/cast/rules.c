/* functions/cast/rules.c - Spark's cast matrix: which casts exist, and which can go wrong. */
#include "functions/cast.h"
#include "functions/temporal.h"

static bool is_exact(const vn_type *type)
{
    return vn_type_is_integral(type) || type->id == VN_TYPE_DECIMAL;
}

static bool is_number_or_boolean(const vn_type *type)
{
    return vn_type_is_numeric(type) || type->id == VN_TYPE_BOOLEAN;
}

/* The most digits before the point of a boolean, integer or decimal. */
static int whole_digits(const vn_type *type)
{
    static const int of_layout[] = {3, 5, 10, 20};
    if (type->id == VN_TYPE_DECIMAL)
        return type->precision - type->scale;
    return type->id == VN_TYPE_BOOLEAN ? 1 : of_layout[type->layout];
}

/* Rounding away decimals may carry into one more digit. */
static bool always_fits_decimal(const vn_type *from, const vn_type *to)
{
    if (!is_exact(from) && from->id != VN_TYPE_BOOLEAN)
        return false;
    return whole_digits(from) + (from->scale > to->scale) <= whole_digits(to);
}

static bool may_become_null(const vn_type *from, const vn_type *to)
{
    if (from->id == VN_TYPE_VOID || to->id == VN_TYPE_STRING || vn_type_matches(from, to))
        return false;
    if (from->id == VN_TYPE_STRING)
        return to->id != VN_TYPE_BINARY;
    if (from->id == VN_TYPE_DATE || to->id == VN_TYPE_DATE)
        return from->id != VN_TYPE_TIMESTAMP && to->id != VN_TYPE_TIMESTAMP;
    if (to->id == VN_TYPE_DECIMAL)
        return !always_fits_decimal(from, to);
    if (from->id == VN_TYPE_TIMESTAMP)
        return vn_type_is_integral(to) && to->id != VN_TYPE_BIGINT;
    if (to->id == VN_TYPE_TIMESTAMP)
        return vn_type_is_floating(from);
    return vn_type_is_integral(to) && (vn_type_is_floating(from) || from->id == VN_TYPE_DECIMAL);
}

/* What Spark calls an up-cast. */
static bool is_widening(const vn_type *from, const vn_type *to)
{
    if (from->id == VN_TYPE_VOID || vn_type_matches(from, to))
        return true;
    if (to->id == VN_TYPE_STRING)
        return !vn_type_is_nested(from);
    if (to->id == VN_TYPE_DECIMAL)
        return is_exact(from) && from->scale <= to->scale && always_fits_decimal(from, to);
    if (from->id == VN_TYPE_DECIMAL)
        return vn_type_is_integral(to) && from->scale == 0 &&
               from->precision < VN_MIN(whole_digits(to), 19);
    if (vn_type_is_numeric(from) && vn_type_is_numeric(to))
        return from->id < to->id;
    if (vn_type_is_datetime(from) && vn_type_is_timestamp(to))
        return true;
    if (from->id == VN_TYPE_TIMESTAMP || to->id == VN_TYPE_TIMESTAMP)
        return from->id == VN_TYPE_BIGINT || to->id == VN_TYPE_BIGINT;

    bool widens = from->id == to->id && from->fields.count == to->fields.count;
    for (size_t i = 0; widens && i < from->fields.count; i++)
        widens = is_widening(from->fields.items[i].type, to->fields.items[i].type);
    return widens;
}

static bool is_allowed_in_legacy_only(const vn_type *from, const vn_type *to)
{
    switch (from->id) {
    case VN_TYPE_DATE:
        return is_number_or_boolean(to);
    case VN_TYPE_TIMESTAMP:
        return to->id == VN_TYPE_BOOLEAN;
    case VN_TYPE_BOOLEAN:
        return to->id == VN_TYPE_TIMESTAMP;
    default:
        return vn_type_is_integral(from) && to->id == VN_TYPE_BINARY;
    }
}

static bool is_allowed_between(const vn_type *a, const vn_type *b)
{
    return (is_number_or_boolean(a) && is_number_or_boolean(b)) ||
           (vn_type_is_datetime(a) && vn_type_is_datetime(b)) ||
           (vn_type_is_numeric(a) && b->id == VN_TYPE_TIMESTAMP) ||
           (is_exact(a) && vn_type_is_ansi_interval(b));
}

static bool fields_are_allowed(vn_fields from, vn_fields to, vn_mode mode)
{
    if (from.count != to.count)
        return false;
    for (size_t i = 0; i < from.count; i++) {
        vn_field source = from.items[i];
        vn_field target = to.items[i];
        bool adds_nulls = mode != VN_MODE_ANSI && may_become_null(source.type, target.type);
        if ((source.nullable || adds_nulls) && !target.nullable)
            return false;
        if (!vn_cast_is_allowed(source.type, target.type, mode))
            return false;
    }
    return true;
}

bool vn_cast_is_allowed(const vn_type *from, const vn_type *to, vn_mode mode)
{
    if (from->id == VN_TYPE_VOID || to->id == VN_TYPE_STRING)
        return true;
    if (from->id == to->id)
        return fields_are_allowed(from->fields, to->fields, mode);
    if (from->id == VN_TYPE_STRING)
        return !vn_type_is_nested(to) && to->id != VN_TYPE_VOID;
    return is_allowed_between(from, to) || is_allowed_between(to, from) ||
           (mode == VN_MODE_LEGACY && is_allowed_in_legacy_only(from, to));
}

bool vn_cast_is_nullable(const vn_type *from, const vn_type *to, vn_mode mode)
{
    if (mode != VN_MODE_TRY)
        return may_become_null(from, to);
    return !is_widening(from, to) && !(from->id == VN_TYPE_STRING && to->id == VN_TYPE_BINARY);
}

bool vn_cast_can_fail(const vn_type *from, const vn_type *to, vn_mode mode)
{
    if (mode == VN_MODE_TRY || from->id == VN_TYPE_VOID || vn_type_matches(from, to))
        return false;
    if (to->id == VN_TYPE_STRING || to->id == VN_TYPE_BINARY)
        return false;
    if (vn_type_is_nested(from)) {
        bool can_fail = false;
        for (size_t i = 0; i < from->fields.count; i++)
            can_fail |=
                vn_cast_can_fail(from->fields.items[i].type, to->fields.items[i].type, mode);
        return can_fail;
    }
    if (vn_type_is_ansi_interval(from) || vn_type_is_ansi_interval(to))
        return from->id != to->id;
    if (vn_type_is_datetime(from) && vn_type_is_datetime(to))
        return to->id != VN_TYPE_DATE;
    if (mode == VN_MODE_LEGACY)
        return false;
    if (from->id == VN_TYPE_STRING)
        return true;
    return !vn_type_is_floating(to) && to->id != VN_TYPE_BOOLEAN && !is_widening(from, to);
}
