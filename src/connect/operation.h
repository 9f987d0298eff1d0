/* connect/operation.h - a request that is worked out on a thread of its own.
 *
 * The worker queues responses, and waits when it is too far ahead. The event loop passes them to
 * the client's call, and keeps the latest until they are released, so that a client whose
 * connection broke can go on where it was. A query that nobody comes back for is cancelled. */
#ifndef VN_CONNECT_OPERATION_H
#define VN_CONNECT_OPERATION_H

#include "connect/service.h"

/* Runs on the worker. The request's message lasts as long as the query's arena. */
typedef vn_status vn_work(vn_operation *operation, vn_query *query, const void *request);

typedef struct {
    vn_work *work;
    const char *id; /* NULL for one that clients cannot refer to */
    vn_names tags;
    bool is_reattachable;
} vn_operation_options;

/* For the event loop. */

/* Takes over the request's call, and its arena, in which the caller allocates no more. */
VN_MUST_USE vn_status vn_operation_start(const vn_request *request, vn_operation_options options);

vn_operation *vn_operation_first(const vn_client *client);
vn_operation *vn_operation_next(const vn_operation *operation);
vn_operation *vn_operation_find(const vn_client *client, const char *id);

/* Goes on in another call, after the response of that id, or from the start if it is NULL. */
VN_MUST_USE vn_status vn_operation_reattach(vn_operation *operation, vn_grpc_call *call,
                                            const char *response_id, vn_error *err);

/* Forgets the responses up to and including this one. */
void vn_operation_release_until(vn_operation *operation, const char *response_id);

/* Cancels the operation, and forgets it once it has ended. */
void vn_operation_release(vn_operation *operation);

/* False if it has already ended or been cancelled. */
bool vn_operation_cancel(vn_operation *operation);

void vn_operations_sweep(vn_client *client, int64_t now_nanos);

/* For either thread. */
const vn_operation_options *vn_operation_describe(const vn_operation *operation);

/* For the worker. Fills in the response's ids and queues it. Fails once cancelled. */
VN_MUST_USE vn_status vn_operation_respond(vn_operation *operation, ProtobufCMessage *response,
                                           vn_error *err);

#endif
