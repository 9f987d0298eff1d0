/* exec/limit.c - LIMIT and OFFSET. The child runs only until there are enough rows. */
#include "exec/collect.h"
#include "exec/operators.h"

vn_status vn_run_limit(vn_stage *stage)
{
    const vn_limit *limit = vn_as_limit(stage->node);
    uint64_t end = limit->count < 0 ? UINT64_MAX : (uint64_t)limit->offset + (uint64_t)limit->count;
    vn_table table;
    VN_TRY(vn_collect_range(stage, limit->child, (uint64_t)limit->offset, end, &table));
    return vn_emit_table(stage, &table, NULL, table.n_rows);
}
