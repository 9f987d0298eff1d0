/* connect/translate/type_json.c - types from Spark's JSON.
 *
 * A nested type is an object. Any other is a string, which the SQL parser understands. */
#include "connect/translate/type.h"
#include "sql/parser.h"

#include <jansson.h>

const char *vn_type_json_name(vn_arena *arena, const vn_type *type)
{
    static const char *const names[] = {
        [VN_TYPE_TINYINT] = "byte",  [VN_TYPE_SMALLINT] = "short", [VN_TYPE_INT] = "integer",
        [VN_TYPE_BIGINT] = "long",   [VN_TYPE_ARRAY] = "array",    [VN_TYPE_MAP] = "map",
        [VN_TYPE_STRUCT] = "struct",
    };
    return names[type->id] ? names[type->id] : vn_type_name(arena, type);
}

static vn_status refuse_metadata(vn_error *err)
{
    return VN_RAISE(err, UNSUPPORTED, "metadata and collations on a column or field");
}

vn_status vn_metadata_check(const char *json, vn_error *err)
{
    return !json || !*json || strcmp(json, "{}") == 0 ? VN_OK : refuse_metadata(err);
}

static vn_status malformed(vn_context *context, const json_error_t *cause)
{
    return VN_RAISE(context->err, INVALID_PLAN, VN_FORMAT("in a schema's JSON, %s", cause->text));
}

static vn_status type_of(vn_context *context, json_t *json, const vn_type **out);

static vn_status array_of(vn_context *context, json_t *json, const vn_type **out)
{
    json_t *element_json;
    int contains_null;
    json_error_t cause;
    if (json_unpack_ex(json, &cause, 0, "{s:o, s:b}", "elementType", &element_json, "containsNull",
                       &contains_null) != 0)
        return malformed(context, &cause);
    const vn_type *element;
    VN_TRY(type_of(context, element_json, &element));
    *out = vn_array_type(context->arena, element, contains_null);
    return VN_OK;
}

static vn_status map_of(vn_context *context, json_t *json, const vn_type **out)
{
    json_t *key_json;
    json_t *value_json;
    int contains_null;
    json_error_t cause;
    if (json_unpack_ex(json, &cause, 0, "{s:o, s:o, s:b}", "keyType", &key_json, "valueType",
                       &value_json, "valueContainsNull", &contains_null) != 0)
        return malformed(context, &cause);
    const vn_type *key;
    const vn_type *value;
    VN_TRY(type_of(context, key_json, &key));
    VN_TRY(type_of(context, value_json, &value));
    *out = vn_map_type(context->arena, key, value, contains_null);
    return VN_OK;
}

static vn_status field_of(vn_context *context, json_t *json, vn_field *out)
{
    json_t *type;
    json_t *metadata = NULL;
    int nullable = true;
    json_error_t cause;
    if (json_unpack_ex(json, &cause, 0, "{s:s, s:o, s?b, s?o}", "name", &out->name, "type", &type,
                       "nullable", &nullable, "metadata", &metadata) != 0)
        return malformed(context, &cause);
    if (json_object_size(metadata) > 0)
        return refuse_metadata(context->err);
    out->nullable = nullable;
    return type_of(context, type, &out->type);
}

static vn_status struct_of(vn_context *context, json_t *json, const vn_type **out)
{
    json_t *list = json_object_get(json, "fields");
    vn_fields fields = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        vn_field field;
        VN_TRY(field_of(context, json_array_get(list, i), &field));
        VN_PUSH(context->arena, &fields, field);
    }
    *out = vn_struct_type(context->arena, fields);
    return VN_OK;
}

static vn_status type_of(vn_context *context, json_t *json, const vn_type **out)
{
    if (json_is_string(json))
        return vn_parse_type(context, json_string_value(json), out);
    const char *kind;
    json_error_t cause;
    if (json_unpack_ex(json, &cause, 0, "{s:s}", "type", &kind) != 0)
        return malformed(context, &cause);
    if (strcmp(kind, "array") == 0)
        return array_of(context, json, out);
    if (strcmp(kind, "map") == 0)
        return map_of(context, json, out);
    if (strcmp(kind, "struct") == 0)
        return struct_of(context, json, out);
    return VN_RAISE(context->err, UNSUPPORTED, VN_FORMAT("the type %s", kind));
}

static void release_json(void *json)
{
    json_decref(json);
}

vn_status vn_type_from_text(vn_context *context, const char *text, const vn_type **out)
{
    if (text[0] != '{')
        return vn_parse_type(context, text, out);
    json_error_t cause;
    json_t *json = json_loads(text, 0, &cause);
    if (!json)
        return malformed(context, &cause);
    vn_arena_own(context->arena, json, release_json); /* the type borrows its names */
    return type_of(context, json, out);
}
