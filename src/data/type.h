/* data/type.h - Spark's data types, and how each is laid out in a vector. Types are immutable. */
#ifndef VN_DATA_TYPE_H
#define VN_DATA_TYPE_H

#include "base/list.h"

typedef enum {
    VN_LAYOUT_I8, /* also booleans, as 0 or 1, and VOID */
    VN_LAYOUT_I16,
    VN_LAYOUT_I32,
    VN_LAYOUT_I64,
    VN_LAYOUT_I128,
    VN_LAYOUT_F32,
    VN_LAYOUT_F64,
    VN_LAYOUT_STRING, /* vn_string */
    VN_LAYOUT_LIST,   /* vn_range into the children: an array's elements, a map's keys and values */
    VN_LAYOUT_STRUCT, /* no values; one child for each field */
} vn_layout;

/* X(identifier, name in SQL, layout) */
#define VN_SIMPLE_TYPES(X)                                                                         \
    X(VOID, "void", I8)                                                                            \
    X(BOOLEAN, "boolean", I8)                                                                      \
    X(TINYINT, "tinyint", I8)                                                                      \
    X(SMALLINT, "smallint", I16)                                                                   \
    X(INT, "int", I32)                                                                             \
    X(BIGINT, "bigint", I64)                                                                       \
    X(FLOAT, "float", F32)                                                                         \
    X(DOUBLE, "double", F64)                                                                       \
    X(STRING, "string", STRING)                                                                    \
    X(BINARY, "binary", STRING)                                                                    \
    X(DATE, "date", I32)                   /* days since 1970 */                                   \
    X(TIMESTAMP, "timestamp", I64)         /* microseconds since 1970, UTC */                      \
    X(TIMESTAMP_NTZ, "timestamp_ntz", I64) /* the same, on a wall clock */                         \
    X(CALENDAR_INTERVAL, "interval", I128) /* vn_calendar_interval */

typedef enum {
#define X(id, name, layout) VN_TYPE_##id,
    VN_SIMPLE_TYPES(X)
#undef X
        VN_TYPE_DECIMAL,         /* unscaled; I64 up to 18 digits, I128 above */
    VN_TYPE_YEAR_MONTH_INTERVAL, /* months, I32 */
    VN_TYPE_DAY_TIME_INTERVAL,   /* microseconds, I64 */
    VN_TYPE_ARRAY,
    VN_TYPE_MAP,
    VN_TYPE_STRUCT,
} vn_type_id;

enum {
    VN_DECIMAL_MAX_PRECISION = 38,
    VN_DECIMAL_MAX_I64_PRECISION = 18,
};

typedef enum {
    VN_INTERVAL_YEAR,
    VN_INTERVAL_MONTH,
    VN_INTERVAL_DAY,
    VN_INTERVAL_HOUR,
    VN_INTERVAL_MINUTE,
    VN_INTERVAL_SECOND,
} vn_interval_unit;

typedef struct {
    int32_t months;
    int32_t days;
    int64_t micros;
} vn_calendar_interval;

typedef struct vn_type vn_type;

typedef struct {
    const char *name;
    const vn_type *type;
    bool nullable;
} vn_field;

typedef VN_LIST(vn_field) vn_fields;

struct vn_type {
    vn_type_id id;
    vn_layout layout;
    int precision;
    int scale;
    vn_interval_unit first_unit;
    vn_interval_unit last_unit;
    vn_fields fields; /* a struct's fields; an array's "element"; a map's "key" and "value" */
};

extern const vn_type vn_simple_types[];

/* VN_TYPE(BIGINT), also in static initialisers. */
#define VN_TYPE(id) (&vn_simple_types[VN_TYPE_##id])

const vn_type *vn_decimal_type(vn_arena *arena, int precision, int scale);
const vn_type *vn_interval_type(vn_arena *arena, vn_interval_unit first, vn_interval_unit last);
const vn_type *vn_array_type(vn_arena *arena, const vn_type *element, bool contains_null);
const vn_type *vn_map_type(vn_arena *arena, const vn_type *key, const vn_type *value,
                           bool value_contains_null);
const vn_type *vn_struct_type(vn_arena *arena, vn_fields fields);

/* A copy that shares nothing with the original. */
const vn_type *vn_type_copy(vn_arena *arena, const vn_type *type);

/* Equal but perhaps for the nullability of nested fields: one needs no cast to be the other. */
bool vn_type_matches(const vn_type *a, const vn_type *b);

/* As Spark's simpleString: "decimal(15,2)", "array<struct<a:int>>". */
const char *vn_type_name(vn_arena *arena, const vn_type *type);

/* As in Spark's SQL and messages: "DECIMAL(15,2)", "ARRAY<STRUCT<a: INT>>". */
const char *vn_type_sql(vn_arena *arena, const vn_type *type);

static inline bool vn_type_is_integral(const vn_type *type)
{
    return type->id >= VN_TYPE_TINYINT && type->id <= VN_TYPE_BIGINT;
}

static inline bool vn_type_is_floating(const vn_type *type)
{
    return type->id == VN_TYPE_FLOAT || type->id == VN_TYPE_DOUBLE;
}

static inline bool vn_type_is_numeric(const vn_type *type)
{
    return vn_type_is_integral(type) || vn_type_is_floating(type) || type->id == VN_TYPE_DECIMAL;
}

static inline bool vn_type_is_nested(const vn_type *type)
{
    return type->layout >= VN_LAYOUT_LIST;
}

/* Whether values are signed integers of at most 64 bits, ordered as such. */
static inline bool vn_type_fits_word(const vn_type *type)
{
    return type->layout <= VN_LAYOUT_I64;
}

/* Bytes for each value. */
static inline size_t vn_layout_width(vn_layout layout)
{
    static const uint8_t widths[] = {1, 2, 4, 8, 16, 4, 8, 16, 8, 0};
    return widths[layout];
}

#endif
