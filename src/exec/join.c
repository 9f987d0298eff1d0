/* exec/join.c - sets a join up: builds one side, then has the other probe under key filters. */
#include "exec/join.h"

#include "exec/collect.h"
#include "exec/operators.h"
#include "plan/columns.h"
#include "plan/expression.h"

typedef struct {
    const vn_node *plan;
    vn_nodes keys;
    vn_join_keeping keeping;
    vn_key_filters filters;
} side;

static vn_hash_join describe(const vn_node *node)
{
    const vn_nested_loop_join *loop = vn_as_nested_loop_join(node);
    if (!loop)
        return *vn_as_hash_join(node);
    return (vn_hash_join){.type = loop->type,
                          .builds_left = loop->builds_left,
                          .condition = loop->condition,
                          .mark = loop->mark,
                          .columns = loop->columns,
                          .left = loop->left,
                          .right = loop->right};
}

static void describe_sides(vn_arena *arena, const vn_hash_join *node, side *left, side *right)
{
    static const vn_join_keeping of_left[] = {
        [VN_JOIN_LEFT] = VN_KEEP_UNMATCHED, [VN_JOIN_FULL] = VN_KEEP_UNMATCHED,
        [VN_JOIN_SEMI] = VN_KEEP_MATCHED,   [VN_JOIN_ANTI] = VN_KEEP_UNMATCHED,
        [VN_JOIN_MARK] = VN_KEEP_MARKED,    [VN_JOIN_SINGLE] = VN_KEEP_UNMATCHED};
    bool keeps_right = node->type == VN_JOIN_RIGHT || node->type == VN_JOIN_FULL;
    *left = (side){node->left, .keeping = of_left[node->type]};
    *right = (side){node->right, .keeping = keeps_right ? VN_KEEP_UNMATCHED : VN_KEEP_NONE};
    VN_FOR_EACH (key, node->keys) {
        VN_PUSH(arena, &left->keys, vn_as_call(key)->arguments.items[0]);
        VN_PUSH(arena, &right->keys, vn_as_call(key)->arguments.items[1]);
    }
}

static bool needs_unmatched_rows(const side *self)
{
    return self->keeping == VN_KEEP_UNMATCHED || self->keeping == VN_KEEP_MARKED;
}

/* A filter from above applies to the side that has its column, unless the join pads that side with
 * NULLs. If the column is a key, it then holds for the other side's key too. */
static void inherit_filters(vn_stage *stage, const vn_hash_join *node, side *self, side *other)
{
    if (needs_unmatched_rows(other) || stage->filters.count == 0)
        return;
    vn_arena *arena = stage->arena;
    vn_column_map columns = vn_column_set(arena, self->plan->output);
    VN_FOR_EACH (filter, stage->filters) {
        if (!vn_column_map_get(&columns, filter.column))
            continue;
        VN_PUSH(arena, &self->filters, filter);
        for (size_t i = 0; i < node->keys.count && !node->is_null_aware; i++) {
            const vn_node *key = vn_key_column(self->keys.items[i]);
            const vn_node *twin = vn_key_column(other->keys.items[i]);
            if (key && twin && vn_id_of(key) == filter.column)
                VN_PUSH(arena, &other->filters, vn_key_filter_on(filter, twin));
        }
    }
}

/* The build side with each computed key as a further column. `keys` gets their columns. */
static const vn_node *with_keys(vn_context *context, const side *build, vn_nodes *keys)
{
    vn_nodes expressions = build->plan->output;
    VN_FOR_EACH (key, build->keys) {
        if (key->kind != VN_NODE_COLUMN) {
            key = vn_alias_new(context, key, "key");
            VN_PUSH(context->arena, &expressions, key);
        }
        VN_PUSH(context->arena, keys, key);
    }
    if (expressions.count == build->plan->output.count)
        return build->plan;
    return VN_MAKE(context->arena, project, .expressions = expressions, .child = build->plan);
}

static vn_status build_index(vn_join_state *join, const vn_hash_join *node, const side *build)
{
    vn_stage *stage = join->stage;
    vn_arena *arena = stage->arena;
    vn_nodes keys = {0};
    const vn_node *plan = with_keys(stage->execution->context, build, &keys);
    bool pads_build = join->gives_pairs && join->probe_keeping == VN_KEEP_UNMATCHED;
    VN_TRY(vn_collect_all(stage, plan, build->filters, pads_build, arena, &join->build));

    size_t n_rows = join->build.n_rows;
    vn_batch all = {n_rows, join->build.n_columns, join->build.columns};
    all = vn_batch_pick(arena, &all, vn_positions_in(arena, keys, plan->output), keys.count);
    bool *null_matches = VN_ZEROED(arena, bool, keys.count);
    for (size_t i = 0; i < keys.count; i++)
        null_matches[i] = vn_as_operator(node->keys.items[i], VN_OP_NULL_SAFE_EQUAL) != NULL;
    VN_TRY(vn_join_index_build(stage, &(vn_table){n_rows, keys.count, all.columns}, null_matches,
                               false, &join->index));
    if (join->build_keeping != VN_KEEP_NONE) {
        VN_TRY(VN_ALLOC(arena, n_rows, &join->build_matched, stage->err));
        memset(join->build_matched, 0, n_rows);
    }
    return VN_OK;
}

/* Each of several keys gets a filter of its own, since their columns may come from different
 * scans. */
static vn_status add_own_filters(const vn_join_state *join, side *probe)
{
    vn_stage *stage = join->stage;
    const vn_join_index *whole = join->index;
    for (size_t i = 0; i < probe->keys.count; i++) {
        const vn_node *column = vn_key_column(probe->keys.items[i]);
        if (!column || whole->null_matches[i])
            continue;
        const vn_join_index *index = whole;
        vn_table key = {whole->keys.n_rows, 1, &whole->keys.columns[i]};
        if (probe->keys.count > 1)
            VN_TRY(vn_join_index_build(stage, &key, &whole->null_matches[i], true, &index));
        VN_PUSH(stage->arena, &probe->filters, (vn_key_filter){vn_id_of(column), index});
    }
    return VN_OK;
}

static vn_join_columns locate(vn_arena *arena, vn_nodes columns, const side *probe,
                              const side *build)
{
    vn_column_positions in_probe = vn_column_positions_of(arena, probe->plan->output);
    vn_column_positions in_build = vn_column_positions_of(arena, build->plan->output);
    vn_join_columns located = {0};
    VN_FOR_EACH (column, columns) {
        int64_t probe_position = vn_column_position(&in_probe, column);
        int64_t build_position = vn_column_position(&in_build, column);
        vn_join_column found = {VN_FROM_MARK};
        if (probe_position >= 0)
            found = (vn_join_column){VN_FROM_PROBE, (size_t)probe_position};
        else if (build_position >= 0)
            found = (vn_join_column){VN_FROM_BUILD, (size_t)build_position, vn_dictionary_id_new()};
        VN_PUSH(arena, &located, found);
    }
    return located;
}

static void prepare_probe(vn_join_state *join, const vn_hash_join *node, const side *probe,
                          const side *build)
{
    vn_stage *stage = join->stage;
    vn_arena *arena = stage->arena;
    join->probe_keys = vn_expressions_new(stage, probe->keys, probe->plan->output);
    join->output = locate(arena, node->columns, probe, build);
    join->has_condition = node->condition != NULL;
    if (node->condition) {
        vn_nodes read = vn_references(arena, node->condition);
        join->condition = vn_expressions_new(stage, VN_NODES(arena, node->condition), read);
        join->condition_columns = locate(arena, read, probe, build);
    }
    stage->state = join;
    stage->push = vn_join_probe;
}

vn_status vn_run_join(vn_stage *stage)
{
    vn_hash_join node = describe(stage->node);
    side left;
    side right;
    describe_sides(stage->arena, &node, &left, &right);
    inherit_filters(stage, &node, &left, &right);
    inherit_filters(stage, &node, &right, &left);
    side *build = node.builds_left ? &left : &right;
    side *probe = node.builds_left ? &right : &left;

    vn_join_state *join = VN_NEW(stage->arena, vn_join_state);
    *join = (vn_join_state){.stage = stage,
                            .gives_pairs = node.type != VN_JOIN_SEMI && node.type != VN_JOIN_ANTI &&
                                           node.type != VN_JOIN_MARK,
                            .allows_one_match = node.type == VN_JOIN_SINGLE,
                            .is_null_aware = node.is_null_aware,
                            .probe_keeping = probe->keeping,
                            .build_keeping = build->keeping};
    VN_TRY(build_index(join, &node, build));
    prepare_probe(join, &node, probe, build);

    bool needs_all_probe_rows = needs_unmatched_rows(probe) || node.is_null_aware;
    if (!needs_all_probe_rows)
        VN_TRY(add_own_filters(join, probe));
    if (needs_all_probe_rows || join->index->n_entries > 0)
        VN_TRY(vn_produce(stage, probe->plan, probe->filters));
    return join->build_keeping == VN_KEEP_NONE ? VN_OK : vn_join_emit_build_rows(stage);
}
