/* functions/nested/sequence.c - arrays of evenly spaced integers, dates and timestamps. */
#include "functions/coercion.h"
#include "functions/nested/lists.h"
#include "functions/temporal.h"
#include "text/calendar.h"

#include <inttypes.h>

enum { SHORTEST_MONTH_DAYS = 28 };

/* How many elements lead from `start` to `stop`. */
static vn_outcome count_steps(const vn_invocation *call, vn_i128 start, vn_i128 stop, vn_i128 step,
                              size_t *out)
{
    vn_i128 distance = stop - start;
    if (distance != 0 && (step == 0 || (step < 0) != (distance < 0)))
        return VN_FAIL(call, SEQUENCE_BOUNDARIES, VN_FORMAT("%" PRId64, (int64_t)start),
                       VN_FORMAT("%" PRId64, (int64_t)stop), VN_FORMAT("%" PRId64, (int64_t)step));
    *out = distance == 0 ? 1 : (size_t)VN_MIN(distance / step + 1, INT64_MAX);
    return VN_VALUE;
}

static vn_outcome integers(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    vn_i128 start = VN_AT(0, vn_word);
    int64_t stop = VN_AT(1, vn_word);
    int64_t step = call->n_arguments > 2 ? VN_AT(2, vn_word) : stop < start ? -1 : 1;
    vn_vector numbers = {.type = call->arguments[0].type};
    if (count_steps(call, start, stop, step, &numbers.n_rows) == VN_FAULT ||
        vn_list_reserve(out, numbers.n_rows) != VN_OK ||
        vn_arena_alloc(out->row_arena, numbers.n_rows * sizeof(int64_t), &numbers.values,
                       call->err) != VN_OK)
        return VN_FAULT;
    for (size_t i = 0; i < numbers.n_rows; i++)
        vn_store_vn_word(&numbers, i, (int64_t)(start + (vn_i128)i * step));
    vn_list_add_items(out, (vn_items){&numbers, 0, numbers.n_rows});
    return VN_VALUE;
}

static vn_calendar_interval step_at(const vn_invocation *call, size_t row)
{
    if (call->n_arguments < 3)
        return (vn_calendar_interval){.days = VN_AT(1, vn_word) < VN_AT(0, vn_word) ? -1 : 1};
    vn_value step = VN_AT(2, vn_value);
    if (step.type->id == VN_TYPE_YEAR_MONTH_INTERVAL)
        return (vn_calendar_interval){.months = (int32_t)step.integer};
    if (step.type->id == VN_TYPE_DAY_TIME_INTERVAL)
        return (vn_calendar_interval){0, (int32_t)(step.integer / VN_MICROS_PER_DAY),
                                      step.integer % VN_MICROS_PER_DAY};
    return step.calendar;
}

/* Each element is reckoned from the start, so 31 January leads to 31 March by way of February. */
static vn_outcome moments(const vn_invocation *call, size_t row, vn_list_maker *out)
{
    const vn_type *type = call->arguments[0].type;
    vn_i128 unit = type->id == VN_TYPE_DATE ? VN_MICROS_PER_DAY : 1;
    vn_i128 start = VN_AT(0, vn_word) * unit;
    vn_i128 stop = VN_AT(1, vn_word) * unit;
    if (start != (int64_t)start || stop != (int64_t)stop)
        return VN_FAIL(call, ARITHMETIC_OVERFLOW, "a date in microseconds", "");
    vn_calendar_interval step = step_at(call, row);
    if (type->id == VN_TYPE_DATE && step.micros != 0)
        return VN_FAIL(call, UNSUPPORTED, "a sequence of dates by parts of a day");
    vn_i128 n_days = (vn_i128)step.months * SHORTEST_MONTH_DAYS + step.days;
    vn_i128 rough_step = n_days * VN_MICROS_PER_DAY + step.micros;
    size_t rough_count = 0;
    if (count_steps(call, start, stop, rough_step, &rough_count) == VN_FAULT ||
        vn_list_reserve(out, rough_count) != VN_OK)
        return VN_FAULT;

    vn_vector element = vn_vector_new(out->row_arena, type, 1);
    int64_t moment = (int64_t)start;
    for (int64_t i = 1; out->status == VN_OK && (rough_step < 0 ? moment >= stop : moment <= stop);
         i++) {
        vn_store_vn_word(&element, 0, (int64_t)(moment / unit));
        vn_list_add(out, 0, &element, 0);
        int64_t micros;
        if (start == stop || __builtin_mul_overflow(i, step.micros, &micros) ||
            !vn_timestamp_add(call->state, (int64_t)start, i * step.months, i * step.days, micros,
                              &moment))
            break;
    }
    return VN_VALUE;
}

VN_LIST_KERNEL(integers)
VN_LIST_KERNEL(moments)

static vn_status resolve_sequence(vn_arena *arena, const vn_environment *environment,
                                  const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type **types = out->argument_types;
    bool has_interval = site->n_arguments > 2 && vn_type_is_interval(types[2]);
    size_t n_alike = site->n_arguments - has_interval;
    const vn_type *type = vn_wider_type_of(arena, types, n_alike, vn_is_ansi(environment));
    bool fits = type && (vn_type_is_datetime(type) ? n_alike == 2
                                                   : vn_type_is_integral(type) && !has_interval);
    if (!fits)
        return VN_RAISE(err, SEQUENCE_WRONG_INPUT_TYPES, vn_call_site_text(arena, site));
    for (size_t i = 0; i < n_alike; i++)
        types[i] = type;
    out->type = vn_array_type(arena, type, false);
    return VN_OK;
}

static vn_status bind_sequence(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                               vn_error *err)
{
    bound->kernel = vn_type_is_integral(site->arguments[0].type) ? integers_kernel : moments_kernel;
    return vn_bind_zone(arena, site, bound, err);
}

const vn_function vn_sequence_functions[] = {
    {"sequence", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"any, any -> ?", .resolve = resolve_sequence, .bind = bind_sequence},
              {"any, any, any -> ?", .resolve = resolve_sequence, .bind = bind_sequence}),
     .example = "sequence(5, 1, -2)", .answer = "[5, 3, 1]"},
    {0},
};
