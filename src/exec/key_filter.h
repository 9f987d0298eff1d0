/* exec/key_filter.h - what a join or a top-k, as it runs, tells the operators that feed it. */
#ifndef VN_EXEC_KEY_FILTER_H
#define VN_EXEC_KEY_FILTER_H

#include "plan/node.h"

/* A row is of no use if its `column` is not among the index's keys, or not within the bound; one
 * of the two is set. An operator may drop such rows, or ignore the filter. */
typedef struct {
    vn_column_id column;
    const struct vn_join_index *index;
    const struct vn_row_bound *bound;
} vn_key_filter;

typedef VN_LIST(vn_key_filter) vn_key_filters;

/* The same test of another column, which has the same values. */
vn_key_filter vn_key_filter_on(vn_key_filter filter, const vn_node *column);

/* The column whose words an expression has: the expression itself, or under an alias or a cast
 * to a wider integer. NULL when there is none. */
const vn_node *vn_key_column(const vn_node *expression);

/* The filters restated for the input of an operator that computes `columns` by `expressions`. */
vn_key_filters vn_key_filters_below(vn_arena *arena, vn_key_filters filters, vn_nodes columns,
                                    vn_nodes expressions);

#endif
