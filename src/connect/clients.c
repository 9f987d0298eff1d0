/* connect/clients.c - the life of sessions. One starts with the first request that names it. */
#include "base/clock.h"
#include "base/text.h"
#include "connect/operation.h"

static const int64_t IDLE_TIMEOUT_NANOS = INT64_C(3600) * 1000000000; /* as Spark's */

vn_status vn_uuid_check(const char *id, vn_error *err)
{
    uuid_t parsed;
    return uuid_parse(id, parsed) == 0 ? VN_OK : VN_RAISE(err, HANDLE_FORMAT, id);
}

void vn_uuid_new(char out[UUID_STR_LEN])
{
    uuid_t id;
    uuid_generate_random(id);
    uuid_unparse_lower(id, out);
}

static vn_client *find_client(const vn_service *service, const char *user_id, const char *id)
{
    for (vn_client *at = LIST_FIRST(&service->clients); at; at = LIST_NEXT(at, link)) {
        if (at->session && strcmp(at->session_id, id) == 0 && strcmp(at->user_id, user_id) == 0)
            return at;
    }
    return NULL;
}

static vn_client *start_client(vn_service *service, const char *user_id, const char *session_id)
{
    vn_arena *arena = vn_arena_create(NULL);
    vn_client *client = VN_NEW(arena, vn_client);
    *client = (vn_client){
        .arena = arena,
        .user_id = vn_string_copy(arena, vn_bytes_of(user_id)),
        .session_id = vn_string_copy(arena, vn_bytes_of(session_id)),
        .session = vn_session_create(service->engine),
    };
    vn_uuid_new(client->server_session_id);
    LIST_INSERT_HEAD(&service->clients, client, link);
    return client;
}

/* Empty when the field is absent, or when this kind of request has none. */
static const char *text_field(const ProtobufCMessage *message, const char *name)
{
    const char *const *field = vn_message_field(message, name);
    return field && *field ? *field : "";
}

vn_status vn_client_identify(vn_request *request, bool may_start)
{
    const Pb__UserContext *const *user = vn_message_field(request->message, "user_context");
    const char *user_id = *user ? (*user)->user_id : "";
    const char *id = text_field(request->message, "session_id");
    const char *expected = text_field(request->message, "client_observed_server_side_session_id");
    VN_TRY(vn_uuid_check(id, request->err));

    /* Starting afresh in silence would run the request without the client's views and settings. */
    vn_client *client = find_client(request->service, user_id, id);
    if (*expected && (client ? strcmp(expected, client->server_session_id) != 0 : may_start))
        return VN_RAISE(request->err, SESSION_CHANGED, id);

    if (!client && may_start)
        client = start_client(request->service, user_id, id);
    if (client)
        client->last_used_nanos = vn_monotonic_nanos();
    request->session_id = id;
    request->client = client;
    return VN_OK;
}

void vn_client_end(vn_client *client)
{
    if (!client->session)
        return;
    for (vn_operation *at = vn_operation_first(client); at; at = vn_operation_next(at))
        vn_operation_release(at);
    vn_session_destroy(client->session);
    client->session = NULL;
}

vn_status vn_handle_release_session(const vn_request *request)
{
    if (request->client)
        vn_client_end(request->client);
    Pb__ReleaseSessionResponse response = PB__RELEASE_SESSION_RESPONSE__INIT;
    vn_reply(request, &response.base);
    return VN_OK;
}

static void sweep_client(vn_client *client, int64_t now)
{
    if (!LIST_EMPTY(&client->operations))
        client->last_used_nanos = now;
    vn_operations_sweep(client, now);
    if (now - client->last_used_nanos > IDLE_TIMEOUT_NANOS)
        vn_client_end(client);
    if (!client->session && LIST_EMPTY(&client->operations)) {
        LIST_REMOVE(client, link);
        vn_arena_destroy(client->arena);
    }
}

void vn_clients_sweep(vn_service *service)
{
    int64_t now = vn_monotonic_nanos();
    for (vn_client *at = LIST_FIRST(&service->clients), *next; at; at = next) {
        next = LIST_NEXT(at, link);
        sweep_client(at, now);
    }
}
