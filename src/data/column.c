/* data/column.c - growing buffers for values and validity, and a heap for long strings. */
#include "data/column.h"

#include "base/buffer.h"

struct vn_column_builder {
    vn_vector *vector; /* for a child, its slot in the parent's `children` */
    vn_buffer *values;
    vn_buffer *validity;
    vn_arena *heap; /* string bytes */
    vn_column_builder *children;
};

/* Rows [start, start + n), or `rows[0..n)` where that is given. */
typedef struct {
    const uint32_t *rows;
    size_t start;
    size_t n;
    bool borrows_strings;
} selection;

static inline size_t selected_row(const selection *from, size_t i)
{
    return from->rows ? from->rows[i] : from->start + i;
}

static void initialise(vn_arena *arena, vn_column_builder *column, vn_vector *vector,
                       const vn_type *type)
{
    size_t n_children = type->fields.count;
    vn_vector *children = VN_ZEROED(arena, vn_vector, n_children);
    *vector = (vn_vector){.type = type, .values = vn_arena_take(arena, 0), .children = children};
    column->vector = vector;
    column->values = vn_buffer_new(arena);
    column->validity = vn_buffer_new(arena);
    if (type->layout == VN_LAYOUT_STRING)
        column->heap = vn_arena_child(arena);
    column->children = VN_ZEROED(arena, vn_column_builder, n_children);
    for (size_t i = 0; i < n_children; i++)
        initialise(arena, &column->children[i], &children[i], type->fields.items[i].type);
}

vn_column_builder *vn_column_builder_new(vn_arena *arena, const vn_type *type)
{
    vn_column_builder *column = VN_NEW(arena, vn_column_builder);
    initialise(arena, column, VN_NEW(arena, vn_vector), type);
    return column;
}

vn_status vn_column_reserve(vn_column_builder *column, size_t n_rows, vn_error *err)
{
    if (n_rows >= UINT32_MAX)
        return VN_RAISE(err, LIMIT_EXCEEDED, "rows held in one column", "4,294,967,294");
    vn_vector *vector = column->vector;
    VN_TRY(vn_buffer_reserve(column->values, n_rows * vn_layout_width(vector->type->layout), err));
    vector->values = column->values->data;
    return VN_OK;
}

static vn_status append_validity(vn_column_builder *column, const vn_vector *source,
                                 const selection *from, vn_error *err)
{
    vn_vector *vector = column->vector;
    if (!source->validity && !vector->validity)
        return VN_OK;
    VN_TRY(vn_buffer_reserve(column->validity, vn_bit_words(vector->n_rows + from->n) * 8, err));
    if (!vector->validity)
        vn_bits_fill(column->validity->data, vector->n_rows);
    vector->validity = column->validity->data;
    for (size_t i = 0; i < from->n; i++) {
        bool is_null = vn_vector_is_null(source, selected_row(from, i));
        vn_bit_put(vector->validity, vector->n_rows + i, !is_null);
    }
    return VN_OK;
}

static VN_ALWAYS_INLINE void copy_slots(char *out, const vn_vector *source, selection from,
                                        size_t width)
{
    const char *values = source->values;
    if (source->encoding == VN_DICTIONARY) {
        const uint32_t *codes = source->values;
        values = source->dictionary->values;
        for (size_t i = 0; i < from.n; i++)
            memcpy(out + i * width, values + codes[selected_row(&from, i)] * width, width);
    } else if (source->encoding == VN_CONSTANT) {
        for (size_t i = 0; i < from.n; i++)
            memcpy(out + i * width, values, width);
    } else if (from.rows) {
        for (size_t i = 0; i < from.n; i++)
            memcpy(out + i * width, values + from.rows[i] * width, width);
    } else {
        memcpy(out, values + from.start * width, from.n * width);
    }
}

static void copy_values(void *out, const vn_vector *source, const selection *from)
{
    if (source->encoding == VN_NARROW) {
        for (size_t i = 0; i < from->n; i++)
            ((vn_i128 *)out)[i] = VN_VALUES(source, int64_t)[selected_row(from, i)];
        return;
    }
    size_t width = vn_layout_width(source->type->layout);
    if (width == 1)
        copy_slots(out, source, *from, 1);
    else if (width == 2)
        copy_slots(out, source, *from, 2);
    else if (width == 4)
        copy_slots(out, source, *from, 4);
    else if (width == 8)
        copy_slots(out, source, *from, 8);
    else if (width == 16)
        copy_slots(out, source, *from, 16);
}

static vn_status own_strings(vn_arena *heap, vn_string *strings, size_t n, vn_error *err)
{
    size_t size = 0;
    for (size_t i = 0; i < n; i++)
        size += vn_string_is_inline(&strings[i]) ? 0 : strings[i].size;
    if (size == 0)
        return VN_OK;
    char *bytes;
    VN_TRY(VN_ALLOC(heap, size, &bytes, err));
    for (size_t i = 0; i < n; i++) {
        if (vn_string_is_inline(&strings[i]))
            continue;
        strings[i].pointer = memcpy(bytes, strings[i].pointer, strings[i].size);
        bytes += strings[i].size;
    }
    return VN_OK;
}

static vn_status append(vn_column_builder *column, const vn_vector *source, const selection *from,
                        vn_error *err);

static vn_status append_children(vn_column_builder *column, const vn_vector *source,
                                 const selection *from, vn_error *err)
{
    for (size_t i = 0; i < source->type->fields.count; i++)
        VN_TRY(append(&column->children[i], &source->children[i], from, err));
    return VN_OK;
}

static vn_status own_elements(vn_column_builder *column, const vn_vector *source, vn_range *lists,
                              const selection *from, vn_error *err)
{
    for (size_t i = 0; i < from->n; i++) {
        selection elements = {NULL, lists[i].start, lists[i].count, from->borrows_strings};
        lists[i].start = (uint32_t)column->children[0].vector->n_rows;
        VN_TRY(append_children(column, source, &elements, err));
    }
    return VN_OK;
}

static vn_status own_fields(vn_column_builder *column, const vn_vector *source,
                            const selection *from, vn_error *err)
{
    if (source->encoding != VN_CONSTANT)
        return append_children(column, source, from, err);
    selection only_row = {.n = 1, .borrows_strings = from->borrows_strings};
    for (size_t i = 0; i < from->n; i++)
        VN_TRY(append_children(column, source, &only_row, err));
    return VN_OK;
}

static vn_status append(vn_column_builder *column, const vn_vector *source, const selection *from,
                        vn_error *err)
{
    vn_vector *vector = column->vector;
    vn_layout layout = vector->type->layout;
    assert(layout == source->type->layout);
    if (from->n == 0)
        return VN_OK;
    VN_TRY(vn_column_reserve(column, vector->n_rows + from->n, err));
    VN_TRY(append_validity(column, source, from, err));
    void *added = (char *)vector->values + vector->n_rows * vn_layout_width(layout);
    copy_values(added, source, from);
    if (layout == VN_LAYOUT_STRING && !from->borrows_strings)
        VN_TRY(own_strings(column->heap, added, from->n, err));
    else if (layout == VN_LAYOUT_LIST)
        VN_TRY(own_elements(column, source, added, from, err));
    else if (layout == VN_LAYOUT_STRUCT)
        VN_TRY(own_fields(column, source, from, err));
    vector->n_rows += from->n;
    return VN_OK;
}

vn_status vn_column_append(vn_column_builder *column, const vn_vector *vector, const uint32_t *rows,
                           size_t n, vn_error *err)
{
    return append(column, vector, &(selection){.rows = rows, .n = n}, err);
}

vn_status vn_column_append_borrowed(vn_column_builder *column, const vn_vector *flat, size_t start,
                                    size_t n, vn_error *err)
{
    return append(column, flat, &(selection){NULL, start, n, .borrows_strings = true}, err);
}

vn_status vn_column_append_value(vn_column_builder *column, const vn_value *value, vn_error *err)
{
    vn_arena *arena = vn_arena_create(column->values->budget);
    vn_vector vector = vn_value_vector(arena, value, 1);
    vn_status status = vn_column_append(column, &vector, NULL, 1, err);
    vn_arena_destroy(arena);
    return status;
}

const vn_vector *vn_column_vector(const vn_column_builder *column)
{
    return column->vector;
}

void vn_column_reset(vn_column_builder *column)
{
    column->vector->n_rows = 0;
    column->vector->validity = NULL;
    if (column->heap)
        vn_arena_reset(column->heap);
    for (size_t i = 0; i < column->vector->type->fields.count; i++)
        vn_column_reset(&column->children[i]);
}

void vn_column_release_rows(vn_column_builder *column)
{
    column->vector->n_rows = 0;
    column->vector->values = NULL;
    column->vector->validity = NULL;
    vn_buffer_free(column->values);
    vn_buffer_free(column->validity);
    for (size_t i = 0; i < column->vector->type->fields.count; i++)
        vn_column_release_rows(&column->children[i]);
}

vn_table_builder vn_table_builder_new(vn_arena *arena, vn_fields fields)
{
    vn_column_builder **columns = VN_UNINITIALISED(arena, vn_column_builder *, fields.count);
    for (size_t i = 0; i < fields.count; i++)
        columns[i] = vn_column_builder_new(arena, fields.items[i].type);
    return (vn_table_builder){.n_columns = fields.count, .columns = columns};
}

vn_status vn_table_append(vn_table_builder *table, const vn_vector *columns, const uint32_t *rows,
                          size_t n, vn_error *err)
{
    for (size_t i = 0; i < table->n_columns; i++)
        VN_TRY(vn_column_append(table->columns[i], &columns[i], rows, n, err));
    table->n_rows += n;
    return VN_OK;
}

void vn_table_reset(vn_table_builder *table)
{
    table->n_rows = 0;
    for (size_t i = 0; i < table->n_columns; i++)
        vn_column_reset(table->columns[i]);
}

vn_table vn_table_view(vn_arena *arena, const vn_table_builder *table)
{
    vn_vector *columns = VN_UNINITIALISED(arena, vn_vector, table->n_columns);
    for (size_t i = 0; i < table->n_columns; i++)
        columns[i] = *vn_column_vector(table->columns[i]);
    return (vn_table){table->n_rows, table->n_columns, columns};
}

vn_batch vn_table_batch(vn_arena *arena, const vn_table *table, size_t start)
{
    vn_batch whole = {table->n_rows, table->n_columns, table->columns};
    return vn_batch_slice(arena, &whole, start, VN_MIN(table->n_rows - start, VN_BATCH_ROWS));
}
