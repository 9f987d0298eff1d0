/* analyzer/window_plans.c - one Window node for each way of partitioning and ordering. */
#include "analyzer/named_set.h"
#include "analyzer/windows.h"

typedef struct {
    const vn_over *spec; /* without a call */
    vn_named_set calls;
} window_group;

typedef struct {
    vn_analyzer *analyzer;
    VN_LIST(window_group) groups;
    vn_index by_spec;
} window_groups;

static window_group *group_of(window_groups *self, const vn_over *over)
{
    vn_arena *arena = self->analyzer->arena;
    const vn_node *spec =
        VN_MAKE(arena, over, .partition_keys = over->partition_keys, .orders = over->orders);
    VN_FOR_EACH (position, vn_index_find(arena, &self->by_spec, vn_node_hash(spec))) {
        if (vn_node_equal(&self->groups.items[position].spec->node, spec))
            return &self->groups.items[position];
    }
    VN_PUSH(arena, &self->groups, (window_group){(const vn_over *)spec});
    vn_index_add(arena, &self->by_spec, vn_node_hash(spec));
    return &self->groups.items[self->groups.count - 1];
}

static const vn_node *extract_call(void *state, const vn_node *node)
{
    window_groups *self = state;
    const vn_over *over = (const vn_over *)node;
    return vn_named_set_add(self->analyzer, &group_of(self, over)->calls, over->call);
}

void vn_plan_windows(vn_analyzer *analyzer, const vn_node **plan, vn_nodes *expressions)
{
    vn_arena *arena = analyzer->arena;
    window_groups state = {analyzer};
    vn_nodes rewritten = {0};
    VN_FOR_EACH (expression, *expressions)
        VN_PUSH(arena, &rewritten,
                vn_replace(arena, expression, VN_KIND(OVER), extract_call, &state));
    *expressions = rewritten;
    VN_FOR_EACH (group, state.groups)
        *plan = VN_MAKE(arena, window, .calls = group.calls.named,
                        .partition_keys = group.spec->partition_keys, .orders = group.spec->orders,
                        .child = *plan);
}
