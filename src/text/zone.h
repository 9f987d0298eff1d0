/* text/zone.h - time zones, named as Java names them.
 *
 * UTC and fixed offsets are plain arithmetic; only a region loads ICU. A region remembers the
 * stretches between transitions that it has looked at, so one thread uses it at a time. */
#ifndef VN_TEXT_ZONE_H
#define VN_TEXT_ZONE_H

#include "base/settings.h"
#include "text/calendar.h"

typedef struct vn_zone vn_zone;

/* Any thread may use it. It is also the "zone" of TIMESTAMP_NTZ. */
vn_zone *vn_zone_utc(void);

/* "Europe/Amsterdam", "+01:00", "UTC+1", "Z", "PST". NULL when there is no such zone. */
vn_zone *vn_zone_find(vn_arena *arena, vn_bytes name);

/* The same, with an error for an unknown name. */
VN_MUST_USE vn_status vn_zone_open(vn_arena *arena, vn_bytes name, vn_zone **out, vn_error *err);

/* The zone of spark.sql.session.timeZone. */
VN_MUST_USE vn_status vn_session_zone(vn_arena *arena, const vn_settings *settings, vn_zone **out,
                                      vn_error *err);

/* As Java's ZoneId shows it: "+1" has become "+01:00". */
const char *vn_zone_id(const vn_zone *zone);

/* "PST" or "Pacific Standard Time", in at most 128 bytes. 0 when ICU does not know Java's word. */
size_t vn_zone_title(vn_zone *zone, int64_t instant, bool is_full, char *out);

/* Seconds east of Greenwich at an instant. */
int32_t vn_zone_offset(vn_zone *zone, int64_t instant);

vn_wall_time vn_zone_wall_time(vn_zone *zone, int64_t instant);

/* When the zone's clocks show `wall`. A time that is skipped moves forward by the length of the
 * gap, and one that occurs twice is the earlier. False when out of range. */
bool vn_zone_instant(vn_zone *zone, vn_wall_time wall, int64_t *out);

/* The same, but a time that occurs twice keeps `offset` if it can. */
bool vn_zone_instant_near(vn_zone *zone, vn_wall_time wall, int32_t offset, int64_t *out);

/* Opens the zones that rows name, keeping the recent ones. A zone lasts until the next call. */
typedef struct vn_zone_cache vn_zone_cache;

vn_zone_cache *vn_zone_cache_new(vn_arena *arena);
VN_MUST_USE vn_status vn_zone_cache_open(vn_zone_cache *cache, vn_bytes name, vn_zone **out,
                                         vn_error *err);

#endif
