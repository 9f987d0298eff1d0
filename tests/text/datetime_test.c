/* tests/text/datetime_test.c - the calendar against the C library's, and round trips of times. */
#include "random.h"
#include "text/datetime.h"
#include "text/interval.h"
#include "text/pattern.h"

#include <time.h>

static void the_calendar_agrees_with_gmtime(VN_MAYBE_UNUSED void **state)
{
    for (int round = 0; round < N_ROUNDS; round++) {
        int32_t days = round < 2 ? (round ? INT32_MAX : INT32_MIN) : (int32_t)random_integer();
        struct tm expected;
        assert_non_null(gmtime_r(&(time_t){days * INT64_C(86400)}, &expected));
        vn_civil date = vn_civil_of(days);
        assert_int_equal(date.year, expected.tm_year + 1900);
        assert_int_equal(date.month, expected.tm_mon + 1);
        assert_int_equal(date.day, expected.tm_mday);
        assert_int_equal(vn_day_of_year(days), expected.tm_yday + 1);
        assert_int_equal((vn_weekday(days) + 1) % 7, expected.tm_wday);

        char text[VN_FORMAT_SIZE];
        int32_t read;
        assert_true(vn_parse_date((vn_bytes){text, vn_format_date(days, text)}, &read));
        assert_int_equal(read, days);
    }
}

static vn_zone *random_zone(vn_zone_cache *zones)
{
    static const char *const names[] = {"UTC", "-03:30", "America/Los_Angeles",
                                        "Australia/Lord_Howe", "Pacific/Apia"};
    vn_zone *zone;
    vn_error err;
    vn_bytes name = vn_bytes_of(names[(size_t)lrand48() % VN_COUNT_OF(names)]);
    assert_int_equal(vn_zone_cache_open(zones, name, &zone, &err), VN_OK);
    return zone;
}

/* A time that occurs twice reads back as the earlier one. */
static void timestamps_read_back_in_any_zone(void **state)
{
    vn_zone_cache *zones = vn_zone_cache_new(*state);
    for (int round = 0; round < N_ROUNDS; round++) {
        vn_zone *zone = random_zone(zones);
        int64_t instant = round % 4 ? random_bits() >> 12 : random_integer();
        char text[VN_FORMAT_SIZE] = {0};
        char again[VN_FORMAT_SIZE] = {0};
        vn_bytes printed = {text, vn_format_timestamp(instant, zone, text)};
        int64_t read;
        assert_true(vn_parse_timestamp(*state, printed, zone, 0, &read));
        vn_format_timestamp(read, zone, again);
        assert_string_equal(again, text);
        assert_true(read <= instant);

        vn_wall_time wall = vn_zone_wall_time(zone, instant);
        assert_true(vn_zone_instant_near(zone, wall, vn_zone_offset(zone, instant), &read));
        assert_int_equal(read, instant);
    }
}

static void patterns_parse_what_they_format(void **state)
{
    static const char *const sources[] = {
        "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXXXX",
        "G y DDD h:m:s a SSSSSSSSS O",
        "d MMMM yyyy[ kkmmss[.SSSSSS]] xxxx",
    };
    vn_zone_cache *zones = vn_zone_cache_new(*state);
    vn_buffer *buffer = vn_buffer_new(*state);
    vn_error err;
    for (size_t i = 0; i < VN_COUNT_OF(sources); i++) {
        vn_pattern pattern;
        assert_int_equal(vn_pattern_compile(*state, vn_bytes_of(sources[i]), true, &pattern, &err),
                         VN_OK);
        for (int round = 0; round < N_ROUNDS / 10; round++) {
            int64_t instant = random_integer();
            vn_writer text = vn_writer_on(buffer, &err);
            vn_pattern_format(&pattern, instant, random_zone(zones), &text);
            vn_parsed_time parsed;
            int64_t read;
            if (!vn_pattern_parse(&pattern, vn_written(&text), zones, &parsed))
                fail_msg("%.*s", (int)text.size, vn_written(&text).data);
            assert_true(vn_zone_instant(parsed.zone, parsed.wall, &read));
            assert_int_equal(read, instant);
        }
    }
}

static void intervals_read_back(void **state)
{
    for (int round = 0; round < N_ROUNDS; round++) {
        vn_interval_unit first = (vn_interval_unit)(lrand48() % 6);
        long end = first <= VN_INTERVAL_MONTH ? VN_INTERVAL_DAY : VN_INTERVAL_SECOND + 1;
        vn_interval_unit last = first + (vn_interval_unit)(lrand48() % (end - first));
        const vn_type *type = vn_interval_type(*state, first, last);
        int64_t value = last <= VN_INTERVAL_MONTH ? (int32_t)random_integer() : random_integer();
        if (last != VN_INTERVAL_SECOND)
            value -= value % vn_interval_unit_size(last);
        char text[VN_FORMAT_SIZE];
        vn_bytes printed = {text, vn_format_interval(value, type, text)};
        int64_t read;
        vn_error err;
        assert_int_equal(vn_parse_interval(printed, type, &read, &err), VN_OK);
        assert_int_equal(read, value);

        vn_calendar_interval amounts = {(int32_t)random_integer(), (int32_t)random_integer(),
                                        random_integer()};
        vn_calendar_interval amounts_read;
        printed.size = vn_format_calendar_interval(amounts, text);
        assert_int_equal(vn_parse_multi_unit_interval(printed, &amounts_read, &err), VN_OK);
        assert_memory_equal(&amounts_read, &amounts, sizeof amounts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_calendar_agrees_with_gmtime),
        TEST(timestamps_read_back_in_any_zone),
        TEST(patterns_parse_what_they_format),
        TEST(intervals_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
