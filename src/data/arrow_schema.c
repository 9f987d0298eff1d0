/* data/arrow_schema.c - the correspondence between Spark's types and Arrow's. */
#include "data/arrow_schema.h"

#include "base/text.h"

#include <stdlib.h>

/* The types that have no parameters on either side. */
static const struct {
    vn_type_id ours;
    enum ArrowType theirs;
} plain_types[] = {
    {VN_TYPE_VOID, NANOARROW_TYPE_NA},
    {VN_TYPE_BOOLEAN, NANOARROW_TYPE_BOOL},
    {VN_TYPE_TINYINT, NANOARROW_TYPE_INT8},
    {VN_TYPE_SMALLINT, NANOARROW_TYPE_INT16},
    {VN_TYPE_INT, NANOARROW_TYPE_INT32},
    {VN_TYPE_BIGINT, NANOARROW_TYPE_INT64},
    {VN_TYPE_FLOAT, NANOARROW_TYPE_FLOAT},
    {VN_TYPE_DOUBLE, NANOARROW_TYPE_DOUBLE},
    {VN_TYPE_STRING, NANOARROW_TYPE_STRING},
    {VN_TYPE_STRING, NANOARROW_TYPE_LARGE_STRING},
    {VN_TYPE_BINARY, NANOARROW_TYPE_BINARY},
    {VN_TYPE_BINARY, NANOARROW_TYPE_LARGE_BINARY},
    {VN_TYPE_DATE, NANOARROW_TYPE_DATE32},
    {VN_TYPE_CALENDAR_INTERVAL, NANOARROW_TYPE_INTERVAL_MONTH_DAY_NANO},
};

static int by_name_then_place(const void *left, const void *right)
{
    const vn_field *a = *(const vn_field *const *)left;
    const vn_field *b = *(const vn_field *const *)right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

/* Clients expect struct<a, a> as struct<a_0, a_1>. */
static vn_fields with_distinct_names(vn_arena *arena, vn_fields fields)
{
    size_t n = fields.count;
    vn_field *copy = vn_arena_copy(arena, fields.items, n * sizeof *copy);
    vn_field **sorted = VN_UNINITIALISED(arena, vn_field *, n);
    for (size_t i = 0; i < n; i++)
        sorted[i] = &copy[i];
    qsort(sorted, n, sizeof *sorted, by_name_then_place);

    for (size_t first = 0, end = 0; first < n; first = end) {
        while (end < n && strcmp(sorted[end]->name, sorted[first]->name) == 0)
            end++;
        for (size_t i = first; end - first > 1 && i < end; i++)
            sorted[i]->name = vn_string_printf(arena, "%s_%zu", sorted[i]->name, i - first);
    }
    return (vn_fields){.items = copy, .count = n};
}

static ArrowErrorCode set_type(vn_arena *arena, const vn_type *type, vn_arrow_options options,
                               struct ArrowSchema *out);

static ArrowErrorCode set_children(vn_arena *arena, vn_fields fields, vn_arrow_options options,
                                   struct ArrowSchema *out)
{
    for (size_t i = 0; i < fields.count; i++) {
        const vn_field *field = &fields.items[i];
        struct ArrowSchema *child = out->children[i];
        NANOARROW_RETURN_NOT_OK(set_type(arena, field->type, options, child));
        NANOARROW_RETURN_NOT_OK(ArrowSchemaSetName(child, field->name));
        child->flags = field->nullable ? ARROW_FLAG_NULLABLE : 0;
    }
    return NANOARROW_OK;
}

static enum ArrowType plain_arrow_type(vn_type_id id, vn_arrow_options options)
{
    if (id == VN_TYPE_YEAR_MONTH_INTERVAL)
        return NANOARROW_TYPE_INTERVAL_MONTHS;
    if (id == VN_TYPE_STRING && options.has_large_offsets)
        return NANOARROW_TYPE_LARGE_STRING;
    if (id == VN_TYPE_BINARY && options.has_large_offsets)
        return NANOARROW_TYPE_LARGE_BINARY;
    for (size_t i = 0; i < VN_COUNT_OF(plain_types); i++) {
        if (plain_types[i].ours == id)
            return plain_types[i].theirs;
    }
    return NANOARROW_TYPE_UNINITIALIZED;
}

static ArrowErrorCode set_type(vn_arena *arena, const vn_type *type, vn_arrow_options options,
                               struct ArrowSchema *out)
{
    const enum ArrowTimeUnit micros = NANOARROW_TIME_UNIT_MICRO;
    switch (type->id) {
    case VN_TYPE_DECIMAL:
        return ArrowSchemaSetTypeDecimal(out, NANOARROW_TYPE_DECIMAL128, type->precision,
                                         type->scale);
    case VN_TYPE_TIMESTAMP:
        return ArrowSchemaSetTypeDateTime(out, NANOARROW_TYPE_TIMESTAMP, micros, options.time_zone);
    case VN_TYPE_TIMESTAMP_NTZ:
        return ArrowSchemaSetTypeDateTime(out, NANOARROW_TYPE_TIMESTAMP, micros, NULL);
    case VN_TYPE_DAY_TIME_INTERVAL:
        return ArrowSchemaSetTypeDateTime(out, NANOARROW_TYPE_DURATION, micros, NULL);
    case VN_TYPE_ARRAY:
        NANOARROW_RETURN_NOT_OK(ArrowSchemaSetType(out, NANOARROW_TYPE_LIST));
        return set_children(arena, type->fields, options, out);
    case VN_TYPE_MAP:
        NANOARROW_RETURN_NOT_OK(ArrowSchemaSetType(out, NANOARROW_TYPE_MAP));
        return set_children(arena, type->fields, options, out->children[0]);
    case VN_TYPE_STRUCT:
        return vn_arrow_schema_of(arena, with_distinct_names(arena, type->fields), options, out);
    default:
        return ArrowSchemaSetType(out, plain_arrow_type(type->id, options));
    }
}

ArrowErrorCode vn_arrow_schema_of(vn_arena *arena, vn_fields columns, vn_arrow_options options,
                                  struct ArrowSchema *out)
{
    NANOARROW_RETURN_NOT_OK(ArrowSchemaSetTypeStruct(out, (int64_t)columns.count));
    return set_children(arena, columns, options, out);
}

static vn_status fields_of(vn_arena *arena, const struct ArrowSchema *parent, vn_fields *out,
                           vn_error *err)
{
    *out = (vn_fields){0};
    for (int64_t i = 0; i < parent->n_children; i++) {
        const struct ArrowSchema *child = parent->children[i];
        vn_field field = {
            .name = vn_string_copy(arena, vn_bytes_of(child->name ? child->name : "")),
            .nullable = child->flags & ARROW_FLAG_NULLABLE,
        };
        VN_TRY(vn_type_of_arrow(arena, child, &field.type, err));
        VN_PUSH(arena, out, field);
    }
    return VN_OK;
}

/* NULL when Spark has no such type. */
static const vn_type *type_of_view(vn_arena *arena, const struct ArrowSchemaView *view,
                                   vn_fields fields)
{
    bool counts_micros = view->time_unit == NANOARROW_TIME_UNIT_MICRO;
    int precision = view->decimal_precision;
    switch (view->type) {
    case NANOARROW_TYPE_DECIMAL128:
        if (precision > VN_DECIMAL_MAX_PRECISION || precision < VN_MAX(view->decimal_scale, 1) ||
            view->decimal_scale < 0)
            return NULL;
        return vn_decimal_type(arena, precision, view->decimal_scale);
    case NANOARROW_TYPE_TIMESTAMP:
        if (!counts_micros)
            return NULL;
        return *view->timezone ? VN_TYPE(TIMESTAMP) : VN_TYPE(TIMESTAMP_NTZ);
    case NANOARROW_TYPE_DURATION:
        return counts_micros ? vn_interval_type(arena, VN_INTERVAL_DAY, VN_INTERVAL_SECOND) : NULL;
    case NANOARROW_TYPE_INTERVAL_MONTHS:
        return vn_interval_type(arena, VN_INTERVAL_YEAR, VN_INTERVAL_MONTH);
    case NANOARROW_TYPE_LIST:
    case NANOARROW_TYPE_LARGE_LIST:
        return vn_array_type(arena, fields.items[0].type, fields.items[0].nullable);
    case NANOARROW_TYPE_MAP:
        fields = fields.items[0].type->fields;
        return vn_map_type(arena, fields.items[0].type, fields.items[1].type,
                           fields.items[1].nullable);
    case NANOARROW_TYPE_STRUCT:
        return vn_struct_type(arena, fields);
    default:
        for (size_t i = 0; i < VN_COUNT_OF(plain_types); i++) {
            if (plain_types[i].theirs == view->type)
                return &vn_simple_types[plain_types[i].ours];
        }
        return NULL;
    }
}

vn_status vn_type_of_arrow(vn_arena *arena, const struct ArrowSchema *schema, const vn_type **out,
                           vn_error *err)
{
    struct ArrowSchemaView view = {0};
    struct ArrowError cause = {0};
    if (ArrowSchemaViewInit(&view, schema, &cause) != NANOARROW_OK)
        return VN_RAISE(err, MALFORMED_ARROW, cause.message);
    vn_fields fields;
    VN_TRY(fields_of(arena, schema, &fields, err));
    *out = type_of_view(arena, &view, fields);
    if (*out)
        return VN_OK;
    char name[VN_ERROR_PARAMETER_SIZE];
    ArrowSchemaToString(schema, name, sizeof name, false);
    return VN_RAISE(err, UNSUPPORTED_ARROW_TYPE, name);
}

bool vn_arrow_types_agree(const vn_type *a, const vn_type *b)
{
    if (a->id != b->id || a->precision != b->precision || a->scale != b->scale ||
        a->fields.count != b->fields.count)
        return false;
    for (size_t i = 0; i < a->fields.count; i++) {
        if (!vn_arrow_types_agree(a->fields.items[i].type, b->fields.items[i].type))
            return false;
    }
    return true;
}
