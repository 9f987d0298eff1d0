/* analyzer/window_frames.c - ROWS and RANGE frames: their defaults, checks and limits. */
#include "analyzer/casts.h"
#include "analyzer/spelling.h"
#include "analyzer/windows.h"
#include "eval/program.h"
#include "functions/cast.h"

typedef struct {
    vn_frame_bound kind;
    const vn_node *distance; /* resolved; NULL unless it is PRECEDING or FOLLOWING */
    const vn_node *limit;
    const char *text;
} bound;

static bool is_interval(const vn_type *type)
{
    return type->id == VN_TYPE_CALENDAR_INTERVAL || type->id == VN_TYPE_YEAR_MONTH_INTERVAL ||
           type->id == VN_TYPE_DAY_TIME_INTERVAL;
}

static bool is_timestamp(const vn_type *type)
{
    return type->id == VN_TYPE_TIMESTAMP || type->id == VN_TYPE_TIMESTAMP_NTZ;
}

static bool steps_by(const vn_type *key, const vn_type *distance)
{
    if (key->id == VN_TYPE_DATE)
        return distance->id == VN_TYPE_INT || distance->id == VN_TYPE_YEAR_MONTH_INTERVAL ||
               (distance->id == VN_TYPE_DAY_TIME_INTERVAL &&
                distance->last_unit == VN_INTERVAL_DAY);
    return is_timestamp(key) ? is_interval(distance) : vn_type_matches(key, distance);
}

static vn_status limit_range(vn_analyzer *analyzer, vn_nodes orders, bound *end)
{
    if (orders.count > 1)
        return VN_RAISE(analyzer->err, RANGE_FRAME_MULTI_ORDER, vn_shown_all(analyzer, orders));
    const vn_sort_order *order = (const vn_sort_order *)orders.items[0];
    const vn_type *key = order->child->type;
    bool is_instant = key->id == VN_TYPE_DATE || is_timestamp(key);
    if (!is_instant && vn_cast_is_allowed(end->distance->type, key, analyzer->mode))
        end->distance = vn_coerce(analyzer, end->distance, key);

    const vn_type *type = end->distance->type;
    if (!vn_type_is_numeric(type) && !is_interval(type))
        return VN_RAISE(analyzer->err, FRAME_BOUND_TYPE, vn_shown_type(analyzer, type),
                        "a number or an interval");
    if (!steps_by(key, type))
        return VN_RAISE(analyzer->err, RANGE_FRAME_TYPE, vn_shown_type(analyzer, key),
                        vn_shown_type(analyzer, type));
    bool subtracts = (end->kind == VN_BOUND_PRECEDING) != order->descending;
    return vn_call_by_name(analyzer, subtracts ? "-" : "+",
                           VN_NODES(analyzer->arena, order->child, end->distance), &end->limit);
}

static vn_status limit_rows(vn_analyzer *analyzer, bound *end)
{
    const vn_value *value = NULL;
    if (end->distance->type->id == VN_TYPE_INT)
        VN_TRY(vn_fold(analyzer, end->distance, &value));
    if (!value || value->is_null)
        return VN_RAISE(analyzer->err, FRAME_BOUND_TYPE,
                        vn_shown_type(analyzer, end->distance->type), "an \"INT\" other than NULL");
    end->limit = vn_literal_new(analyzer->arena, *value);
    return VN_OK;
}

static vn_status resolve_bound(vn_analyzer *analyzer, vn_frame_unit unit, vn_nodes orders,
                               bound *end)
{
    static const char *const words[] = {"UNBOUNDED PRECEDING", "PRECEDING", "CURRENT ROW",
                                        "FOLLOWING", "UNBOUNDED FOLLOWING"};
    end->text = words[end->kind];
    if (!end->distance)
        return VN_OK;
    VN_TRY(vn_resolve(&(vn_clause){.analyzer = analyzer}, end->distance, &end->distance));
    if (!vn_is_foldable(end->distance))
        return VN_RAISE(analyzer->err, FRAME_BOUND_NOT_CONSTANT, vn_shown(analyzer, end->distance));
    const char *distance = vn_spelling_of(analyzer, end->distance);
    VN_TRY(unit == VN_FRAME_ROWS ? limit_rows(analyzer, end) : limit_range(analyzer, orders, end));

    /* Spark sees a PRECEDING distance that has been cast as a negated FOLLOWING one. */
    if (end->kind == VN_BOUND_PRECEDING && end->distance->kind == VN_NODE_CAST)
        end->text = vn_string_printf(analyzer->arena, "(- %s) FOLLOWING", distance);
    else
        end->text = vn_string_printf(analyzer->arena, "%s %s", distance, end->text);
    return VN_OK;
}

/* How far the bound lies after the current row. */
static vn_status signed_distance(vn_analyzer *analyzer, const bound *end, const vn_value **out)
{
    const vn_node *distance = end->distance;
    if (end->kind == VN_BOUND_PRECEDING)
        VN_TRY(
            vn_call_by_name(analyzer, "negative", VN_NODES(analyzer->arena, distance), &distance));
    return vn_fold(analyzer, distance, out);
}

static vn_status check_direction(vn_analyzer *analyzer, const bound *lower, const bound *upper)
{
    if (lower->kind == VN_BOUND_UNBOUNDED_FOLLOWING || upper->kind == VN_BOUND_UNBOUNDED_PRECEDING)
        return VN_RAISE(analyzer->err, FRAME_INVALID_BOUND, lower->text, upper->text);
    if (!lower->distance || !upper->distance)
        return VN_OK;
    if (!vn_type_matches(lower->distance->type, upper->distance->type))
        return VN_RAISE(analyzer->err, FRAME_BOUNDS_DIFFER, lower->text, upper->text);
    const vn_value *first, *last;
    VN_TRY(signed_distance(analyzer, lower, &first));
    VN_TRY(signed_distance(analyzer, upper, &last));
    if (first->type->id != VN_TYPE_CALENDAR_INTERVAL && vn_value_compare(first, last) > 0)
        return VN_RAISE(analyzer->err, FRAME_BACKWARDS, lower->text, upper->text);
    return VN_OK;
}

/* A decimal limit has a digit more than its key, so the key is sorted in that type. */
static void match_key_and_limits(vn_analyzer *analyzer, vn_window_spec *window)
{
    vn_window_call *frame = &window->frame;
    const vn_node *limit = frame->lower_limit ? frame->lower_limit : frame->upper_limit;
    if (frame->unit != VN_FRAME_RANGE || !limit)
        return;
    vn_sort_order order = *(const vn_sort_order *)window->orders.items[0];
    if (limit->type->id == VN_TYPE_DECIMAL) {
        order.child = vn_coerce(analyzer, order.child, limit->type);
        window->orders = VN_NODES(analyzer->arena, vn_node_make(analyzer->arena, &order.node));
    }
    if (frame->lower_limit)
        frame->lower_limit = vn_coerce(analyzer, frame->lower_limit, order.child->type);
    if (frame->upper_limit)
        frame->upper_limit = vn_coerce(analyzer, frame->upper_limit, order.child->type);
}

vn_status vn_resolve_frame(vn_analyzer *analyzer, const vn_unresolved_window *written,
                           vn_window_spec *window)
{
    bool is_ordered = window->orders.count > 0;
    vn_frame_unit unit = written->unit;
    bound lower = {written->lower, written->lower_distance};
    bound upper = {written->upper, written->upper_distance};
    if (unit == VN_FRAME_DEFAULT) {
        unit = is_ordered ? VN_FRAME_RANGE : VN_FRAME_ROWS;
        lower = (bound){VN_BOUND_UNBOUNDED_PRECEDING};
        upper = (bound){is_ordered ? VN_BOUND_CURRENT_ROW : VN_BOUND_UNBOUNDED_FOLLOWING};
    }
    bool is_whole =
        lower.kind == VN_BOUND_UNBOUNDED_PRECEDING && upper.kind == VN_BOUND_UNBOUNDED_FOLLOWING;
    if (unit == VN_FRAME_RANGE && !is_whole && !is_ordered)
        return VN_RAISE(analyzer->err, RANGE_FRAME_WITHOUT_ORDER);
    VN_TRY(resolve_bound(analyzer, unit, window->orders, &lower));
    VN_TRY(resolve_bound(analyzer, unit, window->orders, &upper));
    VN_TRY(check_direction(analyzer, &lower, &upper));

    window->frame = (vn_window_call){.unit = unit,
                                     .lower = lower.kind,
                                     .lower_limit = lower.limit,
                                     .upper = upper.kind,
                                     .upper_limit = upper.limit};
    window->frame_text =
        vn_string_printf(analyzer->arena, "%s BETWEEN %s AND %s",
                         unit == VN_FRAME_ROWS ? "ROWS" : "RANGE", lower.text, upper.text);
    match_key_and_limits(analyzer, window);
    return VN_OK;
}
