/* optimizer/unnest_domain.c - the general way to unnest, after Neumann and Kemper, "Unnesting
 * Arbitrary Queries".
 *
 * The domain is the set of values that the subquery reads from the outer rows. It is joined in
 * below the correlated operators, and each of them then works on every value's rows apart. */
#include "optimizer/rule.h"
#include "optimizer/unnest.h"

enum { MAX_COPIED_JOINS = 1000 };

typedef struct {
    vn_context *context;
    vn_nodes outer_columns;
    const vn_node *values; /* gives the outer columns, without duplicates */
} domain;

/* A plan's rows for all of the domain. `keys` tell which value each row belongs to. */
typedef struct {
    const vn_node *plan;
    vn_nodes keys;
} keyed;

static vn_status push_domain(const domain *self, const vn_node *plan, keyed *out);

static keyed copy_of_domain(const domain *self)
{
    const vn_node *copy = vn_renew_ids(self->context, self->values);
    return (keyed){copy, copy->output};
}

typedef struct {
    vn_arena *arena;
    vn_column_map keys;
} binding;

static const vn_node *bind_reference(void *state, const vn_node *outer)
{
    const binding *self = state;
    const vn_node *column = vn_as_outer(outer)->column;
    bool is_bound = vn_reads_only(self->arena, column, &self->keys);
    return is_bound ? vn_substitute(self->arena, column, &self->keys) : outer;
}

const vn_node *vn_bind_outer_references(vn_arena *arena, const vn_node *node, vn_nodes columns,
                                        vn_nodes keys)
{
    binding state = {arena, vn_pair_columns(arena, columns, keys)};
    return vn_replace(arena, node, VN_KIND(OUTER), bind_reference, &state);
}

/* Makes the outer references in a tree read the keys. */
static const vn_node *bind(const domain *self, const vn_node *node, vn_nodes keys)
{
    vn_arena *arena = self->context->arena;
    return node ? vn_bind_outer_references(arena, node, self->outer_columns, keys) : NULL;
}

static vn_nodes same_value(vn_arena *arena, vn_nodes left, vn_nodes right)
{
    vn_nodes equalities = {0};
    for (size_t i = 0; i < left.count; i++)
        VN_PUSH(arena, &equalities,
                vn_comparison_new(arena, VN_OP_NULL_SAFE_EQUAL, left.items[i], right.items[i]));
    return equalities;
}

static vn_nodes fresh_columns(vn_context *context, vn_nodes like)
{
    vn_nodes columns = {0};
    VN_FOR_EACH (column, like)
        VN_PUSH(context->arena, &columns,
                vn_column_new(context, vn_name_of(column), column->type, column->nullable));
    return columns;
}

/* A value without rows makes no group, but an aggregate without keys owes it a row. */
static keyed group_every_value(const domain *self, const vn_aggregate *aggregate, vn_nodes keys)
{
    vn_context *context = self->context;
    vn_arena *arena = context->arena;
    keyed all = copy_of_domain(self);
    vn_nodes calls = {0};
    vn_nodes results = all.keys;
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_node *call = vn_unaliased(named);
        const vn_node *found = vn_column_new(context, vn_name_of(named), call->type, true);
        VN_PUSH(arena, &calls, vn_redefine(arena, found, call));
        VN_PUSH(arena, &results,
                vn_redefine(arena, named, vn_or_result_of_no_rows(context, call, found)));
    }
    const vn_node *groups =
        VN_MAKE(arena, aggregate, .keys = keys, .aggregates = calls, .child = aggregate->child);
    const vn_node *joined =
        vn_join_new(arena, VN_JOIN_LEFT, same_value(arena, all.keys, keys), all.plan, groups);
    return (keyed){vn_projected(arena, results, joined), all.keys};
}

static keyed expand_with_keys(vn_context *context, const vn_expand *expand, vn_nodes keys)
{
    vn_arena *arena = context->arena;
    vn_nodes expressions = {0};
    for (size_t i = 0; i < expand->expressions.count; i++) {
        VN_PUSH(arena, &expressions, expand->expressions.items[i]);
        if ((i + 1) % expand->columns.count == 0)
            expressions = vn_nodes_concat(arena, expressions, keys);
    }
    vn_nodes new_keys = fresh_columns(context, keys);
    const vn_node *plan =
        VN_MAKE(arena, expand, .columns = vn_nodes_concat(arena, expand->columns, new_keys),
                .expressions = expressions, .child = expand->child);
    return (keyed){plan, new_keys};
}

static const vn_node *row_count(vn_arena *arena, int64_t count)
{
    return vn_literal_new(arena, vn_value_of_word(VN_TYPE(INT), VN_MIN(count, INT32_MAX)));
}

/* A limit counts each value's rows apart, so it becomes a filter on their numbers. */
static vn_status push_through_limit(const domain *self, const vn_limit *limit, keyed *out)
{
    vn_arena *arena = self->context->arena;
    const vn_node *child = limit->child;
    if (child->kind == VN_NODE_PROJECT) {
        const vn_node *lowered = vn_with_child(arena, &limit->node, vn_as_project(child)->child);
        return push_domain(self, vn_with_child(arena, child, lowered), out);
    }
    VN_TRY(push_domain(self, child, out));
    const vn_sort *sort = vn_as_sort(out->plan);
    const vn_node *call =
        VN_MAKE(arena, window_call, .node.type = VN_TYPE(INT), .function = VN_WINDOW_ROW_NUMBER,
                .unit = VN_FRAME_ROWS, .upper = VN_BOUND_CURRENT_ROW);
    const vn_node *named = vn_alias_new(self->context, call, "row_number");
    const vn_node *numbered = VN_MAKE(
        arena, window, .calls = VN_NODES(arena, named), .partition_keys = out->keys,
        .orders = sort ? sort->orders : (vn_nodes){0}, .child = sort ? sort->child : out->plan);

    const vn_node *number = vn_column_of(arena, named);
    int64_t offset = VN_MIN(limit->offset, INT32_MAX);
    int64_t last = limit->count < 0 ? INT32_MAX : offset + VN_MIN(limit->count, INT32_MAX);
    vn_nodes bounds =
        VN_NODES(arena, vn_comparison_new(arena, VN_OP_GREATER, number, row_count(arena, offset)),
                 vn_comparison_new(arena, VN_OP_LESS_OR_EQUAL, number, row_count(arena, last)));
    out->plan = vn_filtered(arena, bounds, numbered);
    return VN_OK;
}

static vn_status push_through_one_input(const domain *self, const vn_node *original, keyed *out)
{
    vn_arena *arena = self->context->arena;
    const vn_node *child = vn_only_child(arena, original);
    VN_TRY(push_domain(self, child, out));
    const vn_node *plan = bind(self, vn_with_child(arena, original, out->plan), out->keys);
    switch (plan->kind) {
    case VN_NODE_FILTER:
    case VN_NODE_SORT:
        out->plan = plan;
        return VN_OK;
    case VN_NODE_PROJECT: {
        vn_nodes named = vn_nodes_concat(arena, vn_as_project(plan)->expressions, out->keys);
        out->plan = vn_projected(arena, named, out->plan);
        return VN_OK;
    }
    case VN_NODE_SHARED: {
        vn_column_map renames = vn_pair_columns(arena, plan->output, child->output);
        vn_nodes named = vn_substitute_named(arena, plan->output, &renames);
        out->plan = vn_projected(arena, vn_nodes_concat(arena, named, out->keys), out->plan);
        return VN_OK;
    }
    case VN_NODE_AGGREGATE: {
        vn_aggregate grouped = *vn_as_aggregate(plan);
        if (grouped.keys.count == 0) {
            *out = group_every_value(self, &grouped, out->keys);
            return VN_OK;
        }
        grouped.keys = vn_nodes_concat(arena, grouped.keys, out->keys);
        out->plan = vn_node_make(arena, &grouped.node);
        return VN_OK;
    }
    case VN_NODE_WINDOW: {
        vn_window partitioned = *vn_as_window(plan);
        partitioned.partition_keys = vn_nodes_concat(arena, out->keys, partitioned.partition_keys);
        out->plan = vn_node_make(arena, &partitioned.node);
        return VN_OK;
    }
    case VN_NODE_EXPAND:
        *out = expand_with_keys(self->context, vn_as_expand(plan), out->keys);
        return VN_OK;
    default:
        return VN_RAISE_AT(
            self->context->err, plan->origin, UNSUPPORTED,
            VN_FORMAT("%s over a correlated part of a subquery", vn_node_table[plan->kind].title));
    }
}

static vn_status push_into_union(const domain *self, const vn_union_all *all, keyed *out)
{
    vn_arena *arena = self->context->arena;
    vn_nodes children = {0};
    VN_FOR_EACH (child, all->children) {
        keyed branch;
        VN_TRY(push_domain(self, child, &branch));
        vn_nodes columns = vn_nodes_concat(arena, child->output, branch.keys);
        VN_PUSH(arena, &children, vn_projected(arena, columns, branch.plan));
    }
    out->keys = fresh_columns(self->context, self->outer_columns);
    out->plan = VN_MAKE(arena, union_all, .children = children,
                        .columns = vn_nodes_concat(arena, all->columns, out->keys));
    return VN_OK;
}

/* A full join's row has the keys of whichever side is present. */
static keyed with_either_keys(vn_context *context, const vn_node *join, vn_nodes left,
                              vn_nodes right)
{
    vn_arena *arena = context->arena;
    left = vn_columns_nullable(arena, left);
    right = vn_columns_nullable(arena, right);
    vn_nodes keys = {0};
    for (size_t i = 0; i < left.count; i++) {
        const vn_node *either =
            VN_MAKE(arena, coalesce, .operands = VN_NODES(arena, left.items[i], right.items[i]));
        VN_PUSH(arena, &keys, vn_alias_new(context, either, vn_name_of(left.items[i])));
    }
    return (keyed){vn_projected(arena, vn_nodes_concat(arena, join->output, keys), join),
                   vn_columns_of(arena, keys)};
}

static vn_status push_into_join(const domain *self, const vn_join *join, keyed *out)
{
    vn_arena *arena = self->context->arena;
    vn_join_type type = join->type;
    bool keys_right =
        type == VN_JOIN_RIGHT || type == VN_JOIN_FULL || vn_is_correlated(join->right);
    bool right_suffices = keys_right && (type == VN_JOIN_INNER || type == VN_JOIN_RIGHT);
    bool keys_left = !right_suffices || vn_is_correlated(join->left);

    keyed left = {.plan = join->left};
    keyed right = {.plan = join->right};
    if (keys_left)
        VN_TRY(push_domain(self, join->left, &left));
    if (keys_right)
        VN_TRY(push_domain(self, join->right, &right));

    out->keys = right_suffices ? right.keys : left.keys;
    vn_nodes conjuncts = vn_conjuncts(arena, bind(self, join->condition, out->keys));
    if (keys_left && keys_right)
        conjuncts = vn_nodes_concat(arena, same_value(arena, left.keys, right.keys), conjuncts);
    out->plan = VN_MAKE(arena, join, .type = type, .condition = vn_conjunction(arena, conjuncts),
                        .mark = join->mark, .left = left.plan, .right = right.plan);
    if (type == VN_JOIN_FULL)
        *out = with_either_keys(self->context, out->plan, left.keys, right.keys);
    return VN_OK;
}

static vn_status push_domain(const domain *self, const vn_node *plan, keyed *out)
{
    if (!vn_is_correlated(plan)) {
        *out = copy_of_domain(self);
        if (!vn_is_one_row(plan))
            out->plan =
                vn_join_new(self->context->arena, VN_JOIN_INNER, (vn_nodes){0}, plan, out->plan);
        return VN_OK;
    }
    if (plan->kind == VN_NODE_JOIN)
        return push_into_join(self, vn_as_join(plan), out);
    if (plan->kind == VN_NODE_UNION_ALL)
        return push_into_union(self, vn_as_union_all(plan), out);
    if (plan->kind == VN_NODE_LIMIT)
        return push_through_limit(self, vn_as_limit(plan), out);
    return push_through_one_input(self, plan, out);
}

/* The domain copies the outer plan, so each one that is stacked on another doubles the query. */
static vn_status check_size(vn_context *context, const vn_node *outer)
{
    vn_nodes joins = {0};
    vn_collect(context->arena, outer, VN_KIND(JOIN), &joins);
    if (joins.count <= MAX_COPIED_JOINS)
        return VN_OK;
    return VN_RAISE(context->err, LIMIT_EXCEEDED, "joins copied to unnest a subquery",
                    VN_FORMAT("%d", MAX_COPIED_JOINS));
}

vn_status vn_unnest_by_domain(vn_context *context, const vn_node *subquery, const vn_node *outer,
                              vn_unnested *out)
{
    vn_arena *arena = context->arena;
    domain self = {.context = context};
    VN_FOR_EACH (column, vn_references(arena, subquery)) {
        int64_t position = vn_nodes_find(outer->output, column);
        if (position >= 0)
            VN_PUSH(arena, &self.outer_columns, outer->output.items[position]);
    }
    /* It refers only to a query further out, whose turn is still to come. */
    if (self.outer_columns.count == 0) {
        *out = (vn_unnested){.plan = subquery};
        return VN_OK;
    }
    VN_TRY(check_size(context, outer));
    self.values = VN_MAKE(arena, aggregate, .keys = self.outer_columns, .child = outer);

    keyed rows;
    VN_TRY(push_domain(&self, subquery, &rows));
    *out = (vn_unnested){rows.plan, same_value(arena, self.outer_columns, rows.keys)};
    return VN_OK;
}
