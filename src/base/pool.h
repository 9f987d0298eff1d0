/* base/pool.h - the fixed set of threads that does all queries' work.
 *
 * A job is a numbered range of tasks. Threads take one task at a time, from each running job in
 * turn, so a short query never waits for more than one task of a long one. */
#ifndef VN_BASE_POOL_H
#define VN_BASE_POOL_H

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct vn_pool vn_pool;

typedef struct {
    size_t index;
    size_t worker;                /* below vn_pool_size; unique among a job's running tasks */
    const atomic_size_t *horizon; /* tasks from this index on are no longer wanted */
    vn_error *err;
} vn_task;

typedef struct {
    size_t n_tasks;
    void *state;
    vn_status (*run)(void *state, const vn_task *task);

    /* Optional. Runs on the caller's thread for each finished task, in order. VN_STOP ends the
     * job without an error, even if a later task has failed. */
    vn_status (*retire)(void *state, size_t index, vn_error *err);

    /* When not zero, at most this many tasks are started and not yet retired. */
    size_t window;
} vn_job;

VN_MUST_USE vn_status vn_pool_create(size_t n_threads, vn_pool **out, vn_error *err);
void vn_pool_destroy(vn_pool *pool);
size_t vn_pool_size(const vn_pool *pool);

/* Returns when no task is running any more, with the error of the first task, by index, that
 * failed. A lone task runs on the caller's thread. Tasks must not start jobs. */
VN_MUST_USE vn_status vn_pool_run(vn_pool *pool, const vn_job *job, vn_error *err);

/* A long task polls this, and may return early. */
static inline bool vn_task_is_abandoned(const vn_task *task)
{
    return task->index >= atomic_load_explicit(task->horizon, memory_order_relaxed);
}

/* Starts a thread whose stack is deep enough for any tree within the limits. Every thread that
 * parses, plans or evaluates must come from here. */
VN_MUST_USE vn_status vn_thread_start(void *(*run)(void *), void *argument, pthread_t *out,
                                      vn_error *err);

#endif
