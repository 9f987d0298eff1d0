/* connect/translate/relation.c - Relation messages: PySpark's DataFrame methods. */
#include "connect/translate/translator.h"

static const vn_table ONE_ROW = {.n_rows = 1};

static vn_status project(vn_translator *translator, const Pb__Project *wire, const vn_node **out)
{
    const vn_node *child;
    if (wire->input)
        VN_TRY(vn_translate_input(translator, wire->input, &child));
    else
        child = VN_MAKE(translator->arena, local_relation, .table = &ONE_ROW);
    vn_nodes expressions;
    VN_TRY(
        vn_translate_expressions(translator, wire->expressions, wire->n_expressions, &expressions));
    *out = VN_MAKE(translator->arena, project, .expressions = expressions, .child = child);
    return VN_OK;
}

static vn_status filter(vn_translator *translator, const Pb__Filter *wire, const vn_node **out)
{
    const vn_node *child;
    const vn_node *condition;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    VN_TRY(vn_translate_expression(translator, wire->condition, &condition));
    *out = VN_MAKE(translator->arena, filter, .condition = condition, .child = child);
    return VN_OK;
}

static vn_status with_columns(vn_translator *translator, const Pb__WithColumns *wire,
                              const vn_node **out)
{
    const vn_node *child;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    vn_nodes aliases = {0};
    for (size_t i = 0; i < wire->n_aliases; i++) {
        const vn_node *alias;
        VN_TRY(vn_translate_alias(translator, wire->aliases[i], &alias));
        VN_PUSH(translator->arena, &aliases, alias);
    }
    *out = VN_MAKE(translator->arena, unresolved_with_columns, .aliases = aliases, .child = child);
    return VN_OK;
}

static vn_status to_df(vn_translator *translator, const Pb__ToDF *wire, const vn_node **out)
{
    const vn_node *child;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    *out = VN_MAKE(translator->arena, unresolved_rename, .child = child,
                   .names = vn_names_from_wire(wire->column_names, wire->n_column_names));
    return VN_OK;
}

static vn_status subquery_alias(vn_translator *translator, const Pb__SubqueryAlias *wire,
                                const vn_node **out)
{
    if (wire->n_qualifier > 0)
        return VN_RAISE(translator->err, UNSUPPORTED, "a qualified alias");
    const vn_node *child;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    *out = VN_MAKE(translator->arena, subquery_alias, .name = wire->alias, .child = child);
    return VN_OK;
}

static vn_status join_type(vn_translator *translator, Pb__Join__JoinType wire, vn_join_type *out)
{
    static const vn_join_type types[] = {
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_INNER] = VN_JOIN_INNER,
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_CROSS] = VN_JOIN_INNER,
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_LEFT_OUTER] = VN_JOIN_LEFT,
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_RIGHT_OUTER] = VN_JOIN_RIGHT,
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_FULL_OUTER] = VN_JOIN_FULL,
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_LEFT_SEMI] = VN_JOIN_SEMI,
        [PB__JOIN__JOIN_TYPE__JOIN_TYPE_LEFT_ANTI] = VN_JOIN_ANTI,
    };
    if (wire == PB__JOIN__JOIN_TYPE__JOIN_TYPE_UNSPECIFIED || (size_t)wire >= VN_COUNT_OF(types))
        return VN_RAISE(translator->err, INVALID_PLAN, "a join has no known type");
    *out = types[wire];
    return VN_OK;
}

static vn_status join(vn_translator *translator, const Pb__Join *wire, const vn_node **out)
{
    if (wire->join_data_type)
        return VN_RAISE(translator->err, UNSUPPORTED, "joinWith");
    if (wire->join_condition && wire->n_using_columns > 0)
        return VN_RAISE(translator->err, INVALID_PLAN, "a join has both columns and a condition");
    vn_unresolved_join joined = {
        .node.kind = VN_NODE_UNRESOLVED_JOIN,
        .using_columns = vn_names_from_wire(wire->using_columns, wire->n_using_columns),
    };
    VN_TRY(join_type(translator, wire->join_type, &joined.type));
    VN_TRY(vn_translate_input(translator, wire->left, &joined.left));
    VN_TRY(vn_translate_input(translator, wire->right, &joined.right));
    if (wire->join_condition)
        VN_TRY(vn_translate_expression(translator, wire->join_condition, &joined.condition));
    *out = vn_node_make(translator->arena, &joined.node);
    return VN_OK;
}

static vn_status set_operator(vn_translator *translator, Pb__SetOperation__SetOpType wire,
                              vn_set_operator *out)
{
    static const vn_set_operator operators[] = {
        [PB__SET_OPERATION__SET_OP_TYPE__SET_OP_TYPE_UNION] = VN_SET_UNION,
        [PB__SET_OPERATION__SET_OP_TYPE__SET_OP_TYPE_INTERSECT] = VN_SET_INTERSECT,
        [PB__SET_OPERATION__SET_OP_TYPE__SET_OP_TYPE_EXCEPT] = VN_SET_EXCEPT,
    };
    if (wire == PB__SET_OPERATION__SET_OP_TYPE__SET_OP_TYPE_UNSPECIFIED ||
        (size_t)wire >= VN_COUNT_OF(operators))
        return VN_RAISE(translator->err, INVALID_PLAN, "a set operation has no known type");
    *out = operators[wire];
    return VN_OK;
}

static vn_status set_operation(vn_translator *translator, const Pb__SetOperation *wire,
                               const vn_node **out)
{
    vn_set_operator op = VN_SET_UNION;
    const vn_node *left;
    const vn_node *right;
    VN_TRY(set_operator(translator, wire->set_op_type, &op));
    VN_TRY(vn_translate_input(translator, wire->left_input, &left));
    VN_TRY(vn_translate_input(translator, wire->right_input, &right));
    if (wire->by_name && (op != VN_SET_UNION || !wire->is_all))
        return VN_RAISE(translator->err, UNSUPPORTED,
                        "a set operation by name, but for unionByName");
    if (wire->by_name)
        *out = VN_MAKE(translator->arena, union_by_name,
                       .allows_missing = wire->allow_missing_columns, .left = left, .right = right);
    else
        *out = VN_MAKE(translator->arena, unresolved_set_operation, .op = op,
                       .keeps_duplicates = wire->is_all,
                       .children = VN_NODES(translator->arena, left, right));
    return VN_OK;
}

/* A sorted whole is also sorted within its partitions. */
static vn_status sort(vn_translator *translator, const Pb__Sort *wire, const vn_node **out)
{
    if (wire->n_order == 0)
        return VN_RAISE(translator->err, INVALID_PLAN, "a sort has no order");
    const vn_node *child;
    vn_nodes orders;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    VN_TRY(vn_translate_orders(translator, wire->order, wire->n_order, &orders));
    *out = VN_MAKE(translator->arena, sort, .orders = orders, .child = child);
    return VN_OK;
}

static vn_status limit(vn_translator *translator, const Pb__Limit *wire, const vn_node **out)
{
    const vn_node *child;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    *out = VN_MAKE(translator->arena, unresolved_limit, .child = child,
                   .count = vn_integer_literal(translator->arena, VN_TYPE(INT), wire->limit));
    return VN_OK;
}

static vn_status offset(vn_translator *translator, const Pb__Offset *wire, const vn_node **out)
{
    const vn_node *child;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    *out = VN_MAKE(translator->arena, unresolved_limit, .child = child,
                   .offset = vn_integer_literal(translator->arena, VN_TYPE(INT), wire->offset));
    return VN_OK;
}

/* Vonk divides its work by itself, so a number of partitions means nothing. */
static vn_status repartition(vn_translator *translator, const Pb__Relation *input,
                             Pb__Expression *const *keys, size_t n_keys, const vn_node **out)
{
    vn_unresolved_repartition spread = {.node.kind = VN_NODE_UNRESOLVED_REPARTITION};
    VN_TRY(vn_translate_input(translator, input, &spread.child));
    for (size_t i = 0; i < n_keys; i++) {
        bool is_ordered = keys[i]->expr_type_case == PB__EXPRESSION__EXPR_TYPE_SORT_ORDER;
        const vn_node *key;
        VN_TRY(vn_translate_expression(translator,
                                       is_ordered ? keys[i]->sort_order->child : keys[i], &key));
        VN_PUSH(translator->arena, &spread.keys, key);
    }
    *out = vn_node_make(translator->arena, &spread.node);
    return VN_OK;
}

static vn_status hint(vn_translator *translator, const Pb__Hint *wire, const vn_node **out)
{
    const vn_node *child;
    vn_nodes arguments;
    VN_TRY(vn_translate_input(translator, wire->input, &child));
    VN_TRY(vn_translate_expressions(translator, wire->parameters, wire->n_parameters, &arguments));
    *out = VN_MAKE(translator->arena, unresolved_hint, .name = wire->name, .arguments = arguments,
                   .child = child);
    return VN_OK;
}

/* The references are the plans of subquery expressions, or views for the root's SQL text. */
static vn_status with_relations(vn_translator *translator, const Pb__WithRelations *wire,
                                const vn_node **out)
{
    vn_translator inner = *translator;
    vn_nodes views = {0};
    for (size_t i = 0; i < wire->n_references; i++) {
        const vn_node *reference;
        VN_TRY(vn_translate_input(&inner, wire->references[i], &reference));
        VN_PUSH(translator->arena, &inner.references, reference);
        if (reference->kind == VN_NODE_SUBQUERY_ALIAS)
            VN_PUSH(translator->arena, &views, reference);
    }
    VN_TRY(vn_translate_input(&inner, wire->root, out));
    if (wire->root->rel_type_case == PB__RELATION__REL_TYPE_SQL)
        *out = VN_MAKE(translator->arena, unresolved_with, .definitions = views, .child = *out);
    return VN_OK;
}

static vn_status translate(vn_translator *translator, const Pb__Relation *wire, const vn_node **out)
{
    switch (wire->rel_type_case) {
    case PB__RELATION__REL_TYPE_READ:
        return vn_translate_read(translator, wire->read, out);
    case PB__RELATION__REL_TYPE_RANGE:
        return vn_translate_range(translator, wire->range, out);
    case PB__RELATION__REL_TYPE_UNRESOLVED_TABLE_VALUED_FUNCTION:
        return vn_translate_table_function(translator, wire->unresolved_table_valued_function, out);
    case PB__RELATION__REL_TYPE_LOCAL_RELATION:
        return vn_translate_local_relation(translator, wire->local_relation, out);
    case PB__RELATION__REL_TYPE_SQL:
        return vn_translate_sql(translator, wire->sql, out);
    case PB__RELATION__REL_TYPE_PROJECT:
        return project(translator, wire->project, out);
    case PB__RELATION__REL_TYPE_FILTER:
        return filter(translator, wire->filter, out);
    case PB__RELATION__REL_TYPE_WITH_COLUMNS:
        return with_columns(translator, wire->with_columns, out);
    case PB__RELATION__REL_TYPE_TO_DF:
        return to_df(translator, wire->to_df, out);
    case PB__RELATION__REL_TYPE_SUBQUERY_ALIAS:
        return subquery_alias(translator, wire->subquery_alias, out);
    case PB__RELATION__REL_TYPE_JOIN:
        return join(translator, wire->join, out);
    case PB__RELATION__REL_TYPE_SET_OP:
        return set_operation(translator, wire->set_op, out);
    case PB__RELATION__REL_TYPE_AGGREGATE:
        return vn_translate_aggregate(translator, wire->aggregate, out);
    case PB__RELATION__REL_TYPE_SORT:
        return sort(translator, wire->sort, out);
    case PB__RELATION__REL_TYPE_LIMIT:
        return limit(translator, wire->limit, out);
    case PB__RELATION__REL_TYPE_OFFSET:
        return offset(translator, wire->offset, out);
    case PB__RELATION__REL_TYPE_DEDUPLICATE:
        return vn_translate_deduplicate(translator, wire->deduplicate, out);
    case PB__RELATION__REL_TYPE_DROP:
        return vn_translate_drop(translator, wire->drop, out);
    case PB__RELATION__REL_TYPE_WITH_COLUMNS_RENAMED:
        return vn_translate_renames(translator, wire->with_columns_renamed, out);
    case PB__RELATION__REL_TYPE_FILL_NA:
        return vn_translate_fill_na(translator, wire->fill_na, out);
    case PB__RELATION__REL_TYPE_DROP_NA:
        return vn_translate_drop_na(translator, wire->drop_na, out);
    case PB__RELATION__REL_TYPE_REPLACE:
        return vn_translate_replace(translator, wire->replace, out);
    case PB__RELATION__REL_TYPE_REPARTITION:
        return repartition(translator, wire->repartition->input, NULL, 0, out);
    case PB__RELATION__REL_TYPE_REPARTITION_BY_EXPRESSION:
        return repartition(translator, wire->repartition_by_expression->input,
                           wire->repartition_by_expression->partition_exprs,
                           wire->repartition_by_expression->n_partition_exprs, out);
    case PB__RELATION__REL_TYPE_HINT:
        return hint(translator, wire->hint, out);
    case PB__RELATION__REL_TYPE_WITH_RELATIONS:
        return with_relations(translator, wire->with_relations, out);
    default:
        return vn_refuse_choice(translator->context, "relation", &wire->base, wire->rel_type_case);
    }
}

/* Each translation gives a node of its own, which nothing else refers to yet. */
vn_status vn_translate_relation(vn_translator *translator, const Pb__Relation *wire,
                                const vn_node **out)
{
    if (!wire)
        return VN_RAISE(translator->err, INVALID_PLAN, "a relation is missing");
    VN_TRY(translate(translator, wire, out));
    if (wire->common && wire->common->_plan_id_case)
        ((vn_node *)*out)->plan_id = vn_plan_id_of(true, wire->common->plan_id);
    return VN_OK;
}

vn_status vn_translate_input(vn_translator *translator, const Pb__Relation *wire,
                             const vn_node **out)
{
    VN_TRY(vn_translate_relation(translator, wire, out));
    if (vn_node_table[(*out)->kind].role == VN_ROLE_COMMAND)
        return VN_RAISE(translator->err, UNSUPPORTED, "a SQL command as a part of a larger plan");
    return VN_OK;
}
