/* The host's subscriptions to resources. Each keeps a copy of its resource, and compares with it after every update. */
#ifndef WEFT_WORLD_SUBSCRIPTIONS_H
#define WEFT_WORLD_SUBSCRIPTIONS_H

#include "world.h"

typedef struct subscriber {
    uint64_t id; /* a world keeps them by rising id */
    bool ended;
    const singleton *resource;
    const weft_type *type; /* of the field that it watches */
    size_t offset;
    singleton before;
    singleton after; /* the whole resource, as of the last comparison */
    weft_relay relay;
    weft_callback callback;
    void *user;
} subscriber;

/* Calls the subscribers whose value has changed. */
INTERNAL void subscriptions_notify(weft_world *world);
INTERNAL void subscriptions_free(weft_world *world);

#endif
