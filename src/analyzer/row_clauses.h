/* analyzer/row_clauses.h - what WHERE, HAVING and ORDER BY have in common. */
#ifndef VN_ANALYZER_ROW_CLAUSES_H
#define VN_ANALYZER_ROW_CLAUSES_H

#include "analyzer/clause.h"

/* Resolves the condition of a filter on `input`. If that aggregates, the condition is lifted. */
VN_MUST_USE vn_status vn_resolve_condition(vn_analyzer *analyzer, const vn_relation *input,
                                           vn_clause_kind kind, const vn_node *condition,
                                           const vn_node **out);

/* Adds a sort order on `key`, in the direction of the `written` one. */
VN_MUST_USE vn_status vn_order_by(vn_analyzer *analyzer, const vn_node *written, const vn_node *key,
                                  vn_nodes *orders);

/* Fails if the expression has a call that only a select list can compute. */
VN_MUST_USE vn_status vn_check_row_wise(vn_analyzer *analyzer, const vn_node *expression);

#endif
