/* The host's calls on resources and events, and its subscriptions to resources. */
#include "../types/resolve.h"
#include "world.h"

static resource_slot *slot_for(const weft_world *world, const weft_resource *resource) {
    return world_find(world, &world->realm.known, resource);
}

static channel *channel_for(const weft_world *world, const weft_event *event) {
    return world_find(world, &world->realm.known, event);
}

const void *weft_resource_read(const weft_world *world, const weft_resource *resource) {
    const resource_slot *slot = slot_for(world, resource);
    return slot ? cell_value(slot->cell) : NULL;
}

void *weft_resource_pointer(weft_world *world, const weft_resource *resource) {
    return (void *)weft_resource_read(world, resource);
}

weft_status weft_resource_insert(weft_world *world, const weft_resource *resource, const void *value) {
    order o = {.kind = WEFT_ACCESS_INSERT, .target = slot_for(world, resource), .value = value};
    return o.target ? world_perform(world, __func__, o) : WEFT_MISTAKE;
}

weft_status weft_resource_remove(weft_world *world, const weft_resource *resource) {
    if (resource && !resource->optional) {
        return report_mistake(&world->report, "%s: '%s' does not have `optional: true`", __func__,
                              resource->label.name);
    }
    order o = {.kind = WEFT_ACCESS_REMOVE_RESOURCE, .target = slot_for(world, resource)};
    return o.target ? world_perform(world, __func__, o) : WEFT_MISTAKE;
}

weft_status weft_event_send(weft_world *world, const weft_event *event, const void *items, size_t count) {
    channel *ch = channel_for(world, event);
    if (!ch || (!event->async && !world_enter(world, __func__))) {
        return WEFT_MISTAKE;
    }
    if (event->async) {
        return channel_post(&world->mem, ch, items, count) ? WEFT_OK : WEFT_NO_MEMORY;
    }
    world->realm.staging = true;
    return value_vec_push(&world->mem, &ch->staged, items, count) ? WEFT_OK : WEFT_NO_MEMORY;
}

const void *weft_event_recent(const weft_world *world, const weft_event *event, size_t *count) {
    const channel *ch = channel_for(world, event);
    span recent = ch ? channel_since(ch, ch->recent) : (span){0};
    *count = recent.count;
    return recent.items;
}

weft_status weft_event_clear(weft_world *world, const weft_event *event) {
    channel *ch = channel_for(world, event);
    if (!ch || !world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    channel_clear(&world->mem, ch);
    return WEFT_OK;
}

static void free_subscriber(memory *mem, const subscriber *s) {
    if (s->before) {
        cell_destroy(mem, s->before);
    }
    if (s->after) {
        cell_destroy(mem, s->after);
    }
}

weft_subscription weft_subscribe(weft_world *world, const weft_resource *resource, const char *field, weft_relay relay,
                                 weft_callback callback, void *user) {
    const resource_slot *slot = slot_for(world, resource);
    if (!slot || !world_enter(world, __func__)) {
        return (weft_subscription){0};
    }
    if (!callback) {
        report_mistake(&world->report, "%s: the callback for '%s' is NULL", __func__, resource->label.name);
        return (weft_subscription){0};
    }
    subscriber s = {.resource = slot->cell, .type = resource->type, .relay = relay, .callback = callback, .user = user};
    if (!resolve_field_path(field, &s.type, &s.offset)) {
        report_mistake(&world->report, "%s: the resource '%s' has no field '%s'", __func__, resource->label.name,
                       field);
        return (weft_subscription){0};
    }
    s.id = world->last_subscription + 1;
    s.before = cell_create(&world->mem, *slot->cell);
    s.after = cell_create(&world->mem, *slot->cell);
    if (!s.before || !s.after || !cell_mirror(&world->mem, s.after, cell_value(s.resource)) ||
        !ARRAY_PUSH(&world->mem, &world->subscribers, s)) {
        free_subscriber(&world->mem, &s);
        return (weft_subscription){0};
    }
    return (weft_subscription){++world->last_subscription};
}

weft_status weft_unsubscribe(weft_world *world, weft_subscription subscription) {
    if (!world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    for (size_t i = 0; subscription.id != 0 && i < world->subscribers.count; i++) {
        if (world->subscribers.items[i].id == subscription.id) {
            world->subscribers.items[i].id = 0;
            return WEFT_OK;
        }
    }
    return WEFT_NOT_FOUND;
}

/* The callback gets two copies, so that it may change the resource, subscribe and unsubscribe. */
static void notify_subscriber(memory *mem, subscriber *s) {
    const char *last = cell_value(s->after);
    const char *now = cell_value(s->resource);
    bool changed = !last != !now || (now && !values_equal(s->type, last + s->offset, now + s->offset, 1));
    if (changed && cell_mirror(mem, s->before, now)) {
        cell *newest = s->before;
        s->before = s->after;
        s->after = newest;
        s->relay(s->callback, s->user, cell_value(s->before), cell_value(s->after));
    } else if (!changed && cell_differs(s->after, now)) {
        cell_mirror(mem, s->after, now);
    }
}

void subscribers_notify(weft_world *world) {
    for (size_t i = 0; i < world->subscribers.count; i++) {
        if (world->subscribers.items[i].id != 0) {
            notify_subscriber(&world->mem, &world->subscribers.items[i]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < world->subscribers.count; i++) {
        if (world->subscribers.items[i].id != 0) {
            world->subscribers.items[kept++] = world->subscribers.items[i];
        } else {
            free_subscriber(&world->mem, &world->subscribers.items[i]);
        }
    }
    world->subscribers.count = kept;
}

void subscribers_free(weft_world *world) {
    for (size_t i = 0; i < world->subscribers.count; i++) {
        free_subscriber(&world->mem, &world->subscribers.items[i]);
    }
    ARRAY_FREE(&world->mem, &world->subscribers);
}
