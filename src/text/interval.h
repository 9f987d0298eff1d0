/* text/interval.h - intervals to and from text. Values are months or microseconds. */
#ifndef VN_TEXT_INTERVAL_H
#define VN_TEXT_INTERVAL_H

#include "base/error.h"
#include "data/type.h"
#include "text/number.h"

/* Months or microseconds in one `unit`. */
int64_t vn_interval_unit_size(vn_interval_unit unit);

/* "YEAR" to "SECOND". */
const char *vn_interval_unit_name(vn_interval_unit unit);

/* "[interval] 1 year -2 weeks 3.5 seconds", with units from years down to microseconds. */
VN_MUST_USE vn_status vn_parse_multi_unit_interval(vn_bytes text, vn_calendar_interval *out,
                                                   vn_error *err);

/* The fields of a year-month or day-time `type`: "1-2", "-3 04:05:06.7". They may stand inside a
 * whole literal: "INTERVAL '1-2' YEAR TO MONTH". */
VN_MUST_USE vn_status vn_parse_interval(vn_bytes text, const vn_type *type, int64_t *out,
                                        vn_error *err);

/* "INTERVAL '1-2' YEAR TO MONTH" */
size_t vn_format_interval(int64_t value, const vn_type *type, char *out);

/* As the spark-sql shell prints it: "1-2", "3 04:05:06.700000000". */
size_t vn_format_interval_hive(int64_t value, const vn_type *type, char *out);

/* "1 years 2 months 3.5 seconds" */
size_t vn_format_calendar_interval(vn_calendar_interval interval, char *out);

#endif
