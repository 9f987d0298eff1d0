/* analyzer/casts.h - casts, written and implicit, and the constants that typing needs. */
#ifndef VN_ANALYZER_CASTS_H
#define VN_ANALYZER_CASTS_H

#include "analyzer/state.h"

/* The expression as that type, which coercion has chosen for it. */
const vn_node *vn_coerce(vn_analyzer *analyzer, const vn_node *expression, const vn_type *type);
/* Also casts where only the nullability of nested values differs, so that the type is just that. */
const vn_node *vn_coerce_exactly(vn_analyzer *analyzer, const vn_node *expression,
                                 const vn_type *type);

vn_nodes vn_coerce_all(vn_analyzer *analyzer, vn_nodes expressions, const vn_type *type);

/* NULL when the expressions have no type in common. */
const vn_type *vn_common_type(const vn_analyzer *analyzer, vn_nodes expressions);

VN_MUST_USE vn_status vn_cast_as_written(vn_analyzer *analyzer, const vn_unresolved_cast *cast,
                                         const vn_node *child, const vn_node **out);

/* The value of an expression for which vn_is_foldable holds. */
VN_MUST_USE vn_status vn_fold(vn_analyzer *analyzer, const vn_node *expression,
                              const vn_value **out);

/* NULL unless the expression folds without an error. One that fails may never be reached. */
const vn_value *vn_try_fold(vn_analyzer *analyzer, const vn_node *expression);

#endif
