/* The jobs of a parallel loop, dealt out in runs of neighbouring indexes: one share for each thread. A thread takes its
 * own share from the front, and then steals from the back of the others. So loop after loop it gets much the same
 * indexes, and finds their data in its own cache. Fetching that from another core can cost more than the work does. */
#ifndef WEFT_THREADS_JOB_SHARES_H
#define WEFT_THREADS_JOB_SHARES_H

#include "../base/internal.h"

/* More threads than this have shares in common. */
enum { MAX_JOB_SHARES = 32 };

typedef struct job_share {
    _Alignas(CACHE_LINE) atomic_size_t claims; /* the first `size` of them succeed */
    atomic_size_t front;
    atomic_size_t back;
    size_t size;
} job_share;

typedef struct job_shares {
    size_t count;
    job_share items[MAX_JOB_SHARES];
} job_shares;

INTERNAL void job_shares_init(job_shares *shares, size_t first, size_t end, size_t threads);
/* Takes a job for the thread with this number. False if none is left. Any thread may call it at any time. */
INTERNAL bool job_shares_take(job_shares *shares, size_t thread, size_t *index);
INTERNAL size_t job_shares_left(job_shares *shares);

#endif
