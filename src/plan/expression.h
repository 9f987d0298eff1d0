/* plan/expression.h - builds and takes apart resolved expressions. */
#ifndef VN_PLAN_EXPRESSION_H
#define VN_PLAN_EXPRESSION_H

#include "plan/context.h"

const vn_node *vn_literal_new(vn_arena *arena, vn_value value);
const vn_node *vn_boolean_new(vn_arena *arena, bool value);
bool vn_is_boolean(const vn_node *node, bool value);

/* A column, or an alias, with a fresh id. */
const vn_node *vn_column_new(vn_context *context, const char *name, const vn_type *type,
                             bool nullable);
const vn_node *vn_alias_new(vn_context *context, const vn_node *child, const char *name);

/* The id, name and column of a named expression: a column or an alias. */
vn_column_id vn_id_of(const vn_node *named);
const char *vn_name_of(const vn_node *named);
const vn_node *vn_column_of(vn_arena *arena, const vn_node *named);
vn_nodes vn_columns_of(vn_arena *arena, vn_nodes named);
vn_nodes vn_columns_nullable(vn_arena *arena, vn_nodes columns);
vn_fields vn_fields_of(vn_arena *arena, vn_nodes named);

/* What an alias names; any other expression as it is. */
const vn_node *vn_unaliased(const vn_node *expression);

/* A comparison, NOT or a NULL test, of arguments that need no cast. */
const vn_node *vn_predicate_new(vn_arena *arena, vn_operator op, vn_nodes arguments);

/* The comparison that says the same with its arguments swapped. */
vn_operator vn_operator_mirrored(vn_operator op);

/* The node as a call of that operator, or NULL. */
const vn_call *vn_as_operator(const vn_node *node, vn_operator op);

/* The operands of nested ANDs, in order. A NULL condition has none. */
vn_nodes vn_conjuncts(vn_arena *arena, const vn_node *condition);

/* The reverse: NULL for no operands, and a lone operand as it is. */
const vn_node *vn_conjunction(vn_arena *arena, vn_nodes operands);

/* Describes a call to the function table. Literals are its constants. */
vn_call_site vn_call_site_of(vn_arena *arena, const vn_function *function, vn_mode mode,
                             vn_nodes arguments);

#endif
