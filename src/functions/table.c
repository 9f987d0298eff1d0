/* functions/table.c - finds rows by name or operator, through an index built at first use. */
#include "base/text.h"
#include "functions/form.h"
#include "functions/parameter.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

const vn_family vn_families[] = {
#define VN_FAMILY(id, title) {title, vn_##id##_functions},
#include "functions/families.def"
#undef VN_FAMILY
    {0},
};

typedef struct {
    const char *name;
    const vn_function *function;
} entry;

/* Written once, and kept until the process ends. */
static struct {
    pthread_once_t once;
    vn_arena *arena;
    VN_LIST(entry) by_name;
    const vn_function *by_operator[VN_N_OPERATORS];
} table = {PTHREAD_ONCE_INIT};

static int compare_entries(const void *a, const void *b)
{
    return strcasecmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static void add_aliases(const vn_function *function)
{
    const char *rest = function->aliases;
    while (rest && *rest) {
        vn_bytes word = {rest, strcspn(rest, " ")};
        entry alias = {vn_string_copy(table.arena, word), function};
        if (!function->print) {
            vn_function *renamed = vn_arena_copy(table.arena, function, sizeof *function);
            renamed->name = alias.name;
            alias.function = renamed;
        }
        VN_PUSH(table.arena, &table.by_name, alias);
        rest += word.size + (rest[word.size] == ' ');
    }
}

static void build_table(void)
{
    table.arena = vn_arena_create(NULL);
    for (const vn_family *family = vn_families; family->title; family++) {
        for (const vn_function *function = family->functions; function->name; function++) {
            VN_PUSH(table.arena, &table.by_name, (entry){function->name, function});
            add_aliases(function);
            if (function->op != VN_OP_NONE && !table.by_operator[function->op])
                table.by_operator[function->op] = function;
        }
    }
    qsort(table.by_name.items, table.by_name.count, sizeof(entry), compare_entries);
}

const vn_function *vn_function_find(const char *name)
{
    pthread_once(&table.once, build_table);
    const entry *found = bsearch(&(entry){name}, table.by_name.items, table.by_name.count,
                                 sizeof(entry), compare_entries);
    return found ? found->function : NULL;
}

const vn_function *vn_function_of(vn_operator op)
{
    pthread_once(&table.once, build_table);
    return table.by_operator[op];
}

static const char *print_template(vn_arena *arena, const vn_function *function, size_t n_arguments)
{
    for (const vn_form *form = function->forms; form->signature; form++) {
        if (!form->print)
            continue;
        vn_parameters parameters = vn_parameters_read(arena, form->signature);
        if (vn_parameters_take(&parameters, n_arguments))
            return form->print;
    }
    return function->print ? function->print : "$0($*)";
}

const char *vn_function_print(vn_arena *arena, const vn_function *function, vn_names arguments)
{
    vn_text text = {.arena = arena};
    for (const char *at = print_template(arena, function, arguments.count); *at; at++) {
        if (*at != '$') {
            vn_text_append_bytes(&text, (vn_bytes){at, 1});
            continue;
        }
        size_t first = isdigit(at[1]) ? (size_t)(*++at - '0') : 1;
        size_t last = first;
        if (at[1] == '*' && first > 0) {
            last = arguments.count;
            at++;
        }
        if (first == 0)
            vn_text_append(&text, function->name);
        for (size_t i = first; first > 0 && i <= VN_MIN(last, arguments.count); i++)
            vn_text_printf(&text, "%s%s", i > first ? ", " : "", arguments.items[i - 1]);
    }
    return vn_text_string(&text);
}
