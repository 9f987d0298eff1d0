/* connect/grpc/connection.h - what the transport's files share. */
#ifndef VN_CONNECT_GRPC_CONNECTION_H
#define VN_CONNECT_GRPC_CONNECTION_H

#include "connect/grpc/grpc.h"

#include <event2/buffer.h>
#include <nghttp2/nghttp2.h>
#include <sys/queue.h>

typedef struct vn_grpc_connection vn_grpc_connection;

struct vn_grpc_server {
    struct event_base *loop;
    struct evconnlistener *listener;
    struct event *resume_listening;
    vn_grpc_service service;
    int port;
    LIST_HEAD(, vn_grpc_connection) connections;
};

struct vn_grpc_connection {
    vn_grpc_server *server;
    struct bufferevent *socket;
    struct event *flush;
    nghttp2_session *http;
    bool is_trusted;
    LIST_HEAD(, vn_grpc_call) calls;
    LIST_ENTRY(vn_grpc_connection) link;
};

/* Takes over the socket. */
void vn_grpc_connection_open(vn_grpc_server *server, int socket);
void vn_grpc_connection_close(vn_grpc_connection *connection);

/* Has what nghttp2 holds written out, once control is back in the loop. */
void vn_grpc_connection_flush(vn_grpc_connection *connection);

/* The events of a call's stream, in their order. */
vn_grpc_call *vn_grpc_call_open(vn_grpc_connection *connection, int32_t stream_id);
void vn_grpc_call_set_path(vn_grpc_call *call, const char *path);
void vn_grpc_call_admit(vn_grpc_call *call);
void vn_grpc_call_receive(vn_grpc_call *call, vn_bytes data);
void vn_grpc_call_dispatch(vn_grpc_call *call);
void vn_grpc_call_write(vn_grpc_call *call, struct evbuffer *output, size_t size);
void vn_grpc_call_close(vn_grpc_call *call);

/* Whether a process of this one's user holds the other end of a loopback TCP connection. */
bool vn_peer_is_own_user(int socket);

#endif
