/* A thread that runs one job at a time, and starts with its first. If it cannot, as in a build with no threads, posting
 * a job runs it. */
#ifndef WEFT_THREADS_BACKGROUND_THREAD_H
#define WEFT_THREADS_BACKGROUND_THREAD_H

#include "../base/memory.h"

typedef struct background_thread background_thread;

/* NULL when there is no memory. */
INTERNAL background_thread *background_thread_create(memory *mem);
/* Waits for the job before, then hands this one over. */
INTERNAL void background_thread_post(background_thread *background, void (*job)(void *data), void *data);
/* Returns once no job is posted or running. */
INTERNAL void background_thread_wait(background_thread *background);
/* Waits, then ends the thread. NULL is fine. */
INTERNAL void background_thread_destroy(background_thread *background);

#endif
