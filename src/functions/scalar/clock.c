/* functions/scalar/clock.c - the present time, and the clocks of other zones. */
#include "functions/form.h"
#include "functions/scalar/temporal_arithmetic.h"

static vn_outcome current_timestamp(const vn_invocation *call, VN_MAYBE_UNUSED size_t row,
                                    int64_t *out)
{
    *out = call->bound->environment->now;
    return VN_VALUE;
}

static vn_outcome current_timezone(const vn_invocation *call, VN_MAYBE_UNUSED size_t row,
                                   vn_bytes *out)
{
    const vn_settings *settings = call->bound->environment->settings;
    const char *name = vn_setting_text(settings, VN_SETTING_TIME_ZONE);
    *out = (vn_bytes){vn_arena_copy(call->scratch->arena, name, strlen(name)), strlen(name)};
    return VN_VALUE;
}

/* What the clocks of zone `to` show when those of zone `from` show `micros`. */
static vn_outcome convert_timezone(const vn_invocation *call, vn_bytes from, vn_bytes to,
                                   int64_t micros, int64_t *out)
{
    vn_zone *zone;
    if (vn_zone_cache_open(call->state, from, &zone, call->err) != VN_OK)
        return VN_FAULT;
    if (!vn_zone_instant(zone, vn_wall_time_of(micros), &micros))
        return vn_temporal_overflow(call);
    if (vn_zone_cache_open(call->state, to, &zone, call->err) != VN_OK)
        return VN_FAULT;
    bool fits = vn_zone_instant(vn_zone_utc(), vn_zone_wall_time(zone, micros), out);
    return fits ? VN_VALUE : vn_temporal_overflow(call);
}

static vn_outcome from_utc(const vn_invocation *call, int64_t micros, vn_bytes zone, int64_t *out)
{
    return convert_timezone(call, vn_bytes_of("UTC"), zone, micros, out);
}

static vn_outcome to_utc(const vn_invocation *call, int64_t micros, vn_bytes zone, int64_t *out)
{
    return convert_timezone(call, zone, vn_bytes_of("UTC"), micros, out);
}

static vn_status bind_zones(vn_arena *arena, VN_MAYBE_UNUSED const vn_call_site *site,
                            vn_bound *bound, VN_MAYBE_UNUSED vn_error *err)
{
    bound->state = vn_zone_cache_new(arena);
    return VN_OK;
}

VN_KERNEL_N(current_timestamp, int64_t)
VN_KERNEL_N(current_timezone, vn_bytes)
VN_KERNEL_3(convert_timezone, int64_t, vn_bytes, vn_bytes, int64_t)
VN_KERNEL_2(from_utc, int64_t, int64_t, vn_bytes)
VN_KERNEL_2(to_utc, int64_t, int64_t, vn_bytes)

const vn_function vn_clock_functions[] = {
    {"current_timestamp", 0, VN_FORMS({"-> timestamp", current_timestamp_kernel}), .aliases = "now",
     .example = "current_timestamp() > TIMESTAMP '2024-01-01'", .answer = "true"},
    {"current_date", 0, VN_FORMS({"-> ?", .sql = "CAST(current_timestamp() AS DATE)"}),
     .aliases = "curdate", .print = "current_date()",
     .example = "current_date() > DATE '2024-01-01'", .answer = "true"},
    {"localtimestamp", 0, VN_FORMS({"-> ?", .sql = "CAST(current_timestamp() AS TIMESTAMP_NTZ)"}),
     .example = "localtimestamp() > TIMESTAMP_NTZ '2024-01-01'", .answer = "true"},
    {"current_timezone", 0, VN_FORMS({"-> string", current_timezone_kernel}),
     .example = "current_timezone()", .answer = "UTC"},
    {"from_utc_timestamp", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"timestamp, string -> timestamp", from_utc_kernel, .bind = bind_zones}),
     .example = "from_utc_timestamp('2024-07-01', 'Europe/Paris')",
     .answer = "2024-07-01 02:00:00"},
    {"to_utc_timestamp", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"timestamp, string -> timestamp", to_utc_kernel, .bind = bind_zones}),
     .example = "to_utc_timestamp('2024-07-01', 'Asia/Tokyo')", .answer = "2024-06-30 15:00:00"},
    {"convert_timezone", VN_STRICT | VN_CAN_FAIL,
     VN_FORMS({"string, string, timestamp_ntz -> timestamp_ntz", convert_timezone_kernel,
               .bind = bind_zones},
              {"string, timestamp_ntz -> ?", .sql = "convert_timezone(current_timezone(), $1, $2)",
               .print = "$0(current_timezone(), $*)"}),
     .example = "convert_timezone('+01:00', '+03:00', '2024-07-01')",
     .answer = "2024-07-01 02:00:00"},
    {0},
};
