#include "replace.h"

static bool replacing_runs_hooks(const weft_world *world, load_cause cause) {
    return world->scheduler && (cause == CAUSE_RESET ? world->app->hooks.count != 0 : world->app->has_load_hooks);
}

void world_load_values(weft_world *world, load_cause cause) {
    if (replacing_runs_hooks(world, cause)) {
        hooks_load(&world->scheduler->app, world->plan->schema, cause);
    }
}

/* Only the `remove` hooks of a reset can queue commands, and those would apply to the state that goes. */
void world_unload_values(weft_world *world, load_cause cause) {
    if (replacing_runs_hooks(world, cause)) {
        hooks_unload(&world->scheduler->app, world->plan->schema, cause);
    }
    if (cause == CAUSE_RESET) {
        commit_discard_hooks(&world->commit);
    }
}

static bool replace_with_hooks(weft_world *world, const world_state *from, prepared_copy *prepared, load_cause cause) {
    if (!prepared && !replacing_runs_hooks(world, cause)) {
        return state_copy(&world->state, from, NULL);
    }
    prepared_copy own;
    if (!prepared && !state_copy_prepare(&own, &world->state, from, true)) {
        return false;
    }
    world_unload_values(world, cause);
    if (state_copy_finish(prepared ? prepared : &own, &world->state, from)) {
        return true;
    }
    world_load_values(world, cause); /* a transaction has trimmed away the room for its way back, so its state stays */
    return false;
}

bool world_replace_state(weft_world *world, const world_state *from, prepared_copy *prepared, load_cause cause) {
    observe_change(world);
    bool replaced = replace_with_hooks(world, from, prepared, cause);
    if (replaced) {
        host_queue_forget(&world->commit);
        observers_recount(world);
    }
    return replaced;
}

weft_status weft_world_reset(weft_world *world) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    world_settle(world);
    weft_world *fresh = world_create_bare(world->plan, world->app, &world->config);
    bool ok = fresh && world_replace_state(world, &fresh->state, NULL, CAUSE_RESET);
    if (fresh) {
        world_free_bare(fresh);
    }
    if (!ok) {
        return report_error(&world->report, WEFT_NO_MEMORY, "%s: no memory for the new state", __func__);
    }
    for (event_queue *q = world->state.events.first_async; q; q = q->next_async) {
        event_queue_clear(&world->mem, q);
    }
    world_resume(world);
    world_load_values(world, CAUSE_RESET);
    return world_leave(world, WEFT_OK);
}
