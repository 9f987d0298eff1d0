/* optimizer/build.h - the small steps that rules are written in. */
#ifndef VN_OPTIMIZER_BUILD_H
#define VN_OPTIMIZER_BUILD_H

#include "plan/columns.h"

/* Expressions. */

const vn_node *vn_null_new(vn_arena *arena, const vn_type *type);
bool vn_is_null_literal(const vn_node *node);

/* `left op right`, for operands of one type. */
const vn_node *vn_comparison_new(vn_arena *arena, vn_operator op, const vn_node *left,
                                 const vn_node *right);
const vn_node *vn_not_new(vn_arena *arena, const vn_node *condition);

/* CASE WHEN condition THEN value END. */
const vn_node *vn_when_new(vn_arena *arena, const vn_node *condition, const vn_node *value);

/* The node as a call of `=` or `<=>`, or NULL. */
const vn_call *vn_as_equality(const vn_node *node);

/* Whether the node is one of =, !=, <, <=, > and >=. */
bool vn_is_comparison(const vn_node *node);

/* Equal floats may differ (0.0 and -0.0), and a function could tell them apart. */
static inline bool vn_equal_means_same(const vn_type *type)
{
    return !vn_type_is_floating(type) && !vn_type_is_nested(type);
}

/* The operands of an OR; any other condition is its own one operand. And the reverse. */
vn_nodes vn_disjuncts(vn_arena *arena, const vn_node *condition);
const vn_node *vn_disjunction(vn_arena *arena, vn_nodes operands);

/* Where an equal node stands in the list, or -1. */
int64_t vn_nodes_find(vn_nodes list, const vn_node *node);

static inline bool vn_nodes_have(vn_nodes list, const vn_node *node)
{
    return vn_nodes_find(list, node) >= 0;
}

/* Whether a tree has at most `limit` nodes, in time bounded by that limit. */
bool vn_is_within_size(const vn_node *node, size_t limit);

/* Named expressions. */

/* Defines the column that `named` names as `value`. */
const vn_node *vn_redefine(vn_arena *arena, const vn_node *named, const vn_node *value);

/* Maps each alias's id to its expression. */
vn_column_map vn_definitions(vn_arena *arena, vn_nodes named);

/* Maps each of `from` to the node in the same place of `to`. */
vn_column_map vn_pair_columns(vn_arena *arena, vn_nodes from, vn_nodes to);

vn_nodes vn_substitute_all(vn_arena *arena, vn_nodes expressions, const vn_column_map *map);

/* vn_substitute for a list of named expressions, which go on naming the same columns. */
vn_nodes vn_substitute_named(vn_arena *arena, vn_nodes named, const vn_column_map *map);

/* Aggregates. */

/* A call of `function`, typed by its own rules. Arguments must need no cast. */
VN_MUST_USE vn_status vn_aggregate_call_new(vn_context *context, const vn_function *function,
                                            vn_mode mode, vn_nodes arguments, const vn_node **out);

/* `value` stands for an aggregate call that may not have run. Gives the call's result over no rows
 * in place of NULL: 0 for a count. */
const vn_node *vn_or_result_of_no_rows(vn_context *context, const vn_node *call,
                                       const vn_node *value);

/* Plans. */

/* The plan as it is when there are no conjuncts. */
const vn_node *vn_filtered(vn_arena *arena, vn_nodes conjuncts, const vn_node *plan);

/* The plan as it is when it gives just these columns already. */
const vn_node *vn_projected(vn_arena *arena, vn_nodes named, const vn_node *plan);

const vn_node *vn_join_new(vn_arena *arena, vn_join_type type, vn_nodes conjuncts,
                           const vn_node *left, const vn_node *right);

/* Rows of one of the join's inputs, with what the join adds to a row that has no match. */
const vn_node *vn_padded(vn_arena *arena, const vn_join *join, const vn_node *input);

/* The same node over other plans. */
const vn_node *vn_with_children(vn_arena *arena, const vn_node *plan, vn_nodes children);
const vn_node *vn_with_child(vn_arena *arena, const vn_node *plan, const vn_node *child);

/* The input of a plan that has exactly one. */
const vn_node *vn_only_child(vn_arena *arena, const vn_node *plan);

const vn_node *vn_empty_relation(vn_arena *arena, vn_nodes columns);

/* One row of no columns, as a query without FROM reads. */
const vn_node *vn_one_row(vn_arena *arena);
bool vn_is_one_row(const vn_node *plan);

/* A plan whose copies, made by vn_renew_ids, are sure to give the same rows as it does. */
const vn_node *vn_repeatable(vn_context *context, const vn_node *plan);

#endif
