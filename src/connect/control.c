/* connect/control.c - the calls that refer to operations by their ids and tags. */
#include "connect/operation.h"

vn_operation *vn_operation_find(const vn_client *client, const char *id)
{
    for (vn_operation *at = vn_operation_first(client); at; at = vn_operation_next(at)) {
        const char *own_id = vn_operation_describe(at)->id;
        if (own_id && strcmp(own_id, id) == 0)
            return at;
    }
    return NULL;
}

vn_status vn_handle_reattach_execute(const vn_request *request)
{
    const Pb__ReattachExecuteRequest *message = request->message;
    if (!request->client)
        return VN_RAISE(request->err, SESSION_NOT_FOUND, request->session_id);
    vn_operation *operation = vn_operation_find(request->client, message->operation_id);
    if (!operation)
        return VN_RAISE(request->err, OPERATION_NOT_FOUND, message->operation_id);
    return vn_operation_reattach(operation, request->call, message->last_response_id, request->err);
}

/* Clients send these in the background, so one may come after the operation, or the session. */
vn_status vn_handle_release_execute(const vn_request *request)
{
    const Pb__ReleaseExecuteRequest *message = request->message;
    vn_operation *operation =
        request->client ? vn_operation_find(request->client, message->operation_id) : NULL;
    Pb__ReleaseExecuteResponse response = PB__RELEASE_EXECUTE_RESPONSE__INIT;
    if (operation) {
        response._operation_id_case = PB__RELEASE_EXECUTE_RESPONSE___OPERATION_ID_OPERATION_ID;
        response.operation_id = message->operation_id;
        if (message->release_case == PB__RELEASE_EXECUTE_REQUEST__RELEASE_RELEASE_UNTIL)
            vn_operation_release_until(operation, message->release_until->response_id);
        else
            vn_operation_release(operation);
    }
    vn_reply(request, &response.base);
    return VN_OK;
}

static bool is_meant(const Pb__InterruptRequest *message, const vn_operation_options *operation)
{
    switch (message->interrupt_case) {
    case PB__INTERRUPT_REQUEST__INTERRUPT_OPERATION_ID:
        return strcmp(operation->id, message->operation_id) == 0;
    case PB__INTERRUPT_REQUEST__INTERRUPT_OPERATION_TAG:
        VN_FOR_EACH (tag, operation->tags) {
            if (strcmp(tag, message->operation_tag) == 0)
                return true;
        }
        return false;
    default:
        return message->interrupt_type == PB__INTERRUPT_REQUEST__INTERRUPT_TYPE__INTERRUPT_TYPE_ALL;
    }
}

vn_status vn_handle_interrupt(const vn_request *request)
{
    vn_names interrupted = {0};
    for (vn_operation *at = vn_operation_first(request->client); at; at = vn_operation_next(at)) {
        const vn_operation_options *operation = vn_operation_describe(at);
        if (operation->id && is_meant(request->message, operation) && vn_operation_cancel(at))
            VN_PUSH(request->arena, &interrupted, operation->id);
    }
    Pb__InterruptResponse response = PB__INTERRUPT_RESPONSE__INIT;
    response.n_interrupted_ids = interrupted.count;
    response.interrupted_ids = interrupted.items;
    vn_reply(request, &response.base);
    return VN_OK;
}
