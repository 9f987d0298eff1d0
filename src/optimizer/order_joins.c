/* optimizer/order_joins.c - takes each tree of joins apart and builds it anew in the cheapest
 * order. Which input a join builds its table from is for the planner to say. */
#include "optimizer/join_search.h"
#include "optimizer/rule.h"

typedef struct {
    vn_estimator *estimator;
    vn_arena *arena;
    vn_column_map payload;
} ordering;

static const vn_node *plan_of_leaf(vn_arena *arena, const vn_join_graph *graph,
                                   vn_relation_set leaf)
{
    vn_nodes conjuncts = {0};
    VN_FOR_EACH (predicate, graph->predicates) {
        if (predicate.needs == leaf)
            VN_PUSH(arena, &conjuncts, predicate.conjunct);
    }
    return vn_filtered(arena, conjuncts, graph->relations.items[__builtin_ctzll(leaf)].plan);
}

static const vn_node *plan_of(vn_arena *arena, const vn_join_graph *graph, const vn_join_tree *tree)
{
    if (!tree->left)
        return plan_of_leaf(arena, graph, tree->relations);

    vn_relation_set left_set = tree->left->relations;
    vn_relation_set right_set = tree->right->relations;
    vn_join_key *keys = VN_ZEROED(arena, vn_join_key, graph->classes.count);
    size_t n_keys = vn_join_graph_keys(graph, left_set, right_set, keys);
    vn_nodes conjuncts = {0};
    for (size_t i = 0; i < n_keys; i++)
        VN_PUSH(arena, &conjuncts,
                vn_comparison_new(arena, VN_OP_EQUAL, keys[i].left, keys[i].right));
    VN_FOR_EACH (predicate, graph->predicates) {
        if (vn_applies_between(&predicate, left_set, right_set))
            VN_PUSH(arena, &conjuncts, predicate.conjunct);
    }

    const vn_node *left = plan_of(arena, graph, tree->left);
    const vn_node *right = plan_of(arena, graph, tree->right);
    const vn_relation *attached = tree->right->attached;
    if (!attached)
        return vn_join_new(arena, VN_JOIN_INNER, conjuncts, left, right);
    const vn_node *join = VN_MAKE(arena, join, .type = attached->type, .mark = attached->mark,
                                  .condition = attached->condition, .left = left, .right = right);
    return vn_filtered(arena, conjuncts, join);
}

static vn_status order_within(void *state, const vn_node *node, const vn_node **out);

static vn_status order_tree(ordering *self, const vn_node *root, const vn_node **out)
{
    vn_arena *arena = self->arena;
    vn_join_graph graph = vn_join_graph_of(self->estimator, root);
    const vn_join_tree *best = vn_join_search(self->estimator, &graph, &self->payload);
    VN_TRY(self->estimator->status);

    for (size_t i = 0; i < graph.relations.count; i++) {
        vn_relation *relation = &graph.relations.items[i];
        VN_TRY(order_within(self, relation->plan, &relation->plan));
        VN_TRY(order_within(self, relation->condition, &relation->condition));
    }
    for (size_t i = 0; i < graph.predicates.count; i++) {
        vn_join_predicate *predicate = &graph.predicates.items[i];
        VN_TRY(order_within(self, predicate->conjunct, &predicate->conjunct));
    }
    *out = vn_projected(arena, vn_substitute_named(arena, root->output, &graph.definitions),
                        plan_of(arena, &graph, best));
    return VN_OK;
}

static vn_status order_within(void *state, const vn_node *node, const vn_node **out)
{
    ordering *self = state;
    *out = node;
    if (!vn_contains(node, VN_KIND(JOIN)))
        return VN_OK;
    if (node->kind != VN_NODE_PROJECT && vn_is_reorderable(node))
        return order_tree(self, node, out);
    return vn_map_children(self->arena, node, order_within, self, out);
}

static vn_column_map payload_columns(vn_arena *arena, const vn_node *plan)
{
    vn_nodes readers = {0};
    vn_collect(arena, plan, VN_KIND(ALIAS) | VN_KIND(SORT_ORDER), &readers);
    vn_nodes aggregates = {0};
    vn_collect(arena, plan, VN_KIND(AGGREGATE), &aggregates);
    VN_FOR_EACH (aggregate, aggregates)
        readers = vn_nodes_concat(arena, readers, vn_as_aggregate(aggregate)->keys);
    readers = vn_nodes_concat(arena, readers, plan->output);
    return vn_column_set(arena, vn_references_of_all(arena, readers));
}

static vn_status order_joins(vn_context *context, const vn_node *plan, const vn_node **out)
{
    ordering self = {vn_estimator_of(context), context->arena,
                     payload_columns(context->arena, plan)};
    return order_within(&self, plan, out);
}

const vn_rule vn_rule_order_joins = {
    .name = "CostBasedJoinReorder", .kinds = VN_KIND(JOIN), .apply = order_joins};
