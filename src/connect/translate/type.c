/* connect/translate/type.c - types to and from DataType messages. */
#include "connect/translate/type.h"

#include "connect/translate/translate.h"
#include "sql/parser.h"

static const Pb__DataType__KindCase kinds[] = {
    [VN_TYPE_VOID] = PB__DATA_TYPE__KIND_NULL,
    [VN_TYPE_BOOLEAN] = PB__DATA_TYPE__KIND_BOOLEAN,
    [VN_TYPE_TINYINT] = PB__DATA_TYPE__KIND_BYTE,
    [VN_TYPE_SMALLINT] = PB__DATA_TYPE__KIND_SHORT,
    [VN_TYPE_INT] = PB__DATA_TYPE__KIND_INTEGER,
    [VN_TYPE_BIGINT] = PB__DATA_TYPE__KIND_LONG,
    [VN_TYPE_FLOAT] = PB__DATA_TYPE__KIND_FLOAT,
    [VN_TYPE_DOUBLE] = PB__DATA_TYPE__KIND_DOUBLE,
    [VN_TYPE_STRING] = PB__DATA_TYPE__KIND_STRING,
    [VN_TYPE_BINARY] = PB__DATA_TYPE__KIND_BINARY,
    [VN_TYPE_DATE] = PB__DATA_TYPE__KIND_DATE,
    [VN_TYPE_TIMESTAMP] = PB__DATA_TYPE__KIND_TIMESTAMP,
    [VN_TYPE_TIMESTAMP_NTZ] = PB__DATA_TYPE__KIND_TIMESTAMP_NTZ,
    [VN_TYPE_CALENDAR_INTERVAL] = PB__DATA_TYPE__KIND_CALENDAR_INTERVAL,
    [VN_TYPE_DECIMAL] = PB__DATA_TYPE__KIND_DECIMAL,
    [VN_TYPE_YEAR_MONTH_INTERVAL] = PB__DATA_TYPE__KIND_YEAR_MONTH_INTERVAL,
    [VN_TYPE_DAY_TIME_INTERVAL] = PB__DATA_TYPE__KIND_DAY_TIME_INTERVAL,
    [VN_TYPE_ARRAY] = PB__DATA_TYPE__KIND_ARRAY,
    [VN_TYPE_MAP] = PB__DATA_TYPE__KIND_MAP,
    [VN_TYPE_STRUCT] = PB__DATA_TYPE__KIND_STRUCT,
};

static const char DEFAULT_COLLATION[] = "UTF8_BINARY";

enum { DEFAULT_PRECISION = 10 };

static void describe_decimal(Pb__DataType__Decimal *wire, const vn_type *type)
{
    wire->_precision_case = PB__DATA_TYPE__DECIMAL___PRECISION_PRECISION;
    wire->precision = type->precision;
    wire->_scale_case = PB__DATA_TYPE__DECIMAL___SCALE_SCALE;
    wire->scale = type->scale;
}

static void describe_months(Pb__DataType__YearMonthInterval *wire, const vn_type *type)
{
    wire->_start_field_case = PB__DATA_TYPE__YEAR_MONTH_INTERVAL___START_FIELD_START_FIELD;
    wire->start_field = (int32_t)(type->first_unit - VN_INTERVAL_YEAR);
    wire->_end_field_case = PB__DATA_TYPE__YEAR_MONTH_INTERVAL___END_FIELD_END_FIELD;
    wire->end_field = (int32_t)(type->last_unit - VN_INTERVAL_YEAR);
}

static void describe_time(Pb__DataType__DayTimeInterval *wire, const vn_type *type)
{
    wire->_start_field_case = PB__DATA_TYPE__DAY_TIME_INTERVAL___START_FIELD_START_FIELD;
    wire->start_field = (int32_t)(type->first_unit - VN_INTERVAL_DAY);
    wire->_end_field_case = PB__DATA_TYPE__DAY_TIME_INTERVAL___END_FIELD_END_FIELD;
    wire->end_field = (int32_t)(type->last_unit - VN_INTERVAL_DAY);
}

static void describe_struct(vn_arena *arena, Pb__DataType__Struct *wire, vn_fields fields)
{
    wire->fields = VN_UNINITIALISED(arena, Pb__DataType__StructField *, fields.count);
    VN_FOR_EACH (field, fields) {
        Pb__DataType__StructField *described =
            vn_message_new(arena, &pb__data_type__struct_field__descriptor);
        described->name = vn_text_to_wire(arena, field.name);
        described->data_type = vn_type_to_wire(arena, field.type);
        described->nullable = field.nullable;
        wire->fields[wire->n_fields++] = described;
    }
}

Pb__DataType *vn_type_to_wire(vn_arena *arena, const vn_type *type)
{
    Pb__DataType *wire = vn_message_new(arena, &pb__data_type__descriptor);
    vn_message_choose(arena, &wire->base, kinds[type->id]);
    const vn_field *fields = type->fields.items;
    switch (type->id) {
    case VN_TYPE_STRING:
        wire->string->collation = DEFAULT_COLLATION;
        break;
    case VN_TYPE_DECIMAL:
        describe_decimal(wire->decimal, type);
        break;
    case VN_TYPE_YEAR_MONTH_INTERVAL:
        describe_months(wire->year_month_interval, type);
        break;
    case VN_TYPE_DAY_TIME_INTERVAL:
        describe_time(wire->day_time_interval, type);
        break;
    case VN_TYPE_ARRAY:
        wire->array->element_type = vn_type_to_wire(arena, fields[0].type);
        wire->array->contains_null = fields[0].nullable;
        break;
    case VN_TYPE_MAP:
        wire->map->key_type = vn_type_to_wire(arena, fields[0].type);
        wire->map->value_type = vn_type_to_wire(arena, fields[1].type);
        wire->map->value_contains_null = fields[1].nullable;
        break;
    case VN_TYPE_STRUCT:
        describe_struct(arena, wire->struct_, type->fields);
        break;
    default:
        break;
    }
    return wire;
}

vn_status vn_decimal_type_from_wire(vn_context *context, int precision, int scale,
                                    const vn_type **out)
{
    if (precision < 1 || precision > VN_DECIMAL_MAX_PRECISION || scale < 0 || scale > precision)
        return VN_RAISE(context->err, INVALID_PLAN,
                        VN_FORMAT("there is no type DECIMAL(%d,%d)", precision, scale));
    *out = vn_decimal_type(context->arena, precision, scale);
    return VN_OK;
}

/* `start` and `end` count from the `largest` unit, and are NULL when absent. */
static vn_status interval_from_wire(vn_context *context, vn_interval_unit largest,
                                    vn_interval_unit smallest, const int32_t *start,
                                    const int32_t *end, const vn_type **out)
{
    int32_t n_smaller = (int32_t)(smallest - largest);
    int32_t first = start ? *start : 0;
    int32_t last = start ? first : n_smaller;
    if (start && end)
        last = *end;
    if (first < 0 || last < first || last > n_smaller)
        return VN_RAISE(context->err, INVALID_PLAN, "an interval type has no such fields");
    *out = vn_interval_type(context->arena, largest + first, largest + last);
    return VN_OK;
}

static vn_status months_from_wire(vn_context *context, const Pb__DataType__YearMonthInterval *wire,
                                  const vn_type **out)
{
    return interval_from_wire(context, VN_INTERVAL_YEAR, VN_INTERVAL_MONTH,
                              wire->_start_field_case ? &wire->start_field : NULL,
                              wire->_end_field_case ? &wire->end_field : NULL, out);
}

static vn_status time_from_wire(vn_context *context, const Pb__DataType__DayTimeInterval *wire,
                                const vn_type **out)
{
    return interval_from_wire(context, VN_INTERVAL_DAY, VN_INTERVAL_SECOND,
                              wire->_start_field_case ? &wire->start_field : NULL,
                              wire->_end_field_case ? &wire->end_field : NULL, out);
}

static vn_status string_from_wire(vn_context *context, const char *collation, const vn_type **out)
{
    if (*collation && strcmp(collation, DEFAULT_COLLATION) != 0)
        return VN_RAISE(context->err, UNSUPPORTED, VN_FORMAT("the collation %s", collation));
    *out = VN_TYPE(STRING);
    return VN_OK;
}

static vn_status array_from_wire(vn_context *context, const Pb__DataType__Array *wire,
                                 const vn_type **out)
{
    const vn_type *element;
    VN_TRY(vn_type_from_wire(context, wire->element_type, &element));
    *out = vn_array_type(context->arena, element, wire->contains_null);
    return VN_OK;
}

static vn_status map_from_wire(vn_context *context, const Pb__DataType__Map *wire,
                               const vn_type **out)
{
    const vn_type *key;
    const vn_type *value;
    VN_TRY(vn_type_from_wire(context, wire->key_type, &key));
    VN_TRY(vn_type_from_wire(context, wire->value_type, &value));
    *out = vn_map_type(context->arena, key, value, wire->value_contains_null);
    return VN_OK;
}

static vn_status struct_from_wire(vn_context *context, const Pb__DataType__Struct *wire,
                                  const vn_type **out)
{
    vn_fields fields = {0};
    for (size_t i = 0; i < wire->n_fields; i++) {
        const Pb__DataType__StructField *described = wire->fields[i];
        vn_field field = {.name = described->name, .nullable = described->nullable};
        VN_TRY(vn_metadata_check(described->metadata, context->err));
        VN_TRY(vn_type_from_wire(context, described->data_type, &field.type));
        VN_PUSH(context->arena, &fields, field);
    }
    *out = vn_struct_type(context->arena, fields);
    return VN_OK;
}

static vn_status simple_from_wire(vn_context *context, const Pb__DataType *wire,
                                  const vn_type **out)
{
    for (vn_type_id id = 0; id < VN_TYPE_DECIMAL; id++) {
        *out = &vn_simple_types[id];
        if (kinds[id] == wire->kind_case)
            return VN_OK;
    }
    return vn_refuse_choice(context, "type", &wire->base, wire->kind_case);
}

vn_status vn_type_from_wire(vn_context *context, const Pb__DataType *wire, const vn_type **out)
{
    if (!wire)
        return VN_RAISE(context->err, INVALID_PLAN, "a type is missing");
    switch (wire->kind_case) {
    case PB__DATA_TYPE__KIND_STRING:
        return string_from_wire(context, wire->string->collation, out);
    case PB__DATA_TYPE__KIND_DECIMAL:
        return vn_decimal_type_from_wire(
            context, wire->decimal->_precision_case ? wire->decimal->precision : DEFAULT_PRECISION,
            wire->decimal->scale, out);
    case PB__DATA_TYPE__KIND_YEAR_MONTH_INTERVAL:
        return months_from_wire(context, wire->year_month_interval, out);
    case PB__DATA_TYPE__KIND_DAY_TIME_INTERVAL:
        return time_from_wire(context, wire->day_time_interval, out);
    case PB__DATA_TYPE__KIND_ARRAY:
        return array_from_wire(context, wire->array, out);
    case PB__DATA_TYPE__KIND_MAP:
        return map_from_wire(context, wire->map, out);
    case PB__DATA_TYPE__KIND_STRUCT:
        return struct_from_wire(context, wire->struct_, out);
    case PB__DATA_TYPE__KIND_UNPARSED:
        return vn_parse_type(context, wire->unparsed->data_type_string, out);
    default:
        return simple_from_wire(context, wire, out);
    }
}
