/* functions/temporal.c - which operands the temporal operators take, and what they give. */
#include "functions/temporal.h"

#include "functions/coercion.h"
#include "functions/form.h"
#include "functions/scalar/temporal_arithmetic.h"

static const vn_type *day_to_second(vn_arena *arena)
{
    return vn_interval_type(arena, VN_INTERVAL_DAY, VN_INTERVAL_SECOND);
}

static vn_status raise_operands(vn_arena *arena, const vn_call_site *site, vn_error *err)
{
    const vn_type *right = site->arguments[1].type;
    vn_operator op = site->function->op;
    if (site->arguments[0].type->id == VN_TYPE_DATE && (op == VN_OP_ADD || op == VN_OP_SUBTRACT))
        return vn_raise_argument_type(arena, site, 1, "\"INT\" or an interval", err);
    return VN_RAISE(err, TEMPORAL_OPERANDS, vn_call_site_text(arena, site),
                    vn_type_quoted(arena, site->arguments[0].type), vn_type_quoted(arena, right));
}

/* A date or timestamp, which is argument `at`, plus or minus an amount. */
static bool resolve_shift(vn_arena *arena, size_t at, vn_signature *out)
{
    const vn_type **moment = &out->argument_types[at];
    const vn_type **amount = &out->argument_types[1 - at];
    if ((*amount)->id == VN_TYPE_VOID)
        *amount = day_to_second(arena);
    if ((*moment)->id == VN_TYPE_DATE) {
        if (vn_type_is_integral(*amount) && (*amount)->id != VN_TYPE_BIGINT) {
            *amount = VN_TYPE(INT);
            out->type = *moment;
            return true;
        }
        if ((*amount)->id == VN_TYPE_DAY_TIME_INTERVAL && (*amount)->last_unit != VN_INTERVAL_DAY)
            *moment = VN_TYPE(TIMESTAMP);
    }
    out->type = *moment;
    return vn_type_is_interval(*amount);
}

static bool resolve_difference(vn_arena *arena, bool ansi, vn_signature *out)
{
    const vn_type *left = out->argument_types[0];
    const vn_type *right = out->argument_types[1];
    const vn_type *common = VN_TYPE(DATE);
    if (vn_type_is_timestamp(left) || vn_type_is_timestamp(right)) {
        bool is_ntz = left->id == VN_TYPE_TIMESTAMP_NTZ || right->id == VN_TYPE_TIMESTAMP_NTZ;
        common = is_ntz ? VN_TYPE(TIMESTAMP_NTZ) : VN_TYPE(TIMESTAMP);
    }
    bool has_string = left->id == VN_TYPE_STRING || right->id == VN_TYPE_STRING;
    if (has_string && !ansi && right->id != VN_TYPE_DATE)
        return false;
    out->argument_types[0] = common;
    out->argument_types[1] = common;
    out->type = common->id == VN_TYPE_DATE
                    ? vn_interval_type(arena, VN_INTERVAL_DAY, VN_INTERVAL_DAY)
                    : day_to_second(arena);
    return vn_casts_implicitly(left, common, ansi) && vn_casts_implicitly(right, common, ansi);
}

static bool resolve_interval_sum(vn_arena *arena, vn_signature *out)
{
    const vn_type *left = out->argument_types[0];
    const vn_type *right = out->argument_types[1];
    left = left->id == VN_TYPE_VOID && vn_type_is_ansi_interval(right) ? right : left;
    right = right->id == VN_TYPE_VOID && vn_type_is_ansi_interval(left) ? left : right;
    if (left->id != right->id)
        return false;
    out->type = left;
    if (vn_type_is_ansi_interval(left))
        out->type = vn_interval_type(arena, VN_MIN(left->first_unit, right->first_unit),
                                     VN_MAX(left->last_unit, right->last_unit));
    out->argument_types[0] = left;
    out->argument_types[1] = right;
    return true;
}

static bool shifts_a_string(const vn_type *moment, const vn_type *amount)
{
    return moment->id == VN_TYPE_STRING &&
           (amount->id == VN_TYPE_DAY_TIME_INTERVAL || amount->id == VN_TYPE_CALENDAR_INTERVAL);
}

static bool resolve_sum(vn_arena *arena, vn_signature *out)
{
    const vn_type *left = out->argument_types[0];
    const vn_type *right = out->argument_types[1];
    if (vn_type_is_datetime(left) || vn_type_is_datetime(right))
        return resolve_shift(arena, vn_type_is_datetime(left) ? 0 : 1, out);
    if (shifts_a_string(left, right))
        out->sql = "CAST(CAST($1 AS TIMESTAMP) + $2 AS STRING)";
    if (shifts_a_string(right, left))
        out->sql = "CAST(CAST($2 AS TIMESTAMP) + $1 AS STRING)";
    return out->sql || resolve_interval_sum(arena, out);
}

static bool resolve_subtraction(vn_arena *arena, bool ansi, vn_signature *out)
{
    const vn_type *left = out->argument_types[0];
    const vn_type *right = out->argument_types[1];
    if (vn_type_is_datetime(left) && (vn_type_is_interval(right) || vn_type_is_numeric(right)))
        return resolve_shift(arena, 0, out);
    if (vn_type_is_datetime(left) || vn_type_is_datetime(right))
        return resolve_difference(arena, ansi, out);
    if (shifts_a_string(left, right))
        out->sql = "CAST(CAST($1 AS TIMESTAMP) - $2 AS STRING)";
    return out->sql || resolve_interval_sum(arena, out);
}

/* An interval, which is argument `at`, times or divided by a number. */
static bool resolve_scaling(vn_arena *arena, size_t at, vn_signature *out)
{
    const vn_type *interval = out->argument_types[at];
    const vn_type **number = &out->argument_types[1 - at];
    if (!vn_type_is_interval(interval) || !vn_casts_implicitly(*number, VN_TYPE(DOUBLE), false))
        return false;
    bool is_exact = vn_type_is_integral(*number) || (*number)->id == VN_TYPE_DECIMAL;
    if (!is_exact || interval->id == VN_TYPE_CALENDAR_INTERVAL)
        *number = VN_TYPE(DOUBLE);

    out->type = interval;
    if (interval->id == VN_TYPE_YEAR_MONTH_INTERVAL)
        out->type = vn_interval_type(arena, VN_INTERVAL_YEAR, VN_INTERVAL_MONTH);
    if (interval->id == VN_TYPE_DAY_TIME_INTERVAL)
        out->type = day_to_second(arena);
    return true;
}

vn_status vn_temporal_resolve(vn_arena *arena, const vn_environment *environment,
                              const vn_call_site *site, vn_signature *out, vn_error *err)
{
    const vn_type *types[] = {site->arguments[0].type, site->arguments[1].type};
    *out = (vn_signature){
        .argument_types = vn_arena_copy(arena, types, sizeof types),
        .nullable =
            site->arguments[0].nullable || site->arguments[1].nullable || site->mode == VN_MODE_TRY,
    };
    bool is_valid = false;
    switch (site->function->op) {
    case VN_OP_ADD:
        is_valid = resolve_sum(arena, out);
        break;
    case VN_OP_SUBTRACT:
        is_valid = resolve_subtraction(arena, vn_is_ansi(environment), out);
        break;
    case VN_OP_MULTIPLY:
        is_valid = resolve_scaling(arena, vn_type_is_interval(types[0]) ? 0 : 1, out);
        break;
    case VN_OP_DIVIDE:
        is_valid = resolve_scaling(arena, 0, out);
        out->nullable |= types[0]->id == VN_TYPE_CALENDAR_INTERVAL;
        break;
    default:
        break;
    }
    return is_valid ? VN_OK : raise_operands(arena, site, err);
}

vn_status vn_bind_zone_of(vn_arena *arena, const vn_type *type, vn_bound *bound, vn_error *err)
{
    vn_zone *zone = vn_zone_utc();
    if (type->id == VN_TYPE_TIMESTAMP)
        VN_TRY(vn_session_zone(arena, bound->environment->settings, &zone, err));
    bound->state = zone;
    return VN_OK;
}

vn_status vn_bind_zone(vn_arena *arena, const vn_call_site *site, vn_bound *bound, vn_error *err)
{
    return vn_bind_zone_of(arena, site->arguments[0].type, bound, err);
}

vn_status vn_temporal_bind(vn_arena *arena, const vn_environment *environment,
                           const vn_call_site *site, const vn_type *type, vn_bound **out,
                           vn_error *err)
{
    const vn_type *left = site->arguments[0].type;
    const vn_type *right = site->arguments[1].type;
    vn_operator op = site->function->op;
    vn_temporal_operation *operation = VN_NEW(arena, vn_temporal_operation);
    *operation = (vn_temporal_operation){.op = op, .zone = vn_zone_utc()};
    *out = VN_NEW(arena, vn_bound);
    **out = (vn_bound){NULL, VN_STRICT | VN_CAN_FAIL, type, site->mode, environment, operation};

    if (op == VN_OP_MULTIPLY || op == VN_OP_DIVIDE) {
        operation->subject = vn_type_is_interval(left) ? 0 : 1;
        (*out)->kernel = vn_scale_interval;
    } else if (vn_type_is_datetime(type)) {
        operation->subject = vn_type_is_datetime(left) ? 0 : 1;
        (*out)->kernel = type->id == VN_TYPE_DATE ? vn_shift_date : vn_shift_timestamp;
    } else {
        (*out)->kernel = vn_type_is_datetime(right) ? vn_subtract_moments : vn_sum_intervals;
    }
    if (left->id == VN_TYPE_TIMESTAMP || right->id == VN_TYPE_TIMESTAMP)
        return vn_session_zone(arena, environment->settings, &operation->zone, err);
    return VN_OK;
}
