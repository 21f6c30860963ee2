/* The thread pool, as the scheduler sees it. Threads start when work first needs them. */
#ifndef WEFT_THREADS_WORKERS_H
#define WEFT_THREADS_WORKERS_H

#include "../base/memory.h"
#include "weft/tasks.h"

typedef struct weft_workers workers;

enum { WORKERS_MAX_THREADS = 1024 };

/* `threads` counts the caller; zero means every core that the process may use. NULL when there is no memory. */
INTERNAL workers *workers_create(memory *mem, uint32_t threads, weft_jobs jobs);
/* Finishes outstanding tasks and frees unclaimed futures. NULL is fine. Nothing uses `mem` afterwards. */
INTERNAL void workers_destroy(workers *crew);
/* Finishes outstanding tasks, and those that they start. Not for a task to call. */
INTERNAL void workers_drain(workers *crew);
/* From 1 to WORKERS_MAX_THREADS, and constant: a thread that cannot start leaves its share to the others. */
INTERNAL uint32_t workers_threads(const workers *crew);

/* Offers jobs 0 to count - 1 to the other threads, runs `first` (unless NULL) on this one, then helps until all are
 * done, with these jobs and the loops nested in them only. Jobs begin in index order. It never allocates or fails, and
 * may be nested or called from several threads at once. */
INTERNAL void workers_for(workers *crew, size_t count, void (*job)(void *data, size_t index), void (*first)(void *data),
                          void *data);

#endif
