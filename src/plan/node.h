/* plan/node.h - the trees of a query: expressions, relations, operators and commands.
 *
 * nodes.def declares each kind once. From it come a struct `vn_<name>`, a checked cast
 * `vn_as_<name>`, and the field table that transform, equality, hashing and printing walk.
 * Nodes are immutable and live in the query's arena; making one cannot fail. */
#ifndef VN_PLAN_NODE_H
#define VN_PLAN_NODE_H

#include "data/column.h"
#include "functions/function.h"
#include "plan/enums.h"

/* Whoever builds a tree from a user's input refuses deeper ones, so recursion is safe. */
enum { VN_MAX_TREE_DEPTH = 5000 };

typedef enum {
#define VN_NODE(KIND, ...) VN_NODE_##KIND,
#include "plan/nodes.def"
#undef VN_NODE
    VN_N_KINDS
} vn_kind;

/* A set of kinds: VN_KIND(FILTER) | VN_KIND(JOIN). */
typedef vn_u128 vn_kinds;
#define VN_KIND(KIND) ((vn_kinds)1 << VN_NODE_##KIND)
#define VN_ALL_KINDS (~(vn_kinds)0)
#define VN_SUBQUERY_KINDS (VN_KIND(SCALAR_SUBQUERY) | VN_KIND(EXISTS) | VN_KIND(IN_SUBQUERY))
_Static_assert(VN_N_KINDS <= 128, "vn_kinds has a bit for each kind");

typedef int64_t vn_column_id;
typedef struct vn_node vn_node;
typedef VN_LIST(const vn_node *) vn_nodes;
struct vn_source;

struct vn_node {
    vn_kind kind;
    vn_origin origin;
    int64_t plan_id; /* a Spark Connect plan id plus one: a relation's own, or a column's source */

    /* Of a resolved expression. */
    const vn_type *type;
    bool nullable;

    /* The rest is derived when the node is made, and covers all that is below it. */
    bool is_resolved;
    bool is_deterministic;
    bool can_fail;
    uint32_t depth;
    vn_kinds kinds;
    uint64_t shape;  /* a hash that leaves out labels and column ids */
    vn_nodes output; /* a resolved plan's columns */
};

#define VN_C_TYPE_NODE const vn_node *
#define VN_C_TYPE_NODES vn_nodes
#define VN_C_TYPE_NAME const char *
#define VN_C_TYPE_NAMES vn_names
#define VN_C_TYPE_LABEL const char *
#define VN_C_TYPE_ID vn_column_id
#define VN_C_TYPE_INT int64_t
#define VN_C_TYPE_FLAG bool
#define VN_C_TYPE_TYPE const vn_type *
#define VN_C_TYPE_VALUE vn_value

#define VN_FIELD(shape, name) VN_C_TYPE_##shape name;
#define VN_ENUM(type, name) type name;
#define VN_REFERENCE(type, name) const type *name;
#define VN_NODE(KIND, name, title, role, fields)                                                   \
    typedef struct {                                                                               \
        vn_node node;                                                                              \
        fields                                                                                     \
    } vn_##name;                                                                                   \
    enum { vn_kind_of_##name = VN_NODE_##KIND };                                                   \
    static inline const vn_##name *vn_as_##name(const vn_node *node)                               \
    {                                                                                              \
        return node && node->kind == VN_NODE_##KIND ? (const vn_##name *)node : NULL;              \
    }
#include "plan/nodes.def"
#undef VN_NODE
#undef VN_REFERENCE
#undef VN_ENUM
#undef VN_FIELD

/* Copies a filled-in struct into the arena and derives the rest. To change a node:
 *     vn_filter changed = *filter;
 *     changed.child = child;
 *     return vn_node_make(arena, &changed.node); */
const vn_node *vn_node_make(vn_arena *arena, const vn_node *draft);
const vn_node *vn_node_make_kind(vn_arena *arena, vn_kind kind, vn_node *draft);

/* VN_MAKE(arena, filter, .condition = condition, .child = child) */
#define VN_MAKE(arena, name, ...)                                                                  \
    vn_node_make_kind(arena, (vn_kind)vn_kind_of_##name, (vn_node *)&(vn_##name){__VA_ARGS__})

/* VN_NODES(arena, left, right) */
#define VN_NODES(arena, ...)                                                                       \
    vn_nodes_of(arena, (const vn_node *[]){__VA_ARGS__},                                           \
                sizeof((const vn_node *[]){__VA_ARGS__}) / sizeof(const vn_node *))
vn_nodes vn_nodes_of(vn_arena *arena, const vn_node *const *items, size_t count);
vn_nodes vn_nodes_concat(vn_arena *arena, vn_nodes first, vn_nodes second);

/* Whether the node, or any below it, is of one of the kinds. */
static inline bool vn_contains(const vn_node *node, vn_kinds kinds)
{
    return node && (node->kinds & kinds) != 0;
}

typedef enum {
    VN_ROLE_EXPRESSION,
    VN_ROLE_UNRESOLVED_EXPRESSION,
    VN_ROLE_PLAN,
    VN_ROLE_UNRESOLVED_PLAN,
    VN_ROLE_COMMAND,
} vn_role;

typedef enum {
    VN_SHAPE_END,
    VN_SHAPE_NODE,
    VN_SHAPE_NODES,
    VN_SHAPE_NAME,
    VN_SHAPE_NAMES,
    VN_SHAPE_LABEL,
    VN_SHAPE_ID,
    VN_SHAPE_INT,
    VN_SHAPE_FLAG,
    VN_SHAPE_TYPE,
    VN_SHAPE_VALUE,
    VN_SHAPE_ENUM,
    VN_SHAPE_REFERENCE,
} vn_field_shape;

typedef struct {
    vn_field_shape shape;
    const char *name;
    size_t offset;
    size_t size;
} vn_node_field;

typedef struct {
    const char *title;
    vn_role role;
    size_t size;
    const vn_node_field *(*fields)(void); /* up to VN_SHAPE_END */
} vn_node_info;

extern const vn_node_info vn_node_table[];

#define VN_FIELD_OF(node, field, type) (*(type *)((char *)(node) + (field)->offset))

/* The children in one field, as a list that points into the node. Empty for other shapes. */
vn_nodes vn_field_children(const vn_node *node, const vn_node_field *field);

static inline bool vn_is_expression(const vn_node *node)
{
    return vn_node_table[node->kind].role <= VN_ROLE_UNRESOLVED_EXPRESSION;
}

#endif
