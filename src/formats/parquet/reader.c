/* formats/parquet/reader.c - cuts a split into batches, and starts each column on first use. */
#include "formats/parquet/flat_column.h"
#include "formats/parquet/nested_column.h"
#include "formats/parquet/split.h"

enum { SHORTEST_CUT_BATCH = VN_BATCH_ROWS / 4 };

typedef struct {
    vn_parquet_input input;
    const vn_parquet_split *split;
    size_t batch_start; /* rows of the row group */
    size_t batch_end;
    size_t end;
    vn_flat_column **columns; /* these two have one for each field, NULL until it is used */
    vn_nested_column **nested_columns;
    VN_LIST(const vn_flat_column *) started;
} parquet_reader;

vn_status vn_parquet_open_reader(const vn_source *source, const vn_split *split, vn_arena *arena,
                                 const vn_kernels *kernels, vn_reader **out,
                                 VN_MAYBE_UNUSED vn_error *err)
{
    const vn_parquet_split *detail = split->detail;
    parquet_reader *reader = VN_NEW(arena, parquet_reader);
    *reader = (parquet_reader){
        .input = {arena, kernels, detail->footer->file, .decompressor = {arena}},
        .split = detail,
        .batch_end = detail->first_row,
        .end = detail->first_row + (size_t)split->n_rows,
        .columns = VN_ZEROED(arena, vn_flat_column *, source->fields.count),
        .nested_columns = VN_ZEROED(arena, vn_nested_column *, source->fields.count),
    };
    *out = (vn_reader *)reader;
    return VN_OK;
}

static const vn_parquet_chunk *chunk_of(const parquet_reader *reader, size_t field)
{
    return &reader->split->group->chunks[reader->split->bindings[field].node->leaf];
}

static vn_flat_column *flat_column(parquet_reader *reader, size_t field)
{
    if (reader->columns[field])
        return reader->columns[field];
    const vn_parquet_binding *binding = &reader->split->bindings[field];
    vn_flat_column *column = VN_NEW(reader->input.arena, vn_flat_column);
    column->values.pages = vn_pages_start(&reader->input, binding->node, chunk_of(reader, field));
    column->values.conversion = &binding->conversion;
    reader->columns[field] = column;
    VN_PUSH(reader->input.arena, &reader->started, column);
    return column;
}

vn_status vn_parquet_dictionary(vn_reader *handle, size_t field, const vn_vector **out,
                                vn_error *err)
{
    parquet_reader *reader = (parquet_reader *)handle;
    *out = NULL;
    if (reader->split->bindings[field].kind != VN_BOUND_LEAF ||
        !chunk_of(reader, field)->is_all_dictionary)
        return VN_OK;
    return vn_flat_column_dictionary(flat_column(reader, field), out, err);
}

/* A batch ends where a page does, if it is not left too short: one across pages must be copied. */
vn_status vn_parquet_next(vn_reader *handle, size_t *n_rows, VN_MAYBE_UNUSED vn_error *err)
{
    parquet_reader *reader = (parquet_reader *)handle;
    size_t start = reader->batch_end;
    size_t end = VN_MIN(start + VN_BATCH_ROWS, reader->end);
    VN_FOR_EACH (column, reader->started)
        if (column->page_end >= start + SHORTEST_CUT_BATCH)
            end = VN_MIN(end, column->page_end);
    reader->batch_start = start;
    reader->batch_end = end;
    *n_rows = end - start;
    return VN_OK;
}

static void narrow_if_possible(vn_arena *arena, vn_vector *wide)
{
    const vn_i128 *values = wide->values;
    int64_t *narrow = VN_UNINITIALISED(arena, int64_t, wide->n_rows);
    for (size_t i = 0; i < wide->n_rows; i++) {
        narrow[i] = (int64_t)values[i];
        if (narrow[i] != values[i])
            return;
    }
    wide->encoding = VN_NARROW;
    wide->values = narrow;
}

static vn_status read_nested(parquet_reader *reader, size_t field, vn_picks rows,
                             const vn_scratch *scratch, vn_vector *out, vn_error *err)
{
    vn_nested_column **column = &reader->nested_columns[field];
    if (!*column)
        VN_TRY(vn_nested_column_new(&reader->input, reader->split->group,
                                    &reader->split->bindings[field], column, err));
    VN_TRY(
        vn_nested_column_read(*column, reader->batch_start, reader->batch_end, scratch, out, err));
    if (rows.at)
        *out = vn_vector_gather(scratch, out, rows.at, rows.n);
    return VN_OK;
}

vn_status vn_parquet_read(vn_reader *handle, size_t field, const uint32_t *rows, size_t n,
                          const vn_scratch *scratch, vn_vector *out, vn_error *err)
{
    parquet_reader *reader = (parquet_reader *)handle;
    const vn_parquet_binding *binding = &reader->split->bindings[field];
    if (binding->kind == VN_BOUND_MISSING || n == 0) {
        *out = vn_vector_null(scratch->arena, binding->type, n);
        return VN_OK;
    }
    bool is_whole_batch = n == reader->batch_end - reader->batch_start;
    vn_picks picks = {reader->batch_start, is_whole_batch ? NULL : rows, n};
    if (binding->kind == VN_BOUND_NESTED)
        return read_nested(reader, field, picks, scratch, out, err);
    if (binding->kind != VN_BOUND_LEAF)
        return vn_parquet_binding_check(scratch->arena, reader->input.info->path, binding, err);

    VN_TRY(vn_flat_column_read(flat_column(reader, field), picks, scratch, out, err));
    if (out->encoding == VN_FLAT && out->type->layout == VN_LAYOUT_I128)
        narrow_if_possible(scratch->arena, out);
    return VN_OK;
}
