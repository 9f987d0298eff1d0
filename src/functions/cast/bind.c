/* functions/cast/bind.c - picks the kernel for a cast. */
#include "functions/cast/conversion.h"
#include "text/zone.h"

static vn_status give_null(const vn_invocation *call, vn_vector *out)
{
    *out = vn_vector_null(call->scratch->arena, call->bound->type, call->n_rows);
    return VN_OK;
}

static vn_status relabel(const vn_invocation *call, vn_vector *out)
{
    *out = call->arguments[0];
    out->type = call->bound->type;
    return VN_OK;
}

static vn_kernel *atomic_kernel(const vn_type *from, const vn_type *to)
{
    if (vn_type_matches(from, to) ||
        (from->layout == VN_LAYOUT_STRING && to->layout == VN_LAYOUT_STRING))
        return relabel;
    if (from->id == VN_TYPE_VOID || (from->id == VN_TYPE_DATE && !vn_type_is_timestamp(to)))
        return give_null;
    if (from->id == VN_TYPE_STRING)
        return vn_cast_from_string;
    if (vn_type_is_datetime(from))
        return vn_cast_from_datetime;
    if (vn_type_is_ansi_interval(from))
        return vn_cast_from_interval;
    if (vn_type_is_numeric(from) && vn_type_is_numeric(to))
        return vn_cast_densely;
    return vn_type_is_floating(from) ? vn_cast_from_real : vn_cast_from_exact;
}

vn_status vn_cast_bind(vn_arena *arena, const vn_environment *environment, const vn_type *from,
                       const vn_type *to, vn_mode mode, vn_bound **out, vn_error *err)
{
    vn_bound *bound = VN_NEW(arena, vn_bound);
    *bound = (vn_bound){NULL, VN_STRICT | VN_TAKES_NARROW, to, mode, environment};
    *out = bound;
    if (to->id == VN_TYPE_STRING && from->layout != VN_LAYOUT_STRING)
        return vn_cast_to_text_bind(arena, VN_STYLE_CAST, bound, err);
    if (vn_type_is_nested(from))
        return vn_cast_nested_bind(arena, from, bound, err);

    bound->kernel = atomic_kernel(from, to);
    return vn_bind_zone_of(arena, from->id == VN_TYPE_TIMESTAMP ? from : to, bound, err);
}
