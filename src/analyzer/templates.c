/* analyzer/templates.c - functions that are defined in SQL, with $1, $2, ... for the arguments. */
#include "analyzer/clause.h"

#include "sql/parser.h"

#include <stdlib.h>

/* Quotes each placeholder, which makes it a name to the parser. $2* is $2, $3, ... */
static const char *quote_placeholders(vn_arena *arena, const char *sql, size_t n_arguments)
{
    vn_text text = {.arena = arena};
    for (const char *dollar; (dollar = strchr(sql, '$')) != NULL;) {
        const char *end = dollar + 1 + strspn(dollar + 1, "0123456789");
        size_t first = end > dollar + 1 ? strtoul(dollar + 1, NULL, 10) : 1;
        bool is_list = *end == '*';
        vn_text_append_bytes(&text, (vn_bytes){sql, (size_t)(dollar - sql)});
        for (size_t i = first; i <= (is_list ? n_arguments : first); i++)
            vn_text_printf(&text, "%s`$%zu`", i > first ? ", " : "", i);
        sql = end + is_list;
    }
    vn_text_append(&text, sql);
    return vn_text_string(&text);
}

vn_status vn_expand_template(vn_clause *clause, const char *sql, vn_expansion *expansion,
                             const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    size_t n_arguments = expansion->arguments.count;
    const vn_node *body;
    VN_TRY(vn_parse_expression(analyzer->context,
                               quote_placeholders(analyzer->arena, sql, n_arguments), &body));
    expansion->is_used = VN_ZEROED(analyzer->arena, bool, n_arguments);
    vn_clause inside = *clause;
    inside.expansion = expansion;
    return vn_resolve(&inside, body, out);
}

vn_status vn_resolve_placeholder(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    const vn_expansion *expansion = clause->expansion;
    const char *name = ((const vn_unresolved_attribute *)node)->parts.items[0];
    size_t index = strtoul(name + 1, NULL, 10) - 1;
    if (name[0] != '$' || index >= expansion->arguments.count)
        return VN_RAISE(clause->analyzer->err, INTERNAL,
                        VN_FORMAT("a function's definition refers to %s", name));
    *out = expansion->arguments.items[index];
    if (expansion->is_used[index])
        VN_TRY(vn_count_tree(clause->analyzer, *out));
    expansion->is_used[index] = true;
    return VN_OK;
}
