/* analyzer/methods/columns.c - drop and withColumnsRenamed, which pass over absent columns. */
#include "analyzer/methods/methods.h"

vn_status vn_analyze_analyzed(VN_MAYBE_UNUSED vn_analyzer *analyzer, const vn_node *node,
                              vn_relation **out)
{
    *out = (vn_relation *)((const vn_analyzed *)node)->relation;
    return VN_OK;
}

const vn_node *vn_select_from(vn_arena *arena, const vn_relation *input, vn_nodes items)
{
    return VN_MAKE(arena, project, .expressions = items,
                   .child = VN_MAKE(arena, analyzed, .relation = input));
}

vn_status vn_raise_not_among(vn_analyzer *analyzer, const char *name, vn_nodes columns)
{
    vn_text names = {.arena = analyzer->arena};
    VN_FOR_EACH (column, columns)
        vn_text_printf(&names, "%s%s", names.size > 0 ? ", " : "", vn_name_of(column));
    return VN_RAISE(analyzer->err, NOT_AMONG_COLUMNS, name, vn_text_string(&names));
}

static bool means_absent(vn_error_code code)
{
    return code == VN_ERROR_UNRESOLVED_COLUMN || code == VN_ERROR_UNRESOLVED_COLUMN_ALONE ||
           code == VN_ERROR_FOREIGN_DATAFRAME_COLUMN;
}

static vn_status find_dropped(vn_analyzer *analyzer, const vn_drop_columns *drop,
                              const vn_relation *input, vn_nodes *out)
{
    VN_FOR_EACH (name, drop->names) {
        VN_FOR_EACH (binding, vn_scope_named(analyzer, input->scope, name))
            VN_PUSH(analyzer->arena, out, binding.column);
    }
    vn_clause clause = {.analyzer = analyzer, .kind = VN_CLAUSE_PLAIN, .input = input};
    VN_FOR_EACH (written, drop->columns) {
        vn_nodes found;
        if (vn_resolve_all(&clause, VN_NODES(analyzer->arena, written), &found) != VN_OK) {
            if (means_absent(analyzer->err->code))
                continue;
            return VN_FAILED;
        }
        VN_FOR_EACH (column, found) {
            if (column->kind == VN_NODE_COLUMN)
                VN_PUSH(analyzer->arena, out, column);
        }
    }
    return VN_OK;
}

vn_status vn_analyze_drop_columns(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_drop_columns *drop = (const vn_drop_columns *)node;
    vn_relation *input;
    vn_nodes found = {0};
    VN_TRY(vn_analyze_plan(analyzer, drop->child, &input));
    VN_TRY(find_dropped(analyzer, drop, input, &found));

    vn_column_map dropped = vn_column_set(analyzer->arena, found);
    vn_nodes kept = {0};
    VN_FOR_EACH (column, input->scope->columns) {
        if (!vn_column_set_has(&dropped, column))
            VN_PUSH(analyzer->arena, &kept, column);
    }
    return vn_analyze_plan(analyzer, vn_select_from(analyzer->arena, input, kept), out);
}

static const vn_node *renamed(vn_analyzer *analyzer, const vn_rename_columns *rename,
                              const vn_node *column)
{
    const vn_node *item = column;
    for (size_t i = 0; i < rename->old_names.count; i++) {
        if (vn_names_match(analyzer->context, vn_name_of(item), rename->old_names.items[i]))
            item = VN_MAKE(analyzer->arena, alias, .child = column,
                           .name = rename->new_names.items[i]);
    }
    return item;
}

vn_status vn_analyze_rename_columns(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    const vn_rename_columns *rename = (const vn_rename_columns *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, rename->child, &input));
    vn_nodes items = {0};
    VN_FOR_EACH (column, input->scope->columns)
        VN_PUSH(analyzer->arena, &items, renamed(analyzer, rename, column));
    return vn_analyze_plan(analyzer, vn_select_from(analyzer->arena, input, items), out);
}
