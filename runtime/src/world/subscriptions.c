#include "subscriptions.h"

#include "../types/resolve.h"

#include <stdlib.h>

static void free_subscriber(memory *mem, subscriber *s) {
    singleton_free(mem, &s->before);
    singleton_free(mem, &s->after);
}

/* A collection must meet the copies, or it would free what they hold. The state is a world's first member. */
static void settle_subscriptions(world_state *state) {
    const weft_world *world = (const weft_world *)state;
    for (size_t i = 0; i < world->subscriptions.count; i++) {
        singleton_settle(state->mem, &world->subscriptions.items[i].before, NULL);
        singleton_settle(state->mem, &world->subscriptions.items[i].after, NULL);
    }
}

weft_subscription weft_subscribe(weft_world *world, const weft_resource *resource, const char *field, weft_relay relay,
                                 weft_callback callback, void *user) {
    const singleton *watched = world_singleton(world, resource);
    if (!watched || !world_enter_quietly(world, __func__)) {
        return (weft_subscription){0};
    }
    if (!callback) {
        report_mistake(&world->report, "%s: the callback for '%s' is NULL", __func__, resource->label.name);
        return (weft_subscription){0};
    }
    subscriber s = {.resource = watched, .type = resource->type, .relay = relay, .callback = callback, .user = user};
    if (!resolve_field_path(field, &s.type, &s.offset)) {
        report_mistake(&world->report, "%s: the resource '%s' has no field '%s'", __func__, resource->label.name,
                       field);
        return (weft_subscription){0};
    }
    memory *mem = &world->mem;
    world->state.settle_others = settle_subscriptions;
    s.id = world->last_subscription + 1;
    if (!singleton_init(mem, &s.before, watched->info) || !singleton_init(mem, &s.after, watched->info) ||
        !singleton_mirror(mem, &s.after, singleton_value(watched)) || !ARRAY_PUSH(mem, &world->subscriptions, s)) {
        free_subscriber(mem, &s);
        return (weft_subscription){0};
    }
    return (weft_subscription){++world->last_subscription};
}

static int compare_subscribers(const void *a, const void *b) {
    uint64_t left = ((const subscriber *)a)->id;
    uint64_t right = ((const subscriber *)b)->id;
    return (left > right) - (left < right);
}

/* It is only marked, since its own callback may be running. */
weft_status weft_unsubscribe(weft_world *world, weft_subscription subscription) {
    if (!world_enter_quietly(world, __func__)) {
        return WEFT_MISTAKE;
    }
    size_t count = world->subscriptions.count;
    subscriber key = {.id = subscription.id};
    subscriber *s =
        count != 0 ? bsearch(&key, world->subscriptions.items, count, sizeof key, compare_subscribers) : NULL;
    if (!s || s->ended) {
        return WEFT_NOT_FOUND;
    }
    s->ended = true;
    return WEFT_OK;
}

/* The callback gets two copies, so that it may change the resource, subscribe and unsubscribe. */
static void notify_subscriber(memory *mem, subscriber *s) {
    const char *last = singleton_value(&s->after);
    const char *now = singleton_value(s->resource);
    bool changed = !last != !now || (now && !values_equal(s->type, last + s->offset, now + s->offset, 1));
    if (changed && singleton_mirror(mem, &s->before, now)) {
        singleton newest = s->before;
        s->before = s->after;
        s->after = newest;
        s->relay(s->callback, s->user, singleton_value(&s->before), singleton_value(&s->after));
    } else if (!changed && now && !values_equal(s->after.info->type, last, now, 1)) {
        singleton_mirror(mem, &s->after, now);
    }
}

void subscriptions_notify(weft_world *world) {
    for (size_t i = 0; i < world->subscriptions.count; i++) {
        if (!world->subscriptions.items[i].ended) {
            notify_subscriber(&world->mem, &world->subscriptions.items[i]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < world->subscriptions.count; i++) {
        if (!world->subscriptions.items[i].ended) {
            world->subscriptions.items[kept++] = world->subscriptions.items[i];
        } else {
            free_subscriber(&world->mem, &world->subscriptions.items[i]);
        }
    }
    world->subscriptions.count = kept;
}

void subscriptions_free(weft_world *world) {
    for (size_t i = 0; i < world->subscriptions.count; i++) {
        free_subscriber(&world->mem, &world->subscriptions.items[i]);
    }
    ARRAY_FREE(&world->mem, &world->subscriptions);
}
