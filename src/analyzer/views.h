/* analyzer/views.h - uses of temporary views. */
#ifndef VN_ANALYZER_VIEWS_H
#define VN_ANALYZER_VIEWS_H

#include "analyzer/state.h"

/* The view's plan with columns of its own, or NULL if there is no such view. */
VN_MUST_USE vn_status vn_expand_view(vn_analyzer *analyzer, const char *name, const vn_node **out);

#endif
