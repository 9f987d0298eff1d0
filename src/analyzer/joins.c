/* analyzer/joins.c - joins, by a condition, by USING or NATURAL. */
#include "analyzer/conditionals.h"
#include "analyzer/plans.h"
#include "analyzer/row_clauses.h"
#include "analyzer/spelling.h"
#include "analyzer/suggestions.h"

/* The columns that USING pairs up. */
typedef struct {
    vn_names names;
    vn_nodes left;
    vn_nodes right;
} key_pairs;

static vn_status resolve_condition(vn_analyzer *analyzer, const vn_relation *both,
                                   const vn_node *written, const vn_node **out)
{
    VN_TRY(vn_resolve(&(vn_clause){.analyzer = analyzer, .input = both}, written, out));
    if ((*out)->type->id != VN_TYPE_BOOLEAN)
        return VN_RAISE_AT(analyzer->err, written->origin, JOIN_CONDITION_NOT_BOOLEAN,
                           vn_shown(analyzer, *out), vn_shown_type(analyzer, (*out)->type));
    if (!(*out)->is_deterministic)
        return VN_RAISE_AT(analyzer->err, written->origin, RANDOM_JOIN_CONDITION,
                           vn_shown(analyzer, *out));
    return vn_check_row_wise(analyzer, *out);
}

static vn_bindings visible_named(vn_analyzer *analyzer, vn_scope *scope, const char *name)
{
    vn_bindings visible = {0};
    VN_FOR_EACH (binding, vn_scope_named(analyzer, scope, name)) {
        if (!binding.is_hidden)
            VN_PUSH(analyzer->arena, &visible, binding);
    }
    return visible;
}

/* In the left side's order, each once. */
static vn_names common_names(vn_analyzer *analyzer, vn_scope *left, vn_scope *right)
{
    vn_names names = {0};
    VN_FOR_EACH (column, left->columns) {
        const char *name = vn_name_of(column);
        if (visible_named(analyzer, right, name).count > 0 &&
            visible_named(analyzer, left, name).items[0].column == column)
            VN_PUSH(analyzer->arena, &names, name);
    }
    return names;
}

static vn_status find_keys(vn_analyzer *analyzer, vn_scope *scope, const char *side, vn_names names,
                           vn_nodes *out)
{
    VN_FOR_EACH (name, names) {
        vn_bindings found = visible_named(analyzer, scope, name);
        if (found.count == 0)
            return VN_RAISE(analyzer->err, UNRESOLVED_USING_COLUMN,
                            vn_name_quoted(analyzer->arena, name), side,
                            vn_scope_listing(analyzer->arena, scope));
        VN_PUSH(analyzer->arena, out, found.items[0].column);
    }
    return VN_OK;
}

static vn_status pair_keys(vn_analyzer *analyzer, const vn_relation *both, key_pairs *keys,
                           const vn_node **condition)
{
    vn_arena *arena = analyzer->arena;
    VN_TRY(find_keys(analyzer, both->input->scope, "left", keys->names, &keys->left));
    VN_TRY(find_keys(analyzer, both->right->scope, "right", keys->names, &keys->right));
    vn_nodes equalities = {0};
    for (size_t i = 0; i < keys->names.count; i++) {
        const vn_node *equality;
        vn_nodes pair = VN_NODES(arena, keys->left.items[i], keys->right.items[i]);
        VN_TRY(vn_call_by_name(analyzer, "=", pair, &equality));
        VN_PUSH(arena, &equalities, equality);
    }
    *condition = vn_conjunction(arena, equalities);
    return VN_OK;
}

/* The bindings whose columns the join gives, as nullable as it gives them. */
static vn_scope *joined_scope(vn_arena *arena, const vn_scope *both, const vn_node *join)
{
    vn_column_map given = vn_column_set(arena, join->output);
    vn_scope *scope = VN_NEW(arena, vn_scope);
    VN_FOR_EACH (binding, both->bindings) {
        const vn_node *column = vn_column_map_get(&given, vn_id_of(binding.column));
        if (!column)
            continue;
        binding.column = vn_column_relabelled(arena, column, vn_name_of(binding.column));
        vn_scope_add(arena, scope, binding);
    }
    return scope;
}

/* Puts one column for each pair of keys first, and hides the keys that it stands for. */
static vn_status merge_keys(vn_analyzer *analyzer, vn_join_type type, const key_pairs *keys,
                            vn_relation *joined)
{
    vn_arena *arena = analyzer->arena;
    vn_scope *scope = VN_NEW(arena, vn_scope);
    vn_nodes computed = joined->plan->output;
    vn_nodes kept = type == VN_JOIN_RIGHT ? keys->right : keys->left;
    for (size_t i = 0; i < kept.count; i++) {
        vn_binding merged = *vn_scope_binding(arena, joined->scope, kept.items[i]);
        if (type == VN_JOIN_FULL) {
            const vn_node *other =
                vn_scope_binding(arena, joined->scope, keys->right.items[i])->column;
            const vn_node *either;
            VN_TRY(vn_type_coalesce(analyzer, VN_NODES(arena, merged.column, other), &either));
            either = vn_alias_new(analyzer->context, either, vn_name_of(merged.column));
            VN_PUSH(arena, &computed, either);
            merged = (vn_binding){.column = vn_column_of(arena, either)};
        }
        vn_scope_add(arena, scope, merged);
    }

    vn_column_map placed = vn_column_set(arena, scope->columns);
    vn_column_map paired = vn_column_set(arena, vn_nodes_concat(arena, keys->left, keys->right));
    VN_FOR_EACH (binding, joined->scope->bindings) {
        binding.is_hidden |= vn_column_set_has(&paired, binding.column);
        if (!vn_column_set_has(&placed, binding.column))
            vn_scope_add(arena, scope, binding);
    }
    joined->plan = vn_project_onto(arena, joined->plan, computed);
    joined->scope = scope;
    return VN_OK;
}

static vn_relation *side_by_side(vn_arena *arena, const vn_relation *left, const vn_relation *right)
{
    vn_relation *both = VN_NEW(arena, vn_relation);
    *both = (vn_relation){.scope = VN_NEW(arena, vn_scope), .input = left, .right = right};
    both->scope->bindings = left->scope->bindings;
    both->scope->columns = left->scope->columns;
    VN_FOR_EACH (binding, right->scope->bindings)
        vn_scope_add(arena, both->scope, binding);
    return both;
}

vn_status vn_analyze_join(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_join *join = (const vn_unresolved_join *)node;
    vn_relation *left, *right;
    VN_TRY(vn_analyze_plan(analyzer, join->left, &left));
    VN_TRY(vn_analyze_plan(analyzer, join->right, &right));
    vn_relation *both = side_by_side(arena, left, right);

    key_pairs keys = {.names = join->using_columns};
    if (join->is_natural)
        keys.names = common_names(analyzer, left->scope, right->scope);
    const vn_node *condition;
    if (join->condition)
        VN_TRY(resolve_condition(analyzer, both, join->condition, &condition));
    else
        VN_TRY(pair_keys(analyzer, both, &keys, &condition));

    both->plan = VN_MAKE(arena, join, .type = join->type, .condition = condition,
                         .left = left->plan, .right = right->plan);
    both->scope = joined_scope(arena, both->scope, both->plan);
    *out = both;
    return keys.left.count > 0 ? merge_keys(analyzer, join->type, &keys, both) : VN_OK;
}
