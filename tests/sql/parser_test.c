/* tests/sql/parser_test.c - trees, places of errors, limits and the splitting of scripts. */
#include "sql/parser.h"

#include "base/text.h"
#include "plan/print.h"
#include "plan/transform.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static int make_context(void **state)
{
    vn_arena *arena = vn_arena_create(NULL);
    vn_context *context = VN_NEW(arena, vn_context);
    context->arena = arena;
    context->environment.settings = vn_settings_new(arena);
    context->environment.kernels = vn_kernels_for(VN_CPU_PORTABLE);
    context->err = VN_NEW(arena, vn_error);
    *state = context;
    return 0;
}

static int destroy_context(void **state)
{
    vn_arena_destroy(((vn_context *)*state)->arena);
    return 0;
}

static const vn_node *parsed(vn_context *context, const char *sql)
{
    const vn_node *plan = NULL;
    if (vn_parse_statement(context, sql, &plan) != VN_OK)
        fail_msg("%s", context->err->message);
    return plan;
}

static const vn_error *error_of(vn_context *context, const char *sql)
{
    const vn_node *plan;
    assert_int_equal(vn_parse_statement(context, sql, &plan), VN_FAILED);
    return context->err;
}

/* `before` n times, `middle`, and `after` n times. */
static const char *nested(vn_context *context, const char *start, const char *before,
                          const char *middle, const char *after, size_t n)
{
    vn_text sql = {.arena = context->arena};
    vn_text_append(&sql, start);
    for (size_t i = 0; i < n; i++)
        vn_text_append(&sql, before);
    vn_text_append(&sql, middle);
    for (size_t i = 0; i < n; i++)
        vn_text_append(&sql, after);
    return vn_text_string(&sql);
}

static void subqueries_print_under_the_node_that_uses_them(void **state)
{
    const vn_node *plan = parsed(*state, "SELECT a AS x FROM l LEFT JOIN r ON l.k = r.k "
                                         "WHERE a IN (SELECT b FROM s) AND EXISTS (SELECT 1)");
    assert_string_equal(vn_plan_text(*state, plan), "'Project ['a AS x]\n"
                                                    "+- 'Filter (('a IN (list [])) AND exists [])\n"
                                                    "   :  :- 'Project ['b]\n"
                                                    "   :  :  +- 'UnresolvedRelation [s]\n"
                                                    "   :  +- Project [1]\n"
                                                    "   :     +- OneRowRelation\n"
                                                    "   +- 'Join LeftOuter, ('l.k = 'r.k)\n"
                                                    "      :- 'UnresolvedRelation [l]\n"
                                                    "      +- 'UnresolvedRelation [r]\n");
}

static void a_format_before_a_name_makes_it_a_path(void **state)
{
    assert_string_equal(vn_plan_text(*state, parsed(*state, "FROM Parquet.`/a b/*`, db.`t`")),
                        "'Join Inner\n"
                        ":- 'UnresolvedDataSource parquet, paths=[/a b/*]\n"
                        "+- 'UnresolvedRelation [db, t]\n");
}

static void a_node_knows_its_text(void **state)
{
    const char *sql = "SELECT 1,  f(a) * (b + 2) AS c FROM t";
    const vn_node *alias = vn_as_project(parsed(*state, sql))->expressions.items[1];
    vn_origin product = vn_as_alias(alias)->child->origin;
    assert_ptr_equal(product.text, sql);
    assert_int_equal(product.start, strlen("SELECT 1,  "));
    assert_int_equal(product.stop, strlen("SELECT 1,  f(a) * (b + 2)"));
}

static void an_error_says_where_and_what_was_expected(void **state)
{
    const vn_error *err = error_of(*state, "SELECT a,\r\n  'é' + (b * ) FROM t");
    assert_int_equal(err->code, VN_ERROR_PARSE_SYNTAX_ERROR);
    assert_int_equal(err->line, 2);
    assert_int_equal(err->position, 13);
    assert_non_null(strstr(err->message, "')': expected an expression"));
    assert_non_null(strstr(error_of(*state, "SELECT 'open")->message, "never closed"));
    assert_int_equal(error_of(*state, " -- nothing")->code, VN_ERROR_PARSE_EMPTY_STATEMENT);
}

static void valid_syntax_is_refused_by_name(void **state)
{
    static const char *const cases[][2] = {
        {"CREATE OR REPLACE TABLE t (a INT)", "CREATE OR REPLACE TABLE"},
        {"SELECT '${a}'", "${variables}"},
        {"SHOW TABLES", "SHOW TABLES"},
        {"SELECT 'a' COLLATE UTF8_LCASE", "collations"},
        {"SELECT * FROM t VERSION AS OF 1", "time travel"},
        {"SELECT CAST(1 AS VARIANT)", "VARIANT"},
    };
    for (size_t i = 0; i < VN_COUNT_OF(cases); i++) {
        const vn_error *err = error_of(*state, cases[i][0]);
        assert_int_equal(err->code, VN_ERROR_UNSUPPORTED);
        assert_non_null(strstr(err->message, cases[i][1]));
    }
}

static void named_windows_are_replaced_by_their_definitions(void **state)
{
    const char *window = "(PARTITION BY k ORDER BY v ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)";
    vn_context *context = *state;
    const char *named = vn_string_printf(
        context->arena, "SELECT sum(v) OVER b FROM t WINDOW a AS %s, b AS a", window);
    const char *written_out =
        vn_string_printf(context->arena, "SELECT sum(v) OVER %s FROM t", window);
    assert_true(vn_node_equal(parsed(context, named), parsed(context, written_out)));
}

static void nesting_is_refused_past_the_limit(void **state)
{
    static const char *const forms[][4] = {
        {"SELECT ", "(", "1", ")"},
        {"SELECT ", "NOT ", "a", ""},
        {"SELECT ", "- ", "a", ""},
        {"SELECT ", "f(", "a", ")"},
        {"SELECT ", "(SELECT ", "1", ")"},
        {"SELECT ", "CASE WHEN a THEN ", "1", " END"},
        {"SELECT a::", "ARRAY<", "INT", ">"},
        {"SELECT * FROM ", "(", "t", ")"},
        {"SELECT 1 GROUP BY ", "GROUPING SETS (", "a", ")"},
        {"", "(", "SELECT 1", ")"},
        {"SELECT ", "", "a", " + 1"},
        {"SELECT ", "", "a", "[0]"},
        {"SELECT * FROM ", "", "t", ", t"},
        {"", "", "SELECT 1", " EXCEPT SELECT 1"},
    };
    for (size_t i = 0; i < VN_COUNT_OF(forms); i++) {
        const char *const *form = forms[i];
        assert_non_null(parsed(*state, nested(*state, form[0], form[1], form[2], form[3], 400)));
        const char *too_deep = nested(*state, form[0], form[1], form[2], form[3], 6000);
        assert_int_equal(error_of(*state, too_deep)->code, VN_ERROR_LIMIT_EXCEEDED);
    }
}

static void long_chains_stay_flat(void **state)
{
    static const char *const links[] = {" AND a", " OR a", " UNION SELECT a",
                                        " UNION ALL SELECT a"};
    for (size_t i = 0; i < VN_COUNT_OF(links); i++)
        assert_in_range(parsed(*state, nested(*state, "SELECT ", "", "a", links[i], 6000))->depth,
                        3, 4);
}

/* Whatever the words, the outcome is a tree that prints or an error that has a place. */
static void random_words_never_crash(void **state)
{
    static const char *const words[] = {
        "SELECT",   "FROM",  "WHERE", "(",       ")",      "(",    ")",      ",",        "a",
        "1",        "'s'",   "*",     "-",       ".",      "AS",   "IN",     "NOT",      "JOIN",
        "ON",       "UNION", "CASE",  "WHEN",    "CAST",   "TRIM", "VALUES", "INTERVAL", "DAY",
        "TO",       "OVER",  "WITH",  "|>",      "->",     "::",   "ARRAY",  "<",        ">>",
        "/*+",      "*/",    "[",     "LATERAL", "PIVOT",  "'",    "`",      "GROUP",    "BY",
        "DATEDIFF", "TABLE", "=>",    "IS",      "EXTRACT"};
    vn_context *context = *state;
    unsigned seed = 1;
    size_t n_parsed = 0;
    for (size_t round = 0; round < 20000; round++) {
        vn_text sql = {.arena = context->arena};
        vn_text_append(&sql, round % 2 ? "SELECT" : "SELECT a FROM");
        for (int n = rand_r(&seed) % 8; n >= 0; n--)
            vn_text_printf(&sql, " %s", words[(size_t)rand_r(&seed) % VN_COUNT_OF(words)]);
        const vn_node *plan;
        if (vn_parse_statement(context, sql.data, &plan) == VN_OK)
            n_parsed += strlen(vn_plan_text(context, plan)) > 0;
        else
            assert_int_equal(context->err->line, 1);
    }
    assert_in_range(n_parsed, 1000, 19000);
}

static void types_and_lists_of_columns_are_told_apart(void **state)
{
    static const char *const cases[][2] = {
        {"map<string,array<array<int>>>", "map<string,array<array<int>>>"},
        {"interval day to second", "interval day to second"},
        {"a long, `b c`: struct<d dec not null>", "struct<a:bigint,b c:struct<d:decimal(10,0)>>"},
        {"date date", "struct<date:date>"},
    };
    vn_context *context = *state;
    for (size_t i = 0; i < VN_COUNT_OF(cases); i++) {
        const vn_type *type;
        assert_int_equal(vn_parse_type(context, cases[i][0], &type), VN_OK);
        assert_string_equal(vn_type_name(context->arena, type), cases[i][1]);
    }
}

static void scripts_split_outside_quotes_and_comments(void **state)
{
    vn_arena *arena = ((vn_context *)*state)->arena;
    const char *rest;
    vn_names statements = vn_split_statements(
        arena, "\uFEFFSELECT ';\\'', `;`; -- a;\r\n; /* ; /* ; */ ; */ SELECT 2 --;\n;SELECT 'a;",
        &rest);
    assert_int_equal(statements.count, 2);
    assert_string_equal(statements.items[0], "SELECT ';\\'', `;`");
    assert_string_equal(statements.items[1], "SELECT 2 --;\n");
    assert_string_equal(rest, "SELECT 'a;");
    assert_int_equal(vn_split_statements(arena, "SELECT 1; -- done", &rest).count, 1);
    assert_null(rest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(subqueries_print_under_the_node_that_uses_them),
        cmocka_unit_test(a_format_before_a_name_makes_it_a_path),
        cmocka_unit_test(a_node_knows_its_text),
        cmocka_unit_test(an_error_says_where_and_what_was_expected),
        cmocka_unit_test(valid_syntax_is_refused_by_name),
        cmocka_unit_test(named_windows_are_replaced_by_their_definitions),
        cmocka_unit_test(nesting_is_refused_past_the_limit),
        cmocka_unit_test(long_chains_stay_flat),
        cmocka_unit_test(random_words_never_crash),
        cmocka_unit_test(types_and_lists_of_columns_are_told_apart),
        cmocka_unit_test(scripts_split_outside_quotes_and_comments),
    };
    return cmocka_run_group_tests(tests, make_context, destroy_context);
}
