/* connect/translate/window.c - Column.over. */
#include "connect/translate/translator.h"

typedef Pb__Expression__Window__WindowFrame frame;
typedef Pb__Expression__Window__WindowFrame__FrameBoundary boundary;

/* A distance has a sign: three rows back is -3 FOLLOWING, as Spark prints it too. */
static vn_status bound_of(vn_translator *translator, const boundary *wire, vn_frame_bound unbounded,
                          vn_frame_bound *bound, const vn_node **distance)
{
    switch (wire ? wire->boundary_case : 0) {
    case PB__EXPRESSION__WINDOW__WINDOW_FRAME__FRAME_BOUNDARY__BOUNDARY_UNBOUNDED:
        *bound = unbounded;
        return VN_OK;
    case PB__EXPRESSION__WINDOW__WINDOW_FRAME__FRAME_BOUNDARY__BOUNDARY_CURRENT_ROW:
        *bound = VN_BOUND_CURRENT_ROW;
        return VN_OK;
    case PB__EXPRESSION__WINDOW__WINDOW_FRAME__FRAME_BOUNDARY__BOUNDARY_VALUE:
        *bound = VN_BOUND_FOLLOWING;
        return vn_translate_expression(translator, wire->value, distance);
    default:
        return VN_RAISE(translator->err, INVALID_PLAN, "a window's frame lacks a bound");
    }
}

static vn_status set_frame(vn_translator *translator, const frame *wire, vn_unresolved_window *out)
{
    bool counts_rows =
        wire->frame_type == PB__EXPRESSION__WINDOW__WINDOW_FRAME__FRAME_TYPE__FRAME_TYPE_ROW;
    out->unit = counts_rows ? VN_FRAME_ROWS : VN_FRAME_RANGE;
    VN_TRY(bound_of(translator, wire->lower, VN_BOUND_UNBOUNDED_PRECEDING, &out->lower,
                    &out->lower_distance));
    return bound_of(translator, wire->upper, VN_BOUND_UNBOUNDED_FOLLOWING, &out->upper,
                    &out->upper_distance);
}

vn_status vn_translate_window(vn_translator *translator, const Pb__Expression__Window *wire,
                              const vn_node **out)
{
    vn_unresolved_window window = {.node.kind = VN_NODE_UNRESOLVED_WINDOW};
    VN_TRY(vn_translate_expression(translator, wire->window_function, &window.call));
    VN_TRY(vn_translate_expressions(translator, wire->partition_spec, wire->n_partition_spec,
                                    &window.partition_keys));
    VN_TRY(vn_translate_orders(translator, wire->order_spec, wire->n_order_spec, &window.orders));
    if (wire->frame_spec)
        VN_TRY(set_frame(translator, wire->frame_spec, &window));
    *out = vn_node_make(translator->arena, &window.node);
    return VN_OK;
}
