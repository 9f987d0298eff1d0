/* connect/results.c - gathers batches into responses.
 *
 * Every response costs the client a call to release it, so there are few: the schema rides on the
 * first, the metrics on the last, and rows wait until there is a megabyte of them. */
#include "connect/results.h"

#include "connect/translate/type.h"
#include "data/arrow.h"

enum {
    RESPONSE_SIZE = 1 << 20,
    ROW_SIZE_LIMIT = VN_GRPC_MAX_MESSAGE_SIZE - (8 << 20), /* leaves room for the rest */
};

typedef struct {
    vn_operation *operation;
    vn_arena *arena;
    vn_arrow_writer *writer;
    Pb__DataType *schema; /* until it has been sent */
    int64_t n_sent_rows;
    int64_t n_rows; /* in the writer */
    size_t size;
} result_stream;

static vn_status open_stream(vn_operation *operation, vn_query *query, vn_fields fields,
                             result_stream *out)
{
    vn_context *context = vn_query_context(query);
    const vn_settings *settings = context->environment.settings;
    *out = (result_stream){
        .operation = operation,
        .arena = context->arena,
        .schema = vn_type_to_wire(context->arena, vn_struct_type(context->arena, fields)),
    };
    vn_arrow_options options = {
        .time_zone = vn_setting_text(settings, VN_SETTING_TIME_ZONE),
        .has_large_offsets = vn_setting_flag(settings, VN_SETTING_ARROW_LARGE_TYPES),
    };
    return vn_arrow_writer_new(context->arena, fields, options, &out->writer, context->err);
}

static vn_status flush(result_stream *stream, vn_error *err)
{
    vn_bytes data;
    VN_TRY(vn_arrow_writer_flush(stream->writer, &data, err));
    Pb__ExecutePlanResponse__ArrowBatch batch = PB__EXECUTE_PLAN_RESPONSE__ARROW_BATCH__INIT;
    batch.row_count = stream->n_rows;
    batch.data = vn_bytes_to_wire(data);
    batch._start_offset_case = PB__EXECUTE_PLAN_RESPONSE__ARROW_BATCH___START_OFFSET_START_OFFSET;
    batch.start_offset = stream->n_sent_rows;

    Pb__ExecutePlanResponse response = PB__EXECUTE_PLAN_RESPONSE__INIT;
    response.schema = stream->schema;
    response.response_type_case = PB__EXECUTE_PLAN_RESPONSE__RESPONSE_TYPE_ARROW_BATCH;
    response.arrow_batch = &batch;

    stream->schema = NULL;
    stream->n_sent_rows += stream->n_rows;
    stream->n_rows = 0;
    stream->size = 0;
    return vn_operation_respond(stream->operation, &response.base, err);
}

static vn_status append(result_stream *stream, const vn_batch *batch, vn_range rows, size_t size,
                        vn_error *err)
{
    stream->size += size;
    stream->n_rows += rows.count;
    if (stream->size > ROW_SIZE_LIMIT)
        return VN_RAISE(err, LIMIT_EXCEEDED, "the bytes of one row, or of a command's result",
                        VN_FORMAT("%d", ROW_SIZE_LIMIT));
    return vn_arrow_writer_append(stream->writer, batch, rows, err);
}

static vn_status send_rows(result_stream *stream, const vn_batch *batch, vn_range rows,
                           vn_error *err)
{
    size_t size = vn_arrow_size(batch, rows);
    if (size > RESPONSE_SIZE && rows.count > 1) {
        uint32_t half = rows.count / 2;
        VN_TRY(send_rows(stream, batch, (vn_range){rows.start, half}, err));
        return send_rows(stream, batch, (vn_range){rows.start + half, rows.count - half}, err);
    }
    if (stream->n_rows > 0 && stream->size + size > RESPONSE_SIZE)
        VN_TRY(flush(stream, err));
    return append(stream, batch, rows, size, err);
}

static vn_status send_batch(void *stream, const vn_batch *batch, vn_error *err)
{
    return send_rows(stream, batch, (vn_range){0, (uint32_t)batch->n_rows}, err);
}

static vn_status keep_batch(void *stream, const vn_batch *batch, vn_error *err)
{
    vn_range rows = {0, (uint32_t)batch->n_rows};
    return append(stream, batch, rows, vn_arrow_size(batch, rows), err);
}

vn_status vn_results_send(vn_operation *operation, vn_query *query)
{
    result_stream stream;
    VN_TRY(open_stream(operation, query, vn_query_schema(query), &stream));
    VN_TRY(vn_query_run(query, send_batch, &stream));
    return flush(&stream, vn_query_context(query)->err); /* even no rows need a batch */
}

vn_status vn_results_send_table(vn_operation *operation, vn_query *query, vn_fields fields,
                                vn_table table)
{
    vn_context *context = vn_query_context(query);
    result_stream stream;
    VN_TRY(open_stream(operation, query, fields, &stream));
    for (size_t start = 0; start < table.n_rows; start += VN_BATCH_ROWS) {
        vn_batch batch = vn_table_batch(context->arena, &table, start);
        VN_TRY(send_batch(&stream, &batch, context->err));
    }
    return flush(&stream, context->err);
}

vn_status vn_results_send_value(vn_operation *operation, vn_query *query, const char *column,
                                vn_value value)
{
    vn_context *context = vn_query_context(query);
    vn_fields fields = {0};
    VN_PUSH(context->arena, &fields, (vn_field){.name = column, .type = value.type});
    vn_column_builder *cell = vn_column_builder_new(context->arena, value.type);
    VN_TRY(vn_column_append_value(cell, &value, context->err));
    vn_table row = {.n_rows = 1, .n_columns = 1, .columns = vn_column_vector(cell)};
    return vn_results_send_table(operation, query, fields, row);
}

vn_status vn_results_as_relation(vn_query *query, Pb__Relation **out)
{
    result_stream stream;
    VN_TRY(open_stream(NULL, query, vn_query_schema(query), &stream));
    VN_TRY(vn_query_run(query, keep_batch, &stream));
    vn_bytes data;
    VN_TRY(vn_arrow_writer_flush(stream.writer, &data, vn_query_context(query)->err));

    *out = vn_message_new(stream.arena, &pb__relation__descriptor);
    Pb__LocalRelation *rows =
        vn_message_choose(stream.arena, &(*out)->base, PB__RELATION__REL_TYPE_LOCAL_RELATION);
    rows->_data_case = PB__LOCAL_RELATION___DATA_DATA;
    rows->data = vn_bytes_to_wire(data);
    return VN_OK;
}

typedef Pb__ExecutePlanResponse__Metrics__MetricObject metric_object;
typedef Pb__ExecutePlanResponse__Metrics__MetricObject__ExecutionMetricsEntry metric_entry;

static metric_entry *metric(vn_arena *arena, const char *key, const char *name, const char *type,
                            int64_t value)
{
    metric_entry *entry = vn_message_new(
        arena,
        &pb__execute_plan_response__metrics__metric_object__execution_metrics_entry__descriptor);
    entry->key = key;
    entry->value =
        vn_message_new(arena, &pb__execute_plan_response__metrics__metric_value__descriptor);
    entry->value->name = name;
    entry->value->metric_type = type;
    entry->value->value = value;
    return entry;
}

static metric_object *metrics_of_operator(vn_arena *arena, vn_operator_metrics measured)
{
    metric_entry *entries[] = {
        metric(arena, "numOutputRows", "number of output rows", "sum", measured.n_output_rows),
        metric(arena, "operatorTime", "time in this operator", "nsTiming", measured.nanos),
    };
    metric_object *object =
        vn_message_new(arena, &pb__execute_plan_response__metrics__metric_object__descriptor);
    object->name = measured.name;
    object->plan_id = measured.id;
    object->parent = measured.id == 0 ? 0 : measured.parent_id; /* the root is its own parent */
    object->n_execution_metrics = VN_COUNT_OF(entries);
    object->execution_metrics = vn_arena_copy(arena, entries, sizeof entries);
    return object;
}

vn_status vn_results_complete(vn_operation *operation, vn_query *query, bool has_run)
{
    vn_context *context = vn_query_context(query);
    VN_LIST(metric_object *) objects = {0};
    VN_FOR_EACH (measured, has_run ? vn_query_metrics(query) : (vn_metrics){0})
        VN_PUSH(context->arena, &objects, metrics_of_operator(context->arena, measured));
    Pb__ExecutePlanResponse__Metrics metrics = PB__EXECUTE_PLAN_RESPONSE__METRICS__INIT;
    metrics.n_metrics = objects.count;
    metrics.metrics = objects.items;

    Pb__ExecutePlanResponse response = PB__EXECUTE_PLAN_RESPONSE__INIT;
    response.metrics = has_run ? &metrics : NULL;
    if (vn_operation_describe(operation)->is_reattachable)
        vn_message_choose(context->arena, &response.base,
                          PB__EXECUTE_PLAN_RESPONSE__RESPONSE_TYPE_RESULT_COMPLETE);
    return vn_operation_respond(operation, &response.base, context->err);
}
