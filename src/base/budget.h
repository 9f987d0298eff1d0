/* base/budget.h - the one memory limit that all queries of an engine share. Thread-safe. */
#ifndef VN_BASE_BUDGET_H
#define VN_BASE_BUDGET_H

#include "base/error.h"

#include <stdatomic.h>

typedef struct {
    size_t limit;
    atomic_size_t used;
} vn_budget;

/* Three quarters of the machine's memory, or of the container's when that is less. */
size_t vn_budget_default_limit(void);

/* Call before allocating. A NULL budget, here and below, has no limit. */
VN_MUST_USE vn_status vn_budget_reserve(vn_budget *budget, size_t size, vn_error *err);

/* Counts a small allocation that may not fail. The next reservation sees any excess. */
void vn_budget_charge(vn_budget *budget, size_t size);

void vn_budget_release(vn_budget *budget, size_t size);

/* The error for a reservation that the operating system then did not honour. */
VN_MUST_USE vn_status vn_budget_refused(vn_budget *budget, size_t size, vn_error *err);

#endif
