/* base/budget.c - counts reserved bytes against the limit. */
#include "base/budget.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static size_t container_limit(void)
{
    char text[32] = "";
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "re");
    if (!file)
        return SIZE_MAX;
    size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    (void)fclose(file);
    return limit > 0 ? limit : SIZE_MAX; /* the file says "max" when there is none */
}

size_t vn_budget_default_limit(void)
{
    size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    size_t container = container_limit();
    return VN_MIN(machine, container) / 4 * 3;
}

vn_status vn_budget_reserve(vn_budget *budget, size_t size, vn_error *err)
{
    if (!budget)
        return VN_OK;
    size_t used = atomic_load(&budget->used);
    do {
        size_t left = used < budget->limit ? budget->limit - used : 0;
        if (size > left || used > budget->limit)
            return VN_RAISE(err, OUT_OF_MEMORY, VN_FORMAT("%zu", size), VN_FORMAT("%zu", left));
    } while (!atomic_compare_exchange_weak(&budget->used, &used, used + size));
    return VN_OK;
}

void vn_budget_charge(vn_budget *budget, size_t size)
{
    if (budget)
        atomic_fetch_add(&budget->used, size);
}

void vn_budget_release(vn_budget *budget, size_t size)
{
    if (budget)
        atomic_fetch_sub(&budget->used, size);
}

vn_status vn_budget_refused(vn_budget *budget, size_t size, vn_error *err)
{
    vn_budget_release(budget, size);
    return VN_RAISE(err, SYSTEM, VN_FORMAT("allocate %zu bytes", size), "the machine is full");
}
