/* The life of a world: start, frames and fixed steps, stop. Sub-apps follow their main world through each. */
#include "../storage/changes.h"
#include "world.h"

#include <float.h>

weft_time weft_world_time(const weft_world *world) {
    const world_clock *clock = world->realm.clock;
    float alpha = (float)(clock->owed / (double)world->config.fixed_dt);
    return (weft_time){clock->dt, alpha < 1 ? alpha : 1, clock->elapsed, clock->frame, clock->tick};
}

/* Whether a world has finished a frame or a fixed step. Its first keeps the events that came before it as `recent`. */
static bool has_moved(const weft_world *world) {
    return world->realm.clock->frame != 0 || world->realm.clock->tick != 0;
}

/* Starts a call that runs bodies. With `retire`, it drops the events that have had their time. */
static void open_run(weft_world *world, bool retire) {
    realm *r = &world->realm;
    world->depth++;
    if (r->store.blocks.outgrown || atomic_load_explicit(&r->store.blocks.lent, memory_order_relaxed)) {
        depot_clear(&r->store.blocks);
    }
    for (size_t i = 0; i < r->channels.count; i++) {
        channel *ch = r->channels.items[i];
        if (retire) {
            channel_retire(r->mem, ch);
        }
        if (ch->event->async && !world->inboxes_shut) {
            channel_receive(r->mem, ch);
            r->staging = true;
        }
    }
    realm_publish(r, WEFT_VISIBLE_NEXT_FRAME);
    scheduler_begin_frame(&world->scheduler);
}

static void close_run(weft_world *world, bool frame) {
    realm_publish(&world->realm, WEFT_VISIBLE_NEXT_FRAME);
    if (frame) {
        scheduler_end_frame(&world->scheduler);
    }
    world->realm.now = weft_world_time(world);
    if (world->subscribers.count != 0 && !world->rehearsing) {
        subscribers_notify(world);
    }
    world->depth--;
}

static void run_once(weft_world *world, weft_phase phase, bool *done) {
    weft_time time = weft_world_time(world);
    time.dt = 0;
    open_run(world, false);
    scheduler_run_phase(&world->scheduler, phase, &time);
    *done = true;
    close_run(world, false);
}

static void run_fixed_step(weft_world *world) {
    world_clock *clock = world->realm.clock;
    float dt = world->config.fixed_dt;
    if (world->scheduler.phases[WEFT_PHASE_FIXED].count != 0) {
        weft_time time = {dt, 0, (double)(clock->tick + 1) * (double)dt, clock->frame, clock->tick};
        scheduler_run_phase(&world->scheduler, WEFT_PHASE_FIXED, &time);
    }
    clock->tick++;
}

/* Takes the frame's fixed steps out of the time that is owed. Whole steps beyond the cap are dropped. */
static uint32_t take_fixed_steps(weft_world *world) {
    world_clock *clock = world->realm.clock;
    double period = (double)world->config.fixed_dt;
    if (!period_reached(clock->owed, period)) {
        return 0;
    }
    double due = take_periods(&clock->owed, period);
    double most = (double)world->config.max_fixed_steps;
    world->dropped_seconds += due > most ? (due - most) * period : 0;
    return (uint32_t)(due > most ? most : due);
}

static void run_phase(weft_world *world, weft_phase phase, const weft_time *time) {
    scheduler_run_phase(&world->scheduler, phase, time);
    realm_publish(&world->realm, WEFT_VISIBLE_NEXT_PHASE);
    if (world->scheduler.phases[WEFT_PHASE_END].count != 0) {
        scheduler_run_phase(&world->scheduler, WEFT_PHASE_END, time);
        realm_publish(&world->realm, WEFT_VISIBLE_NEXT_PHASE);
    }
}

/* A frame opens with the extraction, which only a sub-app has. */
static void open_frame(weft_world *world, float dt) {
    world_clock *clock = world->realm.clock;
    clock->dt = dt;
    clock->elapsed += (double)dt;
    clock->owed += (double)dt;
    world->steps_due = take_fixed_steps(world);
    open_run(world, has_moved(world));
    if (world->main) {
        weft_time time = weft_world_time(world);
        changes_compare_exposed(&world->main->realm.store);
        world->main->realm.busy = true;
        scheduler_run_phase(&world->scheduler, WEFT_PHASE_EXTRACT, &time);
        world->main->realm.busy = false;
    }
}

static void finish_frame(weft_world *world) {
    weft_time time = weft_world_time(world);
    run_phase(world, WEFT_PHASE_PRE, &time);
    for (uint32_t i = 0; i < world->steps_due; i++) {
        run_fixed_step(world);
    }
    time.tick = world->realm.clock->tick;
    run_phase(world, WEFT_PHASE_UPDATE, &time);
    run_phase(world, WEFT_PHASE_POST, &time);
    world->realm.clock->frame++;
    close_run(world, true);
}

static void finish_subapp_frame(void *data) {
    weft_world *subapp = data;
    finish_frame(subapp);
    subapp->outcome = world_leave(subapp, WEFT_OK);
}

/* Passes on what a sub-app has to tell: a failure, and a request to exit. */
static void hear_from(weft_world *subapp) {
    weft_world *world = subapp->main;
    if (subapp->overlap) {
        background_thread_wait(subapp->overlap);
    }
    if (subapp->outcome != WEFT_OK) {
        world->realm.fault = report_error(&world->report, subapp->outcome, "in the sub-app '%s': %s", subapp->app->name,
                                          subapp->outcome == WEFT_NO_MEMORY ? "no memory" : subapp->report.message);
        subapp->outcome = WEFT_OK;
    }
    if (subapp->realm.exit_requested && !world->realm.exit_requested) {
        world->realm.exit_requested = true;
        world->realm.exit_code = subapp->realm.exit_code;
    }
}

void subapps_wait(weft_world *world) {
    for (size_t i = 0; i < world->subapps.count; i++) {
        if (world->subapps.items[i]->overlap) {
            background_thread_wait(world->subapps.items[i]->overlap);
        }
    }
}

static void update_subapps(weft_world *world, float dt) {
    world->depth++;
    for (size_t i = 0; i < world->subapps.count; i++) {
        weft_world *subapp = world->subapps.items[i];
        hear_from(subapp);
        world_enter(subapp, "weft_update");
        open_frame(subapp, dt);
        if (subapp->overlap) {
            background_thread_post(subapp->overlap, finish_subapp_frame, subapp);
        } else {
            finish_subapp_frame(subapp);
        }
        if (!subapp->app->overlap) {
            hear_from(subapp);
        }
    }
    world->depth--;
}

/* Runs the startup or the cleanup schedules of the world and its sub-apps, unless they have run. */
static void pass_milestone(weft_world *world, weft_phase phase) {
    for (size_t i = 0; i <= world->subapps.count; i++) {
        weft_world *app = i == 0 ? world : world->subapps.items[i - 1];
        if (i != 0) {
            hear_from(app);
            world_enter(app, "weft_start");
        }
        world_clock *clock = app->realm.clock;
        bool *done = phase == WEFT_PHASE_STARTUP ? &clock->started : &clock->stopped;
        if (!*done && (phase == WEFT_PHASE_STARTUP || clock->started)) {
            run_once(app, phase, done);
        }
        if (i != 0) {
            app->outcome = world_leave(app, WEFT_OK);
            hear_from(app);
        }
    }
    world->launched = true;
}

static bool enter_life(weft_world *world, const char *function, bool stopping) {
    if (!world_enter_idle(world, function)) {
        return false;
    }
    if (world->main || (world->realm.clock->stopped && !stopping)) {
        report_mistake(&world->report, "%s: %s", function,
                       world->main ? "a sub-app follows its main world" : "the world has been stopped");
        return false;
    }
    return true;
}

static bool enter_started(weft_world *world, const char *function) {
    if (!enter_life(world, function, false)) {
        return false;
    }
    if (!world->realm.clock->started || !world->launched) {
        pass_milestone(world, WEFT_PHASE_STARTUP);
        scheduler_start_threads(&world->scheduler);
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

weft_status weft_update(weft_world *world, float dt) {
    if (!is_duration(dt)) {
        return refuse_dt(world, __func__, dt);
    }
    if (!enter_started(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world->update_instead) {
        weft_status status = world_leave(world, WEFT_OK);
        return status == WEFT_OK ? world->update_instead(world, dt) : status;
    }
    open_frame(world, dt);
    finish_frame(world);
    if (world->subapps.count != 0 && !world->rehearsing) {
        update_subapps(world, dt);
    }
    return world_leave(world, WEFT_OK);
}

weft_status weft_step(weft_world *world) {
    if (!enter_started(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world->step_instead) {
        weft_status status = world_leave(world, WEFT_OK);
        return status == WEFT_OK ? world->step_instead(world) : status;
    }
    open_run(world, has_moved(world));
    run_fixed_step(world);
    close_run(world, true);
    return world_leave(world, WEFT_OK);
}

weft_status weft_stop(weft_world *world) {
    if (!enter_life(world, __func__, true)) {
        return WEFT_MISTAKE;
    }
    if (world->realm.clock->started) {
        pass_milestone(world, WEFT_PHASE_CLEANUP);
    }
    return world_leave(world, WEFT_OK);
}

/* Runs a schedule or else a unit: inside an exclusive system as part of its frame, from the host as a call of its own.
 * For a world that has never had a frame, such calls are what ages its events. */
static weft_status run_by_call(weft_world *world, const char *function, timetable *t, unit *u, weft_time time) {
    scheduler *s = &world->scheduler;
    for (size_t i = 0; i < (t ? t->seats.count : 1); i++) {
        const unit *wanted = t ? t->seats.items[i].unit : u;
        if (scheduler_engages(s, wanted)) {
            return report_mistake(&world->report, "%s: the system '%s' is part of a run that is still under way",
                                  function, wanted->system->body.label.name);
        }
    }
    bool outermost = world->depth == 0;
    bool frame = !has_moved(world);
    weft_time outer_time = world->realm.now;
    if (outermost) {
        open_run(world, frame);
    }
    if (t) {
        scheduler_run(s, t, &time);
    } else {
        scheduler_run_unit(s, u, &time);
    }
    world->realm.now = outer_time;
    if (outermost) {
        close_run(world, frame);
    }
    return world_leave(world, WEFT_OK);
}

static bool enter_by_call(weft_world *world, const char *function) {
    return world->realm.in_hook_round ? world_enter_idle(world, function) : world_enter(world, function);
}

weft_status weft_schedule_run(weft_world *world, const weft_schedule *schedule) {
    if (!schedule) {
        return WEFT_NOT_FOUND;
    }
    timetable *t = world_find(world, &world->scheduler.known, schedule);
    if (!t || !enter_by_call(world, __func__)) {
        return WEFT_MISTAKE;
    }
    weft_time time = world->depth != 0 ? world->realm.now : weft_world_time(world);
    time.dt = schedule->phase == WEFT_PHASE_FIXED ? world->config.fixed_dt : time.dt;
    return run_by_call(world, __func__, t, NULL, time);
}

weft_status weft_system_run(weft_world *world, const weft_system *system, float dt) {
    if (!system || !is_duration(dt)) {
        return system ? refuse_dt(world, __func__, dt) : WEFT_NOT_FOUND;
    }
    unit *u = world_find(world, &world->scheduler.known, system);
    if (!u || !enter_by_call(world, __func__)) {
        return WEFT_MISTAKE;
    }
    weft_time time = weft_world_time(world);
    time.dt = dt;
    return run_by_call(world, __func__, NULL, u, time);
}
