/* What the layers below the thread pool can learn of its tasks, which may go on across commits. */
#ifndef WEFT_BASE_TASK_PROBE_H
#define WEFT_BASE_TASK_PROBE_H

#include "internal.h"

/* Zeroed for a world that has no thread pool. */
typedef struct task_probe {
    const atomic_size_t *unfinished;
    bool (*is_in_task)(void *pool); /* whether the calling thread is */
    void *pool;
} task_probe;

#endif
