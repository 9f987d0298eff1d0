/* plan/columns.h - sets and maps of columns, keyed by id. */
#ifndef VN_PLAN_COLUMNS_H
#define VN_PLAN_COLUMNS_H

#include "plan/context.h"

/* A hash table from column ids to nodes. All zero is empty. A set maps each id to its column. */
typedef struct {
    struct vn_column_entry *entries;
    size_t count;
    size_t capacity;
} vn_column_map;

void vn_column_map_put(vn_arena *arena, vn_column_map *map, vn_column_id id, const vn_node *node);

/* NULL when the id is absent. */
const vn_node *vn_column_map_get(const vn_column_map *map, vn_column_id id);

/* The set of what these named expressions name. */
vn_column_map vn_column_set(vn_arena *arena, vn_nodes named);

/* Whether the set has what this named expression names. */
bool vn_column_set_has(const vn_column_map *set, const vn_node *named);

/* Finds columns in a list, such as a plan's output, in constant time. */
typedef struct {
    vn_column_map map;
} vn_column_positions;

vn_column_positions vn_column_positions_of(vn_arena *arena, vn_nodes named);

/* -1 when absent. */
int64_t vn_column_position(const vn_column_positions *positions, const vn_node *named);

/* The columns that an expression reads from its input, each once, in order of appearance. Of a
 * subquery those are its outer references to this query. */
vn_nodes vn_references(vn_arena *arena, const vn_node *expression);
vn_nodes vn_references_of_all(vn_arena *arena, vn_nodes expressions);

/* Whether the expression reads only columns of the set. */
bool vn_reads_only(vn_arena *arena, const vn_node *expression, const vn_column_map *set);

/* Replaces each column that the map has by what it maps to. */
const vn_node *vn_substitute(vn_arena *arena, const vn_node *node, const vn_column_map *map);

/* The same plan with a fresh id for each column that it defines, to stand beside the original. */
const vn_node *vn_renew_ids(vn_context *context, const vn_node *plan);

#endif
