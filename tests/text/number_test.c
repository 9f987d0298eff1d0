/* tests/text/number_test.c - numbers read back what was printed, and agree with the C library. */
#include "random.h"
#include "text/decimal.h"

#include <math.h>
#include <stdio.h>

static void integers_print_as_printf_does_and_read_back(VN_MAYBE_UNUSED void **state)
{
    for (int round = 0; round < N_ROUNDS; round++) {
        int64_t value = round == 0 ? INT64_MIN : random_integer();
        char text[VN_FORMAT_SIZE] = {0};
        vn_bytes printed = {text, vn_format_integer(value, text)};
        assert_string_equal(text, VN_FORMAT("%ld", value));
        int64_t read;
        assert_true(vn_parse_integer(printed, false, &read));
        assert_int_equal(read, value);
    }
    assert_false(vn_parse_integer(vn_bytes_of("9223372036854775808"), false, &(int64_t){0}));
}

static void floats_read_back_bit_for_bit(VN_MAYBE_UNUSED void **state)
{
    for (int round = 0; round < N_ROUNDS; round++) {
        double value = ldexp((double)random_integer(), (int)(lrand48() % 2200) - 1200);
        value = round % 2 ? value : (double)random_integer() / 1000;
        char text[VN_FORMAT_SIZE];
        double read;
        assert_true(vn_parse_double((vn_bytes){text, vn_format_double(value, text)}, &read));
        assert_memory_equal(&read, &value, sizeof value);

        float single = (float)value;
        float single_read;
        assert_true(vn_parse_float((vn_bytes){text, vn_format_float(single, text)}, &single_read));
        assert_memory_equal(&single_read, &single, sizeof single);
    }
}

static vn_i128 random_decimal(int precision)
{
    return (vn_i128)random_integer() * random_integer() % vn_powers_of_ten[precision];
}

static void parsing_a_decimal_rounds_as_rescaling_does(VN_MAYBE_UNUSED void **state)
{
    for (int round = 0; round < N_ROUNDS; round++) {
        vn_i128 value = random_decimal(38);
        int scale = (int)(lrand48() % 39);
        int precision = (int)(lrand48() % 38) + 1;
        int new_scale = (int)(lrand48() % (precision + 1));
        char text[VN_FORMAT_SIZE];
        size_t size = round % 2 ? vn_format_decimal(value, scale, text)
                                : vn_format_decimal_scientific(value, scale, text);
        vn_i128 parsed = 0;
        vn_i128 shifted = 0;
        bool fits = vn_decimal_shift(value, new_scale - scale, precision, &shifted);
        assert_int_equal(vn_parse_decimal((vn_bytes){text, size}, precision, new_scale, &parsed),
                         fits ? VN_DECIMAL_PARSED : VN_DECIMAL_OVERFLOW);
        assert_true(!fits || parsed == shifted);
    }
}

static void decimals_become_the_nearest_float(VN_MAYBE_UNUSED void **state)
{
    for (int round = 0; round < N_ROUNDS; round++) {
        vn_i128 value = random_decimal((int)(lrand48() % 38) + 1);
        int scale = (int)(lrand48() % 39);
        char text[VN_FORMAT_SIZE] = {0};
        vn_format_decimal(value, scale, text);
        assert_true(vn_decimal_to_double(value, scale) == strtod(text, NULL));
        assert_true(vn_decimal_to_float(value, scale) == strtof(text, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(integers_print_as_printf_does_and_read_back),
        TEST(floats_read_back_bit_for_bit),
        TEST(parsing_a_decimal_rounds_as_rescaling_does),
        TEST(decimals_become_the_nearest_float),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
