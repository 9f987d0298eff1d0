/* plan/context.h - what every phase of one query is given. One thread uses it at a time. */
#ifndef VN_PLAN_CONTEXT_H
#define VN_PLAN_CONTEXT_H

#include "base/pool.h"
#include "plan/node.h"

typedef struct {
    vn_arena *arena; /* holds the query's trees */
    vn_environment environment;
    vn_pool *pool;
    vn_column_id last_id;
    struct vn_estimator *estimator; /* made on first use */
    vn_error *err;
} vn_context;

static inline vn_column_id vn_column_id_new(vn_context *context)
{
    return ++context->last_id;
}

#endif
