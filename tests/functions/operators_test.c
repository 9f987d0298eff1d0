/* tests/functions/operators_test.c - every encoding and fast path against one row at a time. */
#include "functions/samples.h"
#include "functions/scalar/decimal.h"
#include "functions/wide.h"

enum {
    N_SEEDS = 6000,
    MAX_ROWS = 150,
};

static vn_status apply(trial *t, const vn_call_site *site, const vn_batch *batch,
                       const uint64_t *active, vn_vector *out)
{
    vn_bound *bound;
    CHECK(t, !vn_function_bind(t->scratch.arena, &t->environment, site, result_type_of(t, site),
                               &bound, &t->err));
    return vn_bound_apply(bound, &t->scratch, batch, active, out, &t->err);
}

/* False on overflow, after which an integer `*out` has wrapped. */
static bool compute(char symbol, vn_value a, vn_value b, vn_value *out)
{
    const vn_type *type = out->type;
    out->is_null = a.is_null || b.is_null;
    if (out->is_null)
        return true;
    if (type->id == VN_TYPE_DECIMAL) {
        vn_decimal_operation *operation = symbol == '+'   ? vn_decimal_add
                                          : symbol == '-' ? vn_decimal_subtract
                                                          : vn_decimal_multiply;
        out->is_null = !operation((vn_decimal){a.decimal, a.type->scale},
                                  (vn_decimal){b.decimal, b.type->scale}, type, &out->decimal);
        return !out->is_null;
    }
    if (vn_type_is_floating(type)) {
        out->real = symbol == '*' ? a.real * b.real : a.real + (symbol == '+' ? b.real : -b.real);
        return true;
    }
    vn_i128 x = a.integer;
    vn_i128 exact = symbol == '+' ? x + b.integer : symbol == '-' ? x - b.integer : x * b.integer;
    int n_spare_bits = 64 - 8 * (int)vn_layout_width(type->layout);
    out->integer = (int64_t)((uint64_t)exact << n_spare_bits) >> n_spare_bits;
    return out->integer == exact;
}

static void check_arithmetic(trial *t)
{
    const char *symbol = (const char *[]){"+", "-", "*"}[below(t, 3)];
    const vn_type *type = random_type(t);
    type = type->id == VN_TYPE_STRING ? random_decimal_type(t) : type;
    const vn_type *other = type->id == VN_TYPE_DECIMAL ? random_decimal_type(t) : type;
    size_t n = 1 + below(t, MAX_ROWS);
    vn_vector operands[] = {random_vector(t, type, n), random_vector(t, other, n)};
    vn_batch batch = {n, 2, operands};
    vn_call_site site = site_of(t, symbol, (vn_mode)below(t, 3), &batch);

    vn_value wanted[MAX_ROWS];
    uint64_t *harmless = vn_bits_all(t->scratch.arena, n);
    for (size_t i = 0; i < n; i++) {
        wanted[i].type = result_type_of(t, &site);
        bool fits = compute(*symbol, vn_vector_value(&operands[0], i),
                            vn_vector_value(&operands[1], i), &wanted[i]);
        wanted[i].is_null |= !fits && site.mode == VN_MODE_TRY;
        vn_bit_put(harmless, i, fits || site.mode != VN_MODE_ANSI);
    }
    vn_vector got;
    bool must_fail = vn_bits_count(harmless, n) < n;
    CHECK(t, apply(t, &site, &batch, NULL, &got) == (must_fail ? VN_FAILED : VN_OK));
    if (must_fail)
        CHECK(t, apply(t, &site, &batch, harmless, &got) == VN_OK);
    for (size_t i = 0; i < n; i++)
        CHECK(t, !vn_bit_get(harmless, i) || same_value(vn_vector_value(&got, i), wanted[i]));
}

static void check_comparison(trial *t)
{
    static const struct {
        const char *symbol;
        bool by_order[3];
    } operators[] = {{"=", {0, 1, 0}}, {"!=", {1, 0, 1}}, {"<", {1, 0, 0}},  {"<=", {1, 1, 0}},
                     {">", {0, 0, 1}}, {">=", {0, 1, 1}}, {"<=>", {0, 1, 0}}};
    size_t which = below(t, VN_COUNT_OF(operators));
    const vn_type *type = random_type(t);
    size_t n = 1 + below(t, MAX_ROWS);
    vn_vector operands[] = {random_vector(t, type, n), random_vector(t, type, n)};
    vn_batch batch = {n, 2, operands};
    vn_call_site site = site_of(t, operators[which].symbol, VN_MODE_ANSI, &batch);
    vn_vector got;
    CHECK(t, apply(t, &site, &batch, NULL, &got) == VN_OK);
    for (size_t i = 0; i < n; i++) {
        vn_value a = vn_vector_value(&operands[0], i);
        vn_value b = vn_vector_value(&operands[1], i);
        int order = vn_value_compare(&a, &b);
        vn_value wanted = vn_value_of_word(
            VN_TYPE(BOOLEAN), operators[which].by_order[1 + (order > 0) - (order < 0)]);
        wanted.is_null = (a.is_null || b.is_null) && site.function->op != VN_OP_NULL_SAFE_EQUAL;
        CHECK(t, same_value(vn_vector_value(&got, i), wanted));
    }
}

static void check_membership(trial *t)
{
    vn_vector arguments[24];
    const vn_type *type = random_type(t);
    vn_batch batch = {1 + below(t, 70), 2 + below(t, VN_COUNT_OF(arguments) - 1), arguments};
    bool has_varying_items = below(t, 3) == 0;
    for (size_t i = 0; i < batch.n_columns; i++) {
        arguments[i] = random_vector(t, type, batch.n_rows);
        vn_value first = vn_vector_value(&arguments[i], 0);
        if (i > 0 && !has_varying_items)
            arguments[i] = vn_value_vector(t->scratch.arena, &first, batch.n_rows);
    }
    vn_call_site site = site_of(t, "in", VN_MODE_ANSI, &batch);
    vn_vector got;
    CHECK(t, apply(t, &site, &batch, NULL, &got) == VN_OK);
    for (size_t row = 0; row < batch.n_rows; row++) {
        vn_value sought = vn_vector_value(&arguments[0], row);
        vn_value wanted = vn_value_of_word(VN_TYPE(BOOLEAN), false);
        for (size_t i = 1; i < batch.n_columns; i++) {
            wanted.integer |= same_value(sought, vn_vector_value(&arguments[i], row));
            wanted.is_null |= vn_vector_is_null(&arguments[i], row);
        }
        wanted.is_null = sought.is_null || (wanted.is_null && !wanted.integer);
        CHECK(t, same_value(vn_vector_value(&got, row), wanted));
    }
}

static vn_u128 random_magnitude(trial *t)
{
    return (((vn_u128)draw(t) << 64 | draw(t)) >> (1 + below(t, 127))) + 1;
}

static void check_wide_division(trial *t)
{
    vn_u128 divisor = random_magnitude(t);
    vn_u128 quotient = random_magnitude(t);
    vn_u128 remainder = random_magnitude(t) % divisor;
    vn_wide dividend = vn_wide_add(vn_wide_multiply(divisor, quotient), (vn_wide){remainder});
    vn_u128 got_remainder;
    vn_wide got = vn_wide_divide(dividend, divisor, &got_remainder);
    CHECK(t, got.low == quotient && got.high == 0 && got_remainder == remainder);
}

static void arithmetic_is_exact_and_fails_only_on_active_rows(VN_MAYBE_UNUSED void **state)
{
    for_seeds(N_SEEDS, check_arithmetic);
}

static void comparisons_follow_the_order_of_values(VN_MAYBE_UNUSED void **state)
{
    for_seeds(N_SEEDS, check_comparison);
}

static void in_is_a_three_valued_or_of_equalities(VN_MAYBE_UNUSED void **state)
{
    for_seeds(N_SEEDS / 2, check_membership);
}

static void wide_division_undoes_multiplication(VN_MAYBE_UNUSED void **state)
{
    for_seeds(N_SEEDS, check_wide_division);
}

static void check_narrow_product(trial *t)
{
    const vn_type *price = vn_decimal_type(t->scratch.arena, 15, 2);
    vn_vector operands[] = {random_flat(t, price, MAX_ROWS, 40),
                            random_flat(t, price, MAX_ROWS, 20)};
    vn_batch batch = {MAX_ROWS, 2, operands};
    vn_call_site site = site_of(t, "*", VN_MODE_ANSI, &batch);
    vn_vector got;
    CHECK(t, apply(t, &site, &batch, NULL, &got) == VN_OK);
    CHECK(t, got.type->precision == 31 && got.encoding == VN_NARROW);
}

static void a_product_that_fits_a_word_stays_narrow(VN_MAYBE_UNUSED void **state)
{
    for_seeds(3, check_narrow_product);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_exact_and_fails_only_on_active_rows),
        cmocka_unit_test(comparisons_follow_the_order_of_values),
        cmocka_unit_test(in_is_a_three_valued_or_of_equalities),
        cmocka_unit_test(wide_division_undoes_multiplication),
        cmocka_unit_test(a_product_that_fits_a_word_stays_narrow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
