/* optimizer/fold_constants.c - 1 + 2 becomes 3. */
#include "eval/program.h"
#include "optimizer/rule.h"

static const vn_node *fold(vn_context *context, const vn_node *node)
{
    if (!vn_is_foldable(node))
        return node;

    /* The children have had their turn, so one that is no literal has failed already. */
    if (node->depth > 2)
        return node;

    /* What fails stays, to fail if a row ever reaches it. */
    vn_value value;
    if (vn_evaluate(context, node, &value) != VN_OK)
        return node;
    return vn_literal_new(context->arena, value);
}

const vn_rule vn_rule_fold_constants = {
    .name = "ConstantFolding", .kinds = VN_KIND(CALL) | VN_KIND(CAST), .transform_up = fold};
