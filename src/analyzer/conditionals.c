/* analyzer/conditionals.c - AND, OR, CASE and COALESCE. */
#include "analyzer/conditionals.h"

#include "analyzer/casts.h"
#include "analyzer/spelling.h"

static const vn_node *logical_new(vn_arena *arena, vn_kind kind, vn_nodes operands)
{
    if (kind == VN_NODE_AND)
        return VN_MAKE(arena, and, .operands = operands);
    return VN_MAKE(arena, or, .operands = operands);
}

static vn_status check_logical_pair(vn_analyzer *analyzer, const vn_node *whole,
                                    const vn_type *left, const vn_type *right)
{
    bool is_ansi = vn_analyzer_is_ansi(analyzer);
    bool has_boolean = left->id == VN_TYPE_BOOLEAN || right->id == VN_TYPE_BOOLEAN;
    const vn_type *other = left->id == VN_TYPE_BOOLEAN || left->id == VN_TYPE_VOID ? right : left;
    if (other->id == VN_TYPE_BOOLEAN || other->id == VN_TYPE_VOID ||
        (is_ansi && has_boolean && other->id == VN_TYPE_STRING))
        return VN_OK;
    if (vn_type_matches(left, right))
        return VN_RAISE(analyzer->err, BINARY_OP_WRONG_TYPE, vn_shown(analyzer, whole),
                        "\"BOOLEAN\"", vn_shown_type(analyzer, other));
    return VN_RAISE(analyzer->err, BINARY_OP_DIFF_TYPES, vn_shown(analyzer, whole),
                    vn_shown_type(analyzer, left), vn_shown_type(analyzer, right));
}

vn_status vn_type_logical(vn_analyzer *analyzer, vn_kind kind, vn_nodes operands,
                          const vn_node **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_node *written = logical_new(arena, kind, operands);
    for (size_t i = 1; i < operands.count; i++) {
        const vn_type *left = i == 1 ? operands.items[0]->type : VN_TYPE(BOOLEAN);
        VN_TRY(check_logical_pair(analyzer, written, left, operands.items[i]->type));
    }

    vn_nodes flat = {0};
    VN_FOR_EACH (operand, vn_coerce_all(analyzer, operands, VN_TYPE(BOOLEAN))) {
        if (operand->kind != kind) {
            VN_PUSH(arena, &flat, operand);
            continue;
        }
        vn_nodes nested =
            kind == VN_NODE_AND ? vn_as_and(operand)->operands : vn_as_or(operand)->operands;
        flat = flat.count == 0 ? nested : vn_nodes_concat(arena, flat, nested);
    }
    *out = vn_spelled_as(analyzer, logical_new(arena, kind, flat), written);
    return VN_OK;
}

static vn_status unify(vn_analyzer *analyzer, const vn_node *whole, const char *function,
                       vn_nodes *operands)
{
    const vn_type *type = vn_common_type(analyzer, *operands);
    if (type) {
        *operands = vn_coerce_all(analyzer, *operands, type);
        /* The whole takes the type of the first. */
        operands->items[0] = vn_coerce_exactly(analyzer, operands->items[0], type);
        return VN_OK;
    }
    vn_text types = {.arena = analyzer->arena};
    VN_FOR_EACH (operand, *operands)
        vn_text_printf(&types, "%s%s", types.size > 0 ? ", " : "[",
                       vn_shown_type(analyzer, operand->type));
    vn_text_append(&types, "]");
    return VN_RAISE(analyzer->err, DATA_DIFF_TYPES, vn_shown(analyzer, whole), function,
                    vn_text_string(&types));
}

static const vn_node *case_new(vn_arena *arena, vn_nodes conditions, vn_nodes results)
{
    bool has_else = results.count > conditions.count;
    return VN_MAKE(arena, case, .conditions = conditions,
                   .results = {.items = results.items, .count = conditions.count},
                   .otherwise = has_else ? results.items[conditions.count] : NULL);
}

vn_status vn_type_case(vn_analyzer *analyzer, vn_nodes conditions, vn_nodes results,
                       const vn_node **out)
{
    const vn_node *written = case_new(analyzer->arena, conditions, results);
    for (size_t i = 0; i < conditions.count; i++) {
        const vn_node *condition = conditions.items[i];
        if (condition->type->id != VN_TYPE_BOOLEAN)
            return VN_RAISE(analyzer->err, UNEXPECTED_INPUT_TYPE, vn_shown(analyzer, written),
                            vn_ordinal(analyzer, i), "\"BOOLEAN\"",
                            vn_shown_type(analyzer, condition->type));
    }
    VN_TRY(unify(analyzer, written, "`casewhen`", &results));
    *out = case_new(analyzer->arena, conditions, results);
    return VN_OK;
}

vn_status vn_type_coalesce(vn_analyzer *analyzer, vn_nodes operands, const vn_node **out)
{
    const vn_node *written = VN_MAKE(analyzer->arena, coalesce, .operands = operands);
    VN_TRY(unify(analyzer, written, "`coalesce`", &operands));
    *out = VN_MAKE(analyzer->arena, coalesce, .operands = operands);
    return VN_OK;
}
