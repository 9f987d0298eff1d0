/* optimizer/reuse_sums.c - beside sum(x), the avg(x) of a decimal becomes that sum / count(x).
 *
 * The division is given the average's type, so it rounds once, just as the average does. */
#include "optimizer/rule.h"

/* Spark averages shorter decimals as doubles, which rounds otherwise. */
enum { MAX_DIGITS_AVERAGED_AS_DOUBLE = 15, DIGITS_OF_COUNT = 20 };

/* The column of the sum that a call can be computed from, or NULL. */
static const vn_node *sum_for(vn_arena *arena, const vn_aggregate_call *mean, vn_nodes aggregates)
{
    const vn_type *type = mean->node.type;
    if (mean->function->op != VN_OP_AVG || mean->distinct || mean->filter ||
        !mean->node.is_deterministic || type->id != VN_TYPE_DECIMAL ||
        type->precision <= MAX_DIGITS_AVERAGED_AS_DOUBLE ||
        type->precision == VN_DECIMAL_MAX_PRECISION)
        return NULL;
    VN_FOR_EACH (named, aggregates) {
        const vn_aggregate_call *sum = vn_as_aggregate_call(vn_unaliased(named));
        if (sum->function->op == VN_OP_SUM && sum->mode == mean->mode && !sum->distinct &&
            !sum->filter && vn_node_equal(sum->arguments.items[0], mean->arguments.items[0]))
            return vn_column_of(arena, named);
    }
    return NULL;
}

static const vn_node *quotient(vn_arena *arena, const vn_aggregate_call *mean, const vn_node *sum,
                               const vn_node *count)
{
    const vn_node *divisor = VN_MAKE(arena, cast, .child = count,
                                     .node.type = vn_decimal_type(arena, DIGITS_OF_COUNT, 0));
    return VN_MAKE(arena, call, .node.type = mean->node.type, .node.nullable = true,
                   .function = vn_function_of(VN_OP_DIVIDE), .mode = mean->mode,
                   .arguments = VN_NODES(arena, sum, divisor));
}

static const vn_node *reuse_sums(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_aggregate *aggregate = vn_as_aggregate(node);
    vn_nodes calls = {0};
    vn_nodes results = vn_columns_of(arena, aggregate->keys);
    bool is_changed = false;
    VN_FOR_EACH (named, aggregate->aggregates) {
        const vn_aggregate_call *mean = vn_as_aggregate_call(vn_unaliased(named));
        const vn_node *sum = sum_for(arena, mean, aggregate->aggregates);
        if (!sum) {
            VN_PUSH(arena, &calls, named);
            VN_PUSH(arena, &results, vn_column_of(arena, named));
            continue;
        }
        const vn_node *count =
            VN_MAKE(arena, aggregate_call, .node.type = VN_TYPE(BIGINT), .mode = mean->mode,
                    .function = vn_function_of(VN_OP_COUNT), .arguments = mean->arguments);
        count = vn_alias_new(context, count, "count");
        VN_PUSH(arena, &calls, count);
        VN_PUSH(arena, &results,
                vn_redefine(arena, named, quotient(arena, mean, sum, vn_column_of(arena, count))));
        is_changed = true;
    }
    if (!is_changed)
        return node;
    return vn_projected(arena, results,
                        VN_MAKE(arena, aggregate, .keys = aggregate->keys, .aggregates = calls,
                                .child = aggregate->child));
}

const vn_rule vn_rule_reuse_sums = {
    .name = "ReuseSums", .kinds = VN_KIND(AGGREGATE), .transform_up = reuse_sums};
