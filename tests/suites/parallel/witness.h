/* What the systems of this suite tell the tests about the threads that they ran on. */
#ifndef PARALLEL_WITNESS_H
#define PARALLEL_WITNESS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

typedef struct testimony {
    atomic_uint arrivals;
    atomic_uint meetings; /* arrivals that did not wait in vain */
    atomic_uint threads;  /* how many have signed */
    pthread_t signatures[64];
    atomic_int last_system;
    atomic_uint switches; /* from one system's rows to another's */
} testimony;

extern testimony witness;

void witness_reset(void);
/* Waits for a second caller, but gives up in the end so that a test fails rather than hangs. */
void witness_meet(void);
/* Records the calling thread. Returns its place from 1, or 0 if it had signed before. */
unsigned witness_sign(void);
void witness_row_of(int system);

static inline uint64_t fold(uint64_t digest, uint64_t value) {
    return (digest ^ value) * 0x100000001B3U + (digest >> 29);
}

#endif
