/* analyzer/dataframes.h - columns that say which DataFrame they come from: df.a and df["*"]. */
#ifndef VN_ANALYZER_DATAFRAMES_H
#define VN_ANALYZER_DATAFRAMES_H

#include "analyzer/relation.h"

/* Finds no column unless the one in that DataFrame is still in the relation's scope. */
VN_MUST_USE vn_status vn_find_dataframe_column(vn_analyzer *analyzer, const vn_relation *relation,
                                               const vn_unresolved_attribute *attribute,
                                               vn_match *out);

/* Appends the columns. */
VN_MUST_USE vn_status vn_expand_dataframe_star(vn_analyzer *analyzer, const vn_relation *relation,
                                               int64_t plan_id, vn_nodes *out);

#endif
