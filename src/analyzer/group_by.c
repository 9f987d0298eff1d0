/* analyzer/group_by.c - from the items of GROUP BY to keys. */
#include "analyzer/group_by.h"

#include "analyzer/grouping_sets.h"
#include "analyzer/row_clauses.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

#include <inttypes.h>
#include <strings.h>

enum {
    MAX_SET_KEYS = 64,
    MAX_SETS = 16384,
};

bool vn_is_position(const vn_node *item, int64_t *position)
{
    const vn_literal *literal = vn_as_literal(item);
    if (!literal || item->type->id != VN_TYPE_INT || literal->value.is_null)
        return false;
    *position = literal->value.integer;
    return true;
}

bool vn_is_all(vn_analyzer *analyzer, const vn_node *item, vn_scope *scope)
{
    const vn_unresolved_attribute *name = vn_as_unresolved_attribute(item);
    return name && name->parts.count == 1 && strcasecmp(name->parts.items[0], "all") == 0 &&
           vn_scope_named(analyzer, scope, name->parts.items[0]).count == 0;
}

static bool has_aggregate(vn_arena *arena, const vn_node *expression)
{
    return vn_find_own(arena, expression, VN_KIND(AGGREGATE_CALL)).count > 0;
}

static vn_status key_at(const vn_clause *clause, int64_t position, const vn_node **out)
{
    vn_analyzer *analyzer = clause->analyzer;
    vn_nodes items = clause->select_list;
    if (position < 1 || (size_t)position > items.count)
        return VN_RAISE(analyzer->err, GROUP_BY_POS_OUT_OF_RANGE, VN_FORMAT("%" PRId64, position),
                        VN_FORMAT("%zu", items.count));
    *out = vn_unaliased(items.items[position - 1]);
    if (has_aggregate(analyzer->arena, *out))
        return VN_RAISE(analyzer->err, GROUP_BY_POS_AGGREGATE, VN_FORMAT("%" PRId64, position),
                        vn_shown(analyzer, *out));
    return VN_OK;
}

static vn_status add_key(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *key,
                         uint64_t *set)
{
    if (has_aggregate(analyzer->arena, key))
        return VN_RAISE(analyzer->err, GROUP_BY_AGGREGATE, vn_shown(analyzer, key));
    VN_TRY(vn_check_row_wise(analyzer, key));
    if (!vn_reads_only(analyzer->arena, key, &grouping->input_columns))
        return VN_RAISE(analyzer->err, LATERAL_ALIAS_IN_GROUP_BY);
    if (key->type->id != VN_TYPE_CALENDAR_INTERVAL && !vn_type_is_ordered(key->type))
        return VN_RAISE(analyzer->err, UNSUPPORTED,
                        VN_FORMAT("grouping by a %s", vn_shown_type(analyzer, key->type)));
    size_t position = vn_grouping_add_key(analyzer, grouping, key);
    if (position < MAX_SET_KEYS)
        *set |= UINT64_C(1) << position;
    return VN_OK;
}

/* Adds plain items, and gives the set of their keys. */
static vn_status add_keys(vn_clause *clause, vn_grouping *grouping, vn_nodes items, uint64_t *set)
{
    *set = 0;
    VN_FOR_EACH (item, items) {
        int64_t position;
        vn_nodes keys = VN_NODES(clause->analyzer->arena, vn_unaliased(item));
        if (vn_is_position(item, &position))
            VN_TRY(key_at(clause, position, &keys.items[0]));
        else
            VN_TRY(vn_resolve_arguments(clause, keys, &keys));
        VN_FOR_EACH (key, keys)
            VN_TRY(add_key(clause->analyzer, grouping, key, set));
    }
    return VN_OK;
}

/* Each of `*sets` joined with each of `others`. */
static vn_status multiply(vn_analyzer *analyzer, vn_key_sets *sets, vn_key_sets others)
{
    if (sets->count * others.count > MAX_SETS)
        return VN_RAISE(analyzer->err, LIMIT_EXCEEDED, "grouping sets", VN_FORMAT("%d", MAX_SETS));
    vn_key_sets product = {0};
    VN_FOR_EACH (set, *sets) {
        VN_FOR_EACH (other, others)
            VN_PUSH(analyzer->arena, &product, set | other);
    }
    *sets = product;
    return VN_OK;
}

static vn_status combine_sets(vn_analyzer *analyzer, vn_grouping_form form, vn_key_sets parts,
                              vn_key_sets *out)
{
    *out = parts;
    if (form == VN_GROUPING_SETS)
        return VN_OK;
    *out = (vn_key_sets){0};
    VN_PUSH(analyzer->arena, out, 0);
    VN_FOR_EACH (part, parts) {
        if (form == VN_GROUPING_ROLLUP)
            VN_PUSH(analyzer->arena, out, out->items[out->count - 1] | part);
        else
            VN_TRY(multiply(analyzer, out, (vn_key_sets){(uint64_t[]){part, 0}, 2}));
    }
    return VN_OK;
}

/* Adds the keys of any item, and gives the sets that it stands for. */
static vn_status add_item(vn_clause *clause, vn_grouping *grouping, const vn_node *item,
                          vn_key_sets *out)
{
    vn_arena *arena = clause->analyzer->arena;
    const vn_unresolved_grouping *group = vn_as_unresolved_grouping(item);
    vn_key_sets parts = {0};
    uint64_t set;
    if (!group || group->form == VN_GROUPING_SET) {
        VN_TRY(add_keys(clause, grouping, group ? group->items : VN_NODES(arena, item), &set));
        VN_PUSH(arena, &parts, set);
        *out = parts;
        return VN_OK;
    }
    VN_TRY(add_keys(clause, grouping, group->listed_keys, &set));
    VN_FOR_EACH (part, group->items) {
        VN_TRY(add_item(clause, grouping, part, out));
        VN_FOR_EACH (inner, *out)
            VN_PUSH(arena, &parts, inner);
        VN_TRY(vn_count_node(clause->analyzer, part));
    }
    return combine_sets(clause->analyzer, group->form, parts, out);
}

static bool reads_ungrouped(vn_arena *arena, const vn_node *item)
{
    vn_kinds kinds = VN_KIND(AGGREGATE_CALL) | VN_KIND(COLUMN) | VN_SUBQUERY_KINDS;
    VN_FOR_EACH (found, vn_find_own(arena, item, kinds)) {
        if (found->kind != VN_NODE_AGGREGATE_CALL && vn_references(arena, found).count > 0)
            return true;
    }
    return false;
}

/* Groups by every item of the select list that does not aggregate. */
static vn_status add_all(const vn_clause *clause, vn_grouping *grouping)
{
    vn_analyzer *analyzer = clause->analyzer;
    bool needs_keys = false;
    VN_FOR_EACH (item, clause->select_list) {
        needs_keys |= reads_ungrouped(analyzer->arena, item);
        if (!has_aggregate(analyzer->arena, item))
            VN_TRY(add_key(analyzer, grouping, vn_unaliased(item), &(uint64_t){0}));
    }
    if (needs_keys && grouping->keys.named.count == 0)
        return VN_RAISE(analyzer->err, UNRESOLVED_GROUP_BY_ALL);
    return VN_OK;
}

vn_status vn_resolve_group_by(const vn_clause *select, vn_nodes keys, vn_grouping **out)
{
    vn_analyzer *analyzer = select->analyzer;
    vn_clause clause = *select;
    clause.kind = VN_CLAUSE_GROUP_BY;
    clause.aliases = vn_scope_new(analyzer->arena, select->select_list, (vn_names){0});
    *out = vn_grouping_new(analyzer->arena, clause.input);
    if (keys.count == 1 && vn_is_all(analyzer, keys.items[0], clause.input->scope) &&
        vn_is_all(analyzer, keys.items[0], clause.aliases))
        return add_all(&clause, *out);
    vn_key_sets sets = {(uint64_t[]){0}, 1};
    bool has_sets = false;
    VN_FOR_EACH (item, keys) {
        vn_key_sets own;
        if (add_item(&clause, *out, item, &own) != VN_OK ||
            multiply(analyzer, &sets, own) != VN_OK) {
            vn_error_locate(analyzer->err, item->origin);
            return VN_FAILED;
        }
        has_sets |= item->kind == VN_NODE_UNRESOLVED_GROUPING;
    }
    if (has_sets && (*out)->keys.named.count > MAX_SET_KEYS)
        return VN_RAISE(analyzer->err, TOO_MANY_GROUPING_KEYS, VN_FORMAT("%d", MAX_SET_KEYS));
    if (has_sets)
        vn_grouping_use_sets(analyzer->context, *out, sets);
    return VN_OK;
}
