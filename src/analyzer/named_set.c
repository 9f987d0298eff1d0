/* analyzer/named_set.c - finds equal expressions by their hashes. */
#include "analyzer/named_set.h"

#include "analyzer/spelling.h"

/* Deeper expressions get a short label: only people who read the plan see it. */
enum { MAX_LABELLED_DEPTH = 8 };

/* The operands of a + b or a * b, the other way round; NULL for any other expression. */
static const vn_node *commuted(vn_arena *arena, const vn_node *expression)
{
    const vn_call *call = vn_as_call(expression);
    if (!call || (call->function->op != VN_OP_ADD && call->function->op != VN_OP_MULTIPLY))
        return NULL;
    vn_call swapped = *call;
    swapped.arguments = VN_NODES(arena, call->arguments.items[1], call->arguments.items[0]);
    return vn_node_make(arena, &swapped.node);
}

static int64_t find_equal(vn_arena *arena, const vn_named_set *set, const vn_node *expression)
{
    VN_FOR_EACH (position, vn_index_find(arena, &set->index, vn_node_hash(expression))) {
        if (vn_node_equal(vn_unaliased(set->named.items[position]), expression))
            return (int64_t)position;
    }
    return -1;
}

int64_t vn_named_set_find(vn_arena *arena, const vn_named_set *set, const vn_node *expression)
{
    int64_t position = find_equal(arena, set, expression);
    const vn_node *other_way = position < 0 ? commuted(arena, expression) : NULL;
    return other_way ? find_equal(arena, set, other_way) : position;
}

static const char *label_of(vn_analyzer *analyzer, const vn_node *expression)
{
    if (expression->kind == VN_NODE_WINDOW_CALL)
        return "_window";
    return expression->depth <= MAX_LABELLED_DEPTH ? vn_spelling_of(analyzer, expression)
                                                   : "_value";
}

const vn_node *vn_named_set_add(vn_analyzer *analyzer, vn_named_set *set, const vn_node *expression)
{
    int64_t position = vn_named_set_find(analyzer->arena, set, expression);
    if (position >= 0)
        return vn_column_of(analyzer->arena, set->named.items[position]);
    const vn_node *named = expression;
    if (expression->kind != VN_NODE_COLUMN)
        named = vn_alias_new(analyzer->context, expression, label_of(analyzer, expression));
    VN_PUSH(analyzer->arena, &set->named, named);
    vn_index_add(analyzer->arena, &set->index, vn_node_hash(expression));
    return vn_column_of(analyzer->arena, named);
}
