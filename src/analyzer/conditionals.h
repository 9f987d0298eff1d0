/* analyzer/conditionals.h - types the expressions that evaluate only some of their operands. */
#ifndef VN_ANALYZER_CONDITIONALS_H
#define VN_ANALYZER_CONDITIONALS_H

#include "analyzer/state.h"

/* `kind` is AND or OR. Operands of the same kind are merged into the result. */
VN_MUST_USE vn_status vn_type_logical(vn_analyzer *analyzer, vn_kind kind, vn_nodes operands,
                                      const vn_node **out);

/* A result beyond the last condition's is the ELSE. */
VN_MUST_USE vn_status vn_type_case(vn_analyzer *analyzer, vn_nodes conditions, vn_nodes results,
                                   const vn_node **out);

VN_MUST_USE vn_status vn_type_coalesce(vn_analyzer *analyzer, vn_nodes operands,
                                       const vn_node **out);

#endif
