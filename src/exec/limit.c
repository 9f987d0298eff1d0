/* exec/limit.c - LIMIT and OFFSET. The child runs only until there are enough rows. */
#include "exec/collect.h"
#include "exec/operators.h"

vn_status vn_run_limit(vn_stage *stage)
{
    const vn_limit *limit = vn_as_limit(stage->node);
    uint64_t end = limit->count < 0 ? UINT64_MAX : (uint64_t)limit->offset + (uint64_t)limit->count;
    vn_table table;
    VN_TRY(vn_collect_first(stage, limit->child, end, &table));

    size_t skipped = VN_MIN((size_t)limit->offset, table.n_rows);
    vn_batch all = {table.n_rows, table.n_columns, table.columns};
    table.n_rows -= skipped;
    table.columns = vn_batch_slice(stage->arena, &all, skipped, table.n_rows).columns;
    return vn_emit_table(stage, &table, NULL, table.n_rows);
}
