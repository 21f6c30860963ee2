#include "scheduler.h"

#include "../commands/host_queue.h"
#include "../state/ownership.h"
#include "../threads/platform.h"
#include "body_run.h"
#include "hooks.h"
#include "row_driver.h"
#include "wave.h"

/* Reading the clock costs a small schedule more than its work does, so it goes untimed for up to this many runs. */
enum { MAX_UNTIMED_RUNS = 64 };

static system_turn turn_of(scheduler *s, const schedule_node *node, const system_group *group) {
    system_instance *system = &s->systems[node->system->index];
    const bound_body *b = system->body;
    bool plain =
        b->only_time && !node->guarded && !group->exclusive && !(b->each && b->each->info.query->parents_first);
    return (system_turn){plain ? b : NULL, system->state, system, group};
}

static bool init_schedule(scheduler *s, schedule_instance *schedule, const schedule_plan *plan) {
    memory *fixed = &s->app.state->fixed.memory;
    *schedule = (schedule_instance){plan, NEW(fixed, system_turn, plan->node_count),
                                    .runs = NEW(fixed, group_run, plan->node_count)};
    bound_body **running = NEW(fixed, bound_body *, plan->node_count);
    bool ok = schedule->turns && schedule->runs && running;
    for (size_t i = 0; ok && i < plan->node_count; i++) {
        schedule->turns[i] = turn_of(s, &plan->nodes[i], &plan->orders[ORDER_ONE_BY_ONE].items[i]);
        schedule->runs[i] = (group_run){.running = running + i, .cost = UINT32_MAX, .last_cost = UINT32_MAX};
    }
    return ok;
}

static bool init_phase(scheduler *s, weft_phase phase) {
    size_t count = s->app.plan->phases[phase].count;
    s->phases[phase] = NEW(&s->app.state->fixed.memory, schedule_instance *, count);
    for (size_t i = 0; s->phases[phase] && i < count; i++) {
        s->phases[phase][i] = &s->schedules[s->app.plan->phases[phase].items[i]->index];
    }
    return s->phases[phase] != NULL;
}

bool scheduler_init(scheduler *s, const weft_config *config) {
    const app_plan *plan = s->app.plan;
    memory *fixed = &s->app.state->fixed.memory;
    s->threads = thread_pool_threads(s->app.pool);
    s->threads_asked_for = config->threads != 0;
    s->min_handoff_ns = config->min_handoff_ns;
    s->one_by_one = config->one_by_one;
    s->systems = NEW(fixed, system_instance, plan->systems.count);
    s->schedules = NEW(fixed, schedule_instance, plan->app->plan_count);
    bool on_trial = s->threads > 1 && s->min_handoff_ns >= DEFAULT_MIN_HANDOFF_NS;
    s->trials = on_trial ? NEW(fixed, sharing_trial, WEFT_PHASE_COUNT) : NULL;
    bool ok = s->systems && s->schedules && (s->trials || !on_trial) && bodies_bind(&s->app);
    for (size_t i = 0; ok && i < plan->systems.count; i++) {
        bound_body *b = &s->app.bodies[plan->systems.items[i]->body->index];
        s->systems[i].body = b;
        s->systems[i].counters = b->source.counters;
        s->systems[i].state = state_find(s->app.state, plan->systems.items[i]->system)->value;
    }
    for (size_t i = 0; ok && i < plan->app->plan_count; i++) {
        ok = init_schedule(s, &s->schedules[i], &plan->schedules[i]);
    }
    for (int phase = 0; ok && phase < WEFT_PHASE_COUNT; phase++) {
        ok = init_phase(s, (weft_phase)phase);
    }
    if (ok) {
        hooks_listen(&s->app);
    }
    return ok;
}

void scheduler_free(scheduler *s) {
    bodies_free(&s->app);
    ARRAY_FREE(s->app.state->mem, &s->jobs);
}

/* ---- Running a schedule ---- */

typedef struct background_job {
    const group_run *run;
    const weft_profiler *profiler;
} background_job;

static void run_in_background(void *data) {
    const background_job *job = data;
    group_run_job(job->run, 0, job->profiler);
}

/* Runs a group as one job, and waits for it. While an exclusive system runs, the world is as open as it is to the host.
 */
static inline void run_unshared(scheduler *s, group_run *run, weft_executor executor) {
    world_state *state = s->app.state;
    if (run->group->exclusive) {
        store_flush(&state->store);
        state->read_only = false;
        s->exclusive = run->running[0];
        s->app.acting = (named_actor){WEFT_ACTOR_SYSTEM, &s->exclusive->body->label};
    }
    if (executor == WEFT_EXECUTOR_BACKGROUND && !run->group->main_thread && s->background) {
        background_thread_post(s->background, run_in_background, &(background_job){run, s->profiler});
        background_thread_wait(s->background);
    } else {
        group_run_job(run, 0, s->profiler);
    }
    if (run->group->exclusive) {
        s->exclusive = NULL;
        state->read_only = true;
        state_take_host_writes(state);
        store_rank_tables(&state->store);
    }
    group_end(run);
    if (s->observer.after) {
        s->observer.after(s->observer.user, (const weft_system *)run->running[0]->body);
    }
    app_tell_acted(&s->app, (named_actor){WEFT_ACTOR_SYSTEM, &run->running[0]->body->label});
}

/* Returns the nanoseconds of work that the wave had, as last measured. If threads may share it, its heavy groups are
 * timed even when the schedule is not. */
static inline uint64_t run_wave(scheduler *s, const schedule_plan *plan, wave w, const weft_time *time, bool parallel,
                                bool timed) {
    for (size_t i = 0; i < w.count; i++) {
        wave_run(w, i)->group = &w.groups[i];
        group_begin(wave_run(w, i), s->systems, plan->nodes, time);
    }
    bool shared = parallel && wave_is_worth_sharing(s, w) && wave_share(s, w);
    uint64_t total = 0;
    for (size_t i = 0; i < w.count; i++) {
        group_run *run = wave_run(w, i);
        if (run->running_count != 0 && !shared) {
            bool measured = timed || (parallel && is_heavy(s, run));
            uint64_t start = measured ? clock_ns() : 0;
            run_unshared(s, run, plan->executor);
            if (measured) {
                note_cost(run, clock_ns() - start);
            }
        }
        total += run->running_count != 0 ? run->last_cost : 0;
    }
    return total;
}

static run_order choose_order(const scheduler *s, const schedule_plan *plan) {
    if (s->one_by_one || s->observer.after || s->app.acted) {
        return ORDER_ONE_BY_ONE;
    }
    bool may_share = s->threads > 1 && (!s->among_others || spans_blocks(s->app.state));
    return may_share && plan->executor == WEFT_EXECUTOR_PARALLEL ? ORDER_PARALLEL : ORDER_SERIAL;
}

static WEFT_NOINLINE void run_waves(scheduler *s, schedule_instance *schedule, const weft_time *time, run_order order,
                                    bool timed) {
    const group_list *groups = &schedule->plan->orders[order];
    bool parallel = order == ORDER_PARALLEL;
    uint64_t total = 0;
    for (size_t first = 0, end = 1; first < groups->count; first = end++) {
        while (end < groups->count && groups->items[end].wave == groups->items[first].wave) {
            end++;
        }
        total += run_wave(s, schedule->plan, (wave){groups->items + first, end - first, schedule->runs}, time, parallel,
                          timed);
    }
    if (timed) {
        schedule->untimed_runs = (uint32_t)min_size((size_t)(s->min_handoff_ns / (total + 2)), MAX_UNTIMED_RUNS);
        schedule->untimed_below = 2 * s->app.state->store.entities.alive + BLOCK_ROWS;
        schedule->light = true;
        for (size_t i = 0; i < groups->count; i++) {
            schedule->light = schedule->light && !is_heavy(s, &schedule->runs[groups->items[i].first_node]);
        }
    }
}

static WEFT_NOINLINE void run_alone(scheduler *s, schedule_instance *schedule, const system_group *group,
                                    const weft_time *time) {
    run_wave(s, schedule->plan, (wave){group, 1, schedule->runs}, time, false, false);
}

/* A small world that shares no work has no use for waves or tiles, and their upkeep would be most of its frame. */
static inline void run_in_turn(scheduler *s, schedule_instance *schedule, const weft_time *time) {
    for (const system_turn *turn = schedule->turns, *end = turn + schedule->plan->node_count; turn != end; turn++) {
        const bound_body *b = turn->body;
        if (!WEFT_LIKELY(b && turn->state->enabled && !turn->state->interval_set)) {
            run_alone(s, schedule, turn->group, time);
            continue;
        }
        turn->system->decision = DECISION_RUN;
        turn->system->dt = time->dt;
        turn->system->counters->runs++;
        *b->only_time = *time;
        if (b->each) {
            drive_small_system(turn->group, b);
        } else {
            b->body->run(b->ctx);
        }
    }
}

static inline void run_schedules_systems(scheduler *s, schedule_instance *schedule, const weft_time *time) {
    const world_state *state = s->app.state;
    run_order order = choose_order(s, schedule->plan);
    bool unshared = order == ORDER_SERIAL;
    bool timed = false;
    if (order == ORDER_PARALLEL) {
        timed = schedule->untimed_runs == 0 || state->store.entities.alive > schedule->untimed_below;
        schedule->untimed_runs -= !timed;
        unshared = !timed && schedule->light;
    }
    if (unshared && !spans_blocks(state) && !s->profiler && schedule->plan->executor != WEFT_EXECUTOR_BACKGROUND) {
        run_in_turn(s, schedule, time);
    } else {
        run_waves(s, schedule, time, order, timed);
    }
}

/* All events are staged before any command is applied, so those that hooks emit come after those of the systems. */
static WEFT_NOINLINE void commit_schedule(scheduler *s, const schedule_plan *plan) {
    if (plan->committers.count != 0) {
        zone_begin(s->profiler, "commit");
        store_flush(&s->app.state->store);
        for (size_t i = 0; plan->emits && i < plan->committers.count; i++) {
            body_stage_events(&s->app.bodies[plan->committers.items[i]]);
        }
        for (size_t i = 0; i < plan->committers.count; i++) {
            bound_body *b = &s->app.bodies[plan->committers.items[i]];
            s->app.acting = (named_actor){WEFT_ACTOR_COMMIT, &b->body->label};
            body_commit(b);
            app_tell_acted(&s->app, s->app.acting);
        }
        state_take_host_writes(s->app.state); /* queued calls may have written through pointers */
        zone_end(s->profiler, "commit");
    }
    s->app.acting = (named_actor){WEFT_ACTOR_COMMIT, NULL};
    if (!host_queue_is_empty(s->app.commit)) { /* an exclusive system or a command has added to it */
        host_queue_apply(s->app.commit);
        state_take_host_writes(s->app.state);
    }
    commit_links(s->app.commit, !s->active->outer);
    event_bus_publish(&s->app.state->events, WEFT_VISIBLE_NEXT_SCHEDULE);
    if (s->observer.after) {
        s->observer.after(s->observer.user, NULL);
    }
    app_tell_acted(&s->app, s->app.acting);
}

static inline bool commit_has_work(const scheduler *s, const schedule_plan *plan) {
    const world_state *state = s->app.state;
    bool found = plan->emits || s->profiler || s->observer.after || s->app.acted || s->app.commit->links ||
                 state->events.staging || state->store.entities.grown || state->store.entities.reserved != 0 ||
                 !host_queue_is_empty(s->app.commit);
    for (size_t i = 0; !found && i < plan->committers.count; i++) {
        const bound_body *b = &s->app.bodies[plan->committers.items[i]];
        found = b->jobs_used != 1 || !queue_is_empty(&b->jobs.items[0]->commands);
    }
    return found;
}

WEFT_INLINE void run_and_commit(scheduler *s, schedule_instance *schedule, const weft_time *time) {
    world_state *state = s->app.state;
    active_schedule active = {schedule->plan, s->active};
    bound_body *caller = s->exclusive;
    named_actor outer = s->app.acting;
    s->active = &active;
    s->exclusive = NULL;
    s->app.now = *time;
    s->app.schedule = schedule->plan->schedule;
    state_take_host_writes(state);
    store_rank_tables(&state->store);
    if (caller) {
        body_suspend(caller);
    }
    if (caller || s->changing_state) { /* which has made changes of its own */
        app_tell_acted(&s->app, outer);
    }
    state->read_only = true;
    run_schedules_systems(s, schedule, time);
    state->read_only = false;
    if (commit_has_work(s, schedule->plan)) {
        commit_schedule(s, schedule->plan);
    }
    if (caller) {
        body_resume(caller);
    }
    if (!active.outer) {
        state_reclaim_after_commit(state);
    }
    s->exclusive = caller;
    s->app.schedule = active.outer ? active.outer->plan->schedule : NULL;
    s->active = active.outer;
    if (s->app.commit->context.state_requested) {
        s->apply_requests(s, time);
        app_tell_acted(&s->app, s->app.acting);
    }
    s->app.acting = outer;
}

/* A system that is run by itself has no schedule to name. */
static void run_schedules(scheduler *s, schedule_instance *const *schedules, size_t count, const weft_time *time) {
    for (; count != 0; count--, schedules++) {
        const weft_schedule *named = s->profiler ? (*schedules)->plan->schedule : NULL;
        if (named) {
            zone_begin(s->profiler, named->label.name);
        }
        run_and_commit(s, *schedules, time);
        if (named) {
            zone_end(s->profiler, named->label.name);
        }
    }
}

void scheduler_run(scheduler *s, const schedule_plan *schedule, const weft_time *time) {
    run_schedules(s, &(schedule_instance *){&s->schedules[schedule->index]}, 1, time);
}

static WEFT_NOINLINE void run_phase_on_trial(scheduler *s, weft_phase phase, const weft_time *time) {
    uint64_t start = clock_ns();
    uint64_t alone_ns = sharing_trial_alone_ns(&s->trials[phase]);
    s->alone_until = alone_ns != 0 ? start + alone_ns : 0;
    bool began = thread_pool_begin_series(s->app.pool, s->alone_until);
    run_schedules(s, s->phases[phase], s->app.plan->phases[phase].count, time);
    s->alone_until = 0;
    if (began) {
        thread_pool_end_series(s->app.pool);
        sharing_trial_note_run(&s->trials[phase], clock_ns() - start);
    }
}

void scheduler_run_phase(scheduler *s, weft_phase phase, const weft_time *time) {
    if (s->app.plan->phases[phase].count == 0) {
        return;
    }
    if (s->trials && spans_blocks(s->app.state) && !s->among_others) {
        run_phase_on_trial(s, phase, time);
    } else {
        run_schedules(s, s->phases[phase], s->app.plan->phases[phase].count, time);
    }
}

/* The system runs as a schedule of its own, which is put together here. */
void scheduler_run_system(scheduler *s, const system_plan *system, const weft_time *time) {
    schedule_node node = {.system = system, .forced = true};
    system_group group = group_of_one(system->system, 0);
    size_t body = system->body->index;
    schedule_plan plan = {
        .executor = WEFT_EXECUTOR_CALLER, .nodes = &node, .node_count = 1, .committers = {&body, 1, 1}};
    plan.emits = system->body->emits;
    plan.orders[ORDER_ONE_BY_ONE] = plan.orders[ORDER_SERIAL] = (group_list){&group, 1, 1};
    group_run run = {.running = &(bound_body *){NULL}};
    schedule_instance schedule = {&plan, &(system_turn){.group = &group}, .runs = &run};
    run_schedules(s, &(schedule_instance *){&schedule}, 1, time);
}

bool scheduler_is_running(const scheduler *s, const system_plan *system) {
    for (const active_schedule *active = s->active; active; active = active->outer) {
        for (size_t i = 0; i < active->plan->node_count; i++) {
            if (active->plan->nodes[i].system == system) {
                return true;
            }
        }
    }
    return false;
}

static void do_nothing(void *data, size_t index) {
    (void)data, (void)index;
}

void scheduler_start_threads(scheduler *s) {
    if (s->app.plan->splits_rows && spans_blocks(s->app.state)) {
        thread_pool_for(s->app.pool, s->threads, do_nothing, NULL, NULL);
    }
}

/* ---- Readers that sit a frame out ---- */

/* A bit for each phase in which a system can still run. */
static uint32_t remaining_phases(const scheduler *s, const system_plan *system) {
    uint32_t phases = 0;
    for (size_t i = 0; i < system->nodes.count; i++) {
        const schedule_node *node = system->nodes.items[i];
        if (system_switched_on(s->systems, node) &&
            !(node->phase == WEFT_PHASE_STARTUP && s->app.state->clock->started)) {
            phases |= 1U << node->phase;
        }
    }
    return phases;
}

void scheduler_begin_frame(scheduler *s) {
    for (size_t i = 0; i < s->app.plan->readers.count; i++) {
        system_instance *reader = &s->systems[s->app.plan->readers.items[i]->index];
        reader->runs_before_frame = reader->counters->runs;
        reader->decision = DECISION_SKIP;
    }
}

/* A reader in a fixed schedule loses events only in its own turns, so that the frame rate cannot decide which. While
 * the clock stands still it has no turns, and then the frames must keep its backlog in bounds. */
void scheduler_end_frame(scheduler *s, bool time_passed) {
    for (size_t i = 0; i < s->app.plan->readers.count; i++) {
        const system_plan *plan = s->app.plan->readers.items[i];
        const system_instance *reader = &s->systems[plan->index];
        if (reader->counters->runs != reader->runs_before_frame) {
            continue;
        }
        uint32_t phases = remaining_phases(s, plan);
        bool fixed = (phases & 1U << WEFT_PHASE_FIXED) != 0;
        if (phases == 0) {
            body_skip_events(reader->body, BACKLOG_NONE);
        } else if (!fixed || !time_passed) {
            bool waits_for_time = fixed || reader->decision == DECISION_WAIT;
            body_skip_events(reader->body, waits_for_time ? BACKLOG_WITH_LIFECYCLE : BACKLOG_LIMITED);
        }
    }
}
