/* connect/workers.c - a growing set of threads, each idle or with one job. */
#include "connect/workers.h"

#include "base/arena.h"
#include "base/idle.h"
#include "base/pool.h"

#include <semaphore.h>

enum { MAX_WORKERS = 1024 };

typedef struct {
    pthread_t thread;
    sem_t has_job;
    atomic_bool is_busy;
    void (*job)(void *);
    void *argument;
} worker;

struct vn_workers {
    vn_arena *arena;
    size_t count;
    worker *all[MAX_WORKERS];
};

static void wait_for_job(worker *self)
{
    struct timespec deadline = vn_idle_deadline();
    if (sem_timedwait(&self->has_job, &deadline) == 0)
        return;
    vn_return_thread_memory();
    while (sem_wait(&self->has_job) != 0)
        continue; /* a signal */
}

/* Ends when it is woken without a job. */
static void *work(void *state)
{
    worker *self = state;
    for (;;) {
        wait_for_job(self);
        if (!atomic_load(&self->is_busy))
            return NULL;
        self->job(self->argument);
        atomic_store(&self->is_busy, false);
    }
}

vn_workers *vn_workers_create(void)
{
    vn_arena *arena = vn_arena_create(NULL);
    vn_workers *workers = VN_NEW(arena, vn_workers);
    workers->arena = arena;
    return workers;
}

void vn_workers_destroy(vn_workers *workers)
{
    for (size_t i = 0; i < workers->count; i++) {
        sem_post(&workers->all[i]->has_job);
        pthread_join(workers->all[i]->thread, NULL);
    }
    vn_arena_destroy(workers->arena);
}

/* The oldest idle thread is the likeliest to be in cache. */
static vn_status find_idle(vn_workers *workers, worker **out, vn_error *err)
{
    for (size_t i = 0; i < workers->count; i++) {
        *out = workers->all[i];
        if (!atomic_load(&(*out)->is_busy))
            return VN_OK;
    }
    if (workers->count == MAX_WORKERS)
        return VN_RAISE(err, LIMIT_EXCEEDED, "the queries that run at once",
                        VN_FORMAT("%d", MAX_WORKERS));
    *out = VN_NEW(workers->arena, worker);
    sem_init(&(*out)->has_job, false, 0);
    VN_TRY(vn_thread_start(work, *out, &(*out)->thread, err));
    workers->all[workers->count++] = *out;
    return VN_OK;
}

vn_status vn_workers_start(vn_workers *workers, void (*job)(void *), void *argument, vn_error *err)
{
    worker *idle = NULL;
    VN_TRY(find_idle(workers, &idle, err));
    idle->job = job;
    idle->argument = argument;
    atomic_store(&idle->is_busy, true);
    sem_post(&idle->has_job);
    return VN_OK;
}
