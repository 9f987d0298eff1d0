/* connect/translate/type.h - data types as clients write them: messages, JSON and DDL. */
#ifndef VN_CONNECT_TRANSLATE_TYPE_H
#define VN_CONNECT_TRANSLATE_TYPE_H

#include "connect/message.h"
#include "plan/context.h"

Pb__DataType *vn_type_to_wire(vn_arena *arena, const vn_type *type);

VN_MUST_USE vn_status vn_type_from_wire(vn_context *context, const Pb__DataType *wire,
                                        const vn_type **out);

/* Checks the precision and the scale. */
VN_MUST_USE vn_status vn_decimal_type_from_wire(vn_context *context, int precision, int scale,
                                                const vn_type **out);

/* Spark's JSON if the text starts as an object does, and DDL otherwise. */
VN_MUST_USE vn_status vn_type_from_text(vn_context *context, const char *text, const vn_type **out);

/* Spark's typeName, as in JSON and printSchema: "long", "decimal(10,2)", "array". */
const char *vn_type_json_name(vn_arena *arena, const vn_type *type);

/* Fields have no metadata in Vonk, so any but the empty object is refused. `json` may be NULL. */
VN_MUST_USE vn_status vn_metadata_check(const char *json, vn_error *err);

#endif
