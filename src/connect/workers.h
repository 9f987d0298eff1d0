/* connect/workers.h - threads for requests that take long or that block.
 *
 * Each job gets a thread at once, since it may wait on its client for any length of time. A thread
 * is kept for later jobs. The queries' real work is done by the engine's own pool. */
#ifndef VN_CONNECT_WORKERS_H
#define VN_CONNECT_WORKERS_H

#include "base/error.h"

typedef struct vn_workers vn_workers;

vn_workers *vn_workers_create(void);

/* Waits for the jobs that are running. */
void vn_workers_destroy(vn_workers *workers);

/* For the thread that created the workers. */
VN_MUST_USE vn_status vn_workers_start(vn_workers *workers, void (*job)(void *), void *argument,
                                       vn_error *err);

#endif
