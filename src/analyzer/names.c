/* analyzer/names.c - where each clause looks for a column's name.
 *
 * First in the clause's own input, then among the functions that need no parentheses, then among
 * the select list's aliases, and last in the enclosing query. */
#include "analyzer/clause.h"
#include "analyzer/dataframes.h"
#include "analyzer/grouping.h"
#include "analyzer/grouping_sets.h"
#include "analyzer/nested.h"
#include "analyzer/spelling.h"
#include "analyzer/suggestions.h"

#include <strings.h>

static vn_status find_in(vn_analyzer *analyzer, const vn_relation *relation,
                         const vn_unresolved_attribute *attribute, vn_match *out)
{
    if (attribute->node.plan_id)
        return vn_find_dataframe_column(analyzer, relation, attribute, out);
    return vn_scope_find(analyzer, relation->scope, attribute->parts, out);
}

/* Whether the name fits. One that is ambiguous, or lacks its field, may still fit elsewhere. */
static bool fits_in(vn_analyzer *analyzer, const vn_relation *relation,
                    const vn_unresolved_attribute *attribute, vn_match *out)
{
    const vn_node *field;
    if (find_in(analyzer, relation, attribute, out) != VN_OK ||
        (out->column && vn_select_fields(analyzer, out->column, out->fields, &field) != VN_OK))
        *out = (vn_match){0};
    return out->column != NULL;
}

static vn_status find_from_above(const vn_clause *clause, const vn_unresolved_attribute *attribute,
                                 vn_match *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_relation *relation = clause->input;
    const vn_relation *last = relation->grouping ? relation->grouping->input : NULL;
    if (clause->kind != VN_CLAUSE_ORDER_BY || attribute->node.plan_id)
        VN_TRY(find_in(analyzer, relation, attribute, out));
    else
        fits_in(analyzer, relation, attribute, out);
    while (!out->column && relation->shows_input && relation != last) {
        relation = relation->input;
        fits_in(analyzer, relation, attribute, out);
    }
    return VN_OK;
}

static vn_status find_in_input(const vn_clause *clause, const vn_unresolved_attribute *attribute,
                               vn_match *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    *out = (vn_match){0};
    if (!clause->input)
        return VN_OK;
    if (!vn_clause_is_above(clause))
        return find_in(analyzer, clause->input, attribute, out);

    const vn_grouping *grouping = clause->input->grouping;
    if (grouping && clause->is_in_aggregate)
        return find_in(analyzer, grouping->input, attribute, out);
    /* In HAVING, a key goes before an alias of the same name. */
    if (clause->kind == VN_CLAUSE_HAVING && fits_in(analyzer, grouping->input, attribute, out) &&
        vn_find_key(analyzer->arena, grouping, out->column))
        return VN_OK;
    return find_from_above(clause, attribute, out);
}

static bool is_bare_function(vn_names parts)
{
    static const char *const names[] = {"current_date", "current_timestamp", "current_time",
                                        "current_user", "session_user",      "user"};
    for (size_t i = 0; parts.count == 1 && i < VN_COUNT_OF(names); i++) {
        if (strcasecmp(parts.items[0], names[i]) == 0)
            return true;
    }
    return false;
}

/* The select list's item of that name. GROUP BY computes it; a later item reads its column. */
static vn_status find_alias(vn_clause *clause, vn_names parts, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_bindings found = vn_scope_named(analyzer, clause->aliases, parts.items[0]);
    if (found.count == 0 || (clause->kind == VN_CLAUSE_GROUP_BY && parts.count > 1))
        return VN_OK;
    const vn_node *alias = found.items[0].column;
    if (clause->kind == VN_CLAUSE_GROUP_BY) {
        *out = vn_unaliased(alias);
        return vn_count_tree(analyzer, *out);
    }

    const char *quoted = vn_parts_quoted(analyzer->arena, parts);
    if (found.count > 1)
        return VN_RAISE(analyzer->err, AMBIGUOUS_LATERAL_ALIAS, quoted,
                        VN_FORMAT("%zu", found.count));
    if (clause->is_in_aggregate)
        return VN_RAISE(analyzer->err, LATERAL_ALIAS_IN_AGGREGATE, quoted);
    if (clause->is_in_window)
        return VN_RAISE(analyzer->err, LATERAL_ALIAS_IN_WINDOW, quoted);
    *out =
        vn_spelled(analyzer, vn_column_of(analyzer->arena, alias),
                   vn_string_printf(analyzer->arena, "lateralAliasReference(%s)", parts.items[0]));
    return VN_OK;
}

static vn_status find_outer(const vn_clause *clause, const vn_unresolved_attribute *attribute,
                            vn_match *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_clause outer = *analyzer->outer;
    outer.is_in_aggregate |= clause->is_in_aggregate;
    VN_TRY(find_in_input(&outer, attribute, out));
    if (out->column)
        out->column = VN_MAKE(analyzer->arena, outer, .column = out->column);
    return VN_OK;
}

vn_status vn_resolve_attribute(vn_clause *clause, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_unresolved_attribute *attribute = (const vn_unresolved_attribute *)node;
    vn_names parts = attribute->parts;
    vn_match match;
    VN_TRY(find_in_input(clause, attribute, &match));
    if (!match.column && is_bare_function(parts))
        return vn_call_by_name(analyzer, parts.items[0], (vn_nodes){0}, out);
    if (!match.column && parts.count == 1 && strcasecmp(parts.items[0], "grouping__id") == 0) {
        VN_TRY(vn_resolve_grouping_call(clause, "grouping_id", (vn_nodes){0}, out));
        *out = vn_spelled(analyzer, *out, parts.items[0]);
        return VN_OK;
    }
    if (!match.column && clause->aliases && !node->plan_id) {
        VN_TRY(find_alias(clause, parts, &match.column));
        match.fields = (vn_names){.items = parts.items + 1, .count = parts.count - 1};
    }
    if (!match.column && analyzer->outer)
        VN_TRY(find_outer(clause, attribute, &match));

    if (match.column)
        return vn_select_fields(analyzer, match.column, match.fields, out);
    if (node->plan_id)
        return VN_RAISE(analyzer->err, FOREIGN_DATAFRAME_COLUMN,
                        vn_parts_quoted(analyzer->arena, parts));
    return vn_raise_unresolved(analyzer, parts, clause->input ? clause->input->scope : NULL);
}
