/* optimizer/combine_unions.c - Union(Union(a, b), c) becomes Union(a, b, c). */
#include "optimizer/rule.h"

static void add_branches(vn_arena *arena, const vn_node *plan, vn_nodes *branches)
{
    const vn_union_all *nested = vn_as_union_all(plan);
    if (!nested) {
        VN_PUSH(arena, branches, plan);
        return;
    }
    VN_FOR_EACH (child, nested->children)
        add_branches(arena, child, branches);
}

static const vn_node *combine_unions(vn_context *context, const vn_node *node)
{
    const vn_union_all *all = vn_as_union_all(node);
    vn_nodes branches = {0};
    add_branches(context->arena, node, &branches);
    if (branches.count == all->children.count)
        return node;
    return VN_MAKE(context->arena, union_all, .columns = all->columns, .children = branches);
}

const vn_rule vn_rule_combine_unions = {
    .name = "CombineUnions", .kinds = VN_KIND(UNION_ALL), .transform_down = combine_unions};
