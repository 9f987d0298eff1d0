/* analyzer/projection.h - plans a select list whose items may read each other. */
#ifndef VN_ANALYZER_PROJECTION_H
#define VN_ANALYZER_PROJECTION_H

#include "analyzer/relation.h"

typedef struct {
    const vn_node *plan;
    vn_nodes items; /* named; each may read the plan's columns and the items before it */
} vn_projection;

/* Adds the items that `readers` need to the plan, and leaves their columns in the list. */
VN_MUST_USE vn_status vn_projection_provide(vn_analyzer *analyzer, vn_projection *projection,
                                            vn_nodes readers);

/* The plan that gives just the items. */
VN_MUST_USE vn_status vn_projection_finish(vn_analyzer *analyzer, vn_projection *projection,
                                           const vn_node **out);

#endif
