/* optimizer/unwrap_casts.c - 2.5 > CAST(n AS DECIMAL(11,1)) becomes n <= 2.
 *
 * `column op literal` is the form that a scan can test against statistics and without a copy.
 * Integers count as decimals of scale 0 throughout. */
#include "optimizer/rule.h"

static bool is_exact(const vn_type *type)
{
    return vn_type_is_integral(type) || type->id == VN_TYPE_DECIMAL;
}

static int scale_of(const vn_type *type)
{
    return type->id == VN_TYPE_DECIMAL ? type->scale : 0;
}

static vn_i128 power_of_ten(int exponent)
{
    vn_i128 power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

static vn_i128 largest_of(const vn_type *type)
{
    if (type->id == VN_TYPE_DECIMAL)
        return power_of_ten(type->precision) - 1;
    return ((vn_i128)1 << (8 * vn_layout_width(type->layout) - 1)) - 1;
}

/* The operand of a cast that keeps every value as it is, or NULL. */
static const vn_node *widened_operand(const vn_node *node)
{
    const vn_cast *cast = vn_as_cast(node);
    if (!cast || !is_exact(node->type) || !is_exact(cast->child->type))
        return NULL;
    const vn_type *from = cast->child->type;
    int added_scale = scale_of(node->type) - scale_of(from);
    if (added_scale < 0 || largest_of(node->type) / power_of_ten(added_scale) < largest_of(from))
        return NULL;
    return cast->child;
}

/* The literal in the narrower type, rounded down; NULL when it is none, or out of range. */
static const vn_node *narrow_literal(vn_arena *arena, const vn_node *node, const vn_type *type,
                                     bool *is_rounded)
{
    const vn_literal *literal = vn_as_literal(node);
    if (!literal || literal->value.is_null || !is_exact(node->type) ||
        scale_of(node->type) < scale_of(type))
        return NULL;
    bool is_decimal = node->type->id == VN_TYPE_DECIMAL;
    vn_i128 wide = is_decimal ? literal->value.decimal : literal->value.integer;
    vn_i128 unit = power_of_ten(scale_of(node->type) - scale_of(type));
    vn_i128 narrow = wide / unit - (wide % unit < 0);
    if (narrow > largest_of(type) || narrow < -largest_of(type))
        return NULL;
    *is_rounded = wide % unit != 0;
    if (type->id == VN_TYPE_DECIMAL)
        return vn_literal_new(arena, (vn_value){.type = type, .decimal = narrow});
    return vn_literal_new(arena, (vn_value){.type = type, .integer = (int64_t)narrow});
}

static const vn_node *unwrap_comparison(vn_arena *arena, const vn_call *call)
{
    vn_operator op = call->function->op;
    const vn_node *left = call->arguments.items[0];
    const vn_node *right = call->arguments.items[1];
    if (left->kind == VN_NODE_LITERAL && right->kind != VN_NODE_LITERAL)
        return vn_comparison_new(arena, vn_operator_mirrored(op), right, left);

    const vn_node *operand = widened_operand(left);
    bool is_rounded = false;
    const vn_node *bound =
        operand ? narrow_literal(arena, right, operand->type, &is_rounded) : NULL;
    if (!bound || (is_rounded && (op == VN_OP_EQUAL || op == VN_OP_NOT_EQUAL)))
        return &call->node;
    if (is_rounded)
        op = op == VN_OP_LESS || op == VN_OP_LESS_OR_EQUAL ? VN_OP_LESS_OR_EQUAL : VN_OP_GREATER;
    return vn_comparison_new(arena, op, operand, bound);
}

static const vn_node *unwrap_in(vn_arena *arena, const vn_call *call)
{
    const vn_node *operand = widened_operand(call->arguments.items[0]);
    if (!operand)
        return &call->node;
    vn_nodes arguments = VN_NODES(arena, operand);
    for (size_t i = 1; i < call->arguments.count; i++) {
        bool is_rounded = false;
        const vn_node *item =
            narrow_literal(arena, call->arguments.items[i], operand->type, &is_rounded);
        if (!item || is_rounded)
            return &call->node;
        VN_PUSH(arena, &arguments, item);
    }
    return vn_predicate_new(arena, VN_OP_IN, arguments);
}

static const vn_node *unwrap_cast(vn_context *context, const vn_node *node)
{
    const vn_call *call = vn_as_call(node);
    if (vn_is_comparison(node))
        return unwrap_comparison(context->arena, call);
    return call->function->op == VN_OP_IN ? unwrap_in(context->arena, call) : node;
}

const vn_rule vn_rule_unwrap_casts = {
    .name = "UnwrapCastInBinaryComparison", .kinds = VN_KIND(CALL), .transform_up = unwrap_cast};
