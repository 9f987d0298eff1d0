/* analyzer/methods/union_by_name.c - puts the right side's columns in the order of the left's. */
#include "analyzer/methods/methods.h"

typedef struct {
    vn_relation *relation;
    vn_scope *scope; /* without hidden columns */
    vn_nodes items;
} side;

static vn_status analyze_side(vn_analyzer *analyzer, const vn_node *plan, side *out)
{
    VN_TRY(vn_analyze_plan(analyzer, plan, &out->relation));
    out->scope = vn_scope_new(analyzer->arena, out->relation->scope->columns, (vn_names){0});
    VN_FOR_EACH (column, out->scope->columns) {
        if (vn_scope_named(analyzer, out->scope, vn_name_of(column)).count > 1)
            return VN_RAISE(analyzer->err, COLUMN_NAMED_TWICE,
                            vn_name_quoted(analyzer->arena, vn_name_of(column)));
    }
    return VN_OK;
}

static const vn_node *namesake(vn_analyzer *analyzer, const side *other, const vn_node *column)
{
    vn_bindings found = vn_scope_named(analyzer, other->scope, vn_name_of(column));
    return found.count > 0 ? found.items[0].column : NULL;
}

static const vn_node *null_like(vn_arena *arena, const vn_node *column)
{
    return VN_MAKE(arena, alias, .child = vn_literal_new(arena, vn_value_null(column->type)),
                   .name = vn_name_of(column));
}

/* Whether matching nested fields by position, as a plain union does, also matches them by name. */
static bool fields_line_up(const vn_context *context, const vn_type *a, const vn_type *b)
{
    if (a->id != b->id)
        return true;
    if (a->fields.count != b->fields.count)
        return false;
    for (size_t i = 0; i < a->fields.count; i++) {
        if (!vn_names_match(context, a->fields.items[i].name, b->fields.items[i].name) ||
            !fields_line_up(context, a->fields.items[i].type, b->fields.items[i].type))
            return false;
    }
    return true;
}

static vn_status line_up(vn_analyzer *analyzer, bool allows_missing, side *left, side *right)
{
    vn_arena *arena = analyzer->arena;
    left->items = left->scope->columns;
    VN_FOR_EACH (column, left->scope->columns) {
        const vn_node *match = namesake(analyzer, right, column);
        if (!match && !allows_missing)
            return vn_raise_not_among(analyzer, vn_name_of(column), right->scope->columns);
        if (match && !fields_line_up(analyzer->context, column->type, match->type))
            return VN_RAISE(analyzer->err, UNSUPPORTED,
                            VN_FORMAT("unionByName where the structs in %s differ in their fields",
                                      vn_name_quoted(arena, vn_name_of(column))));
        VN_PUSH(arena, &right->items, match ? match : null_like(arena, column));
    }
    VN_FOR_EACH (column, right->scope->columns) {
        if (namesake(analyzer, left, column))
            continue;
        VN_PUSH(arena, &right->items, column);
        if (allows_missing)
            VN_PUSH(arena, &left->items, null_like(arena, column));
    }
    return VN_OK;
}

vn_status vn_analyze_union_by_name(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_union_by_name *by_name = (const vn_union_by_name *)node;
    side left = {0};
    side right = {0};
    VN_TRY(analyze_side(analyzer, by_name->left, &left));
    VN_TRY(analyze_side(analyzer, by_name->right, &right));
    VN_TRY(line_up(analyzer, by_name->allows_missing, &left, &right));
    vn_nodes sides = VN_NODES(arena, vn_select_from(arena, left.relation, left.items),
                              vn_select_from(arena, right.relation, right.items));
    const vn_node *by_position = VN_MAKE(arena, unresolved_set_operation, .op = VN_SET_UNION,
                                         .keeps_duplicates = true, .children = sides);
    return vn_analyze_plan(analyzer, by_position, out);
}
