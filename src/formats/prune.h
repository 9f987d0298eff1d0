/* formats/prune.h - decides from a split's statistics that no row of it meets a condition. */
#ifndef VN_FORMATS_PRUNE_H
#define VN_FORMATS_PRUNE_H

#include "formats/source.h"
#include "plan/columns.h"

/* The source's field for each of a scan's columns. */
size_t *vn_source_fields(vn_arena *arena, const vn_source *source, vn_nodes columns);

typedef struct {
    const vn_source *source;
    vn_column_positions columns;
    const size_t *fields;
} vn_pruner;

/* `columns` are a scan's. */
vn_pruner vn_pruner_new(vn_arena *arena, const vn_source *source, vn_nodes columns);

/* False only if the condition is true for no row of the split. */
bool vn_pruner_may_match(const vn_pruner *pruner, const vn_split *split, const vn_node *condition);

#endif
