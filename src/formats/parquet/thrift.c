/* formats/parquet/thrift.c - the compact protocol's field headers, values and skipping. */
#include "formats/parquet/thrift.h"

enum {
    TYPE_NONE,
    TYPE_TRUE,
    TYPE_FALSE,
    TYPE_I8,
    TYPE_I16,
    TYPE_I32,
    TYPE_I64,
    TYPE_DOUBLE,
    TYPE_BYTES,
    TYPE_LIST,
    TYPE_SET,
    TYPE_MAP,
    TYPE_STRUCT,
    TYPE_UUID,
};

enum { MAX_SKIP_DEPTH = 32, LONG_LIST = 15 };

/* Marks the value as read. */
static bool consume(vn_thrift_value *value, uint8_t first_type, uint8_t last_type)
{
    bool fits = value->type >= first_type && value->type <= last_type;
    if (!fits)
        vn_cursor_fail(value->cursor);
    value->type = TYPE_NONE;
    return fits;
}

static bool read_field_header(vn_thrift_value *field)
{
    uint8_t header = vn_cursor_byte(field->cursor);
    field->type = header & 0x0F;
    if (field->type == TYPE_NONE)
        return false;
    int64_t id = header >> 4 ? field->id + (header >> 4) : vn_cursor_zigzag(field->cursor);
    field->id = (int16_t)id;
    return true;
}

static void skip(vn_thrift_value *value, int depth);

/* In a collection a boolean takes a byte, where a field has it in its header. */
static void skip_element(vn_cursor *cursor, uint8_t type, int depth)
{
    bool is_bool = type == TYPE_TRUE || type == TYPE_FALSE;
    skip(&(vn_thrift_value){.cursor = cursor, .type = is_bool ? TYPE_I8 : type}, depth);
}

static void skip_map(vn_cursor *cursor, int depth)
{
    uint64_t count = vn_cursor_varint(cursor);
    uint8_t types = count > 0 ? vn_cursor_byte(cursor) : 0;
    for (uint64_t i = 0; i < count && !cursor->failed; i++) {
        skip_element(cursor, types >> 4, depth);
        skip_element(cursor, types & 0x0F, depth);
    }
}

static void skip(vn_thrift_value *value, int depth)
{
    vn_cursor *cursor = value->cursor;
    switch (depth > MAX_SKIP_DEPTH ? TYPE_NONE : value->type) {
    case TYPE_TRUE:
    case TYPE_FALSE:
        break;
    case TYPE_I8:
    case TYPE_I16:
    case TYPE_I32:
    case TYPE_I64:
        vn_thrift_i64(value);
        break;
    case TYPE_DOUBLE:
    case TYPE_UUID:
        vn_cursor_take(cursor, value->type == TYPE_DOUBLE ? 8 : 16);
        break;
    case TYPE_BYTES:
        vn_thrift_bytes(value);
        break;
    case TYPE_LIST:
    case TYPE_SET:
        for (vn_thrift_list list = vn_thrift_open_list(value); list.count > 0; list.count--)
            skip_element(cursor, list.type, depth + 1);
        break;
    case TYPE_MAP:
        skip_map(cursor, depth + 1);
        break;
    case TYPE_STRUCT:
        for (vn_thrift_value field = vn_thrift_enter(value); read_field_header(&field);)
            skip(&field, depth + 1);
        break;
    default:
        vn_cursor_fail(cursor);
    }
}

vn_thrift_value vn_thrift_root(vn_cursor *cursor)
{
    return (vn_thrift_value){.cursor = cursor, .type = TYPE_STRUCT};
}

vn_thrift_value vn_thrift_enter(vn_thrift_value *structure)
{
    consume(structure, TYPE_STRUCT, TYPE_STRUCT);
    return (vn_thrift_value){.cursor = structure->cursor};
}

bool vn_thrift_next_field(vn_thrift_value *field)
{
    if (field->type != TYPE_NONE)
        skip(field, 0);
    return read_field_header(field);
}

bool vn_thrift_bool(vn_thrift_value *field)
{
    bool truth = field->type == TYPE_TRUE;
    consume(field, TYPE_TRUE, TYPE_FALSE);
    return truth;
}

int64_t vn_thrift_i64(vn_thrift_value *value)
{
    bool is_byte = value->type == TYPE_I8;
    consume(value, TYPE_I8, TYPE_I64);
    return is_byte ? (int8_t)vn_cursor_byte(value->cursor) : vn_cursor_zigzag(value->cursor);
}

int32_t vn_thrift_i32(vn_thrift_value *value)
{
    int64_t wide = vn_thrift_i64(value);
    if (wide != (int32_t)wide)
        vn_cursor_fail(value->cursor);
    return (int32_t)wide;
}

vn_bytes vn_thrift_bytes(vn_thrift_value *value)
{
    consume(value, TYPE_BYTES, TYPE_BYTES);
    vn_cursor bytes = vn_cursor_take(value->cursor, vn_cursor_varint(value->cursor));
    return (vn_bytes){(const char *)bytes.next, vn_cursor_left(&bytes)};
}

vn_thrift_list vn_thrift_open_list(vn_thrift_value *value)
{
    vn_cursor *cursor = value->cursor;
    consume(value, TYPE_LIST, TYPE_SET);
    uint8_t header = vn_cursor_byte(cursor);
    uint64_t count = header >> 4 == LONG_LIST ? vn_cursor_varint(cursor) : header >> 4;
    if (count > vn_cursor_left(cursor)) {
        vn_cursor_fail(cursor);
        count = 0;
    }
    return (vn_thrift_list){cursor, count, header & 0x0F};
}

int vn_thrift_union_id(vn_thrift_value *value)
{
    int id = 0;
    VN_THRIFT_FIELDS (member, value)
        id = member.id;
    return id;
}
