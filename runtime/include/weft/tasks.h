/* Work of your own on a world's threads: tasks, their futures, and parallel loops. Every function here may be called
 * from the host, a system or a task, on any thread. A thread that waits runs what it is waiting for, and nothing else.
 */
#ifndef WEFT_TASKS_H
#define WEFT_TASKS_H

#include "base.h"

WEFT_BEGIN_C

/* The right to use a world's threads: `ctx->tasks` in a body, weft_world_tasks() outside. */
typedef struct weft_tasks {
    struct weft_workers *workers;
} weft_tasks;

/* A host's job system, lent through weft_config in place of Weft's threads. Fill it in by member name.
 *
 * `submit` must see that `function(data)` is called exactly once: at once or later, on any thread, even after the world
 * is destroyed. It may be called from several threads at once, and from inside a job. A job only offers help, so Weft
 * never waits for one to begin. If jobs outlive the world, the last frees one block, so the allocator must last too. */
typedef struct weft_jobs {
    void (*submit)(void *user, void (*function)(void *data), void *data);
    void *user;
} weft_jobs;

/* A claim on a task's result. Zero is null. It is spent by one wait or drop, and stays safe to pass afterwards. */
typedef struct weft_future {
    uint32_t index;
    uint32_t generation;
} weft_future;

/* What to run. Fill it in by member name. */
typedef struct weft_task {
    void *(*run)(weft_tasks tasks, void *data); /* what it returns is the future's result */
    void *data;                                 /* borrowed until `run` returns */
    const weft_future *after;                   /* tasks that must finish first; null and spent futures are fine */
    size_t after_count;
} weft_task;

/* Starts a task, which may run before this returns. `future` may be NULL, and becomes null on failure: WEFT_NO_MEMORY,
 * or WEFT_BAD_VALUE if `run` or `after` is missing. Destroying the world finishes all tasks and frees their futures. */
weft_status weft_task_start(weft_tasks tasks, const weft_task *task, weft_future *future);

/* Whether the task has finished, so that a wait would return at once. True for a null future too. */
bool weft_future_ready(weft_tasks tasks, weft_future future);

/* Helps until the task has finished, then spends the future. `result` may be NULL, and becomes NULL on failure:
 * WEFT_NOT_FOUND for a null or spent future, WEFT_BAD_VALUE if the task cannot finish until the caller has. */
weft_status weft_future_wait(weft_tasks tasks, weft_future future, void **result);

/* Spends a future without waiting; its task still runs. WEFT_NOT_FOUND for a null or spent one. */
weft_status weft_future_drop(weft_tasks tasks, weft_future future);

/* Calls `run` for each range of `grain` indices below `count`, on several threads, and returns when all are done.
 * The ranges are the same at any thread count; a zero `grain` makes at most 256. It allocates nothing. */
void weft_parallel_for(weft_tasks tasks, size_t count, size_t grain,
                       void (*run)(void *data, size_t first, size_t count), void *data);

WEFT_END_C

#endif
