/* connect/show.c - lays out rows as Spark does, character for character.
 *
 * Spark cuts a value by UTF-16 units, and pads it by those plus one for each East Asian character
 * in a few fixed ranges. */
#include "connect/show.h"

#include "base/text.h"
#include "functions/cast.h"
#include "plan/expression.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

enum {
    MIN_COLUMN_WIDTH = 3,
    TEXT_LIMIT = 100 << 20, /* it has to fit in a response */
};

typedef struct {
    vn_bytes text;
    size_t n_units;
    size_t width;
} cell;

typedef struct {
    vn_show_options options;
    vn_arena *arena;
    vn_scratch scratch;
    size_t n_columns;
    vn_bound **to_text;
    VN_LIST(cell) cells; /* the header, then one row after another */
    size_t n_rows;
    size_t size;
    bool has_more;
} grid;

const char *vn_show_escape(int32_t character)
{
    static const char *const escapes[] = {"\\a", "\\b", "\\t", "\\n", "\\v", "\\f", "\\r"};
    return character >= '\a' && character <= '\r' ? escapes[character - '\a'] : NULL;
}

static bool is_full_width(UChar32 character)
{
    static const UChar32 ranges[][2] = {
        {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF},
        {0xFE10, 0xFE19}, {0xFE30, 0xFE6F}, {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6},
    };
    for (size_t i = 0; i < VN_COUNT_OF(ranges) && character >= ranges[i][0]; i++) {
        if (character <= ranges[i][1])
            return true;
    }
    return false;
}

/* Appends what fits in `max_units`, and returns whether that was all. */
static bool append_start(vn_text *text, cell *out, vn_bytes value, size_t max_units)
{
    for (int32_t at = 0; (size_t)at < value.size;) {
        UChar32 character;
        U8_NEXT_OR_FFFD((const uint8_t *)value.data, at, (int32_t)value.size, character);
        char encoded[U8_MAX_LENGTH + 1];
        size_t size = 0;
        U8_APPEND_UNSAFE(encoded, size, character);

        const char *escape = vn_show_escape(character);
        vn_bytes piece = escape ? vn_bytes_of(escape) : (vn_bytes){encoded, size};
        size_t n_units = escape ? piece.size : (size_t)U16_LENGTH(character);
        size_t room = max_units - out->n_units;
        if (n_units > room) /* half an escape, or what Java writes for half a surrogate pair */
            piece = (vn_bytes){escape ? escape : "?", room};
        vn_text_append_bytes(text, piece);
        out->n_units += VN_MIN(n_units, room);
        out->width += VN_MIN(n_units, room) + (room > 0 && is_full_width(character));
        if (n_units > room)
            return false;
    }
    return true;
}

static cell make_cell(vn_arena *arena, vn_bytes value, size_t max_units)
{
    static const char ellipsis[] = "...";
    const size_t ellipsis_size = strlen(ellipsis);
    vn_text text = {.arena = arena};
    cell made = {0};
    bool is_whole = append_start(&text, &made, value, max_units > 0 ? max_units : SIZE_MAX);
    if (!is_whole && max_units > ellipsis_size) {
        text = (vn_text){.arena = arena};
        made = (cell){0};
        append_start(&text, &made, value, max_units - ellipsis_size);
        vn_text_append(&text, ellipsis);
        made.width += ellipsis_size;
    }
    made.text = (vn_bytes){vn_text_string(&text), text.size};
    return made;
}

static vn_status check_size(size_t size, vn_error *err)
{
    if (size > TEXT_LIMIT)
        return VN_RAISE(err, LIMIT_EXCEEDED, "the bytes that show() prints",
                        VN_FORMAT("%d", TEXT_LIMIT));
    return VN_OK;
}

static vn_status take_batch(void *state, const vn_batch *batch, vn_error *err)
{
    grid *table = state;
    vn_arena_reset(table->scratch.arena);
    size_t n_rows = VN_MIN(batch->n_rows, table->options.n_rows - table->n_rows);
    table->has_more |= n_rows < batch->n_rows;
    table->n_rows += n_rows;

    vn_vector *texts = VN_UNINITIALISED(table->scratch.arena, vn_vector, table->n_columns);
    for (size_t i = 0; i < table->n_columns; i++) {
        vn_batch column = {.n_rows = batch->n_rows, .n_columns = 1, .columns = &batch->columns[i]};
        VN_TRY(vn_bound_apply(table->to_text[i], &table->scratch, &column, NULL, &texts[i], err));
    }
    for (size_t row = 0; row < n_rows; row++) {
        for (size_t i = 0; i < table->n_columns; i++) {
            vn_bytes value = vn_vector_value(&texts[i], row).bytes;
            cell made = make_cell(table->arena, value, (size_t)table->options.max_width);
            VN_PUSH(table->arena, &table->cells, made);
            table->size += made.text.size + MIN_COLUMN_WIDTH;
        }
        VN_TRY(check_size(table->size, err));
    }
    return VN_OK;
}

static void repeat(vn_text *text, char character, size_t count)
{
    for (size_t i = 0; i < count; i++)
        vn_text_append_bytes(text, (vn_bytes){&character, 1});
}

static void print_cell(vn_text *text, cell value, size_t width, bool is_right_aligned)
{
    repeat(text, ' ', is_right_aligned ? width - value.width : 0);
    vn_text_append_bytes(text, value.text);
    repeat(text, ' ', is_right_aligned ? 0 : width - value.width);
}

/* Of every `step`th cell in [first, end). */
static size_t widest(const grid *table, size_t first, size_t end, size_t step)
{
    size_t width = MIN_COLUMN_WIDTH;
    for (size_t i = first; i < end; i += step)
        width = VN_MAX(width, table->cells.items[i].width);
    return width;
}

static void print_rule(vn_text *text, const grid *table, const size_t *widths)
{
    vn_text_append(text, "+");
    for (size_t i = 0; i < table->n_columns; i++) {
        vn_text_append(text, i > 0 ? "+" : "");
        repeat(text, '-', widths[i]);
    }
    vn_text_append(text, "+\n");
}

static void print_row(vn_text *text, const grid *table, const size_t *widths, size_t row)
{
    vn_text_append(text, "|");
    for (size_t i = 0; i < table->n_columns; i++) {
        vn_text_append(text, i > 0 ? "|" : "");
        print_cell(text, table->cells.items[row * table->n_columns + i], widths[i],
                   table->options.max_width > 0);
    }
    vn_text_append(text, "|\n");
}

static vn_status print_horizontal(vn_text *text, const grid *table, vn_error *err)
{
    size_t *widths = VN_UNINITIALISED(table->arena, size_t, table->n_columns);
    for (size_t i = 0; i < table->n_columns; i++)
        widths[i] = widest(table, i, table->cells.count, table->n_columns);
    print_rule(text, table, widths);
    print_row(text, table, widths, 0);
    print_rule(text, table, widths);
    for (size_t row = 1; row <= table->n_rows; row++) {
        print_row(text, table, widths, row);
        VN_TRY(check_size(text->size, err));
    }
    print_rule(text, table, widths);
    return VN_OK;
}

static vn_status print_vertical(vn_text *text, const grid *table, vn_error *err)
{
    size_t n_columns = table->n_columns;
    size_t name_width = widest(table, 0, n_columns, 1);
    size_t value_width = widest(table, n_columns, table->cells.count, 1);
    size_t line_width = name_width + value_width + strlen("  |  ");
    for (size_t row = 0; row < table->n_rows; row++) {
        size_t start = text->size;
        vn_text_printf(text, "-RECORD %zu", row);
        repeat(text, '-', line_width - VN_MIN(text->size - start, line_width));
        vn_text_append(text, "\n");
        for (size_t i = 0; i < n_columns; i++) {
            vn_text_append(text, " ");
            print_cell(text, table->cells.items[i], name_width, false);
            vn_text_append(text, " | ");
            print_cell(text, table->cells.items[(row + 1) * n_columns + i], value_width, false);
            vn_text_append(text, " \n");
        }
        VN_TRY(check_size(text->size, err));
    }
    return VN_OK;
}

static vn_status print_grid(const grid *table, vn_bytes *out, vn_error *err)
{
    vn_text text = {.arena = table->arena};
    size_t n_rows = table->n_rows;
    if (table->options.is_vertical)
        VN_TRY(print_vertical(&text, table, err));
    else
        VN_TRY(print_horizontal(&text, table, err));
    if (table->options.is_vertical && n_rows == 0)
        vn_text_append(&text, "(0 rows)");
    else if (table->has_more)
        vn_text_printf(&text, "only showing top %zu %s", n_rows, n_rows == 1 ? "row" : "rows");
    *out = (vn_bytes){vn_text_string(&text), text.size};
    return VN_OK;
}

/* One row more than is shown tells whether there are more. */
static const vn_node *first_rows(vn_arena *arena, const vn_node *plan, size_t n_rows)
{
    if (vn_node_table[plan->kind].role == VN_ROLE_COMMAND)
        return plan;
    vn_value count = {.type = VN_TYPE(INT), .integer = (int64_t)VN_MIN(n_rows + 1, INT32_MAX)};
    return VN_MAKE(arena, unresolved_limit, .count = vn_literal_new(arena, count), .child = plan);
}

vn_status vn_show(vn_query *query, const vn_node *plan, vn_show_options options, vn_bytes *out)
{
    vn_context *context = vn_query_context(query);
    VN_TRY(vn_query_prepare(query, first_rows(context->arena, plan, options.n_rows)));

    vn_fields columns = vn_query_schema(query);
    vn_arena *arena = vn_arena_child(context->arena);
    grid table = {
        .options = options,
        .arena = arena,
        .scratch = {vn_arena_child(context->arena), context->environment.kernels},
        .n_columns = columns.count,
        .to_text = VN_UNINITIALISED(arena, vn_bound *, columns.count),
    };
    for (size_t i = 0; i < columns.count; i++) {
        VN_PUSH(arena, &table.cells, make_cell(arena, vn_bytes_of(columns.items[i].name), 0));
        VN_TRY(vn_to_text_bind(arena, &context->environment, columns.items[i].type, VN_STYLE_SHOW,
                               &table.to_text[i], context->err));
    }
    VN_TRY(vn_query_run(query, take_batch, &table));
    return print_grid(&table, out, context->err);
}
