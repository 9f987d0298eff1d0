/* data/arrow_write.c - appends vectors to Arrow's buffers in bulk, and encodes them as IPC. */
#include "data/arrow_schema.h"

#include <errno.h>
#include <nanoarrow/nanoarrow_ipc.h>

/* Where Arrow's layouts keep things, after the validity bitmap. */
enum { VALUES = 1, OFFSETS = 1, BYTES = 2 };

struct vn_arrow_writer {
    vn_arrow_options options;
    struct ArrowSchema schema;
    struct ArrowArray array;
    struct ArrowArrayView view;
    struct ArrowBuffer stream;
    struct ArrowIpcWriter ipc;
    int64_t schema_size; /* `stream` always starts with the schema's message */
};

static vn_status status_of(ArrowErrorCode code, vn_error *err)
{
    if (code == ERANGE)
        return VN_RAISE(err, UNSUPPORTED,
                        "sending an interval of over 292 years of hours as Arrow");
    return code == NANOARROW_OK ? VN_OK : VN_RAISE(err, SYSTEM, "encode Arrow", strerror(code));
}

static size_t vector_size(const vn_vector *vector, vn_range rows)
{
    const vn_type *type = vector->type;
    size_t width = type->id == VN_TYPE_DECIMAL ? sizeof(vn_i128) : vn_layout_width(type->layout);
    size_t size = rows.count * (width + 1);
    uint32_t end = rows.start + rows.count;

    for (uint32_t row = rows.start; type->layout == VN_LAYOUT_STRING && row < end; row++)
        size += vn_vector_is_null(vector, row) ? 0 : VN_VALUES(vector, vn_string)[row].size;
    for (size_t i = 0; i < type->fields.count; i++) {
        if (type->layout == VN_LAYOUT_STRUCT)
            size += vector_size(&vector->children[i], rows);
        for (uint32_t row = rows.start; type->layout == VN_LAYOUT_LIST && row < end; row++) {
            if (!vn_vector_is_null(vector, row))
                size += vector_size(&vector->children[i], VN_VALUES(vector, vn_range)[row]);
        }
    }
    return size;
}

size_t vn_arrow_size(const vn_batch *batch, vn_range rows)
{
    size_t size = rows.count;
    for (size_t i = 0; i < batch->n_columns; i++)
        size += vector_size(&batch->columns[i], rows);
    return size;
}

static ArrowErrorCode append_validity(struct ArrowArray *array, const vn_vector *vector,
                                      vn_range rows)
{
    struct ArrowBitmap *bitmap = ArrowArrayValidityBitmap(array);
    if (!vector->validity)
        return ArrowBitmapAppend(bitmap, true, rows.count);
    NANOARROW_RETURN_NOT_OK(ArrowBitmapReserve(bitmap, rows.count));
    for (uint32_t i = 0; i < rows.count; i++) {
        bool is_valid = vn_bit_get(vector->validity, rows.start + i);
        ArrowBitmapAppendUnsafe(bitmap, is_valid, 1);
        array->null_count += !is_valid;
    }
    return NANOARROW_OK;
}

static ArrowErrorCode append_booleans(struct ArrowArray *array, const vn_vector *vector,
                                      vn_range rows)
{
    struct ArrowBuffer *bits = ArrowArrayBuffer(array, VALUES);
    int64_t size = (array->length + rows.count + 7) / 8;
    NANOARROW_RETURN_NOT_OK(ArrowBufferAppendFill(bits, 0, size - bits->size_bytes));
    for (uint32_t i = 0; i < rows.count; i++)
        ArrowBitSetTo(bits->data, array->length + i, VN_VALUES(vector, int8_t)[rows.start + i] & 1);
    return NANOARROW_OK;
}

static ArrowErrorCode append_short_decimals(struct ArrowBuffer *values, const vn_vector *vector,
                                            vn_range rows)
{
    NANOARROW_RETURN_NOT_OK(ArrowBufferReserve(values, rows.count * (int64_t)sizeof(vn_i128)));
    for (uint32_t i = 0; i < rows.count; i++) {
        vn_i128 wide = VN_VALUES(vector, int64_t)[rows.start + i];
        ArrowBufferAppendUnsafe(values, &wide, sizeof wide);
    }
    return NANOARROW_OK;
}

static ArrowErrorCode append_calendar_intervals(struct ArrowBuffer *values, const vn_vector *vector,
                                                vn_range rows)
{
    for (uint32_t row = rows.start; row < rows.start + rows.count; row++) {
        vn_calendar_interval interval = VN_VALUES(vector, vn_calendar_interval)[row];
        if (__builtin_mul_overflow(interval.micros, VN_NANOS_PER_MICRO, &interval.micros) &&
            !vn_vector_is_null(vector, row))
            return ERANGE;
        NANOARROW_RETURN_NOT_OK(ArrowBufferAppend(values, &interval, sizeof interval));
    }
    return NANOARROW_OK;
}

static ArrowErrorCode append_strings(const vn_arrow_writer *writer, struct ArrowArray *array,
                                     const vn_vector *vector, vn_range rows)
{
    struct ArrowBuffer *offsets = ArrowArrayBuffer(array, OFFSETS);
    struct ArrowBuffer *bytes = ArrowArrayBuffer(array, BYTES);
    for (uint32_t row = rows.start; row < rows.start + rows.count; row++) {
        const vn_string *string = &VN_VALUES(vector, vn_string)[row];
        if (!vn_vector_is_null(vector, row))
            NANOARROW_RETURN_NOT_OK(ArrowBufferAppend(bytes, vn_string_data(string), string->size));
        NANOARROW_RETURN_NOT_OK(writer->options.has_large_offsets
                                    ? ArrowBufferAppendInt64(offsets, bytes->size_bytes)
                                    : ArrowBufferAppendInt32(offsets, (int32_t)bytes->size_bytes));
    }
    return NANOARROW_OK;
}

static ArrowErrorCode append(const vn_arrow_writer *writer, struct ArrowArray *array,
                             const vn_vector *vector, vn_range rows);

static ArrowErrorCode append_children(const vn_arrow_writer *writer, struct ArrowArray *parent,
                                      const vn_vector *children, vn_range rows)
{
    for (int64_t i = 0; i < parent->n_children; i++)
        NANOARROW_RETURN_NOT_OK(append(writer, parent->children[i], &children[i], rows));
    return NANOARROW_OK;
}

static ArrowErrorCode append_lists(const vn_arrow_writer *writer, struct ArrowArray *array,
                                   const vn_vector *vector, vn_range rows)
{
    struct ArrowArray *items = array->children[0];
    for (uint32_t row = rows.start; row < rows.start + rows.count; row++) {
        vn_range list = VN_VALUES(vector, vn_range)[row];
        if (vn_vector_is_null(vector, row))
            list.count = 0;
        if (vector->type->id == VN_TYPE_ARRAY) {
            NANOARROW_RETURN_NOT_OK(append(writer, items, vector->children, list));
        } else {
            NANOARROW_RETURN_NOT_OK(append_children(writer, items, vector->children, list));
            items->length += list.count;
        }
        NANOARROW_RETURN_NOT_OK(
            ArrowBufferAppendInt32(ArrowArrayBuffer(array, OFFSETS), (int32_t)items->length));
    }
    return NANOARROW_OK;
}

static ArrowErrorCode append_values(const vn_arrow_writer *writer, struct ArrowArray *array,
                                    const vn_vector *vector, vn_range rows)
{
    const vn_type *type = vector->type;
    if (type->layout == VN_LAYOUT_STRUCT)
        return append_children(writer, array, vector->children, rows);
    if (type->layout == VN_LAYOUT_LIST)
        return append_lists(writer, array, vector, rows);
    if (type->layout == VN_LAYOUT_STRING)
        return append_strings(writer, array, vector, rows);
    if (type->id == VN_TYPE_BOOLEAN)
        return append_booleans(array, vector, rows);

    struct ArrowBuffer *values = ArrowArrayBuffer(array, VALUES);
    if (type->id == VN_TYPE_DECIMAL && type->layout == VN_LAYOUT_I64)
        return append_short_decimals(values, vector, rows);
    if (type->id == VN_TYPE_CALENDAR_INTERVAL)
        return append_calendar_intervals(values, vector, rows);
    size_t width = vn_layout_width(type->layout);
    return ArrowBufferAppend(values, VN_VALUES(vector, char) + rows.start * width,
                             (int64_t)(rows.count * width));
}

static ArrowErrorCode append(const vn_arrow_writer *writer, struct ArrowArray *array,
                             const vn_vector *vector, vn_range rows)
{
    assert(vector->encoding == VN_FLAT);
    if (rows.count == 0)
        return NANOARROW_OK;
    if (vector->type->id == VN_TYPE_VOID) {
        array->null_count += rows.count;
    } else {
        NANOARROW_RETURN_NOT_OK(append_validity(array, vector, rows));
        NANOARROW_RETURN_NOT_OK(append_values(writer, array, vector, rows));
    }
    array->length += rows.count;
    return NANOARROW_OK;
}

vn_status vn_arrow_writer_append(vn_arrow_writer *writer, const vn_batch *batch, vn_range rows,
                                 vn_error *err)
{
    writer->array.length += rows.count;
    return status_of(append_children(writer, &writer->array, batch->columns, rows), err);
}

static ArrowErrorCode start_array(vn_arrow_writer *writer)
{
    NANOARROW_RETURN_NOT_OK(ArrowArrayInitFromSchema(&writer->array, &writer->schema, NULL));
    return ArrowArrayStartAppending(&writer->array);
}

static ArrowErrorCode encode(vn_arrow_writer *writer)
{
    writer->stream.size_bytes = writer->schema_size;
    NANOARROW_RETURN_NOT_OK(
        ArrowArrayFinishBuilding(&writer->array, NANOARROW_VALIDATION_LEVEL_MINIMAL, NULL));
    NANOARROW_RETURN_NOT_OK(ArrowArrayViewSetArray(&writer->view, &writer->array, NULL));
    NANOARROW_RETURN_NOT_OK(ArrowIpcWriterWriteArrayView(&writer->ipc, &writer->view, NULL));
    NANOARROW_RETURN_NOT_OK(ArrowIpcWriterWriteArrayView(&writer->ipc, NULL, NULL)); /* the end */
    ArrowArrayRelease(&writer->array);
    return start_array(writer);
}

vn_status vn_arrow_writer_flush(vn_arrow_writer *writer, vn_bytes *out, vn_error *err)
{
    VN_TRY(status_of(encode(writer), err));
    *out = (vn_bytes){(const char *)writer->stream.data, (size_t)writer->stream.size_bytes};
    return VN_OK;
}

static void release_writer(void *item)
{
    vn_arrow_writer *writer = item;
    ArrowIpcWriterReset(&writer->ipc);
    ArrowBufferReset(&writer->stream);
    ArrowArrayViewReset(&writer->view);
    if (writer->array.release)
        ArrowArrayRelease(&writer->array);
    ArrowSchemaRelease(&writer->schema);
}

static ArrowErrorCode start_stream(vn_arena *arena, vn_arrow_writer *writer, vn_fields fields)
{
    NANOARROW_RETURN_NOT_OK(vn_arrow_schema_of(arena, fields, writer->options, &writer->schema));
    NANOARROW_RETURN_NOT_OK(ArrowArrayViewInitFromSchema(&writer->view, &writer->schema, NULL));
    struct ArrowIpcOutputStream output;
    NANOARROW_RETURN_NOT_OK(ArrowIpcOutputStreamInitBuffer(&output, &writer->stream));
    NANOARROW_RETURN_NOT_OK(ArrowIpcWriterInit(&writer->ipc, &output));
    NANOARROW_RETURN_NOT_OK(ArrowIpcWriterWriteSchema(&writer->ipc, &writer->schema, NULL));
    writer->schema_size = writer->stream.size_bytes;
    return start_array(writer);
}

vn_status vn_arrow_writer_new(vn_arena *arena, vn_fields fields, vn_arrow_options options,
                              vn_arrow_writer **out, vn_error *err)
{
    vn_arrow_writer *writer = VN_NEW(arena, vn_arrow_writer);
    writer->options = options;
    ArrowSchemaInit(&writer->schema);
    ArrowBufferInit(&writer->stream);
    vn_arena_own(arena, writer, release_writer);
    *out = writer;
    return status_of(start_stream(arena, writer, fields), err);
}
