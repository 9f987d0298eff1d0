/* analyzer/named_set.h - named expressions, no two of which compute the same. */
#ifndef VN_ANALYZER_NAMED_SET_H
#define VN_ANALYZER_NAMED_SET_H

#include "analyzer/index.h"
#include "analyzer/state.h"

/* All zero is empty. */
typedef struct {
    vn_nodes named;
    vn_index index;
} vn_named_set;

/* The position of the item that computes the expression, or -1. */
int64_t vn_named_set_find(vn_arena *arena, const vn_named_set *set, const vn_node *expression);

/* The column that holds the expression's value; it is added if need be. */
const vn_node *vn_named_set_add(vn_analyzer *analyzer, vn_named_set *set,
                                const vn_node *expression);

#endif
