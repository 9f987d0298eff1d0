/* analyzer/grouping.h - splits expressions into what an Aggregate computes and what follows it. */
#ifndef VN_ANALYZER_GROUPING_H
#define VN_ANALYZER_GROUPING_H

#include "analyzer/named_set.h"
#include "analyzer/relation.h"

/* Bit i of a set says that it groups by key i. */
typedef VN_LIST(uint64_t) vn_key_sets;

struct vn_grouping {
    const vn_relation *input;
    vn_column_map input_columns;
    vn_named_set keys;
    uint32_t key_depth;
    vn_named_set aggregates; /* HAVING and ORDER BY may add to these */
    vn_column_map lifted;    /* the columns of the aliases that have been lifted */

    /* With GROUPING SETS, the Aggregate's keys are an Expand's columns. */
    vn_key_sets sets;
    vn_nodes expanded_keys;
    const vn_node *set_id;
};

vn_grouping *vn_grouping_new(vn_arena *arena, const vn_relation *input);

/* Gives the key's position, which an equal key may have already. */
size_t vn_grouping_add_key(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *key);

/* The Aggregate's column for an expression that is a key, or NULL. */
const vn_node *vn_find_key(vn_arena *arena, const vn_grouping *grouping, const vn_node *expression);

/* Rewrites an expression to read the Aggregate's output. `*stray` is set to a column of the input
 * that it still reads, which is an error, or to NULL. */
VN_MUST_USE vn_status vn_lift(vn_analyzer *analyzer, vn_grouping *grouping,
                              const vn_node **expression, const vn_node **stray);

/* The Aggregate, with all that has been lifted so far. */
const vn_node *vn_grouping_plan(vn_context *context, const vn_grouping *grouping);

#endif
