/* A world's counters, and attaching a profiler to it. */
#include "../schedule/body_run.h"
#include "world.h"

weft_world_stats weft_world_get_stats(const weft_world *world) {
    if (!world_is_outside_view(world, __func__)) {
        return (weft_world_stats){0};
    }
    weft_world_stats stats = {.tables = world->state.store.ordered.count, .dropped_seconds = world->dropped_seconds};
    for (size_t i = 0; world->scheduler && i < world->app->bodies.count; i++) {
        stats.missed_events += body_missed_events(&world->scheduler->app.bodies[i]);
        stats.ignored_commands += world->scheduler->app.counters[i].ignored;
    }
    return stats;
}

weft_system_stats weft_system_get_stats(const weft_world *world, const weft_system *system) {
    const system_plan *plan = system ? world_planned(world, system) : NULL;
    if (!plan || !world->scheduler || !world_is_outside_view(world, __func__)) {
        return (weft_system_stats){0};
    }
    const system_instance *instance = &world->scheduler->systems[plan->index];
    const bound_body *b = instance->body;
    uint64_t ns = 0;
    for (size_t i = 0; i < b->jobs.count; i++) {
        ns += b->jobs.items[i]->ns;
    }
    return (weft_system_stats){instance->counters->runs, instance->counters->ignored, body_missed_events(b),
                               (double)ns / 1e9};
}

/* Sub-apps take part in their main world's profile. */
static weft_status attach_profiler(weft_world *world, const char *function, const weft_profiler *profiler) {
    if (!world_enter_idle(world, function)) {
        return WEFT_MISTAKE;
    }
    world_wait_for_subapps(world);
    world->profiler = profiler ? *profiler : (weft_profiler){0};
    world->profiled = true;
    world->scheduler->profiler = profiler ? &world->profiler : NULL;
    for (size_t i = 0; i < world->subapps.count; i++) {
        world->subapps.items[i]->scheduler->profiler = world->scheduler->profiler;
    }
    return WEFT_OK;
}

weft_status weft_profile_start(weft_world *world, const weft_profiler *profiler) {
    return attach_profiler(world, __func__, profiler ? profiler : &(weft_profiler){0});
}

weft_status weft_profile_stop(weft_world *world) {
    return attach_profiler(world, __func__, NULL);
}

const weft_profiler *weft_profile_current(const weft_world *world) {
    return world->scheduler ? world->scheduler->profiler : NULL;
}
