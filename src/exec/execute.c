/* exec/execute.c - sets up one run of a plan, and adds up its metrics. */
#include "exec/execute.h"

#include "exec/collect.h"

static vn_metrics sum_meters(const vn_execution *execution)
{
    vn_metrics metrics = {0};
    VN_FOR_EACH (record, execution->records) {
        vn_operator_metrics sum = {.name = vn_node_table[record.node->kind].title,
                                   .id = (int64_t)metrics.count,
                                   .parent_id = record.parent_id};
        for (size_t i = 0; i < execution->n_workers; i++) {
            sum.n_output_rows += record.meters[i].n_rows;
            sum.nanos += record.meters[i].nanos;
        }
        VN_PUSH(execution->context->arena, &metrics, sum);
    }
    return metrics;
}

vn_status vn_execute(vn_context *context, const vn_node *plan, const atomic_bool *is_cancelled,
                     vn_receiver *receive, void *state, vn_metrics *metrics)
{
    vn_arena *arena = vn_arena_create(vn_arena_budget(context->arena));
    size_t n_workers = vn_pool_size(context->pool);
    vn_execution execution = {.context = context,
                              .arena = arena,
                              .is_cancelled = is_cancelled,
                              .n_workers = n_workers,
                              .workers = VN_ZEROED(arena, vn_worker, n_workers)};
    for (size_t i = 0; i < n_workers; i++) {
        execution.workers[i].index = i;
        execution.workers[i].scratch.arena = vn_arena_child(arena);
        execution.workers[i].scratch.kernels = context->environment.kernels;
    }
    vn_stage result = {.execution = &execution,
                       .arena = arena,
                       .err = context->err,
                       .meters = VN_ZEROED(arena, vn_meter, n_workers)};
    vn_status status = vn_stream(&result, plan, UINT64_MAX, receive, state);
    *metrics = sum_meters(&execution);
    vn_arena_destroy(arena);
    return status;
}
