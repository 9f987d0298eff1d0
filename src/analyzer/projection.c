/* analyzer/projection.c - computes items in layers: each reads only those of lower layers. */
#include "analyzer/projection.h"

#include "analyzer/windows.h"

/* The positions of the items, not yet computed, that an expression reads. */
static vn_positions items_read(vn_arena *arena, vn_nodes items, const vn_column_positions *index,
                               const vn_node *expression)
{
    vn_positions read = {0};
    VN_FOR_EACH (column, vn_references(arena, expression)) {
        int64_t position = vn_column_position(index, column);
        if (position >= 0 && items.items[position]->kind == VN_NODE_ALIAS)
            VN_PUSH(arena, &read, (size_t)position);
    }
    return read;
}

/* For each item, the longest chain of readers above it; 0 when nothing reads it. */
static size_t *measure_heights(vn_arena *arena, vn_nodes items, vn_nodes readers, size_t *highest)
{
    vn_column_positions index = vn_column_positions_of(arena, items);
    size_t *heights = VN_ZEROED(arena, size_t, items.count);
    VN_FOR_EACH (reader, readers) {
        VN_FOR_EACH (read, items_read(arena, items, &index, reader))
            heights[read] = 1;
    }
    *highest = 0;
    for (size_t i = items.count; i-- > 0;) {
        if (heights[i] == 0)
            continue;
        *highest = VN_MAX(*highest, heights[i]);
        VN_FOR_EACH (read, items_read(arena, items, &index, items.items[i]))
            heights[read] = VN_MAX(heights[read], heights[i] + 1);
    }
    return heights;
}

vn_status vn_projection_provide(vn_analyzer *analyzer, vn_projection *projection, vn_nodes readers)
{
    vn_arena *arena = analyzer->arena;
    vn_nodes items = vn_nodes_of(arena, projection->items.items, projection->items.count);
    size_t highest;
    const size_t *heights = measure_heights(arena, items, readers, &highest);
    for (size_t height = highest; height > 0; height--) {
        vn_nodes layer = projection->plan->output;
        for (size_t i = 0; i < items.count; i++) {
            if (heights[i] != height)
                continue;
            VN_PUSH(arena, &layer, items.items[i]);
            items.items[i] = vn_column_of(arena, items.items[i]);
        }
        vn_plan_windows(analyzer, &projection->plan, &layer);
        projection->plan = vn_project_onto(arena, projection->plan, layer);
        VN_TRY(vn_count_node(analyzer, projection->plan));
    }
    projection->items = items;
    return VN_OK;
}

vn_status vn_projection_finish(vn_analyzer *analyzer, vn_projection *projection,
                               const vn_node **out)
{
    VN_TRY(vn_projection_provide(analyzer, projection, projection->items));
    vn_plan_windows(analyzer, &projection->plan, &projection->items);
    *out = VN_MAKE(analyzer->arena, project, .expressions = projection->items,
                   .child = projection->plan);
    return VN_OK;
}
