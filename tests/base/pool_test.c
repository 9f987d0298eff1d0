/* tests/base/pool_test.c - the scheduler: order, errors, back-pressure and fairness. */
#include "base/pool.h"

#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    N_THREADS = 4,
    N_TASKS = 2000,
};

typedef struct {
    int runs[N_TASKS]; /* plain ints, so that TSan sees any task that is not ordered */
    atomic_bool is_busy[N_THREADS];
    atomic_bool shared_a_worker;
    atomic_size_t n_retired;
    atomic_bool ran_ahead;
    size_t window;
    size_t fails_from;
    size_t stops_at;
    bool retired_out_of_order;
} record;

static vn_status run(void *state, const vn_task *task)
{
    record *seen = state;
    if (atomic_exchange(&seen->is_busy[task->worker], true))
        seen->shared_a_worker = true;
    if (seen->window > 0 && task->index >= seen->n_retired + seen->window)
        seen->ran_ahead = true;
    seen->runs[task->index]++;
    if (task->index % 7 == 0)
        sched_yield();
    seen->is_busy[task->worker] = false;
    if (seen->fails_from > 0 && task->index >= seen->fails_from)
        return VN_RAISE(task->err, INTERNAL, VN_FORMAT("%zu", task->index));
    return VN_OK;
}

static vn_status retire(void *state, size_t index, VN_MAYBE_UNUSED vn_error *err)
{
    record *seen = state;
    seen->retired_out_of_order |= index != seen->n_retired || seen->runs[index] != 1;
    seen->n_retired++;
    return seen->stops_at > 0 && index == seen->stops_at ? VN_STOP : VN_OK;
}

static void each_task_runs_once_on_a_worker_of_its_own(void **pool)
{
    record seen = {0};
    vn_error err;
    assert_int_equal(vn_pool_run(*pool, &(vn_job){N_TASKS, &seen, run}, &err), VN_OK);
    for (size_t i = 0; i < N_TASKS; i++)
        assert_int_equal(seen.runs[i], 1);
    assert_false(seen.shared_a_worker);
}

static void tasks_retire_in_order_within_the_window(void **pool)
{
    record seen = {.window = 3};
    vn_error err;
    assert_int_equal(vn_pool_run(*pool, &(vn_job){N_TASKS, &seen, run, retire, 3}, &err), VN_OK);
    assert_int_equal(seen.n_retired, N_TASKS);
    assert_false(seen.retired_out_of_order);
    assert_false(seen.ran_ahead);
}

static void the_first_failure_by_index_is_reported(void **pool)
{
    for (size_t first = 1; first < 100; first++) {
        record seen = {.fails_from = first};
        vn_error err;
        assert_int_equal(vn_pool_run(*pool, &(vn_job){N_TASKS, &seen, run}, &err), VN_FAILED);
        assert_string_equal(err.values[0], VN_FORMAT("%zu", first));
        assert_int_equal(seen.runs[N_TASKS - 1], 0);
    }
}

static void stopping_hides_later_failures(void **pool)
{
    for (size_t last = 1; last < 100; last++) {
        record seen = {.stops_at = last, .fails_from = last + 1};
        vn_error err;
        vn_job job = {N_TASKS, &seen, run, retire, 8};
        assert_int_equal(vn_pool_run(*pool, &job, &err), VN_OK);
        assert_int_equal(seen.n_retired, last + 1);
    }
}

typedef struct {
    vn_pool *pool;
    atomic_bool has_begun;
    atomic_bool is_released;
    atomic_size_t n_run;
    vn_status status;
} long_job;

enum { LONG_JOB_TASKS = 1 << 22 };

static vn_status run_long_task(void *state, VN_MAYBE_UNUSED const vn_task *task)
{
    long_job *job = state;
    job->has_begun = true;
    job->n_run++;
    sched_yield();
    return job->is_released ? VN_RAISE(task->err, CANCELLED) : VN_OK;
}

static void *run_long_job(void *state)
{
    long_job *job = state;
    vn_error err;
    job->status = vn_pool_run(job->pool, &(vn_job){LONG_JOB_TASKS, job, run_long_task}, &err);
    return NULL;
}

static void a_short_job_finishes_while_a_long_one_runs(void **pool)
{
    long_job other = {.pool = *pool};
    vn_error err;
    pthread_t thread;
    assert_int_equal(vn_thread_start(run_long_job, &other, &thread, &err), VN_OK);
    while (!other.has_begun)
        sched_yield();
    record seen = {0};
    assert_int_equal(vn_pool_run(*pool, &(vn_job){50, &seen, run}, &err), VN_OK);
    other.is_released = true;
    pthread_join(thread, NULL);
    assert_int_equal(other.status, VN_FAILED);
    assert_true(other.n_run < LONG_JOB_TASKS);
}

static int start_pool(void **pool)
{
    vn_error err;
    return vn_pool_create(N_THREADS, (vn_pool **)pool, &err) != VN_OK;
}

static int stop_pool(void **pool)
{
    vn_pool_destroy(*pool);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_on_a_worker_of_its_own),
        cmocka_unit_test(tasks_retire_in_order_within_the_window),
        cmocka_unit_test(the_first_failure_by_index_is_reported),
        cmocka_unit_test(stopping_hides_later_failures),
        cmocka_unit_test(a_short_job_finishes_while_a_long_one_runs),
    };
    return cmocka_run_group_tests(tests, start_pool, stop_pool);
}
