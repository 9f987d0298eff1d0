/* data/arrow_read.c - an Arrow IPC stream to a table.
 *
 * Messages are decoded in place, so no size that they claim is ever allocated. nanoarrow checks
 * that buffers and offsets are sound. What the engine assumes besides, such as that a decimal fits
 * its precision, is checked here. */
#include "data/arrow_schema.h"

#include <errno.h>
#include <nanoarrow/nanoarrow_ipc.h>

typedef struct {
    struct ArrowBufferView rest;
    struct ArrowIpcDecoder decoder;
    struct ArrowSchema schema;
    struct ArrowError cause;
    vn_arena *scratch; /* holds one record batch as vectors */
    vn_error *err;
} reader;

/* Arrays from IPC have no offset, so row 0 is at the start of each buffer. */
typedef const struct ArrowArrayView array_view;

static vn_status read_validity(reader *from, array_view *array, vn_vector *out)
{
    size_t n_rows = out->n_rows;
    if (ArrowArrayViewComputeNullCount(array) == 0)
        return VN_OK;
    VN_TRY(VN_ALLOC(from->scratch, vn_bit_words(n_rows), &out->validity, from->err));
    memset(out->validity, 0, vn_bit_words(n_rows) * sizeof *out->validity);
    if (out->type->id != VN_TYPE_VOID)
        memcpy(out->validity, array->buffer_views[0].data.data, (n_rows + 7) / 8);
    vn_bits_trim(out->validity, n_rows);
    return VN_OK;
}

static vn_status read_decimals(reader *from, const char *values, vn_vector *out)
{
    vn_i128 bound = 1;
    for (int digit = 0; digit < out->type->precision; digit++)
        bound *= 10;
    for (size_t row = 0; row < out->n_rows; row++) {
        vn_i128 value;
        memcpy(&value, values + row * sizeof value, sizeof value);
        if ((value >= bound || value <= -bound) && !vn_vector_is_null(out, row))
            return VN_RAISE(from->err, MALFORMED_ARROW, "a decimal has too many digits");
        if (out->type->layout == VN_LAYOUT_I64)
            VN_VALUES(out, int64_t)[row] = (int64_t)value;
        else
            VN_VALUES(out, vn_i128)[row] = value;
    }
    return VN_OK;
}

static void read_strings(array_view *array, vn_vector *out)
{
    for (size_t row = 0; row < out->n_rows; row++) {
        struct ArrowStringView string = ArrowArrayViewGetStringUnsafe(array, (int64_t)row);
        VN_VALUES(out, vn_string)[row] = vn_string_view(string.data, (size_t)string.size_bytes);
    }
}

static void read_ranges(array_view *array, vn_vector *out)
{
    bool is_large = array->storage_type == NANOARROW_TYPE_LARGE_LIST;
    union ArrowBufferViewData offsets = array->buffer_views[1].data;
    for (size_t row = 0; row < out->n_rows; row++) {
        int64_t start = is_large ? offsets.as_int64[row] : offsets.as_int32[row];
        int64_t end = is_large ? offsets.as_int64[row + 1] : offsets.as_int32[row + 1];
        VN_VALUES(out, vn_range)[row] = (vn_range){(uint32_t)start, (uint32_t)(end - start)};
    }
}

static vn_status read_values(reader *from, array_view *array, vn_vector *out)
{
    const vn_type *type = out->type;
    size_t size = out->n_rows * vn_layout_width(type->layout);
    VN_TRY(vn_arena_alloc(from->scratch, size, &out->values, from->err));
    const void *values = array->buffer_views[1].data.data;
    if (size == 0)
        return VN_OK;
    if ((uintptr_t)values % sizeof(int64_t) != 0)
        return VN_RAISE(from->err, MALFORMED_ARROW, "a buffer is not aligned to eight bytes");
    if (type->id == VN_TYPE_DECIMAL)
        return read_decimals(from, values, out);

    if (type->layout == VN_LAYOUT_STRING)
        read_strings(array, out);
    else if (type->layout == VN_LAYOUT_LIST)
        read_ranges(array, out);
    else if (type->id == VN_TYPE_BOOLEAN)
        ArrowBitsUnpackInt8(values, 0, (int64_t)out->n_rows, out->values);
    else if (type->id == VN_TYPE_VOID)
        memset(out->values, 0, size);
    else
        memcpy(out->values, values, size);

    for (size_t row = 0; type->id == VN_TYPE_CALENDAR_INTERVAL && row < out->n_rows; row++)
        VN_VALUES(out, vn_calendar_interval)[row].micros /= VN_NANOS_PER_MICRO;
    return VN_OK;
}

/* The structs around a field. Where one of them is NULL, so may the field be, whatever its type. */
typedef struct enclosure {
    const vn_vector *vector;
    const struct enclosure *outer;
} enclosure;

static bool is_under_null(const enclosure *around, size_t row)
{
    for (; around; around = around->outer) {
        if (row >= around->vector->n_rows || vn_vector_is_null(around->vector, row))
            return true;
    }
    return false;
}

static vn_status read_vector(reader *from, array_view *array, vn_field field,
                             const enclosure *around, vn_vector *out)
{
    const vn_type *type = field.type;
    if (array->length > INT32_MAX)
        return VN_RAISE(from->err, LIMIT_EXCEEDED, "the rows of an Arrow array", "2147483647");
    *out = (vn_vector){.type = type, .encoding = VN_FLAT, .n_rows = (size_t)array->length};
    VN_TRY(read_validity(from, array, out));
    VN_TRY(read_values(from, array, out));

    for (size_t row = 0; out->validity && !field.nullable && row < out->n_rows; row++) {
        if (vn_vector_is_null(out, row) && !is_under_null(around, row))
            return VN_RAISE(from->err, NULL_IN_ARROW, field.name);
    }

    vn_vector *children = VN_UNINITIALISED(from->scratch, vn_vector, type->fields.count);
    out->children = children;
    const enclosure *inner = type->id == VN_TYPE_STRUCT ? &(enclosure){out, around} : NULL;
    if (type->id == VN_TYPE_MAP)
        array = array->children[0];
    for (size_t i = 0; i < type->fields.count; i++)
        VN_TRY(read_vector(from, array->children[i], type->fields.items[i], inner, &children[i]));
    return VN_OK;
}

static vn_status check_arrow(reader *from, ArrowErrorCode code)
{
    if (code == NANOARROW_OK)
        return VN_OK;
    return VN_RAISE(from->err, MALFORMED_ARROW,
                    *from->cause.message ? from->cause.message : strerror(code));
}

static vn_status take(reader *from, int64_t size, struct ArrowBufferView *out)
{
    if (size < 0 || size > from->rest.size_bytes)
        return VN_RAISE(from->err, MALFORMED_ARROW, "it ends in the middle of a message");
    *out = (struct ArrowBufferView){from->rest.data, size};
    from->rest.data.as_uint8 += size;
    from->rest.size_bytes -= size;
    return VN_OK;
}

/* VN_STOP at the end of the stream. */
static vn_status next_message(reader *from, struct ArrowBufferView *body)
{
    struct ArrowIpcDecoder *decoder = &from->decoder;
    if (from->rest.size_bytes == 0)
        return VN_STOP;
    ArrowErrorCode code = ArrowIpcDecoderVerifyHeader(decoder, from->rest, &from->cause);
    if (code == ENODATA)
        return VN_STOP;
    VN_TRY(check_arrow(from, code));
    VN_TRY(check_arrow(from, ArrowIpcDecoderDecodeHeader(decoder, from->rest, &from->cause)));
    struct ArrowBufferView header;
    VN_TRY(take(from, decoder->header_size_bytes, &header));
    return take(from, decoder->body_size_bytes, body);
}

static vn_status read_schema(reader *from)
{
    struct ArrowIpcDecoder *decoder = &from->decoder;
    VN_TRY(check_arrow(from, ArrowIpcDecoderInit(decoder)));
    struct ArrowBufferView body;
    vn_status status = next_message(from, &body);
    if (status == VN_STOP)
        return VN_RAISE(from->err, MALFORMED_ARROW, "it has no schema");
    VN_TRY(status);
    VN_TRY(check_arrow(from, ArrowIpcDecoderDecodeSchema(decoder, &from->schema, &from->cause)));
    VN_TRY(check_arrow(from, ArrowIpcDecoderSetEndianness(decoder, decoder->endianness)));
    return check_arrow(from, ArrowIpcDecoderSetSchema(decoder, &from->schema, &from->cause));
}

static vn_status read_row_type(vn_arena *arena, reader *from, const vn_type *declared,
                               const vn_type **out)
{
    VN_TRY(vn_type_of_arrow(arena, &from->schema, out, from->err));
    vn_fields found = (*out)->fields;
    if (!declared)
        return VN_OK;
    if (declared->fields.count != found.count)
        return VN_RAISE(from->err, MALFORMED_ARROW,
                        VN_FORMAT("it has %zu columns, and its schema names %zu", found.count,
                                  declared->fields.count));
    vn_fields fields = {0};
    for (size_t i = 0; i < found.count; i++) {
        bool agrees = vn_arrow_types_agree(found.items[i].type, declared->fields.items[i].type);
        VN_PUSH(arena, &fields, agrees ? declared->fields.items[i] : found.items[i]);
    }
    *out = vn_struct_type(arena, fields);
    return VN_OK;
}

static vn_status read_batch(reader *from, const vn_type *row_type, vn_table_builder *table)
{
    const int64_t all_columns = -1;
    struct ArrowBufferView body;
    VN_TRY(next_message(from, &body));
    struct ArrowArrayView *array;
    VN_TRY(check_arrow(from, ArrowIpcDecoderDecodeArrayView(&from->decoder, body, all_columns,
                                                            &array, &from->cause)));
    VN_TRY(check_arrow(
        from, ArrowArrayViewValidate(array, NANOARROW_VALIDATION_LEVEL_FULL, &from->cause)));
    vn_arena_reset(from->scratch);
    vn_vector rows;
    VN_TRY(read_vector(from, array, (vn_field){"", row_type}, NULL, &rows));
    return vn_table_append(table, rows.children, NULL, rows.n_rows, from->err);
}

static vn_status read_table(vn_arena *arena, reader *from, const vn_type *declared,
                            const vn_type **row_type, vn_table *out)
{
    VN_TRY(read_schema(from));
    VN_TRY(read_row_type(arena, from, declared, row_type));
    vn_table_builder table = vn_table_builder_new(arena, (*row_type)->fields);
    vn_status status = VN_OK;
    while (status == VN_OK)
        status = read_batch(from, *row_type, &table);
    *out = vn_table_view(arena, &table);
    return status == VN_STOP ? VN_OK : status;
}

vn_status vn_arrow_read(vn_arena *arena, vn_bytes stream, const vn_type *declared,
                        const vn_type **row_type, vn_table *out, vn_error *err)
{
    reader from = {.rest = {{stream.data}, (int64_t)stream.size},
                   .scratch = vn_arena_create(vn_arena_budget(arena)),
                   .err = err};
    vn_status status = read_table(arena, &from, declared, row_type, out);
    ArrowIpcDecoderReset(&from.decoder);
    if (from.schema.release)
        ArrowSchemaRelease(&from.schema);
    vn_arena_destroy(from.scratch);
    return status;
}
