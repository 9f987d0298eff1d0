/* formats/parquet/schema.h - a file's tree of columns, as its footer gives it. */
#ifndef VN_FORMATS_PARQUET_SCHEMA_H
#define VN_FORMATS_PARQUET_SCHEMA_H

#include "base/arena.h"
#include "formats/parquet/thrift.h"

enum { VN_PARQUET_MAX_DEPTH = 200 }; /* so that a level fits a byte */

/* Numbered as in the format, but for GROUP. */
typedef enum {
    VN_PARQUET_BOOLEAN,
    VN_PARQUET_INT32,
    VN_PARQUET_INT64,
    VN_PARQUET_INT96,
    VN_PARQUET_FLOAT,
    VN_PARQUET_DOUBLE,
    VN_PARQUET_BYTE_ARRAY,
    VN_PARQUET_FIXED_BYTES,
    VN_PARQUET_GROUP,
} vn_parquet_physical;

typedef enum {
    VN_PARQUET_REQUIRED,
    VN_PARQUET_OPTIONAL,
    VN_PARQUET_REPEATED
} vn_parquet_repetition;

typedef enum { VN_PARQUET_MILLIS = 1, VN_PARQUET_MICROS, VN_PARQUET_NANOS } vn_parquet_unit;

/* The format's logical types, under their ids. Its older "converted types" are mapped to these. */
typedef enum {
    VN_LOGICAL_NONE,
    VN_LOGICAL_STRING,
    VN_LOGICAL_MAP,
    VN_LOGICAL_LIST,
    VN_LOGICAL_ENUM,
    VN_LOGICAL_DECIMAL,
    VN_LOGICAL_DATE,
    VN_LOGICAL_TIME,
    VN_LOGICAL_TIMESTAMP,
    VN_LOGICAL_INTERVAL,
    VN_LOGICAL_INTEGER,
    VN_LOGICAL_NULL,
    VN_LOGICAL_JSON,
    VN_LOGICAL_BSON,
    VN_LOGICAL_UUID,
    VN_LOGICAL_FLOAT16,
    VN_LOGICAL_VARIANT,
    VN_LOGICAL_GEOMETRY,
    VN_LOGICAL_GEOGRAPHY,
} vn_parquet_logical_id;

typedef struct {
    vn_parquet_logical_id id;
    int bits; /* of an integer */
    bool is_unsigned;
    vn_parquet_unit unit; /* of a timestamp */
    bool is_wall_clock;
    int precision;
    int scale;
} vn_parquet_logical;

typedef struct vn_parquet_node vn_parquet_node;

struct vn_parquet_node {
    const char *name;
    vn_parquet_physical physical;
    vn_parquet_logical logical;
    vn_parquet_repetition repetition;
    size_t width; /* of a plain value in bytes; zero for booleans, byte arrays and groups */
    size_t n_children;
    const vn_parquet_node **children;
    size_t leaf;              /* which chunk of a row group holds a leaf's values */
    uint8_t definition_level; /* from which on this node is present */
    uint8_t repetition_level; /* how many nodes down to this one are repeated */
};

typedef struct {
    const vn_parquet_node *root; /* NULL if the list was no valid tree */
    size_t n_leaves;
} vn_parquet_schema;

/* Reads the footer's list of schema elements. Fails only for lack of memory. */
VN_MUST_USE vn_status vn_parquet_schema_decode(vn_arena *arena, vn_thrift_value *elements,
                                               vn_parquet_schema *out, vn_error *err);

/* "INT64", or "INT64 (TIMESTAMP(NANOS,true))". */
const char *vn_parquet_node_describe(vn_arena *arena, const vn_parquet_node *node);

#endif
