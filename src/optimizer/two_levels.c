/* optimizer/two_levels.c - the least of minima, the sum of sums, the sum of counts. */
#include "optimizer/two_levels.h"

#include "optimizer/rule.h"

bool vn_is_decomposable(const vn_node *node)
{
    const vn_aggregate_call *call = vn_as_aggregate_call(node);
    if (call->distinct || call->filter)
        return false;
    vn_operator op = call->function->op;
    if (op != VN_OP_SUM)
        return op == VN_OP_COUNT || op == VN_OP_MIN || op == VN_OP_MAX;

    /* A part that overflowed to NULL would be skipped, and so make a wrong sum. */
    const vn_type *type = node->type;
    if (type->id == VN_TYPE_DECIMAL)
        return call->mode == VN_MODE_ANSI;
    return call->mode != VN_MODE_TRY && vn_type_is_numeric(type);
}

const vn_node *vn_two_levels_add(vn_two_levels *levels, vn_nodes *calls, const vn_node *call,
                                 const char *name)
{
    const vn_node *named = vn_alias_new(levels->context, call, name);
    VN_PUSH(levels->context->arena, calls, named);
    return vn_column_of(levels->context->arena, named);
}

vn_status vn_two_levels_decompose(vn_two_levels *levels, const vn_node *named)
{
    vn_context *context = levels->context;
    vn_arena *arena = context->arena;
    const vn_aggregate_call *call = vn_as_aggregate_call(vn_unaliased(named));
    const char *name = vn_name_of(named);
    const vn_node *part = vn_two_levels_add(levels, &levels->lower_calls, &call->node, name);

    bool counts = call->function->op == VN_OP_COUNT;
    const vn_function *combine = counts ? vn_function_of(VN_OP_SUM) : call->function;
    const vn_node *whole;
    VN_TRY(vn_aggregate_call_new(context, combine, call->mode, VN_NODES(arena, part), &whole));
    whole = vn_two_levels_add(levels, &levels->upper_calls, whole, name);
    if (!vn_type_matches(whole->type, named->type))
        whole = VN_MAKE(arena, cast, .node.type = named->type, .node.nullable = true,
                        .child = whole, .mode = call->mode);
    whole = vn_or_result_of_no_rows(context, &call->node, whole);
    VN_PUSH(arena, &levels->results, vn_redefine(arena, named, whole));
    return VN_OK;
}
