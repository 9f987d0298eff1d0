/* analyzer/dataframes.c - follows plan ids down the relations that a DataFrame was made from. */
#include "analyzer/dataframes.h"

typedef struct {
    vn_match match;
    size_t depth; /* of the DataFrame, below the relation that was searched */
} finding;

static vn_status search(vn_analyzer *analyzer, const vn_relation *relation,
                        const vn_unresolved_attribute *attribute, finding *out)
{
    *out = (finding){0};
    if (!relation)
        return VN_OK;
    if (relation->plan_id == attribute->node.plan_id)
        return vn_scope_find(analyzer, relation->scope, attribute->parts, &out->match);

    finding left, right;
    VN_TRY(search(analyzer, relation->input, attribute, &left));
    VN_TRY(search(analyzer, relation->right, attribute, &right));
    if (left.match.column && right.match.column) {
        /* In a join's own condition, a side that is the very DataFrame wins. */
        if (relation->plan || (left.depth == 0) == (right.depth == 0))
            return VN_RAISE(analyzer->err, AMBIGUOUS_DATAFRAME_COLUMN,
                            vn_parts_quoted(analyzer->arena, attribute->parts));
        *out = left.depth == 0 ? left : right;
    } else {
        *out = left.match.column ? left : right;
    }
    out->depth++;

    const vn_node *found = out->match.column;
    const vn_binding *own =
        found ? vn_scope_binding(analyzer->arena, relation->scope, found) : NULL;
    out->match.column =
        own ? vn_column_relabelled(analyzer->arena, own->column, vn_name_of(found)) : NULL;
    return VN_OK;
}

vn_status vn_find_dataframe_column(vn_analyzer *analyzer, const vn_relation *relation,
                                   const vn_unresolved_attribute *attribute, vn_match *out)
{
    finding found;
    VN_TRY(search(analyzer, relation, attribute, &found));
    *out = found.match;
    return VN_OK;
}

static void add_relations(const vn_relation *relation, int64_t plan_id, vn_nodes *columns,
                          size_t *n_found)
{
    if (!relation)
        return;
    if (relation->plan_id == plan_id) {
        *columns = relation->scope->columns;
        ++*n_found;
        return;
    }
    add_relations(relation->input, plan_id, columns, n_found);
    add_relations(relation->right, plan_id, columns, n_found);
}

vn_status vn_expand_dataframe_star(vn_analyzer *analyzer, const vn_relation *relation,
                                   int64_t plan_id, vn_nodes *out)
{
    vn_nodes columns = {0};
    size_t n_found = 0;
    add_relations(relation, plan_id, &columns, &n_found);
    if (n_found == 0)
        return VN_RAISE(analyzer->err, FOREIGN_DATAFRAME_COLUMN, "*");
    if (n_found > 1)
        return VN_RAISE(analyzer->err, AMBIGUOUS_DATAFRAME_COLUMN, "*");
    VN_FOR_EACH (column, columns) {
        const vn_binding *own = vn_scope_binding(analyzer->arena, relation->scope, column);
        if (!own)
            return VN_RAISE(analyzer->err, FOREIGN_DATAFRAME_COLUMN, "*");
        VN_PUSH(analyzer->arena, out, own->column);
    }
    return VN_OK;
}
