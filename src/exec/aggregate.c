/* exec/aggregate.c - sets the hash aggregate up, and adds batches to the workers' tables. */
#include "exec/aggregate.h"

#include "exec/operators.h"
#include "plan/expression.h"

/* A table is set aside at this size. The limit rises with what has been set aside, so that keys
 * which keep coming back end up staying, and memory follows the groups and not the rows. */
enum {
    FIRST_GROUP_LIMIT = 1 << 16,
    SET_ASIDE_PER_GROUP_KEPT = 4,
};

void vn_aggregator_start_table(const vn_aggregation *aggregation, vn_aggregator *self)
{
    self->table = vn_group_table_new(self->table_arena, aggregation->keys, aggregation->stride);
    self->cache = vn_group_cache_new(self->table_arena, aggregation->keys.count);
}

vn_aggregator *vn_aggregator_of(vn_stage *stage, vn_worker *worker)
{
    const vn_aggregation *self = stage->state;
    vn_aggregator **mine = &self->workers[worker->index];
    if (!*mine) {
        vn_arena *arena = vn_worker_arena(stage, worker);
        *mine = VN_NEW(arena, vn_aggregator);
        (*mine)->arena = arena;
        (*mine)->table_arena = vn_arena_child(arena);
        vn_aggregator_start_table(self, *mine);
    }
    return *mine;
}

static bool is_full(const vn_aggregator *mine)
{
    size_t n_groups = mine->table.keys.n_rows;
    if (n_groups < FIRST_GROUP_LIMIT || vn_group_cache_is_in_use(&mine->cache))
        return false;
    return mine->table.is_ascending || n_groups >= mine->n_set_aside / SET_ASIDE_PER_GROUP_KEPT;
}

static vn_status add_batch(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    const vn_aggregation *self = stage->state;
    vn_aggregator *mine = vn_aggregator_of(stage, worker);
    size_t n = batch->n_rows;
    vn_batch inputs;
    VN_TRY(vn_expressions_run(&self->inputs, worker, batch, &inputs));

    /* Without keys, one row finds the only group. */
    vn_batch keys = {self->keys.count > 0 ? n : 1, self->keys.count, inputs.columns};
    uint32_t *groups = VN_UNINITIALISED(worker->scratch.arena, uint32_t, keys.n_rows);
    VN_TRY(vn_group_cache_find(&mine->cache, &mine->table, &worker->scratch, &keys, groups,
                               worker->err));
    VN_FOR_EACH (slot, self->slots) {
        vn_states states = {(char *)mine->table.states->data + slot.offset, self->stride,
                            mine->table.keys.n_rows, self->keys.count > 0 ? groups : NULL,
                            mine->arena};
        vn_batch arguments = {n, slot.n_arguments, inputs.columns + slot.first_argument};
        if (slot.accumulator->update(slot.accumulator, &worker->scratch, &states, &arguments,
                                     worker->err) != VN_OK) {
            vn_error_locate(worker->err, slot.call->origin);
            return VN_FAILED;
        }
    }
    return is_full(mine) ? vn_aggregator_set_aside(mine, worker) : VN_OK;
}

static vn_status add_slot(vn_stage *stage, const vn_aggregate_call *call, vn_nodes *inputs)
{
    vn_aggregation *self = stage->state;
    if (call->distinct || call->filter)
        return VN_RAISE(stage->err, INTERNAL, "a DISTINCT or FILTER aggregate was not rewritten");
    vn_aggregate_slot slot = {.call = &call->node,
                              .offset = self->stride,
                              .first_argument = inputs->count,
                              .n_arguments = call->arguments.count};
    vn_call_site site = vn_call_site_of(stage->arena, call->function, call->mode, call->arguments);
    VN_TRY(vn_aggregate_bind(stage->arena, &stage->execution->context->environment, &site,
                             call->node.type, &slot.accumulator, stage->err));
    *inputs = vn_nodes_concat(stage->arena, *inputs, call->arguments);
    self->stride += slot.accumulator->state_size;
    VN_PUSH(stage->arena, &self->slots, slot);
    return VN_OK;
}

vn_status vn_run_aggregate(vn_stage *stage)
{
    const vn_hash_aggregate *node = vn_as_hash_aggregate(stage->node);
    vn_arena *arena = stage->arena;
    vn_aggregation *self = VN_NEW(arena, vn_aggregation);
    stage->state = self;
    stage->push = add_batch;
    stage->is_sink = true;
    self->keys = vn_fields_of(arena, node->keys);
    self->workers = VN_ZEROED(arena, vn_aggregator *, stage->execution->n_workers);
    self->output =
        vn_positions_in(arena, node->columns, vn_nodes_concat(arena, node->keys, node->aggregates));
    vn_nodes inputs = node->keys;
    VN_FOR_EACH (aggregate, node->aggregates)
        VN_TRY(add_slot(stage, vn_as_aggregate_call(vn_unaliased(aggregate)), &inputs));
    self->inputs = vn_expressions_new(stage, inputs, node->child->output);

    VN_TRY(vn_produce(stage, node->child,
                      vn_key_filters_below(arena, stage->filters, node->keys, node->keys)));
    return vn_aggregation_finish(stage);
}
