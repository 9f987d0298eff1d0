/* analyzer/group_by.h - resolves GROUP BY: expressions, aliases, positions, ALL and sets. */
#ifndef VN_ANALYZER_GROUP_BY_H
#define VN_ANALYZER_GROUP_BY_H

#include "analyzer/clause.h"

/* `select` is the clause that resolved the select list. */
VN_MUST_USE vn_status vn_resolve_group_by(const vn_clause *select, vn_nodes keys,
                                          vn_grouping **out);

/* For GROUP BY and ORDER BY: whether the item is a position in the select list, counted from 1. */
bool vn_is_position(const vn_node *item, int64_t *position);

/* Whether the item is the word ALL, and the scope has no column of that name. */
bool vn_is_all(vn_analyzer *analyzer, const vn_node *item, vn_scope *scope);

#endif
