/* base/pages.h - what the kernel is told about large allocations. */
#ifndef VN_BASE_PAGES_H
#define VN_BASE_PAGES_H

#include "base/compiler.h"

#include <sys/mman.h>

/* Asks for huge pages wherever one fits inside the memory. A large table then takes far fewer
 * page faults to fill and TLB misses to probe. It is only advice, so failure does not matter. */
static inline void vn_prefer_huge_pages(void *memory, size_t size)
{
    const size_t huge_page = (size_t)2 << 20;
    size_t skipped = -(uintptr_t)memory % huge_page;
    if (size >= skipped + huge_page)
        (void)madvise((char *)memory + skipped, (size - skipped) / huge_page * huge_page,
                      MADV_HUGEPAGE);
}

#endif
