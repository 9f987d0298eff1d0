/* functions/coercion.c - wider types and implicit casts. */
#include "functions/coercion.h"

#include "functions/temporal.h"
#include "text/decimal.h"

#include <strings.h>

typedef enum {
    STRINGS_STAY,
    STRINGS_MEET_OTHERS,
} string_rule;

static bool is_atomic(const vn_type *type)
{
    return !vn_type_is_nested(type) && type->id != VN_TYPE_VOID &&
           type->id != VN_TYPE_CALENDAR_INTERVAL;
}

const vn_type *vn_as_decimal_type(vn_arena *arena, const vn_type *type)
{
    switch (type->id) {
    case VN_TYPE_TINYINT:
        return vn_decimal_type(arena, 3, 0);
    case VN_TYPE_SMALLINT:
        return vn_decimal_type(arena, 5, 0);
    case VN_TYPE_INT:
        return vn_decimal_type(arena, 10, 0);
    case VN_TYPE_BIGINT:
        return vn_decimal_type(arena, 20, 0);
    case VN_TYPE_FLOAT:
        return vn_decimal_type(arena, 14, 7);
    case VN_TYPE_DOUBLE:
        return vn_decimal_type(arena, 30, 15);
    case VN_TYPE_DECIMAL:
        return type;
    default:
        return vn_decimal_type(arena, VN_DECIMAL_MAX_PRECISION, 18);
    }
}

const vn_type *vn_decimal_operand_type(vn_arena *arena, const vn_argument *operand)
{
    const vn_type *type = operand->type;
    if (!operand->is_literal || !vn_type_is_integral(type) || type->id == VN_TYPE_TINYINT ||
        operand->constant->is_null)
        return vn_as_decimal_type(arena, type);
    int digits = 1;
    while (!vn_decimal_fits(operand->constant->integer, digits))
        digits++;
    return vn_decimal_type(arena, digits, 0);
}

/* Past 38 digits, those after the point give way. */
static const vn_type *wider_decimal(vn_arena *arena, const vn_type *a, const vn_type *b)
{
    int whole_digits = VN_MAX(a->precision - a->scale, b->precision - b->scale);
    int scale = VN_MIN(VN_MAX(a->scale, b->scale), VN_DECIMAL_MAX_PRECISION - whole_digits);
    return vn_decimal_type(arena, whole_digits + scale, scale);
}

static const vn_type *wider_number(vn_arena *arena, const vn_type *a, const vn_type *b, bool ansi)
{
    if (a->id == VN_TYPE_DECIMAL || b->id == VN_TYPE_DECIMAL) {
        if (vn_type_is_floating(a) || vn_type_is_floating(b))
            return VN_TYPE(DOUBLE);
        return wider_decimal(arena, vn_as_decimal_type(arena, a), vn_as_decimal_type(arena, b));
    }
    const vn_type *wider = a->id > b->id ? a : b;
    return ansi && wider->id == VN_TYPE_FLOAT ? VN_TYPE(DOUBLE) : wider;
}

static const vn_type *wider_with_string(const vn_type *other, bool ansi)
{
    if (!is_atomic(other))
        return NULL;
    if (!ansi)
        return other->id == VN_TYPE_BINARY || other->id == VN_TYPE_BOOLEAN ? NULL : VN_TYPE(STRING);
    if (vn_type_is_numeric(other))
        return vn_type_is_integral(other) ? VN_TYPE(BIGINT) : VN_TYPE(DOUBLE);
    return vn_type_is_ansi_interval(other) ? NULL : other;
}

/* Whether Spark allows for a NULL from the cast of a nested value. */
static bool cast_adds_nulls(const vn_type *from, const vn_type *to)
{
    if (from->id == VN_TYPE_STRING)
        return to->id != VN_TYPE_STRING && to->id != VN_TYPE_BINARY;
    return from->id == VN_TYPE_DECIMAL && to->id == VN_TYPE_DECIMAL && to->scale < from->scale &&
           to->precision - to->scale <= from->precision - from->scale;
}

static const vn_type *wider(vn_arena *arena, const vn_type *a, const vn_type *b, bool ansi,
                            string_rule strings);

static const vn_type *wider_nested(vn_arena *arena, const vn_type *a, const vn_type *b, bool ansi,
                                   string_rule strings)
{
    if (a->id != b->id || a->fields.count != b->fields.count)
        return NULL;
    vn_type result = *a;
    result.fields = (vn_fields){0};
    for (size_t i = 0; i < a->fields.count; i++) {
        vn_field left = a->fields.items[i];
        vn_field right = b->fields.items[i];
        const vn_type *type = wider(arena, left.type, right.type, ansi, strings);
        if (!type || strcasecmp(left.name, right.name) != 0)
            return NULL;
        bool adds_nulls = cast_adds_nulls(left.type, type) || cast_adds_nulls(right.type, type);
        if (adds_nulls && a->id == VN_TYPE_MAP && i == 0)
            return NULL;
        bool nullable = left.nullable || right.nullable || adds_nulls;
        VN_PUSH(arena, &result.fields, (vn_field){left.name, type, nullable});
    }
    return vn_arena_copy(arena, &result, sizeof result);
}

static const vn_type *wider(vn_arena *arena, const vn_type *a, const vn_type *b, bool ansi,
                            string_rule strings)
{
    if (a == b || b->id == VN_TYPE_VOID)
        return a;
    if (a->id == VN_TYPE_VOID)
        return b;
    if (vn_type_is_nested(a))
        return wider_nested(arena, a, b, ansi, strings);
    if (vn_type_matches(a, b))
        return a;
    if (vn_type_is_numeric(a) && vn_type_is_numeric(b))
        return wider_number(arena, a, b, ansi);
    if (vn_type_is_datetime(a) && vn_type_is_datetime(b)) {
        bool has_zone = a->id == VN_TYPE_TIMESTAMP || b->id == VN_TYPE_TIMESTAMP;
        return has_zone ? VN_TYPE(TIMESTAMP) : VN_TYPE(TIMESTAMP_NTZ);
    }
    if (vn_type_is_ansi_interval(a) && a->id == b->id)
        return vn_interval_type(arena, VN_MIN(a->first_unit, b->first_unit),
                                VN_MAX(a->last_unit, b->last_unit));
    if (strings == STRINGS_MEET_OTHERS && (a->id == VN_TYPE_STRING || b->id == VN_TYPE_STRING))
        return wider_with_string(a->id == VN_TYPE_STRING ? b : a, ansi);
    return NULL;
}

const vn_type *vn_wider_type(vn_arena *arena, const vn_type *a, const vn_type *b, bool ansi)
{
    return wider(arena, a, b, ansi, STRINGS_MEET_OTHERS);
}

const vn_type *vn_wider_type_without_strings(vn_arena *arena, const vn_type *a, const vn_type *b,
                                             bool ansi)
{
    return wider(arena, a, b, ansi, STRINGS_STAY);
}

static bool holds_strings(const vn_type *type)
{
    while (type->id == VN_TYPE_ARRAY)
        type = type->fields.items[0].type;
    return type->id == VN_TYPE_STRING;
}

const vn_type *vn_wider_type_of(vn_arena *arena, const vn_type *const *types, size_t n, bool ansi)
{
    const vn_type *result = VN_TYPE(VOID);
    /* Legacy mode starts from the strings: an INT and a DATE meet only as text. */
    for (size_t i = 0; !ansi && result && i < n; i++) {
        if (holds_strings(types[i]))
            result = vn_wider_type(arena, result, types[i], ansi);
    }
    for (size_t i = 0; result && i < n; i++)
        result = vn_wider_type(arena, result, types[i], ansi);
    return result;
}

const vn_type *vn_comparison_type(vn_arena *arena, const vn_argument *a, const vn_argument *b,
                                  bool ansi)
{
    if (b->type->id == VN_TYPE_STRING && a->type->id != VN_TYPE_STRING)
        return vn_comparison_type(arena, b, a, ansi);
    if (a->type->id == VN_TYPE_STRING && b->type->id != VN_TYPE_STRING && is_atomic(b->type)) {
        if (ansi)
            return wider_with_string(b->type, ansi);
        return b->type->id == VN_TYPE_DECIMAL ? VN_TYPE(DOUBLE) : b->type;
    }
    if (a->type->id == VN_TYPE_DECIMAL && vn_type_is_integral(b->type))
        return wider_decimal(arena, a->type, vn_decimal_operand_type(arena, b));
    if (b->type->id == VN_TYPE_DECIMAL && vn_type_is_integral(a->type))
        return wider_decimal(arena, vn_decimal_operand_type(arena, a), b->type);
    return vn_wider_type_without_strings(arena, a->type, b->type, ansi);
}

bool vn_casts_implicitly(const vn_type *from, const vn_type *to, bool ansi)
{
    if (from->id == VN_TYPE_VOID || vn_type_matches(from, to))
        return true;
    if (from->id == VN_TYPE_ARRAY && to->id == VN_TYPE_ARRAY)
        return vn_casts_implicitly(from->fields.items[0].type, to->fields.items[0].type, ansi);
    if (to->id == VN_TYPE_STRING)
        return is_atomic(from) || (ansi && from->id == VN_TYPE_CALENDAR_INTERVAL);
    if (from->id == VN_TYPE_STRING && ansi)
        return is_atomic(to);
    if (from->id == VN_TYPE_STRING)
        return vn_type_is_numeric(to) || vn_type_is_datetime(to) || to->id == VN_TYPE_BINARY;
    return (vn_type_is_numeric(from) && vn_type_is_numeric(to)) ||
           (vn_type_is_datetime(from) && vn_type_is_datetime(to)) ||
           (vn_type_is_ansi_interval(from) && from->id == to->id);
}

bool vn_type_is_ordered(const vn_type *type)
{
    VN_FOR_EACH (field, type->fields) {
        if (!vn_type_is_ordered(field.type))
            return false;
    }
    return type->id != VN_TYPE_MAP && type->id != VN_TYPE_CALENDAR_INTERVAL;
}
