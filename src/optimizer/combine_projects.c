/* optimizer/combine_projects.c - Project(f(a), Project(g AS a, x)) becomes Project(f(g), x), unless
 * g would then be computed twice. A project that changes nothing goes. */
#include "optimizer/rule.h"

enum { MAX_COMBINED_DEPTH = 200 };

static bool would_repeat_work(vn_arena *arena, vn_nodes readers, const vn_column_map *definitions)
{
    vn_nodes reads = {0};
    VN_FOR_EACH (reader, readers)
        vn_collect(arena, reader, VN_KIND(COLUMN), &reads);

    vn_column_map seen = {0};
    VN_FOR_EACH (column, reads) {
        const vn_node *definition = vn_column_map_get(definitions, vn_id_of(column));
        if (!definition || definition->kind == VN_NODE_COLUMN ||
            definition->kind == VN_NODE_LITERAL)
            continue;
        if (!definition->is_deterministic || vn_column_set_has(&seen, column))
            return true;
        vn_column_map_put(arena, &seen, vn_id_of(column), column);
    }
    return false;
}

static uint32_t greatest_depth(vn_nodes expressions)
{
    uint32_t depth = 0;
    VN_FOR_EACH (expression, expressions)
        depth = VN_MAX(depth, expression->depth);
    return depth;
}

static const vn_node *combine_projects(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_project *upper = vn_as_project(node);
    if (vn_projected(arena, upper->expressions, upper->child) == upper->child)
        return upper->child;
    const vn_project *lower = vn_as_project(upper->child);
    if (!lower || greatest_depth(upper->expressions) + greatest_depth(lower->expressions) >
                      MAX_COMBINED_DEPTH)
        return node;

    vn_column_map definitions = vn_definitions(arena, lower->expressions);
    if (would_repeat_work(arena, upper->expressions, &definitions))
        return node;
    return vn_projected(arena, vn_substitute_named(arena, upper->expressions, &definitions),
                        lower->child);
}

const vn_rule vn_rule_combine_projects = {
    .name = "CollapseProject", .kinds = VN_KIND(PROJECT), .transform_up = combine_projects};
