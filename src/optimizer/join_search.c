/* optimizer/join_search.c - dynamic programming over connected sets of relations, for bushy trees;
 * a greedy search where that would take too long or cross joins cannot be avoided.
 *
 * Costs follow the executor. A join builds a table of its smaller input, and sends that table's
 * keys down to the other input's scan, so rows without a match cost little. The unit is one row
 * that a join passes on. */
#include "optimizer/join_search.h"

#include "optimizer/rule.h"

#include <math.h>

enum { MAX_EXHAUSTIVE_RELATIONS = 12 };

static const double COST_OF_BUILT_ROW = 3;
static const double COST_OF_BUILT_BYTE = 1.0 / 8;
static const double COST_OF_PASSED_BYTE = 1.0 / 32;
static const double COST_OF_PROBED_ROW = 0.25;
static const double COST_OF_GROUPED_ROW = 2;
static const double BYTES_OF_STRING = 32;

typedef struct {
    vn_estimator *estimator;
    vn_arena *arena;
    const vn_join_graph *graph;
    vn_join_key *keys; /* room for vn_join_graph_keys */
} search;

static double payload_of(const vn_relation *relation, const vn_column_map *payload)
{
    double size = 0;
    VN_FOR_EACH (column, relation->plan->output) {
        vn_layout layout = column->type->layout;
        if (vn_column_set_has(payload, column))
            size += layout < VN_LAYOUT_STRING ? (double)vn_layout_width(layout) : BYTES_OF_STRING;
    }
    return size;
}

/* The work inside a relation that a key filter from above would save. */
static double grouping_cost(const search *self, const vn_node *plan)
{
    while (plan->kind == VN_NODE_PROJECT || plan->kind == VN_NODE_FILTER)
        plan = vn_only_child(self->arena, plan);
    const vn_aggregate *aggregate = vn_as_aggregate(plan);
    return aggregate ? COST_OF_GROUPED_ROW * vn_rows_of(self->estimator, aggregate->child) : 0;
}

static vn_join_tree leaf_of(const search *self, size_t index, const vn_column_map *payload)
{
    const vn_relation *relation = &self->graph->relations.items[index];
    vn_join_tree leaf = {.relations = vn_relation_bit(index),
                         .attached = relation->type != VN_JOIN_INNER ? relation : NULL,
                         .n_rows = vn_rows_of(self->estimator, relation->plan),
                         .payload = payload_of(relation, payload),
                         .cost = grouping_cost(self, relation->plan)};
    VN_FOR_EACH (keys, self->graph->classes) {
        if (keys.relations & leaf.relations)
            leaf.neighbours |= keys.relations;
    }
    return leaf;
}

typedef enum {
    PAIRING_INVALID,
    PAIRING_CROSS,
    PAIRING_NESTED_LOOP,
    PAIRING_HASH,
} pairing;

static pairing pairing_of(const search *self, const vn_join_tree *left, const vn_join_tree *right)
{
    if (left->attached)
        return PAIRING_INVALID;
    if (right->attached)
        return vn_is_subset(right->attached->needs, left->relations) ? PAIRING_HASH
                                                                     : PAIRING_INVALID;
    if (left->neighbours & right->relations)
        return PAIRING_HASH;
    pairing best = PAIRING_CROSS;
    VN_FOR_EACH (predicate, self->graph->predicates) {
        if (!vn_applies_between(&predicate, left->relations, right->relations))
            continue;
        if (vn_as_equality(predicate.conjunct))
            return PAIRING_HASH;
        best = PAIRING_NESTED_LOOP;
    }
    return best;
}

static double joined_rows(const search *self, const vn_join_tree *left, const vn_join_tree *right)
{
    size_t n_keys = vn_join_graph_keys(self->graph, left->relations, right->relations, self->keys);
    double n_rows =
        left->n_rows * (right->attached ? right->attached->fanout
                                        : right->n_rows * vn_key_selectivity(self->keys, n_keys));
    VN_FOR_EACH (predicate, self->graph->predicates) {
        if (vn_applies_between(&predicate, left->relations, right->relations))
            n_rows *= predicate.selectivity;
    }
    return fmax(n_rows, 1);
}

static vn_join_tree joined(const vn_join_tree *left, const vn_join_tree *right, pairing kind,
                           double n_rows)
{
    const vn_join_tree *build = left->n_rows < right->n_rows ? left : right;
    const vn_join_tree *probe = build == left ? right : left;
    double payload = left->payload + right->payload;
    double cost = build->cost + n_rows * (1 + payload * COST_OF_PASSED_BYTE) +
                  build->n_rows * (COST_OF_BUILT_ROW + build->payload * COST_OF_BUILT_BYTE);
    if (kind == PAIRING_HASH) {
        double n_matched = probe->attached ? build->n_rows : n_rows;
        double unfiltered_share = probe->left ? 1 : fmin(n_matched / probe->n_rows, 1);
        cost += probe->cost * unfiltered_share + probe->n_rows * COST_OF_PROBED_ROW;
    } else {
        cost += probe->cost + probe->n_rows * build->n_rows;
    }
    return (vn_join_tree){.relations = left->relations | right->relations,
                          .left = left,
                          .right = right,
                          .neighbours = left->neighbours | right->neighbours,
                          .n_rows = n_rows,
                          .payload = payload,
                          .cost = cost};
}

/* The earlier relation stays on the left, unless it is attached. */
static void put_in_order(const vn_join_tree **left, const vn_join_tree **right)
{
    if ((*left)->attached) {
        const vn_join_tree *attached = *left;
        *left = *right;
        *right = attached;
    }
}

/* `best` is indexed by set, and has no relations where there is no tree. */
static void find_best_split(const search *self, vn_join_tree *best, vn_relation_set set)
{
    vn_relation_set others = set & (set - 1);
    for (vn_relation_set part = others; part != 0; part = (part - 1) & others) {
        const vn_join_tree *left = &best[set & ~part];
        const vn_join_tree *right = &best[part];
        if (!left->relations || !right->relations)
            continue;
        put_in_order(&left, &right);
        pairing kind = pairing_of(self, left, right);
        if (kind <= PAIRING_CROSS)
            continue;
        bool is_first = !best[set].relations;
        double n_rows = is_first ? joined_rows(self, left, right) : best[set].n_rows;
        vn_join_tree candidate = joined(left, right, kind, n_rows);
        if (is_first || candidate.cost < best[set].cost)
            best[set] = candidate;
    }
}

static const vn_join_tree *search_exhaustively(const search *self, const vn_join_tree *leaves,
                                               size_t n_leaves)
{
    vn_relation_set all = vn_relation_bit(n_leaves) - 1;
    vn_join_tree *best = VN_ZEROED(self->arena, vn_join_tree, all + 1);
    for (size_t i = 0; i < n_leaves; i++)
        best[vn_relation_bit(i)] = leaves[i];
    for (vn_relation_set set = 1; set <= all; set++)
        find_best_split(self, best, set);
    return best[all].relations ? &best[all] : NULL;
}

/* Joins the two trees that give the fewest rows, by a cross join only if nothing else is left. */
static void join_best_pair(const search *self, const vn_join_tree **trees, size_t n_trees)
{
    vn_join_tree *best = VN_NEW(self->arena, vn_join_tree);
    bool is_best_cross = false;
    size_t first = 0;
    size_t second = 0;
    for (size_t i = 0; i < n_trees; i++) {
        for (size_t j = i + 1; j < n_trees; j++) {
            const vn_join_tree *left = trees[i];
            const vn_join_tree *right = trees[j];
            put_in_order(&left, &right);
            pairing kind = pairing_of(self, left, right);
            bool is_cross = kind == PAIRING_CROSS;
            if (kind == PAIRING_INVALID || (is_cross && best->relations && !is_best_cross))
                continue;
            double n_rows = joined_rows(self, left, right);
            if (best->relations && is_cross == is_best_cross && n_rows >= best->n_rows)
                continue;
            *best = joined(left, right, kind, n_rows);
            is_best_cross = is_cross;
            first = i;
            second = j;
        }
    }
    trees[first] = best;
    memmove(&trees[second], &trees[second + 1], (n_trees - second - 1) * sizeof(vn_join_tree *));
}

static const vn_join_tree *search_greedily(const search *self, const vn_join_tree *leaves,
                                           size_t n_leaves)
{
    const vn_join_tree *trees[VN_MAX_RELATIONS] = {0};
    for (size_t i = 0; i < n_leaves; i++)
        trees[i] = &leaves[i];
    for (size_t n_trees = n_leaves; n_trees > 1; n_trees--)
        join_best_pair(self, trees, n_trees);
    return trees[0];
}

const vn_join_tree *vn_join_search(vn_estimator *estimator, const vn_join_graph *graph,
                                   const vn_column_map *payload)
{
    vn_arena *arena = estimator->context->arena;
    search self = {estimator, arena, graph, VN_ZEROED(arena, vn_join_key, graph->classes.count)};
    size_t n_leaves = graph->relations.count;
    vn_join_tree *leaves = VN_ZEROED(arena, vn_join_tree, n_leaves);
    for (size_t i = 0; i < n_leaves; i++)
        leaves[i] = leaf_of(&self, i, payload);

    const vn_join_tree *best =
        n_leaves <= MAX_EXHAUSTIVE_RELATIONS ? search_exhaustively(&self, leaves, n_leaves) : NULL;
    return best ? best : search_greedily(&self, leaves, n_leaves);
}
