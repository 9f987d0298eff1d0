/* connect/translate/reshaping.c - the methods of nodes/dataframe.def, which SQL has no twin of. */
#include "connect/translate/translator.h"

vn_status vn_translate_drop(vn_translator *translator, const Pb__Drop *wire, const vn_node **out)
{
    const vn_node *child;
    vn_nodes columns;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    VN_TRY(vn_translate_expressions(translator, wire->columns, wire->n_columns, &columns));
    *out = VN_MAKE(translator->arena, drop_columns, .columns = columns, .child = child,
                   .names = vn_names_from_wire(wire->column_names, wire->n_column_names));
    return VN_OK;
}

vn_status vn_translate_renames(vn_translator *translator, const Pb__WithColumnsRenamed *wire,
                               const vn_node **out)
{
    vn_arena *arena = translator->arena;
    vn_rename_columns renamed = {.node.kind = VN_NODE_RENAME_COLUMNS};
    VN_TRY(vn_translate_input(translator, wire->input, &renamed.child));
    for (size_t i = 0; i < wire->n_renames; i++) {
        VN_PUSH(arena, &renamed.old_names, wire->renames[i]->col_name);
        VN_PUSH(arena, &renamed.new_names, wire->renames[i]->new_col_name);
    }
    for (size_t i = 0; wire->n_renames == 0 && i < wire->n_rename_columns_map; i++) {
        VN_PUSH(arena, &renamed.old_names, wire->rename_columns_map[i]->key);
        VN_PUSH(arena, &renamed.new_names, wire->rename_columns_map[i]->value);
    }
    *out = vn_node_make(arena, &renamed.node);
    return VN_OK;
}

vn_status vn_translate_deduplicate(vn_translator *translator, const Pb__Deduplicate *wire,
                                   const vn_node **out)
{
    if (wire->within_watermark)
        return VN_RAISE(translator->err, UNSUPPORTED, "watermarks");
    if (!wire->all_columns_as_keys == (wire->n_column_names == 0))
        return VN_RAISE(translator->err, INVALID_PLAN,
                        "duplicates are told either by all columns or by a list of some");
    const vn_node *child;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    if (wire->all_columns_as_keys)
        *out = VN_MAKE(translator->arena, unresolved_distinct, .child = child);
    else
        *out = VN_MAKE(translator->arena, deduplicate, .child = child,
                       .keys = vn_names_from_wire(wire->column_names, wire->n_column_names));
    return VN_OK;
}

static vn_status attributes(vn_translator *translator, const char **names, size_t count,
                            vn_nodes *out)
{
    *out = (vn_nodes){0};
    for (size_t i = 0; i < count; i++) {
        vn_names parts;
        VN_TRY(vn_translate_column_name(translator, names[i], &parts));
        VN_PUSH(translator->arena, out,
                VN_MAKE(translator->arena, unresolved_attribute, .parts = parts));
    }
    return VN_OK;
}

static vn_status add_literal(vn_translator *translator, const Pb__Expression__Literal *wire,
                             vn_nodes *list)
{
    const vn_node *literal;
    VN_TRY(vn_translate_literal(translator, wire, &literal));
    VN_PUSH(translator->arena, list, literal);
    return VN_OK;
}

vn_status vn_translate_fill_na(vn_translator *translator, const Pb__NAFill *wire,
                               const vn_node **out)
{
    if (wire->n_values == 0 || (wire->n_values > 1 && wire->n_values != wire->n_cols))
        return VN_RAISE(translator->err, INVALID_PLAN, "fillna takes one value, or one a column");
    vn_fill_missing filled = {.node.kind = VN_NODE_FILL_MISSING};
    VN_TRY(vn_translate_input(translator, wire->input, &filled.child));
    VN_TRY(attributes(translator, wire->cols, wire->n_cols, &filled.columns));
    for (size_t i = 0; i < wire->n_values; i++)
        VN_TRY(add_literal(translator, wire->values[i], &filled.values));
    *out = vn_node_make(translator->arena, &filled.node);
    return VN_OK;
}

vn_status vn_translate_drop_na(vn_translator *translator, const Pb__NADrop *wire,
                               const vn_node **out)
{
    vn_drop_missing kept = {
        .node.kind = VN_NODE_DROP_MISSING,
        .min_present = wire->_min_non_nulls_case ? VN_MAX(wire->min_non_nulls, 0) : -1,
    };
    VN_TRY(vn_translate_input(translator, wire->input, &kept.child));
    VN_TRY(attributes(translator, wire->cols, wire->n_cols, &kept.columns));
    *out = vn_node_make(translator->arena, &kept.node);
    return VN_OK;
}

vn_status vn_translate_replace(vn_translator *translator, const Pb__NAReplace *wire,
                               const vn_node **out)
{
    vn_replace_values replaced = {.node.kind = VN_NODE_REPLACE_VALUES};
    VN_TRY(vn_translate_input(translator, wire->input, &replaced.child));
    VN_TRY(attributes(translator, wire->cols, wire->n_cols, &replaced.columns));
    for (size_t i = 0; i < wire->n_replacements; i++) {
        VN_TRY(add_literal(translator, wire->replacements[i]->old_value, &replaced.old_values));
        VN_TRY(add_literal(translator, wire->replacements[i]->new_value, &replaced.new_values));
    }
    *out = vn_node_make(translator->arena, &replaced.node);
    return VN_OK;
}
