/* The host's queue of commands, and custom commands that are applied at once. */
#include "frames.h"

/* It does not enter the world, since a loop of the host's may call it for each row. */
const void *weft_host_context(weft_world *world, const weft_body *host) {
    const body_plan *plan = world_planned(world, host);
    if (plan && !world->scheduler) {
        report_mistake(&world->report, "%s_host: this world holds only templates or a snapshot", host->label.module);
        return NULL;
    }
    if (plan && world->state.read_only) {
        report_mistake(&world->report,
                       "%s_host was called inside a system or a hook, which has a queue of its own: declare a command",
                       host->label.module);
        return NULL;
    }
    return plan ? world->scheduler->app.bodies[plan->index].ctx : NULL;
}

weft_status weft_world_flush(weft_world *world) {
    if (!world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    world_flush(world);
    return world_leave(world, WEFT_OK);
}

/* The world counts as running, so that the body may do just what it may at a commit. */
weft_status weft_custom_command_run(weft_world *world, const weft_custom_command *custom, const void *value) {
    if (!custom) {
        return WEFT_NOT_FOUND;
    }
    if (!world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    command cmd = {WEFT_COMMAND_CUSTOM, (void *)custom, .values = value};
    bool told = observe_is_due(world) && observers_begin_command(world, &cmd);
    world->depth++;
    weft_status status = command_apply(&world->commit.context, &cmd);
    world->depth--;
    return observe_end(world, told, world_leave(world, status));
}
