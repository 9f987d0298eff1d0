/* text/datetime.h - dates and timestamps, as casts and literals read and print them. */
#ifndef VN_TEXT_DATETIME_H
#define VN_TEXT_DATETIME_H

#include "text/number.h"
#include "text/zone.h"

/* [+-]yyyy[-m[-d[( |T)anything]]] */
bool vn_parse_date(vn_bytes text, int32_t *out);

/* A date with an optional time and zone, or a time alone, which is on the day of `now`. `zone`
 * applies unless the text names one; opening that uses `scratch`. */
bool vn_parse_timestamp(vn_arena *scratch, vn_bytes text, vn_zone *zone, int64_t now, int64_t *out);

/* A zone in the text is checked, and then ignored. */
bool vn_parse_timestamp_ntz(vn_arena *scratch, vn_bytes text, int64_t *out);

bool vn_timestamp_names_zone(vn_bytes text);

/* The words that literals also take: epoch, now, today, yesterday and tomorrow. */
bool vn_parse_special_time(vn_bytes text, vn_zone *zone, int64_t now, vn_wall_time *out);

/* "2024-02-29", "-0044-03-15", "+10000-01-01" */
size_t vn_format_date(int32_t days, char *out);

/* "2024-02-29 13:05:00.25" */
size_t vn_format_timestamp(int64_t micros, vn_zone *zone, char *out);

#endif
