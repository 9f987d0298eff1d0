/* connect/server.h - the Spark Connect server. */
#ifndef VN_CONNECT_SERVER_H
#define VN_CONNECT_SERVER_H

#include "session/session.h"

typedef struct {
    int port; /* on 127.0.0.1; 0 takes any free one */
} vn_server_options;

/* Serves until SIGTERM or SIGINT, then cancels what is running and ends all sessions. Once it is
 * listening, it prints one line that ends in its sc:// address. */
VN_MUST_USE vn_status vn_server_run(vn_engine *engine, const vn_server_options *options,
                                    vn_error *err);

#endif
