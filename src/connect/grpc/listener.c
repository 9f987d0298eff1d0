/* connect/grpc/listener.c - the listening socket. */
#include "base/arena.h"
#include "connect/grpc/connection.h"

#include <errno.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <netinet/in.h>
#include <stdlib.h>

static void on_accept(VN_MAYBE_UNUSED struct evconnlistener *listener, int socket,
                      VN_MAYBE_UNUSED struct sockaddr *address, VN_MAYBE_UNUSED int address_size,
                      void *server)
{
    vn_grpc_connection_open(server, socket);
}

/* Out of file descriptors, most likely. Trying again at once would spin. */
static void on_accept_error(struct evconnlistener *listener, void *state)
{
    vn_grpc_server *server = state;
    evconnlistener_disable(listener);
    evtimer_add(server->resume_listening, &(struct timeval){.tv_usec = 100000});
}

static void on_resume(VN_MAYBE_UNUSED int socket, VN_MAYBE_UNUSED short what, void *listener)
{
    evconnlistener_enable(listener);
}

vn_status vn_grpc_listen(struct event_base *loop, int port, vn_grpc_service service,
                         vn_grpc_server **out, vn_error *err)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr = {htonl(INADDR_LOOPBACK)},
    };
    unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
    struct evconnlistener *listener = evconnlistener_new_bind(
        loop, NULL, NULL, options, SOMAXCONN, (struct sockaddr *)&address, sizeof address);
    if (!listener) {
        const char *cause = strerror(errno);
        return VN_RAISE(err, SYSTEM, VN_FORMAT("listen on 127.0.0.1:%d", port), cause);
    }
    getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address,
                &(socklen_t){sizeof address});

    vn_grpc_server *server = vn_heap_take(sizeof *server);
    *server = (vn_grpc_server){
        .loop = loop,
        .listener = listener,
        .resume_listening = evtimer_new(loop, on_resume, listener),
        .service = service,
        .port = ntohs(address.sin_port),
    };
    evconnlistener_set_error_cb(listener, on_accept_error);
    evconnlistener_set_cb(listener, on_accept, server);
    *out = server;
    return VN_OK;
}

int vn_grpc_port(const vn_grpc_server *server)
{
    return server->port;
}

void vn_grpc_close(vn_grpc_server *server)
{
    while (!LIST_EMPTY(&server->connections))
        vn_grpc_connection_close(LIST_FIRST(&server->connections));
    event_free(server->resume_listening);
    evconnlistener_free(server->listener);
    free(server);
}
