/* optimizer/join_search.h - finds the cheapest order for a join graph. */
#ifndef VN_OPTIMIZER_JOIN_SEARCH_H
#define VN_OPTIMIZER_JOIN_SEARCH_H

#include "optimizer/join_graph.h"

typedef struct vn_join_tree vn_join_tree;

struct vn_join_tree {
    vn_relation_set relations;
    const vn_join_tree *left; /* both NULL for a single relation */
    const vn_join_tree *right;

    const vn_relation *attached; /* a single relation that is not an inner one */
    vn_relation_set neighbours;  /* the relations that it shares a key with */
    double n_rows;
    double payload; /* bytes in a row that are carried to the operators above */
    double cost;
};

/* `payload` is the set of the columns that are read by other operators than filters and joins. */
const vn_join_tree *vn_join_search(vn_estimator *estimator, const vn_join_graph *graph,
                                   const vn_column_map *payload);

#endif
