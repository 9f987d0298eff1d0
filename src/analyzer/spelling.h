/* analyzer/spelling.h - names expressions as they were written.
 *
 * nvl(a, b) is resolved to a COALESCE, yet its column is called "nvl(a, b)". The written form is
 * kept beside the tree, where it cannot disturb the comparison of expressions. */
#ifndef VN_ANALYZER_SPELLING_H
#define VN_ANALYZER_SPELLING_H

#include "analyzer/state.h"

/* A copy of `meaning` that is named as `spelling` would be. */
const vn_node *vn_spelled_as(vn_analyzer *analyzer, const vn_node *meaning,
                             const vn_node *spelling);

/* The same, to be named by the very text. */
const vn_node *vn_spelled(vn_analyzer *analyzer, const vn_node *meaning, const char *text);

void vn_keep_spelling(vn_analyzer *analyzer, const vn_node *original, const vn_node *copy);

/* The name of a result column that has no alias. */
const char *vn_spelling_of(vn_analyzer *analyzer, const vn_node *expression);
const char *vn_spelling_of_all(vn_analyzer *analyzer, vn_nodes expressions);

/* For messages: an expression, a list of them, or a type, in double quotes. */
const char *vn_shown(vn_analyzer *analyzer, const vn_node *expression);
const char *vn_shown_all(vn_analyzer *analyzer, vn_nodes expressions);
const char *vn_shown_type(const vn_analyzer *analyzer, const vn_type *type);

/* For messages: "first" for index 0, "second", "third", "4th", ... */
const char *vn_ordinal(const vn_analyzer *analyzer, size_t index);

#endif
