/* The host's calls on resources and events. */
#include "world.h"

const void *weft_resource_read(const weft_world *world, const weft_resource *resource) {
    const singleton *s = world_singleton(world, resource);
    return s ? singleton_value(s) : NULL;
}

static WEFT_NOINLINE void *lend_resource(weft_world *world, singleton *s, bool owns) {
    if (!s->lent) {
        observers_lend_resource(world, s);
    }
    if (owns) {
        dirty_list_add(&world->state.exposed_resources, &s->exposed, s);
    }
    return s->value;
}

void *weft_resource_pointer(weft_world *world, const weft_resource *resource) {
    singleton *s = world_is_outside_view(world, __func__) ? world_singleton(world, resource) : NULL;
    void *value = s ? singleton_value(s) : NULL;
    return value && (!s->lent || resource->type->owns) ? lend_resource(world, s, resource->type->owns) : value;
}

weft_status weft_resource_insert(weft_world *world, const weft_resource *resource, const void *value) {
    command cmd = {WEFT_COMMAND_INSERT_RESOURCE, world_singleton(world, resource), .values = value};
    return world_apply(world, __func__, &cmd);
}

weft_status weft_resource_insert_if_absent(weft_world *world, const weft_resource *resource, const void *value) {
    command cmd = {WEFT_COMMAND_INSERT_RESOURCE_IF_ABSENT, world_singleton(world, resource), .values = value};
    return world_apply(world, __func__, &cmd);
}

weft_status weft_resource_remove(weft_world *world, const weft_resource *resource) {
    if (resource && !resource->optional) {
        return report_mistake(&world->report, "%s: '%s' does not have `optional: true`", __func__,
                              resource->label.name);
    }
    return world_apply(world, __func__,
                       &(command){WEFT_COMMAND_REMOVE_RESOURCE, .target = world_singleton(world, resource)});
}

static event_queue *world_event_queue(const weft_world *world, const weft_event *event) {
    return world_require(world, event_bus_find(&world->state.events, event), event);
}

weft_status weft_event_send(weft_world *world, const weft_event *event, const void *items, size_t count) {
    event_queue *q = world_event_queue(world, event);
    if (!q || (!event->async && !world_enter_quietly(world, __func__))) {
        return WEFT_MISTAKE;
    }
    if (event->async) {
        return event_queue_post(&world->mem, q, items, count) ? WEFT_OK : WEFT_NO_MEMORY;
    }
    event_bus_note(&world->state.events, q);
    if (observe_is_due(world)) {
        observers_begin(world,
                        &(weft_call){"send", &event->label, .type = event->type, .values = items, .count = count});
        return observe_end(world, true, value_vec_send(&world->mem, &q->staged, items, count));
    }
    return value_vec_send(&world->mem, &q->staged, items, count);
}

const void *weft_event_recent(const weft_world *world, const weft_event *event, size_t *count) {
    const event_queue *q = world_event_queue(world, event);
    span recent = q ? event_queue_recent(q) : (span){0};
    *count = recent.count;
    return recent.items;
}

weft_status weft_event_clear(weft_world *world, const weft_event *event) {
    event_queue *q = world_event_queue(world, event);
    if (!q || !world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    bool told = observe_begin(world, &(weft_call){"clear_events", &event->label, .count = 1});
    event_queue_clear(&world->mem, q);
    return observe_end(world, told, WEFT_OK);
}
