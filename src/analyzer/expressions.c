/* analyzer/expressions.c - resolves an expression, by its kind. */
#include "analyzer/calls.h"
#include "analyzer/casts.h"
#include "analyzer/clause.h"
#include "analyzer/conditionals.h"
#include "analyzer/nested.h"
#include "analyzer/spelling.h"
#include "analyzer/windows.h"

static vn_status resolve_logical(vn_clause *clause, vn_kind kind, vn_nodes operands,
                                 const vn_node **out)
{
    VN_TRY(vn_resolve_all(clause, operands, &operands));
    return vn_type_logical(clause->analyzer, kind, operands, out);
}

static vn_status resolve_case(vn_clause *clause, const vn_case *choice, const vn_node **out)
{
    vn_nodes conditions;
    vn_nodes results = choice->results;
    if (choice->otherwise)
        VN_PUSH(clause->analyzer->arena, &results, choice->otherwise);
    VN_TRY(vn_resolve_all(clause, choice->conditions, &conditions));
    VN_TRY(vn_resolve_all(clause, results, &results));
    return vn_type_case(clause->analyzer, conditions, results, out);
}

static vn_status resolve_cast(vn_clause *clause, const vn_unresolved_cast *cast,
                              const vn_node **out)
{
    const vn_node *child;
    VN_TRY(vn_resolve(clause, cast->child, &child));
    return vn_cast_as_written(clause->analyzer, cast, child, out);
}

/* An alias inside an expression defines nothing, but shows in the expression's name. */
static vn_status resolve_inner_alias(vn_clause *clause, const vn_alias *alias, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_node *child;
    VN_TRY(vn_resolve(clause, alias->child, &child));
    *out = vn_spelled_as(analyzer, child, vn_alias_new(analyzer->context, child, alias->name));
    return VN_OK;
}

static vn_status resolve_kind(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_error *err = clause->analyzer->err;
    switch (node->kind) {
    case VN_NODE_LITERAL:
    case VN_NODE_COLUMN:
        *out = node;
        return VN_OK;
    case VN_NODE_UNRESOLVED_ATTRIBUTE:
        if (clause->expansion)
            return vn_resolve_placeholder(clause, node, out);
        return vn_resolve_attribute(clause, node, out);
    case VN_NODE_UNRESOLVED_FUNCTION:
        return vn_resolve_function(clause, node, out);
    case VN_NODE_UNRESOLVED_CAST:
        return resolve_cast(clause, vn_as_unresolved_cast(node), out);
    case VN_NODE_ALIAS:
        return resolve_inner_alias(clause, vn_as_alias(node), out);
    case VN_NODE_AND:
        return resolve_logical(clause, node->kind, vn_as_and(node)->operands, out);
    case VN_NODE_OR:
        return resolve_logical(clause, node->kind, vn_as_or(node)->operands, out);
    case VN_NODE_CASE:
        return resolve_case(clause, vn_as_case(node), out);
    case VN_NODE_SCALAR_SUBQUERY:
    case VN_NODE_EXISTS:
    case VN_NODE_IN_SUBQUERY:
        return vn_resolve_subquery(clause, node, out);
    case VN_NODE_UNRESOLVED_EXTRACT:
        return vn_resolve_extract(clause, node, out);
    case VN_NODE_UNRESOLVED_WINDOW:
        return vn_resolve_window(clause, node, out);
    case VN_NODE_UNRESOLVED_IGNORE_NULLS:
        VN_TRY(vn_apply_ignore_nulls(clause->analyzer, vn_as_unresolved_ignore_nulls(node)->call,
                                     &node));
        return vn_resolve(clause, node, out);
    case VN_NODE_UNRESOLVED_STAR:
    case VN_NODE_UNRESOLVED_STAR_EXCEPT:
        return VN_RAISE(err, MISPLACED_STAR, "'*'", "this expression");
    default:
        return vn_refuse(clause->analyzer, node);
    }
}

/* Calls and casts can fail as they run, and then the error needs their place. */
static const vn_node *placed_at(vn_analyzer *analyzer, const vn_node *node, vn_origin origin)
{
    vn_kinds fallible = VN_KIND(CALL) | VN_KIND(CAST) | VN_KIND(AGGREGATE_CALL) | VN_SUBQUERY_KINDS;
    if (node->origin.text || !origin.text || !((fallible >> node->kind) & 1))
        return node;
    vn_node *placed = vn_arena_copy(analyzer->arena, node, vn_node_table[node->kind].size);
    placed->origin = origin;
    vn_keep_spelling(analyzer, node, placed);
    return placed;
}

vn_status vn_resolve(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_origin origin = clause->expansion ? clause->expansion->origin : node->origin;
    if (resolve_kind(clause, node, out) != VN_OK || vn_count_node(analyzer, *out) != VN_OK) {
        vn_error_locate(analyzer->err, origin);
        return VN_FAILED;
    }
    *out = placed_at(analyzer, *out, origin);
    return VN_OK;
}

vn_status vn_resolve_all(vn_clause *clause, vn_nodes nodes, vn_nodes *out)
{
    *out = vn_nodes_of(clause->analyzer->arena, nodes.items, nodes.count);
    for (size_t i = 0; i < nodes.count; i++)
        VN_TRY(vn_resolve(clause, nodes.items[i], &out->items[i]));
    return VN_OK;
}

vn_status vn_resolve_arguments(vn_clause *clause, vn_nodes nodes, vn_nodes *out)
{
    *out = (vn_nodes){0};
    VN_FOR_EACH (node, nodes) {
        size_t first = out->count;
        if (vn_is_star(node)) {
            VN_TRY(vn_expand_star(clause, node, out));
        } else {
            VN_PUSH(clause->analyzer->arena, out, NULL);
            VN_TRY(vn_resolve(clause, node, &out->items[first]));
        }
        for (size_t i = first; i < out->count; i++)
            out->items[i] = vn_unaliased(out->items[i]);
    }
    return VN_OK;
}

static void add_own(vn_arena *arena, const vn_node *node, vn_kinds kinds, vn_nodes *found)
{
    if (!vn_contains(node, kinds))
        return;
    if ((kinds >> node->kind) & 1) {
        VN_PUSH(arena, found, node);
        return;
    }
    if (node->kind == VN_NODE_OUTER)
        return;
    vn_nodes children = vn_child_expressions(arena, node);
    if (vn_is_window_aggregate(node))
        children = vn_child_expressions(arena, children.items[0]);
    VN_FOR_EACH (child, children)
        add_own(arena, child, kinds, found);
}

vn_nodes vn_find_own(vn_arena *arena, const vn_node *expression, vn_kinds kinds)
{
    vn_nodes found = {0};
    add_own(arena, expression, kinds, &found);
    return found;
}
