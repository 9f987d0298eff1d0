/* formats/parquet/thrift.h - Thrift's compact protocol, in which footers and page headers are.
 *
 * A struct is read with VN_THRIFT_FIELDS and a switch on the field's id. A field that the body
 * leaves unread is skipped. Reading one as the wrong type fails the cursor. */
#ifndef VN_FORMATS_PARQUET_THRIFT_H
#define VN_FORMATS_PARQUET_THRIFT_H

#include "formats/parquet/cursor.h"

/* A value that the cursor stands before: a struct's field, or a list's next element. */
typedef struct {
    vn_cursor *cursor;
    int id;
    uint8_t type; /* zero once the value has been read */
} vn_thrift_value;

typedef struct {
    vn_cursor *cursor;
    size_t count; /* no more than the bytes that are left */
    uint8_t type;
} vn_thrift_list;

/* The outermost struct. */
vn_thrift_value vn_thrift_root(vn_cursor *cursor);

vn_thrift_value vn_thrift_enter(vn_thrift_value *structure);
bool vn_thrift_next_field(vn_thrift_value *field);

/* Loops with `field` as each field of `*structure` in turn. The body must not leave the loop. */
#define VN_THRIFT_FIELDS(field, structure)                                                         \
    for (vn_thrift_value field = vn_thrift_enter(structure); vn_thrift_next_field(&(field));)

bool vn_thrift_bool(vn_thrift_value *field);
int64_t vn_thrift_i64(vn_thrift_value *value);
int32_t vn_thrift_i32(vn_thrift_value *value);
vn_bytes vn_thrift_bytes(vn_thrift_value *value);

/* The caller must then read all `count` elements. */
vn_thrift_list vn_thrift_open_list(vn_thrift_value *value);

static inline vn_thrift_value vn_thrift_element(const vn_thrift_list *list)
{
    return (vn_thrift_value){.cursor = list->cursor, .type = list->type};
}

/* The id of the member that a union holds; the member itself is skipped. */
int vn_thrift_union_id(vn_thrift_value *value);

#endif
