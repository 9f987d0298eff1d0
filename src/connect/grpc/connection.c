/* connect/grpc/connection.c - one HTTP/2 connection: between a socket, nghttp2 and the calls. */
#include "connect/grpc/connection.h"

#include "base/arena.h"

#include <event2/bufferevent.h>
#include <event2/event.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>

enum {
    FRAME_HEADER_SIZE = 9,
    MAX_CALLS = 1024,          /* at once; a client queues any more */
    RECEIVE_WINDOW = 16 << 20, /* wide, since requests are taken as fast as they come */
    OUTPUT_LIMIT = 512 << 10,  /* nghttp2 waits while this much is on its way to the socket */
};

static struct evbuffer *output_of(const vn_grpc_connection *connection)
{
    return bufferevent_get_output(connection->socket);
}

static ssize_t write_frames(VN_MAYBE_UNUSED nghttp2_session *http, const uint8_t *data, size_t size,
                            VN_MAYBE_UNUSED int flags, void *connection)
{
    if (evbuffer_get_length(output_of(connection)) >= OUTPUT_LIMIT)
        return NGHTTP2_ERR_WOULDBLOCK;
    evbuffer_add(output_of(connection), data, size);
    return (ssize_t)size;
}

static int write_data(VN_MAYBE_UNUSED nghttp2_session *http, VN_MAYBE_UNUSED nghttp2_frame *frame,
                      const uint8_t *header, size_t size, nghttp2_data_source *source,
                      void *connection)
{
    if (evbuffer_get_length(output_of(connection)) >= OUTPUT_LIMIT)
        return NGHTTP2_ERR_WOULDBLOCK;
    evbuffer_add(output_of(connection), header, FRAME_HEADER_SIZE);
    vn_grpc_call_write(source->ptr, output_of(connection), size);
    return 0;
}

static bool starts_request(const nghttp2_frame *frame)
{
    return frame->hd.type == NGHTTP2_HEADERS && frame->headers.cat == NGHTTP2_HCAT_REQUEST;
}

static int on_begin_headers(nghttp2_session *http, const nghttp2_frame *frame, void *connection)
{
    int32_t stream_id = frame->hd.stream_id;
    if (starts_request(frame))
        nghttp2_session_set_stream_user_data(http, stream_id,
                                             vn_grpc_call_open(connection, stream_id));
    return 0;
}

static int on_header(nghttp2_session *http, const nghttp2_frame *frame, const uint8_t *name,
                     VN_MAYBE_UNUSED size_t name_size, const uint8_t *value,
                     VN_MAYBE_UNUSED size_t value_size, VN_MAYBE_UNUSED uint8_t flags,
                     VN_MAYBE_UNUSED void *connection)
{
    vn_grpc_call *call = nghttp2_session_get_stream_user_data(http, frame->hd.stream_id);
    if (call && strcmp((const char *)name, ":path") == 0)
        vn_grpc_call_set_path(call, (const char *)value);
    return 0;
}

static int on_data(nghttp2_session *http, VN_MAYBE_UNUSED uint8_t flags, int32_t stream_id,
                   const uint8_t *data, size_t size, VN_MAYBE_UNUSED void *connection)
{
    vn_grpc_call *call = nghttp2_session_get_stream_user_data(http, stream_id);
    if (call)
        vn_grpc_call_receive(call, (vn_bytes){(const char *)data, size});
    return 0;
}

static int on_frame(nghttp2_session *http, const nghttp2_frame *frame,
                    VN_MAYBE_UNUSED void *connection)
{
    vn_grpc_call *call = nghttp2_session_get_stream_user_data(http, frame->hd.stream_id);
    if (!call || (frame->hd.type != NGHTTP2_HEADERS && frame->hd.type != NGHTTP2_DATA))
        return 0;
    if (starts_request(frame))
        vn_grpc_call_admit(call);
    if (frame->hd.flags & NGHTTP2_FLAG_END_STREAM)
        vn_grpc_call_dispatch(call);
    return 0;
}

static int on_stream_close(nghttp2_session *http, int32_t stream_id,
                           VN_MAYBE_UNUSED uint32_t error_code, VN_MAYBE_UNUSED void *connection)
{
    vn_grpc_call *call = nghttp2_session_get_stream_user_data(http, stream_id);
    if (call)
        vn_grpc_call_close(call);
    return 0;
}

static void start_http(vn_grpc_connection *connection)
{
    nghttp2_session_callbacks *callbacks;
    nghttp2_session_callbacks_new(&callbacks);
    nghttp2_session_callbacks_set_send_callback(callbacks, write_frames);
    nghttp2_session_callbacks_set_send_data_callback(callbacks, write_data);
    nghttp2_session_callbacks_set_on_begin_headers_callback(callbacks, on_begin_headers);
    nghttp2_session_callbacks_set_on_header_callback(callbacks, on_header);
    nghttp2_session_callbacks_set_on_data_chunk_recv_callback(callbacks, on_data);
    nghttp2_session_callbacks_set_on_frame_recv_callback(callbacks, on_frame);
    nghttp2_session_callbacks_set_on_stream_close_callback(callbacks, on_stream_close);

    nghttp2_option *options;
    nghttp2_option_new(&options);
    nghttp2_option_set_no_closed_streams(options, true);
    nghttp2_session_server_new2(&connection->http, callbacks, connection, options);
    nghttp2_option_del(options);
    nghttp2_session_callbacks_del(callbacks);

    const nghttp2_settings_entry settings[] = {
        {NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, MAX_CALLS},
        {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, RECEIVE_WINDOW},
    };
    nghttp2_submit_settings(connection->http, NGHTTP2_FLAG_NONE, settings, VN_COUNT_OF(settings));
    nghttp2_session_set_local_window_size(connection->http, NGHTTP2_FLAG_NONE, 0, RECEIVE_WINDOW);
}

static void flush_now(vn_grpc_connection *connection)
{
    nghttp2_session *http = connection->http;
    bool has_failed = nghttp2_session_send(http) != 0;
    bool is_over = !nghttp2_session_want_read(http) && !nghttp2_session_want_write(http) &&
                   evbuffer_get_length(output_of(connection)) == 0;
    if (has_failed || is_over)
        vn_grpc_connection_close(connection);
}

static void on_flush(VN_MAYBE_UNUSED int socket, VN_MAYBE_UNUSED short what, void *connection)
{
    flush_now(connection);
}

static void on_written(VN_MAYBE_UNUSED struct bufferevent *socket, void *connection)
{
    flush_now(connection);
}

static void on_readable(struct bufferevent *socket, void *state)
{
    vn_grpc_connection *connection = state;
    struct evbuffer *input = bufferevent_get_input(socket);
    size_t size = evbuffer_get_length(input);
    if (nghttp2_session_mem_recv(connection->http, evbuffer_pullup(input, -1), size) < 0) {
        vn_grpc_connection_close(connection);
        return;
    }
    evbuffer_drain(input, size);
    flush_now(connection);
}

static void on_hang_up(VN_MAYBE_UNUSED struct bufferevent *socket, VN_MAYBE_UNUSED short what,
                       void *connection)
{
    vn_grpc_connection_close(connection);
}

void vn_grpc_connection_open(vn_grpc_server *server, int socket)
{
    /* Without this, a small response can wait 40 ms for the client's delayed acknowledgement. */
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){true}, sizeof(int));

    vn_grpc_connection *connection = vn_heap_take(sizeof *connection);
    *connection = (vn_grpc_connection){
        .server = server,
        .socket = bufferevent_socket_new(server->loop, socket, BEV_OPT_CLOSE_ON_FREE),
        .flush = event_new(server->loop, -1, 0, on_flush, connection),
        .is_trusted = vn_peer_is_own_user(socket),
    };
    LIST_INSERT_HEAD(&server->connections, connection, link);
    start_http(connection);
    bufferevent_set_max_single_write(connection->socket, OUTPUT_LIMIT);
    bufferevent_setcb(connection->socket, on_readable, on_written, on_hang_up, connection);
    bufferevent_enable(connection->socket, EV_READ | EV_WRITE);
    vn_grpc_connection_flush(connection);
}

void vn_grpc_connection_flush(vn_grpc_connection *connection)
{
    event_active(connection->flush, 0, 0);
}

void vn_grpc_connection_close(vn_grpc_connection *connection)
{
    nghttp2_session_del(connection->http);
    while (!LIST_EMPTY(&connection->calls))
        vn_grpc_call_close(LIST_FIRST(&connection->calls));
    LIST_REMOVE(connection, link);
    event_free(connection->flush);
    bufferevent_free(connection->socket);
    free(connection);
}
