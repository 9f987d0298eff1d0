/* tests/functions/table_test.c - every row is whole, and no name is taken twice. */
#include "functions/parameter.h"
#include "functions/samples.h"

static void check_row(trial *t, const vn_function *function)
{
    if (vn_function_find(function->name) != function)
        fail_msg("%s is in the table twice", function->name);
    if (!function->example || !function->answer)
        fail_msg("%s has no example", function->name);
    for (const vn_form *form = function->forms; form->signature; form++) {
        vn_parameters parameters = vn_parameters_read(t->scratch.arena, form->signature);
        bool is_typed = *parameters.result != '?' || form->resolve || form->sql;
        bool is_computed =
            form->kernel || form->bind || form->accumulate || form->sql || form->resolve;
        if (!form->unsupported && (!is_typed || !is_computed))
            fail_msg("%s(%s) is incomplete", function->name, form->signature);
    }
}

static void check_rows(trial *t)
{
    for (const vn_family *family = vn_families; family->title; family++) {
        for (const vn_function *function = family->functions; function->name; function++)
            check_row(t, function);
    }
}

static void rows_are_whole(VN_MAYBE_UNUSED void **state)
{
    for_seeds(1, check_rows);
}

static void names_are_found_in_any_case_and_aliases_keep_theirs(VN_MAYBE_UNUSED void **state)
{
    assert_ptr_equal(vn_function_find("SUM"), vn_function_of(VN_OP_SUM));
    assert_ptr_equal(vn_function_find("=="), vn_function_of(VN_OP_EQUAL));
    assert_string_equal(vn_function_find("Mean")->name, "mean");
    assert_string_equal(vn_function_of(VN_OP_ADD)->name, "+");
    assert_null(vn_function_find("no_such_function"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_whole),
        cmocka_unit_test(names_are_found_in_any_case_and_aliases_keep_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
