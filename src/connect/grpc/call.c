/* connect/grpc/call.c - gRPC on one HTTP/2 stream.
 *
 * A message is a byte that says whether it is compressed, its size in four big-endian bytes, and
 * its content. The status is in the trailers. */
#include "base/arena.h"
#include "connect/grpc/connection.h"

#include <event2/http.h>
#include <resolv.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PREFIX_SIZE = 5,
    BACKLOG_LIMIT = 1 << 20,
    PATH_SIZE = 256,
};

struct vn_grpc_call {
    vn_grpc_connection *connection;
    int32_t stream_id;
    char path[PATH_SIZE];
    const void *method;
    struct evbuffer *request;
    struct evbuffer *backlog;
    vn_grpc_watcher watcher;
    bool is_responding;
    bool is_finished;

    /* The trailers, encoded. */
    char code[4];
    char *message;
    char *details;

    LIST_ENTRY(vn_grpc_call) link;
};

static nghttp2_nv header(const char *name, const char *value)
{
    return (nghttp2_nv){(uint8_t *)name, (uint8_t *)value, strlen(name), strlen(value)};
}

static void submit_trailers(const vn_grpc_call *call)
{
    nghttp2_nv trailers[3] = {header("grpc-status", call->code)};
    size_t count = 1;
    if (call->message)
        trailers[count++] = header("grpc-message", call->message);
    if (call->details)
        trailers[count++] = header("grpc-status-details-bin", call->details);
    nghttp2_submit_trailer(call->connection->http, call->stream_id, trailers, count);
}

/* Tells nghttp2 how large the next frame is. vn_grpc_call_write then moves the bytes. */
static ssize_t plan_frame(VN_MAYBE_UNUSED nghttp2_session *http, VN_MAYBE_UNUSED int32_t stream_id,
                          VN_MAYBE_UNUSED uint8_t *buffer, size_t room, uint32_t *flags,
                          nghttp2_data_source *source, VN_MAYBE_UNUSED void *connection)
{
    vn_grpc_call *call = source->ptr;
    size_t size = evbuffer_get_length(call->backlog);
    if (size == 0 && !call->is_finished)
        return NGHTTP2_ERR_DEFERRED;
    *flags |= NGHTTP2_DATA_FLAG_NO_COPY;
    if (size <= room && call->is_finished) {
        *flags |= NGHTTP2_DATA_FLAG_EOF | NGHTTP2_DATA_FLAG_NO_END_STREAM;
        submit_trailers(call);
    }
    return (ssize_t)VN_MIN(size, room);
}

void vn_grpc_call_write(vn_grpc_call *call, struct evbuffer *output, size_t size)
{
    bool had_room = vn_grpc_has_room(call);
    evbuffer_remove_buffer(call->backlog, output, size);
    if (!had_room && vn_grpc_has_room(call) && call->watcher.on_room)
        call->watcher.on_room(call->watcher.state);
}

static void respond(vn_grpc_call *call)
{
    nghttp2_session *http = call->connection->http;
    if (call->is_responding) {
        nghttp2_session_resume_data(http, call->stream_id);
    } else {
        nghttp2_nv headers[] = {header(":status", "200"),
                                header("content-type", "application/grpc")};
        nghttp2_data_provider body = {.source.ptr = call, .read_callback = plan_frame};
        nghttp2_submit_response(http, call->stream_id, headers, VN_COUNT_OF(headers), &body);
        call->is_responding = true;
    }
    vn_grpc_connection_flush(call->connection);
}

void vn_grpc_watch(vn_grpc_call *call, vn_grpc_watcher watcher)
{
    call->watcher = watcher;
}

bool vn_grpc_has_room(const vn_grpc_call *call)
{
    return evbuffer_get_length(call->backlog) < BACKLOG_LIMIT;
}

void vn_grpc_send(vn_grpc_call *call, vn_bytes message)
{
    uint8_t prefix[PREFIX_SIZE] = {0};
    memcpy(prefix + 1, &(uint32_t){htonl((uint32_t)message.size)}, sizeof(uint32_t));
    evbuffer_add(call->backlog, prefix, sizeof prefix);
    evbuffer_add(call->backlog, message.data, message.size);
    respond(call);
}

void vn_grpc_finish(vn_grpc_call *call, vn_grpc_status status)
{
    (void)snprintf(call->code, sizeof call->code, "%d", (uint8_t)status.code);
    if (status.message)
        call->message = evhttp_encode_uri(status.message);
    if (status.details.size > 0) {
        size_t size = (status.details.size + 2) / 3 * 4 + 1;
        call->details = vn_heap_take(size);
        b64_ntop((const uint8_t *)status.details.data, status.details.size, call->details, size);
    }
    call->watcher = (vn_grpc_watcher){0};
    call->is_finished = true;
    respond(call);
}

static void refuse(vn_grpc_call *call, vn_grpc_code code, const char *message)
{
    vn_grpc_finish(call, (vn_grpc_status){.code = code, .message = message});
}

vn_grpc_call *vn_grpc_call_open(vn_grpc_connection *connection, int32_t stream_id)
{
    vn_grpc_call *call = vn_heap_take(sizeof *call);
    *call = (vn_grpc_call){
        .connection = connection,
        .stream_id = stream_id,
        .request = evbuffer_new(),
        .backlog = evbuffer_new(),
    };
    LIST_INSERT_HEAD(&connection->calls, call, link);
    return call;
}

void vn_grpc_call_set_path(vn_grpc_call *call, const char *path)
{
    (void)snprintf(call->path, sizeof call->path, "%s", path);
}

/* A stranger gets an answer: if the connection were dropped, clients would retry for minutes. */
void vn_grpc_call_admit(vn_grpc_call *call)
{
    call->method = call->connection->server->service.find(call->path);
    if (!call->connection->is_trusted)
        refuse(call, VN_GRPC_PERMISSION_DENIED,
               "This server takes calls only from the operating-system user that started it.");
    else if (!call->method)
        refuse(call, VN_GRPC_UNIMPLEMENTED,
               VN_FORMAT("Vonk does not support the call %s.", call->path));
}

/* The size of the request with its prefix, as far as the bytes so far tell. */
static size_t announced_size(const vn_grpc_call *call)
{
    uint8_t prefix[PREFIX_SIZE] = {0};
    evbuffer_copyout(call->request, prefix, sizeof prefix);
    uint32_t size;
    memcpy(&size, prefix + 1, sizeof size);
    return PREFIX_SIZE + (size_t)ntohl(size);
}

void vn_grpc_call_receive(vn_grpc_call *call, vn_bytes data)
{
    if (call->is_finished)
        return;
    evbuffer_add(call->request, data.data, data.size);
    size_t size = announced_size(call);
    if (size - PREFIX_SIZE > VN_GRPC_MAX_MESSAGE_SIZE)
        refuse(call, VN_GRPC_RESOURCE_EXHAUSTED,
               VN_FORMAT("The request is over the limit of %d bytes.", VN_GRPC_MAX_MESSAGE_SIZE));
    else if (evbuffer_get_length(call->request) > size)
        refuse(call, VN_GRPC_INTERNAL, "The request holds more than one message.");
}

void vn_grpc_call_dispatch(vn_grpc_call *call)
{
    if (call->is_finished)
        return;
    size_t size = evbuffer_get_length(call->request);
    const char *bytes = (const char *)evbuffer_pullup(call->request, -1);
    const vn_grpc_service *service = &call->connection->server->service;
    if (size < announced_size(call))
        refuse(call, VN_GRPC_INTERNAL, "The request ends before its message does.");
    else if (bytes[0] != 0)
        refuse(call, VN_GRPC_UNIMPLEMENTED, "Vonk does not support gRPC compression.");
    else
        service->handle(service->state, call->method, call,
                        (vn_bytes){bytes + PREFIX_SIZE, size - PREFIX_SIZE});
    evbuffer_drain(call->request, size);
}

void vn_grpc_call_close(vn_grpc_call *call)
{
    if (call->watcher.on_gone)
        call->watcher.on_gone(call->watcher.state);
    LIST_REMOVE(call, link);
    evbuffer_free(call->request);
    evbuffer_free(call->backlog);
    free(call->message);
    free(call->details);
    free(call);
}
