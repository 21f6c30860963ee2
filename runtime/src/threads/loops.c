/* Parallel loops. Threads take the lock to join and leave a loop, and claim its jobs with one atomic addition each. */
#include "crew.h"

enum { LOOP_DEFAULT_RANGES = 256 };

static size_t crew_claim_index(crew_loop *loop) {
    return atomic_fetch_add_explicit(&loop->next_index, 1, memory_order_relaxed);
}

static void crew_run_jobs(crew_loop *loop, size_t index) {
    for (; index < loop->count; index = crew_claim_index(loop)) {
        loop->job(loop->data, index);
    }
}

bool crew_help_loop(workers *crew, const crew_goal *goal) {
    for (crew_loop *loop = crew->loops; loop; loop = loop->next) {
        bool open = atomic_load_explicit(&loop->next_index, memory_order_relaxed) < loop->count;
        size_t index = open && (!goal || crew_needs(*goal, &loop->work)) ? crew_claim_index(loop) : SIZE_MAX;
        if (index >= loop->count) {
            continue;
        }
        crew_visit visit;
        crew_enter(crew, &visit, &loop->work);
        loop->guests++;
        crew_recruit_and_unlock(crew, 2);
        crew_run_jobs(loop, index);
        crew_lock(crew);
        crew_leave(crew, &visit);
        if (--loop->guests == 0) {
            crew_report_progress(crew);
        }
        return true;
    }
    return false;
}

static void crew_open_loop(workers *crew, crew_loop *loop, crew_visit *visit) {
    crew_lock(crew);
    loop->work.parent = crew_current(crew);
    loop->next = crew->loops;
    crew->loops = loop;
    crew_enter(crew, visit, &loop->work);
    crew_ring(&crew->offers);
    if (loop->work.parent) {
        crew_report_progress(crew);
    }
    crew_recruit_and_unlock(crew, 1);
}

static void crew_close_loop(workers *crew, crew_loop *loop, const crew_visit *visit) {
    crew_goal goal = {&loop->work, 0};
    crew_lock(crew);
    while (loop->guests != 0) {
        if (!crew_help_loop(crew, &goal)) {
            crew_await_progress(crew);
        }
    }
    crew_loop **link = &crew->loops;
    while (*link != loop) {
        link = &(*link)->next;
    }
    *link = loop->next;
    crew_leave(crew, visit);
    /* A host that runs jobs inline has had no way to run the tasks that this loop started. */
    crew_recruit_and_unlock(crew, 1);
}

void workers_for(workers *crew, size_t count, void (*job)(void *data, size_t index), void (*first)(void *data),
                 void *data) {
    size_t kept = first ? 0 : 1; /* with nothing else to do, the caller starts on job 0 */
    bool shared = crew->threads > 1 && count > kept;
    crew_loop loop = {.job = job, .data = data, .count = count};
    crew_visit visit;
    atomic_init(&loop.next_index, kept);
    if (shared) {
        crew_open_loop(crew, &loop, &visit);
    }
    if (first) {
        first(data);
    }
    crew_run_jobs(&loop, first ? crew_claim_index(&loop) : 0);
    if (shared) {
        crew_close_loop(crew, &loop, &visit);
    }
}

typedef struct crew_ranges {
    void (*run)(void *data, size_t first, size_t count);
    void *data;
    size_t count;
    size_t grain;
} crew_ranges;

static void crew_run_range(void *data, size_t index) {
    const crew_ranges *ranges = data;
    size_t first = index * ranges->grain;
    ranges->run(ranges->data, first, min_size(ranges->grain, ranges->count - first));
}

void weft_parallel_for(weft_tasks tasks, size_t count, size_t grain,
                       void (*run)(void *data, size_t first, size_t count), void *data) {
    if (count != 0) {
        crew_ranges ranges = {run, data, count, grain != 0 ? grain : (count - 1) / LOOP_DEFAULT_RANGES + 1};
        workers_for(tasks.workers, (count - 1) / ranges.grain + 1, crew_run_range, NULL, &ranges);
    }
}
