/* The pool on its own, with each kind of worker: threads, threads that cannot start, and three job systems.
 * Every test ends with a check for leaks. A test of waiting fails by hanging, which Check's timeout ends. */
#ifndef TESTS_POOL_FIXTURE_H
#define TESTS_POOL_FIXTURE_H

#define _GNU_SOURCE

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

static atomic_int threads_allowed = 1 << 30;

static inline int create_thread_if_allowed(pthread_t *made, const pthread_attr_t *options, void *(*run)(void *),
                                           void *data) {
    return threads_allowed-- > 0 ? pthread_create(made, options, run, data) : EAGAIN;
}

#define pthread_create create_thread_if_allowed
#include "base/memory.c"
#include "threads/background_thread.c"
#include "threads/job_shares.c"
#include "threads/parallel_for.c"
#include "threads/platform.c"
#include "threads/task_graph.c"
#include "threads/thread_pool.c"
#undef pthread_create

#include "support/allocator.h"
#include "support/test.h"

/* Those from TWO_THREADS on can run two things at once. */
enum { ONE_THREAD, NO_THREAD_STARTS, INLINE_JOBS, LATE_JOBS, TWO_THREADS, MANY_THREADS, THREAD_PER_JOB, POOL_KINDS };

typedef struct lent_job {
    void (*function)(void *data);
    void *data;
} lent_job;

static test_heap heap;
static memory mem;
static thread_pool *pool;
static weft_tasks tasks;
static lent_job lent[64];
static atomic_size_t lent_count;

static inline void submit_inline(void *user, void (*function)(void *data), void *data) {
    (void)user;
    function(data);
}

static inline void submit_for_later(void *user, void (*function)(void *data), void *data) {
    (void)user;
    lent[lent_count++] = (lent_job){.function = function, .data = data};
}

static inline void run_late_jobs(void) {
    while (lent_count != 0) {
        lent_job job = lent[--lent_count];
        job.function(job.data);
    }
}

static atomic_int job_threads;

static inline void *run_job_on_its_thread(void *data) {
    lent_job job = *(lent_job *)data;
    free(data);
    job.function(job.data);
    job_threads--;
    return NULL;
}

static inline void submit_to_new_thread(void *user, void (*function)(void *data), void *data) {
    (void)user;
    lent_job *job = malloc(sizeof *job);
    if (!job) {
        abort();
    }
    *job = (lent_job){.function = function, .data = data};
    job_threads++;
    pthread_t made;
    if (pthread_create(&made, NULL, run_job_on_its_thread, job) != 0 || pthread_detach(made) != 0) {
        abort();
    }
}

static inline void await_value(atomic_int *value, int wanted) {
    while (*value != wanted) {
        sleep_ns(20000);
    }
}

static inline void open_pool_of(uint32_t threads, weft_jobs jobs) {
    pool = thread_pool_create(&mem, threads, jobs);
    ck_assert_ptr_nonnull(pool);
    tasks.workers = pool;
}

static inline void open_pool(int kind) {
    static const uint32_t threads[POOL_KINDS] = {1, 4, 4, 4, 2, 16, 4};
    static const weft_jobs jobs[POOL_KINDS] = {[INLINE_JOBS] = {.submit = submit_inline},
                                               [LATE_JOBS] = {.submit = submit_for_later},
                                               [THREAD_PER_JOB] = {.submit = submit_to_new_thread}};
    if (kind == NO_THREAD_STARTS) {
        threads_allowed = 0;
    }
    open_pool_of(threads[kind], jobs[kind]);
}

static inline void close_pool(void) {
    thread_pool_destroy(pool);
    pool = NULL;
}

static void set_up(void) {
    threads_allowed = 1 << 30;
    test_heap_recover(&heap);
    memory_init(&mem, test_allocator(&heap));
}

static void tear_down(void) {
    close_pool();
    run_late_jobs();
    await_value(&job_threads, 0);
    assert_no_leaks(&heap);
}

#endif
