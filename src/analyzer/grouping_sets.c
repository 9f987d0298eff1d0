/* analyzer/grouping_sets.c - the Expand, and the functions that read the set's id. */
#include "analyzer/grouping_sets.h"

#include "analyzer/casts.h"
#include "analyzer/spelling.h"
#include "functions/form.h"

#include <strings.h>

static const vn_form no_forms[] = {{0}};
static const vn_function grouping_function = {"grouping", VN_AGGREGATE, no_forms};
static const vn_function grouping_id_function = {"grouping_id", VN_AGGREGATE, no_forms};

void vn_grouping_use_sets(vn_context *context, vn_grouping *grouping, vn_key_sets sets)
{
    grouping->sets = sets;
    VN_FOR_EACH (key, grouping->keys.named)
        VN_PUSH(context->arena, &grouping->expanded_keys,
                vn_column_new(context, vn_name_of(key), key->type, true));
    grouping->set_id = vn_column_new(context, "spark_grouping_id", VN_TYPE(BIGINT), false);
}

static const vn_node *integer_new(vn_arena *arena, const vn_type *type, uint64_t value)
{
    return vn_literal_new(arena, vn_value_of_word(type, (int64_t)value));
}

/* The id has a bit for each key that the set leaves out; the first key's is the highest. */
static void add_projection(vn_arena *arena, vn_nodes keys, uint64_t set, vn_nodes *expressions)
{
    uint64_t id = 0;
    for (size_t i = 0; i < keys.count; i++) {
        bool is_grouped = (set >> i) & 1;
        const vn_node *key = keys.items[i];
        VN_PUSH(arena, expressions,
                is_grouped ? key : vn_literal_new(arena, vn_value_null(key->type)));
        id = id << 1 | !is_grouped;
    }
    VN_PUSH(arena, expressions, integer_new(arena, VN_TYPE(BIGINT), id));
}

static bool repeats_a_set(vn_arena *arena, vn_key_sets sets)
{
    vn_index seen = {0};
    VN_FOR_EACH (set, sets) {
        if (vn_index_find(arena, &seen, vn_hash_word(set)).count > 0)
            return true;
        vn_index_add(arena, &seen, vn_hash_word(set));
    }
    return false;
}

const vn_node *vn_grouping_sets_plan(vn_context *context, const vn_grouping *grouping)
{
    vn_arena *arena = context->arena;
    vn_nodes keys = grouping->expanded_keys;
    VN_PUSH(arena, &keys, grouping->set_id);
    bool needs_position = repeats_a_set(arena, grouping->sets);
    if (needs_position)
        VN_PUSH(arena, &keys, vn_column_new(context, "_set", VN_TYPE(INT), false));

    vn_nodes read = vn_references_of_all(arena, grouping->aggregates.named);
    vn_nodes columns = keys;
    vn_column_map copies = {0};
    VN_FOR_EACH (column, read) {
        const vn_node *copy =
            vn_column_new(context, vn_name_of(column), column->type, column->nullable);
        vn_column_map_put(arena, &copies, vn_id_of(column), copy);
        VN_PUSH(arena, &columns, copy);
    }
    vn_nodes aggregates = {0};
    VN_FOR_EACH (aggregate, grouping->aggregates.named)
        VN_PUSH(arena, &aggregates, vn_substitute(arena, aggregate, &copies));

    vn_nodes key_values = vn_columns_of(arena, grouping->keys.named);
    vn_nodes expressions = {0};
    for (size_t i = 0; i < grouping->sets.count; i++) {
        add_projection(arena, key_values, grouping->sets.items[i], &expressions);
        if (needs_position)
            VN_PUSH(arena, &expressions, integer_new(arena, VN_TYPE(INT), i));
        expressions = vn_nodes_concat(arena, expressions, read);
    }

    vn_nodes computed = grouping->input->plan->output;
    VN_FOR_EACH (key, grouping->keys.named) {
        if (key->kind == VN_NODE_ALIAS)
            VN_PUSH(arena, &computed, key);
    }
    const vn_node *expand =
        VN_MAKE(arena, expand, .columns = columns, .expressions = expressions,
                .child = vn_project_onto(arena, grouping->input->plan, computed));
    return VN_MAKE(arena, aggregate, .keys = keys, .aggregates = aggregates, .child = expand);
}

bool vn_is_grouping_function(const char *name)
{
    return strcasecmp(name, grouping_function.name) == 0 ||
           strcasecmp(name, grouping_id_function.name) == 0;
}

bool vn_is_grouping_call(const vn_node *node)
{
    const vn_aggregate_call *call = vn_as_aggregate_call(node);
    return call &&
           (call->function == &grouping_function || call->function == &grouping_id_function);
}

vn_status vn_resolve_grouping_call(vn_clause *clause, const char *name, vn_nodes arguments,
                                   const vn_node **out)
{
    bool is_id = strcasecmp(name, grouping_id_function.name) == 0;
    if (!is_id && arguments.count != 1)
        return VN_RAISE(clause->analyzer->err, WRONG_NUM_ARGS, "`grouping`", "1",
                        VN_FORMAT("%zu", arguments.count));
    vn_clause inside = *clause;
    inside.is_in_aggregate = true;
    VN_TRY(vn_resolve_all(&inside, arguments, &arguments));
    *out = VN_MAKE(clause->analyzer->arena, aggregate_call,
                   .node.type = is_id ? VN_TYPE(BIGINT) : VN_TYPE(TINYINT),
                   .function = is_id ? &grouping_id_function : &grouping_function,
                   .arguments = arguments);
    return VN_OK;
}

static vn_status check_lists_keys(vn_analyzer *analyzer, const vn_grouping *grouping,
                                  vn_nodes listed)
{
    bool is_same = listed.count == 0 || listed.count == grouping->keys.named.count;
    for (size_t i = 0; is_same && i < listed.count; i++)
        is_same =
            vn_named_set_find(analyzer->arena, &grouping->keys, listed.items[i]) == (int64_t)i;
    if (is_same)
        return VN_OK;
    return VN_RAISE(analyzer->err, GROUPING_ID_COLUMN_MISMATCH, vn_shown_all(analyzer, listed),
                    vn_shown_all(analyzer, grouping->expanded_keys));
}

vn_status vn_lift_grouping_call(vn_analyzer *analyzer, const vn_grouping *grouping,
                                const vn_node *node, const vn_node **out)
{
    vn_arena *arena = analyzer->arena;
    const vn_aggregate_call *call = (const vn_aggregate_call *)node;
    if (!grouping->set_id)
        return VN_RAISE_AT(analyzer->err, node->origin, GROUPING_WITHOUT_SETS);
    *out = grouping->set_id;
    if (call->function == &grouping_id_function)
        return check_lists_keys(analyzer, grouping, call->arguments);

    int64_t position = vn_named_set_find(arena, &grouping->keys, call->arguments.items[0]);
    if (position < 0)
        return VN_RAISE_AT(analyzer->err, node->origin, GROUPING_COLUMN_MISMATCH,
                           vn_shown_all(analyzer, call->arguments),
                           vn_shown_all(analyzer, grouping->expanded_keys));
    size_t bit = grouping->keys.named.count - 1 - (size_t)position;
    VN_TRY(vn_call_by_name(analyzer, "shiftright",
                           VN_NODES(arena, *out, integer_new(arena, VN_TYPE(INT), bit)), out));
    VN_TRY(vn_call_by_name(analyzer, "&",
                           VN_NODES(arena, *out, integer_new(arena, VN_TYPE(BIGINT), 1)), out));
    *out = VN_MAKE(arena, cast, .node.type = node->type, .child = *out, .mode = VN_MODE_LEGACY);
    return VN_OK;
}
