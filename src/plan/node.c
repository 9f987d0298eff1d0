/* plan/node.c - the field table, and making nodes. */
#include "plan/node.h"

#include "plan/derive.h"

#define DESCRIBE(shape, name)                                                                      \
    {VN_SHAPE_##shape, #name, offsetof(self, name), sizeof(__typeof__(((self *)NULL)->name))},
#define VN_FIELD(shape, name) DESCRIBE(shape, name)
#define VN_ENUM(type, name) DESCRIBE(ENUM, name)
#define VN_REFERENCE(type, name) DESCRIBE(REFERENCE, name)
#define VN_NODE(KIND, name, title, role, fields)                                                   \
    static const vn_node_field *fields_of_##name(void)                                             \
    {                                                                                              \
        typedef vn_##name self VN_MAYBE_UNUSED;                                                    \
        static const vn_node_field table[] = {fields{VN_SHAPE_END}};                               \
        return table;                                                                              \
    }
#include "plan/nodes.def"
#undef VN_NODE

const vn_node_info vn_node_table[] = {
#define VN_NODE(KIND, name, title, role, fields)                                                   \
    {title, VN_ROLE_##role, sizeof(vn_##name), fields_of_##name},
#include "plan/nodes.def"
#undef VN_NODE
};

vn_nodes vn_field_children(const vn_node *node, const vn_node_field *field)
{
    if (field->shape == VN_SHAPE_NODES)
        return VN_FIELD_OF(node, field, const vn_nodes);
    if (field->shape != VN_SHAPE_NODE)
        return (vn_nodes){0};
    const vn_node **child = &VN_FIELD_OF(node, field, const vn_node *);
    return (vn_nodes){.items = child, .count = *child != NULL};
}

static uint64_t shape_of_field(const vn_node *node, const vn_node_field *field)
{
    uint64_t word = 0;
    if (field->shape == VN_SHAPE_VALUE)
        return vn_value_hash(&VN_FIELD_OF(node, field, const vn_value));
    if (field->shape == VN_SHAPE_INT || field->shape == VN_SHAPE_ENUM ||
        field->shape == VN_SHAPE_FLAG || field->shape == VN_SHAPE_REFERENCE)
        memcpy(&word, (const char *)node + field->offset, field->size);
    return word;
}

static void summarise_children(vn_node *node)
{
    const vn_node_info *info = &vn_node_table[node->kind];
    node->is_resolved = info->role == VN_ROLE_EXPRESSION || info->role == VN_ROLE_PLAN;
    node->is_deterministic = true;
    node->can_fail = false;
    node->depth = 1;
    node->kinds = (vn_kinds)1 << node->kind;
    node->shape = node->kind;
    for (const vn_node_field *field = info->fields(); field->shape != VN_SHAPE_END; field++) {
        node->shape = vn_hash_word(node->shape + 1) + shape_of_field(node, field);
        VN_FOR_EACH (child, vn_field_children(node, field)) {
            node->is_resolved &= child->is_resolved;
            node->is_deterministic &= child->is_deterministic;
            node->can_fail |= child->can_fail;
            node->depth = VN_MAX(node->depth, child->depth + 1);
            node->kinds |= child->kinds;
            node->shape = vn_hash_word(node->shape) + child->shape;
        }
    }
}

const vn_node *vn_node_make(vn_arena *arena, const vn_node *draft)
{
    vn_node *node = vn_arena_copy(arena, draft, vn_node_table[draft->kind].size);
    summarise_children(node);
    if (node->is_resolved)
        vn_node_derive(arena, node);
    return node;
}

const vn_node *vn_node_make_kind(vn_arena *arena, vn_kind kind, vn_node *draft)
{
    draft->kind = kind;
    return vn_node_make(arena, draft);
}

vn_nodes vn_nodes_of(vn_arena *arena, const vn_node *const *items, size_t count)
{
    return (vn_nodes){vn_arena_copy(arena, items, count * sizeof(const vn_node *)), count};
}

vn_nodes vn_nodes_concat(vn_arena *arena, vn_nodes first, vn_nodes second)
{
    VN_FOR_EACH (item, second)
        VN_PUSH(arena, &first, item);
    return first;
}
