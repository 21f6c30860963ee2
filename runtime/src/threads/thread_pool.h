/* The thread pool, which runs parallel loops and tasks. Its threads start when work first needs them. */
#ifndef WEFT_THREADS_THREAD_POOL_H
#define WEFT_THREADS_THREAD_POOL_H

#include "../base/memory.h"
#include "../base/task_probe.h"
#include "weft/tasks.h"

typedef struct weft_workers thread_pool;

enum { THREAD_POOL_MAX_THREADS = 1024 };

/* `threads` counts the caller; zero means every core that the process may use. NULL when there is no memory. */
INTERNAL thread_pool *thread_pool_create(memory *mem, uint32_t threads, weft_jobs jobs);
/* Finishes outstanding tasks and frees their futures. NULL is fine. Nothing uses `mem` afterwards. */
INTERNAL void thread_pool_destroy(thread_pool *pool);
/* Finishes outstanding tasks, and those that they start. Not for a task to call. */
INTERNAL void thread_pool_drain(thread_pool *pool);
/* From 1 to THREAD_POOL_MAX_THREADS, and constant: a thread that cannot start leaves its work to the others. */
INTERNAL uint32_t thread_pool_threads(const thread_pool *pool);
/* It is valid until the pool is destroyed. A parallel loop inside a task counts as a part of it. */
INTERNAL task_probe thread_pool_probe(thread_pool *pool);

/* Offers jobs 0 to count - 1 to the other threads, runs `first` (unless NULL) on this one, then helps until all are
 * done, with these jobs and the loops nested in them only. Each thread starts on its own run of indexes. It never
 * allocates or fails, and may be nested or called from several threads at once. */
INTERNAL void thread_pool_for(thread_pool *pool, size_t count, void (*job)(void *data, size_t index),
                              void (*first)(void *data), void *data);

/* Between these two, this thread runs a series of loops with little in between, so idle workers stay awake for longer.
 * Or, until clock_ns reaches an `alone_until` other than zero, it runs its loops' jobs itself. One series is under way
 * at a time: false means that this one has not begun, and needs no end. */
INTERNAL bool thread_pool_begin_series(thread_pool *pool, uint64_t alone_until);
INTERNAL void thread_pool_end_series(thread_pool *pool);

#endif
