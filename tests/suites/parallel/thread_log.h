/* A log of the threads that this suite's systems ran on. */
#ifndef PARALLEL_THREAD_LOG_H
#define PARALLEL_THREAD_LOG_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

typedef struct thread_log_state {
    atomic_uint arrivals;
    atomic_uint meetings; /* arrivals that met a second thread */
    atomic_uint threads;  /* how many have been recorded */
    pthread_t ids[64];
    atomic_int last_system;
    atomic_uint switches; /* from one system's rows to another's */
} thread_log_state;

extern thread_log_state thread_log;

void thread_log_reset(void);
/* Waits for a second caller, but gives up in the end so that a test fails rather than hangs. */
void thread_log_rendezvous(void);
/* Records the calling thread. Returns its number from 1, or 0 if it was already recorded. */
unsigned thread_log_record(void);
void thread_log_row_of(int system);

static inline uint64_t fold(uint64_t digest, uint64_t value) {
    return (digest ^ value) * 0x100000001B3U + (digest >> 29);
}

#endif
