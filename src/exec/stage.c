/* exec/stage.c - starts the stage of a plan node, and what most stages need. */
#include "exec/stage.h"

#include "exec/collect.h"
#include "exec/operators.h"
#include "plan/columns.h"
#include "plan/expression.h"
#include "plan/transform.h"

static vn_status run_scalar_subquery(void *state, const vn_node *subquery, const vn_node **out)
{
    vn_stage *stage = state;
    vn_table table;
    VN_TRY(vn_collect_range(stage, vn_as_scalar_subquery(subquery)->plan, 0, 2, &table));
    if (table.n_rows > 1)
        return VN_RAISE_AT(stage->err, subquery->origin, SCALAR_SUBQUERY_TOO_MANY_ROWS);
    vn_value value = table.n_rows ? vn_vector_value(table.columns, 0) : vn_value_null(NULL);
    value.type = subquery->type;
    *out = vn_literal_new(stage->arena, value);
    return VN_OK;
}

static vn_status run_subqueries(void *state, const vn_node *child, const vn_node **out)
{
    vn_stage *stage = state;
    if (!vn_is_expression(child))
        return VN_OK;
    return vn_transform_down(stage->arena, child, VN_KIND(SCALAR_SUBQUERY), run_scalar_subquery,
                             stage, out);
}

static vn_status run_stage(vn_stage *stage)
{
    static vn_status (*const operators[VN_N_KINDS])(vn_stage *) = {
#define X(kind, run) [VN_NODE_##kind] = (run),
        VN_OPERATORS(X)
#undef X
    };
    const vn_node *node = stage->node;
    if (!operators[node->kind])
        return VN_RAISE(stage->err, UNSUPPORTED,
                        VN_FORMAT("the operator %s", vn_node_table[node->kind].title));
    if (vn_contains(node, VN_KIND(SCALAR_SUBQUERY)))
        VN_TRY(vn_map_children(stage->arena, node, run_subqueries, stage, &stage->node));
    return operators[node->kind](stage);
}

static void destroy_worker_arenas(void *state)
{
    vn_stage *stage = state;
    for (size_t i = 0; i < stage->execution->n_workers; i++)
        vn_arena_destroy(stage->worker_arenas[i]);
}

vn_status vn_produce(vn_stage *consumer, const vn_node *plan, vn_key_filters filters)
{
    vn_execution *execution = consumer->execution;
    vn_arena *arena = vn_arena_create(vn_arena_budget(execution->arena));
    vn_stage stage = {.execution = execution,
                      .node = plan,
                      .consumer = consumer,
                      .filters = filters,
                      .arena = arena,
                      .err = execution->context->err,
                      .worker_arenas = VN_ZEROED(arena, vn_arena *, execution->n_workers),
                      .id = (int64_t)execution->records.count,
                      .meters = VN_ZEROED(execution->arena, vn_meter, execution->n_workers)};
    VN_PUSH(execution->arena, &execution->records,
            (vn_stage_record){plan, consumer->id, stage.meters});
    vn_arena_own(arena, &stage, destroy_worker_arenas);
    vn_status status = run_stage(&stage);
    vn_arena_destroy(arena);
    return status;
}

vn_stage *vn_stage_helper(vn_stage *owner)
{
    vn_stage *helper = vn_arena_copy(owner->arena, owner, sizeof *owner);
    helper->retire = NULL;
    helper->window = 0;
    helper->is_sink = false;
    return helper;
}

vn_arena *vn_worker_arena(const vn_stage *stage, const vn_worker *worker)
{
    vn_arena **arena = &stage->worker_arenas[worker->index];
    if (!*arena)
        *arena = vn_arena_create(vn_arena_budget(stage->arena));
    return *arena;
}

vn_scratch vn_stage_scratch(const vn_stage *stage, vn_arena *arena)
{
    return (vn_scratch){arena, stage->execution->context->environment.kernels};
}

vn_expressions vn_expressions_new(const vn_stage *stage, vn_nodes expressions, vn_nodes input)
{
    vn_program **programs = VN_ZEROED(stage->arena, vn_program *, stage->execution->n_workers);
    return (vn_expressions){stage, expressions, input, programs};
}

static vn_status compile(const vn_expressions *self, vn_worker *worker)
{
    vn_program **program = &self->programs[worker->index];
    if (*program)
        return VN_OK;
    return vn_program_compile(vn_worker_arena(self->stage, worker),
                              &self->stage->execution->context->environment, self->expressions,
                              self->input, program, worker->err);
}

vn_status vn_expressions_run(const vn_expressions *expressions, vn_worker *worker,
                             const vn_batch *input, vn_batch *out)
{
    VN_TRY(compile(expressions, worker));
    return vn_program_run(expressions->programs[worker->index], &worker->scratch, input, out,
                          worker->err);
}

vn_status vn_expressions_select(const vn_expressions *condition, vn_worker *worker,
                                const vn_batch *input, uint32_t **rows, size_t *n_rows)
{
    VN_TRY(compile(condition, worker));
    return vn_program_select(condition->programs[worker->index], &worker->scratch, input, rows,
                             n_rows, worker->err);
}

size_t *vn_positions_in(vn_arena *arena, vn_nodes wanted, vn_nodes input)
{
    vn_column_positions available = vn_column_positions_of(arena, input);
    size_t *positions = VN_UNINITIALISED(arena, size_t, wanted.count);
    for (size_t i = 0; i < wanted.count; i++) {
        positions[i] = (size_t)vn_column_position(&available, wanted.items[i]);
        assert(positions[i] < input.count);
    }
    return positions;
}

vn_batch vn_batch_pick(vn_arena *arena, const vn_batch *batch, const size_t *positions, size_t n)
{
    vn_vector *columns = VN_UNINITIALISED(arena, vn_vector, n);
    for (size_t i = 0; i < n; i++)
        columns[i] = batch->columns[positions[i]];
    return (vn_batch){batch->n_rows, n, columns};
}
