/* functions/temporal.h - +, -, * and / where an operand is a date, a timestamp or an interval. */
#ifndef VN_FUNCTIONS_TEMPORAL_H
#define VN_FUNCTIONS_TEMPORAL_H

#include "functions/function.h"
#include "text/zone.h"

static inline bool vn_type_is_timestamp(const vn_type *type)
{
    return type->id == VN_TYPE_TIMESTAMP || type->id == VN_TYPE_TIMESTAMP_NTZ;
}

static inline bool vn_type_is_datetime(const vn_type *type)
{
    return type->id == VN_TYPE_DATE || vn_type_is_timestamp(type);
}

static inline bool vn_type_is_ansi_interval(const vn_type *type)
{
    return type->id == VN_TYPE_YEAR_MONTH_INTERVAL || type->id == VN_TYPE_DAY_TIME_INTERVAL;
}

static inline bool vn_type_is_interval(const vn_type *type)
{
    return vn_type_is_ansi_interval(type) || type->id == VN_TYPE_CALENDAR_INTERVAL;
}

static inline bool vn_type_is_temporal(const vn_type *type)
{
    return vn_type_is_datetime(type) || vn_type_is_interval(type);
}

/* As vn_function_resolve and vn_function_bind, for a call of two arguments of which at least one
 * is temporal. `site->function->op` says which operator it is. */
VN_MUST_USE vn_status vn_temporal_resolve(vn_arena *arena, const vn_environment *environment,
                                          const vn_call_site *site, vn_signature *out,
                                          vn_error *err);
VN_MUST_USE vn_status vn_temporal_bind(vn_arena *arena, const vn_environment *environment,
                                       const vn_call_site *site, const vn_type *type,
                                       vn_bound **out, vn_error *err);

/* Makes the state the zone in which `type` is read: the session's for TIMESTAMP, or else UTC. */
VN_MUST_USE vn_status vn_bind_zone_of(vn_arena *arena, const vn_type *type, vn_bound *bound,
                                      vn_error *err);

/* A form's `bind` that does so for the first argument. */
VN_MUST_USE vn_status vn_bind_zone(vn_arena *arena, const vn_call_site *site, vn_bound *bound,
                                   vn_error *err);

/* Months and days move the wall clock; then `micros` pass. False when out of range. */
bool vn_timestamp_add(vn_zone *zone, int64_t instant, int64_t months, int64_t days, int64_t micros,
                      int64_t *out);

/* interval * unscaled * 10^-scale, rounded half away from zero. False when far out of range. */
bool vn_interval_times_decimal(int64_t interval, vn_i128 unscaled, int scale, vn_i128 *out);

#endif
