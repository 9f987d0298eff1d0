/* optimizer/prune_columns.c - computes and reads only the columns that something uses.
 *
 * The planner drops columns between operators, so a project that only passes columns on is removed
 * here, and one is added only where columns count by position. */
#include "optimizer/rule.h"

/* `used` only grows on the way down. That is enough, because a column's definition is reached
 * after all of its readers. */
typedef struct {
    vn_arena *arena;
    vn_column_map used;
} pruning;

static const vn_node *prune(pruning *self, const vn_node *plan);

static void use(pruning *self, vn_nodes expressions)
{
    VN_FOR_EACH (column, vn_references_of_all(self->arena, expressions))
        vn_column_map_put(self->arena, &self->used, vn_id_of(column), column);
}

static const vn_node *prune_to(pruning *self, const vn_node *plan, vn_nodes columns)
{
    use(self, columns);
    return vn_projected(self->arena, columns, prune(self, plan));
}

/* The items that stand in the places of used `columns`. `items` may hold several rows of them. */
static vn_nodes used_places(const pruning *self, vn_nodes columns, vn_nodes items)
{
    vn_nodes kept = {0};
    for (size_t i = 0; i < items.count; i++) {
        if (vn_column_set_has(&self->used, columns.items[i % columns.count]))
            VN_PUSH(self->arena, &kept, items.items[i]);
    }
    return kept;
}

static vn_nodes used_of(const pruning *self, vn_nodes named)
{
    return used_places(self, named, named);
}

static const vn_node *prune_project(pruning *self, const vn_project *project)
{
    vn_nodes kept = used_of(self, project->expressions);
    use(self, kept);
    const vn_node *child = prune(self, project->child);
    if (vn_definitions(self->arena, kept).count == 0)
        return child;
    return VN_MAKE(self->arena, project, .expressions = kept, .child = child);
}

static const vn_node *prune_aggregate(pruning *self, const vn_aggregate *aggregate)
{
    vn_nodes kept = used_of(self, aggregate->aggregates);
    if (kept.count == 0 && aggregate->keys.count == 0)
        return vn_one_row(self->arena);
    use(self, aggregate->keys);
    use(self, kept);
    return VN_MAKE(self->arena, aggregate, .keys = aggregate->keys, .aggregates = kept,
                   .child = prune(self, aggregate->child));
}

static const vn_node *prune_union(pruning *self, const vn_union_all *all)
{
    vn_nodes children = {0};
    VN_FOR_EACH (child, all->children) {
        vn_nodes columns = used_places(self, all->columns, child->output);
        VN_PUSH(self->arena, &children, prune_to(self, child, columns));
    }
    return VN_MAKE(self->arena, union_all, .columns = used_of(self, all->columns),
                   .children = children);
}

static const vn_node *prune_expand(pruning *self, const vn_expand *expand)
{
    /* The number of projections shows only while they have a column. */
    if (used_of(self, expand->columns).count == 0)
        use(self, VN_NODES(self->arena, expand->columns.items[expand->columns.count - 1]));
    vn_nodes expressions = used_places(self, expand->columns, expand->expressions);
    use(self, expressions);
    return VN_MAKE(self->arena, expand, .columns = used_of(self, expand->columns),
                   .expressions = expressions, .child = prune(self, expand->child));
}

static const vn_node *prune_inputs(pruning *self, const vn_node *plan)
{
    use(self, vn_child_expressions(self->arena, plan));
    vn_nodes children = {0};
    VN_FOR_EACH (child, vn_child_plans(self->arena, plan))
        VN_PUSH(self->arena, &children, prune(self, child));
    return vn_with_children(self->arena, plan, children);
}

static const vn_node *prune_window(pruning *self, const vn_window *window)
{
    vn_window pruned = *window;
    pruned.calls = used_of(self, window->calls);
    if (pruned.calls.count == 0)
        return prune(self, window->child);
    return prune_inputs(self, vn_node_make(self->arena, &pruned.node));
}

/* The result gives at least the used columns, in any order. */
static const vn_node *prune(pruning *self, const vn_node *plan)
{
    switch (plan->kind) {
    case VN_NODE_SCAN:
        return VN_MAKE(self->arena, scan, .columns = used_of(self, plan->output),
                       .source = vn_as_scan(plan)->source, .location = vn_as_scan(plan)->location);
    case VN_NODE_PROJECT:
        return prune_project(self, vn_as_project(plan));
    case VN_NODE_AGGREGATE:
        return prune_aggregate(self, vn_as_aggregate(plan));
    case VN_NODE_WINDOW:
        return prune_window(self, vn_as_window(plan));
    case VN_NODE_UNION_ALL:
        return prune_union(self, vn_as_union_all(plan));
    case VN_NODE_EXPAND:
        return prune_expand(self, vn_as_expand(plan));
    case VN_NODE_SHARED: {
        const vn_node *child = vn_as_shared(plan)->child;
        return vn_with_child(self->arena, plan, prune_to(self, child, child->output));
    }
    case VN_NODE_JOIN: {
        const vn_join *join = vn_as_join(plan);
        bool is_idle = join->mark && !vn_column_set_has(&self->used, join->mark);
        return is_idle ? prune(self, join->left) : prune_inputs(self, plan);
    }
    default:
        return prune_inputs(self, plan);
    }
}

static const vn_node *prune_query(vn_arena *arena, const vn_node *plan)
{
    return prune_to(&(pruning){.arena = arena}, plan, plan->output);
}

static const vn_node *prune_subquery(void *arena, const vn_node *node)
{
    return vn_with_child(arena, node, prune_query(arena, vn_as_scalar_subquery(node)->plan));
}

static vn_status prune_columns(vn_context *context, const vn_node *plan, const vn_node **out)
{
    vn_arena *arena = context->arena;
    *out = vn_replace(arena, prune_query(arena, plan), VN_KIND(SCALAR_SUBQUERY), prune_subquery,
                      arena);
    return VN_OK;
}

const vn_rule vn_rule_prune_columns = {
    .name = "ColumnPruning", .kinds = VN_ALL_KINDS, .apply = prune_columns};
