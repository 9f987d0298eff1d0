/* functions/cast/nested.c - casts of arrays, maps and structs: one cast for each child. */
#include "functions/cast/conversion.h"

/* The children `in`, of `n` rows each, cast and flat. */
static vn_status cast_children(const vn_invocation *call, const vn_vector *in, size_t n,
                               const uint64_t *active, vn_vector *out)
{
    vn_bound **casts = call->state;
    size_t count = out->type->fields.count;
    vn_vector *children = VN_UNINITIALISED(call->scratch->arena, vn_vector, count);
    for (size_t i = 0; i < count; i++) {
        vn_vector child = vn_vector_slice(call->scratch->arena, &in[i], 0, n);
        vn_vector cast;
        VN_TRY(vn_bound_apply(casts[i], call->scratch, &(vn_batch){n, 1, &child}, active, &cast,
                              call->err));
        children[i] = vn_vector_flatten(call->scratch, &cast);
    }
    out->children = children;
    return VN_OK;
}

static vn_status cast_struct(const vn_invocation *call, vn_vector *out)
{
    *out = (vn_vector){.type = call->bound->type, .n_rows = call->n_rows};
    return cast_children(call, call->arguments[0].children, call->n_rows, call->live, out);
}

/* try_cast cannot make a key NULL, so the whole map becomes NULL. */
static void drop_maps_with_null_keys(const vn_invocation *call, vn_vector *out)
{
    for (size_t row = 0; row < call->n_rows; row++) {
        vn_range range = VN_VALUES(out, vn_range)[row];
        for (uint32_t i = 0; i < range.count; i++) {
            if (vn_vector_is_null(&out->children[0], range.start + i))
                vn_result_set_null(call, out, row);
        }
    }
}

/* The children may hold far more than these rows' elements, so those are gathered first. */
static vn_status cast_list(const vn_invocation *call, vn_vector *out)
{
    const vn_vector *in = &call->arguments[0];
    const vn_range *sources = in->values;
    *out = vn_vector_new(call->scratch->arena, call->bound->type, call->n_rows);
    vn_range *ranges = out->values;
    size_t total = 0;
    for (size_t row = 0; row < call->n_rows; row++) {
        ranges[row] = (vn_range){(uint32_t)total, vn_is_live(call, row) ? sources[row].count : 0};
        total += ranges[row].count;
    }
    if (total > UINT32_MAX)
        return VN_RAISE(call->err, LIMIT_EXCEEDED, "the elements in a batch", "2^32");

    uint32_t *rows;
    VN_TRY(VN_ALLOC(call->scratch->arena, total, &rows, call->err));
    for (size_t row = 0; row < call->n_rows; row++) {
        for (uint32_t i = 0; i < ranges[row].count; i++)
            rows[ranges[row].start + i] = sources[row].start + i;
    }
    vn_batch all = {.n_columns = in->type->fields.count, .columns = in->children};
    vn_batch elements = vn_batch_gather(call->scratch, &all, rows, total);
    VN_TRY(cast_children(call, elements.columns, total, NULL, out));
    if (out->type->id == VN_TYPE_MAP && out->children[0].validity)
        drop_maps_with_null_keys(call, out);
    return VN_OK;
}

vn_status vn_cast_nested_bind(vn_arena *arena, const vn_type *from, vn_bound *bound, vn_error *err)
{
    vn_bound **casts = VN_UNINITIALISED(arena, vn_bound *, from->fields.count);
    for (size_t i = 0; i < from->fields.count; i++)
        VN_TRY(vn_cast_bind(arena, bound->environment, from->fields.items[i].type,
                            bound->type->fields.items[i].type, bound->mode, &casts[i], err));
    bound->kernel = from->id == VN_TYPE_STRUCT ? cast_struct : cast_list;
    bound->state = casts;
    return VN_OK;
}
