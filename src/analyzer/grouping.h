/* analyzer/grouping.h - splits expressions into what an Aggregate computes and what follows it. */
#ifndef VN_ANALYZER_GROUPING_H
#define VN_ANALYZER_GROUPING_H

#include "analyzer/relation.h"

/* Named expressions, no two of which compute the same. */
typedef struct {
    vn_nodes named;
    vn_index index;
} vn_named_set;

/* The column that holds the expression's value; it is added if need be. */
const vn_node *vn_named_set_add(vn_analyzer *analyzer, vn_named_set *set,
                                const vn_node *expression);

struct vn_grouping {
    const vn_relation *input;
    vn_column_map input_columns;
    vn_named_set keys;
    uint32_t key_depth;
    vn_named_set aggregates; /* HAVING and ORDER BY may add to these */
};

vn_grouping *vn_grouping_new(vn_arena *arena, const vn_relation *input);
void vn_grouping_add_key(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *key);

/* The Aggregate's column for an expression that is a key, or NULL. */
const vn_node *vn_find_key(vn_arena *arena, const vn_grouping *grouping, const vn_node *expression);

/* Rewrites an expression to read the Aggregate's output. `*stray` is set to a column of the input
 * that it still reads, which is an error, or to NULL. */
const vn_node *vn_lift(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *expression,
                       const vn_node **stray);

/* The Aggregate, with all that has been lifted so far. */
const vn_node *vn_grouping_plan(vn_arena *arena, const vn_grouping *grouping);

#endif
