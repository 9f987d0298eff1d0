/* plan/transform.c - the generic walks. */
#include "plan/transform.h"

#include <math.h>

static vn_status map_list(vn_arena *arena, vn_nodes *list, vn_rewriter *rewrite, void *state)
{
    vn_nodes original = *list;
    for (size_t i = 0; i < original.count; i++) {
        const vn_node *child = original.items[i];
        VN_TRY(rewrite(state, original.items[i], &child));
        if (child == original.items[i])
            continue;
        if (list->items == original.items)
            *list = vn_nodes_of(arena, original.items, original.count);
        list->items[i] = child;
    }
    return VN_OK;
}

vn_status vn_map_children(vn_arena *arena, const vn_node *node, vn_rewriter *rewrite, void *state,
                          const vn_node **out)
{
    const vn_node_info *info = &vn_node_table[node->kind];
    vn_node *draft = NULL;
    for (const vn_node_field *field = info->fields(); field->shape != VN_SHAPE_END; field++) {
        vn_nodes original = vn_field_children(node, field);
        vn_nodes mapped = original;
        VN_TRY(map_list(arena, &mapped, rewrite, state));
        if (mapped.items == original.items)
            continue;
        if (!draft)
            draft = vn_arena_copy(arena, node, info->size);
        if (field->shape == VN_SHAPE_NODE)
            VN_FIELD_OF(draft, field, const vn_node *) = mapped.items[0];
        else
            VN_FIELD_OF(draft, field, vn_nodes) = mapped;
    }
    *out = draft ? vn_node_make(arena, draft) : node;
    return VN_OK;
}

typedef struct {
    vn_arena *arena;
    vn_kinds kinds;
    vn_rewriter *rewrite;
    void *state;
} walk;

static vn_status offer(const walk *self, const vn_node **node)
{
    bool is_wanted = (self->kinds >> (*node)->kind) & 1;
    return is_wanted ? self->rewrite(self->state, *node, node) : VN_OK;
}

static vn_status walk_up(void *state, const vn_node *node, const vn_node **out)
{
    const walk *self = state;
    *out = node;
    if (!vn_contains(node, self->kinds))
        return VN_OK;
    VN_TRY(vn_map_children(self->arena, node, walk_up, state, out));
    return offer(self, out);
}

static vn_status walk_down(void *state, const vn_node *node, const vn_node **out)
{
    const walk *self = state;
    *out = node;
    if (!vn_contains(node, self->kinds))
        return VN_OK;
    VN_TRY(offer(self, out));
    return vn_map_children(self->arena, *out, walk_down, state, out);
}

vn_status vn_transform_up(vn_arena *arena, const vn_node *node, vn_kinds kinds,
                          vn_rewriter *rewrite, void *state, const vn_node **out)
{
    return walk_up(&(walk){arena, kinds, rewrite, state}, node, out);
}

vn_status vn_transform_down(vn_arena *arena, const vn_node *node, vn_kinds kinds,
                            vn_rewriter *rewrite, void *state, const vn_node **out)
{
    return walk_down(&(walk){arena, kinds, rewrite, state}, node, out);
}

typedef struct {
    vn_replacer *replace;
    void *state;
} replacement;

static vn_status rewrite_by_replacing(void *state, const vn_node *node, const vn_node **out)
{
    const replacement *self = state;
    *out = self->replace(self->state, node);
    return VN_OK;
}

const vn_node *vn_replace(vn_arena *arena, const vn_node *node, vn_kinds kinds,
                          vn_replacer *replace, void *state)
{
    replacement rewriting = {replace, state};
    (void)walk_up(&(walk){arena, kinds, rewrite_by_replacing, &rewriting}, node, &node);
    return node;
}

static vn_nodes children_by_role(vn_arena *arena, const vn_node *node, bool wants_expressions)
{
    vn_nodes children = {0};
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        VN_FOR_EACH (child, vn_field_children(node, field)) {
            if (vn_is_expression(child) == wants_expressions)
                VN_PUSH(arena, &children, child);
        }
    }
    return children;
}

vn_nodes vn_child_plans(vn_arena *arena, const vn_node *node)
{
    return children_by_role(arena, node, false);
}

vn_nodes vn_child_expressions(vn_arena *arena, const vn_node *node)
{
    return children_by_role(arena, node, true);
}

void vn_collect(vn_arena *arena, const vn_node *node, vn_kinds kinds, vn_nodes *found)
{
    if (!vn_contains(node, kinds))
        return;
    if ((kinds >> node->kind) & 1)
        VN_PUSH(arena, found, node);
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        VN_FOR_EACH (child, vn_field_children(node, field))
            vn_collect(arena, child, kinds, found);
    }
}

static bool names_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool types_equal(const vn_type *a, const vn_type *b)
{
    return a && b ? vn_type_matches(a, b) : a == b;
}

/* Stricter than SQL: -0.0 and 0.0 compare equal, but cannot stand in for each other. */
static bool values_identical(const vn_value *a, const vn_value *b)
{
    if (!vn_type_matches(a->type, b->type) || vn_value_compare(a, b) != 0)
        return false;
    return a->is_null || !vn_type_is_floating(a->type) || !signbit(a->real) == !signbit(b->real);
}

static bool fields_equal(const vn_node *a, const vn_node *b, const vn_node_field *field)
{
    const void *left = (const char *)a + field->offset;
    const void *right = (const char *)b + field->offset;
    switch (field->shape) {
    case VN_SHAPE_NODE:
    case VN_SHAPE_NODES: {
        vn_nodes a_children = vn_field_children(a, field);
        vn_nodes b_children = vn_field_children(b, field);
        bool equal = a_children.count == b_children.count;
        for (size_t i = 0; equal && i < a_children.count; i++)
            equal = vn_node_equal(a_children.items[i], b_children.items[i]);
        return equal;
    }
    case VN_SHAPE_NAMES: {
        const vn_names *a_names = left;
        const vn_names *b_names = right;
        bool equal = a_names->count == b_names->count;
        for (size_t i = 0; equal && i < a_names->count; i++)
            equal = names_equal(a_names->items[i], b_names->items[i]);
        return equal;
    }
    case VN_SHAPE_NAME:
        return names_equal(*(const char *const *)left, *(const char *const *)right);
    case VN_SHAPE_TYPE:
        return types_equal(*(const vn_type *const *)left, *(const vn_type *const *)right);
    case VN_SHAPE_VALUE:
        return values_identical(left, right);
    case VN_SHAPE_LABEL:
        return true;
    default:
        return memcmp(left, right, field->size) == 0;
    }
}

bool vn_node_equal(const vn_node *a, const vn_node *b)
{
    if (a == b || !a || !b)
        return a == b;
    if (a->kind != b->kind || a->shape != b->shape || !types_equal(a->type, b->type))
        return false;
    const vn_node_field *field = vn_node_table[a->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        if (!fields_equal(a, b, field))
            return false;
    }
    return true;
}

uint64_t vn_node_hash(const vn_node *node)
{
    uint64_t hash = node->shape;
    if (!vn_contains(node, VN_KIND(COLUMN)))
        return vn_hash_word(hash);
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        if (field->shape == VN_SHAPE_ID)
            hash = vn_hash_word(hash) + (uint64_t)VN_FIELD_OF(node, field, const vn_column_id);
        VN_FOR_EACH (child, vn_field_children(node, field))
            hash = vn_hash_word(hash) + vn_node_hash(child);
    }
    return vn_hash_word(hash);
}
