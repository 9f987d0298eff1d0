/* connect/errors.c - a vn_error as the exception that Spark's clients raise.
 *
 * The error travels in the call's trailers, of which a client takes only about 8 KB. So they hold
 * the start of a long message, and an id under which FetchErrorDetails gives the whole. */
#include "base/text.h"
#include "connect/service.h"

#include <jansson.h>
#include <stdlib.h>
#include <unicode/utf8.h>

enum {
    TRAILER_TEXT_SIZE = 768, /* for the message, and again for the parameters */
    LOG_SIZE = 16,
};

struct vn_error_log {
    size_t n_logged;
    struct {
        char id[UUID_STR_LEN];
        vn_error error;
    } entries[LOG_SIZE];
};

/* A class and its ancestors, as far as clients tell them apart. */
static const char *const java_classes[][3] = {
    [VN_EXCEPTION_SPARK] = {"org.apache.spark.SparkException"},
    [VN_EXCEPTION_PARSE] = {"org.apache.spark.sql.catalyst.parser.ParseException",
                            "org.apache.spark.sql.AnalysisException"},
    [VN_EXCEPTION_ANALYSIS] = {"org.apache.spark.sql.AnalysisException"},
    [VN_EXCEPTION_ARITHMETIC] = {"org.apache.spark.SparkArithmeticException",
                                 "java.lang.ArithmeticException"},
    [VN_EXCEPTION_NUMBER_FORMAT] = {"org.apache.spark.SparkNumberFormatException",
                                    "java.lang.NumberFormatException"},
    [VN_EXCEPTION_DATE_TIME] = {"org.apache.spark.SparkDateTimeException",
                                "java.time.DateTimeException"},
    [VN_EXCEPTION_ARRAY_INDEX] = {"org.apache.spark.SparkArrayIndexOutOfBoundsException",
                                  "java.lang.ArrayIndexOutOfBoundsException"},
    [VN_EXCEPTION_ILLEGAL_ARGUMENT] = {"org.apache.spark.SparkIllegalArgumentException",
                                       "java.lang.IllegalArgumentException"},
    [VN_EXCEPTION_NO_SUCH_ELEMENT] = {"org.apache.spark.SparkNoSuchElementException"},
    [VN_EXCEPTION_UNSUPPORTED] = {"org.apache.spark.SparkUnsupportedOperationException",
                                  "java.lang.UnsupportedOperationException"},
    [VN_EXCEPTION_RUNTIME] = {"org.apache.spark.SparkRuntimeException"},
    [VN_EXCEPTION_UPGRADE] = {"org.apache.spark.SparkUpgradeException"},
    [VN_EXCEPTION_SQL] = {"org.apache.spark.SparkSQLException"},
};

static vn_names classes_of(vn_arena *arena, const vn_error *error)
{
    vn_names names = {0};
    for (const char *const *name = java_classes[error->info->exception]; *name; name++)
        VN_PUSH(arena, &names, *name);
    return names;
}

static char *message_of(vn_arena *arena, const vn_error *error)
{
    vn_text text = {.arena = arena};
    vn_text_append(&text, error->message);
    if (error->line > 0) {
        bool is_syntax = error->info->exception == VN_EXCEPTION_PARSE;
        vn_text_printf(&text, is_syntax ? " (line %u, pos %u)\n%s" : "; line %u pos %u;\n%s",
                       error->line, error->position, error->excerpt);
    }
    return vn_text_to_wire(arena, vn_text_string(&text));
}

static const char *shortened(char *text)
{
    int32_t end = TRAILER_TEXT_SIZE;
    if (strlen(text) > (size_t)end) {
        U8_SET_CP_START((uint8_t *)text, 0, end);
        text[end] = '\0';
    }
    return text;
}

/* Takes over `json`. */
static const char *json_text(vn_arena *arena, json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    vn_arena_own(arena, text, free);
    return text;
}

static const char *classes_json(vn_arena *arena, const vn_error *error)
{
    json_t *classes = json_array();
    VN_FOR_EACH (name, classes_of(arena, error))
        json_array_append_new(classes, json_string(name));
    return json_text(arena, classes);
}

static const char *parameters_json(vn_arena *arena, const vn_error *error)
{
    json_t *parameters = json_object();
    for (size_t i = 0; i < error->info->n_parameters; i++)
        json_object_set_new(parameters, error->info->parameters[i],
                            json_string(vn_text_to_wire(arena, error->values[i])));
    return json_text(arena, parameters);
}

static const char *remember(vn_client *client, const vn_error *error)
{
    if (!client->errors)
        client->errors = VN_NEW(client->arena, struct vn_error_log);
    size_t slot = client->errors->n_logged++ % LOG_SIZE;
    client->errors->entries[slot].error = *error;
    vn_uuid_new(client->errors->entries[slot].id);
    return client->errors->entries[slot].id;
}

static const vn_error *recall(const vn_client *client, const char *id)
{
    const struct vn_error_log *log = client ? client->errors : NULL;
    for (size_t i = 0; log && i < VN_MIN(log->n_logged, LOG_SIZE); i++) {
        if (strcmp(log->entries[i].id, id) == 0)
            return &log->entries[i].error;
    }
    return NULL;
}

typedef VN_LIST(Pb__ErrorInfo__MetadataEntry *) metadata;

static void add(vn_arena *arena, metadata *entries, const char *key, const char *value)
{
    Pb__ErrorInfo__MetadataEntry *entry =
        vn_message_new(arena, &pb__error_info__metadata_entry__descriptor);
    entry->key = key;
    entry->value = value;
    VN_PUSH(arena, entries, entry);
}

static vn_bytes packed_info(vn_arena *arena, vn_client *client, const vn_error *error)
{
    metadata entries = {0};
    add(arena, &entries, "classes", classes_json(arena, error));
    add(arena, &entries, "errorClass", error->info->condition);
    add(arena, &entries, "sqlState", error->info->sql_state);
    const char *parameters = parameters_json(arena, error);
    if (strlen(parameters) <= TRAILER_TEXT_SIZE)
        add(arena, &entries, "messageParameters", parameters);
    if (client)
        add(arena, &entries, "errorId", remember(client, error));

    Pb__ErrorInfo info = PB__ERROR_INFO__INIT;
    info.reason = java_classes[error->info->exception][0];
    info.domain = "org.apache.spark";
    info.n_metadata = entries.count;
    info.metadata = entries.items;
    return vn_message_pack(arena, &info.base);
}

void vn_call_fail(vn_grpc_call *call, vn_client *client, const vn_error *err)
{
    vn_arena *arena = vn_arena_create(NULL);
    Pb__Any detail = PB__ANY__INIT;
    detail.type_url = "type.googleapis.com/google.rpc.ErrorInfo";
    detail.value = vn_bytes_to_wire(packed_info(arena, client, err));

    Pb__Status status = PB__STATUS__INIT;
    status.code = VN_GRPC_INTERNAL;
    status.message = shortened(message_of(arena, err));
    status.n_details = 1;
    status.details = (Pb__Any *[]){&detail};

    vn_bytes details = vn_message_pack(arena, &status.base);
    vn_grpc_finish(call, (vn_grpc_status){VN_GRPC_INTERNAL, status.message, details});
    vn_arena_destroy(arena);
}

typedef Pb__FetchErrorDetailsResponse__SparkThrowable throwable;
typedef Pb__FetchErrorDetailsResponse__SparkThrowable__MessageParametersEntry parameter;

static throwable *throwable_of(vn_arena *arena, const vn_error *error)
{
    const vn_error_info *info = error->info;
    throwable *thrown =
        vn_message_new(arena, &pb__fetch_error_details_response__spark_throwable__descriptor);
    thrown->_error_class_case =
        PB__FETCH_ERROR_DETAILS_RESPONSE__SPARK_THROWABLE___ERROR_CLASS_ERROR_CLASS;
    thrown->error_class = info->condition;
    thrown->_sql_state_case =
        PB__FETCH_ERROR_DETAILS_RESPONSE__SPARK_THROWABLE___SQL_STATE_SQL_STATE;
    thrown->sql_state = info->sql_state;
    thrown->n_message_parameters = info->n_parameters;
    thrown->message_parameters = VN_UNINITIALISED(arena, parameter *, info->n_parameters);
    for (size_t i = 0; i < info->n_parameters; i++) {
        parameter *entry = vn_message_new(
            arena,
            &pb__fetch_error_details_response__spark_throwable__message_parameters_entry__descriptor);
        entry->key = info->parameters[i];
        entry->value = vn_text_to_wire(arena, error->values[i]);
        thrown->message_parameters[i] = entry;
    }
    return thrown;
}

vn_status vn_handle_fetch_error_details(const vn_request *request)
{
    const Pb__FetchErrorDetailsRequest *message = request->message;
    Pb__FetchErrorDetailsResponse response = PB__FETCH_ERROR_DETAILS_RESPONSE__INIT;
    Pb__FetchErrorDetailsResponse__Error details = PB__FETCH_ERROR_DETAILS_RESPONSE__ERROR__INIT;
    Pb__FetchErrorDetailsResponse__Error *errors[] = {&details};

    const vn_error *error = recall(request->client, message->error_id);
    if (error) {
        vn_names classes = classes_of(request->arena, error);
        details.n_error_type_hierarchy = classes.count;
        details.error_type_hierarchy = classes.items;
        details.message = message_of(request->arena, error);
        details._spark_throwable_case =
            PB__FETCH_ERROR_DETAILS_RESPONSE__ERROR___SPARK_THROWABLE_SPARK_THROWABLE;
        details.spark_throwable = throwable_of(request->arena, error);
        response._root_error_idx_case =
            PB__FETCH_ERROR_DETAILS_RESPONSE___ROOT_ERROR_IDX_ROOT_ERROR_IDX;
        response.n_errors = 1;
        response.errors = errors;
    }
    vn_reply(request, &response.base);
    return VN_OK;
}
