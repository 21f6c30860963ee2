#include "frames.h"

#include "../index/spatial_index.h"
#include "../schedule/transitions.h"
#include "subscriptions.h"
#include "weft/private/partition.h"

#include <float.h>

/* Whether a world has finished a frame or a fixed step. Its first keeps the events that came before it as `recent`. */
static bool has_advanced(const weft_world *world) {
    return world->state.clock->frame != 0 || world->state.clock->tick != 0;
}

/* A change of state that was queued follows the other commands, as in a commit. */
void world_flush(weft_world *world) {
    committer *c = &world->commit;
    if (host_queue_is_empty(c)) {
        return;
    }
    bool told = observe_is_due(world);
    if (told) {
        observers_begin_flush(world);
    }
    world->depth++;
    host_queue_apply(c);
    world->depth--;
    if (c->context.state_requested && !c->in_hook_round && c->host_flushes == 0) {
        c->host_requeued = true;
        if (world->state.clock->started && world->announced) {
            world_change_states(world);
        } else {
            transitions_choose_requested(world->scheduler);
        }
    }
    observe_end(world, told, WEFT_OK);
}

/* Starts a call that runs bodies. With `retire`, it drops the events that have had their time. */
static void open_run(weft_world *world, bool retire) {
    column_memory *blocks = &world->state.store.blocks;
    world->depth++;
    if (blocks->outgrown || atomic_load_explicit(&blocks->borrowed, memory_order_relaxed)) {
        column_memory_reclaim(blocks);
    }
    if (retire) {
        event_bus_retire(&world->state.events);
    }
    if (world->state.events.first_async && !world->inboxes_shut) {
        observers_receive(world);
    }
    event_bus_publish(&world->state.events, WEFT_VISIBLE_NEXT_FRAME);
    scheduler_begin_frame(world->scheduler);
}

/* `frame` says that the run ages the events as a frame does, and `dt` how much time it took. */
static void close_run(weft_world *world, bool frame, float dt) {
    commit_links(&world->commit, true); /* there may have been no schedule to commit */
    event_bus_publish(&world->state.events, WEFT_VISIBLE_NEXT_FRAME);
    if (frame) {
        scheduler_end_frame(world->scheduler, dt > 0);
    }
    world_refresh_time(world);
    observe_end(world, world->observers.in_call && !world->dry_run, WEFT_OK); /* subscribers count as the host */
    if (world->subscriptions.count != 0 && !world->dry_run && !world->observers.replaying) {
        subscriptions_notify(world);
        world_flush(world);
    }
    world->depth--;
}

static void run_once(weft_world *world, weft_phase phase, bool *done) {
    weft_time time = weft_world_time(world);
    time.dt = 0;
    observe_begin(world, phase == WEFT_PHASE_STARTUP ? &(weft_call){"start", .count = 1} : NULL);
    open_run(world, false);
    scheduler_run_phase(world->scheduler, phase, &time);
    *done = true;
    if (phase == WEFT_PHASE_STARTUP) {
        transitions_enter_first(world->scheduler, &time);
    }
    close_run(world, false, 0);
}

/* The order of rows is state, so with fixed schedules it must not depend on how their steps fall into frames. */
static void sort_rows_if_due(weft_world *world, uint64_t steps) {
    indexes_sort_rows(&world->indexes, &world->app->indexes, world->scheduler->app.pool, steps);
}

static weft_time fixed_step_time(const weft_world *world) {
    const world_clock *clock = world->state.clock;
    float dt = world->config.fixed_dt;
    return (weft_time){dt, 0, (double)(clock->tick + 1) * (double)dt, clock->frame, clock->tick};
}

static void run_fixed_step(weft_world *world) {
    world_clock *clock = world->state.clock;
    if (world->app->phases[WEFT_PHASE_FIXED].count != 0) {
        sort_rows_if_due(world, clock->tick);
        weft_time time = fixed_step_time(world);
        scheduler_run_phase(world->scheduler, WEFT_PHASE_FIXED, &time);
    }
    clock->tick++;
}

/* Takes the frame's fixed steps out of the time that is owed. Whole steps beyond the cap are dropped. */
static uint32_t take_fixed_steps(weft_world *world) {
    world_clock *clock = world->state.clock;
    double period = (double)world->config.fixed_dt;
    double due = take_periods(&clock->owed, period);
    double most = (double)world->config.max_fixed_steps;
    if (due > most) {
        world->dropped_seconds += (due - most) * period;
        due = most;
    }
    return (uint32_t)due;
}

static void run_phase(weft_world *world, weft_phase phase, const weft_time *time) {
    scheduler_run_phase(world->scheduler, phase, time);
    event_bus_publish(&world->state.events, WEFT_VISIBLE_NEXT_PHASE);
    if (world->app->phases[WEFT_PHASE_END].count != 0) {
        scheduler_run_phase(world->scheduler, WEFT_PHASE_END, time);
        event_bus_publish(&world->state.events, WEFT_VISIBLE_NEXT_PHASE);
    }
}

/* A frame opens with the extraction, which only a sub-app has. */
static void open_frame(weft_world *world, float dt) {
    world_clock *clock = world->state.clock;
    clock->dt = dt;
    clock->elapsed += (double)dt;
    clock->owed += (double)dt;
    world->steps_due = take_fixed_steps(world);
    open_run(world, has_advanced(world));
    if (world->main) {
        weft_time time = weft_world_time(world);
        state_take_host_writes(&world->main->state);
        world->main->state.read_only = true;
        scheduler_run_phase(world->scheduler, WEFT_PHASE_EXTRACT, &time);
        world->main->state.read_only = false;
    }
}

static void finish_frame(weft_world *world) {
    weft_time time = weft_world_time(world);
    if (world->app->phases[WEFT_PHASE_FIXED].count == 0) {
        sort_rows_if_due(world, time.frame);
    }
    run_phase(world, WEFT_PHASE_PRE, &time);
    for (uint32_t i = 0; i < world->steps_due; i++) {
        run_fixed_step(world);
    }
    time.tick = world->state.clock->tick;
    run_phase(world, WEFT_PHASE_UPDATE, &time);
    run_phase(world, WEFT_PHASE_POST, &time);
    world->state.clock->frame++;
    close_run(world, true, time.dt);
}

static void finish_subapp_frame(void *data) {
    weft_world *subapp = data;
    finish_frame(subapp);
    subapp->outcome = world_leave(subapp, WEFT_OK);
}

/* Passes on what a sub-app has to tell: a failure, and a request to exit. */
static void collect_outcome(weft_world *subapp) {
    weft_world *world = subapp->main;
    if (subapp->overlap) {
        background_thread_wait(subapp->overlap);
    }
    if (subapp->outcome != WEFT_OK) {
        world->commit.fault =
            report_error(&world->report, subapp->outcome, "in the sub-app '%s': %s", subapp->app->app->name,
                         subapp->outcome == WEFT_NO_MEMORY ? "no memory" : subapp->report.message);
        subapp->outcome = WEFT_OK;
    }
    if (subapp->commit.context.exit_requested) {
        command_apply(&world->commit.context,
                      &(command){WEFT_COMMAND_EXIT, .values = &subapp->commit.context.exit_code});
    }
}

static void update_subapps(weft_world *world, float dt) {
    world->depth++;
    for (size_t i = 0; i < world->subapps.count; i++) {
        weft_world *subapp = world->subapps.items[i];
        collect_outcome(subapp);
        world_enter_quietly(subapp, "weft_update");
        world_flush(subapp);
        open_frame(subapp, dt);
        if (subapp->overlap) {
            background_thread_post(subapp->overlap, finish_subapp_frame, subapp);
        } else {
            finish_subapp_frame(subapp);
        }
        if (!subapp->app->app->overlap) {
            collect_outcome(subapp);
        }
    }
    world->depth--;
}

/* Runs the startup or the cleanup schedules of the world and its sub-apps, unless they have run. */
static void run_in_every_app(weft_world *world, weft_phase phase) {
    for (size_t i = 0; i <= world->subapps.count; i++) {
        weft_world *app = i == 0 ? world : world->subapps.items[i - 1];
        if (i != 0) {
            collect_outcome(app);
            world_enter_quietly(app, "weft_start");
            world_flush(app);
        }
        world_clock *clock = app->state.clock;
        if (phase == WEFT_PHASE_STARTUP) {
            clock->stopped = false; /* a state that was saved after its stop plays on */
        }
        bool *done = phase == WEFT_PHASE_STARTUP ? &clock->started : &clock->stopped;
        if (!*done && (phase == WEFT_PHASE_STARTUP || clock->started)) {
            run_once(app, phase, done);
        }
        if (i != 0) {
            app->outcome = world_leave(app, WEFT_OK);
            collect_outcome(app);
        }
    }
    world->started_here = true;
}

static bool enter_main_world(weft_world *world, const char *function, bool stopping) {
    if (!world_enter_idle(world, function)) {
        return false;
    }
    if (world->main || (world->stopped_here && !stopping)) {
        report_mistake(&world->report, "%s: %s", function,
                       world->main ? "a sub-app follows its main world" : "the world has been stopped");
        return false;
    }
    world_flush(world);
    return true;
}

static bool enter_started(weft_world *world, const char *function) {
    if (!enter_main_world(world, function, false)) {
        return false;
    }
    if (!world->state.clock->started || world->state.clock->stopped || !world->started_here) {
        run_in_every_app(world, WEFT_PHASE_STARTUP);
        scheduler_start_threads(world->scheduler);
    }
    return true;
}

weft_status weft_start(weft_world *world) {
    return enter_started(world, __func__) ? world_leave(world, WEFT_OK) : WEFT_MISTAKE;
}

static bool is_duration(float seconds) {
    return seconds >= 0 && seconds <= FLT_MAX;
}

static weft_status refuse_dt(weft_world *world, const char *function, float dt) {
    return report_error(&world->report, WEFT_BAD_VALUE, "%s: dt is %g, but must be finite and not negative", function,
                        (double)dt);
}

/* Runs a frame of `*dt`, or one fixed step for NULL. */
static inline weft_status run_frame(weft_world *world, const float *dt) {
    if (world->run_twice) {
        weft_status status = world_leave(world, WEFT_OK);
        return status == WEFT_OK ? world->run_twice(world, dt) : status;
    }
    if (!dt) {
        open_run(world, has_advanced(world));
        run_fixed_step(world);
        close_run(world, true, world->config.fixed_dt);
        return world_leave(world, WEFT_OK);
    }
    open_frame(world, *dt);
    finish_frame(world);
    if (world->subapps.count != 0 && !world->dry_run) {
        update_subapps(world, *dt);
    }
    return world_leave(world, WEFT_OK);
}

static weft_status advance(weft_world *world, const char *function, const float *dt) {
    if (!enter_started(world, function)) {
        return WEFT_MISTAKE;
    }
    bool told = observe_is_due(world);
    if (told) {
        observers_begin(
            world, &(weft_call){dt ? "update" : "step", .type = dt ? &weft_f32_type : NULL, .values = dt, .count = 1});
    }
    weft_status status = run_frame(world, dt);
    if (told) {
        observers_advance(world, status);
    }
    return status;
}

weft_status weft_update(weft_world *world, float dt) {
    return is_duration(dt) ? advance(world, __func__, &dt) : refuse_dt(world, __func__, dt);
}

weft_status weft_step(weft_world *world) {
    return advance(world, __func__, NULL);
}

/* ---- A fixed step in parts, between which nothing is running ---- */

static weft_status leave_step_part(weft_world *world) {
    return world_leave(world, atomic_exchange(&world->report.mistaken, false) ? WEFT_MISTAKE : WEFT_OK);
}

weft_status weft_step_begin(weft_world *world) {
    atomic_store(&world->report.mistaken, false);
    if (!enter_started(world, "weft_regions_step")) {
        return WEFT_MISTAKE;
    }
    observe_change(world);
    open_run(world, has_advanced(world));
    state_take_host_writes(&world->state);
    sort_rows_if_due(world, world->state.clock->tick);
    world->depth--;
    return leave_step_part(world);
}

weft_status weft_step_stage(weft_world *world, const weft_stage *stage, double reach) {
    weft_time time = fixed_step_time(world);
    world_enter(world, __func__);
    world->depth++;
    indexes_set_reach(&world->indexes, reach);
    scheduler_run(world->scheduler, world_planned(world, stage->schedule), &time);
    indexes_set_reach(&world->indexes, 0);
    world->depth--;
    return leave_step_part(world);
}

weft_status weft_step_end(weft_world *world) {
    world_enter(world, __func__);
    world->depth++;
    world->state.clock->tick++;
    close_run(world, true, world->config.fixed_dt);
    return leave_step_part(world);
}

/* ---- Other runs ---- */

weft_status weft_stop(weft_world *world) {
    if (!enter_main_world(world, __func__, true)) {
        return WEFT_MISTAKE;
    }
    if (world->state.clock->started) {
        run_in_every_app(world, WEFT_PHASE_CLEANUP);
        world->stopped_here = true;
    }
    return world_leave(world, WEFT_OK);
}

static weft_status refuse_running(weft_world *world, const char *function, const system_plan *system) {
    return report_mistake(&world->report, "%s: the system '%s' is part of a run that is still under way", function,
                          system->system->body.label.name);
}

/* Runs a schedule or else a system: inside an exclusive system as part of its frame, and from the host as a call of its
 * own. For a world that has never had a frame, such calls are what ages its events. */
static weft_status run_by_call(weft_world *world, const schedule_plan *schedule, const system_plan *system,
                               weft_time time) {
    scheduler *s = world->scheduler;
    bool outermost = world->depth == 0;
    bool frame = !has_advanced(world);
    weft_time outer_time = s->app.now;
    world_flush(world);
    weft_call call = schedule ? (weft_call){"run_schedule", &schedule->schedule->label, .count = 1}
                              : (weft_call){"run_system", &system->system->body.label, .type = &weft_f32_type,
                                            .values = &time.dt, .count = 1};
    bool told = observe_begin(world, outermost ? &call : NULL);
    if (outermost) {
        open_run(world, frame);
    }
    if (schedule) {
        scheduler_run(s, schedule, &time);
    } else {
        scheduler_run_system(s, system, &time);
    }
    s->app.now = outer_time;
    if (outermost) {
        close_run(world, frame, 0);
    }
    return observe_end(world, told, world_leave(world, WEFT_OK));
}

void world_change_states(weft_world *world) {
    bool outermost = world->depth == 0;
    weft_time time = outermost ? weft_world_time(world) : world->scheduler->app.now;
    if (outermost) {
        open_run(world, false);
    }
    transitions_apply(world->scheduler, &time);
    if (outermost) {
        close_run(world, false, 0);
    }
}

static bool enter_by_call(weft_world *world, const char *function) {
    return world->commit.in_hook_round ? world_enter_idle(world, function) : world_enter_quietly(world, function);
}

weft_status weft_schedule_run(weft_world *world, const weft_schedule *schedule) {
    if (!schedule) {
        return WEFT_NOT_FOUND;
    }
    const schedule_plan *plan = world_planned(world, schedule);
    if (!plan || !enter_by_call(world, __func__)) {
        return WEFT_MISTAKE;
    }
    for (size_t i = 0; i < plan->node_count; i++) {
        if (scheduler_is_running(world->scheduler, plan->nodes[i].system)) {
            return refuse_running(world, __func__, plan->nodes[i].system);
        }
    }
    weft_time time = world->depth != 0 ? world->scheduler->app.now : weft_world_time(world);
    if (schedule->phase == WEFT_PHASE_FIXED) {
        time.dt = world->config.fixed_dt;
    }
    return run_by_call(world, plan, NULL, time);
}

weft_status weft_system_run(weft_world *world, const weft_system *system, float dt) {
    if (!system || !is_duration(dt)) {
        return system ? refuse_dt(world, __func__, dt) : WEFT_NOT_FOUND;
    }
    const system_plan *plan = world_planned(world, system);
    if (!plan || !enter_by_call(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (scheduler_is_running(world->scheduler, plan)) {
        return refuse_running(world, __func__, plan);
    }
    weft_time time = weft_world_time(world);
    time.dt = dt;
    return run_by_call(world, NULL, plan, time);
}
