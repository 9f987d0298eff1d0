/* analyzer/grouping.c - finds keys and aggregate calls in expressions. */
#include "analyzer/grouping.h"

#include "analyzer/grouping_sets.h"

vn_grouping *vn_grouping_new(vn_arena *arena, const vn_relation *input)
{
    vn_grouping *grouping = VN_NEW(arena, vn_grouping);
    grouping->input = input;
    grouping->input_columns = vn_column_set(arena, input->plan->output);
    return grouping;
}

size_t vn_grouping_add_key(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *key)
{
    vn_named_set_add(analyzer, &grouping->keys, key);
    grouping->key_depth = VN_MAX(grouping->key_depth, key->depth);
    return (size_t)vn_named_set_find(analyzer->arena, &grouping->keys, key);
}

const vn_node *vn_find_key(vn_arena *arena, const vn_grouping *grouping, const vn_node *expression)
{
    if (expression->depth > grouping->key_depth)
        return NULL;
    int64_t position = vn_named_set_find(arena, &grouping->keys, expression);
    vn_nodes keys = grouping->set_id ? grouping->expanded_keys : grouping->keys.named;
    return position >= 0 ? vn_column_of(arena, keys.items[position]) : NULL;
}

typedef struct {
    vn_analyzer *analyzer;
    vn_grouping *grouping;
    const vn_node *stray;
} lifting;

static vn_rewriter lift;

static vn_status lift_outer_reference(void *state, const vn_node *outer, const vn_node **out)
{
    lifting *self = state;
    vn_arena *arena = self->analyzer->arena;
    if (!vn_reads_only(arena, ((const vn_outer *)outer)->column, &self->grouping->input_columns))
        return VN_OK;
    return vn_map_children(arena, outer, lift, self, out);
}

/* A window's aggregate runs after the groups', so only its arguments are lifted. */
static vn_status lift_in_window(void *state, const vn_node *node, const vn_node **out)
{
    lifting *self = state;
    if (node->kind != VN_NODE_AGGREGATE_CALL)
        return lift(state, node, out);
    return vn_map_children(self->analyzer->arena, node, lift, state, out);
}

/* A key is NULL in the grouping sets that leave it out, and so is what is computed from it. */
static const vn_node *with_new_nulls(vn_arena *arena, const vn_node *before, const vn_node *after)
{
    const vn_call *call = vn_as_call(after);
    if (after->nullable || (call && call->function->flags & VN_NEVER_NULL))
        return after;
    vn_nodes old = vn_child_expressions(arena, before);
    vn_nodes new = vn_child_expressions(arena, after);
    size_t n_inputs = after->kind == VN_NODE_OVER ? 1 : new.count;
    for (size_t i = 0; i < n_inputs; i++) {
        if (new.items[i]->nullable && !old.items[i]->nullable) {
            vn_node *draft = vn_arena_copy(arena, after, vn_node_table[after->kind].size);
            draft->nullable = true;
            return vn_node_make(arena, draft);
        }
    }
    return after;
}

static const vn_node *lift_column(lifting *self, const vn_node *column)
{
    vn_arena *arena = self->analyzer->arena;
    const vn_node *found = vn_find_key(arena, self->grouping, column);
    if (!found)
        found = vn_column_map_get(&self->grouping->lifted, vn_id_of(column));
    if (found)
        return vn_column_relabelled(arena, found, vn_name_of(column));
    if (!self->stray && vn_column_set_has(&self->grouping->input_columns, column))
        self->stray = column;
    return column;
}

/* A constant that is a key stays a constant, which a function may need, unless it is a whole item.
 */
static vn_status lift_alias(lifting *self, const vn_node *node, const vn_node **out)
{
    vn_arena *arena = self->analyzer->arena;
    vn_alias alias = *(const vn_alias *)node;
    const vn_node *key = vn_find_key(arena, self->grouping, alias.child);
    if (key)
        alias.child = key;
    else
        VN_TRY(lift(self, alias.child, &alias.child));
    *out = vn_node_make(arena, &alias.node);
    vn_column_map_put(arena, &self->grouping->lifted, alias.id, vn_column_of(arena, *out));
    return VN_OK;
}

static vn_status lift_call(lifting *self, const vn_node *node, const vn_node **out)
{
    vn_arena *arena = self->analyzer->arena;
    bool is_constant =
        node->is_deterministic && !vn_contains(node, VN_KIND(COLUMN) | VN_KIND(AGGREGATE_CALL));
    if (is_constant)
        return VN_OK;
    const vn_node *key = vn_find_key(arena, self->grouping, node);
    if (key) {
        *out = key;
        return VN_OK;
    }
    VN_TRY(vn_map_children(arena, node, vn_is_window_aggregate(node) ? lift_in_window : lift, self,
                           out));
    if (self->grouping->set_id)
        *out = with_new_nulls(arena, node, *out);
    return VN_OK;
}

static vn_status lift(void *state, const vn_node *node, const vn_node **out)
{
    lifting *self = state;
    vn_analyzer *analyzer = self->analyzer;
    if (!vn_is_expression(node))
        return vn_transform_up(analyzer->arena, node, VN_KIND(OUTER), lift_outer_reference, self,
                               out);
    switch (node->kind) {
    case VN_NODE_OUTER:
        return VN_OK;
    case VN_NODE_COLUMN:
        *out = lift_column(self, node);
        return VN_OK;
    case VN_NODE_ALIAS:
        return lift_alias(self, node, out);
    case VN_NODE_AGGREGATE_CALL:
        if (vn_is_grouping_call(node))
            return vn_lift_grouping_call(analyzer, self->grouping, node, out);
        *out = vn_named_set_add(analyzer, &self->grouping->aggregates, node);
        return VN_OK;
    default:
        return lift_call(self, node, out);
    }
}

vn_status vn_lift(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node **expression,
                  const vn_node **stray)
{
    lifting state = {analyzer, grouping};
    VN_TRY(lift(&state, *expression, expression));
    *stray = state.stray;
    return VN_OK;
}

const vn_node *vn_grouping_plan(vn_context *context, const vn_grouping *grouping)
{
    if (grouping->set_id)
        return vn_grouping_sets_plan(context, grouping);
    return VN_MAKE(context->arena, aggregate, .keys = grouping->keys.named,
                   .aggregates = grouping->aggregates.named, .child = grouping->input->plan);
}
