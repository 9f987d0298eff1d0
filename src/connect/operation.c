/* connect/operation.c - the queue of responses between a worker and the event loop. */
#include "connect/operation.h"

#include "base/clock.h"
#include "base/text.h"

#include <event2/event.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WAKE_SIZE = 64 << 10,    /* less than this waits for the end, to go out in one write */
    UNSENT_LIMIT = 2 << 20,  /* the worker waits while more than this is queued */
    REPLAY_LIMIT = 32 << 20, /* of what was sent; more than a connection has under way */
    RESPONSE_ID_SIZE = 24,
};

/* How long an operation without a call runs on, and how long its end can then be asked for. */
static const int64_t GRACE_NANOS = INT64_C(3) * 1000000000;
static const int64_t MEMORY_NANOS = INT64_C(300) * 1000000000;

typedef struct response {
    STAILQ_ENTRY(response) link;
    uint64_t number; /* from 1; in decimal, it is the response's id */
    size_t size;
    uint8_t bytes[];
} response;

typedef struct {
    STAILQ_HEAD(, response) items;
    size_t size;
} response_queue;

struct vn_operation {
    /* These do not change. */
    vn_arena *arena;
    vn_client *client;
    vn_operation_options options;
    const void *request;
    struct event *wake;

    /* The event loop's. */
    vn_grpc_call *call;
    int64_t detached_nanos;
    bool is_kept;        /* for a client that may come back */
    response_queue sent; /* and not yet released */
    uint64_t last_sent;
    LIST_ENTRY(vn_operation) link;

    /* The worker's, until it is done. */
    uint64_t n_responses;
    vn_status status;
    vn_error err;

    /* Under the lock. */
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    response_queue unsent;
    vn_query *query; /* NULL once the worker is done */
    bool is_cancelled;
};

static void push(response_queue *queue, response *item)
{
    STAILQ_INSERT_TAIL(&queue->items, item, link);
    queue->size += item->size;
}

static response *pop(response_queue *queue)
{
    response *first = STAILQ_FIRST(&queue->items);
    STAILQ_REMOVE_HEAD(&queue->items, link);
    queue->size -= first->size;
    return first;
}

static void drop_until(response_queue *queue, uint64_t number)
{
    while (queue->size > 0 && STAILQ_FIRST(&queue->items)->number <= number)
        free(pop(queue));
}

static void wake_loop(void *state)
{
    vn_operation *operation = state;
    event_active(operation->wake, 0, 0);
}

/* The worker's side. */

static response *pack(vn_operation *operation, ProtobufCMessage *message)
{
    uint64_t number = ++operation->n_responses;
    char id[RESPONSE_ID_SIZE];
    (void)snprintf(id, sizeof id, "%" PRIu64, number);
    vn_response_sign(message, operation->client);
    Pb__ExecutePlanResponse numbered;
    if (message->descriptor == &pb__execute_plan_response__descriptor) {
        numbered = *(Pb__ExecutePlanResponse *)message;
        numbered.operation_id = operation->options.id;
        numbered.response_id = id;
        message = &numbered.base;
    }

    response *packed = vn_heap_take(sizeof *packed + protobuf_c_message_get_packed_size(message));
    packed->number = number;
    packed->size = protobuf_c_message_pack(message, packed->bytes);
    return packed;
}

vn_status vn_operation_respond(vn_operation *operation, ProtobufCMessage *message, vn_error *err)
{
    response *packed = pack(operation, message);
    pthread_mutex_lock(&operation->lock);
    while (operation->unsent.size > UNSENT_LIMIT && !operation->is_cancelled)
        pthread_cond_wait(&operation->has_room, &operation->lock);
    bool is_cancelled = operation->is_cancelled;
    if (is_cancelled)
        free(packed);
    else
        push(&operation->unsent, packed);
    if (operation->unsent.size >= WAKE_SIZE)
        wake_loop(operation);
    pthread_mutex_unlock(&operation->lock);
    return is_cancelled ? VN_RAISE(err, CANCELLED) : VN_OK;
}

static void run(void *state)
{
    vn_operation *operation = state;
    vn_query *query = operation->query;
    operation->status = operation->options.work(operation, query, operation->request);
    if (operation->status != VN_OK)
        operation->err = *vn_query_context(query)->err;

    pthread_mutex_lock(&operation->lock);
    operation->query = NULL;
    wake_loop(operation);
    pthread_mutex_unlock(&operation->lock); /* from here on, the loop may free the operation */
    vn_query_destroy(query);
}

/* The event loop's side. */

static void destroy(vn_operation *operation)
{
    LIST_REMOVE(operation, link);
    event_free(operation->wake);
    drop_until(&operation->sent, UINT64_MAX);
    drop_until(&operation->unsent, UINT64_MAX);
    pthread_cond_destroy(&operation->has_room);
    pthread_mutex_destroy(&operation->lock);
    vn_arena_destroy(operation->arena);
}

static void send_response(vn_grpc_call *call, const response *item)
{
    vn_grpc_send(call, (vn_bytes){(const char *)item->bytes, item->size});
}

static void send_queued(vn_operation *operation)
{
    size_t replay_limit = operation->is_kept ? REPLAY_LIMIT : 0;
    while (operation->call && operation->unsent.size > 0 && vn_grpc_has_room(operation->call)) {
        while (operation->sent.size > replay_limit)
            free(pop(&operation->sent));
        response *next = pop(&operation->unsent);
        send_response(operation->call, next);
        operation->last_sent = next->number;
        push(&operation->sent, next);
    }
}

static void detach(vn_operation *operation)
{
    operation->call = NULL;
    operation->detached_nanos = vn_monotonic_nanos();
}

/* Does what has become possible, which may be to free the operation. */
static void advance(vn_operation *operation)
{
    pthread_mutex_lock(&operation->lock);
    send_queued(operation);
    pthread_cond_signal(&operation->has_room);
    bool is_done = !operation->query;
    bool is_all_sent = operation->unsent.size == 0;
    pthread_mutex_unlock(&operation->lock);

    if (is_done && is_all_sent && operation->call) {
        if (operation->status == VN_OK)
            vn_grpc_finish(operation->call, (vn_grpc_status){.code = VN_GRPC_OK});
        else
            vn_call_fail(operation->call, operation->client, &operation->err);
        detach(operation);
    }
    if (is_done && !operation->call && !operation->is_kept)
        destroy(operation);
}

static void on_wake(VN_MAYBE_UNUSED int socket, VN_MAYBE_UNUSED short what, void *operation)
{
    advance(operation);
}

static void on_client_gone(void *state)
{
    vn_operation *operation = state;
    detach(operation);
    if (!operation->is_kept)
        vn_operation_release(operation);
}

static void attach(vn_operation *operation, vn_grpc_call *call)
{
    operation->call = call;
    vn_grpc_watch(call,
                  (vn_grpc_watcher){operation, .on_room = wake_loop, .on_gone = on_client_gone});
}

static vn_operation_options copy_options(vn_arena *arena, vn_operation_options options)
{
    vn_names tags = {0};
    VN_FOR_EACH (tag, options.tags)
        VN_PUSH(arena, &tags, vn_string_copy(arena, vn_bytes_of(tag)));
    options.tags = tags;
    options.id = options.id ? vn_string_copy(arena, vn_bytes_of(options.id)) : NULL;
    return options;
}

vn_status vn_operation_start(const vn_request *request, vn_operation_options options)
{
    vn_query *query = vn_query_create(request->client->session);
    vn_arena_hold(vn_query_context(query)->arena, request->arena); /* plans borrow its text */

    vn_arena *arena = vn_arena_create(NULL);
    vn_operation *operation = VN_NEW(arena, vn_operation);
    *operation = (vn_operation){
        .arena = arena,
        .client = request->client,
        .options = copy_options(arena, options),
        .request = request->message,
        .wake = event_new(request->service->loop, -1, 0, on_wake, operation),
        .is_kept = options.is_reattachable,
        .sent.items = STAILQ_HEAD_INITIALIZER(operation->sent.items),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_room = PTHREAD_COND_INITIALIZER,
        .unsent.items = STAILQ_HEAD_INITIALIZER(operation->unsent.items),
        .query = query,
    };
    LIST_INSERT_HEAD(&request->client->operations, operation, link);

    if (vn_workers_start(request->service->workers, run, operation, request->err) != VN_OK) {
        vn_query_destroy(query);
        destroy(operation);
        return VN_FAILED;
    }
    attach(operation, request->call);
    return VN_OK;
}

vn_operation *vn_operation_first(const vn_client *client)
{
    return LIST_FIRST(&client->operations);
}

vn_operation *vn_operation_next(const vn_operation *operation)
{
    return LIST_NEXT(operation, link);
}

const vn_operation_options *vn_operation_describe(const vn_operation *operation)
{
    return &operation->options;
}

/* Zero for an id that was never given out. */
static uint64_t number_of(const vn_operation *operation, const char *response_id)
{
    char *rest;
    uint64_t number = strtoull(response_id, &rest, 10);
    return *rest == '\0' && number <= operation->last_sent ? number : 0;
}

vn_status vn_operation_reattach(vn_operation *operation, vn_grpc_call *call,
                                const char *response_id, vn_error *err)
{
    if (!operation->options.is_reattachable)
        return VN_RAISE(err, CURSOR_NOT_REATTACHABLE);
    uint64_t seen = response_id ? number_of(operation, response_id) : 0;
    const response *oldest = STAILQ_FIRST(&operation->sent.items);
    uint64_t last_dropped = oldest ? oldest->number - 1 : operation->last_sent;
    if (seen < last_dropped || (response_id && seen == 0))
        return VN_RAISE(err, CURSOR_NOT_AVAILABLE, VN_FORMAT("%" PRIu64, seen + 1),
                        response_id ? response_id : "");

    if (operation->call) {
        vn_error replaced;
        vn_error_fill(&replaced, VN_ERROR_CURSOR_DISCONNECTED, NULL);
        vn_call_fail(operation->call, NULL, &replaced);
    }
    attach(operation, call);
    drop_until(&operation->sent, seen);
    for (response *at = STAILQ_FIRST(&operation->sent.items); at; at = STAILQ_NEXT(at, link))
        send_response(call, at);
    wake_loop(operation);
    return VN_OK;
}

void vn_operation_release_until(vn_operation *operation, const char *response_id)
{
    drop_until(&operation->sent, number_of(operation, response_id));
}

void vn_operation_release(vn_operation *operation)
{
    operation->is_kept = false;
    vn_operation_cancel(operation);
    wake_loop(operation);
}

bool vn_operation_cancel(vn_operation *operation)
{
    pthread_mutex_lock(&operation->lock);
    bool is_running = operation->query && !operation->is_cancelled;
    if (is_running) {
        operation->is_cancelled = true;
        vn_query_cancel(operation->query);
        pthread_cond_signal(&operation->has_room);
    }
    pthread_mutex_unlock(&operation->lock);
    return is_running;
}

void vn_operations_sweep(vn_client *client, int64_t now_nanos)
{
    for (vn_operation *at = vn_operation_first(client), *next; at; at = next) {
        next = vn_operation_next(at);
        int64_t alone_nanos = at->call ? 0 : now_nanos - at->detached_nanos;
        if (alone_nanos > GRACE_NANOS)
            vn_operation_cancel(at);
        if (alone_nanos > MEMORY_NANOS)
            at->is_kept = false;
        advance(at);
    }
}
