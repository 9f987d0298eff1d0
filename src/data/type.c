/* data/type.c - makes, compares and names types. */
#include "data/type.h"

#include "base/text.h"

#include <ctype.h>

const vn_type vn_simple_types[] = {
#define X(id, name, layout) {VN_TYPE_##id, VN_LAYOUT_##layout},
    VN_SIMPLE_TYPES(X)
#undef X
};

static const vn_type *keep(vn_arena *arena, vn_type type)
{
    return vn_arena_copy(arena, &type, sizeof type);
}

const vn_type *vn_decimal_type(vn_arena *arena, int precision, int scale)
{
    vn_layout layout = precision <= VN_DECIMAL_MAX_I64_PRECISION ? VN_LAYOUT_I64 : VN_LAYOUT_I128;
    return keep(arena, (vn_type){VN_TYPE_DECIMAL, layout, .precision = precision, .scale = scale});
}

const vn_type *vn_interval_type(vn_arena *arena, vn_interval_unit first, vn_interval_unit last)
{
    bool in_months = first <= VN_INTERVAL_MONTH;
    vn_type type = {.first_unit = first, .last_unit = last};
    type.id = in_months ? VN_TYPE_YEAR_MONTH_INTERVAL : VN_TYPE_DAY_TIME_INTERVAL;
    type.layout = in_months ? VN_LAYOUT_I32 : VN_LAYOUT_I64;
    return keep(arena, type);
}

const vn_type *vn_array_type(vn_arena *arena, const vn_type *element, bool contains_null)
{
    vn_type type = {VN_TYPE_ARRAY, VN_LAYOUT_LIST};
    VN_PUSH(arena, &type.fields, (vn_field){"element", element, contains_null});
    return keep(arena, type);
}

const vn_type *vn_map_type(vn_arena *arena, const vn_type *key, const vn_type *value,
                           bool value_contains_null)
{
    vn_type type = {VN_TYPE_MAP, VN_LAYOUT_LIST};
    VN_PUSH(arena, &type.fields, (vn_field){"key", key, false});
    VN_PUSH(arena, &type.fields, (vn_field){"value", value, value_contains_null});
    return keep(arena, type);
}

const vn_type *vn_struct_type(vn_arena *arena, vn_fields fields)
{
    return keep(arena, (vn_type){VN_TYPE_STRUCT, VN_LAYOUT_STRUCT, .fields = fields});
}

const vn_type *vn_type_copy(vn_arena *arena, const vn_type *type)
{
    vn_type copy = *type;
    copy.fields = (vn_fields){0};
    VN_FOR_EACH (field, type->fields) {
        field.name = vn_string_copy(arena, vn_bytes_of(field.name));
        field.type = vn_type_copy(arena, field.type);
        VN_PUSH(arena, &copy.fields, field);
    }
    return keep(arena, copy);
}

bool vn_type_matches(const vn_type *a, const vn_type *b)
{
    if (a == b)
        return true;
    if (a->id != b->id || a->precision != b->precision || a->scale != b->scale ||
        a->first_unit != b->first_unit || a->last_unit != b->last_unit ||
        a->fields.count != b->fields.count)
        return false;
    for (size_t i = 0; i < a->fields.count; i++) {
        const vn_field *left = &a->fields.items[i];
        const vn_field *right = &b->fields.items[i];
        if (strcmp(left->name, right->name) != 0 || !vn_type_matches(left->type, right->type))
            return false;
    }
    return true;
}

static void append_keyword(vn_text *text, const char *keyword, bool as_sql)
{
    size_t start = text->size;
    vn_text_append(text, keyword);
    for (size_t i = start; as_sql && i < text->size; i++)
        text->data[i] = (char)toupper(text->data[i]);
}

static void append_type(vn_text *text, const vn_type *type, bool as_sql);

static void append_fields(vn_text *text, const vn_type *type, bool as_sql)
{
    vn_text_append(text, "<");
    for (size_t i = 0; i < type->fields.count; i++) {
        const vn_field *field = &type->fields.items[i];
        if (i > 0)
            vn_text_append(text, as_sql ? ", " : ",");
        if (type->id == VN_TYPE_STRUCT)
            vn_text_printf(text, as_sql ? "%s: " : "%s:", field->name);
        append_type(text, field->type, as_sql);
        if (as_sql && type->id == VN_TYPE_STRUCT && !field->nullable)
            vn_text_append(text, " NOT NULL");
    }
    vn_text_append(text, ">");
}

static void append_type(vn_text *text, const vn_type *type, bool as_sql)
{
    static const char *const names[] = {[VN_TYPE_DECIMAL] = "decimal",
                                        [VN_TYPE_YEAR_MONTH_INTERVAL] = "interval ",
                                        [VN_TYPE_DAY_TIME_INTERVAL] = "interval ",
                                        [VN_TYPE_ARRAY] = "array",
                                        [VN_TYPE_MAP] = "map",
                                        [VN_TYPE_STRUCT] = "struct",
#define X(id, name, layout) [VN_TYPE_##id] = (name),
                                        VN_SIMPLE_TYPES(X)
#undef X
    };
    static const char *const units[] = {"year", "month", "day", "hour", "minute", "second"};

    append_keyword(text, names[type->id], as_sql);
    if (type->id == VN_TYPE_DECIMAL) {
        vn_text_printf(text, "(%d,%d)", type->precision, type->scale);
    } else if (type->id == VN_TYPE_YEAR_MONTH_INTERVAL || type->id == VN_TYPE_DAY_TIME_INTERVAL) {
        append_keyword(text, units[type->first_unit], as_sql);
        if (type->last_unit != type->first_unit) {
            append_keyword(text, " to ", as_sql);
            append_keyword(text, units[type->last_unit], as_sql);
        }
    } else if (vn_type_is_nested(type)) {
        append_fields(text, type, as_sql);
    }
}

const char *vn_type_name(vn_arena *arena, const vn_type *type)
{
    vn_text text = {.arena = arena};
    append_type(&text, type, false);
    return vn_text_string(&text);
}

const char *vn_type_sql(vn_arena *arena, const vn_type *type)
{
    vn_text text = {.arena = arena};
    append_type(&text, type, true);
    return vn_text_string(&text);
}
