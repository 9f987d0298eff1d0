/* eval/conditional.c - AND, OR, CASE and coalesce: each operand sees only the rows still open. */
#include "eval/step.h"

uint64_t *vn_rows_with_value(const vn_scratch *scratch, const vn_vector *booleans, bool value)
{
    size_t n = booleans->n_rows;
    vn_vector flat = vn_vector_flatten(scratch, booleans);
    uint64_t *bits = VN_UNINITIALISED(scratch->arena, uint64_t, vn_bit_words(n));
    scratch->kernels->bytes_to_bits(flat.values, n, bits);
    for (size_t i = 0; !value && i < vn_bit_words(n); i++)
        bits[i] = ~bits[i];
    if (flat.validity)
        vn_bits_and(bits, flat.validity, n);
    vn_bits_trim(bits, n);
    return bits;
}

static uint64_t *copy_rows(const vn_frame *frame, const uint64_t *rows)
{
    uint64_t *copy = vn_bits_all(frame->scratch->arena, frame->n_rows);
    if (rows)
        vn_bits_and(copy, rows, frame->n_rows);
    return copy;
}

/* Returns whether any row is left. */
static bool remove_rows(uint64_t *open, const uint64_t *rows, size_t n)
{
    uint64_t left = 0;
    for (size_t i = 0; i < vn_bit_words(n); i++) {
        open[i] &= ~rows[i];
        left |= open[i];
    }
    return left != 0;
}

/* An operand that is safe for all rows runs on all, since dense loops beat a nearly full mask. */
static vn_status evaluate_on(vn_step *operand, const vn_frame *frame, const uint64_t *active,
                             const uint64_t *wanted, vn_vector *out)
{
    size_t n_wanted = vn_bits_count(wanted, frame->n_rows);
    bool is_safe = !operand->node->can_fail && operand->node->is_deterministic;
    bool runs_on_all = n_wanted == frame->n_rows || (is_safe && n_wanted > frame->n_rows / 4);
    return vn_step_evaluate(operand, frame, runs_on_all ? active : wanted, out);
}

vn_status vn_evaluate_connective(vn_step *step, const vn_frame *frame, const uint64_t *active,
                                 vn_vector *out)
{
    const vn_scratch *scratch = frame->scratch;
    size_t n = frame->n_rows;
    bool decisive = step->node->kind == VN_NODE_OR;
    uint64_t *open = copy_rows(frame, active);
    uint64_t *validity = NULL;
    VN_FOR_EACH (operand, step->operands) {
        vn_vector result;
        VN_TRY(evaluate_on(operand, frame, active, open, &result));
        result = vn_vector_flatten(scratch, &result);
        if (result.validity) {
            validity = validity ? validity : vn_bits_all(scratch->arena, n);
            vn_bits_and(validity, result.validity, n);
        }
        if (!remove_rows(open, vn_rows_with_value(scratch, &result, decisive), n))
            break;
    }

    *out = vn_vector_new(scratch->arena, VN_TYPE(BOOLEAN), vn_bit_words(n) * 64);
    out->n_rows = n;
    out->validity = validity;
    for (size_t i = 0; i < vn_bit_words(n); i++) {
        if (validity)
            validity[i] |= ~open[i]; /* a decisive operand outweighs a NULL one */
        vn_bits_to_bytes(decisive ? ~open[i] : open[i], VN_VALUES(out, uint8_t) + 64 * i);
    }
    return VN_OK;
}

/* A result put together from branches. Rows that no branch takes are NULL. */
typedef struct {
    vn_vector vector;
    vn_column_builder *nested; /* for a nested type: a NULL, then each branch's rows in turn */
    uint32_t *nested_rows;
} merged_result;

static vn_status start_merge(const vn_frame *frame, const vn_type *type, merged_result *merged)
{
    vn_arena *arena = frame->scratch->arena;
    size_t n = frame->n_rows;
    *merged = (merged_result){.vector = {.type = type, .n_rows = n}};
    if (vn_type_is_nested(type)) {
        merged->nested = vn_column_builder_new(arena, type);
        merged->nested_rows = VN_ZEROED(arena, uint32_t, n);
        vn_value null = vn_value_null(type);
        return vn_column_append_value(merged->nested, &null, frame->err);
    }
    merged->vector.values = vn_arena_zeroed(arena, n * vn_layout_width(type->layout));
    merged->vector.validity = VN_ZEROED(arena, uint64_t, vn_bit_words(n));
    return VN_OK;
}

static VN_ALWAYS_INLINE void copy_slots(char *to, const char *from, const uint32_t *rows, size_t n,
                                        size_t width)
{
    for (size_t i = 0; i < n; i++)
        memcpy(to + rows[i] * width, from + rows[i] * width, width);
}

static vn_status merge_branch(const vn_frame *frame, merged_result *merged, const vn_vector *branch,
                              const uint64_t *taken)
{
    size_t n;
    const uint32_t *rows = vn_bits_select(frame->scratch, taken, frame->n_rows, &n);
    if (merged->nested) {
        size_t first = vn_column_vector(merged->nested)->n_rows;
        for (size_t i = 0; i < n; i++)
            merged->nested_rows[rows[i]] = (uint32_t)(first + i);
        return vn_column_append(merged->nested, branch, rows, n, frame->err);
    }
    vn_vector flat = vn_vector_flatten(frame->scratch, branch);
    size_t width = vn_layout_width(flat.type->layout);
    if (width == 4)
        copy_slots(merged->vector.values, flat.values, rows, n, 4);
    else if (width == 8)
        copy_slots(merged->vector.values, flat.values, rows, n, 8);
    else if (width == 16)
        copy_slots(merged->vector.values, flat.values, rows, n, 16);
    else
        copy_slots(merged->vector.values, flat.values, rows, n, width);
    for (size_t i = 0; i < vn_bit_words(frame->n_rows); i++)
        merged->vector.validity[i] |= taken[i] & (flat.validity ? flat.validity[i] : UINT64_MAX);
    return VN_OK;
}

static vn_vector finish_merge(const vn_frame *frame, const merged_result *merged)
{
    if (merged->nested)
        return vn_vector_gather(frame->scratch, vn_column_vector(merged->nested),
                                merged->nested_rows, frame->n_rows);
    vn_vector vector = merged->vector;
    if (vn_bits_count(vector.validity, frame->n_rows) == frame->n_rows)
        vector.validity = NULL;
    return vector;
}

/* The operands are the conditions, then their results, then perhaps the ELSE result. */
vn_status vn_evaluate_case(vn_step *step, const vn_frame *frame, const uint64_t *active,
                           vn_vector *out)
{
    size_t n_conditions = vn_as_case(step->node)->conditions.count;
    uint64_t *open = copy_rows(frame, active);
    merged_result merged;
    VN_TRY(start_merge(frame, step->node->type, &merged));
    for (size_t i = 0; n_conditions + i < step->operands.count; i++) {
        vn_vector result;
        uint64_t *taken = open;
        if (i < n_conditions) {
            VN_TRY(evaluate_on(step->operands.items[i], frame, active, open, &result));
            taken = vn_rows_with_value(frame->scratch, &result, true);
            vn_bits_and(taken, open, frame->n_rows);
        }
        if (vn_bits_count(taken, frame->n_rows) == 0)
            continue;
        VN_TRY(evaluate_on(step->operands.items[n_conditions + i], frame, active, taken, &result));
        VN_TRY(merge_branch(frame, &merged, &result, taken));
        if (!remove_rows(open, taken, frame->n_rows))
            break;
    }
    *out = finish_merge(frame, &merged);
    return VN_OK;
}

vn_status vn_evaluate_coalesce(vn_step *step, const vn_frame *frame, const uint64_t *active,
                               vn_vector *out)
{
    uint64_t *open = copy_rows(frame, active);
    merged_result merged;
    for (size_t i = 0; i < step->operands.count; i++) {
        VN_TRY(evaluate_on(step->operands.items[i], frame, active, open, out));
        if (i == 0 && !out->validity)
            return VN_OK;
        if (i == 0)
            VN_TRY(start_merge(frame, step->node->type, &merged));
        vn_vector result = vn_vector_flatten(frame->scratch, out);
        uint64_t *taken = copy_rows(frame, result.validity);
        vn_bits_and(taken, open, frame->n_rows);
        VN_TRY(merge_branch(frame, &merged, &result, taken));
        if (!remove_rows(open, taken, frame->n_rows))
            break;
    }
    *out = finish_merge(frame, &merged);
    return VN_OK;
}
