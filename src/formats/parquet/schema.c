/* formats/parquet/schema.c - a footer lists the nodes depth first, each with its child count. */
#include "formats/parquet/schema.h"

#include "base/text.h"
#include "text/unicode.h"

static const vn_parquet_logical converted_types[] = {
    {VN_LOGICAL_STRING},
    {VN_LOGICAL_MAP},
    {VN_LOGICAL_MAP}, /* MAP_KEY_VALUE, which some writers put on the map itself */
    {VN_LOGICAL_LIST},
    {VN_LOGICAL_ENUM},
    {VN_LOGICAL_DECIMAL},
    {VN_LOGICAL_DATE},
    {VN_LOGICAL_TIME, .unit = VN_PARQUET_MILLIS},
    {VN_LOGICAL_TIME, .unit = VN_PARQUET_MICROS},
    {VN_LOGICAL_TIMESTAMP, .unit = VN_PARQUET_MILLIS},
    {VN_LOGICAL_TIMESTAMP, .unit = VN_PARQUET_MICROS},
    {VN_LOGICAL_INTEGER, .bits = 8, .is_unsigned = true},
    {VN_LOGICAL_INTEGER, .bits = 16, .is_unsigned = true},
    {VN_LOGICAL_INTEGER, .bits = 32, .is_unsigned = true},
    {VN_LOGICAL_INTEGER, .bits = 64, .is_unsigned = true},
    {VN_LOGICAL_INTEGER, .bits = 8},
    {VN_LOGICAL_INTEGER, .bits = 16},
    {VN_LOGICAL_INTEGER, .bits = 32},
    {VN_LOGICAL_INTEGER, .bits = 64},
    {VN_LOGICAL_JSON},
    {VN_LOGICAL_BSON},
    {VN_LOGICAL_INTERVAL},
};

static void decode_parameter(vn_thrift_value *field, vn_parquet_logical *logical)
{
    bool is_time = logical->id == VN_LOGICAL_TIME || logical->id == VN_LOGICAL_TIMESTAMP;
    if (logical->id == VN_LOGICAL_DECIMAL && field->id == 1)
        logical->scale = vn_thrift_i32(field);
    else if (logical->id == VN_LOGICAL_DECIMAL && field->id == 2)
        logical->precision = vn_thrift_i32(field);
    else if (logical->id == VN_LOGICAL_INTEGER && field->id == 1)
        logical->bits = vn_thrift_i32(field);
    else if (logical->id == VN_LOGICAL_INTEGER && field->id == 2)
        logical->is_unsigned = !vn_thrift_bool(field);
    else if (is_time && field->id == 1)
        logical->is_wall_clock = !vn_thrift_bool(field);
    else if (is_time && field->id == 2)
        logical->unit = (vn_parquet_unit)vn_thrift_union_id(field);
}

/* A logical type from a later version of the format counts as none. */
static vn_parquet_logical decode_logical(vn_thrift_value *value)
{
    vn_parquet_logical logical = {0};
    VN_THRIFT_FIELDS (member, value) {
        if (member.id <= VN_LOGICAL_NONE || member.id > VN_LOGICAL_GEOGRAPHY)
            continue;
        logical.id = (vn_parquet_logical_id)member.id;
        VN_THRIFT_FIELDS (field, &member)
            decode_parameter(&field, &logical);
    }
    return logical;
}

static uint32_t decode_at_most(vn_thrift_value *field, uint32_t last)
{
    uint32_t value = (uint32_t)vn_thrift_i32(field);
    if (value <= last)
        return value;
    vn_cursor_fail(field->cursor);
    return 0;
}

/* Clients cannot be sent a name that is not UTF-8. */
static const char *decode_name(vn_arena *arena, vn_thrift_value *field)
{
    vn_bytes bytes = vn_thrift_bytes(field);
    if (!vn_is_valid_utf8(bytes) || memchr(bytes.data, '\0', bytes.size))
        vn_cursor_fail(field->cursor);
    return vn_string_copy(arena, bytes);
}

static vn_parquet_node decode_element(vn_arena *arena, vn_thrift_value element)
{
    enum { TYPE = 1, LENGTH, REPETITION, NAME, N_CHILDREN, CONVERTED, SCALE, PRECISION };
    enum { LOGICAL = 10 };
    static const size_t widths[VN_PARQUET_GROUP + 1] = {0, 4, 8, 12, 4, 8};

    vn_parquet_node node = {.name = "", .physical = VN_PARQUET_GROUP};
    vn_parquet_logical converted = {0};
    int32_t length = 0;
    int32_t scale = 0;
    int32_t precision = 0;
    VN_THRIFT_FIELDS (field, &element) {
        if (field.id == TYPE)
            node.physical = decode_at_most(&field, VN_PARQUET_FIXED_BYTES);
        else if (field.id == LENGTH)
            length = vn_thrift_i32(&field);
        else if (field.id == REPETITION)
            node.repetition = decode_at_most(&field, VN_PARQUET_REPEATED);
        else if (field.id == NAME)
            node.name = decode_name(arena, &field);
        else if (field.id == N_CHILDREN)
            node.n_children = decode_at_most(&field, INT32_MAX);
        else if (field.id == CONVERTED)
            converted = converted_types[decode_at_most(&field, VN_COUNT_OF(converted_types) - 1)];
        else if (field.id == SCALE)
            scale = vn_thrift_i32(&field);
        else if (field.id == PRECISION)
            precision = vn_thrift_i32(&field);
        else if (field.id == LOGICAL)
            node.logical = decode_logical(&field);
    }

    if (node.logical.id == VN_LOGICAL_NONE) {
        node.logical = converted;
        node.logical.scale = scale;
        node.logical.precision = precision;
    }
    if (node.n_children > 0)
        node.physical = VN_PARQUET_GROUP;
    if (node.physical == VN_PARQUET_FIXED_BYTES && length <= 0)
        vn_cursor_fail(element.cursor);
    node.width = node.physical == VN_PARQUET_FIXED_BYTES ? (size_t)length : widths[node.physical];
    return node;
}

typedef struct {
    vn_parquet_node *next;
    const vn_parquet_node **free_links;
    size_t n_unclaimed; /* nodes that no group has yet counted among its children */
    size_t n_leaves;
} tree_builder;

static bool link_children(tree_builder *tree, vn_parquet_node *node, int depth)
{
    if (depth > VN_PARQUET_MAX_DEPTH || node->n_children > tree->n_unclaimed)
        return false;
    node->children = tree->free_links;
    tree->free_links += node->n_children;
    tree->n_unclaimed -= node->n_children;
    node->leaf = tree->n_leaves;
    tree->n_leaves += node->physical != VN_PARQUET_GROUP;

    for (size_t i = 0; i < node->n_children; i++) {
        vn_parquet_node *child = tree->next++;
        child->definition_level =
            node->definition_level + (child->repetition != VN_PARQUET_REQUIRED);
        child->repetition_level =
            node->repetition_level + (child->repetition == VN_PARQUET_REPEATED);
        node->children[i] = child;
        if (!link_children(tree, child, depth + 1))
            return false;
    }
    return true;
}

vn_status vn_parquet_schema_decode(vn_arena *arena, vn_thrift_value *elements,
                                   vn_parquet_schema *out, vn_error *err)
{
    *out = (vn_parquet_schema){0};
    vn_thrift_list list = vn_thrift_open_list(elements);
    vn_parquet_node *nodes;
    const vn_parquet_node **links;
    VN_TRY(VN_ALLOC(arena, list.count, &nodes, err));
    VN_TRY(VN_ALLOC(arena, list.count, &links, err));
    for (size_t i = 0; i < list.count && !list.cursor->failed; i++)
        nodes[i] = decode_element(arena, vn_thrift_element(&list));
    if (list.count == 0 || list.cursor->failed || nodes->physical != VN_PARQUET_GROUP)
        return VN_OK;

    tree_builder tree = {.next = nodes + 1, .free_links = links, .n_unclaimed = list.count - 1};
    if (link_children(&tree, nodes, 0) && tree.n_unclaimed == 0)
        *out = (vn_parquet_schema){nodes, tree.n_leaves};
    return VN_OK;
}

const char *vn_parquet_node_describe(vn_arena *arena, const vn_parquet_node *node)
{
    static const char *const physical_names[] = {
        "BOOLEAN", "INT32", "INT64", "INT96", "FLOAT", "DOUBLE", "BINARY", "FIXED_LEN_BYTE_ARRAY",
        "group",
    };
    static const char *const logical_names[] = {
        "",     "STRING",    "MAP",      "LIST",     "ENUM",      "DECIMAL", "DATE",
        "TIME", "TIMESTAMP", "INTERVAL", "INTEGER",  "UNKNOWN",   "JSON",    "BSON",
        "UUID", "FLOAT16",   "VARIANT",  "GEOMETRY", "GEOGRAPHY",
    };
    static const char *const unit_names[] = {"", "MILLIS", "MICROS", "NANOS"};

    const vn_parquet_logical *logical = &node->logical;
    if (logical->id == VN_LOGICAL_NONE)
        return physical_names[node->physical];
    vn_text text = {.arena = arena};
    vn_text_printf(&text, "%s (%s", physical_names[node->physical], logical_names[logical->id]);
    if (logical->id == VN_LOGICAL_DECIMAL)
        vn_text_printf(&text, "(%d,%d)", logical->precision, logical->scale);
    else if (logical->id == VN_LOGICAL_INTEGER)
        vn_text_printf(&text, "(%d,%s)", logical->bits, logical->is_unsigned ? "false" : "true");
    else if (logical->unit >= VN_PARQUET_MILLIS && logical->unit <= VN_PARQUET_NANOS)
        vn_text_printf(&text, "(%s,%s)", unit_names[logical->unit],
                       logical->is_wall_clock ? "false" : "true");
    vn_text_append(&text, ")");
    return vn_text_string(&text);
}
