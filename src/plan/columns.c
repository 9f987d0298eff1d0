/* plan/columns.c - open addressing over column ids, and the walks that need it. */
#include "plan/columns.h"

#include "plan/expression.h"
#include "plan/transform.h"

typedef struct vn_column_entry {
    vn_column_id id;
    const vn_node *node; /* NULL in a free entry */
    int64_t position;
} entry;

static entry *find_entry(const vn_column_map *map, vn_column_id id)
{
    size_t at = (size_t)(vn_hash_word((uint64_t)id) >> 32) & (map->capacity - 1);
    while (map->entries[at].node && map->entries[at].id != id)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

void vn_column_map_put(vn_arena *arena, vn_column_map *map, vn_column_id id, const vn_node *node)
{
    if (2 * map->count >= map->capacity) {
        vn_column_map old = *map;
        map->capacity = VN_MAX(2 * old.capacity, 16);
        map->entries = VN_ZEROED(arena, entry, map->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].node)
                *find_entry(map, old.entries[i].id) = old.entries[i];
        }
    }
    entry *found = find_entry(map, id);
    map->count += found->node == NULL;
    *found = (entry){id, node};
}

const vn_node *vn_column_map_get(const vn_column_map *map, vn_column_id id)
{
    return map->count > 0 ? find_entry(map, id)->node : NULL;
}

vn_column_map vn_column_set(vn_arena *arena, vn_nodes named)
{
    vn_column_map set = {0};
    VN_FOR_EACH (column, vn_columns_of(arena, named))
        vn_column_map_put(arena, &set, vn_id_of(column), column);
    return set;
}

bool vn_column_set_has(const vn_column_map *set, const vn_node *named)
{
    return vn_column_map_get(set, vn_id_of(named)) != NULL;
}

vn_column_positions vn_column_positions_of(vn_arena *arena, vn_nodes named)
{
    vn_column_positions positions = {vn_column_set(arena, named)};
    for (size_t i = 0; i < named.count; i++)
        find_entry(&positions.map, vn_id_of(named.items[i]))->position = (int64_t)i;
    return positions;
}

int64_t vn_column_position(const vn_column_positions *positions, const vn_node *named)
{
    const vn_column_map *map = &positions->map;
    return vn_column_set_has(map, named) ? find_entry(map, vn_id_of(named))->position : -1;
}

typedef struct {
    vn_arena *arena;
    vn_column_map seen;
    vn_nodes columns;
} reference_list;

static void add_reference(reference_list *list, const vn_node *column)
{
    if (vn_column_set_has(&list->seen, column))
        return;
    vn_column_map_put(list->arena, &list->seen, vn_id_of(column), column);
    VN_PUSH(list->arena, &list->columns, column);
}

/* The columns that a plan or its subqueries define or pass on. */
static vn_column_map columns_within(vn_arena *arena, const vn_node *plan)
{
    vn_column_map set = {0};
    vn_nodes nodes = {0};
    vn_collect(arena, plan, VN_ALL_KINDS, &nodes);
    VN_FOR_EACH (node, nodes) {
        VN_FOR_EACH (column, node->output)
            vn_column_map_put(arena, &set, vn_id_of(column), column);
    }
    return set;
}

static void add_outer_references(reference_list *list, const vn_node *plan)
{
    vn_nodes outers = {0};
    vn_collect(list->arena, plan, VN_KIND(OUTER), &outers);
    if (outers.count == 0)
        return;
    vn_column_map own = columns_within(list->arena, plan);
    VN_FOR_EACH (outer, outers) {
        VN_FOR_EACH (column, vn_references(list->arena, vn_as_outer(outer)->column)) {
            if (!vn_column_set_has(&own, column))
                add_reference(list, column);
        }
    }
}

static void add_references(reference_list *list, const vn_node *node)
{
    if (!vn_contains(node, VN_KIND(COLUMN)) || node->kind == VN_NODE_OUTER)
        return;
    if (node->kind == VN_NODE_COLUMN) {
        add_reference(list, node);
        return;
    }
    if (!vn_is_expression(node)) {
        add_outer_references(list, node);
        return;
    }
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        VN_FOR_EACH (child, vn_field_children(node, field))
            add_references(list, child);
    }
}

vn_nodes vn_references_of_all(vn_arena *arena, vn_nodes expressions)
{
    reference_list list = {.arena = arena};
    VN_FOR_EACH (expression, expressions)
        add_references(&list, expression);
    return list.columns;
}

vn_nodes vn_references(vn_arena *arena, const vn_node *expression)
{
    return vn_references_of_all(arena, (vn_nodes){.items = &expression, .count = 1});
}

bool vn_reads_only(vn_arena *arena, const vn_node *expression, const vn_column_map *set)
{
    VN_FOR_EACH (column, vn_references(arena, expression)) {
        if (!vn_column_set_has(set, column))
            return false;
    }
    return true;
}

static const vn_node *substitute_column(void *map, const vn_node *column)
{
    const vn_node *replacement = vn_column_map_get(map, vn_id_of(column));
    return replacement ? replacement : column;
}

const vn_node *vn_substitute(vn_arena *arena, const vn_node *node, const vn_column_map *map)
{
    return vn_replace(arena, node, VN_KIND(COLUMN), substitute_column, (void *)map);
}

typedef struct {
    vn_context *context;
    vn_column_map defined;
    vn_column_map renewed;
} renewal;

static const vn_node *renew_id(void *state, const vn_node *named)
{
    renewal *self = state;
    vn_arena *arena = self->context->arena;
    if (named->kind == VN_NODE_COLUMN && !vn_column_set_has(&self->defined, named))
        return named;
    const vn_node *fresh = vn_column_map_get(&self->renewed, vn_id_of(named));
    if (!fresh) {
        fresh = vn_column_new(self->context, "", named->type, named->nullable);
        vn_column_map_put(arena, &self->renewed, vn_id_of(named), fresh);
    }
    if (named->kind == VN_NODE_ALIAS) {
        vn_alias alias = *vn_as_alias(named);
        alias.id = vn_id_of(fresh);
        return vn_node_make(arena, &alias.node);
    }
    vn_column column = *vn_as_column(named);
    column.id = vn_id_of(fresh);
    return vn_node_make(arena, &column.node);
}

const vn_node *vn_renew_ids(vn_context *context, const vn_node *plan)
{
    renewal state = {context, columns_within(context->arena, plan)};
    return vn_replace(context->arena, plan, VN_KIND(COLUMN) | VN_KIND(ALIAS), renew_id, &state);
}
