/* planner/scan.c - a scan that applies the filter above it while it reads. */
#include "plan/expression.h"
#include "planner/strategy.h"

/* The one column that a conjunct reads, if it may run at any time. */
static const vn_node *lone_column(vn_arena *arena, const vn_node *conjunct)
{
    vn_nodes read = vn_references(arena, conjunct);
    return read.count == 1 && !conjunct->can_fail ? read.items[0] : NULL;
}

/* Conjuncts on one and the same column become one, so that a dictionary answers them together. */
static vn_nodes group_by_column(vn_arena *arena, vn_nodes conjuncts)
{
    vn_nodes columns = vn_references_of_all(arena, conjuncts);
    vn_column_positions positions = vn_column_positions_of(arena, columns);
    vn_nodes *groups = VN_ZEROED(arena, vn_nodes, columns.count);
    vn_nodes others = {0};
    VN_FOR_EACH (conjunct, conjuncts) {
        const vn_node *column = lone_column(arena, conjunct);
        vn_nodes *group = column ? &groups[vn_column_position(&positions, column)] : &others;
        VN_PUSH(arena, group, conjunct);
    }
    vn_nodes grouped = {0};
    for (size_t i = 0; i < columns.count; i++) {
        if (groups[i].count > 0)
            VN_PUSH(arena, &grouped, vn_conjunction(arena, groups[i]));
    }
    return vn_nodes_concat(arena, grouped, others);
}

const vn_node *vn_plan_scan(vn_arena *arena, const vn_scan *scan, vn_nodes conjuncts,
                            vn_nodes wanted)
{
    vn_nodes needed = vn_nodes_concat(arena, vn_references_of_all(arena, conjuncts), wanted);
    return VN_MAKE(arena, file_scan, .columns = vn_columns_among(arena, scan->columns, wanted),
                   .filters = group_by_column(arena, conjuncts),
                   .read = vn_columns_among(arena, scan->columns, needed), .source = scan->source,
                   .location = scan->location);
}
