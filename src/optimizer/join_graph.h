/* optimizer/join_graph.h - a tree of joins, taken apart into what any order of it must respect. */
#ifndef VN_OPTIMIZER_JOIN_GRAPH_H
#define VN_OPTIMIZER_JOIN_GRAPH_H

#include "optimizer/estimator.h"
#include "plan/columns.h"

/* Bit i stands for relation i. Larger trees are ordered in parts. */
typedef uint64_t vn_relation_set;
enum { VN_MAX_RELATIONS = 64 };

static inline vn_relation_set vn_relation_bit(size_t index)
{
    return (vn_relation_set)1 << index;
}

static inline bool vn_is_subset(vn_relation_set part, vn_relation_set whole)
{
    return (part & ~whole) == 0;
}

typedef struct {
    const vn_node *plan;

    /* Unless this is INNER, the relation is "attached": it is the right input of a semi, anti,
     * mark or left join, to any left input that holds what it `needs`. */
    vn_join_type type;
    const vn_node *condition;
    const vn_node *mark;
    vn_relation_set needs;
    double fanout;
} vn_relation;

/* Applies as soon as all that it `needs` is joined. */
typedef struct {
    const vn_node *conjunct;
    vn_relation_set needs;
    double selectivity;
} vn_join_predicate;

typedef struct {
    const vn_node *expression;
    size_t relation;
    vn_profile profile;
} vn_key_member;

/* Expressions that are all equal in the result. Any two of them can make a join. */
typedef struct {
    VN_LIST(vn_key_member) members;
    vn_relation_set relations;
} vn_key_class;

typedef struct {
    VN_LIST(vn_relation) relations;
    VN_LIST(vn_join_predicate) predicates;
    VN_LIST(vn_key_class) classes; /* each has at most one member in a relation */
    vn_column_map definitions;     /* of the columns that its projects made */
} vn_join_graph;

/* Whether the plan is the root of such a tree. */
bool vn_is_reorderable(const vn_node *plan);

vn_join_graph vn_join_graph_of(vn_estimator *estimator, const vn_node *root);

/* The keys between two disjoint sets. `keys` has room for one of each class. */
size_t vn_join_graph_keys(const vn_join_graph *graph, vn_relation_set left, vn_relation_set right,
                          vn_join_key *keys);

/* Whether the predicate applies at the join of these two. */
static inline bool vn_applies_between(const vn_join_predicate *predicate, vn_relation_set left,
                                      vn_relation_set right)
{
    vn_relation_set needs = predicate->needs;
    return vn_is_subset(needs, left | right) && (needs & left) && (needs & right);
}

#endif
