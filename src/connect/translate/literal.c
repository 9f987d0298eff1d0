/* connect/translate/literal.c - Literal messages. */
#include "connect/translate/translator.h"
#include "connect/translate/type.h"
#include "plan/expression.h"
#include "text/decimal.h"

typedef Pb__Expression__Literal literal;

/* The stated precision and scale hold only as far as they lose no digit. */
static vn_status decimal_of(vn_translator *translator, const Pb__Expression__Literal__Decimal *wire,
                            vn_value *out)
{
    vn_bytes text = vn_bytes_of(wire->value);
    int precision;
    int scale;
    if (!vn_decimal_shape(text, &precision, &scale))
        return VN_RAISE(translator->err, INVALID_PLAN, VN_FORMAT("%s is no decimal", wire->value));
    scale = VN_MAX(scale, wire->scale);
    precision = VN_MAX(VN_MAX(precision, wire->precision), scale);
    VN_TRY(vn_decimal_type_from_wire(translator->context, precision, scale, &out->type));
    if (vn_parse_decimal(text, precision, scale, &out->decimal) != VN_DECIMAL_PARSED)
        return VN_RAISE(translator->err, INVALID_PLAN,
                        VN_FORMAT("%s does not fit DECIMAL(%d,%d)", wire->value, precision, scale));
    return VN_OK;
}

static vn_value integer(const vn_type *type, int64_t value)
{
    return (vn_value){.type = type, .integer = value};
}

static vn_value calendar_interval(const Pb__Expression__Literal__CalendarInterval *wire)
{
    return (vn_value){.type = VN_TYPE(CALENDAR_INTERVAL),
                      .calendar = {wire->months, wire->days, wire->microseconds}};
}

/* Of the literals that cannot be malformed. The value has no type for any other. */
static vn_value simple_value(vn_arena *arena, const literal *wire)
{
    switch (wire->literal_type_case) {
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_BOOLEAN:
        return integer(VN_TYPE(BOOLEAN), wire->boolean != 0);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_BYTE:
        return integer(VN_TYPE(TINYINT), (int8_t)wire->byte);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_SHORT:
        return integer(VN_TYPE(SMALLINT), (int16_t)wire->short_);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_INTEGER:
        return integer(VN_TYPE(INT), wire->integer);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_LONG:
        return integer(VN_TYPE(BIGINT), wire->long_);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_DATE:
        return integer(VN_TYPE(DATE), wire->date);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_TIMESTAMP:
        return integer(VN_TYPE(TIMESTAMP), wire->timestamp);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_TIMESTAMP_NTZ:
        return integer(VN_TYPE(TIMESTAMP_NTZ), wire->timestamp_ntz);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_YEAR_MONTH_INTERVAL:
        return integer(vn_interval_type(arena, VN_INTERVAL_YEAR, VN_INTERVAL_MONTH),
                       wire->year_month_interval);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_DAY_TIME_INTERVAL:
        return integer(vn_interval_type(arena, VN_INTERVAL_DAY, VN_INTERVAL_SECOND),
                       wire->day_time_interval);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_CALENDAR_INTERVAL:
        return calendar_interval(wire->calendar_interval);
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_FLOAT:
        return (vn_value){.type = VN_TYPE(FLOAT), .real = wire->float_};
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_DOUBLE:
        return (vn_value){.type = VN_TYPE(DOUBLE), .real = wire->double_};
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_STRING:
        return (vn_value){.type = VN_TYPE(STRING), .bytes = vn_bytes_from_wire(wire->string)};
    case PB__EXPRESSION__LITERAL__LITERAL_TYPE_BINARY:
        return (vn_value){.type = VN_TYPE(BINARY), .bytes = vn_bytes_from_wire(wire->binary)};
    default:
        return (vn_value){0};
    }
}

static vn_status value_of(vn_translator *translator, const literal *wire, vn_value *out)
{
    *out = simple_value(translator->arena, wire);
    if (out->type)
        return VN_OK;
    if (wire->literal_type_case == PB__EXPRESSION__LITERAL__LITERAL_TYPE_DECIMAL)
        return decimal_of(translator, wire->decimal, out);
    if (wire->literal_type_case != PB__EXPRESSION__LITERAL__LITERAL_TYPE_NULL)
        return vn_refuse_choice(translator->context, "literal", &wire->base,
                                wire->literal_type_case);
    out->is_null = true;
    return vn_type_from_wire(translator->context, wire->null, &out->type);
}

vn_status vn_translate_literal(vn_translator *translator, const literal *wire, const vn_node **out)
{
    if (!wire)
        return VN_RAISE(translator->err, INVALID_PLAN, "a literal is missing");
    vn_value value;
    VN_TRY(value_of(translator, wire, &value));
    *out = vn_literal_new(translator->arena, value);
    return VN_OK;
}
