/* functions/apply.c - what is the same for every kernel: encodings and NULL arguments. */
#include "functions/kernel.h"

vn_vector vn_result_new(const vn_invocation *call)
{
    vn_vector out = vn_vector_new(call->scratch->arena, call->bound->type, call->n_rows);
    memset(out.values, 0, call->n_rows * vn_layout_width(out.type->layout));
    return out;
}

void vn_result_set_null(const vn_invocation *call, vn_vector *out, size_t row)
{
    if (!out->validity)
        out->validity = vn_bits_all(call->scratch->arena, call->n_rows);
    vn_bit_clear(out->validity, row);
}

char *vn_result_bytes(const vn_invocation *call, size_t size)
{
    void *bytes = NULL;
    vn_status status = size > INT32_MAX
                           ? VN_RAISE(call->err, LIMIT_EXCEEDED, "the size of a string", "2 GiB")
                           : vn_arena_alloc(call->scratch->arena, size, &bytes, call->err);
    return status == VN_OK ? bytes : NULL;
}

vn_status vn_compute_values(const vn_invocation *call, vn_value_function *compute, vn_vector *out)
{
    const vn_type *type = call->bound->type;
    vn_column_builder *nested =
        vn_type_is_nested(type) ? vn_column_builder_new(call->scratch->arena, type) : NULL;
    *out = vn_result_new(call);
    for (size_t row = 0; row < call->n_rows; row++) {
        vn_value value = vn_value_null(type);
        vn_outcome outcome = vn_is_live(call, row) ? compute(call, row, &value) : VN_NULL;
        if (outcome == VN_FAULT)
            return VN_FAILED;
        value.is_null |= outcome == VN_NULL;
        if (nested)
            VN_TRY(vn_column_append_value(nested, &value, call->err));
        else if (value.is_null)
            vn_result_set_null(call, out, row);
        else
            vn_store_value(out, row, &value);
    }
    if (nested)
        *out = *vn_column_vector(nested);
    return VN_OK;
}

/* NULL stands for all bits set. The result may be one of the two. */
static uint64_t *intersect(vn_arena *arena, const uint64_t *a, const uint64_t *b, size_t n)
{
    if (!a || !b || a == b)
        return (uint64_t *)(a ? a : b);
    uint64_t *both = vn_arena_copy(arena, a, vn_bit_words(n) * sizeof *a);
    vn_bits_and(both, b, n);
    return both;
}

static vn_status run_kernel(vn_invocation call, vn_vector *out)
{
    vn_arena *arena = call.scratch->arena;
    unsigned flags = call.bound->flags;
    vn_vector *arguments = VN_UNINITIALISED(arena, vn_vector, call.n_arguments);
    uint64_t *without_nulls = NULL;
    for (size_t i = 0; i < call.n_arguments; i++) {
        const vn_vector *argument = &call.arguments[i];
        bool stays = argument->encoding == VN_CONSTANT ||
                     (argument->encoding == VN_NARROW && flags & VN_TAKES_NARROW);
        arguments[i] = stays ? *argument : vn_vector_flatten(call.scratch, argument);
        arguments[i].n_rows = call.n_rows;
        if (flags & VN_STRICT && argument->encoding != VN_CONSTANT)
            without_nulls = intersect(arena, without_nulls, argument->validity, call.n_rows);
    }
    call.arguments = arguments;
    call.live = intersect(arena, call.live, without_nulls, call.n_rows);
    VN_TRY(call.bound->kernel(&call, out));
    if (without_nulls && out->encoding == VN_CONSTANT)
        *out = vn_vector_flatten(call.scratch, out);
    out->validity = intersect(arena, out->validity, without_nulls, call.n_rows);
    return VN_OK;
}

/* Every argument is constant, so one row answers for all. */
static vn_status run_once(vn_invocation call, vn_vector *out)
{
    size_t n_rows = call.n_rows;
    call.n_rows = 1;
    call.live = NULL;
    vn_vector one;
    VN_TRY(run_kernel(call, &one));
    *out = one.encoding == VN_CONSTANT ? one : vn_vector_flatten(call.scratch, &one);
    out->encoding = VN_CONSTANT;
    out->n_rows = n_rows;
    return VN_OK;
}

static bool suits_dictionary(const vn_invocation *call, const vn_vector *varying)
{
    return varying->encoding == VN_DICTIONARY && varying->dictionary->n_rows <= call->n_rows / 2 &&
           (call->bound->flags & VN_STRICT || !varying->validity);
}

/* Only `coded` varies, so its dictionary's entries answer for the rows. */
static vn_status run_on_dictionary(vn_invocation call, const vn_vector *coded, vn_vector *out)
{
    vn_arena *arena = call.scratch->arena;
    vn_vector *arguments = vn_arena_copy(arena, call.arguments, call.n_arguments * sizeof *coded);
    arguments[coded - call.arguments] = *coded->dictionary;
    arguments[coded - call.arguments].type = coded->type;
    call.arguments = arguments;
    call.n_rows = coded->dictionary->n_rows;
    call.live = NULL;
    vn_vector entries;
    VN_TRY(run_kernel(call, &entries));
    *out = vn_vector_gather(call.scratch, &entries, coded->values, coded->n_rows);
    if (coded->validity && out->encoding == VN_CONSTANT)
        *out = vn_vector_flatten(call.scratch, out);
    out->validity = intersect(arena, out->validity, coded->validity, coded->n_rows);
    return VN_OK;
}

size_t vn_bound_arity(const vn_bound *bound, size_t n_arguments)
{
    return bound->reads_first_only ? 1 : n_arguments;
}

vn_status vn_bound_apply(vn_bound *bound, const vn_scratch *scratch, const vn_batch *arguments,
                         const uint64_t *active, vn_vector *out, vn_error *err)
{
    vn_invocation call = {.bound = bound,
                          .mode = bound->mode,
                          .state = bound->state,
                          .scratch = scratch,
                          .n_rows = arguments->n_rows,
                          .n_arguments = vn_bound_arity(bound, arguments->n_columns),
                          .arguments = arguments->columns,
                          .live = active,
                          .err = err};
    bool is_all_null = call.n_rows == 0 || (active && vn_bits_count(active, call.n_rows) == 0);
    const vn_vector *varying = NULL;
    size_t n_varying = 0;
    for (size_t i = 0; i < call.n_arguments; i++) {
        const vn_vector *argument = &call.arguments[i];
        if (argument->encoding == VN_CONSTANT) {
            is_all_null |= bound->flags & VN_STRICT && vn_vector_is_null(argument, 0);
        } else {
            varying = argument;
            n_varying++;
        }
    }
    if (is_all_null) {
        *out = vn_vector_null(scratch->arena, bound->type, call.n_rows);
        return VN_OK;
    }
    if (bound->flags & VN_NONDETERMINISTIC)
        return run_kernel(call, out);
    if (n_varying == 0)
        return run_once(call, out);

    /* An entry that fails may be one that no live row uses, so then the rows decide. */
    if (n_varying == 1 && suits_dictionary(&call, varying) &&
        run_on_dictionary(call, varying, out) == VN_OK)
        return VN_OK;
    return run_kernel(call, out);
}
