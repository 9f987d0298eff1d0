/* tests/base/memory_test.c - arenas, buffers and lists, and their account with the budget. */
#include "base/buffer.h"
#include "base/list.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void refusal_names_the_limit_and_costs_nothing(VN_MAYBE_UNUSED void **state)
{
    vn_budget budget = {.limit = 1 << 20};
    vn_arena *arena = vn_arena_create(&budget);
    vn_buffer *buffer = vn_buffer_new(arena);
    size_t used = budget.used;
    vn_error err;
    void *memory;
    assert_int_equal(vn_arena_alloc(arena, 2 << 20, &memory, &err), VN_FAILED);
    assert_non_null(strstr(err.message, "spark.vonk.memory.limit"));
    assert_int_equal(vn_arena_alloc(arena, SIZE_MAX, &memory, &err), VN_FAILED);
    assert_int_equal(vn_buffer_reserve(buffer, 2 << 20, &err), VN_FAILED);
    assert_int_equal(budget.used, used);

    assert_int_equal(vn_buffer_reserve(buffer, 1 << 19, &err), VN_OK);
    assert_true(budget.used >= used + (1 << 19));
    vn_arena_destroy(arena);
    assert_int_equal(budget.used, 0);
}

static void count_release(void *count)
{
    ++*(int *)count;
}

static void rewinding_releases_items_and_reuses_memory(VN_MAYBE_UNUSED void **state)
{
    vn_budget budget = {.limit = SIZE_MAX};
    vn_arena *arena = vn_arena_create(&budget);
    int before = 0;
    int after = 0;
    vn_arena_own(arena, &before, count_release);
    vn_arena_mark mark = vn_arena_save(arena);
    size_t used = 0;
    for (int round = 1; round <= 10; round++) {
        vn_arena_own(arena, &after, count_release);
        for (size_t size = 1; size < 100000; size *= 3)
            assert_int_equal((uintptr_t)vn_arena_zeroed(arena, size) % 16, 0);
        vn_arena_rewind(arena, mark);
        assert_int_equal(after, round);
        assert_true(round == 1 || budget.used == used);
        used = budget.used;
    }
    assert_int_equal(before, 0);
    vn_arena_destroy(arena);
    assert_int_equal(before, 1);
}

static void a_held_arena_outlives_its_creator(VN_MAYBE_UNUSED void **state)
{
    vn_arena *holder = vn_arena_create(NULL);
    vn_arena *shared = vn_arena_create(NULL);
    int n_released = 0;
    vn_arena_own(shared, &n_released, count_release);
    vn_arena_hold(holder, shared);
    vn_arena_destroy(shared);
    assert_int_equal(n_released, 0);
    vn_arena_destroy(holder);
    assert_int_equal(n_released, 1);
}

static void copies_of_a_list_grow_apart(VN_MAYBE_UNUSED void **state)
{
    vn_arena *arena = vn_arena_create(NULL);
    vn_names first = {0};
    VN_PUSH(arena, &first, "shared");
    vn_names second = first;
    VN_PUSH(arena, &first, "first");
    VN_PUSH(arena, &second, "second");
    assert_string_equal(first.items[1], "first");
    assert_string_equal(second.items[0], "shared");
    assert_string_equal(second.items[1], "second");
    vn_arena_destroy(arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refusal_names_the_limit_and_costs_nothing),
        cmocka_unit_test(rewinding_releases_items_and_reuses_memory),
        cmocka_unit_test(a_held_arena_outlives_its_creator),
        cmocka_unit_test(copies_of_a_list_grow_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
