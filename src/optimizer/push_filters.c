/* optimizer/push_filters.c - moves conjuncts towards the scans, and into join conditions.
 *
 * Each step passes one operator; the transform then comes upon the filters that the step made.
 * Conjuncts keep their order, lower filters first, and pass only the operators that they pass in
 * Spark, so one that can fail sees no row that it would not see there. */
#include "optimizer/push_filters.h"

#include "optimizer/rule.h"

/* Putting definitions in place of columns can double an expression at each project. */
enum { MAX_SUBSTITUTED_SIZE = 1000 };

typedef struct {
    vn_nodes moved;
    vn_nodes kept;
} partition;

/* Moves the conjuncts that read only `available` columns. Nothing overtakes a nondeterministic
 * conjunct, which would then draw its values for other rows. */
static partition partition_by_columns(vn_arena *arena, vn_nodes conjuncts, vn_nodes available)
{
    vn_column_map set = vn_column_set(arena, available);
    partition result = {0};
    bool is_blocked = false;
    VN_FOR_EACH (conjunct, conjuncts) {
        is_blocked |= !conjunct->is_deterministic;
        bool moves = !is_blocked && vn_reads_only(arena, conjunct, &set);
        VN_PUSH(arena, moves ? &result.moved : &result.kept, conjunct);
    }
    return result;
}

static bool can_substitute(const vn_node *conjunct, const vn_node *substituted)
{
    return substituted == conjunct || substituted->depth == conjunct->depth ||
           vn_is_within_size(substituted, MAX_SUBSTITUTED_SIZE);
}

/* Passes an operator that gives `named` as functions of single input rows. */
static const vn_node *push_through(vn_arena *arena, vn_nodes conjuncts, const vn_node *plan,
                                   vn_nodes named)
{
    partition parts = partition_by_columns(arena, conjuncts, named);
    vn_column_map definitions = vn_definitions(arena, named);
    vn_nodes below = {0};
    vn_nodes too_large = {0};
    VN_FOR_EACH (conjunct, parts.moved) {
        const vn_node *substituted = vn_substitute(arena, conjunct, &definitions);
        if (can_substitute(conjunct, substituted) &&
            !(too_large.count > 0 && substituted->can_fail))
            VN_PUSH(arena, &below, substituted);
        else
            VN_PUSH(arena, &too_large, conjunct);
    }
    const vn_node *child = vn_filtered(arena, below, vn_only_child(arena, plan));
    return vn_filtered(arena, vn_nodes_concat(arena, too_large, parts.kept),
                       vn_with_child(arena, plan, child));
}

/* The columns that have the same definition in every row that an expand makes. */
static vn_nodes constant_across_projections(vn_arena *arena, const vn_expand *expand)
{
    size_t width = expand->columns.count;
    vn_nodes named = {0};
    for (size_t i = 0; i < width; i++) {
        const vn_node *first = expand->expressions.items[i];
        bool is_constant = true;
        for (size_t at = i + width; is_constant && at < expand->expressions.count; at += width)
            is_constant = vn_node_equal(first, expand->expressions.items[at]);
        if (is_constant)
            VN_PUSH(arena, &named, vn_redefine(arena, expand->columns.items[i], first));
    }
    return named;
}

/* A filter on these drops whole partitions, which no other row's result depends on. */
static vn_nodes partition_columns(vn_arena *arena, const vn_window *window)
{
    vn_nodes columns = {0};
    VN_FOR_EACH (key, window->partition_keys) {
        if (key->kind == VN_NODE_COLUMN)
            VN_PUSH(arena, &columns, key);
    }
    return columns;
}

static const vn_node *push_into_union(vn_arena *arena, vn_nodes conjuncts, const vn_union_all *all)
{
    partition parts = partition_by_columns(arena, conjuncts, all->columns);
    vn_nodes children = {0};
    VN_FOR_EACH (child, all->children) {
        vn_column_map renames = vn_pair_columns(arena, all->columns, child->output);
        vn_nodes renamed = vn_substitute_all(arena, parts.moved, &renames);
        VN_PUSH(arena, &children, vn_filtered(arena, renamed, child));
    }
    return vn_filtered(arena, parts.kept, vn_with_children(arena, &all->node, children));
}

/* Filters `*input` by the conjuncts that read nothing else, and returns the others. */
static vn_nodes move_to_input(vn_arena *arena, vn_nodes conjuncts, const vn_node **input)
{
    if (conjuncts.count == 0)
        return conjuncts;
    partition parts = partition_by_columns(arena, conjuncts, (*input)->output);
    *input = vn_filtered(arena, parts.moved, *input);
    return parts.kept;
}

static vn_nodes open_conjuncts(vn_arena *arena, const vn_node *condition)
{
    vn_nodes conjuncts = {0};
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, condition)) {
        if (!vn_is_boolean(conjunct, true))
            VN_PUSH(arena, &conjuncts, conjunct);
    }
    return conjuncts;
}

/* `above` may be empty: the join's own condition has conjuncts to move too. */
static const vn_node *push_into_join(vn_arena *arena, vn_nodes above, const vn_join *join)
{
    vn_join changed = *join;
    vn_join_type type = join->type;
    vn_nodes own = open_conjuncts(arena, join->condition);
    if (type == VN_JOIN_INNER) {
        partition parts = partition_by_columns(arena, above, join->node.output);
        own = vn_nodes_concat(arena, own, parts.moved);
        above = parts.kept;
    } else if (type != VN_JOIN_FULL) {
        above = move_to_input(arena, above, type == VN_JOIN_RIGHT ? &changed.right : &changed.left);
    }
    if (vn_join_drops_unmatched_left(type))
        own = move_to_input(arena, own, &changed.left);
    if (vn_join_drops_unmatched_right(type))
        own = move_to_input(arena, own, &changed.right);
    changed.condition = vn_conjunction(arena, own);
    return vn_filtered(arena, above, vn_node_make(arena, &changed.node));
}

static bool is_deterministic_itself(vn_arena *arena, const vn_node *plan)
{
    if (plan->is_deterministic)
        return true;
    VN_FOR_EACH (expression, vn_child_expressions(arena, plan)) {
        if (!expression->is_deterministic)
            return false;
    }
    return true;
}

const vn_node *vn_push_filter(vn_arena *arena, vn_nodes conjuncts, const vn_node *plan)
{
    if (conjuncts.count == 0 || !is_deterministic_itself(arena, plan))
        return vn_filtered(arena, conjuncts, plan);
    switch (plan->kind) {
    case VN_NODE_FILTER: {
        const vn_filter *lower = vn_as_filter(plan);
        VN_FOR_EACH (conjunct, conjuncts) {
            /* Conjuncts may later be reordered, which would change the rows that rand() sees. */
            if (!conjunct->is_deterministic)
                return vn_filtered(arena, conjuncts, plan);
        }
        vn_nodes both = vn_nodes_concat(arena, open_conjuncts(arena, lower->condition), conjuncts);
        return vn_push_filter(arena, both, lower->child);
    }
    case VN_NODE_PROJECT:
        return push_through(arena, conjuncts, plan, vn_as_project(plan)->expressions);
    case VN_NODE_SORT:
        return push_through(arena, conjuncts, plan, plan->output);
    case VN_NODE_EXPAND:
        return push_through(arena, conjuncts, plan,
                            constant_across_projections(arena, vn_as_expand(plan)));
    case VN_NODE_AGGREGATE:
        if (vn_as_aggregate(plan)->keys.count == 0)
            return vn_filtered(arena, conjuncts, plan);
        return push_through(arena, conjuncts, plan, vn_as_aggregate(plan)->keys);
    case VN_NODE_WINDOW:
        return push_through(arena, conjuncts, plan, partition_columns(arena, vn_as_window(plan)));
    case VN_NODE_UNION_ALL:
        return push_into_union(arena, conjuncts, vn_as_union_all(plan));
    case VN_NODE_JOIN:
        return push_into_join(arena, conjuncts, vn_as_join(plan));
    default:
        return vn_filtered(arena, conjuncts, plan);
    }
}

static const vn_node *push_filters(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_filter *filter = vn_as_filter(node);
    const vn_node *pushed =
        filter ? vn_push_filter(arena, open_conjuncts(arena, filter->condition), filter->child)
               : push_into_join(arena, (vn_nodes){0}, vn_as_join(node));
    return vn_node_equal(pushed, node) ? node : pushed;
}

const vn_rule vn_rule_push_filters = {.name = "PushDownPredicates",
                                      .kinds = VN_KIND(FILTER) | VN_KIND(JOIN),
                                      .transform_down = push_filters};
