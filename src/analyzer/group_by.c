/* analyzer/group_by.c - from the items of GROUP BY to keys. */
#include "analyzer/group_by.h"

#include "analyzer/grouping.h"
#include "analyzer/spelling.h"
#include "functions/coercion.h"

#include <inttypes.h>
#include <strings.h>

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

static vn_status add_key(vn_analyzer *analyzer, vn_grouping *grouping, const vn_node *key)
{
    if (has_aggregate(analyzer->arena, key))
        return VN_RAISE(analyzer->err, GROUP_BY_AGGREGATE, vn_shown(analyzer, key));
    if (!vn_reads_only(analyzer->arena, key, &grouping->input_columns))
        return VN_RAISE(analyzer->err, LATERAL_ALIAS_IN_GROUP_BY);
    if (key->type->id != VN_TYPE_CALENDAR_INTERVAL && !vn_type_is_ordered(key->type))
        return VN_RAISE(analyzer->err, UNSUPPORTED,
                        VN_FORMAT("grouping by a %s", vn_shown_type(analyzer, key->type)));
    vn_grouping_add_key(analyzer, grouping, key);
    return VN_OK;
}

static vn_status add_item(vn_clause *clause, vn_grouping *grouping, const vn_node *item)
{
    int64_t position;
    vn_nodes keys = VN_NODES(clause->analyzer->arena, vn_unaliased(item));
    if (vn_is_position(item, &position))
        VN_TRY(key_at(clause, position, &keys.items[0]));
    else
        VN_TRY(vn_resolve_all(clause, keys, &keys));
    VN_FOR_EACH (key, keys)
        VN_TRY(add_key(clause->analyzer, grouping, key));
    return VN_OK;
}

static bool reads_ungrouped(vn_arena *arena, const vn_node *item)
{
    VN_FOR_EACH (found, vn_find_own(arena, item, VN_KIND(AGGREGATE_CALL) | VN_KIND(COLUMN))) {
        if (found->kind == VN_NODE_COLUMN)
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
            VN_TRY(add_key(analyzer, grouping, vn_unaliased(item)));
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
    *out = vn_grouping_new(analyzer->arena, clause.input);
    if (keys.count == 1 && vn_is_all(analyzer, keys.items[0], clause.input->scope) &&
        vn_is_all(analyzer, keys.items[0], clause.aliases))
        return add_all(&clause, *out);
    VN_FOR_EACH (item, keys) {
        if (add_item(&clause, *out, item) != VN_OK) {
            vn_error_locate(analyzer->err, item->origin);
            return VN_FAILED;
        }
    }
    return VN_OK;
}
