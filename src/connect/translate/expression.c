/* connect/translate/expression.c - Expression messages: PySpark's columns. */
#include "base/text.h"
#include "connect/translate/translator.h"
#include "connect/translate/type.h"
#include "sql/parser.h"

static vn_status malformed_name(vn_translator *translator, const char *name)
{
    return VN_RAISE(translator->err, ATTRIBUTE_NAME_SYNTAX, name);
}

/* A column's name is not SQL: any character may stand in a part, and backticks protect dots. */
vn_status vn_translate_column_name(vn_translator *translator, const char *name, vn_names *out)
{
    *out = (vn_names){0};
    const char *at = name;
    do {
        vn_text part = {.arena = translator->arena};
        bool is_quoted = *at == '`';
        while (*at == '`') {
            const char *closing = strchr(at + 1, '`');
            if (!closing)
                return malformed_name(translator, name);
            bool is_doubled = closing[1] == '`';
            vn_text_append_bytes(&part,
                                 (vn_bytes){at + 1, (size_t)(closing - at - 1) + is_doubled});
            at = closing + 1;
        }
        size_t size = is_quoted ? 0 : strcspn(at, ".`");
        vn_text_append_bytes(&part, (vn_bytes){at, size});
        at += size;
        if ((*at != '.' && *at != '\0') || (!is_quoted && size == 0 && *name != '\0'))
            return malformed_name(translator, name);
        VN_PUSH(translator->arena, out, vn_text_string(&part));
    } while (*at++ == '.');
    return VN_OK;
}

static vn_status attribute(vn_translator *translator,
                           const Pb__Expression__UnresolvedAttribute *wire, const vn_node **out)
{
    if (wire->is_metadata_column)
        return VN_RAISE(translator->err, UNSUPPORTED, "metadata columns");
    vn_names parts;
    VN_TRY(vn_translate_column_name(translator, wire->unparsed_identifier, &parts));
    *out = VN_MAKE(translator->arena, unresolved_attribute, .parts = parts,
                   .node.plan_id = vn_plan_id_of(wire->_plan_id_case, wire->plan_id));
    return VN_OK;
}

static vn_status star(vn_translator *translator, const Pb__Expression__UnresolvedStar *wire,
                      const vn_node **out)
{
    vn_names qualifier = {0};
    if (wire->unparsed_target) {
        VN_TRY(vn_translate_column_name(translator, wire->unparsed_target, &qualifier));
        if (strcmp(qualifier.items[--qualifier.count], "*") != 0)
            return malformed_name(translator, wire->unparsed_target);
    }
    *out = VN_MAKE(translator->arena, unresolved_star, .qualifier = qualifier,
                   .node.plan_id = vn_plan_id_of(wire->_plan_id_case, wire->plan_id));
    return VN_OK;
}

static vn_status function(vn_translator *translator, const Pb__Expression__UnresolvedFunction *wire,
                          const vn_node **out)
{
    vn_nodes arguments;
    VN_TRY(vn_translate_expressions(translator, wire->arguments, wire->n_arguments, &arguments));
    *out = VN_MAKE(translator->arena, unresolved_function, .name = wire->function_name,
                   .arguments = arguments, .distinct = wire->is_distinct);
    return VN_OK;
}

static vn_status call_function(vn_translator *translator, const Pb__CallFunction *wire,
                               const vn_node **out)
{
    vn_nodes arguments;
    VN_TRY(vn_translate_expressions(translator, wire->arguments, wire->n_arguments, &arguments));
    *out = VN_MAKE(translator->arena, unresolved_function, .name = wire->function_name,
                   .arguments = arguments);
    return VN_OK;
}

vn_status vn_translate_alias(vn_translator *translator, const Pb__Expression__Alias *wire,
                             const vn_node **out)
{
    if (wire->n_name == 0)
        return VN_RAISE(translator->err, INVALID_PLAN, "an alias has no name");
    VN_TRY(vn_metadata_check(wire->metadata, translator->err));
    const vn_node *child;
    VN_TRY(vn_translate_expression(translator, wire->expr, &child));
    if (child->kind == VN_NODE_ALIAS)
        child = vn_as_alias(child)->child;
    if (wire->n_name > 1)
        *out = VN_MAKE(translator->arena, unresolved_multi_alias, .child = child,
                       .names = vn_names_from_wire(wire->name, wire->n_name));
    else
        *out = VN_MAKE(translator->arena, alias, .child = child, .name = wire->name[0]);
    return VN_OK;
}

static vn_status cast(vn_translator *translator, const Pb__Expression__Cast *wire,
                      const vn_node **out)
{
    bool is_try = wire->eval_mode == PB__EXPRESSION__CAST__EVAL_MODE__EVAL_MODE_TRY;
    if (!is_try && wire->eval_mode != PB__EXPRESSION__CAST__EVAL_MODE__EVAL_MODE_UNSPECIFIED)
        return VN_RAISE(translator->err, UNSUPPORTED, "a cast with an ANSI mode of its own");
    const vn_type *type;
    if (wire->cast_to_type_case == PB__EXPRESSION__CAST__CAST_TO_TYPE_TYPE_STR)
        VN_TRY(vn_parse_type(translator->context, wire->type_str, &type));
    else
        VN_TRY(vn_type_from_wire(translator->context, wire->type, &type));
    const vn_node *child;
    VN_TRY(vn_translate_expression(translator, wire->expr, &child));
    *out =
        VN_MAKE(translator->arena, unresolved_cast, .child = child, .to = type, .is_try = is_try);
    return VN_OK;
}

static vn_status sort_order(vn_translator *translator, const Pb__Expression__SortOrder *wire,
                            const vn_node **out)
{
    const vn_node *child;
    VN_TRY(vn_translate_expression(translator, wire->child, &child));
    bool ascends =
        wire->direction == PB__EXPRESSION__SORT_ORDER__SORT_DIRECTION__SORT_DIRECTION_ASCENDING;
    bool nulls_first =
        wire->null_ordering == PB__EXPRESSION__SORT_ORDER__NULL_ORDERING__SORT_NULLS_FIRST;
    *out = VN_MAKE(translator->arena, sort_order, .child = child, .descending = !ascends,
                   .nulls_first = nulls_first);
    return VN_OK;
}

vn_status vn_translate_orders(vn_translator *translator, Pb__Expression__SortOrder *const *orders,
                              size_t count, vn_nodes *out)
{
    *out = (vn_nodes){0};
    for (size_t i = 0; i < count; i++) {
        const vn_node *order;
        VN_TRY(sort_order(translator, orders[i], &order));
        VN_PUSH(translator->arena, out, order);
    }
    return VN_OK;
}

static vn_status extract(vn_translator *translator,
                         const Pb__Expression__UnresolvedExtractValue *wire, const vn_node **out)
{
    const vn_node *child;
    const vn_node *key;
    VN_TRY(vn_translate_expression(translator, wire->child, &child));
    VN_TRY(vn_translate_expression(translator, wire->extraction, &key));
    *out = VN_MAKE(translator->arena, unresolved_extract, .child = child, .key = key);
    return VN_OK;
}

static vn_status lambda(vn_translator *translator, const Pb__Expression__LambdaFunction *wire,
                        const vn_node **out)
{
    vn_names parameters = {0};
    for (size_t i = 0; i < wire->n_arguments; i++) {
        if (wire->arguments[i]->n_name_parts != 1)
            return VN_RAISE(translator->err, INVALID_PLAN, "a lambda's parameter needs one name");
        VN_PUSH(translator->arena, &parameters, wire->arguments[i]->name_parts[0]);
    }
    const vn_node *body;
    VN_TRY(vn_translate_expression(translator, wire->function, &body));
    *out = VN_MAKE(translator->arena, unresolved_lambda, .parameters = parameters, .body = body);
    return VN_OK;
}

static vn_status lambda_variable(vn_translator *translator,
                                 const Pb__Expression__UnresolvedNamedLambdaVariable *wire,
                                 const vn_node **out)
{
    if (wire->n_name_parts == 0)
        return VN_RAISE(translator->err, INVALID_PLAN, "a lambda's variable has no name");
    *out = VN_MAKE(translator->arena, unresolved_attribute,
                   .parts = vn_names_from_wire(wire->name_parts, wire->n_name_parts));
    return VN_OK;
}

static const vn_node *find_reference(const vn_translator *translator, int64_t plan_id)
{
    VN_FOR_EACH (reference, translator->references) {
        if (reference->plan_id == vn_plan_id_of(true, plan_id))
            return reference;
    }
    return NULL;
}

static vn_status subquery(vn_translator *translator, const Pb__SubqueryExpression *wire,
                          const vn_node **out)
{
    const vn_node *plan = find_reference(translator, wire->plan_id);
    if (!plan)
        return VN_RAISE(translator->err, INVALID_PLAN, "the plan of a subquery is missing");
    vn_nodes values;
    VN_TRY(vn_translate_expressions(translator, wire->in_subquery_values,
                                    wire->n_in_subquery_values, &values));
    switch (wire->subquery_type) {
    case PB__SUBQUERY_EXPRESSION__SUBQUERY_TYPE__SUBQUERY_TYPE_SCALAR:
        *out = VN_MAKE(translator->arena, scalar_subquery, .plan = plan);
        return VN_OK;
    case PB__SUBQUERY_EXPRESSION__SUBQUERY_TYPE__SUBQUERY_TYPE_EXISTS:
        *out = VN_MAKE(translator->arena, exists, .plan = plan);
        return VN_OK;
    case PB__SUBQUERY_EXPRESSION__SUBQUERY_TYPE__SUBQUERY_TYPE_IN:
        *out = VN_MAKE(translator->arena, in_subquery, .values = values, .plan = plan);
        return VN_OK;
    default:
        return VN_RAISE(translator->err, UNSUPPORTED, "a table as an argument");
    }
}

vn_status vn_translate_expression(vn_translator *translator, const Pb__Expression *wire,
                                  const vn_node **out)
{
    if (!wire)
        return VN_RAISE(translator->err, INVALID_PLAN, "an expression is missing");
    switch (wire->expr_type_case) {
    case PB__EXPRESSION__EXPR_TYPE_LITERAL:
        return vn_translate_literal(translator, wire->literal, out);
    case PB__EXPRESSION__EXPR_TYPE_UNRESOLVED_ATTRIBUTE:
        return attribute(translator, wire->unresolved_attribute, out);
    case PB__EXPRESSION__EXPR_TYPE_UNRESOLVED_STAR:
        return star(translator, wire->unresolved_star, out);
    case PB__EXPRESSION__EXPR_TYPE_UNRESOLVED_FUNCTION:
        return function(translator, wire->unresolved_function, out);
    case PB__EXPRESSION__EXPR_TYPE_CALL_FUNCTION:
        return call_function(translator, wire->call_function, out);
    case PB__EXPRESSION__EXPR_TYPE_EXPRESSION_STRING:
        return vn_parse_expression(translator->context, wire->expression_string->expression, out);
    case PB__EXPRESSION__EXPR_TYPE_ALIAS:
        return vn_translate_alias(translator, wire->alias, out);
    case PB__EXPRESSION__EXPR_TYPE_CAST:
        return cast(translator, wire->cast, out);
    case PB__EXPRESSION__EXPR_TYPE_UNRESOLVED_EXTRACT_VALUE:
        return extract(translator, wire->unresolved_extract_value, out);
    case PB__EXPRESSION__EXPR_TYPE_LAMBDA_FUNCTION:
        return lambda(translator, wire->lambda_function, out);
    case PB__EXPRESSION__EXPR_TYPE_UNRESOLVED_NAMED_LAMBDA_VARIABLE:
        return lambda_variable(translator, wire->unresolved_named_lambda_variable, out);
    case PB__EXPRESSION__EXPR_TYPE_WINDOW:
        return vn_translate_window(translator, wire->window, out);
    case PB__EXPRESSION__EXPR_TYPE_SUBQUERY_EXPRESSION:
        return subquery(translator, wire->subquery_expression, out);
    default:
        return vn_refuse_choice(translator->context, "expression", &wire->base,
                                wire->expr_type_case);
    }
}

vn_status vn_translate_expressions(vn_translator *translator, Pb__Expression *const *expressions,
                                   size_t count, vn_nodes *out)
{
    *out = (vn_nodes){0};
    for (size_t i = 0; i < count; i++) {
        const vn_node *expression;
        VN_TRY(vn_translate_expression(translator, expressions[i], &expression));
        VN_PUSH(translator->arena, out, expression);
    }
    return VN_OK;
}
