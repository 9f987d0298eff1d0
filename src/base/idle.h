/* base/idle.h - gives freed memory back to the system when a thread has nothing to do.
 *
 * The allocator keeps what each thread has freed, and lets go of it only as that thread allocates
 * again. Without this, an idle server would stay as large as its largest query. */
#ifndef VN_BASE_IDLE_H
#define VN_BASE_IDLE_H

#include <time.h>

/* When a thread that starts to wait now counts as idle, by CLOCK_REALTIME. */
struct timespec vn_idle_deadline(void);

void vn_return_thread_memory(void);

#endif
