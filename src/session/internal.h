/* session/internal.h - the structs that this folder's files share. */
#ifndef VN_SESSION_INTERNAL_H
#define VN_SESSION_INTERNAL_H

#include "catalog/catalog.h"
#include "session/session.h"

struct vn_engine {
    vn_arena *arena;
    const vn_settings *settings;
    vn_budget budget;
    vn_pool *pool;
};

struct vn_session {
    vn_arena *arena;
    vn_engine *engine;
    vn_catalog *catalog;
    pthread_mutex_t lock; /* guards `settings` */
    vn_settings *settings;
};

struct vn_query {
    vn_arena *arena; /* apart from the context's, which a view may keep for much longer */
    vn_session *session;
    vn_context context;
    vn_error error;
    const vn_node *parsed;
    const vn_node *analyzed;
    const vn_node *optimized; /* these two are made when first needed */
    const vn_node *physical;
    atomic_bool is_cancelled;
    vn_metrics metrics;
};

/* The kernels that spark.vonk.simd.level allows on this processor, or NULL if it names no level. */
const vn_kernels *vn_kernels_named(const char *level);

/* Carries a command out, and gives its result as a local relation. */
VN_MUST_USE vn_status vn_run_command(vn_query *query, const vn_node *command, const vn_node **out);

#endif
