/* connect/grpc/grpc.h - a gRPC server for calls with one request and any number of responses.
 *
 * It speaks HTTP/2 without TLS on the loopback address, and only to processes of its own user.
 * Messages are opaque bytes. Everything here runs on the thread of one event loop. */
#ifndef VN_CONNECT_GRPC_GRPC_H
#define VN_CONNECT_GRPC_GRPC_H

#include "base/error.h"

struct event_base;

typedef struct vn_grpc_server vn_grpc_server;
typedef struct vn_grpc_call vn_grpc_call;

enum { VN_GRPC_MAX_MESSAGE_SIZE = 128 << 20 };

typedef enum {
    VN_GRPC_OK = 0,
    VN_GRPC_PERMISSION_DENIED = 7,
    VN_GRPC_RESOURCE_EXHAUSTED = 8,
    VN_GRPC_UNIMPLEMENTED = 12,
    VN_GRPC_INTERNAL = 13,
} vn_grpc_code;

typedef struct {
    vn_grpc_code code;
    const char *message; /* may be NULL */
    vn_bytes details;    /* a packed google.rpc.Status, or empty */
} vn_grpc_status;

typedef struct {
    void *state;

    /* What `handle` needs to know of the method at `path`, or NULL if there is none. */
    const void *(*find)(const char *path);

    /* Finishes the call, or watches it in order to finish it later. `request` is borrowed. */
    void (*handle)(void *state, const void *method, vn_grpc_call *call, vn_bytes request);
} vn_grpc_service;

/* Port 0 takes any free one. */
VN_MUST_USE vn_status vn_grpc_listen(struct event_base *loop, int port, vn_grpc_service service,
                                     vn_grpc_server **out, vn_error *err);
int vn_grpc_port(const vn_grpc_server *server);

/* Drops all connections. */
void vn_grpc_close(vn_grpc_server *server);

/* These callbacks come from inside the transport, and must not call back into it. */
typedef struct {
    void *state;
    void (*on_room)(void *state); /* vn_grpc_has_room has become true */
    void (*on_gone)(void *state); /* the client has left, and the call no longer exists */
} vn_grpc_watcher;

void vn_grpc_watch(vn_grpc_call *call, vn_grpc_watcher watcher);

/* False while the client has yet to take what was sent. */
bool vn_grpc_has_room(const vn_grpc_call *call);

/* Queues a copy of the message. */
void vn_grpc_send(vn_grpc_call *call, vn_bytes message);

/* The status follows the queued messages. The call must not be used again. */
void vn_grpc_finish(vn_grpc_call *call, vn_grpc_status status);

#endif
