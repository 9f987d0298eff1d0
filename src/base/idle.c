/* base/idle.c - asks mimalloc, except in builds whose sanitizer brings its own allocator. */
#include "base/idle.h"

#include <mimalloc.h>

enum { IDLE_SECONDS = 5 };

struct timespec vn_idle_deadline(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += IDLE_SECONDS;
    return deadline;
}

void vn_return_thread_memory(void)
{
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    mi_collect(true);
#endif
}
