/* base/pool.c - one lock guards the queue of jobs. Tasks take milliseconds, so it is quiet. */
#include "base/pool.h"

#include "base/idle.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { STACK_SIZE = 64 << 20 }; /* address space; only what is touched is memory */

typedef struct running_job {
    const vn_job *job;
    size_t n_started;
    size_t n_running;
    size_t n_retired;
    atomic_size_t horizon; /* n_tasks, or the first task that failed, or 0 once stopped */
    bool *finished;
    vn_error error; /* of the task at the horizon */
    pthread_cond_t progress;
    TAILQ_ENTRY(running_job) link;
} running_job;

typedef struct {
    vn_pool *pool;
    pthread_t thread;
} worker;

struct vn_pool {
    pthread_mutex_t lock;
    pthread_cond_t work;
    TAILQ_HEAD(, running_job) jobs;
    bool closing;
    size_t n_workers;
    worker workers[];
};

vn_status vn_thread_start(void *(*run)(void *), void *argument, pthread_t *out, vn_error *err)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int failure = pthread_create(out, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure ? VN_RAISE(err, SYSTEM, "start a thread", strerror(failure)) : VN_OK;
}

static bool has_task_ready(const running_job *running)
{
    size_t window = running->job->window;
    return running->n_started < running->horizon &&
           (window == 0 || running->n_started < running->n_retired + window);
}

static running_job *take_turn(vn_pool *pool)
{
    running_job *running = TAILQ_FIRST(&pool->jobs);
    while (running && !has_task_ready(running))
        running = TAILQ_NEXT(running, link);
    if (running) {
        TAILQ_REMOVE(&pool->jobs, running, link);
        TAILQ_INSERT_TAIL(&pool->jobs, running, link);
    }
    return running;
}

/* Called and left with the lock held. */
static void run_next_task(vn_pool *pool, running_job *running, size_t worker_index)
{
    vn_error error;
    const vn_job *job = running->job;
    vn_task task = {running->n_started++, worker_index, &running->horizon, &error};
    running->n_running++;
    pthread_mutex_unlock(&pool->lock);
    vn_status status = job->run(job->state, &task);
    pthread_mutex_lock(&pool->lock);

    running->n_running--;
    running->finished[task.index] = true;
    if (status == VN_FAILED && task.index < running->horizon) {
        running->horizon = task.index;
        running->error = error;
    }
    if (job->retire || (running->n_running == 0 && !has_task_ready(running)))
        pthread_cond_signal(&running->progress);
}

/* Called and left with the lock held. False if the thread stayed idle and returned its memory. */
static bool wait_or_return_memory(vn_pool *pool)
{
    struct timespec deadline = vn_idle_deadline();
    if (pthread_cond_timedwait(&pool->work, &pool->lock, &deadline) != ETIMEDOUT)
        return true;
    pthread_mutex_unlock(&pool->lock);
    vn_return_thread_memory();
    pthread_mutex_lock(&pool->lock);
    return false;
}

static void *work(void *argument)
{
    worker *self = argument;
    vn_pool *pool = self->pool;
    bool holds_memory = false;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        running_job *running = take_turn(pool);
        if (running) {
            run_next_task(pool, running, (size_t)(self - pool->workers));
            holds_memory = true;
        } else if (holds_memory) {
            holds_memory = wait_or_return_memory(pool);
        } else {
            pthread_cond_wait(&pool->work, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

vn_status vn_pool_create(size_t n_threads, vn_pool **out, vn_error *err)
{
    vn_pool *pool = calloc(1, sizeof *pool + n_threads * sizeof(worker));
    if (!pool)
        return VN_RAISE(err, SYSTEM, "start the threads", strerror(ENOMEM));
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work, NULL);
    TAILQ_INIT(&pool->jobs);
    for (; pool->n_workers < n_threads; pool->n_workers++) {
        worker *next = &pool->workers[pool->n_workers];
        next->pool = pool;
        if (vn_thread_start(work, next, &next->thread, err) != VN_OK) {
            vn_pool_destroy(pool);
            return VN_FAILED;
        }
    }
    *out = pool;
    return VN_OK;
}

void vn_pool_destroy(vn_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->n_workers; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

size_t vn_pool_size(const vn_pool *pool)
{
    return pool->n_workers;
}

static vn_status run_lone_task(const vn_job *job, vn_error *err)
{
    const atomic_size_t horizon = 1;
    vn_task task = {.horizon = &horizon, .err = err};
    if (job->run(job->state, &task) == VN_FAILED)
        return VN_FAILED;
    return job->retire && job->retire(job->state, 0, err) == VN_FAILED ? VN_FAILED : VN_OK;
}

/* Called and left with the lock held. */
static vn_status retire_in_order(vn_pool *pool, running_job *running, vn_error *err)
{
    const vn_job *job = running->job;
    while (running->n_retired < running->horizon) {
        if (!running->finished[running->n_retired]) {
            pthread_cond_wait(&running->progress, &pool->lock);
            continue;
        }
        if (job->retire) {
            pthread_mutex_unlock(&pool->lock);
            vn_status status = job->retire(job->state, running->n_retired, err);
            pthread_mutex_lock(&pool->lock);
            VN_TRY(status);
        }
        running->n_retired++;
        if (job->window > 0)
            pthread_cond_signal(&pool->work);
    }
    if (running->horizon == job->n_tasks)
        return VN_OK;
    *err = running->error;
    return VN_FAILED;
}

vn_status vn_pool_run(vn_pool *pool, const vn_job *job, vn_error *err)
{
    assert(job->window == 0 || job->retire);
    if (job->n_tasks <= 1)
        return job->n_tasks == 1 ? run_lone_task(job, err) : VN_OK;
    running_job running = {.job = job, .horizon = job->n_tasks};
    running.finished = calloc(job->n_tasks, sizeof *running.finished);
    if (!running.finished)
        return VN_RAISE(err, SYSTEM, "start a job", strerror(ENOMEM));
    pthread_cond_init(&running.progress, NULL);

    pthread_mutex_lock(&pool->lock);
    TAILQ_INSERT_HEAD(&pool->jobs, &running, link);
    pthread_cond_broadcast(&pool->work);
    vn_status status = retire_in_order(pool, &running, err);
    running.horizon = 0;
    while (running.n_running > 0)
        pthread_cond_wait(&running.progress, &pool->lock);
    TAILQ_REMOVE(&pool->jobs, &running, link);
    pthread_mutex_unlock(&pool->lock);

    pthread_cond_destroy(&running.progress);
    free(running.finished);
    return status == VN_FAILED ? VN_FAILED : VN_OK;
}
