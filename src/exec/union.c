/* exec/union.c - one child's rows after another's. */
#include "exec/operators.h"

vn_status vn_run_union(vn_stage *stage)
{
    const vn_union_all *node = vn_as_union_all(stage->node);
    stage->push = vn_emit;
    VN_FOR_EACH (child, node->children) {
        vn_key_filters filters =
            vn_key_filters_below(stage->arena, stage->filters, node->columns, child->output);
        VN_TRY(vn_produce(stage, child, filters));
    }
    return VN_OK;
}
