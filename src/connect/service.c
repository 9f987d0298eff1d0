/* connect/service.c - takes a call to its handler. */
#include "connect/service.h"

typedef struct {
    const char *name;
    const ProtobufCMessageDescriptor *request_type;
    vn_handler *handle;
    bool may_start_session;
} method;

static const method methods[] = {
    {"ExecutePlan", &pb__execute_plan_request__descriptor, vn_handle_execute_plan, true},
    {"AnalyzePlan", &pb__analyze_plan_request__descriptor, vn_handle_analyze_plan, true},
    {"Config", &pb__config_request__descriptor, vn_handle_config, true},
    {"Interrupt", &pb__interrupt_request__descriptor, vn_handle_interrupt, true},
    {"ReattachExecute", &pb__reattach_execute_request__descriptor, vn_handle_reattach_execute},
    {"ReleaseExecute", &pb__release_execute_request__descriptor, vn_handle_release_execute},
    {"ReleaseSession", &pb__release_session_request__descriptor, vn_handle_release_session},
    {"FetchErrorDetails", &pb__fetch_error_details_request__descriptor,
     vn_handle_fetch_error_details},
};

static const void *find_method(const char *path)
{
    static const char service[] = "/spark.connect.SparkConnectService/";
    if (strncmp(path, service, strlen(service)) != 0)
        return NULL;
    for (size_t i = 0; i < VN_COUNT_OF(methods); i++) {
        if (strcmp(path + strlen(service), methods[i].name) == 0)
            return &methods[i];
    }
    return NULL;
}

static vn_status serve(vn_request *request, const method *called, vn_bytes bytes)
{
    ProtobufCMessage *message;
    VN_TRY(vn_message_unpack(request->arena, called->request_type, bytes, &message, request->err));
    request->message = message;
    VN_TRY(vn_client_identify(request, called->may_start_session));
    return called->handle(request);
}

static void handle_call(void *service, const void *called, vn_grpc_call *call, vn_bytes bytes)
{
    vn_error err;
    vn_request request = {
        .service = service,
        .call = call,
        .arena = vn_arena_create(NULL),
        .err = &err,
    };
    if (serve(&request, called, bytes) != VN_OK)
        vn_call_fail(call, request.client, &err);
    vn_arena_destroy(request.arena);
}

vn_grpc_service vn_service_routes(vn_service *service)
{
    return (vn_grpc_service){.state = service, .find = find_method, .handle = handle_call};
}

static void set_text(ProtobufCMessage *message, const char *field, const char *text)
{
    *(const char **)vn_message_field(message, field) = text;
}

void vn_response_sign(ProtobufCMessage *response, const vn_client *client)
{
    set_text(response, "session_id", client->session_id);
    set_text(response, "server_side_session_id", client->server_session_id);
}

void vn_reply(const vn_request *request, ProtobufCMessage *response)
{
    if (request->client)
        vn_response_sign(response, request->client);
    else
        set_text(response, "session_id", request->session_id);
    vn_grpc_send(request->call, vn_message_pack(request->arena, response));
    vn_grpc_finish(request->call, (vn_grpc_status){.code = VN_GRPC_OK});
}
