/* analyzer/grouping.c - finds keys and aggregate calls in expressions. */
#include "analyzer/grouping.h"

#include "analyzer/spelling.h"

/* Deeper expressions get a short label: only people who read the plan see it. */
enum {
    MAX_LABELLED_DEPTH = 8
};

/* The set's item for the expression, or NULL. */
static const vn_node *find_named(vn_arena *arena, const vn_named_set *set,
                                 const vn_node *expression)
{
    VN_FOR_EACH (position, vn_index_find(arena, &set->index, vn_node_hash(expression))) {
        if (vn_node_equal(vn_unaliased(set->named.items[position]), expression))
            return set->named.items[position];
    }
    return NULL;
}

const vn_node *vn_named_set_add(vn_analyzer *analyzer, vn_named_set *set, const vn_node *expression)
{
    const vn_node *named = find_named(analyzer->arena, set, expression);
    if (named)
        return vn_column_of(analyzer->arena, named);
    named = expression;
    if (expression->kind != VN_NODE_COLUMN) {
        bool is_short = expression->depth <= MAX_LABELLED_DEPTH;
        named = vn_alias_new(analyzer->context, expression,
                             is_short ? vn_spelling_of(analyzer, expression) : "_value");
    }
    VN_PUSH(analyzer->arena, &set->named, named);
    vn_index_add(analyzer->arena, &set->index, vn_node_hash(expression));
    return vn_column_of(analyzer->arena, named);
}

vn_grouping *vn_grouping_new(vn_arena *arena, const vn_relation *input)
{
    vn_grouping *grouping = VN_NEW(arena, vn_grouping);
    grouping->input = input;
    grouping->input_columns = vn_column_set(arena, input->plan->output);
    return grouping;
}

void vn_grouping_add_key(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *key)
{
    vn_named_set_add(analyzer, &grouping->keys, key);
    grouping->key_depth = VN_MAX(grouping->key_depth, key->depth);
}

const vn_node *vn_find_key(vn_arena *arena, const vn_grouping *grouping, const vn_node *expression)
{
    if (expression->depth > grouping->key_depth)
        return NULL;
    const vn_node *key = find_named(arena, &grouping->keys, expression);
    return key ? vn_column_of(arena, key) : NULL;
}

typedef struct {
    vn_analyzer *analyzer;
    vn_grouping *grouping;
    const vn_node *stray;
} lifting;

static vn_rewriter lift;

static const vn_node *lift_outer_reference(void *state, const vn_node *outer)
{
    lifting *self = state;
    vn_arena *arena = self->analyzer->arena;
    const vn_node *value = ((const vn_outer *)outer)->column;
    if (!vn_reads_only(arena, value, &self->grouping->input_columns))
        return outer;
    (void)lift(self, value, &value);
    return VN_MAKE(arena, outer, .column = value);
}

static vn_status lift(void *state, const vn_node *node, const vn_node **out)
{
    lifting *self = state;
    vn_arena *arena = self->analyzer->arena;
    if (!vn_is_expression(node)) {
        *out = vn_replace(arena, node, VN_KIND(OUTER), lift_outer_reference, self);
        return VN_OK;
    }
    if (node->kind == VN_NODE_AGGREGATE_CALL) {
        *out = vn_named_set_add(self->analyzer, &self->grouping->aggregates, node);
        return VN_OK;
    }
    /* A constant stays one even if it is a key: functions may depend on that. */
    bool is_constant =
        node->is_deterministic && !vn_contains(node, VN_KIND(COLUMN) | VN_KIND(AGGREGATE_CALL));
    if (is_constant || node->kind == VN_NODE_OUTER)
        return VN_OK;

    const vn_node *key = vn_find_key(arena, self->grouping, node);
    if (key) {
        *out =
            node->kind == VN_NODE_COLUMN ? vn_column_relabelled(arena, key, vn_name_of(node)) : key;
        return VN_OK;
    }
    if (node->kind == VN_NODE_COLUMN && !self->stray &&
        vn_column_set_has(&self->grouping->input_columns, node))
        self->stray = node;
    return vn_map_children(arena, node, lift, self, out);
}

const vn_node *vn_lift(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *expression,
                       const vn_node **stray)
{
    lifting state = {analyzer, grouping};
    (void)lift(&state, expression, &expression);
    *stray = state.stray;
    return expression;
}

const vn_node *vn_grouping_plan(vn_arena *arena, const vn_grouping *grouping)
{
    return VN_MAKE(arena, aggregate, .keys = grouping->keys.named,
                   .aggregates = grouping->aggregates.named, .child = grouping->input->plan);
}
