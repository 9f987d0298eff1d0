/* data/value.c - moves single values in and out of vectors, and orders and hashes them. */
#include "data/value.h"

#include "data/column.h"

#include <xxhash.h>

vn_value vn_value_of_word(const vn_type *type, int64_t word)
{
    if (type->id == VN_TYPE_DECIMAL)
        return (vn_value){.type = type, .decimal = word};
    return (vn_value){.type = type, .integer = word};
}

int64_t vn_value_word(const vn_value *value)
{
    return value->type->id == VN_TYPE_DECIMAL ? (int64_t)value->decimal : value->integer;
}

vn_value vn_vector_value(const vn_vector *vector, size_t row)
{
    const vn_type *type = vector->type;
    if (vn_vector_is_null(vector, row))
        return vn_value_null(type);
    if (vector->encoding == VN_NARROW)
        return vn_value_of_word(type, VN_VALUES(vector, int64_t)[row]);
    if (vector->encoding == VN_CONSTANT)
        row = 0;
    if (vector->encoding == VN_DICTIONARY) {
        row = VN_VALUES(vector, uint32_t)[row];
        vector = vector->dictionary;
    }
    switch (type->layout) {
    case VN_LAYOUT_I8:
        return vn_value_of_word(type, VN_VALUES(vector, int8_t)[row]);
    case VN_LAYOUT_I16:
        return vn_value_of_word(type, VN_VALUES(vector, int16_t)[row]);
    case VN_LAYOUT_I32:
        return vn_value_of_word(type, VN_VALUES(vector, int32_t)[row]);
    case VN_LAYOUT_I64:
        return vn_value_of_word(type, VN_VALUES(vector, int64_t)[row]);
    case VN_LAYOUT_I128:
        return (vn_value){.type = type, .decimal = VN_VALUES(vector, vn_i128)[row]};
    case VN_LAYOUT_F32:
        return (vn_value){.type = type, .real = VN_VALUES(vector, float)[row]};
    case VN_LAYOUT_F64:
        return (vn_value){.type = type, .real = VN_VALUES(vector, double)[row]};
    case VN_LAYOUT_STRING:
        return (vn_value){.type = type,
                          .bytes = vn_string_bytes(VN_VALUES(vector, vn_string) + row)};
    default:
        return (vn_value){.type = type, .nested = {vector, row}};
    }
}

vn_vector vn_value_vector(vn_arena *arena, const vn_value *value, size_t n_rows)
{
    const vn_type *type = value->type;
    if (value->is_null)
        return vn_vector_null(arena, type, n_rows);
    vn_vector vector = vn_vector_new(arena, type, 1);
    if (vn_type_is_nested(type)) {
        vector = vn_vector_slice(arena, value->nested.vector, value->nested.row, 1);
        vector.type = type;
        vector.validity = NULL;
    } else if (type->layout == VN_LAYOUT_STRING) {
        const char *bytes = vn_arena_copy(arena, value->bytes.data, value->bytes.size);
        *VN_VALUES(&vector, vn_string) = vn_string_view(bytes, value->bytes.size);
    } else if (type->layout == VN_LAYOUT_F32) {
        *VN_VALUES(&vector, float) = (float)value->real;
    } else {
        /* Little-endian: a narrower number is the start of the union. */
        memcpy(vector.values, &value->decimal, vn_layout_width(type->layout));
    }
    vector.encoding = VN_CONSTANT;
    vector.n_rows = n_rows;
    return vector;
}

vn_status vn_value_copy(vn_arena *arena, const vn_value *value, vn_value *out, vn_error *err)
{
    vn_value copy = *value;
    if (!value->is_null && value->type->layout == VN_LAYOUT_STRING) {
        char *bytes;
        VN_TRY(VN_ALLOC(arena, value->bytes.size, &bytes, err));
        if (value->bytes.size > 0)
            memcpy(bytes, value->bytes.data, value->bytes.size);
        copy.bytes.data = bytes;
    } else if (!value->is_null && vn_type_is_nested(value->type)) {
        vn_column_builder *builder = vn_column_builder_new(arena, value->type);
        VN_TRY(vn_column_append_value(builder, value, err));
        copy.nested.vector = vn_column_vector(builder);
        copy.nested.row = 0;
    }
    *out = copy;
    return VN_OK;
}

/* A struct is the one row of its children that has its number; a list is a range of them. */
static vn_range child_rows(const vn_value *value)
{
    if (value->type->layout == VN_LAYOUT_STRUCT)
        return (vn_range){(uint32_t)value->nested.row, 1};
    return VN_VALUES(value->nested.vector, vn_range)[value->nested.row];
}

static int compare_nested(const vn_value *a, const vn_value *b)
{
    vn_range a_rows = child_rows(a);
    vn_range b_rows = child_rows(b);
    for (size_t i = 0; i < VN_MIN(a_rows.count, b_rows.count); i++) {
        for (size_t field = 0; field < a->type->fields.count; field++) {
            vn_value left = vn_vector_value(&a->nested.vector->children[field], a_rows.start + i);
            vn_value right = vn_vector_value(&b->nested.vector->children[field], b_rows.start + i);
            int order = vn_value_compare(&left, &right);
            if (order != 0)
                return order;
        }
    }
    return (a_rows.count > b_rows.count) - (a_rows.count < b_rows.count);
}

int vn_value_compare(const vn_value *a, const vn_value *b)
{
    const vn_type *type = a->type;
    if (a->is_null || b->is_null)
        return b->is_null - a->is_null;
    if (vn_type_is_nested(type))
        return compare_nested(a, b);
    if (vn_type_is_floating(type))
        return vn_double_compare(a->real, b->real);
    if (type->layout == VN_LAYOUT_STRING) {
        vn_string left = vn_string_view(a->bytes.data, a->bytes.size);
        vn_string right = vn_string_view(b->bytes.data, b->bytes.size);
        return vn_string_compare(&left, &right);
    }
    if (type->id == VN_TYPE_DECIMAL || type->layout == VN_LAYOUT_I128)
        return (a->decimal > b->decimal) - (a->decimal < b->decimal);
    return (a->integer > b->integer) - (a->integer < b->integer);
}

static uint64_t hash_nested(const vn_value *value)
{
    vn_range rows = child_rows(value);
    uint64_t hash = rows.count;
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t field = 0; field < value->type->fields.count; field++) {
            vn_value item = vn_vector_value(&value->nested.vector->children[field], rows.start + i);
            hash = vn_hash_word(hash) + vn_value_hash(&item);
        }
    }
    return vn_hash_word(hash);
}

uint64_t vn_value_hash(const vn_value *value)
{
    const vn_type *type = value->type;
    if (value->is_null)
        return 1;
    if (vn_type_is_nested(type))
        return hash_nested(value);
    if (vn_type_is_floating(type))
        return vn_hash_word((uint64_t)vn_double_word(value->real));
    if (type->layout == VN_LAYOUT_STRING)
        return XXH3_64bits(value->bytes.data, value->bytes.size);
    if (type->layout == VN_LAYOUT_I128)
        return XXH3_64bits(&value->decimal, sizeof value->decimal);
    return vn_hash_word((uint64_t)vn_value_word(value));
}
