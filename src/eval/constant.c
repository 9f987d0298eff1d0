/* eval/constant.c - expressions that read no column, for the analyzer and the optimizer. */
#include "eval/program.h"
#include "plan/expression.h"

bool vn_is_foldable(const vn_node *expression)
{
    const vn_kinds foldable = VN_KIND(LITERAL) | VN_KIND(ALIAS) | VN_KIND(CALL) | VN_KIND(CAST) |
                              VN_KIND(AND) | VN_KIND(OR) | VN_KIND(CASE) | VN_KIND(COALESCE);
    return expression->is_deterministic && !vn_contains(expression, ~foldable);
}

static vn_status evaluate_in(vn_arena *arena, vn_context *context, const vn_node *expression,
                             vn_value *out)
{
    vn_scratch scratch = {arena, context->environment.kernels};
    vn_program *program;
    VN_TRY(vn_program_compile(arena, &context->environment, VN_NODES(arena, expression),
                              (vn_nodes){0}, &program, context->err));
    vn_batch result;
    VN_TRY(vn_program_run(program, &scratch, &(vn_batch){.n_rows = 1}, &result, context->err));
    vn_value value = vn_vector_value(&result.columns[0], 0);
    value.type = expression->type;
    return vn_value_copy(context->arena, &value, out, context->err);
}

vn_status vn_evaluate(vn_context *context, const vn_node *expression, vn_value *out)
{
    const vn_literal *literal = vn_as_literal(vn_unaliased(expression));
    if (literal) {
        *out = literal->value;
        return VN_OK;
    }
    vn_arena *arena = vn_arena_create(vn_arena_budget(context->arena));
    vn_status status = evaluate_in(arena, context, expression, out);
    vn_arena_destroy(arena);
    return status;
}
