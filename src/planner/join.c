/* planner/join.c - finds a join's keys in its condition, and chooses the side to build. */
#include "optimizer/estimate.h"
#include "plan/expression.h"
#include "plan/transform.h"
#include "planner/strategy.h"

/* Building the left side of a semi or anti join takes a second pass over it, and keeps its other
 * columns too. */
static const double left_build_penalty = 1.5;

typedef struct {
    vn_arena *arena;
    vn_column_map left;
    vn_column_map right;
} sides;

static bool is_of_side(vn_arena *arena, const vn_node *expression, const vn_column_map *side)
{
    return vn_references(arena, expression).count > 0 && vn_reads_only(arena, expression, side);
}

/* The conjunct as a key, with the left side's expression first; or NULL. */
static const vn_node *as_key(const sides *self, const vn_node *conjunct)
{
    const vn_call *equal = vn_as_operator(conjunct, VN_OP_EQUAL);
    equal = equal ? equal : vn_as_operator(conjunct, VN_OP_NULL_SAFE_EQUAL);
    if (!equal || !conjunct->is_deterministic)
        return NULL;
    for (size_t first = 0; first < 2; first++) {
        const vn_node *left = equal->arguments.items[first];
        const vn_node *right = equal->arguments.items[1 - first];
        if (is_of_side(self->arena, left, &self->left) &&
            is_of_side(self->arena, right, &self->right))
            return vn_predicate_new(self->arena, equal->function->op,
                                    VN_NODES(self->arena, left, right));
    }
    return NULL;
}

/* The key in `a = b OR isnull(a = b)`; or NULL. */
static const vn_node *as_null_aware_key(const sides *self, const vn_node *condition)
{
    const vn_or *either = vn_as_or(condition);
    if (!either || either->operands.count != 2)
        return NULL;
    const vn_node *equal = either->operands.items[0];
    const vn_call *is_null = vn_as_operator(either->operands.items[1], VN_OP_IS_NULL);
    bool fits = vn_as_operator(equal, VN_OP_EQUAL) && is_null &&
                vn_node_equal(is_null->arguments.items[0], equal);
    return fits ? as_key(self, equal) : NULL;
}

static void split_condition(vn_arena *arena, const vn_join *join, vn_hash_join *planned)
{
    sides self = {arena, vn_column_set(arena, join->left->output),
                  vn_column_set(arena, join->right->output)};
    bool tests_existence = join->type == VN_JOIN_ANTI || join->type == VN_JOIN_MARK;
    const vn_node *null_aware = tests_existence ? as_null_aware_key(&self, join->condition) : NULL;
    if (null_aware) {
        planned->keys = VN_NODES(arena, null_aware);
        planned->is_null_aware = true;
        return;
    }
    vn_nodes others = {0};
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, join->condition)) {
        const vn_node *key = as_key(&self, conjunct);
        vn_nodes *list = key ? &planned->keys : &others;
        VN_PUSH(arena, list, key ? key : conjunct);
    }
    planned->condition = vn_conjunction(arena, others);
}

static vn_status choose_build_side(vn_context *context, const vn_join *join, vn_hash_join *planned)
{
    if (planned->is_null_aware || join->type == VN_JOIN_SINGLE)
        return VN_OK;
    double left;
    double right;
    VN_TRY(vn_estimate_rows(vn_estimator_of(context), join->left, &left));
    VN_TRY(vn_estimate_rows(vn_estimator_of(context), join->right, &right));
    bool gives_right =
        join->type != VN_JOIN_SEMI && join->type != VN_JOIN_ANTI && join->type != VN_JOIN_MARK;
    /* Small joins keep the left side's order, as Spark's broadcast joins do. */
    planned->builds_left =
        right > VN_BATCH_ROWS && left * (gives_right ? 1 : left_build_penalty) < right;
    return VN_OK;
}

vn_status vn_plan_join(vn_context *context, const vn_join *join, vn_nodes wanted,
                       const vn_node **out)
{
    vn_arena *arena = context->arena;
    vn_hash_join planned = {
        .node.kind = VN_NODE_HASH_JOIN, .type = join->type, .mark = join->mark, .columns = wanted};
    split_condition(arena, join, &planned);
    VN_TRY(choose_build_side(context, join, &planned));
    vn_nodes conjuncts = vn_conjuncts(arena, join->condition);
    VN_TRY(vn_plan_input(context, join->left, conjuncts, wanted, &planned.left));
    VN_TRY(vn_plan_input(context, join->right, conjuncts, wanted, &planned.right));
    if (planned.keys.count > 0)
        *out = vn_node_make(arena, &planned.node);
    else
        *out =
            VN_MAKE(arena, nested_loop_join, .type = join->type, .builds_left = planned.builds_left,
                    .condition = planned.condition, .mark = join->mark, .columns = wanted,
                    .left = planned.left, .right = planned.right);
    return VN_OK;
}
