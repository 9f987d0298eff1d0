/* eval/evaluate.c - runs steps over a batch, and over a dictionary where that serves the batch. */
#include "eval/step.h"

static vn_status apply_function(vn_step *step, const vn_frame *frame, const uint64_t *active,
                                vn_vector *out)
{
    size_t n_arguments = vn_bound_arity(step->bound, step->operands.count);
    vn_vector *arguments = VN_UNINITIALISED(frame->scratch->arena, vn_vector, n_arguments);
    for (size_t i = 0; i < n_arguments; i++)
        VN_TRY(vn_step_evaluate(step->operands.items[i], frame, active, &arguments[i]));
    vn_batch batch = {frame->n_rows, n_arguments, arguments};
    vn_status status = vn_bound_apply(step->bound, frame->scratch, &batch, active, out, frame->err);
    if (status == VN_FAILED)
        vn_error_locate(frame->err, step->node->origin);
    return status;
}

static vn_status compute(vn_step *step, const vn_frame *frame, const uint64_t *active,
                         vn_vector *out)
{
    switch (step->node->kind) {
    case VN_NODE_CALL:
    case VN_NODE_CAST:
        return apply_function(step, frame, active, out);
    case VN_NODE_AND:
    case VN_NODE_OR:
        return vn_evaluate_connective(step, frame, active, out);
    case VN_NODE_CASE:
        return vn_evaluate_case(step, frame, active, out);
    case VN_NODE_COALESCE:
        return vn_evaluate_coalesce(step, frame, active, out);
    default:
        return VN_RAISE(frame->err, INTERNAL,
                        VN_FORMAT("%s cannot be evaluated", vn_node_table[step->node->kind].title));
    }
}

/* An entry that fails may belong to no row, so a failure only sends the rows the usual way. */
static void compute_dictionary(vn_step *step, const vn_frame *frame, const vn_vector *dictionary)
{
    vn_dictionary_memo *memo = &step->memo;
    if (!memo->arena)
        memo->arena = vn_arena_child(frame->program->arena);
    vn_arena_reset(memo->arena);
    vn_scratch scratch = {memo->arena, frame->scratch->kernels};
    vn_frame entries = *frame;
    entries.number = ++frame->program->n_frames;
    entries.scratch = &scratch;
    entries.n_rows = dictionary->n_rows;
    entries.columns = dictionary;
    entries.is_dictionary = true;

    vn_vector results;
    memo->has_failed = compute(step, &entries, NULL, &results) != VN_OK;
    if (memo->has_failed)
        return;
    memo->results = vn_vector_flatten(&scratch, &results);
    memo->validity = memo->results.validity;
    memo->results.validity = NULL;
    memo->result_id = vn_dictionary_id_new();
}

static uint64_t *validity_of_codes(const vn_frame *frame, const vn_vector *input,
                                   const uint64_t *entry_validity)
{
    uint64_t *validity = vn_bits_all(frame->scratch->arena, frame->n_rows);
    for (size_t i = 0; i < frame->n_rows; i++)
        vn_bit_put(validity, i, vn_bit_get(entry_validity, VN_VALUES(input, uint32_t)[i]));
    if (input->validity)
        vn_bits_and(validity, input->validity, frame->n_rows);
    return validity;
}

/* Answers with the input's own codes over a dictionary of results, when it can. A dictionary is
 * worked through only after half as many rows have come with it, so at worst the cost triples. */
static bool answer_from_dictionary(vn_step *step, const vn_frame *frame, vn_vector *out)
{
    if (frame->is_dictionary || step->input < 0 || !step->node->is_deterministic ||
        vn_type_is_nested(step->node->type))
        return false;
    const vn_vector *input = &frame->columns[step->input];
    if (input->encoding != VN_DICTIONARY || (input->validity && !step->propagates_null))
        return false;

    vn_dictionary_memo *memo = &step->memo;
    if (memo->input_id != input->dictionary_id)
        *memo = (vn_dictionary_memo){.input_id = input->dictionary_id, .arena = memo->arena};
    memo->n_rows_seen += frame->n_rows;
    if (!memo->result_id && !memo->has_failed && 2 * memo->n_rows_seen >= input->dictionary->n_rows)
        compute_dictionary(step, frame, input->dictionary);
    if (!memo->result_id)
        return false;

    *out = *input;
    out->type = step->node->type;
    out->dictionary = &memo->results;
    out->dictionary_id = memo->result_id;
    if (memo->validity)
        out->validity = validity_of_codes(frame, input, memo->validity);
    return true;
}

vn_status vn_step_evaluate(vn_step *step, const vn_frame *frame, const uint64_t *active,
                           vn_vector *out)
{
    if (step->node->kind == VN_NODE_COLUMN) {
        *out = frame->columns[frame->is_dictionary ? 0 : step->input];
        return VN_OK;
    }
    if (step->node->kind == VN_NODE_LITERAL) {
        *out = step->constant;
        out->n_rows = frame->n_rows;
        return VN_OK;
    }
    if (step->cached_frame == frame->number) {
        *out = step->cached;
        return VN_OK;
    }
    if (!answer_from_dictionary(step, frame, out))
        VN_TRY(compute(step, frame, active, out));
    if (!active) {
        step->cached_frame = frame->number;
        step->cached = *out;
    }
    return VN_OK;
}

vn_status vn_program_run(vn_program *program, const vn_scratch *scratch, const vn_batch *input,
                         vn_batch *out, vn_error *err)
{
    vn_frame frame = {program, ++program->n_frames, scratch, input->n_rows, input->columns, false,
                      err};
    vn_vector *columns = VN_UNINITIALISED(scratch->arena, vn_vector, program->roots.count);
    for (size_t i = 0; i < program->roots.count; i++)
        VN_TRY(vn_step_evaluate(program->roots.items[i], &frame, NULL, &columns[i]));
    *out = (vn_batch){input->n_rows, program->roots.count, columns};
    return VN_OK;
}

vn_status vn_program_select(vn_program *program, const vn_scratch *scratch, const vn_batch *input,
                            uint32_t **rows, size_t *n_rows, vn_error *err)
{
    vn_batch result;
    VN_TRY(vn_program_run(program, scratch, input, &result, err));
    const uint64_t *bits = vn_rows_with_value(scratch, &result.columns[0], true);
    *rows = vn_bits_select(scratch, bits, input->n_rows, n_rows);
    return VN_OK;
}
