/* optimizer/infer_filters.c - a join on a.k = b.k over a filter a.k < 5 also filters b by b.k < 5.
 */
#include "optimizer/push_filters.h"
#include "optimizer/rule.h"

/* The column that `conjunct` equates with `column`, or NULL. */
static const vn_node *equated_with(const vn_node *conjunct, const vn_node *column)
{
    const vn_call *equality = vn_as_equality(conjunct);
    for (size_t side = 0; equality && side < 2; side++) {
        const vn_node *other = equality->arguments.items[1 - side];
        if (vn_node_equal(equality->arguments.items[side], column) &&
            other->kind == VN_NODE_COLUMN && vn_type_matches(other->type, column->type))
            return other;
    }
    return NULL;
}

static bool is_fact_about(vn_arena *arena, const vn_node *conjunct, const vn_node *column)
{
    if (!conjunct->is_deterministic || conjunct->can_fail ||
        vn_contains(conjunct, VN_SUBQUERY_KINDS))
        return false;
    vn_nodes references = vn_references(arena, conjunct);
    return references.count == 1 && vn_id_of(references.items[0]) == vn_id_of(column);
}

static vn_nodes facts_about(vn_arena *arena, const vn_node *plan, const vn_node *column);

/* What is known of `twin` in the plan, said of `column`. */
static vn_nodes facts_by_twin(vn_arena *arena, const vn_node *plan, const vn_node *twin,
                              const vn_node *column)
{
    vn_nodes facts = facts_about(arena, plan, twin);
    if (facts.count == 0)
        return facts;
    vn_column_map rename = {0};
    vn_column_map_put(arena, &rename, vn_id_of(twin), column);
    return vn_substitute_all(arena, facts, &rename);
}

static vn_nodes facts_through(vn_arena *arena, vn_nodes named, const vn_node *child,
                              const vn_node *column)
{
    VN_FOR_EACH (expression, named) {
        const vn_node *source = vn_unaliased(expression);
        if (vn_id_of(expression) == vn_id_of(column) && source->kind == VN_NODE_COLUMN)
            return facts_by_twin(arena, child, source, column);
    }
    return (vn_nodes){0};
}

static vn_nodes facts_from_join(vn_arena *arena, const vn_join *join, const vn_node *column)
{
    bool is_left = vn_nodes_have(join->left->output, column);
    bool may_be_padded = join->type == VN_JOIN_FULL ||
                         (join->type != VN_JOIN_INNER && is_left == (join->type == VN_JOIN_RIGHT));
    if (may_be_padded)
        return (vn_nodes){0};
    vn_nodes facts = facts_about(arena, is_left ? join->left : join->right, column);
    if (join->type != VN_JOIN_INNER && join->type != VN_JOIN_SEMI)
        return facts;

    const vn_node *other_side = is_left ? join->right : join->left;
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, join->condition)) {
        const vn_node *twin = equated_with(conjunct, column);
        if (twin && vn_nodes_have(other_side->output, twin))
            return vn_nodes_concat(arena, facts, facts_by_twin(arena, other_side, twin, column));
    }
    return facts;
}

/* Conditions on `column` alone that are true in every row of the plan. */
static vn_nodes facts_about(vn_arena *arena, const vn_node *plan, const vn_node *column)
{
    if (!vn_contains(plan, VN_KIND(FILTER)))
        return (vn_nodes){0};
    switch (plan->kind) {
    case VN_NODE_FILTER: {
        vn_nodes facts = facts_about(arena, vn_as_filter(plan)->child, column);
        VN_FOR_EACH (conjunct, vn_conjuncts(arena, vn_as_filter(plan)->condition)) {
            if (is_fact_about(arena, conjunct, column))
                VN_PUSH(arena, &facts, conjunct);
        }
        return facts;
    }
    case VN_NODE_PROJECT:
        return facts_through(arena, vn_as_project(plan)->expressions, vn_as_project(plan)->child,
                             column);
    case VN_NODE_AGGREGATE:
        return facts_through(arena, vn_as_aggregate(plan)->keys, vn_as_aggregate(plan)->child,
                             column);
    case VN_NODE_SORT:
    case VN_NODE_LIMIT:
        return facts_about(arena, vn_only_child(arena, plan), column);
    case VN_NODE_JOIN:
        return facts_from_join(arena, vn_as_join(plan), column);
    default:
        return (vn_nodes){0};
    }
}

/* `to`, filtered by what `from` knows of the keys and it does not. */
static const vn_node *carry_facts(vn_arena *arena, const vn_node *condition, const vn_node *from,
                                  const vn_node *to)
{
    vn_nodes news = {0};
    VN_FOR_EACH (conjunct, vn_conjuncts(arena, condition)) {
        const vn_call *equality = vn_as_equality(conjunct);
        if (!equality)
            continue;
        VN_FOR_EACH (column, equality->arguments) {
            const vn_node *twin = equated_with(conjunct, column);
            if (!twin || !vn_equal_means_same(column->type) || !vn_nodes_have(to->output, column) ||
                !vn_nodes_have(from->output, twin))
                continue;
            VN_FOR_EACH (fact, facts_by_twin(arena, from, twin, column)) {
                if (!vn_nodes_have(news, fact) &&
                    !vn_nodes_have(facts_about(arena, to, column), fact))
                    VN_PUSH(arena, &news, fact);
            }
        }
    }
    return vn_push_filter(arena, news, to);
}

static const vn_node *infer_filters(vn_context *context, const vn_node *node)
{
    vn_arena *arena = context->arena;
    const vn_join *join = vn_as_join(node);
    if (!join->condition || !join->condition->is_deterministic)
        return node;
    const vn_node *left = join->left;
    const vn_node *right = join->right;
    if (vn_join_drops_unmatched_left(join->type))
        left = carry_facts(arena, join->condition, join->right, left);
    if (vn_join_drops_unmatched_right(join->type))
        right = carry_facts(arena, join->condition, join->left, right);
    return vn_with_children(arena, node, VN_NODES(arena, left, right));
}

const vn_rule vn_rule_infer_filters = {
    .name = "InferFiltersFromConstraints", .kinds = VN_KIND(JOIN), .transform_down = infer_filters};
