/* text/calendar.h - the proleptic Gregorian calendar. Days and microseconds count from 1970.
 *
 * The conversions count years from March, so that the leap day comes last, and first move the
 * origin far enough back to work in unsigned numbers. They have no branches and no tables, and are
 * defined for every int32_t day. */
#ifndef VN_TEXT_CALENDAR_H
#define VN_TEXT_CALENDAR_H

#include "base/compiler.h"

#define VN_MICROS_PER_SECOND INT64_C(1000000)
#define VN_MICROS_PER_MINUTE (60 * VN_MICROS_PER_SECOND)
#define VN_MICROS_PER_HOUR (60 * VN_MICROS_PER_MINUTE)
#define VN_MICROS_PER_DAY (24 * VN_MICROS_PER_HOUR)

#define VN_DAYS_PER_ERA INT64_C(146097) /* 400 years */
#define VN_ERAS_BEFORE_YEAR_0 INT64_C(6000000)
#define VN_DAYS_BEFORE_1970 (VN_ERAS_BEFORE_YEAR_0 * VN_DAYS_PER_ERA + 719468)

typedef struct {
    int32_t year;  /* 0 is 1 BC */
    int32_t month; /* from 1 */
    int32_t day;   /* from 1 */
} vn_civil;

/* For a positive divisor. */
static inline int64_t vn_floor_div(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static inline int64_t vn_floor_mod(int64_t a, int64_t b)
{
    return a % b + (a % b < 0 ? b : 0);
}

static inline bool vn_is_leap_year(int64_t year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

static inline int32_t vn_days_in_month(int64_t year, int32_t month)
{
    return month == 2 ? 28 + vn_is_leap_year(year) : 30 + ((month + month / 8) & 1);
}

static inline bool vn_civil_is_valid(vn_civil date)
{
    return date.month >= 1 && date.month <= 12 && date.day >= 1 &&
           date.day <= vn_days_in_month(date.year, date.month);
}

static inline vn_civil vn_civil_of(int32_t days)
{
    uint64_t quarter_days = 4 * (uint64_t)(days + VN_DAYS_BEFORE_1970) + 3;
    int64_t century = (int64_t)(quarter_days / VN_DAYS_PER_ERA) - 4 * VN_ERAS_BEFORE_YEAR_0;
    uint32_t in_century = (uint32_t)(quarter_days % VN_DAYS_PER_ERA) | 3;
    uint32_t day_of_year = in_century % 1461 / 4;
    uint32_t month = (5 * day_of_year + 2) / 153; /* five months are 153 days */
    uint32_t is_next_year = month >= 10;
    return (vn_civil){
        .year = (int32_t)(100 * century + in_century / 1461 + is_next_year),
        .month = (int32_t)(month + 3 - 12 * is_next_year),
        .day = (int32_t)(day_of_year - (153 * month + 2) / 5 + 1),
    };
}

/* The result may lie outside the range of a date. */
static inline int64_t vn_days_of(vn_civil date)
{
    int64_t is_early = date.month <= 2;
    uint64_t year = (uint64_t)(date.year + 400 * VN_ERAS_BEFORE_YEAR_0 - is_early);
    int64_t month = date.month - 3 + 12 * is_early;
    int64_t before_year = (int64_t)(365 * year + year / 4 - year / 100 + year / 400);
    return before_year + (153 * month + 2) / 5 + date.day - 1 - VN_DAYS_BEFORE_1970;
}

/* Monday is 0. */
static inline int32_t vn_weekday(int64_t days)
{
    return (int32_t)vn_floor_mod(days + 3, 7);
}

/* From 1. */
static inline int32_t vn_day_of_year(int32_t days)
{
    return (int32_t)(days - vn_days_of((vn_civil){vn_civil_of(days).year, 1, 1}) + 1);
}

/* A day that the new month lacks becomes its last. `months` is within 2^33. */
static inline int64_t vn_add_months(int32_t days, int64_t months)
{
    vn_civil date = vn_civil_of(days);
    int64_t total = (int64_t)date.year * 12 + date.month - 1 + months;
    date.year = (int32_t)vn_floor_div(total, 12);
    date.month = (int32_t)vn_floor_mod(total, 12) + 1;
    date.day = VN_MIN(date.day, vn_days_in_month(date.year, date.month));
    return vn_days_of(date);
}

/* A reading of a wall clock. */
typedef struct {
    int64_t days;
    int64_t micros; /* since midnight */
} vn_wall_time;

static inline vn_wall_time vn_wall_time_of(int64_t micros)
{
    return (vn_wall_time){vn_floor_div(micros, VN_MICROS_PER_DAY),
                          vn_floor_mod(micros, VN_MICROS_PER_DAY)};
}

#endif
