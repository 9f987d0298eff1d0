/* analyzer/relation.c - makes relations, and widens their plans for the clauses above. */
#include "analyzer/relation.h"

#include "analyzer/grouping.h"

vn_relation *vn_relation_new(vn_arena *arena, const vn_node *plan, vn_names qualifier)
{
    vn_relation *relation = VN_NEW(arena, vn_relation);
    relation->plan = plan;
    relation->scope = vn_scope_new(arena, plan->output, qualifier);
    return relation;
}

vn_relation *vn_relation_over(vn_arena *arena, const vn_relation *input, const vn_node *plan)
{
    vn_relation *relation = VN_NEW(arena, vn_relation);
    *relation = (vn_relation){.plan = plan,
                              .scope = input->scope,
                              .input = input,
                              .shows_input = true,
                              .grouping = input->grouping};
    return relation;
}

static bool is_same_column(const vn_node *a, const vn_node *b)
{
    return a->kind == b->kind && vn_id_of(a) == vn_id_of(b) && a->nullable == b->nullable &&
           strcmp(vn_name_of(a), vn_name_of(b)) == 0;
}

const vn_node *vn_project_onto(vn_arena *arena, const vn_node *plan, vn_nodes named)
{
    bool is_same = named.count == plan->output.count;
    for (size_t i = 0; is_same && i < named.count; i++)
        is_same = is_same_column(named.items[i], plan->output.items[i]);
    return is_same ? plan : VN_MAKE(arena, project, .expressions = named, .child = plan);
}

const vn_node *vn_relation_plan(vn_arena *arena, const vn_relation *relation)
{
    return vn_project_onto(arena, relation->plan, relation->scope->columns);
}

typedef struct {
    vn_context *context;
    const vn_grouping *grouping;
    vn_nodes columns;
} exposure;

static vn_nodes missing_from(vn_arena *arena, const vn_node *plan, vn_nodes columns)
{
    vn_column_map wanted = vn_column_set(arena, columns);
    vn_column_map given = {0};
    VN_FOR_EACH (column, plan->output) {
        if (vn_column_set_has(&wanted, column))
            vn_column_map_put(arena, &given, vn_id_of(column), column);
    }
    vn_nodes missing = {0};
    VN_FOR_EACH (column, columns) {
        if (!vn_column_set_has(&given, column))
            VN_PUSH(arena, &missing, column);
    }
    return missing;
}

static vn_status expose(void *state, const vn_node *node, const vn_node **out)
{
    exposure below = *(const exposure *)state;
    vn_arena *arena = below.context->arena;
    if (vn_is_expression(node))
        return VN_OK;
    below.columns = missing_from(arena, node, below.columns);
    if (below.columns.count == 0)
        return VN_OK;

    if (node->kind == VN_NODE_AGGREGATE) {
        *out = vn_grouping_plan(below.context, below.grouping);
        return VN_OK;
    }
    VN_TRY(vn_map_children(arena, node, expose, &below, out));
    if (node->kind == VN_NODE_PROJECT) {
        vn_project wider = *vn_as_project(*out);
        wider.expressions = vn_nodes_concat(arena, wider.expressions, below.columns);
        *out = vn_node_make(arena, &wider.node);
    }
    return VN_OK;
}

const vn_node *vn_relation_exposing(vn_context *context, const vn_relation *relation,
                                    vn_nodes expressions)
{
    exposure wanted = {context, relation->grouping,
                       vn_references_of_all(context->arena, expressions)};
    const vn_node *plan = relation->plan;
    (void)expose(&wanted, plan, &plan);
    return plan;
}
