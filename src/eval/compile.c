/* eval/compile.c - turns expression trees into steps: binds functions and shares repeats. */
#include "eval/step.h"
#include "plan/columns.h"
#include "plan/expression.h"
#include "plan/transform.h"

typedef struct {
    vn_arena *arena;
    const vn_environment *environment;
    vn_column_positions input;
    vn_step **buckets;
    size_t n_buckets;
    vn_error *err;
} compiler;

static vn_status bind(compiler *self, vn_step *step)
{
    const vn_node *node = step->node;
    const vn_call *call = vn_as_call(node);
    const vn_cast *cast = vn_as_cast(node);
    if (call) {
        vn_call_site site =
            vn_call_site_of(self->arena, call->function, call->mode, call->arguments);
        return vn_function_bind(self->arena, self->environment, &site, node->type, &step->bound,
                                self->err);
    }
    if (cast)
        return vn_cast_bind(self->arena, self->environment, cast->child->type, node->type,
                            cast->mode, &step->bound, self->err);
    if (node->kind == VN_NODE_LITERAL)
        step->constant = vn_value_vector(self->arena, &vn_as_literal(node)->value, 1);
    return VN_OK;
}

static bool propagates_null(const vn_step *step)
{
    size_t n_propagating = 0;
    VN_FOR_EACH (operand, step->operands)
        n_propagating += operand->propagates_null;
    const vn_call *call = vn_as_call(step->node);
    if (call && call->function->op == VN_OP_IN)
        return step->operands.items[0]->propagates_null;
    if (call)
        return (call->function->flags & VN_STRICT) && n_propagating > 0;
    vn_kind kind = step->node->kind;
    bool needs_all = kind == VN_NODE_CAST || kind == VN_NODE_AND || kind == VN_NODE_OR;
    return needs_all && n_propagating == step->operands.count;
}

static vn_status find_input(compiler *self, vn_step *step)
{
    const vn_column *column = vn_as_column(step->node);
    if (column) {
        step->input = vn_column_position(&self->input, step->node);
        step->propagates_null = true;
        if (step->input >= 0)
            return VN_OK;
        return VN_RAISE(self->err, INTERNAL, VN_FORMAT("no input has the column %s", column->name));
    }
    step->input = VN_READS_NOTHING;
    VN_FOR_EACH (operand, step->operands) {
        if (operand->input != VN_READS_NOTHING && operand->input != step->input)
            step->input = step->input == VN_READS_NOTHING ? operand->input : VN_READS_SEVERAL;
    }
    step->propagates_null = propagates_null(step);
    return VN_OK;
}

static vn_step *find_equal(const compiler *self, const vn_step *step)
{
    vn_step *other = self->buckets[step->hash % self->n_buckets];
    while (other && (other->hash != step->hash || !vn_node_equal(other->node, step->node)))
        other = other->same_bucket;
    return other;
}

static vn_status compile(compiler *self, const vn_node *node, vn_step **out)
{
    node = vn_unaliased(node);
    vn_step *step = VN_NEW(self->arena, vn_step);
    step->node = node;
    step->hash = node->kind == VN_NODE_COLUMN ? vn_node_hash(node) : node->shape;
    VN_FOR_EACH (child, vn_child_expressions(self->arena, node)) {
        vn_step *operand;
        VN_TRY(compile(self, child, &operand));
        VN_PUSH(self->arena, &step->operands, operand);
        step->hash = vn_hash_word(step->hash) + operand->hash;
    }
    *out = node->is_deterministic ? find_equal(self, step) : NULL;
    if (*out)
        return VN_OK;

    VN_TRY(find_input(self, step));
    if (bind(self, step) != VN_OK) {
        vn_error_locate(self->err, node->origin);
        return VN_FAILED;
    }
    step->same_bucket = self->buckets[step->hash % self->n_buckets];
    self->buckets[step->hash % self->n_buckets] = step;
    *out = step;
    return VN_OK;
}

vn_status vn_program_compile(vn_arena *arena, const vn_environment *environment,
                             vn_nodes expressions, vn_nodes input, vn_program **out, vn_error *err)
{
    vn_nodes all = {0};
    VN_FOR_EACH (expression, expressions)
        vn_collect(arena, expression, VN_ALL_KINDS, &all);
    compiler self = {.arena = arena,
                     .environment = environment,
                     .input = vn_column_positions_of(arena, input),
                     .buckets = VN_ZEROED(arena, vn_step *, all.count | 1),
                     .n_buckets = all.count | 1,
                     .err = err};
    vn_program *program = VN_NEW(arena, vn_program);
    program->arena = arena;
    VN_FOR_EACH (expression, expressions) {
        vn_step *root;
        VN_TRY(compile(&self, expression, &root));
        VN_PUSH(arena, &program->roots, root);
    }
    *out = program;
    return VN_OK;
}
