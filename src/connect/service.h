/* connect/service.h - Spark Connect's calls, and the sessions that they are made in.
 *
 * All of this belongs to the event loop's thread. Only operations cross to other threads. */
#ifndef VN_CONNECT_SERVICE_H
#define VN_CONNECT_SERVICE_H

#include "connect/grpc/grpc.h"
#include "connect/message.h"
#include "connect/workers.h"
#include "session/session.h"

#include <sys/queue.h>
#include <uuid/uuid.h>

typedef struct vn_operation vn_operation;

/* A session as its client knows it. */
typedef struct vn_client {
    vn_arena *arena;
    const char *user_id;
    const char *session_id;
    char server_session_id[UUID_STR_LEN]; /* tells it from an earlier session of the same id */
    vn_session *session;                  /* NULL once it has ended */
    int64_t last_used_nanos;
    LIST_HEAD(, vn_operation) operations;
    struct vn_error_log *errors;
    LIST_ENTRY(vn_client) link;
} vn_client;

typedef struct {
    vn_engine *engine;
    struct event_base *loop;
    vn_workers *workers;
    LIST_HEAD(, vn_client) clients;
} vn_service;

typedef struct {
    vn_service *service;
    vn_grpc_call *call;
    vn_arena *arena;
    const void *message;
    const char *session_id;
    vn_client *client; /* NULL if there is no such session and the call does not start one */
    vn_error *err;
} vn_request;

vn_grpc_service vn_service_routes(vn_service *service);

/* A handler replies, hands the call to an operation, or fails and leaves the call to its caller. */
typedef vn_status vn_handler(const vn_request *request);

vn_handler vn_handle_execute_plan;
vn_handler vn_handle_analyze_plan;
vn_handler vn_handle_config;
vn_handler vn_handle_reattach_execute;
vn_handler vn_handle_release_execute;
vn_handler vn_handle_interrupt;
vn_handler vn_handle_release_session;
vn_handler vn_handle_fetch_error_details;

/* Fills in the fields that every response has, and ends the call with it. */
void vn_reply(const vn_request *request, ProtobufCMessage *response);
void vn_response_sign(ProtobufCMessage *response, const vn_client *client);

/* Ends a call with an error as Spark's clients expect it. `client` may be NULL. */
void vn_call_fail(vn_grpc_call *call, vn_client *client, const vn_error *err);

/* Sets the request's session_id and client. */
VN_MUST_USE vn_status vn_client_identify(vn_request *request, bool may_start);

/* Cancels the session's operations. The next sweep after the last of them frees the client. */
void vn_client_end(vn_client *client);

/* Ends sessions and operations that have been left alone for too long. */
void vn_clients_sweep(vn_service *service);

/* Checks an id that a client made up. */
VN_MUST_USE vn_status vn_uuid_check(const char *id, vn_error *err);
void vn_uuid_new(char out[UUID_STR_LEN]);

#endif
