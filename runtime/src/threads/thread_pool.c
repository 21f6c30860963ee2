/* Work is a parallel loop or a task. A worker is a thread of the pool's own, or a job in the host's job system.
 *
 * An idle worker takes any work. A thread that waits takes only what its wait needs: other work could stall a frame,
 * or could itself wait for something lower on that thread's stack. A waiter can do all of its work alone, so nothing
 * depends on a worker turning up.
 *
 * One lock guards everything but the atomics. The static functions are called with it held, and those that run work
 * or wait release it meanwhile. */
#include "thread_pool.h"

#include "job_shares.h"
#include "platform.h"
#include "task_graph.h"

enum {
    LOCK_TRIES = 64,          /* the lock is held for far less time than a sleep takes */
    SPIN_NS = 30000,          /* about what a sleep and a wake-up cost */
    SERIES_SPIN_NS = 1000000, /* long enough for a commit between two loops */
    SPINS_PER_CLOCK_READ = 16
};

/* It lives on the stack of the thread that called thread_pool_for. */
typedef struct parallel_loop {
    work_item work;
    void (*job)(void *data, size_t index);
    void *data;
    size_t helpers; /* other threads that are running its jobs */
    job_shares shares;
} parallel_loop;

/* Says that a thread is running some work. The pool's list of these stands in for thread-local storage. */
typedef struct work_scope {
    dlist link;
    uint64_t thread;
    const work_item *work;
    float_mode own_mode; /* the thread's, which it gets back */
} work_scope;

/* What a waiting thread needs: `work`, any work with a `mark` other than zero, and all that runs inside those. */
typedef struct work_filter {
    const work_item *work;
    uint64_t mark;
} work_filter;

/* A count of notifications. A thread that waits for the next one spins on it briefly, and then sleeps. */
typedef struct eventcount {
    atomic_size_t count;
    uint32_t sleepers;
    os_condition wake;
} eventcount;

struct weft_workers {
    os_mutex lock;
    dlist scopes; /* newest first */
    dlist loops;  /* the same */
    task_graph graph;

    uint32_t workers; /* threads started, or host jobs that have not returned */
    uint32_t max_workers;
    uint32_t numbered;  /* threads that have begun to run */
    uint32_t searching; /* workers that will look for work without being woken */
    uint32_t wakeups;   /* granted to sleeping workers, and not yet taken */
    bool closed;

    _Alignas(CACHE_LINE) eventcount new_work; /* for idle workers */
    _Alignas(CACHE_LINE) eventcount progress; /* for waiters: work has begun or ended */

    _Alignas(CACHE_LINE) atomic_size_t leader; /* the thread that is in a series of loops, or zero */
    uint64_t alone_until;                      /* only that thread touches this */
    atomic_bool more_loops_soon;

    _Alignas(CACHE_LINE) uint32_t threads;
    core_set cores; /* as they were when the pool was made */
    weft_jobs jobs;
    weft_allocator allocator; /* a copy, for a host job that outlives the world */
    os_thread started[];
};

/* ---- Locking and waiting ---- */

static void workers_lock(thread_pool *pool) {
    for (int tries = 0; tries < LOCK_TRIES; tries++) {
        if (mutex_try_lock(&pool->lock)) {
            return;
        }
        WEFT_SPIN_HINT();
    }
    mutex_lock(&pool->lock);
}

static size_t eventcount_read(eventcount *event) {
    return atomic_load_explicit(&event->count, memory_order_relaxed);
}

/* This ends the spins, and leaves the sleepers to the caller. */
static void eventcount_notify(eventcount *event) {
    atomic_store_explicit(&event->count, eventcount_read(event) + 1, memory_order_relaxed);
}

/* Spins briefly, if every thread that is awake has a core. Returns whether a notification came. */
static bool eventcount_spin(thread_pool *pool, eventcount *event) {
    uint32_t awake = 1 + pool->workers - pool->new_work.sleepers;
    if (awake > pool->cores.count) {
        return false;
    }
    size_t seen = eventcount_read(event);
    mutex_unlock(&pool->lock);
    uint64_t began = clock_ns();
    for (uint64_t now = began, deadline = began + SPIN_NS; now < deadline && eventcount_read(event) == seen;) {
        for (int spins = 0; spins < SPINS_PER_CLOCK_READ && eventcount_read(event) == seen; spins++) {
            WEFT_SPIN_HINT();
        }
        now = clock_ns();
        if (atomic_load_explicit(&pool->more_loops_soon, memory_order_relaxed) && now - began < SERIES_SPIN_NS) {
            deadline = now + SPIN_NS;
        }
    }
    workers_lock(pool);
    return eventcount_read(event) != seen;
}

static void progress_notify(thread_pool *pool) {
    eventcount_notify(&pool->progress);
    if (pool->progress.sleepers != 0) {
        condition_broadcast(&pool->progress.wake);
    }
}

static void progress_wait(thread_pool *pool) {
    if (!eventcount_spin(pool, &pool->progress)) {
        pool->progress.sleepers++;
        condition_wait(&pool->progress.wake, &pool->lock);
        pool->progress.sleepers--;
    }
}

/* ---- Running work ---- */

static void workers_wake_and_unlock(thread_pool *pool, size_t most);

/* The innermost work that this thread is running, or NULL. */
static const work_item *work_current(const thread_pool *pool) {
    uint64_t self = thread_id();
    for (const dlist *link = pool->scopes.next; link != &pool->scopes; link = link->next) {
        const work_scope *scope = (const work_scope *)link;
        if (scope->thread == self) {
            return scope->work;
        }
    }
    return NULL;
}

static bool work_matches(work_filter filter, const work_item *work) {
    while (work && work != filter.work && (filter.mark == 0 || work->mark != filter.mark)) {
        work = work->parent;
    }
    return work != NULL;
}

/* Puts this thread in the work's float mode and releases the lock, until work_end. */
static void work_begin(thread_pool *pool, work_scope *scope, const work_item *work, size_t most_to_wake) {
    *scope = (work_scope){.thread = thread_id(), .work = work, .own_mode = float_mode_get()};
    dlist_insert_after(&pool->scopes, &scope->link);
    workers_wake_and_unlock(pool, most_to_wake);
    float_mode_set(&work->mode);
}

static void work_end(thread_pool *pool, work_scope *scope) {
    float_mode_set(&scope->own_mode);
    workers_lock(pool);
    dlist_remove(&scope->link);
}

/* Threads take the lock to join and to leave a loop. In between they take jobs without it. */
static void parallel_loop_run(parallel_loop *loop, size_t thread, size_t index) {
    do {
        loop->job(loop->data, index);
    } while (job_shares_take(&loop->shares, thread, &index));
}

/* Runs jobs of the newest loop that has any left and matches. A NULL filter matches all. False if there is none.
 * `worker` numbers the pool's own threads from one. It is zero for any other, which is numbered as it joins. */
static bool work_help_loop(thread_pool *pool, const work_filter *filter, uint32_t worker) {
    for (dlist *link = pool->loops.next; link != &pool->loops; link = link->next) {
        parallel_loop *loop = (parallel_loop *)link;
        size_t thread = worker != 0 ? worker : 1 + loop->helpers;
        size_t index = 0;
        if ((!filter || work_matches(*filter, &loop->work)) && job_shares_take(&loop->shares, thread, &index)) {
            work_scope scope;
            loop->helpers++;
            work_begin(pool, &scope, &loop->work, 2);
            parallel_loop_run(loop, thread, index);
            work_end(pool, &scope);
            if (--loop->helpers == 0) {
                progress_notify(pool);
            }
            return true;
        }
    }
    return false;
}

static task_node *work_first_task(const thread_pool *pool) {
    return pool->graph.ready_count != 0 ? (task_node *)pool->graph.ready.next : NULL;
}

static void work_run_task(thread_pool *pool, task_node *task) {
    work_scope scope;
    task_graph_dequeue(&pool->graph, task);
    task->work.parent = work_current(pool);
    work_begin(pool, &scope, &task->work, 2);
    void *result = task->run((weft_tasks){pool}, task->data);
    work_end(pool, &scope);
    task_graph_finish(&pool->graph, task, result);
    if (pool->graph.ready_count != 0) {
        eventcount_notify(&pool->new_work);
    }
    progress_notify(pool);
}

/* Runs work until none is to be had. Loops come first, since a thread is waiting for each. A thread that is already
 * inside some work runs none, because the new work could need the old to end. */
static void work_run_all(thread_pool *pool, uint32_t worker) {
    if (work_current(pool)) {
        return;
    }
    for (;;) {
        if (work_help_loop(pool, NULL, worker)) {
            continue;
        }
        if (pool->graph.ready_count == 0) {
            return;
        }
        work_run_task(pool, work_first_task(pool));
    }
}

/* ---- Workers ---- */

static size_t workers_size(uint32_t threads) {
    return sizeof(thread_pool) + (threads - 1) * sizeof(os_thread);
}

static void workers_free(thread_pool *pool) {
    ASSERT(pool->scopes.next == &pool->scopes && pool->loops.next == &pool->loops); /* no work is running */
    condition_destroy(&pool->new_work.wake);
    condition_destroy(&pool->progress.wake);
    mutex_destroy(&pool->lock);
    pool->allocator.release(pool->allocator.user, pool, workers_size(pool->threads), _Alignof(thread_pool));
}

/* Returns with this worker counted as searching, unless the pool has closed. */
static void worker_idle(thread_pool *pool) {
    pool->searching++;
    if (eventcount_spin(pool, &pool->new_work)) {
        return;
    }
    pool->searching--;
    pool->new_work.sleepers++;
    while (pool->wakeups == 0 && !pool->closed) {
        condition_wait(&pool->new_work.wake, &pool->lock);
    }
    if (!pool->closed) {
        pool->wakeups--;
    }
}

static void worker_thread_main(void *data) {
    thread_pool *pool = data;
    workers_lock(pool);
    uint32_t number = ++pool->numbered;
    while (!pool->closed) {
        ASSERT(pool->searching != 0); /* whoever started or woke this worker counted it */
        pool->searching--;
        work_run_all(pool, number);
        worker_idle(pool);
    }
    mutex_unlock(&pool->lock);
}

/* The host may run this after the pool has closed. The last such job frees the pool. */
static void worker_host_job(void *data) {
    thread_pool *pool = data;
    workers_lock(pool);
    ASSERT(pool->searching != 0 && pool->searching <= pool->workers);
    pool->searching--;
    work_run_all(pool, 0);
    bool last = --pool->workers == 0 && pool->closed;
    mutex_unlock(&pool->lock);
    if (last) {
        workers_free(pool);
    }
}

/* Sees that work which no thread has taken has workers searching for it, unless all are busy. It wakes at most `most`
 * threads, and each that finds work wakes two more, so the cost of waking is spread over them all. A host's job system
 * is asked for all the help at once, since it may be slow to start any one job. */
static void workers_wake_and_unlock(thread_pool *pool, size_t most) {
    size_t untaken = pool->graph.ready_count;
    for (dlist *link = pool->loops.next; link != &pool->loops; link = link->next) {
        untaken += min_size(job_shares_left(&((parallel_loop *)link)->shares), THREAD_POOL_MAX_THREADS);
    }
    size_t wanted = pool->jobs.submit ? untaken : min_size(untaken, most);
    uint32_t to_signal = 0;
    uint32_t to_submit = 0;
    while (pool->searching < wanted && (pool->new_work.sleepers != 0 || pool->workers < pool->max_workers)) {
        if (pool->new_work.sleepers != 0) {
            pool->new_work.sleepers--;
            pool->wakeups++;
            to_signal++;
        } else if (pool->jobs.submit) {
            pool->workers++;
            to_submit++;
        } else if (thread_start(&pool->started[pool->workers], &pool->cores, worker_thread_main, pool)) {
            pool->workers++;
        } else {
            pool->max_workers = pool->workers;
            break;
        }
        pool->searching++;
    }
    if (pool->max_workers == 0) {
        work_run_all(pool, 0); /* or a task that is only polled would never run */
    }
    mutex_unlock(&pool->lock);
    for (; to_signal != 0; to_signal--) {
        condition_signal(&pool->new_work.wake);
    }
    for (; to_submit != 0; to_submit--) {
        pool->jobs.submit(pool->jobs.user, worker_host_job, pool);
    }
}

/* ---- The pool ---- */

thread_pool *thread_pool_create(memory *mem, uint32_t threads, weft_jobs jobs) {
    if (!OS_HAS_THREADS) {
        threads = 1;
    }
    core_set cores = threads == 1 ? (core_set){.count = 1} : process_cores();
    threads = (uint32_t)min_size(threads == 0 ? cores.count : threads, THREAD_POOL_MAX_THREADS);
    thread_pool *pool = memory_alloc_zeroed(mem, 1, workers_size(threads), _Alignof(thread_pool));
    if (!pool) {
        return NULL;
    }
    mutex_init(&pool->lock);
    condition_init(&pool->new_work.wake);
    condition_init(&pool->progress.wake);
    pool->scopes = (dlist){&pool->scopes, &pool->scopes};
    pool->loops = (dlist){&pool->loops, &pool->loops};
    pool->graph = (task_graph){.mem = mem, .ready = {&pool->graph.ready, &pool->graph.ready}};
    pool->threads = threads;
    pool->max_workers = threads - 1;
    pool->cores = cores;
    pool->jobs = jobs;
    pool->allocator = mem->allocator;
    return pool;
}

void thread_pool_drain(thread_pool *pool) {
    workers_lock(pool);
    for (work_run_all(pool, 0); atomic_load(&pool->graph.unfinished) != 0; work_run_all(pool, 0)) {
        progress_wait(pool);
    }
    mutex_unlock(&pool->lock);
}

void thread_pool_destroy(thread_pool *pool) {
    if (!pool) {
        return;
    }
    thread_pool_drain(pool);
    workers_lock(pool);
    ARRAY_FREE(pool->graph.mem, &pool->graph.slots);
    pool->closed = true;
    eventcount_notify(&pool->new_work);
    condition_broadcast(&pool->new_work.wake);
    uint32_t workers = pool->workers;
    bool left_to_last_job = pool->jobs.submit && workers != 0;
    mutex_unlock(&pool->lock);
    if (!left_to_last_job) {
        for (uint32_t i = 0; i < workers; i++) {
            thread_join(&pool->started[i]);
        }
        workers_free(pool);
    }
}

uint32_t thread_pool_threads(const thread_pool *pool) {
    return pool->threads;
}

static bool work_is_in_task(void *pool) {
    workers_lock(pool);
    const work_item *work = work_current(pool);
    while (work && !work->is_task) {
        work = work->parent;
    }
    mutex_unlock(&((thread_pool *)pool)->lock);
    return work != NULL;
}

task_probe thread_pool_probe(thread_pool *pool) {
    return (task_probe){&pool->graph.unfinished, work_is_in_task, pool};
}

static void share_loop(thread_pool *pool, parallel_loop *loop, void (*first)(void *data)) {
    work_scope scope;
    size_t index = 0;
    bool has_job = !first && job_shares_take(&loop->shares, 0, &index); /* before a helper can take it */
    loop->work.mode = float_mode_get();
    workers_lock(pool);
    loop->work.parent = work_current(pool);
    dlist_insert_after(&pool->loops, &loop->work.link);
    eventcount_notify(&pool->new_work);
    if (loop->work.parent) {
        progress_notify(pool); /* a thread that waits for the outer work can help with this */
    }
    work_begin(pool, &scope, &loop->work, 1);
    if (first) {
        first(loop->data);
        scope.own_mode = float_mode_get(); /* a mode that `first` sets stays, as it does with one thread */
    }
    if (has_job || job_shares_take(&loop->shares, 0, &index)) {
        parallel_loop_run(loop, 0, index);
    }
    work_end(pool, &scope);
    while (loop->helpers != 0) {
        if (!work_help_loop(pool, &(work_filter){.work = &loop->work}, 0)) {
            progress_wait(pool);
        }
    }
    dlist_remove(&loop->work.link);
    workers_wake_and_unlock(pool, 1); /* a host that runs jobs inline could not run this loop's tasks till now */
}

static bool works_alone(thread_pool *pool) {
    return pool->threads == 1 || (atomic_load_explicit(&pool->leader, memory_order_relaxed) == thread_id() &&
                                  pool->alone_until != 0 && clock_ns() < pool->alone_until);
}

void thread_pool_for(thread_pool *pool, size_t count, void (*job)(void *data, size_t index), void (*first)(void *data),
                     void *data) {
    if (first && (count == 0 || works_alone(pool))) {
        first(data);
        first = NULL;
    }
    size_t done = 0;
    while (!first && done < count && (done + 1 == count || works_alone(pool))) {
        job(data, done++);
    }
    if (first || done < count) {
        parallel_loop loop; /* most of its shares stay unused, so it is not zeroed */
        loop.work = (work_item){0};
        loop.job = job;
        loop.data = data;
        loop.helpers = 0;
        job_shares_init(&loop.shares, done, count, pool->threads);
        share_loop(pool, &loop, first);
    }
}

bool thread_pool_begin_series(thread_pool *pool, uint64_t alone_until) {
    if (!atomic_compare_exchange_strong(&pool->leader, &(size_t){0}, (size_t)thread_id())) {
        return false;
    }
    pool->alone_until = alone_until;
    atomic_store_explicit(&pool->more_loops_soon, alone_until == 0, memory_order_relaxed);
    return true;
}

void thread_pool_end_series(thread_pool *pool) {
    atomic_store_explicit(&pool->more_loops_soon, false, memory_order_relaxed);
    atomic_store(&pool->leader, 0);
}

/* ---- The public functions on tasks ---- */

weft_status weft_task_start(weft_tasks tasks, const weft_task *task, weft_future *future) {
    thread_pool *pool = tasks.workers;
    weft_status status = WEFT_BAD_VALUE;
    workers_lock(pool);
    if (task && task->run && (task->after_count == 0 || task->after)) {
        status = task_graph_add(&pool->graph, task, future) ? WEFT_OK : WEFT_NO_MEMORY;
    }
    if (status != WEFT_OK && future) {
        *future = (weft_future){0, 0};
    }
    eventcount_notify(&pool->new_work);
    workers_wake_and_unlock(pool, 1);
    return status;
}

bool weft_future_ready(weft_tasks tasks, weft_future future) {
    workers_lock(tasks.workers);
    bool ready = !task_graph_find(&tasks.workers->graph, future).task;
    workers_wake_and_unlock(tasks.workers, ready ? 0 : 1);
    return ready;
}

/* Runs or waits for one piece of what `target` needs. False if it needs the work that this thread is inside. */
static bool work_toward(thread_pool *pool, task_node *target) {
    work_filter needed = {.work = &target->work};
    if (target->blockers != 0) {
        needed.mark = task_graph_mark(&pool->graph, target);
    }
    if (work_matches(needed, work_current(pool))) {
        return false;
    }
    task_node *next = target->work.link.next ? target : work_first_task(pool);
    if (next && work_matches(needed, &next->work)) {
        work_run_task(pool, next);
    } else if (!work_help_loop(pool, &needed, 0)) {
        progress_wait(pool);
    }
    return true;
}

weft_status weft_future_wait(weft_tasks tasks, weft_future future, void **result) {
    thread_pool *pool = tasks.workers;
    if (result) {
        *result = NULL;
    }
    workers_lock(pool);
    future_slot slot = task_graph_find(&pool->graph, future);
    task_node *target = slot.held ? slot.task : NULL;
    while (target && work_toward(pool, target)) {
        target = task_graph_find(&pool->graph, future).task;
    }
    weft_status status = target ? WEFT_BAD_VALUE : task_graph_spend(&pool->graph, future, result);
    workers_wake_and_unlock(pool, 1); /* for the tasks that this thread has unblocked */
    return status;
}

weft_status weft_future_drop(weft_tasks tasks, weft_future future) {
    workers_lock(tasks.workers);
    weft_status status = task_graph_spend(&tasks.workers->graph, future, NULL);
    mutex_unlock(&tasks.workers->lock);
    return status;
}
