/* The scheduler runs a world's schedules, wave by wave, and commits each. The plan says what may run side by side, and
 * the scheduler decides whether that pays, from the time that the work last took. Timing only ever chooses threads, so
 * it cannot change a result. */
#ifndef WEFT_SCHEDULE_SCHEDULER_H
#define WEFT_SCHEDULE_SCHEDULER_H

#include "../threads/background_thread.h"
#include "group_run.h"
#include "sharing_trial.h"

enum { DEFAULT_MIN_HANDOFF_NS = 40000 };

/* All that it takes to run a node's system on its own, side by side, since a small world's frame is spent following
 * pointers. */
typedef struct system_turn {
    const bound_body *body; /* NULL if there is more to do than to ask the system's own switch and tell it the time */
    const system_state *state;
    system_instance *system;
    const system_group *group;
} system_turn;

/* A schedule in one world. */
typedef struct schedule_instance {
    const schedule_plan *plan;
    system_turn *turns;    /* by node */
    group_run *runs;       /* by a group's first node */
    uint32_t untimed_runs; /* left before it is timed again, while it is too small to share; */
    size_t untimed_below;  /* or until there are this many entities */
    bool light;            /* when it was last timed, none of its groups was heavy */
} schedule_instance;

/* A schedule that has begun and is not yet committed. An exclusive system may run another inside it. */
typedef struct active_schedule {
    const schedule_plan *plan;
    const struct active_schedule *outer;
} active_schedule;

/* Called after each system, and with NULL after each commit. While one is set, systems run one by one. */
typedef struct system_observer {
    void (*after)(void *user, const weft_system *system);
    void *user;
} system_observer;

typedef struct pool_job {
    group_run *run;
    size_t index;
    uint64_t ns;
} pool_job;

typedef struct scheduler {
    bound_app app;
    system_instance *systems;                     /* in the order of the plan's */
    schedule_instance *schedules;                 /* the same */
    schedule_instance **phases[WEFT_PHASE_COUNT]; /* as in the plan */
    sharing_trial *trials;                        /* by phase; NULL if work is never shared, or always */
    uint64_t alone_until;                         /* by clock_ns, while a phase runs alone; else zero */
    background_thread *background;
    uint32_t threads;
    uint64_t min_handoff_ns;
    bool threads_asked_for; /* their number is not the default */
    bool one_by_one;
    bool among_others; /* other worlds keep the threads busy, so this one shares no work while it is small */
    system_observer observer;
    const weft_profiler *profiler; /* NULL while no profile is on */
    const active_schedule *active; /* the innermost */
    bound_body *exclusive;         /* whose body is running */
    ARRAY(pool_job) jobs;

    /* Changes of state run schedules, so they stand above this file, and leave the function that ends a commit. */
    void (*apply_requests)(struct scheduler *s, const weft_time *time);
    bool changing_state;
} scheduler;

/* `s` starts zeroed but for the members of its `app` before `bodies`. After a failure, scheduler_free still works. */
INTERNAL bool scheduler_init(scheduler *s, const weft_config *config);
INTERNAL void scheduler_free(scheduler *s);

/* Runs a schedule, all those of a phase, or one system whatever its conditions. */
INTERNAL void scheduler_run(scheduler *s, const schedule_plan *schedule, const weft_time *time);
INTERNAL void scheduler_run_phase(scheduler *s, weft_phase phase, const weft_time *time);
INTERNAL void scheduler_run_system(scheduler *s, const system_plan *system, const weft_time *time);
/* Whether a system is in a schedule that is under way. */
INTERNAL bool scheduler_is_running(const scheduler *s, const system_plan *system);

/* Threads start when work first needs them. This spares the first frame that cost, if the world has rows to share. */
INTERNAL void scheduler_start_threads(scheduler *s);
/* Readers that do not run between these two calls let their events pass, or keep a limited backlog. */
INTERNAL void scheduler_begin_frame(scheduler *s);
INTERNAL void scheduler_end_frame(scheduler *s, bool time_passed);

#endif
