/* formats/parquet/types.c - Parquet's physical and logical types as Spark's. */
#include "formats/parquet/types.h"

#include "base/text.h"

static const vn_type *decimal_type(vn_arena *arena, const vn_parquet_node *leaf)
{
    int most_digits = VN_DECIMAL_MAX_PRECISION;
    if (leaf->physical == VN_PARQUET_INT32)
        most_digits = 9;
    else if (leaf->physical == VN_PARQUET_INT64)
        most_digits = VN_DECIMAL_MAX_I64_PRECISION;
    else if (leaf->physical < VN_PARQUET_BYTE_ARRAY)
        return NULL;

    int precision = leaf->logical.precision;
    int scale = leaf->logical.scale;
    if (precision < 1 || precision > most_digits || scale < 0 || scale > precision)
        return NULL;
    return vn_decimal_type(arena, precision, scale);
}

/* An unsigned integer takes the next wider type. */
static const vn_type *integer_type(vn_arena *arena, const vn_parquet_node *leaf)
{
    bool is_unsigned = leaf->logical.is_unsigned;
    int bits = leaf->logical.bits;
    if (leaf->physical != (bits == 64 ? VN_PARQUET_INT64 : VN_PARQUET_INT32))
        return NULL;
    switch (bits) {
    case 8:
        return is_unsigned ? VN_TYPE(SMALLINT) : VN_TYPE(TINYINT);
    case 16:
        return is_unsigned ? VN_TYPE(INT) : VN_TYPE(SMALLINT);
    case 32:
        return is_unsigned ? VN_TYPE(BIGINT) : VN_TYPE(INT);
    case 64:
        return is_unsigned ? vn_decimal_type(arena, 20, 0) : VN_TYPE(BIGINT);
    default:
        return NULL;
    }
}

static const vn_type *timestamp_type(const vn_parquet_node *leaf)
{
    vn_parquet_unit unit = leaf->logical.unit;
    if (leaf->physical != VN_PARQUET_INT64)
        return NULL;
    if (unit != VN_PARQUET_MILLIS && unit != VN_PARQUET_MICROS)
        return NULL;
    return leaf->logical.is_wall_clock ? VN_TYPE(TIMESTAMP_NTZ) : VN_TYPE(TIMESTAMP);
}

const vn_type *vn_parquet_leaf_type(vn_arena *arena, const vn_parquet_node *leaf)
{
    static const vn_type *const plain_types[VN_PARQUET_GROUP + 1] = {
        VN_TYPE(BOOLEAN), VN_TYPE(INT),    VN_TYPE(BIGINT), VN_TYPE(TIMESTAMP),
        VN_TYPE(FLOAT),   VN_TYPE(DOUBLE), VN_TYPE(BINARY), VN_TYPE(BINARY),
    };
    bool is_byte_array = leaf->physical == VN_PARQUET_BYTE_ARRAY;
    switch (leaf->logical.id) {
    case VN_LOGICAL_NONE:
    case VN_LOGICAL_NULL:
        return plain_types[leaf->physical];
    case VN_LOGICAL_STRING:
    case VN_LOGICAL_ENUM:
    case VN_LOGICAL_JSON:
        return is_byte_array ? VN_TYPE(STRING) : NULL;
    case VN_LOGICAL_BSON:
        return is_byte_array ? VN_TYPE(BINARY) : NULL;
    case VN_LOGICAL_DECIMAL:
        return decimal_type(arena, leaf);
    case VN_LOGICAL_DATE:
        return leaf->physical == VN_PARQUET_INT32 ? VN_TYPE(DATE) : NULL;
    case VN_LOGICAL_TIMESTAMP:
        return timestamp_type(leaf);
    case VN_LOGICAL_INTEGER:
        return integer_type(arena, leaf);
    default:
        return NULL;
    }
}

static bool is_timestamp(const vn_type *type)
{
    return type->id == VN_TYPE_TIMESTAMP || type->id == VN_TYPE_TIMESTAMP_NTZ;
}

static bool fits_decimal(const vn_type *stored, const vn_type *wanted)
{
    if (vn_type_is_integral(stored))
        return wanted->precision - wanted->scale >= (stored->id == VN_TYPE_BIGINT ? 20 : 10);
    return stored->id == VN_TYPE_DECIMAL && wanted->scale >= stored->scale &&
           wanted->precision - wanted->scale >= stored->precision - stored->scale;
}

bool vn_parquet_can_read_as(const vn_type *stored, const vn_type *wanted)
{
    bool is_small_integer = vn_type_is_integral(stored) && stored->id != VN_TYPE_BIGINT;
    if (wanted->id == VN_TYPE_DECIMAL)
        return fits_decimal(stored, wanted);
    if (vn_type_is_integral(wanted))
        return vn_type_is_integral(stored) && stored->id <= wanted->id;
    if (wanted->id == VN_TYPE_DOUBLE)
        return vn_type_is_floating(stored) || is_small_integer;
    if (wanted->id == VN_TYPE_TIMESTAMP_NTZ && stored->id == VN_TYPE_DATE)
        return true;
    if (is_timestamp(wanted))
        return is_timestamp(stored);
    if (wanted->id == VN_TYPE_YEAR_MONTH_INTERVAL)
        return stored->id == VN_TYPE_INT;
    if (wanted->id == VN_TYPE_DAY_TIME_INTERVAL)
        return stored->id == VN_TYPE_BIGINT;
    if (wanted->layout == VN_LAYOUT_STRING)
        return stored->layout == VN_LAYOUT_STRING;
    return stored->id == wanted->id;
}

const vn_parquet_node *vn_parquet_repeated_child(const vn_parquet_node *group)
{
    if (group->n_children != 1 || group->children[0]->repetition != VN_PARQUET_REPEATED)
        return NULL;
    return group->children[0];
}

const vn_parquet_node *vn_parquet_list_element(const vn_parquet_node *list,
                                               const vn_parquet_node *repeated)
{
    size_t length = strlen(list->name);
    bool is_named_tuple = strncmp(repeated->name, list->name, length) == 0 &&
                          strcmp(repeated->name + length, "_tuple") == 0;
    if (repeated->n_children != 1 || strcmp(repeated->name, "array") == 0 || is_named_tuple)
        return repeated;
    return repeated->children[0];
}

typedef struct {
    vn_arena *arena;
    const char *path;
    vn_error *err;
} inference;

static vn_status infer_field(const inference *in, const vn_parquet_node *node, const vn_type **out);
static vn_status infer_value(const inference *in, const vn_parquet_node *node, const vn_type **out);

static vn_status raise_illegal(const inference *in, const vn_parquet_node *node)
{
    return VN_RAISE(in->err, PARQUET_TYPE_ILLEGAL, vn_parquet_node_describe(in->arena, node));
}

static vn_status infer_struct(const inference *in, const vn_parquet_node *node, const vn_type **out)
{
    vn_fields fields = {0};
    for (size_t i = 0; i < node->n_children; i++) {
        const vn_parquet_node *child = node->children[i];
        vn_field field = {vn_string_copy(in->arena, vn_bytes_of(child->name)), NULL, true};
        VN_TRY(infer_field(in, child, &field.type));
        VN_PUSH(in->arena, &fields, field);
    }
    *out = vn_struct_type(in->arena, fields);
    return VN_OK;
}

static vn_status infer_list(const inference *in, const vn_parquet_node *node, const vn_type **out)
{
    const vn_parquet_node *repeated = vn_parquet_repeated_child(node);
    if (!repeated)
        return raise_illegal(in, node);
    const vn_parquet_node *element = vn_parquet_list_element(node, repeated);
    const vn_type *type = NULL;
    VN_TRY(element == repeated ? infer_value(in, element, &type) : infer_field(in, element, &type));
    *out = vn_array_type(in->arena, type, true);
    return VN_OK;
}

static vn_status infer_map(const inference *in, const vn_parquet_node *node, const vn_type **out)
{
    const vn_parquet_node *entries = vn_parquet_repeated_child(node);
    if (!entries || entries->n_children != 2)
        return raise_illegal(in, node);
    const vn_type *key = NULL;
    const vn_type *value = NULL;
    VN_TRY(infer_field(in, entries->children[0], &key));
    VN_TRY(infer_field(in, entries->children[1], &value));
    *out = vn_map_type(in->arena, key, value, true);
    return VN_OK;
}

/* The type of one occurrence of the node. */
static vn_status infer_value(const inference *in, const vn_parquet_node *node, const vn_type **out)
{
    if (node->physical != VN_PARQUET_GROUP) {
        *out = vn_parquet_leaf_type(in->arena, node);
        return *out ? VN_OK : raise_illegal(in, node);
    }
    switch (node->logical.id) {
    case VN_LOGICAL_NONE:
        return infer_struct(in, node, out);
    case VN_LOGICAL_LIST:
        return infer_list(in, node, out);
    case VN_LOGICAL_MAP:
        return infer_map(in, node, out);
    case VN_LOGICAL_VARIANT:
        return VN_RAISE(in->err, UNSUPPORTED,
                        VN_FORMAT("the VARIANT column %s (%s)", node->name, in->path));
    default:
        return raise_illegal(in, node);
    }
}

static vn_status infer_field(const inference *in, const vn_parquet_node *node, const vn_type **out)
{
    VN_TRY(infer_value(in, node, out));
    if (node->repetition == VN_PARQUET_REPEATED)
        *out = vn_array_type(in->arena, *out, true);
    return VN_OK;
}

/* Spark stores some types as plainer ones, and tells them apart only in its own JSON schema.
 * Quotes in a column's name are escaped there, so a name cannot look like these marks. */
static vn_status refuse_disguised_types(const vn_parquet_footer *footer, vn_error *err)
{
    static const struct {
        const char *mark;
        const char *name;
    } disguised[] = {
        {"ype\":\"interval ", "interval columns"},
        {"ype\":\"variant\"", "VARIANT columns"},
        {"\"type\":\"udt\"", "user-defined types"},
        {"\"__COLLATIONS\":", "collated strings"},
    };
    vn_bytes json = footer->spark_schema;
    for (size_t i = 0; i < VN_COUNT_OF(disguised); i++)
        if (memmem(json.data, json.size, disguised[i].mark, strlen(disguised[i].mark)))
            return VN_RAISE(
                err, UNSUPPORTED,
                VN_FORMAT("inferring %s from Parquet (%s)", disguised[i].name, footer->file->path));
    return VN_OK;
}

vn_status vn_parquet_infer_schema(vn_arena *arena, const vn_parquet_footer *footer,
                                  const vn_type **out, vn_error *err)
{
    VN_TRY(refuse_disguised_types(footer, err));
    inference in = {arena, footer->file->path, err};
    return infer_struct(&in, footer->schema.root, out);
}
