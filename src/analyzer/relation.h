/* analyzer/relation.h - an analyzed plan, with what the clauses above it may refer to. */
#ifndef VN_ANALYZER_RELATION_H
#define VN_ANALYZER_RELATION_H

#include "analyzer/scope.h"

typedef struct vn_grouping vn_grouping;
typedef struct vn_relation vn_relation;

struct vn_relation {
    const vn_node *plan; /* may give more columns than the scope has; NULL in a join's condition */
    vn_scope *scope;
    int64_t plan_id;

    /* What it was made from. A DataFrame's column is looked for down these links. */
    const vn_relation *input;
    const vn_relation *right;

    bool shows_input;      /* a filter or sort above may use the input's columns too */
    vn_grouping *grouping; /* the aggregation that such a clause may add to */
};

/* A relation with no past: it has just the plan's columns. */
vn_relation *vn_relation_new(vn_arena *arena, const vn_node *plan, vn_names qualifier);

/* The relation of a plan that picks or orders the input's rows. */
vn_relation *vn_relation_over(vn_arena *arena, const vn_relation *input, const vn_node *plan);

/* The plan with exactly the columns that `*` gives. */
const vn_node *vn_relation_plan(vn_arena *arena, const vn_relation *relation);

/* The plan, made to pass on the columns that the expressions read from the inputs it shows. */
const vn_node *vn_relation_exposing(vn_context *context, const vn_relation *relation,
                                    vn_nodes expressions);

/* A Project of the named expressions, unless they are what the plan gives already. */
const vn_node *vn_project_onto(vn_arena *arena, const vn_node *plan, vn_nodes named);

#endif
