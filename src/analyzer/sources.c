/* analyzer/sources.c - relations that have a name: CTEs, views, files and aliases. */
#include "analyzer/plans.h"

#include "analyzer/views.h"
#include "formats/source.h"

#include <strings.h>

typedef struct vn_cte {
    const char *key;
    const vn_node *plan;
    bool is_used;
    struct vn_cte *earlier;
} vn_cte;

static vn_relation *named_relation(vn_arena *arena, const vn_node *plan, const char *name)
{
    vn_names qualifier = {0};
    VN_PUSH(arena, &qualifier, name);
    return vn_relation_new(arena, VN_MAKE(arena, subquery_alias, .name = name, .child = plan),
                           qualifier);
}

vn_status vn_analyze_subquery_alias(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_subquery_alias *alias = (const vn_subquery_alias *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, alias->child, &input));
    *out = named_relation(analyzer->arena, vn_relation_plan(analyzer->arena, input), alias->name);
    (*out)->input = input;
    return VN_OK;
}

/* Every use of a CTE sees the same rows, which matters only if they could differ. */
static const vn_node *computed_once(vn_context *context, const vn_node *plan)
{
    if (plan->is_deterministic || vn_contains(plan, VN_KIND(OUTER)))
        return plan;
    vn_nodes columns = {0};
    VN_FOR_EACH (column, plan->output)
        VN_PUSH(context->arena, &columns,
                vn_column_new(context, vn_name_of(column), column->type, column->nullable));
    return VN_MAKE(context->arena, shared, .columns = columns, .number = vn_column_id_new(context),
                   .child = plan);
}

vn_status vn_analyze_with(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_unresolved_with *with = (const vn_unresolved_with *)node;
    vn_cte *enclosing = analyzer->ctes;
    VN_FOR_EACH (definition, with->definitions) {
        const vn_subquery_alias *named = (const vn_subquery_alias *)definition;
        vn_relation *body;
        VN_TRY(vn_analyze_plan(analyzer, named->child, &body));
        vn_cte *cte = VN_NEW(analyzer->arena, vn_cte);
        cte->key = vn_name_key(analyzer->context, named->name);
        cte->plan = computed_once(analyzer->context, vn_relation_plan(analyzer->arena, body));
        cte->earlier = analyzer->ctes;
        analyzer->ctes = cte;
    }
    VN_TRY(vn_analyze_plan(analyzer, with->child, out));
    analyzer->ctes = enclosing;
    return VN_OK;
}

static vn_status open_files(vn_analyzer *analyzer, const vn_source_request *request,
                            vn_relation **out)
{
    vn_context *context = analyzer->context;
    const vn_source *source;
    VN_TRY(vn_source_open(context->arena, context->environment.settings, request, &source,
                          context->err));
    vn_nodes columns = {0};
    VN_FOR_EACH (field, source->fields)
        VN_PUSH(context->arena, &columns,
                vn_column_new(context, field.name, field.type, field.nullable));
    const char *location =
        vn_string_printf(context->arena, "%s %s", source->format->name, source->location);
    const vn_node *scan =
        VN_MAKE(context->arena, scan, .columns = columns, .source = source, .location = location);
    *out = vn_relation_new(context->arena, scan, (vn_names){0});
    return VN_OK;
}

vn_status vn_analyze_files(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_unresolved_files *files = (const vn_unresolved_files *)node;
    vn_source_request request = {
        .format = files->format, .paths = files->paths, .schema = files->schema};
    for (size_t i = 0; i + 1 < files->options.count; i += 2)
        VN_PUSH(analyzer->arena, &request.options,
                (vn_option){files->options.items[i], files->options.items[i + 1]});
    return open_files(analyzer, &request, out);
}

/* Those that Spark can read as format.`path`. */
static bool is_file_format(const char *name)
{
    static const char *const formats[] = {"parquet", "csv", "json",       "text",
                                          "orc",     "xml", "binaryFile", "avro"};
    for (size_t i = 0; i < VN_COUNT_OF(formats); i++) {
        if (strcasecmp(name, formats[i]) == 0)
            return true;
    }
    return false;
}

/* Gives a plan whose columns no other use has, or NULL. A CTE's first use needs no copy, which
 * keeps a chain of them linear. */
static vn_status find_cte_or_view(vn_analyzer *analyzer, const char *name, const vn_node **out)
{
    const char *key = vn_name_key(analyzer->context, name);
    vn_cte *cte = analyzer->ctes;
    while (cte && strcmp(cte->key, key) != 0)
        cte = cte->earlier;
    if (!cte) {
        VN_TRY(vn_expand_view(analyzer, name, out));
        return *out ? vn_count_tree(analyzer, *out) : VN_OK;
    }
    *out = cte->plan;
    if (cte->is_used) {
        VN_TRY(vn_count_tree(analyzer, cte->plan));
        *out = vn_renew_ids(analyzer->context, cte->plan);
    }
    cte->is_used = true;
    return VN_OK;
}

vn_status vn_analyze_table(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_names parts = ((const vn_unresolved_relation *)node)->parts;
    if (parts.count == 2 && is_file_format(parts.items[0])) {
        vn_source_request request = {.format = parts.items[0],
                                     .paths = {.items = parts.items + 1, .count = 1}};
        return open_files(analyzer, &request, out);
    }
    const vn_node *plan = NULL;
    if (parts.count == 1)
        VN_TRY(find_cte_or_view(analyzer, parts.items[0], &plan));
    if (!plan)
        return VN_RAISE(analyzer->err, TABLE_OR_VIEW_NOT_FOUND,
                        vn_parts_quoted(analyzer->arena, parts));
    *out = named_relation(analyzer->arena, plan, parts.items[0]);
    return VN_OK;
}
