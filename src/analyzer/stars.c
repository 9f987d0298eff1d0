/* analyzer/stars.c - `*` and `t.*`. */
#include "analyzer/clause.h"
#include "analyzer/dataframes.h"
#include "analyzer/grouping.h"
#include "analyzer/suggestions.h"

static void add_under(vn_analyzer *analyzer, const vn_scope *scope, vn_names qualifier,
                      bool is_hidden, vn_nodes *out)
{
    VN_FOR_EACH (binding, scope->bindings) {
        if (binding.is_hidden == is_hidden && vn_binding_is_under(analyzer, &binding, qualifier))
            VN_PUSH(analyzer->arena, out, binding.column);
    }
}

vn_status vn_expand_star(vn_clause *clause, const vn_node *star, vn_nodes *out)
{
    vn_analyzer *analyzer = clause->analyzer;
    const vn_relation *input = clause->input;
    if (!input)
        return VN_RAISE_AT(analyzer->err, star->origin, MISPLACED_STAR, "'*'", "a constant");
    if (clause->is_in_aggregate && clause->kind != VN_CLAUSE_SELECT && input->grouping)
        input = input->grouping->input;
    if (star->plan_id)
        return vn_expand_dataframe_star(analyzer, input, star->plan_id, out);

    vn_names qualifier = ((const vn_unresolved_star *)star)->qualifier;
    size_t n_before = out->count;
    if (qualifier.count > 0)
        add_under(analyzer, input->scope, qualifier, true, out);
    add_under(analyzer, input->scope, qualifier, false, out);
    if (qualifier.count == 0 || out->count > n_before)
        return VN_OK;
    return VN_RAISE_AT(analyzer->err, star->origin, UNRESOLVED_STAR,
                       vn_parts_quoted(analyzer->arena, qualifier),
                       vn_scope_listing(analyzer->arena, input->scope));
}
