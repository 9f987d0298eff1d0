/* tests/exec/parallel_test.c - operators on four threads give what they give on one.
 *
 * The inputs are large enough for several morsels, partitions and runs. Runs under TSan too. */
#include "session/session.h"
#include "sql/parser.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    vn_status status;
    vn_error_code code;
    size_t n_rows;
    uint64_t digest;
    bool is_ordered;
    vn_query *cancels; /* at the first batch */
} outcome;

typedef struct {
    vn_engine *engine;
    vn_session *session;
} fixture;

static fixture start(const char *threads, const char *memory)
{
    vn_arena *arena = vn_arena_create(NULL);
    vn_settings *settings = vn_settings_new(arena);
    vn_error err;
    fixture self;
    assert_int_equal(vn_settings_set(settings, "spark.vonk.threads", threads, &err), VN_OK);
    assert_int_equal(vn_settings_set(settings, "spark.vonk.memory.limit", memory, &err), VN_OK);
    assert_int_equal(vn_engine_create(settings, &self.engine, &err), VN_OK);
    self.session = vn_session_create(self.engine);
    vn_arena_destroy(arena);
    return self;
}

static void stop(fixture self)
{
    vn_session_destroy(self.session);
    vn_engine_destroy(self.engine);
}

static vn_status digest_batch(void *state, const vn_batch *batch, VN_MAYBE_UNUSED vn_error *err)
{
    outcome *seen = state;
    for (size_t row = 0; row < batch->n_rows; row++) {
        uint64_t hash = seen->is_ordered ? seen->n_rows : 0;
        for (size_t i = 0; i < batch->n_columns; i++) {
            vn_value value = vn_vector_value(&batch->columns[i], row);
            hash = vn_hash_word(hash + vn_value_hash(&value));
        }
        seen->digest += hash;
        seen->n_rows++;
    }
    if (seen->cancels)
        vn_query_cancel(seen->cancels);
    return VN_OK;
}

static outcome run(vn_session *session, const char *sql, bool is_ordered, bool cancels)
{
    vn_query *query = vn_query_create(session);
    vn_context *context = vn_query_context(query);
    outcome seen = {.is_ordered = is_ordered, .cancels = cancels ? query : NULL};
    const vn_node *plan;
    seen.status = vn_parse_statement(context, sql, &plan);
    if (seen.status == VN_OK)
        seen.status = vn_query_prepare(query, plan);
    if (seen.status == VN_OK)
        seen.status = vn_query_run(query, digest_batch, &seen);
    seen.code = context->err->code;
    vn_query_destroy(query);
    return seen;
}

#define SHUFFLED "(SELECT id, id * 7919 % 300007 AS k FROM range(300000))"

static const struct {
    const char *sql;
    size_t n_rows;
    bool is_ordered;
} cases[] = {
    {"SELECT id * 2 FROM range(400000) WHERE id % 4 = 1", 100000, true},
    {"SELECT id FROM range(400000) WHERE id % 1000 = 0 LIMIT 250 OFFSET 7", 250, true},
    {"SELECT id FROM range(200000) UNION ALL SELECT -id FROM range(200000)", 400000, true},
    {"SELECT id % 10, count(*), sum(id), min(id) FROM range(400000) GROUP BY 1", 10, false},
    {"SELECT id div 2, count(*) FROM range(400000) GROUP BY 1", 200000, false},
    {"SELECT cast(k div 2 AS STRING), max(id) FROM " SHUFFLED " GROUP BY 1", 150004, false},
    {"SELECT id, k FROM " SHUFFLED " ORDER BY k % 1000 DESC, cast(k AS STRING)", 300000, true},
    {"SELECT id, k FROM " SHUFFLED " ORDER BY k DESC LIMIT 5000", 5000, true},
    {"SELECT a.id, b.id FROM " SHUFFLED " a JOIN " SHUFFLED " b ON a.k = b.k", 300000, false},
    {"SELECT a.id, b.id FROM range(200000) a FULL JOIN range(100000, 300000) b "
     "ON a.id * 100003 = b.id * 100003",
     300000, false},
    {"SELECT id FROM range(150000) a WHERE NOT EXISTS "
     "(SELECT 1 FROM range(400000) b WHERE b.id * 3 = a.id div 2)",
     100000, false},
    {"SELECT a.id, b.id FROM range(140000) a JOIN range(3) b ON a.id < b.id * 70000", 210000,
     false},
};

static void four_threads_agree_with_one(VN_MAYBE_UNUSED void **state)
{
    fixture one = start("1", "0");
    fixture four = start("4", "0");
    for (size_t i = 0; i < VN_COUNT_OF(cases); i++) {
        outcome serial = run(one.session, cases[i].sql, cases[i].is_ordered, false);
        outcome parallel = run(four.session, cases[i].sql, cases[i].is_ordered, false);
        if (parallel.status != VN_OK || parallel.n_rows != cases[i].n_rows ||
            parallel.digest != serial.digest)
            fail_msg("%s gave %zu rows", cases[i].sql, parallel.n_rows);
    }
    stop(one);
    stop(four);
}

static void *run_all_cases(void *session)
{
    for (size_t i = 0; i < VN_COUNT_OF(cases); i += 2) {
        if (run(session, cases[i].sql, false, false).n_rows != cases[i].n_rows)
            return (void *)cases[i].sql;
    }
    return NULL;
}

static void queries_of_one_session_run_side_by_side(VN_MAYBE_UNUSED void **state)
{
    fixture self = start("4", "0");
    pthread_t threads[3];
    vn_error err;
    for (size_t i = 0; i < VN_COUNT_OF(threads); i++)
        assert_int_equal(vn_thread_start(run_all_cases, self.session, &threads[i], &err), VN_OK);
    for (size_t i = 0; i < VN_COUNT_OF(threads); i++) {
        void *wrong;
        pthread_join(threads[i], &wrong);
        assert_null(wrong);
    }
    stop(self);
}

static void cancelling_ends_a_query_that_would_not(VN_MAYBE_UNUSED void **state)
{
    fixture self = start("4", "32m");
    outcome seen = run(self.session, "SELECT id FROM range(9000000000000000000)", false, true);
    assert_int_equal(seen.status, VN_FAILED);
    assert_int_equal(seen.code, VN_ERROR_CANCELLED);
    stop(self);
}

static void a_limit_stops_its_input_and_hides_later_errors(VN_MAYBE_UNUSED void **state)
{
    fixture self = start("4", "0");
    const char *sql = "SELECT id FROM range(50000000000) WHERE 1 / (id - 70000) < 1 LIMIT 3";
    outcome seen = run(self.session, sql, false, false);
    assert_int_equal(seen.status, VN_OK);
    assert_int_equal(seen.n_rows, 3);
    stop(self);
}

static void past_the_memory_limit_only_that_query_fails(VN_MAYBE_UNUSED void **state)
{
    static const char *const greedy[] = {
        "SELECT id FROM range(100000000) ORDER BY -id",
        "SELECT id * 7919 % 100000007, count(*) FROM range(100000000) GROUP BY 1",
        "SELECT count(*) FROM range(100000000) a JOIN range(100000000) b ON a.id = b.id",
    };
    fixture self = start("4", "32m");
    for (size_t i = 0; i < VN_COUNT_OF(greedy); i++) {
        outcome seen = run(self.session, greedy[i], false, false);
        assert_int_equal(seen.status, VN_FAILED);
        assert_int_equal(seen.code, VN_ERROR_OUT_OF_MEMORY);
        assert_int_equal(run(self.session, cases[3].sql, false, false).n_rows, cases[3].n_rows);
    }
    stop(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_threads_agree_with_one),
        cmocka_unit_test(queries_of_one_session_run_side_by_side),
        cmocka_unit_test(cancelling_ends_a_query_that_would_not),
        cmocka_unit_test(a_limit_stops_its_input_and_hides_later_errors),
        cmocka_unit_test(past_the_memory_limit_only_that_query_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
