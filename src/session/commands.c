/* session/commands.c - statements that change the session or describe it. */
#include "analyzer/analyzer.h"
#include "plan/expression.h"
#include "session/internal.h"

/* A relation of strings. `cells` holds one row after another. */
static vn_status text_relation(vn_context *context, vn_names names, vn_names cells,
                               const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_nodes columns = {0};
    VN_FOR_EACH (name, names)
        VN_PUSH(arena, &columns, vn_column_new(context, name, VN_TYPE(STRING), false));
    vn_table_builder rows = vn_table_builder_new(arena, vn_fields_of(arena, columns));
    for (size_t i = 0; i < cells.count; i++) {
        vn_value cell = {VN_TYPE(STRING), .bytes = vn_bytes_of(cells.items[i])};
        VN_TRY(vn_column_append_value(rows.columns[i % names.count], &cell, context->err));
        rows.n_rows += i % names.count == 0;
    }
    vn_table table = vn_table_view(arena, &rows);
    *out = VN_MAKE(arena, local_relation, .columns = columns,
                   .table = vn_arena_copy(arena, &table, sizeof table));
    return VN_OK;
}

static vn_status explain(vn_query *query, const vn_explain *command, const vn_node **out)
{
    if (vn_node_table[command->child->kind].role == VN_ROLE_COMMAND)
        return VN_RAISE_AT(&query->error, command->node.origin, UNSUPPORTED,
                           "EXPLAIN of a command");
    const char *name = "plan";
    const char *text;
    VN_TRY(vn_query_prepare(query, command->child));
    VN_TRY(vn_query_explain(query, command->is_extended, &text));
    return text_relation(&query->context, (vn_names){&name, 1}, (vn_names){&text, 1}, out);
}

static vn_status create_view(vn_query *query, const vn_create_view *command)
{
    vn_catalog *catalog = query->session->catalog;
    vn_view view;
    VN_TRY(vn_analyze_view(&query->context, catalog, command, &view));
    return vn_catalog_create_view(catalog, &query->context, command->name, &view,
                                  command->replaces);
}

static vn_status drop_view(vn_query *query, const vn_drop_view *command)
{
    if (vn_catalog_drop_view(query->session->catalog, &query->context, command->name) ||
        command->if_exists)
        return VN_OK;
    return VN_RAISE(&query->error, TABLE_OR_VIEW_NOT_FOUND, VN_FORMAT("`%s`", command->name));
}

static vn_status set_setting(vn_query *query, const vn_set_setting *command, const vn_node **out)
{
    vn_arena *arena = query->context.arena;
    if (command->value)
        VN_TRY(vn_session_set(query->session, command->key, command->value, &query->error));
    const vn_settings *settings = vn_session_settings(query->session, arena);
    const char *key = command->key;
    vn_names chosen = key ? (vn_names){&key, 1} : vn_settings_list(arena, settings);
    vn_names cells = {0};
    VN_FOR_EACH (name, chosen) {
        const char *value = vn_settings_get(settings, name);
        VN_PUSH(arena, &cells, name);
        VN_PUSH(arena, &cells, value ? value : "<undefined>");
    }
    const char *names[] = {"key", "value"};
    return text_relation(&query->context, (vn_names){names, VN_COUNT_OF(names)}, cells, out);
}

static vn_status reset_setting(vn_query *query, const vn_reset_setting *command)
{
    const char *key = command->key;
    vn_names all = vn_settings_list(query->context.arena, query->context.environment.settings);
    vn_names chosen = key ? (vn_names){&key, 1} : all;
    VN_FOR_EACH (name, chosen)
        VN_TRY(vn_session_set(query->session, name, NULL, &query->error));
    return VN_OK;
}

vn_status vn_run_command(vn_query *query, const vn_node *command, const vn_node **out)
{
    switch (command->kind) {
    case VN_NODE_EXPLAIN:
        return explain(query, vn_as_explain(command), out);
    case VN_NODE_SET_SETTING:
        return set_setting(query, vn_as_set_setting(command), out);
    case VN_NODE_RESET_SETTING:
        VN_TRY(reset_setting(query, vn_as_reset_setting(command)));
        break;
    case VN_NODE_CREATE_VIEW:
        VN_TRY(create_view(query, vn_as_create_view(command)));
        break;
    case VN_NODE_DROP_VIEW:
        VN_TRY(drop_view(query, vn_as_drop_view(command)));
        break;
    default:
        return VN_RAISE_AT(&query->error, command->origin, UNSUPPORTED,
                           vn_node_table[command->kind].title);
    }
    return text_relation(&query->context, (vn_names){0}, (vn_names){0}, out);
}
