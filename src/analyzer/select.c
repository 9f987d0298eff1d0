/* analyzer/select.c - select lists. With aggregation they become a Project over an Aggregate. */
#include "analyzer/group_by.h"
#include "analyzer/grouping.h"
#include "analyzer/plans.h"
#include "analyzer/projection.h"
#include "analyzer/row_clauses.h"
#include "analyzer/spelling.h"

typedef struct {
    vn_nodes items;
    bool is_grouped;
    vn_nodes keys;
    const vn_node *having;
} select_clauses;

/* A name keeps its last part, and a cast of a column the column's name. */
static const char *automatic_name(vn_analyzer *analyzer, const vn_node *written,
                                  const vn_node *value)
{
    const vn_unresolved_attribute *name = vn_as_unresolved_attribute(written);
    const vn_unresolved_cast *cast = vn_as_unresolved_cast(written);
    if (cast && cast->child->kind == VN_NODE_ALIAS)
        return vn_name_of(cast->child);
    if (cast && !name)
        name = vn_as_unresolved_attribute(cast->child);
    if (name && vn_contains(value, VN_KIND(COLUMN)))
        return name->parts.items[name->parts.count - 1];
    return vn_spelling_of(analyzer, value);
}

static vn_status add_item(vn_clause *clause, const vn_node *written)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_arena *arena = analyzer->arena;
    if (vn_is_star(written))
        return vn_expand_star(clause, written, &clause->select_list);

    const vn_alias *alias = vn_as_alias(written);
    const vn_node *value;
    VN_TRY(vn_resolve(clause, vn_unaliased(written), &value));
    bool is_column =
        written->kind == VN_NODE_COLUMN ||
        (written->kind == VN_NODE_UNRESOLVED_ATTRIBUTE && value->kind == VN_NODE_COLUMN &&
         vn_scope_binding(arena, clause->input->scope, value));
    if (is_column) {
        VN_PUSH(arena, &clause->select_list, value);
        return VN_OK;
    }
    const char *name = alias ? alias->name : automatic_name(analyzer, written, value);
    const vn_node *item = vn_alias_new(analyzer->context, value, name);
    VN_PUSH(arena, &clause->select_list, item);
    if (alias || (written->kind == VN_NODE_UNRESOLVED_ATTRIBUTE && value->kind == VN_NODE_CALL))
        vn_scope_add(arena, clause->aliases, (vn_binding){.column = item});
    return VN_OK;
}

/* A column that is passed on keeps its qualifier. `items` are the select list's, perhaps lifted. */
static vn_relation *selection_new(vn_arena *arena, const vn_clause *clause, vn_nodes items)
{
    vn_relation *relation = vn_relation_over(arena, clause->input, NULL);
    relation->scope = VN_NEW(arena, vn_scope);
    for (size_t i = 0; i < items.count; i++) {
        const vn_binding *source =
            vn_scope_binding(arena, clause->input->scope, clause->select_list.items[i]);
        vn_binding binding = {.column = vn_column_of(arena, items.items[i])};
        if (source)
            binding.qualifier = source->qualifier;
        vn_scope_add(arena, relation->scope, binding);
    }
    return relation;
}

static vn_status lift_items(vn_analyzer *analyzer, vn_grouping *grouping, vn_nodes items,
                            vn_nodes *out)
{
    *out = (vn_nodes){0};
    VN_FOR_EACH (item, items) {
        const vn_node *stray;
        VN_TRY(vn_lift(analyzer, grouping, &item, &stray));
        VN_PUSH(analyzer->arena, out, item);
        if (stray && grouping->keys.named.count == 0 && !grouping->set_id)
            return VN_RAISE(analyzer->err, MISSING_GROUP_BY);
        if (stray)
            return VN_RAISE(analyzer->err, MISSING_AGGREGATION, vn_shown(analyzer, stray),
                            VN_FORMAT("\"any_value(%s)\"", vn_name_of(stray)));
    }
    return VN_OK;
}

static vn_status check_positions(vn_analyzer *analyzer, const select_clauses *select)
{
    bool has_star = false;
    VN_FOR_EACH (item, select->items)
        has_star |= vn_is_star(item);
    VN_FOR_EACH (key, select->keys) {
        if (has_star && vn_is_position(key, &(int64_t){0}))
            return VN_RAISE_AT(analyzer->err, key->origin, STAR_GROUP_BY_POS);
    }
    return VN_OK;
}

static vn_status plan_aggregation(const vn_clause *clause, const select_clauses *select,
                                  vn_relation **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_arena *arena = analyzer->arena;
    vn_grouping *grouping;
    vn_projection projection;
    VN_TRY(check_positions(analyzer, select));
    VN_TRY(vn_resolve_group_by(clause, select->keys, &grouping));
    VN_TRY(lift_items(analyzer, grouping, clause->select_list, &projection.items));
    *out = selection_new(arena, clause, projection.items);
    (*out)->grouping = grouping;

    const vn_node *having = NULL;
    if (select->having)
        VN_TRY(vn_resolve_condition(analyzer, *out, VN_CLAUSE_HAVING, select->having, &having));
    projection.plan = vn_grouping_plan(analyzer->context, grouping);
    if (having) {
        VN_TRY(vn_projection_provide(analyzer, &projection, VN_NODES(arena, having)));
        projection.plan = VN_MAKE(arena, filter, .condition = having, .child = projection.plan);
    }
    return vn_projection_finish(analyzer, &projection, &(*out)->plan);
}

static vn_status plan_select(vn_analyzer *analyzer, const vn_relation *input,
                             const select_clauses *select, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    vn_clause clause = {.analyzer = analyzer,
                        .kind = VN_CLAUSE_SELECT,
                        .input = input,
                        .aliases = VN_NEW(arena, vn_scope)};
    VN_FOR_EACH (item, select->items)
        VN_TRY(add_item(&clause, item));

    bool aggregates = select->is_grouped || select->having;
    VN_FOR_EACH (item, clause.select_list)
        aggregates |= vn_find_own(arena, item, VN_KIND(AGGREGATE_CALL)).count > 0;
    if (aggregates)
        return plan_aggregation(&clause, select, out);
    *out = selection_new(arena, &clause, clause.select_list);
    vn_projection projection = {input->plan, clause.select_list};
    return vn_projection_finish(analyzer, &projection, &(*out)->plan);
}

vn_status vn_analyze_select(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    select_clauses select = {0};
    const vn_unresolved_having *having = vn_as_unresolved_having(node);
    if (having) {
        select.having = having->condition;
        node = having->child;
    }
    const vn_project *project = vn_as_project(node);
    const vn_unresolved_aggregate *aggregate = vn_as_unresolved_aggregate(node);
    if (!project && !aggregate)
        return VN_RAISE(analyzer->err, INTERNAL, "HAVING without a select list");
    select.items = project ? project->expressions : aggregate->results;
    select.is_grouped = aggregate != NULL;
    if (aggregate)
        select.keys = aggregate->keys;

    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, project ? project->child : aggregate->child, &input));
    return plan_select(analyzer, input, &select, out);
}

vn_status vn_analyze_with_columns(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_with_columns *with = (const vn_unresolved_with_columns *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, with->child, &input));

    vn_scope *changes = vn_scope_new(arena, with->aliases, (vn_names){0});
    select_clauses select = {0};
    VN_FOR_EACH (column, input->scope->columns) {
        vn_bindings replacements = vn_scope_named(analyzer, changes, vn_name_of(column));
        VN_PUSH(arena, &select.items,
                replacements.count > 0 ? replacements.items[0].column : column);
    }
    vn_scope *existing = vn_scope_new(arena, input->scope->columns, (vn_names){0});
    VN_FOR_EACH (alias, with->aliases) {
        const char *name = vn_name_of(alias);
        if (vn_scope_named(analyzer, changes, name).count > 1)
            return VN_RAISE(analyzer->err, COLUMN_NAMED_TWICE, vn_name_quoted(arena, name));
        if (vn_scope_named(analyzer, existing, name).count == 0)
            VN_PUSH(arena, &select.items, alias);
    }
    return plan_select(analyzer, input, &select, out);
}

vn_status vn_analyze_rename(vn_analyzer *analyzer, const vn_node *node, vn_relation **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_unresolved_rename *rename = (const vn_unresolved_rename *)node;
    vn_relation *input;
    VN_TRY(vn_analyze_plan(analyzer, rename->child, &input));

    vn_nodes columns = input->scope->columns;
    if (rename->names.count != columns.count) {
        const char *n_names = vn_string_printf(arena, "%zu", rename->names.count);
        const char *n_columns = vn_string_printf(arena, "%zu", columns.count);
        const vn_unresolved_table_function *call = vn_as_unresolved_table_function(rename->child);
        if (call)
            return VN_RAISE(analyzer->err, FUNCTION_ALIAS_COUNT, vn_name_quoted(arena, call->name),
                            n_names, n_columns);
        if (rename->child->kind == VN_NODE_UNRESOLVED_VALUES)
            return VN_RAISE(analyzer->err, VALUES_ALIAS_COUNT, n_names, n_columns);
        return VN_RAISE(analyzer->err, COLUMN_ALIAS_COUNT, n_names, n_columns);
    }
    vn_nodes aliases = {0};
    for (size_t i = 0; i < columns.count; i++)
        VN_PUSH(arena, &aliases,
                vn_alias_new(analyzer->context, columns.items[i], rename->names.items[i]));
    *out = vn_relation_over(arena, input, vn_project_onto(arena, input->plan, aliases));
    (*out)->scope = vn_scope_new(arena, (*out)->plan->output, (vn_names){0});
    return VN_OK;
}
