/* tests/text/random.h - cmocka, an arena for each test, and seeded numbers of every magnitude. */
#ifndef VN_TESTS_TEXT_RANDOM_H
#define VN_TESTS_TEXT_RANDOM_H

#include "base/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { N_ROUNDS = 20000 };

static inline int set_up(void **state)
{
    srand48(1);
    *state = vn_arena_create(NULL);
    return 0;
}

static inline int tear_down(void **state)
{
    vn_arena_destroy(*state);
    return 0;
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

static inline int64_t random_bits(void)
{
    return (int64_t)((uint64_t)mrand48() << 32 ^ (uint32_t)mrand48());
}

static inline int64_t random_integer(void)
{
    return random_bits() >> (lrand48() % 64);
}

#endif
