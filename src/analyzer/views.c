/* analyzer/views.c - a view of SQL text follows the views and files under it; others are fixed.
 *
 * Such a view is analyzed again at each use, under the settings of its creation. It must still
 * give the columns that it gave then, found by name, in types that widen to theirs. */
#include "analyzer/views.h"

#include "analyzer/analyzer.h"
#include "analyzer/casts.h"
#include "analyzer/plans.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

enum { MAX_VIEW_NESTING = 100 };

typedef struct vn_open_view {
    const char *key;
    size_t depth;
    const struct vn_open_view *outer;
} vn_open_view;

/* Sees neither the CTEs nor the columns of the query that uses the view. */
static vn_status analyze_query(vn_analyzer *analyzer, const char *name, const vn_view *view,
                               vn_relation **out)
{
    vn_context *context = analyzer->context;
    const vn_open_view *outer = analyzer->views;
    vn_open_view open = {vn_name_key(context, name), outer ? outer->depth + 1 : 1, outer};
    if (open.depth > MAX_VIEW_NESTING)
        return VN_RAISE(analyzer->err, VIEWS_TOO_DEEP, vn_name_quoted(analyzer->arena, name),
                        VN_FORMAT("%d", MAX_VIEW_NESTING));
    const vn_settings *settings = context->environment.settings;
    context->environment.settings = view->settings;
    vn_analyzer inner = vn_analyzer_new(context, analyzer->catalog);
    inner.views = &open;
    inner.n_nodes = analyzer->n_nodes;
    vn_status status = vn_analyze_plan(&inner, view->query, out);
    analyzer->n_nodes = inner.n_nodes;
    context->environment.settings = settings;
    return status;
}

/* The column that stands where column `index` of `before` stood among those of its name. */
static vn_status find_again(vn_analyzer *analyzer, const char *view_name, vn_scope *before,
                            size_t index, vn_scope *now, const vn_node **out)
{
    const vn_node *column = before->columns.items[index];
    vn_bindings were = vn_scope_named(analyzer, before, vn_name_of(column));
    vn_bindings are = vn_scope_named(analyzer, now, vn_name_of(column));
    if (were.count != are.count)
        return VN_RAISE(analyzer->err, VIEW_SCHEMA_CHANGED,
                        vn_name_quoted(analyzer->arena, view_name), vn_name_of(column));
    size_t place = 0;
    while (vn_id_of(were.items[place].column) != vn_id_of(column))
        place++;
    *out = are.items[place].column;
    return VN_OK;
}

static vn_status widen_to(vn_analyzer *analyzer, const vn_type *type, const vn_node **column)
{
    const vn_type *from = (*column)->type;
    if (vn_type_matches(from, type))
        return VN_OK;
    const vn_type *wider = vn_wider_type(analyzer->arena, from, type, false);
    if (!wider || !vn_type_matches(wider, type))
        return VN_RAISE(analyzer->err, CANNOT_UP_CAST, vn_name_of(*column),
                        vn_shown_type(analyzer, from), vn_shown_type(analyzer, type));
    *column = vn_coerce(analyzer, *column, type);
    return VN_OK;
}

static vn_status expand_query(vn_analyzer *analyzer, const char *name, const vn_view *view,
                              const vn_node **out)
{
    vn_arena *arena = analyzer->arena;
    vn_relation *query;
    VN_TRY(analyze_query(analyzer, name, view, &query));
    const vn_node *plan = vn_relation_plan(arena, query);
    vn_scope *before = vn_scope_new(arena, view->query_columns, (vn_names){0});
    vn_scope *now = vn_scope_new(arena, plan->output, (vn_names){0});
    vn_nodes named = {0};
    for (size_t i = 0; i < view->plan->output.count; i++) {
        const vn_node *promised = view->plan->output.items[i];
        const vn_node *column = NULL;
        VN_TRY(find_again(analyzer, name, before, i, now, &column));
        VN_TRY(widen_to(analyzer, promised->type, &column));
        VN_PUSH(arena, &named, vn_alias_new(analyzer->context, column, vn_name_of(promised)));
    }
    *out = VN_MAKE(arena, project, .expressions = named, .child = plan);
    return VN_OK;
}

vn_status vn_expand_view(vn_analyzer *analyzer, const char *name, const vn_node **out)
{
    const char *key = vn_name_key(analyzer->context, name);
    for (const vn_open_view *open = analyzer->views; open; open = open->outer) {
        if (strcmp(open->key, key) == 0)
            return VN_RAISE(analyzer->err, RECURSIVE_VIEW, vn_name_quoted(analyzer->arena, name));
    }
    const vn_view *view = vn_catalog_find_view(analyzer->catalog, analyzer->context, name);
    if (view && view->query)
        return expand_query(analyzer, name, view, out);
    *out = view ? vn_renew_ids(analyzer->context, view->plan) : NULL;
    return VN_OK;
}

static vn_status check_names_differ(vn_analyzer *analyzer, vn_nodes columns)
{
    vn_scope *scope = vn_scope_new(analyzer->arena, columns, (vn_names){0});
    VN_FOR_EACH (column, columns) {
        if (vn_scope_named(analyzer, scope, vn_name_of(column)).count > 1)
            return VN_RAISE(analyzer->err, COLUMN_NAMED_TWICE,
                            vn_name_quoted(analyzer->arena, vn_name_of(column)));
    }
    return VN_OK;
}

vn_status vn_analyze_view(vn_context *context, vn_catalog *catalog, const vn_create_view *command,
                          vn_view *out)
{
    *out = (vn_view){.settings = context->environment.settings};
    if (!command->is_sql_text)
        return vn_analyze(context, catalog, command->child, &out->plan);

    vn_analyzer analyzer = vn_analyzer_new(context, catalog);
    vn_relation *query;
    out->query = command->child;
    VN_TRY(analyze_query(&analyzer, command->name, out, &query));
    out->plan = vn_relation_plan(context->arena, query);
    out->query_columns = out->plan->output;

    vn_names names = command->column_names;
    if (names.count > 0 && names.count != out->query_columns.count) {
        const char *name = vn_name_quoted(context->arena, command->name);
        if (names.count < out->query_columns.count)
            return VN_RAISE(context->err, VIEW_HAS_TOO_FEW_NAMES, name);
        return VN_RAISE(context->err, VIEW_HAS_TOO_MANY_NAMES, name);
    }
    vn_nodes renamed = {0};
    for (size_t i = 0; i < names.count; i++)
        VN_PUSH(context->arena, &renamed,
                vn_alias_new(context, out->query_columns.items[i], names.items[i]));
    if (names.count > 0)
        out->plan = VN_MAKE(context->arena, project, .expressions = renamed, .child = out->plan);
    return check_names_differ(&analyzer, out->plan->output);
}
