/* The host's calls on templates. They live in a bare world of their own, which is why no query, index, count, hook or
 * event of the real world can meet them. That world is never changed, only replaced. */
#include "state_copy.h"

weft_entity weft_template_spawn(weft_world *world, const char *name) {
    weft_entity spawned = weft_entity_null();
    command cmd = {WEFT_COMMAND_SPAWN_TEMPLATE, .run.count = 1, .values = name, .spawned = &spawned};
    if (world_apply(world, __func__, &cmd) == WEFT_STALE_ENTITY) {
        report_error(&world->report, WEFT_NOT_FOUND, "%s: there is no template '%s'; load the scene that defines it",
                     __func__, name ? name : "");
    }
    return spawned;
}

const weft_world *weft_world_templates(const weft_world *world) {
    return world_templates(world);
}

weft_world *weft_templates_copy(const weft_world *world) {
    weft_world *copy = world_create_templates(world);
    if (copy && world->state.templates && !state_copy(&copy->state, world->state.templates, NULL)) {
        world_free_bare(copy);
        return NULL;
    }
    return copy;
}

weft_status weft_templates_swap(weft_world *world, weft_world **other) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (world_holds_templates(world) || !other || (*other && (*other)->state.layout != &world->app->template_layout)) {
        return report_mistake(&world->report, "%s: pass what weft_templates_copy gave for this world", __func__);
    }
    weft_world *former = world_templates(world);
    world->state.templates = *other ? &(*other)->state : NULL;
    *other = former;
    if (former) {
        former->template_stamp = atomic_fetch_add(&world->plan->stores_made, 1); /* since it may now be changed */
        former->template_hash = 0;
    }
    return WEFT_OK;
}

weft_status weft_templates_clear(weft_world *world) {
    weft_world *former = NULL;
    weft_status status = weft_templates_swap(world, &former);
    weft_world_destroy(former);
    return status;
}
