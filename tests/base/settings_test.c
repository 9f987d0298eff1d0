/* tests/base/settings_test.c - the three kinds of names, and copies. */
#include "base/settings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static int make_arena(void **state)
{
    *state = vn_arena_create(NULL);
    return 0;
}

static int destroy_arena(void **state)
{
    vn_arena_destroy(*state);
    return 0;
}

static bool takes(vn_settings *settings, const char *name, const char *value)
{
    vn_error err;
    return vn_settings_set(settings, name, value, &err) == VN_OK;
}

static void declared_settings_are_checked_and_can_be_unset(void **state)
{
    vn_settings *settings = vn_settings_new(*state);
    assert_false(takes(settings, "spark.sql.ansi.enabled", "1"));
    assert_true(takes(settings, "spark.sql.ansi.enabled", "FALSE"));
    assert_false(vn_setting_flag(settings, VN_SETTING_ANSI));
    vn_settings_unset(settings, "spark.sql.ansi.enabled");
    assert_true(vn_setting_flag(settings, VN_SETTING_ANSI));
    assert_true(takes(settings, "spark.vonk.memory.limit", "2GB"));
    assert_int_equal(vn_setting_number(settings, VN_SETTING_MEMORY_LIMIT), INT64_C(2) << 30);
    assert_false(takes(settings, "spark.vonk.memory.limt", "2GB"));
}

static void fixed_settings_take_only_their_default(void **state)
{
    vn_settings *settings = vn_settings_new(*state);
    assert_true(takes(settings, "spark.sql.legacy.sizeOfNull", "true"));
    assert_false(takes(settings, "spark.sql.legacy.sizeOfNull", "false"));
    assert_true(takes(settings, "spark.sql.legacy.doLooseUpcast", "false"));
    assert_false(takes(settings, "spark.sql.legacy.doLooseUpcast", "true"));
    assert_false(takes(settings, "spark.sql.binaryOutputStyle", "HEX"));
    assert_string_equal(vn_settings_get(settings, "spark.sql.timestampType"), "TIMESTAMP_LTZ");
}

static void other_names_are_stored_and_copied(void **state)
{
    vn_settings *settings = vn_settings_new(*state);
    assert_null(vn_settings_get(settings, "b"));
    assert_true(takes(settings, "b", "1"));
    assert_true(takes(settings, "a", "2"));
    vn_settings *copy = vn_settings_copy(*state, settings);
    assert_true(takes(settings, "b", "3"));
    vn_settings_unset(settings, "a");

    assert_string_equal(vn_settings_get(settings, "b"), "3");
    assert_int_equal(vn_settings_list(*state, settings).count, 1);
    vn_names names = vn_settings_list(*state, copy);
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "a");
    assert_string_equal(vn_settings_get(copy, "b"), "1");
}

static void the_number_of_names_has_a_limit(void **state)
{
    vn_settings *settings = vn_settings_new(*state);
    for (int i = 0; i < 4096; i++)
        assert_true(takes(settings, VN_FORMAT("key%d", i), "1"));
    assert_false(takes(settings, "another", "1"));
    assert_true(takes(settings, "key7", "2"));
}

static void the_default_zone_is_the_machines(void **state)
{
    setenv("TZ", "Asia/Tokyo", 1);
    assert_string_equal(vn_setting_text(vn_settings_new(*state), VN_SETTING_TIME_ZONE),
                        "Asia/Tokyo");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declared_settings_are_checked_and_can_be_unset),
        cmocka_unit_test(fixed_settings_take_only_their_default),
        cmocka_unit_test(other_names_are_stored_and_copied),
        cmocka_unit_test(the_number_of_names_has_a_limit),
        cmocka_unit_test(the_default_zone_is_the_machines),
    };
    return cmocka_run_group_tests(tests, make_arena, destroy_arena);
}
