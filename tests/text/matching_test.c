/* tests/text/matching_test.c - LIKE against a regex, and the limits of both. */
#include "base/text.h"
#include "random.h"
#include "text/like.h"
#include "text/regex.h"

static bool like(vn_arena *arena, const char *text, const char *source)
{
    vn_like_pattern pattern;
    vn_error err;
    assert_int_equal(vn_like_compile(arena, vn_bytes_of(source), vn_bytes_of("!"), &pattern, &err),
                     VN_OK);
    return vn_like_matches(&pattern, vn_kernels_for(vn_cpu_detect()), vn_bytes_of(text));
}

static vn_status search(vn_arena *arena, const char *text, const char *source, bool *found,
                        vn_error *err)
{
    vn_regex_search walk = {.text = vn_bytes_of(text)};
    VN_TRY(vn_regex_compile(arena, vn_bytes_of(source), "rlike", &walk.regex, err));
    VN_TRY(vn_regex_find(&walk, err));
    *found = walk.found;
    return VN_OK;
}

static void like_agrees_with_the_equivalent_regex(void **state)
{
    static const char *const pieces[][2] = {{"a", "a"},  {"é", "é"}, {"%", ".*"}, {"_", "."},
                                            {"!%", "%"}, {"a", "a"}, {"%", ".*"}};
    int n_matches = 0;
    for (int round = 0; round < N_ROUNDS / 4; round++) {
        vn_arena_reset(*state);
        vn_text text = {.arena = *state};
        vn_text pattern = {.arena = *state};
        vn_text regex = {.arena = *state};
        vn_text_append(&text, "a");
        for (long n = lrand48() % 8; n > 0; n--)
            vn_text_append(&text, pieces[lrand48() % 3][0]);
        vn_text_append(&regex, "^");
        for (long n = lrand48() % 6; n > 0; n--) {
            const char *const *piece = pieces[(size_t)lrand48() % VN_COUNT_OF(pieces)];
            vn_text_append(&pattern, piece[0]);
            vn_text_append(&regex, piece[1]);
        }
        vn_text_append(&regex, "$");
        bool expected = false;
        vn_error err;
        assert_int_equal(
            search(*state, vn_text_string(&text), vn_text_string(&regex), &expected, &err), VN_OK);
        if (like(*state, vn_text_string(&text), vn_text_string(&pattern)) != expected)
            fail_msg("'%s' LIKE '%s'", vn_text_string(&text), vn_text_string(&pattern));
        n_matches += expected;
    }
    assert_in_range(n_matches, N_ROUNDS / 40, N_ROUNDS / 5);
}

static const char *repeated(vn_arena *arena, const char *piece, int count, const char *end)
{
    vn_text text = {.arena = arena};
    for (int i = 0; i < count; i++)
        vn_text_append(&text, piece);
    vn_text_append(&text, end);
    return vn_text_string(&text);
}

static void like_never_backtracks(void **state)
{
    assert_false(like(*state, repeated(*state, "a", 5000, ""), repeated(*state, "%a_", 100, "b%")));
}

static void regexes_that_run_away_or_nest_deeply_are_stopped(void **state)
{
    bool found;
    vn_error err;
    assert_int_equal(search(*state, repeated(*state, "a", 64, "!"), "^(a+)+$", &found, &err),
                     VN_FAILED);
    assert_int_equal(err.code, VN_ERROR_LIMIT_EXCEEDED);
    for (const char *opening = "(["; *opening; opening++) {
        const char *deep = repeated(*state, (char[]){*opening, '\0'}, 100000, "");
        assert_int_equal(search(*state, "a", deep, &found, &err), VN_FAILED);
        assert_int_equal(err.code, VN_ERROR_LIMIT_EXCEEDED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(like_agrees_with_the_equivalent_regex),
        TEST(like_never_backtracks),
        TEST(regexes_that_run_away_or_nest_deeply_are_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
