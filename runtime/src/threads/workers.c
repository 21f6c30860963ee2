/* The pool's helpers, which are its own threads or jobs lent by the host, and the pool's life.
 * Unclaimed work always has a helper seeking it, unless all are busy: whoever claims some calls the next helper. */
#include "crew.h"

static size_t crew_size(uint32_t threads) {
    return sizeof(workers) + (threads - 1) * sizeof(os_thread);
}

static void crew_free(workers *crew) {
    condition_destroy(&crew->offers.wake);
    condition_destroy(&crew->progress.wake);
    mutex_destroy(&crew->lock);
    crew->allocator.release(crew->allocator.user, crew, crew_size(crew->threads), _Alignof(workers));
}

/* Loops come first, since a thread is waiting for each. */
static bool crew_help(workers *crew) {
    return crew_help_loop(crew, NULL) || crew_help_task(crew);
}

/* A thread that is inside some work takes on no other, which could need that work to end. */
static void crew_help_if_free(workers *crew) {
    if (!crew_current(crew)) {
        while (crew_help(crew)) {
        }
    }
}

/* Returns with this thread counted as seeking, unless the pool has closed. */
static void crew_idle(workers *crew) {
    crew->seeking++;
    if (crew_spin(crew, &crew->offers)) {
        return;
    }
    crew->seeking--;
    crew->offers.sleepers++;
    while (crew->wakeups == 0 && !crew->closed) {
        condition_wait(&crew->offers.wake, &crew->lock);
    }
    if (!crew->closed) {
        crew->wakeups--;
    }
}

static void crew_thread_main(void *data) {
    workers *crew = data;
    crew_lock(crew);
    while (!crew->closed) {
        crew->seeking--;
        while (crew_help(crew)) {
        }
        crew_idle(crew);
    }
    mutex_unlock(&crew->lock);
}

static void crew_lent_job(void *data) {
    workers *crew = data;
    crew_lock(crew);
    crew->seeking--;
    crew_help_if_free(crew);
    bool last = --crew->helpers == 0 && crew->closed;
    mutex_unlock(&crew->lock);
    if (last) {
        crew_free(crew);
    }
}

static size_t crew_unclaimed(workers *crew) {
    size_t unclaimed = crew->ready_count;
    for (crew_loop *loop = crew->loops; loop; loop = loop->next) {
        size_t claimed = min_size(atomic_load_explicit(&loop->next_index, memory_order_relaxed), loop->count);
        unclaimed += min_size(loop->count - claimed, WORKERS_MAX_THREADS);
    }
    return unclaimed;
}

/* Asks for all the help at once, since the host may be slow to start any one job. */
static void crew_submit_and_unlock(workers *crew, size_t wanted) {
    uint32_t submitted = 0;
    for (; crew->seeking < wanted && crew->helpers < crew->max_helpers; crew->seeking++) {
        crew->helpers++;
        submitted++;
    }
    mutex_unlock(&crew->lock);
    for (; submitted != 0; submitted--) {
        crew->jobs.submit(crew->jobs.user, crew_lent_job, crew);
    }
}

static bool crew_start_thread(workers *crew) {
    if (crew->helpers < crew->max_helpers && thread_start(&crew->started[crew->helpers], crew_thread_main, crew)) {
        crew->helpers++;
        return true;
    }
    crew->max_helpers = crew->helpers;
    return false;
}

static void crew_wake_and_unlock(workers *crew, size_t wanted) {
    uint32_t woken = 0;
    for (; crew->seeking < wanted; crew->seeking++) {
        if (crew->offers.sleepers != 0) {
            crew->offers.sleepers--;
            crew->wakeups++;
            woken++;
        } else if (!crew_start_thread(crew)) {
            break;
        }
    }
    if (crew->max_helpers == 0) {
        crew_help_if_free(crew); /* or a task that is only polled would never run */
    }
    mutex_unlock(&crew->lock);
    for (; woken != 0; woken--) {
        condition_signal(&crew->offers.wake);
    }
}

void crew_recruit_and_unlock(workers *crew, size_t most) {
    if (crew->jobs.submit) {
        crew_submit_and_unlock(crew, crew_unclaimed(crew));
    } else {
        crew_wake_and_unlock(crew, min_size(crew_unclaimed(crew), most));
    }
}

workers *workers_create(memory *mem, uint32_t threads, weft_jobs jobs) {
    bool alone = !OS_HAS_THREADS || threads == 1;
    uint32_t cores = alone ? 1 : core_count();
    threads = (uint32_t)min_size(alone || threads == 0 ? cores : threads, WORKERS_MAX_THREADS);
    workers *crew = memory_alloc_zeroed(mem, 1, crew_size(threads), _Alignof(workers));
    if (!crew) {
        return NULL;
    }
    mutex_init(&crew->lock);
    condition_init(&crew->offers.wake);
    condition_init(&crew->progress.wake);
    atomic_init(&crew->offers.rings, 0);
    atomic_init(&crew->progress.rings, 0);
    crew->threads = threads;
    crew->max_helpers = threads - 1;
    crew->cores = cores;
    crew->mem = mem;
    crew->allocator = mem->allocator;
    if (threads > 1) {
        crew->jobs = jobs;
    }
    return crew;
}

void workers_drain(workers *crew) {
    crew_lock(crew);
    while (crew->unfinished != 0) {
        if (!crew_help(crew)) {
            crew_await_progress(crew);
        }
    }
    mutex_unlock(&crew->lock);
}

void workers_destroy(workers *crew) {
    if (!crew) {
        return;
    }
    workers_drain(crew);
    crew_lock(crew);
    ARRAY_FREE(crew->mem, &crew->claims);
    crew->closed = true;
    crew_ring(&crew->offers);
    condition_broadcast(&crew->offers.wake);
    uint32_t helpers = crew->helpers;
    bool left_to_last_job = crew->jobs.submit && helpers != 0;
    mutex_unlock(&crew->lock);
    if (!left_to_last_job) {
        for (uint32_t i = 0; i < helpers; i++) {
            thread_join(&crew->started[i]);
        }
        crew_free(crew);
    }
}

uint32_t workers_threads(const workers *crew) {
    return crew->threads;
}
