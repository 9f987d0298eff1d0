/* optimizer/combine_limits.c - merges stacked limits, and moves a limit below projects: they then
 * compute fewer rows, and a sort further down becomes a top-k. */
#include "optimizer/rule.h"

static const vn_node *merge_limits(vn_arena *arena, const vn_limit *upper, const vn_limit *lower)
{
    int64_t offset;
    if (__builtin_add_overflow(lower->offset, upper->offset, &offset))
        return &upper->node;
    int64_t count = upper->count;
    if (lower->count >= 0) {
        int64_t left_over = VN_MAX(lower->count - upper->offset, 0);
        count = count < 0 ? left_over : VN_MIN(count, left_over);
    }
    return VN_MAKE(arena, limit, .count = count, .offset = offset, .child = lower->child);
}

static bool are_deterministic(vn_nodes expressions)
{
    VN_FOR_EACH (expression, expressions) {
        if (!expression->is_deterministic)
            return false;
    }
    return true;
}

static const vn_node *combine_limits(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_limit *limit = vn_as_limit(node);
    if (limit->child->kind == VN_NODE_LIMIT)
        return merge_limits(arena, limit, vn_as_limit(limit->child));

    /* rand(seed) must go on drawing a number for each row that an offset skips. */
    const vn_project *project = vn_as_project(limit->child);
    if (project && (limit->offset == 0 || are_deterministic(project->expressions)))
        return vn_with_child(arena, &project->node, vn_with_child(arena, node, project->child));
    return node;
}

const vn_rule vn_rule_combine_limits = {
    .name = "LimitPushDown", .kinds = VN_KIND(LIMIT), .transform_down = combine_limits};
