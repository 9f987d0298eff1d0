/* formats/prune.c - compares a condition's constants with a split's bounds and NULL counts. */
#include "formats/prune.h"

#include "plan/expression.h"

size_t *vn_source_fields(vn_arena *arena, const vn_source *source, vn_nodes columns)
{
    size_t *fields = VN_UNINITIALISED(arena, size_t, columns.count);
    size_t field = 0;
    for (size_t i = 0; i < columns.count; i++) {
        while (strcmp(source->fields.items[field].name, vn_as_column(columns.items[i])->name) != 0)
            field++;
        assert(field < source->fields.count);
        fields[i] = field;
    }
    return fields;
}

vn_pruner vn_pruner_new(vn_arena *arena, const vn_source *source, vn_nodes columns)
{
    return (vn_pruner){source, vn_column_positions_of(arena, columns),
                       vn_source_fields(arena, source, columns)};
}

static bool may_compare(const vn_statistics *known, vn_operator op, const vn_node *operand)
{
    const vn_literal *literal = vn_as_literal(operand);
    if (!literal)
        return true;
    if (literal->value.is_null)
        return false;
    int min_order = known->min.is_null ? -1 : vn_value_compare(&known->min, &literal->value);
    int max_order = known->max.is_null ? 1 : vn_value_compare(&known->max, &literal->value);
    switch (op) {
    case VN_OP_EQUAL:
        return min_order <= 0 && max_order >= 0;
    case VN_OP_NOT_EQUAL:
        return min_order != 0 || max_order != 0;
    case VN_OP_LESS:
        return min_order < 0;
    case VN_OP_LESS_OR_EQUAL:
        return min_order <= 0;
    case VN_OP_GREATER:
        return max_order > 0;
    default:
        return max_order >= 0;
    }
}

static bool call_may_match(const vn_pruner *pruner, const vn_split *split, const vn_call *call)
{
    vn_operator op = call->function->op;
    const vn_node *const *arguments = call->arguments.items;
    bool compares = op >= VN_OP_EQUAL && op <= VN_OP_GREATER_OR_EQUAL;
    if (!compares && op != VN_OP_IN && op != VN_OP_IS_NULL && op != VN_OP_IS_NOT_NULL)
        return true;
    bool is_mirrored = compares && arguments[0]->kind != VN_NODE_COLUMN;
    if (arguments[is_mirrored]->kind != VN_NODE_COLUMN)
        return true;
    size_t field = pruner->fields[vn_column_position(&pruner->columns, arguments[is_mirrored])];
    vn_statistics known = pruner->source->format->statistics(pruner->source, split, field);

    if (op == VN_OP_IS_NULL)
        return known.n_nulls != 0;
    if (known.n_nulls >= 0 && known.n_nulls == split->n_rows)
        return false;
    if (compares)
        return may_compare(&known, is_mirrored ? vn_operator_mirrored(op) : op,
                           arguments[!is_mirrored]);
    for (size_t i = 1; i < call->arguments.count; i++) {
        if (may_compare(&known, VN_OP_EQUAL, arguments[i]))
            return true;
    }
    return op == VN_OP_IS_NOT_NULL;
}

bool vn_pruner_may_match(const vn_pruner *pruner, const vn_split *split, const vn_node *condition)
{
    const vn_and *all = vn_as_and(condition);
    const vn_or *any = vn_as_or(condition);
    if (!all && !any)
        return !vn_as_call(condition) || call_may_match(pruner, split, vn_as_call(condition));
    bool decisive = any != NULL;
    VN_FOR_EACH (operand, any ? any->operands : all->operands) {
        if (vn_pruner_may_match(pruner, split, operand) == decisive)
            return decisive;
    }
    return !decisive;
}
