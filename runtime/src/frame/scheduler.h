/* The scheduler runs the generator's plan. The plan says what may run side by side; the scheduler decides whether that
 * pays, from the time that the work last took. Timing only ever chooses threads, so it cannot change a result. */
#ifndef WEFT_FRAME_SCHEDULER_H
#define WEFT_FRAME_SCHEDULER_H

#include "../threads/background_thread.h"
#include "../threads/thread_pool.h"
#include "step.h"

/* One share of a step, as handed to the pool. */
typedef struct share_job {
    step *step;
    size_t share;
    uint64_t ns;
} share_job;

/* A schedule in one world. */
typedef struct timetable {
    const weft_schedule_plan *plan;
    ARRAY(seat) seats;
    ARRAY(actor *) casts;
    ARRAY(step) steps;
    ARRAY(step *) by_wave;
    ARRAY(actor *) committers;
    uint32_t calm;        /* runs left before it is timed again, while it is too small to share */
    size_t calm_entities; /* or until there are more entities than this */
} timetable;

/* Seats whose commands are not yet committed, from the innermost run outwards. */
typedef struct engagement {
    const seat *seats;
    size_t count;
    actor *host; /* the exclusive system that called for the run, if one did */
    const struct engagement *outer;
} engagement;

/* Called after each system, and with NULL after each commit. While one is set, systems run one by one. */
typedef struct probe {
    void (*look)(void *user, const weft_system *system);
    void *user;
} probe;

typedef struct scheduler {
    realm *realm;
    thread_pool *crew;
    background_thread *background;
    uint32_t threads;
    uint64_t min_handoff_ns;
    bool one_by_one;
    bool dormant; /* it will never run, so it starts no thread */
    probe probe;
    const weft_profiler *profiler; /* NULL while no profile is on */
    const engagement *engaged;
    actor *exclusive; /* whose body is running */

    ARRAY(timetable) timetables;
    ARRAY(timetable *) phases[WEFT_PHASE_COUNT]; /* those with systems */
    ARRAY(unit) units;
    ARRAY(unit *) readers;
    ptr_map known; /* weft_system to unit, weft_schedule to timetable, weft_set to its bool */
    ARRAY(share_job) jobs;
} scheduler;

/* `s` starts zeroed but for the members from `realm` to `dormant`. After a failure, scheduler_free still works. */
INTERNAL bool scheduler_init(scheduler *s, realm *outer, const weft_schema *schema, const weft_app *app);
INTERNAL void scheduler_free(scheduler *s);

/* Runs a schedule, or one system whatever its conditions, and commits it. */
INTERNAL void scheduler_run(scheduler *s, timetable *t, const weft_time *time);
INTERNAL void scheduler_run_unit(scheduler *s, unit *u, const weft_time *time);
/* Threads start when work first needs them. This spares the first frame that cost, if the world has rows to share. */
INTERNAL void scheduler_start_threads(scheduler *s);
/* Whether a unit is in the middle of a run. */
INTERNAL bool scheduler_engages(const scheduler *s, const unit *u);
/* Readers that do not run between these two calls let their events pass, or keep a limited backlog. */
INTERNAL void scheduler_begin_frame(scheduler *s);
INTERNAL void scheduler_end_frame(scheduler *s);

static inline void scheduler_run_phase(scheduler *s, weft_phase phase, const weft_time *time) {
    for (size_t i = 0; i < s->phases[phase].count; i++) {
        scheduler_run(s, s->phases[phase].items[i], time);
    }
}

#endif
