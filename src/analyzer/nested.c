/* analyzer/nested.c - to calls of named_struct, "." and "[]". */
#include "analyzer/nested.h"

#include "analyzer/casts.h"
#include "analyzer/spelling.h"

const vn_node *vn_string_literal(vn_arena *arena, const char *text)
{
    return vn_literal_new(arena, (vn_value){.type = VN_TYPE(STRING), .bytes = vn_bytes_of(text)});
}

static vn_status extract(vn_analyzer *analyzer, const vn_node *value, const vn_node *key,
                         const vn_node **out)
{
    const vn_type *type = value->type;
    if (type->id == VN_TYPE_ARRAY && key->type->id == VN_TYPE_STRING)
        type = type->fields.items[0].type;
    const char *name = type->id == VN_TYPE_STRUCT ? "." : "[]";
    return vn_call_by_name(analyzer, name, VN_NODES(analyzer->arena, value, key), out);
}

vn_status vn_select_fields(vn_analyzer *analyzer, const vn_node *value, vn_names fields,
                           const vn_node **out)
{
    *out = value;
    VN_FOR_EACH (field, fields)
        VN_TRY(extract(analyzer, *out, vn_string_literal(analyzer->arena, field), out));
    return VN_OK;
}

vn_status vn_resolve_extract(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    const vn_unresolved_extract *written = (const vn_unresolved_extract *)node;
    const vn_node *value, *key;
    VN_TRY(vn_resolve(clause, written->child, &value));
    VN_TRY(vn_resolve(clause, written->key, &key));
    return extract(clause->analyzer, value, key, out);
}

static const char *field_name(vn_arena *arena, const vn_node *written, size_t index)
{
    const vn_unresolved_attribute *name = vn_as_unresolved_attribute(written);
    const vn_unresolved_extract *extraction = vn_as_unresolved_extract(written);
    const vn_literal *key = extraction ? vn_as_literal(extraction->key) : NULL;
    if (name)
        return name->parts.items[name->parts.count - 1];
    if (written->kind == VN_NODE_ALIAS || written->kind == VN_NODE_COLUMN)
        return vn_name_of(written);
    if (key && key->value.type->id == VN_TYPE_STRING && !key->value.is_null)
        return vn_string_copy(arena, key->value.bytes);
    return vn_string_printf(arena, "col%zu", index + 1);
}

vn_status vn_resolve_struct(vn_clause *clause, vn_nodes arguments, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_arena *arena = analyzer->arena;
    vn_nodes values = {0};
    vn_nodes pairs = {0};
    VN_FOR_EACH (argument, arguments) {
        vn_nodes found = {0};
        if (vn_is_star(argument))
            VN_TRY(vn_expand_star(clause, argument, &found));
        else
            VN_TRY(vn_resolve_all(clause, VN_NODES(arena, argument), &found));
        VN_FOR_EACH (value, found) {
            const char *name =
                field_name(arena, vn_is_star(argument) ? value : argument, values.count);
            VN_PUSH(arena, &values, vn_unaliased(value));
            VN_PUSH(arena, &pairs, vn_string_literal(arena, name));
            VN_PUSH(arena, &pairs, vn_unaliased(value));
        }
    }
    VN_TRY(vn_call_by_name(analyzer, "named_struct", pairs, out));
    *out = vn_spelled_as(
        analyzer, *out, VN_MAKE(arena, unresolved_function, .name = "struct", .arguments = values));
    return VN_OK;
}

static const vn_type *with_names_of(vn_arena *arena, const vn_type *type, const vn_type *model)
{
    if (!vn_type_is_nested(type) || type->id != model->id ||
        type->fields.count != model->fields.count)
        return type;
    vn_type *renamed = vn_arena_copy(arena, type, sizeof *type);
    renamed->fields = (vn_fields){0};
    for (size_t i = 0; i < type->fields.count; i++) {
        vn_field field = type->fields.items[i];
        field.name = model->fields.items[i].name;
        field.type = with_names_of(arena, field.type, model->fields.items[i].type);
        VN_PUSH(arena, &renamed->fields, field);
    }
    return renamed;
}

vn_nodes vn_align_field_names(vn_analyzer *analyzer, vn_nodes operands)
{
    vn_nodes aligned = {0};
    VN_FOR_EACH (operand, operands) {
        const vn_type *model = operands.items[0]->type;
        const vn_type *renamed = with_names_of(analyzer->arena, operand->type, model);
        VN_PUSH(analyzer->arena, &aligned,
                vn_type_matches(renamed, model) ? vn_coerce(analyzer, operand, renamed) : operand);
    }
    return aligned;
}
