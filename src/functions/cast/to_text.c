/* functions/cast/to_text.c - values as text, in the styles of CAST, show() and the shell. */
#include "base/text.h"
#include "functions/cast/conversion.h"
#include "functions/result.h"
#include "text/datetime.h"
#include "text/decimal.h"
#include "text/interval.h"

#include <stdlib.h>

typedef struct {
    vn_text_style style;
    bool has_scientific_decimals;
    vn_zone *zone;
    vn_buffer *buffer;
} printer;

static size_t format_scalar(const printer *p, const vn_value *value, char *out)
{
    const vn_type *type = value->type;
    switch (type->id) {
    case VN_TYPE_BOOLEAN:
        return vn_format_word(value->integer ? "true" : "false", out);
    case VN_TYPE_FLOAT:
        return vn_format_float((float)value->real, out);
    case VN_TYPE_DOUBLE:
        return vn_format_double(value->real, out);
    case VN_TYPE_DECIMAL:
        if (p->has_scientific_decimals)
            return vn_format_decimal_scientific(value->decimal, type->scale, out);
        return vn_format_decimal(value->decimal, type->scale, out);
    case VN_TYPE_DATE:
        return vn_format_date((int32_t)value->integer, out);
    case VN_TYPE_TIMESTAMP:
        return vn_format_timestamp(value->integer, p->zone, out);
    case VN_TYPE_TIMESTAMP_NTZ:
        return vn_format_timestamp(value->integer, vn_zone_utc(), out);
    case VN_TYPE_CALENDAR_INTERVAL:
        return vn_format_calendar_interval(value->calendar, out);
    case VN_TYPE_YEAR_MONTH_INTERVAL:
    case VN_TYPE_DAY_TIME_INTERVAL:
        if (p->style == VN_STYLE_SHELL)
            return vn_format_interval_hive(value->integer, type, out);
        return vn_format_interval(value->integer, type, out);
    default:
        return vn_format_integer(value->integer, out);
    }
}

static void write_value(const printer *p, const vn_value *value, vn_writer *out);

static void write_item(const printer *p, const vn_vector *items, size_t row, vn_writer *out)
{
    vn_value item = vn_vector_value(items, row);
    if (item.is_null) {
        vn_write(out, p->style == VN_STYLE_SHOW ? "NULL" : "null");
        return;
    }
    const char *quote = p->style == VN_STYLE_SHELL && item.type->id == VN_TYPE_STRING ? "\"" : "";
    vn_write(out, quote);
    write_value(p, &item, out);
    vn_write(out, quote);
}

static void write_comma(const printer *p, size_t index, vn_writer *out)
{
    if (index > 0)
        vn_write(out, p->style == VN_STYLE_SHELL ? "," : ", ");
}

static void write_struct(const printer *p, const vn_vector *vector, size_t row, vn_writer *out)
{
    vn_write(out, "{");
    for (size_t i = 0; i < vector->type->fields.count; i++) {
        write_comma(p, i, out);
        if (p->style == VN_STYLE_SHELL) {
            vn_write(out, "\"");
            vn_write(out, vector->type->fields.items[i].name);
            vn_write(out, "\":");
        }
        write_item(p, &vector->children[i], row, out);
    }
    vn_write(out, "}");
}

static void write_entry(const printer *p, const vn_vector *list, size_t index, vn_writer *out)
{
    write_item(p, &list->children[0], index, out);
    if (list->type->id == VN_TYPE_MAP) {
        vn_write(out, p->style == VN_STYLE_SHELL ? ":" : " -> ");
        write_item(p, &list->children[1], index, out);
    }
}

static int compare_views(const void *a, const void *b)
{
    return vn_string_compare(a, b);
}

/* The shell orders a map's entries by their text. */
static vn_status write_sorted_entries(vn_arena *arena, const printer *p, const vn_vector *map,
                                      vn_range range, vn_writer *out)
{
    vn_string *entries;
    VN_TRY(VN_ALLOC(arena, range.count, &entries, out->err));
    size_t start = out->size;
    for (uint32_t i = 0; i < range.count; i++) {
        write_entry(p, map, range.start + i, out);
        VN_TRY(out->status);
        char *copy;
        VN_TRY(VN_ALLOC(arena, out->size - start, &copy, out->err));
        memcpy(copy, vn_written(out).data + start, out->size - start);
        entries[i] = vn_string_view(copy, out->size - start);
        out->size = start;
    }
    qsort(entries, range.count, sizeof *entries, compare_views);
    for (uint32_t i = 0; i < range.count; i++) {
        write_comma(p, i, out);
        vn_write_bytes(out, vn_string_bytes(&entries[i]));
    }
    return out->status;
}

static void write_list(const printer *p, const vn_vector *list, size_t row, vn_writer *out)
{
    vn_range range = VN_VALUES(list, vn_range)[row];
    bool is_map = list->type->id == VN_TYPE_MAP;
    vn_write(out, is_map ? "{" : "[");
    if (is_map && p->style == VN_STYLE_SHELL && out->status == VN_OK) {
        vn_arena *arena = vn_arena_create(out->buffer->budget);
        out->status = write_sorted_entries(arena, p, list, range, out);
        vn_arena_destroy(arena);
    } else {
        for (uint32_t i = 0; i < range.count; i++) {
            write_comma(p, i, out);
            write_entry(p, list, range.start + i, out);
        }
    }
    vn_write(out, is_map ? "}" : "]");
}

static void write_hex(vn_bytes bytes, const char *between, vn_writer *out)
{
    static const char digits[] = "0123456789ABCDEF";
    for (size_t i = 0; i < bytes.size; i++) {
        vn_write(out, i > 0 ? between : "");
        vn_write_char(out, digits[(uint8_t)bytes.data[i] / 16]);
        vn_write_char(out, digits[(uint8_t)bytes.data[i] % 16]);
    }
}

static void write_value(const printer *p, const vn_value *value, vn_writer *out)
{
    char text[VN_FORMAT_SIZE];
    if (value->is_null) {
        vn_write(out, "NULL");
    } else if (value->type->id == VN_TYPE_BINARY && p->style == VN_STYLE_SHOW) {
        vn_write(out, "[");
        write_hex(value->bytes, " ", out);
        vn_write(out, "]");
    } else if (value->type->layout == VN_LAYOUT_STRING) {
        vn_write_bytes(out, value->bytes);
    } else if (value->type->layout == VN_LAYOUT_LIST) {
        write_list(p, value->nested.vector, value->nested.row, out);
    } else if (value->type->layout == VN_LAYOUT_STRUCT) {
        write_struct(p, value->nested.vector, value->nested.row, out);
    } else {
        vn_write_bytes(out, (vn_bytes){text, format_scalar(p, value, text)});
    }
}

static vn_outcome to_text(const vn_invocation *call, vn_value value, vn_bytes *out)
{
    const printer *p = call->state;
    vn_writer writer = vn_writer_on(p->buffer, call->err);
    write_value(p, &value, &writer);
    if (writer.status != VN_OK || writer.size > VN_STRING_INLINE_SIZE)
        return vn_give_written(call, &writer, out);
    *out = vn_written(&writer); /* the view will hold it */
    return VN_VALUE;
}

VN_KERNEL_1(to_text, vn_bytes, vn_value)

static vn_status printer_open(vn_arena *arena, const vn_environment *environment,
                              vn_text_style style, printer *out, vn_error *err)
{
    *out = (printer){.style = style, .buffer = vn_buffer_new(arena)};
    return vn_session_zone(arena, environment->settings, &out->zone, err);
}

vn_status vn_cast_to_text_bind(vn_arena *arena, vn_text_style style, vn_bound *bound, vn_error *err)
{
    printer *p = VN_NEW(arena, printer);
    VN_TRY(printer_open(arena, bound->environment, style, p, err));
    p->has_scientific_decimals = bound->mode == VN_MODE_LEGACY;
    bound->kernel = to_text_kernel;
    bound->state = p;
    return VN_OK;
}

vn_status vn_to_text_bind(vn_arena *arena, const vn_environment *environment,
                          VN_MAYBE_UNUSED const vn_type *from, vn_text_style style, vn_bound **out,
                          vn_error *err)
{
    unsigned flags = VN_TAKES_NARROW | (style == VN_STYLE_CAST ? VN_STRICT : 0);
    *out = VN_NEW(arena, vn_bound);
    **out = (vn_bound){NULL, flags, VN_TYPE(STRING), VN_MODE_ANSI, environment};
    return vn_cast_to_text_bind(arena, style, *out, err);
}

static vn_status text_of(vn_arena *arena, const vn_environment *environment, const vn_value *value,
                         bool as_hex, vn_bytes *out, vn_error *err)
{
    printer p;
    VN_TRY(printer_open(arena, environment, VN_STYLE_CAST, &p, err));
    vn_writer writer = vn_writer_on(p.buffer, err);
    if (as_hex)
        write_hex(value->bytes, "", &writer);
    else
        write_value(&p, value, &writer);
    vn_write_char(&writer, '\0');
    *out = vn_written(&writer);
    out->size--;
    return writer.status;
}

vn_status vn_value_text(vn_arena *arena, const vn_environment *environment, const vn_value *value,
                        vn_bytes *out, vn_error *err)
{
    return text_of(arena, environment, value, false, out, err);
}

static const char *quoted(vn_arena *arena, vn_bytes text)
{
    vn_text sql = {.arena = arena};
    vn_text_append(&sql, "'");
    for (size_t i = 0; i < text.size; i++) {
        vn_text_append(&sql, text.data[i] == '\'' || text.data[i] == '\\' ? "\\" : "");
        vn_text_append_bytes(&sql, (vn_bytes){text.data + i, 1});
    }
    vn_text_append(&sql, "'");
    return vn_text_string(&sql);
}

const char *vn_value_sql(vn_arena *arena, const vn_environment *environment, const vn_value *value)
{
    static const char *const around[VN_TYPE_STRUCT + 1][2] = {
        [VN_TYPE_TINYINT] = {"", "Y"},
        [VN_TYPE_SMALLINT] = {"", "S"},
        [VN_TYPE_BIGINT] = {"", "L"},
        [VN_TYPE_DOUBLE] = {"", "D"},
        [VN_TYPE_DECIMAL] = {"", "BD"},
        [VN_TYPE_BINARY] = {"X'", "'"},
        [VN_TYPE_DATE] = {"DATE '", "'"},
        [VN_TYPE_TIMESTAMP] = {"TIMESTAMP '", "'"},
        [VN_TYPE_TIMESTAMP_NTZ] = {"TIMESTAMP_NTZ '", "'"},
        [VN_TYPE_CALENDAR_INTERVAL] = {"INTERVAL '", "'"},
    };
    vn_type_id id = value->type->id;
    if (value->is_null)
        return "NULL";
    if (id == VN_TYPE_STRING)
        return quoted(arena, value->bytes);
    vn_bytes text;
    vn_error ignored; /* a message does without a value that it cannot show */
    if (text_of(arena, environment, value, id == VN_TYPE_BINARY, &text, &ignored) != VN_OK)
        return "...";
    bool is_special = id == VN_TYPE_DOUBLE && !__builtin_isfinite(value->real);
    if (!around[id][0] || is_special)
        return text.data;
    return vn_string_printf(arena, "%s%s%s", around[id][0], text.data, around[id][1]);
}
