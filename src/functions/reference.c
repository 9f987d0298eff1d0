/* functions/reference.c - one table for each family, and one line for each function. */
#include "functions/reference.h"

#include "base/text.h"
#include "functions/form.h"

static const char introduction[] =
    "# Functions\n"
    "\n"
    "Each function here means what it does in Spark 4.1. Spark's other functions are refused by\n"
    "name. `CASE`, `AND`, `OR`, `coalesce` and `CAST` are part of the language. This page is the\n"
    "output of `vonk functions`, and every example on it runs as a test.\n"
    "\n"
    "Arguments are cast as Spark casts them. `T` is the wider type of the arguments marked so,\n"
    "`ordered` is a type without maps, `...` repeats an argument, and `$1` is the type of the "
    "first\n"
    "argument. Where no result type is shown, it follows from the arguments'. An answer is shown\n"
    "as `CAST AS STRING` gives it.\n";

/* A bar would end the cell. */
static void append_code(vn_text *page, vn_bytes code)
{
    vn_text_append(page, "`");
    for (size_t i = 0; i < code.size; i++)
        vn_text_printf(page, "%s%c", code.data[i] == '|' ? "\\" : "", code.data[i]);
    vn_text_append(page, "`");
}

static void append_names(vn_text *page, const vn_function *function)
{
    append_code(page, vn_bytes_of(function->name));
    for (const char *rest = function->aliases; rest && *rest;) {
        vn_bytes alias = {rest, strcspn(rest, " ")};
        vn_text_append(page, ", ");
        append_code(page, alias);
        rest += alias.size + (rest[alias.size] == ' ');
    }
}

/* Whether a `resolve` leaves such a result as it is. Others it may wrap or widen. */
static bool is_certain(const char *result)
{
    return strcmp(result, "boolean") == 0 || strcmp(result, "int") == 0;
}

static void append_forms(vn_text *page, const vn_function *function)
{
    const char *separator = "";
    for (const vn_form *form = function->forms; form->signature; form++) {
        if (form->unsupported)
            continue;
        const char *arrow = strstr(form->signature, "-> ");
        int n_before = (int)VN_MAX(arrow - form->signature - 1, 0);
        bool is_stated = arrow[3] != '?' && (!form->resolve || is_certain(arrow + 3));
        vn_text_printf(page, "%s`(%.*s)%s%s`", separator, n_before, form->signature,
                       is_stated ? " " : "", is_stated ? arrow : "");
        separator = "<br>";
    }
}

const char *vn_function_reference(vn_arena *arena)
{
    vn_text page = {.arena = arena};
    vn_text_append(&page, introduction);
    for (const vn_family *family = vn_families; family->title; family++) {
        vn_text_printf(&page, "\n## %s\n\n| name | takes | example | answer |\n|---|---|---|---|\n",
                       family->title);
        for (const vn_function *function = family->functions; function->name; function++) {
            vn_text_append(&page, "| ");
            append_names(&page, function);
            vn_text_append(&page, " | ");
            append_forms(&page, function);
            vn_text_append(&page, " | ");
            append_code(&page, vn_bytes_of(function->example));
            vn_text_append(&page, " | ");
            append_code(&page, vn_bytes_of(function->answer));
            vn_text_append(&page, " |\n");
        }
    }
    return vn_text_string(&page);
}
