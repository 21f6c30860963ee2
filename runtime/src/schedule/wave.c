#include "wave.h"

#include "../threads/platform.h"

/* More jobs than threads let a thread that was slow to wake, or drew cheap rows, even things out. */
enum { JOBS_PER_THREAD = 8 };
/* Beside work of this many hand-offs, one more is lost in the noise, and what looked cheap may not be so again. */
enum { LONG_WAVE = 32 };

/* A group that has never run counts as heavy, but in a small world it must prove to be so, or every such world would
 * start a thread. A host that has asked for threads keeps the benefit of the doubt for systems without rows. */
static inline uint64_t expected_cost(const scheduler *s, const group_run *run) {
    if (run->running_count == 0) {
        return 0;
    }
    bool unproven = run->timings < 2 && !spans_blocks(s->app.state) && (run->running[0]->each || !s->threads_asked_for);
    return unproven ? 1 : run->cost + 1;
}

/* Whether other threads could take enough of a wave to pay for waking them. They cannot shorten its longest group that
 * may not be split. A phase that is running alone keeps a wave whole if there is time for it. */
bool wave_is_worth_sharing(const scheduler *s, wave w) {
    uint64_t total = 0;
    uint64_t longest_whole = 0;
    for (size_t i = 0; i < w.count; i++) {
        uint64_t cost = expected_cost(s, wave_run(w, i));
        total += cost;
        if (!w.groups[i].row_local && cost > longest_whole) {
            longest_whole = cost;
        }
    }
    return total >= s->min_handoff_ns && total != longest_whole &&
           (2 * (total - longest_whole) >= s->min_handoff_ns || total >= LONG_WAVE * s->min_handoff_ns) &&
           (s->alone_until == 0 || clock_ns() + total > s->alone_until);
}

static void run_pool_job(void *data, size_t index) {
    const scheduler *s = data;
    pool_job *job = &s->jobs.items[index];
    uint64_t start = clock_ns();
    group_run_job(job->run, job->index, s->profiler);
    job->ns = clock_ns() - start;
}

static void run_last_pool_job(void *data) {
    run_pool_job(data, ((const scheduler *)data)->jobs.count - 1);
}

/* The pool deals out runs of neighbouring jobs. Each run gets a like part of every group, so that a thread has the same
 * rows wave after wave. Groups of one job go to the threads in turn. */
static void list_jobs(scheduler *s, wave w) {
    for (size_t thread = 0; thread < s->threads; thread++) {
        for (size_t i = 0; i < w.count; i++) {
            group_run *run = wave_run(w, i);
            size_t count = run->running_count != 0 && !w.groups[i].main_thread ? run->job_count : 0;
            size_t from = count * thread + (s->threads - 1 - i % s->threads);
            for (size_t index = from / s->threads; index < (from + count) / s->threads; index++) {
                s->jobs.items[s->jobs.count++] = (pool_job){run, index, 0};
            }
        }
    }
}

/* A wave has at most one group that must stay on the calling thread. Its job is put last, and is not offered. */
bool wave_share(scheduler *s, wave w) {
    size_t most = (size_t)s->threads * JOBS_PER_THREAD;
    s->jobs.count = 0;
    if (!ARRAY_RESERVE(s->app.state->mem, &s->jobs, w.count * most)) {
        return false;
    }
    group_run *on_caller = NULL;
    for (size_t i = 0; i < w.count; i++) {
        group_run *run = wave_run(w, i);
        run->jobs_ns = 0;
        if (run->running_count != 0 && w.groups[i].main_thread) {
            ASSERT(!on_caller && !w.groups[i].exclusive);
            on_caller = run;
        } else if (run->running_count != 0) {
            group_split(run, is_heavy(s, run) ? most : 1);
        }
    }
    list_jobs(s, w);
    size_t offered = s->jobs.count;
    if (on_caller) {
        s->jobs.items[s->jobs.count++] = (pool_job){on_caller, 0, 0};
    }
    thread_pool_for(s->app.pool, offered, run_pool_job, on_caller ? run_last_pool_job : NULL, s);
    for (const pool_job *job = s->jobs.items; job != s->jobs.items + s->jobs.count; job++) {
        job->run->jobs_ns += job->ns;
    }
    for (size_t i = 0; i < w.count; i++) {
        group_run *run = wave_run(w, i);
        if (run->running_count != 0) {
            note_cost(run, run->jobs_ns);
            group_end(run);
        }
    }
    return true;
}
