/* One background thread that runs one job at a time, for one owner. In a build with no threads, posting runs the job.
 */
#ifndef WEFT_THREADS_RUNNER_H
#define WEFT_THREADS_RUNNER_H

#include "../base/memory.h"

typedef struct weft_runner runner;

/* NULL when there is no memory or the thread cannot start. */
INTERNAL runner *runner_create(memory *mem);
/* Waits for the job before, then hands this one over. */
INTERNAL void runner_post(runner *background, void (*job)(void *data), void *data);
/* Returns once no job is posted or running. */
INTERNAL void runner_wait(runner *background);
/* Waits, then ends the thread. NULL is fine. */
INTERNAL void runner_destroy(runner *background);

#endif
