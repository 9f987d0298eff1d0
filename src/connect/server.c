/* connect/server.c - the event loop, from the first connection to the last session's end. */
#include "connect/server.h"

#include "connect/service.h"

#include <errno.h>
#include <event2/event.h>
#include <event2/thread.h>
#include <signal.h>
#include <stdio.h>

static void on_signal(VN_MAYBE_UNUSED int signal, VN_MAYBE_UNUSED short what, void *loop)
{
    event_base_loopbreak(loop);
}

static void on_tick(VN_MAYBE_UNUSED int socket, VN_MAYBE_UNUSED short what, void *service)
{
    vn_clients_sweep(service);
}

static void *run_loop(void *loop)
{
    event_base_dispatch(loop);
    return NULL;
}

static vn_status serve_until_signal(vn_service *service, int port, vn_error *err)
{
    struct event *terminate = evsignal_new(service->loop, SIGTERM, on_signal, service->loop);
    struct event *interrupt = evsignal_new(service->loop, SIGINT, on_signal, service->loop);
    struct event *tick = event_new(service->loop, -1, EV_PERSIST, on_tick, service);
    event_add(terminate, NULL);
    event_add(interrupt, NULL);
    event_add(tick, &(struct timeval){.tv_sec = 1});

    vn_grpc_server *server;
    vn_status status =
        vn_grpc_listen(service->loop, port, vn_service_routes(service), &server, err);
    if (status == VN_OK) {
        printf("Vonk is listening on sc://127.0.0.1:%d\n", vn_grpc_port(server));
        (void)fflush(stdout);

        /* Unpacking a deep request needs the stack of one of our own threads. */
        pthread_t thread;
        status = vn_thread_start(run_loop, service->loop, &thread, err);
        if (status == VN_OK)
            pthread_join(thread, NULL);
        vn_grpc_close(server);
    }

    event_free(tick);
    event_free(interrupt);
    event_free(terminate);
    return status;
}

vn_status vn_server_run(vn_engine *engine, const vn_server_options *options, vn_error *err)
{
    (void)signal(SIGPIPE, SIG_IGN);
    evthread_use_pthreads();
    vn_service service = {.engine = engine, .loop = event_base_new()};
    if (!service.loop)
        return VN_RAISE(err, SYSTEM, "start an event loop", strerror(errno));
    service.workers = vn_workers_create();

    vn_status status = serve_until_signal(&service, options->port, err);

    for (vn_client *at = LIST_FIRST(&service.clients); at; at = LIST_NEXT(at, link))
        vn_client_end(at);
    vn_workers_destroy(service.workers);
    vn_clients_sweep(&service);
    event_base_free(service.loop);
    return status;
}
