/* optimizer/propagate_empty.c - finds the parts of a plan that can give no rows, and removes the
 * work around them. */
#include "optimizer/rule.h"

static bool is_empty(const vn_node *plan)
{
    const vn_local_relation *local = vn_as_local_relation(plan);
    return local && local->table->n_rows == 0;
}

static bool is_never_true(vn_arena *arena, const vn_node *condition)
{
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, condition)) {
        if (vn_is_boolean(conjunct, false) || vn_is_null_literal(conjunct))
            return true;
    }
    return false;
}

static const vn_node *simplify_join(vn_arena *arena, const vn_join *join)
{
    if (!is_empty(join->left) && !is_empty(join->right) && !is_never_true(arena, join->condition))
        return &join->node;
    vn_join_type type = join->type;
    bool keeps_left = type != VN_JOIN_INNER && type != VN_JOIN_SEMI && type != VN_JOIN_RIGHT &&
                      !is_empty(join->left);
    bool keeps_right = (type == VN_JOIN_RIGHT || type == VN_JOIN_FULL) && !is_empty(join->right);
    if (keeps_left && keeps_right)
        return &join->node;
    if (keeps_left || keeps_right)
        return vn_padded(arena, join, keeps_left ? join->left : join->right);
    return vn_empty_relation(arena, join->node.output);
}

static const vn_node *simplify_union(vn_arena *arena, const vn_union_all *all)
{
    vn_nodes children = {0};
    VN_FOR_EACH (child, all->children) {
        if (!is_empty(child))
            VN_PUSH(arena, &children, child);
    }
    if (children.count == all->children.count)
        return &all->node;
    if (children.count == 0)
        return vn_empty_relation(arena, all->columns);
    if (children.count > 1)
        return VN_MAKE(arena, union_all, .columns = all->columns, .children = children);
    vn_column_map renames = vn_pair_columns(arena, all->columns, children.items[0]->output);
    return vn_projected(arena, vn_substitute_named(arena, all->columns, &renames),
                        children.items[0]);
}

static bool gives_no_rows(vn_arena *arena, const vn_node *plan)
{
    if (plan->kind == VN_NODE_FILTER && is_never_true(arena, vn_as_filter(plan)->condition))
        return true;
    if (plan->kind == VN_NODE_LIMIT && vn_as_limit(plan)->count == 0)
        return true;
    if (plan->kind == VN_NODE_AGGREGATE && vn_as_aggregate(plan)->keys.count == 0)
        return false;
    return vn_contains(plan, VN_KIND(LOCAL_RELATION)) && is_empty(vn_only_child(arena, plan));
}

static const vn_node *propagate_empty(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    if (node->kind == VN_NODE_JOIN)
        return simplify_join(arena, vn_as_join(node));
    if (node->kind == VN_NODE_UNION_ALL)
        return simplify_union(arena, vn_as_union_all(node));
    return gives_no_rows(arena, node) ? vn_empty_relation(arena, node->output) : node;
}

const vn_rule vn_rule_propagate_empty = {.name = "PropagateEmptyRelation",
                                         .kinds = VN_KIND(FILTER) | VN_KIND(PROJECT) |
                                                  VN_KIND(AGGREGATE) | VN_KIND(JOIN) |
                                                  VN_KIND(SORT) | VN_KIND(WINDOW) | VN_KIND(LIMIT) |
                                                  VN_KIND(UNION_ALL) | VN_KIND(EXPAND),
                                         .transform_up = propagate_empty};
