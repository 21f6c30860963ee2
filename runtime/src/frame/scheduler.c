#include "scheduler.h"

#include "../storage/changes.h"
#include "../storage/lifetime.h"
#include "../threads/platform.h"
#include "commit.h"

/* More shares than threads let a thread that was slow to wake, or drew cheap rows, even things out. */
enum { SHARES_PER_THREAD = 8 };
/* Reading the clock costs a small schedule more than its work does, so it goes untimed for up to this many runs. */
enum { LONGEST_CALM = 64 };
/* Beside work of this many hand-offs, one more is lost in the noise, and what looked cheap may not be so again. */
enum { LONG_WAVE = 32 };

typedef struct errand {
    const scheduler *scheduler;
    const step *step;
} errand;

static void run_errand(void *data) {
    const errand *e = data;
    step_run(e->step, 0, e->scheduler->profiler);
}

/* Runs an open step whole, and closes it. */
static inline void run_whole(scheduler *s, step *open, weft_executor executor) {
    realm *r = s->realm;
    if (open->exclusive) {
        lifetime_settle(&r->store);
        r->busy = false;
        s->exclusive = open->cast[0];
    }
    if (executor == WEFT_EXECUTOR_BACKGROUND && !open->main_thread) {
        background_thread_post(s->background, run_errand, &(errand){s, open});
        background_thread_wait(s->background);
    } else {
        step_run(open, 0, s->profiler);
    }
    if (open->exclusive) {
        s->exclusive = NULL;
        r->busy = true;
        changes_compare_exposed(&r->store);
        store_rank_tables(&r->store);
    }
    step_close(open);
}

static void run_alone(scheduler *s, seat *alone, weft_executor executor, const weft_time *time) {
    const weft_system *system = alone->unit->system;
    actor *cast = NULL;
    step single = {.seats = alone,
                   .seat_count = 1,
                   .cast = &cast,
                   .main_thread = system->main_thread || system->exclusive,
                   .exclusive = system->exclusive};
    if (step_open(&single, time)) {
        run_whole(s, &single, executor);
        if (s->probe.look) {
            s->probe.look(s->probe.user, system);
        }
    }
}

static void run_in_order(scheduler *s, timetable *t, const weft_time *time) {
    for (size_t i = 0; i < t->steps.count; i++) {
        if (step_open(&t->steps.items[i], time)) {
            run_whole(s, &t->steps.items[i], t->plan->executor);
        }
    }
}

static void run_job(void *data, size_t index) {
    const scheduler *s = data;
    share_job *j = &s->jobs.items[index];
    uint64_t start = clock_ns();
    step_run(j->step, j->share, s->profiler);
    j->ns = clock_ns() - start;
}

/* A wave has at most one step that must stay on the calling thread. Its job is put last, and not offered. */
static void run_last_job(void *data) {
    run_job(data, ((const scheduler *)data)->jobs.count - 1);
}

static inline void note_cost(step *ran, uint64_t ns) {
    ran->cost = ns < ran->last_cost ? ns : ran->last_cost;
    ran->last_cost = ns;
}

/* A step that has never run counts as heavy. */
static inline bool is_heavy(const scheduler *s, const step *open) {
    return 2 * (open->cost + 1) >= s->min_handoff_ns;
}

/* Whether other threads could take enough of a wave's open steps to pay for waking them. */
static bool worth_sharing(const scheduler *s, step *const *wave, size_t count) {
    uint64_t total = 0;
    uint64_t largest_whole = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t cost = wave[i]->cast_count != 0 ? wave[i]->cost + 1 : 0;
        total += cost;
        largest_whole = !wave[i]->row_local && cost > largest_whole ? cost : largest_whole;
    }
    return total >= s->min_handoff_ns && total != largest_whole &&
           (2 * (total - largest_whole) >= s->min_handoff_ns || total >= LONG_WAVE * s->min_handoff_ns);
}

static bool share_wave(scheduler *s, step *const *wave, size_t count) {
    size_t most = (size_t)s->threads * SHARES_PER_THREAD;
    s->jobs.count = 0;
    if (!ARRAY_RESERVE(s->realm->mem, &s->jobs, count * most)) {
        return false;
    }
    step *homebound = NULL;
    for (size_t i = 0; i < count; i++) {
        step *open = wave[i];
        if (open->cast_count == 0) {
            continue;
        }
        if (is_heavy(s, open)) {
            step_split(open, most);
        }
        homebound = open->main_thread ? open : homebound;
        for (size_t share = 0; !open->main_thread && share < open->shares; share++) {
            s->jobs.items[s->jobs.count++] = (share_job){open, share, 0};
        }
    }
    size_t offered = s->jobs.count;
    if (homebound) {
        s->jobs.items[s->jobs.count++] = (share_job){homebound, 0, 0};
    }
    thread_pool_for(s->crew, offered, run_job, homebound ? run_last_job : NULL, s);
    uint64_t ns = 0;
    for (size_t i = 0; i < s->jobs.count; i++) {
        const share_job *done = &s->jobs.items[i];
        ns = (done->share != 0 ? ns : 0) + done->ns;
        if (done->share + 1 == done->step->shares) {
            note_cost(done->step, ns);
        }
    }
    for (size_t i = 0; i < count; i++) {
        step_close(wave[i]);
    }
    return true;
}

/* Returns the nanoseconds of work that the wave had, as last measured. Heavy steps are timed even if others are not. */
static inline uint64_t run_wave(scheduler *s, step *const *wave, size_t count, const weft_time *time, bool timed) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += step_open(wave[i], time) ? wave[i]->cost + 1 : 0;
    }
    bool shared = total >= s->min_handoff_ns && worth_sharing(s, wave, count) && share_wave(s, wave, count);
    total = 0;
    for (size_t i = 0; i < count; i++) {
        step *open = wave[i];
        if (open->cast_count == 0) {
            continue;
        }
        if (!shared) {
            bool measured = timed || is_heavy(s, open);
            uint64_t start = measured ? clock_ns() : 0;
            run_whole(s, open, WEFT_EXECUTOR_CALLER);
            if (measured) {
                note_cost(open, clock_ns() - start);
            }
        }
        total += open->last_cost;
    }
    return total;
}

static void run_in_waves(scheduler *s, timetable *t, const weft_time *time) {
    step *const *steps = t->by_wave.items;
    bool timed = t->calm == 0 || s->realm->store.entities.alive > t->calm_entities;
    uint64_t total = 0;
    for (size_t first = 0, end = 0; first < t->by_wave.count; first = end) {
        while (end < t->by_wave.count && steps[end]->wave == steps[first]->wave) {
            end++;
        }
        total += run_wave(s, steps + first, end - first, time, timed);
    }
    if (timed) {
        uint64_t calm = s->min_handoff_ns / (total + 2);
        t->calm = calm < LONGEST_CALM ? (uint32_t)calm : LONGEST_CALM;
        t->calm_entities = 2 * s->realm->store.entities.alive + BLOCK_ROWS;
    } else {
        t->calm--;
    }
}

static void commit_all(scheduler *s, actor *const *actors, size_t count) {
    realm *r = s->realm;
    r->busy = false;
    if (count != 0) {
        zone_begin(s->profiler, "commit");
        lifetime_settle(&r->store);
        for (size_t i = 0; i < count; i++) {
            actor_hand_in_events(actors[i]);
        }
        for (size_t i = 0; i < count; i++) {
            commit_actor(actors[i]);
        }
        zone_end(s->profiler, "commit");
    }
    realm_publish(r, WEFT_VISIBLE_NEXT_SCHEDULE);
    if (s->probe.look) {
        s->probe.look(s->probe.user, NULL);
    }
}

static void engage(scheduler *s, engagement *run, const weft_time *time) {
    realm *r = s->realm;
    run->outer = s->engaged;
    s->engaged = run;
    r->now = *time;
    changes_compare_exposed(&r->store);
    store_rank_tables(&r->store);
    run->host = s->exclusive;
    s->exclusive = NULL;
    if (run->host) {
        actor_yield(run->host);
    }
    r->busy = true;
}

static void disengage(scheduler *s, const engagement *run) {
    s->engaged = run->outer;
    s->exclusive = run->host;
    if (run->host) {
        actor_resume(run->host);
    }
}

void scheduler_run(scheduler *s, timetable *t, const weft_time *time) {
    const weft_schedule_plan *plan = t->plan;
    engagement run = {.seats = t->seats.items, .count = t->seats.count};
    zone_begin(s->profiler, plan->schedule->label.name);
    engage(s, &run, time);
    if (s->one_by_one || s->probe.look) {
        for (size_t i = 0; i < t->seats.count; i++) {
            run_alone(s, &t->seats.items[i], plan->executor, time);
        }
    } else if (s->threads == 1 || plan->executor != WEFT_EXECUTOR_PARALLEL) {
        run_in_order(s, t, time);
    } else {
        run_in_waves(s, t, time);
    }
    commit_all(s, t->committers.items, t->committers.count);
    disengage(s, &run);
    zone_end(s->profiler, plan->schedule->label.name);
}

void scheduler_run_unit(scheduler *s, unit *u, const weft_time *time) {
    seat unguarded = {.unit = u, .forced = true};
    engagement run = {.seats = &unguarded, .count = 1};
    engage(s, &run, time);
    run_alone(s, &unguarded, WEFT_EXECUTOR_CALLER, time);
    commit_all(s, &u->actor, 1);
    disengage(s, &run);
}

static void do_nothing(void *data, size_t index) {
    (void)data;
    (void)index;
}

void scheduler_start_threads(scheduler *s) {
    if (spans_blocks(s->realm)) {
        thread_pool_for(s->crew, s->threads, do_nothing, NULL, NULL);
    }
}

bool scheduler_engages(const scheduler *s, const unit *u) {
    for (const engagement *run = s->engaged; run; run = run->outer) {
        for (size_t i = 0; i < run->count; i++) {
            if (run->seats[i].unit == u) {
                return true;
            }
        }
    }
    return false;
}

static bool may_run_again(const scheduler *s, const unit *u) {
    for (size_t i = 0; i < u->seats.count; i++) {
        const seat *at = u->seats.items[i];
        if (seat_switched_on(at) && !(at->phase == WEFT_PHASE_STARTUP && s->realm->clock->started)) {
            return true;
        }
    }
    return false;
}

void scheduler_begin_frame(scheduler *s) {
    for (size_t i = 0; i < s->readers.count; i++) {
        s->readers.items[i]->runs_before_frame = s->readers.items[i]->runs;
    }
}

void scheduler_end_frame(scheduler *s) {
    for (size_t i = 0; i < s->readers.count; i++) {
        unit *u = s->readers.items[i];
        if (u->runs != u->runs_before_frame) {
            continue;
        }
        if (!may_run_again(s, u)) {
            actor_skip_events(u->actor);
        }
        for (size_t k = 0; k < u->actor->readers.count; k++) {
            reader_limit(u->actor->readers.items[k]);
        }
    }
}
