/* optimizer/drop_aliases.c - SubqueryAlias(x) becomes x: names have done their work. */
#include "optimizer/rule.h"

static const vn_node *drop_alias(VN_MAYBE_UNUSED vn_context *context, const vn_node *node)
{
    return vn_as_subquery_alias(node)->child;
}

const vn_rule vn_rule_drop_aliases = {.name = "EliminateSubqueryAliases",
                                      .is_required = true,
                                      .kinds = VN_KIND(SUBQUERY_ALIAS),
                                      .transform_up = drop_alias};
