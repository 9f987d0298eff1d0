/* analyzer/suggestions.h - the error for a name that fits no column. */
#ifndef VN_ANALYZER_SUGGESTIONS_H
#define VN_ANALYZER_SUGGESTIONS_H

#include "analyzer/scope.h"

/* Proposes the columns of `scope`, which may be NULL, whose names are nearest. */
VN_MUST_USE vn_status vn_raise_unresolved(vn_analyzer *analyzer, vn_names parts,
                                          const vn_scope *scope);

/* `a`, `b`, ... */
const char *vn_scope_listing(vn_arena *arena, const vn_scope *scope);

#endif
