/* base/clock.h - time for metrics and for current_timestamp. */
#ifndef VN_BASE_CLOCK_H
#define VN_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t vn_monotonic_nanos(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static inline int64_t vn_epoch_micros(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

#endif
