/* The inside of the pool. One lock guards all of it but a loop's next index and the two counters that threads spin on.
 *
 * Work is a loop or a task. An idle helper takes any. A thread that waits takes only work that the thing it waits for
 * needs: anything else could stall a frame, or could itself wait for what lies beneath it on that thread's stack.
 * Whoever waits can do all the work alone, so nothing depends on a helper turning up. */
#ifndef WEFT_THREADS_CREW_H
#define WEFT_THREADS_CREW_H

#include "platform.h"
#include "workers.h"

typedef struct crew_work {
    const struct crew_work *parent; /* the work that this runs inside, which cannot end before it does */
    uint64_t mark;                  /* equals the pool's while the task `marked_for` depends on this */
} crew_work;

/* A thread's stay inside some work. The list of these stands in for thread-local storage. */
typedef struct crew_visit {
    struct crew_visit *next;
    uint64_t thread;
    const crew_work *work;
} crew_visit;

/* Lives on the stack of the thread that called workers_for. */
typedef struct crew_loop {
    crew_work work;
    struct crew_loop *next;
    void (*job)(void *data, size_t index);
    void *data;
    size_t count;
    size_t guests; /* other threads that are inside */
    atomic_size_t next_index;
} crew_loop;

typedef struct crew_task crew_task;

/* What a future names. It is free once its task has finished and its future is spent. */
typedef struct crew_claim {
    crew_task *task; /* NULL once finished */
    void *result;
    uint32_t generation;
    uint32_t next_free; /* an index plus one */
    bool held;
} crew_claim;

/* News that threads spin on for a moment, then sleep on. */
typedef struct crew_bell {
    atomic_uint rings;
    uint32_t sleepers;
    os_condition wake;
} crew_bell;

struct weft_workers {
    os_mutex lock;
    crew_visit *visits; /* newest first */
    crew_loop *loops;   /* the same */

    crew_task *first_ready; /* marked tasks come before the others */
    crew_task *last_ready;
    size_t ready_count;
    size_t unfinished;
    const crew_task *marked_for;
    uint64_t mark;
    ARRAY(crew_claim) claims;
    uint32_t free_claim; /* an index plus one */

    uint32_t helpers; /* threads started, or lent jobs that have not returned */
    uint32_t max_helpers;
    uint32_t seeking; /* helpers that will look for work without being woken */
    uint32_t wakeups; /* granted to sleeping threads, and not yet taken */
    bool closed;

    _Alignas(CACHE_LINE) crew_bell offers;   /* for idle helpers: there is new work */
    _Alignas(CACHE_LINE) crew_bell progress; /* for threads that wait: work has begun or ended */

    _Alignas(CACHE_LINE) uint32_t threads;
    uint32_t cores;
    weft_jobs jobs;
    memory *mem;
    weft_allocator allocator; /* a copy, for a lent job that outlives `mem` */
    os_thread started[];
};

/* Which work a thread may take: `work` itself and all nested in it, and likewise any with a `mark` other than zero. */
typedef struct crew_goal {
    const crew_work *work;
    uint64_t mark;
} crew_goal;

INTERNAL void crew_lock(workers *crew);

/* The rest are called with the lock held. Those that run work or wait let go of it meanwhile. */

/* The innermost work that this thread is in, or NULL. */
INTERNAL const crew_work *crew_current(const workers *crew);
INTERNAL void crew_enter(workers *crew, crew_visit *visit, const crew_work *work);
INTERNAL void crew_leave(workers *crew, const crew_visit *visit);
INTERNAL bool crew_needs(crew_goal goal, const crew_work *work);

INTERNAL void crew_ring(crew_bell *bell);
/* Spins briefly, if there is a core to spare. Returns whether the bell rang. */
INTERNAL bool crew_spin(workers *crew, crew_bell *bell);
INTERNAL void crew_report_progress(workers *crew);
INTERNAL void crew_await_progress(workers *crew);

/* Calls for help with unclaimed work, and lets go of the lock. It wakes no more than `most` threads, who wake others.
 */
INTERNAL void crew_recruit_and_unlock(workers *crew, size_t most);

/* Runs jobs of one loop, if any are to be had. A NULL goal allows every loop. */
INTERNAL bool crew_help_loop(workers *crew, const crew_goal *goal);
/* Runs the first task that is ready, if there is one. */
INTERNAL bool crew_help_task(workers *crew);

#endif
