/* exec/project.c - Project computes one row from each row; Expand computes several. */
#include "exec/operators.h"

static vn_status project_batch(vn_stage *stage, vn_worker *worker, const vn_batch *batch)
{
    vn_batch result;
    VN_TRY(vn_expressions_run(stage->state, worker, batch, &result));
    size_t width = stage->node->output.count;
    size_t start = 0;
    do {
        VN_TRY(vn_emit(stage, worker, &(vn_batch){result.n_rows, width, result.columns + start}));
        start += width;
    } while (start < result.n_columns);
    return VN_OK;
}

static vn_status run_projections(vn_stage *stage, vn_nodes expressions, const vn_node *child,
                                 vn_key_filters filters)
{
    vn_expressions state = vn_expressions_new(stage, expressions, child->output);
    stage->state = vn_arena_copy(stage->arena, &state, sizeof state);
    stage->push = project_batch;
    return vn_produce(stage, child, filters);
}

vn_status vn_run_project(vn_stage *stage)
{
    const vn_project *project = vn_as_project(stage->node);
    vn_key_filters filters = vn_key_filters_below(stage->arena, stage->filters, stage->node->output,
                                                  project->expressions);
    return run_projections(stage, project->expressions, project->child, filters);
}

vn_status vn_run_expand(vn_stage *stage)
{
    const vn_expand *expand = vn_as_expand(stage->node);
    return run_projections(stage, expand->expressions, expand->child, (vn_key_filters){0});
}
