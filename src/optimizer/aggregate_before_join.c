/* optimizer/aggregate_before_join.c - when an aggregate's calls read one input of the join below
 * it, that input is first grouped by the columns that the join and the keys read. After Yan and
 * Larson, "Eager Aggregation and Lazy Aggregation". */
#include "optimizer/estimator.h"
#include "optimizer/rule.h"
#include "optimizer/two_levels.h"

static const double MIN_JOINED_ROWS_PER_GROUP = 3;
static const double MAX_CACHED_GROUPS = 1 << 15;

/* A sum with this many digits more than its values takes ten billion rows to overflow. */
enum { SAFE_SPARE_DIGITS = 10 };

static bool sum_may_overflow(const vn_aggregate_call *sum)
{
    const vn_type *type = sum->arguments.items[0]->type;
    if (type->id == VN_TYPE_DECIMAL)
        return sum->node.type->precision - type->precision < SAFE_SPARE_DIGITS;
    return type->id == VN_TYPE_BIGINT && sum->mode == VN_MODE_ANSI;
}

/* The call will also see rows that match nothing, so it must not be able to fail. It will not see
 * the rows that an outer join pads, so it must be one that would skip them. */
static bool can_run_early(vn_arena *arena, const vn_node *node, const vn_column_map *input,
                          bool is_padded)
{
    const vn_aggregate_call *call = vn_as_aggregate_call(node);
    if (!vn_is_decomposable(node) || !vn_reads_only(arena, node, input) ||
        (call->function->op == VN_OP_SUM && sum_may_overflow(call)))
        return false;
    VN_FOR_EACH (argument, call->arguments) {
        if (argument->can_fail || (is_padded && argument->kind != VN_NODE_COLUMN))
            return false;
    }
    return !is_padded || call->arguments.count > 0;
}

static bool pays(vn_estimator *estimator, const vn_aggregate *aggregate, const vn_node *input,
                 const vn_node *groups)
{
    double n_input = vn_rows_of(estimator, input);
    double n_joined = vn_rows_of(estimator, aggregate->child);

    /* Totals without keys cost less than any grouping, unless the join multiplies the rows. */
    if (aggregate->keys.count == 0 && n_joined < n_input * MIN_JOINED_ROWS_PER_GROUP)
        return false;

    /* A table that outgrows the cache costs more than the probes it saves, unless the aggregate
     * would have had one like it anyway. */
    double n_groups = vn_rows_of(estimator, groups);
    if (n_groups > MAX_CACHED_GROUPS && n_groups > 2 * vn_rows_of(estimator, &aggregate->node))
        return false;
    return n_groups * MIN_JOINED_ROWS_PER_GROUP <= VN_MIN(n_input, n_joined);
}

/* Sets `*out` only if grouping that input first is right and pays. */
static vn_status try_input(vn_context *context, const vn_aggregate *aggregate, size_t side,
                           const vn_node **out)
{
    vn_arena *arena = context->arena;
    const vn_join *join = vn_as_join(aggregate->child);
    vn_nodes inputs = VN_NODES(arena, join->left, join->right);
    const vn_node *input = inputs.items[side];
    vn_column_map columns = vn_column_set(arena, input->output);

    vn_two_levels levels = {.context = context};
    VN_FOR_EACH (named, aggregate->aggregates) {
        bool is_padded = join->type == VN_JOIN_LEFT && side == 1;
        if (!can_run_early(arena, vn_unaliased(named), &columns, is_padded))
            return VN_OK;
        VN_TRY(vn_two_levels_decompose(&levels, named));
    }

    vn_nodes keys = {0};
    vn_nodes readers = vn_nodes_concat(arena, VN_NODES(arena, join->condition), aggregate->keys);
    VN_FOR_EACH (column, vn_references_of_all(arena, readers)) {
        if (!vn_column_set_has(&columns, column))
            continue;
        if (!vn_equal_means_same(column->type))
            return VN_OK;
        VN_PUSH(arena, &keys, vn_column_map_get(&columns, vn_id_of(column)));
    }
    const vn_node *groups =
        VN_MAKE(arena, aggregate, .keys = keys, .aggregates = levels.lower_calls, .child = input);
    vn_estimator *estimator = vn_estimator_of(context);
    if (keys.count == 0 || !pays(estimator, aggregate, input, groups))
        return estimator->status;

    inputs.items[side] = groups;
    const vn_node *upper =
        VN_MAKE(arena, aggregate, .keys = aggregate->keys, .aggregates = levels.upper_calls,
                .child = vn_with_children(arena, &join->node, inputs));
    vn_nodes results =
        vn_nodes_concat(arena, vn_columns_of(arena, aggregate->keys), levels.results);
    *out = vn_projected(arena, results, upper);
    return VN_OK;
}

static vn_status group_an_input(void *context, const vn_node *node, const vn_node **out)
{
    const vn_aggregate *aggregate = vn_as_aggregate(node);
    const vn_join *join = vn_as_join(aggregate->child);
    if (!join || !join->condition || !node->is_deterministic ||
        (join->type != VN_JOIN_INNER && join->type != VN_JOIN_LEFT))
        return VN_OK;
    for (size_t side = 0; side < 2 && *out == node; side++)
        VN_TRY(try_input(context, aggregate, side, out));
    return VN_OK;
}

static vn_status aggregate_before_join(vn_context *context, const vn_node *plan,
                                       const vn_node **out)
{
    return vn_transform_down(context->arena, plan, VN_KIND(AGGREGATE), group_an_input, context,
                             out);
}

const vn_rule vn_rule_aggregate_before_join = {
    .name = "AggregateBeforeJoin", .kinds = VN_KIND(JOIN), .apply = aggregate_before_join};
