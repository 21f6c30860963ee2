/* The birth and death of entities. A birth takes a settled promise of a handle, and releases it if it fails.
 *
 * A pool is room that is held in the slots, in its prefab's table and in its sparse sets, plus a mark on the entities
 * that use it. Acquiring is spawning into that room, and releasing is destroying. */
#ifndef WEFT_STORE_LIFETIME_H
#define WEFT_STORE_LIFETIME_H

#include "store.h"

/* Holds the room of every pool, once the store is open. */
INTERNAL bool lifetime_hold_pools(store *st);
/* Settles the promised handles. */
INTERNAL void lifetime_settle(store *st);

/* Room for `count` promises that are to be settled at once. Only a pool may use the held room. */
INTERNAL bool lifetime_reserve_slots(store *st, size_t count, bool pooled);
/* Room for `count` more entities of a blueprint, but for their slots. */
INTERNAL bool lifetime_reserve(store *st, blueprint *b, size_t count);
/* Stages the components of a blueprint. A NULL value is its default. */
INTERNAL void lifetime_stage(store *st, const blueprint *b, const void *value);

INTERNAL weft_status lifetime_create(store *st, weft_entity entity);
INTERNAL weft_status lifetime_spawn(store *st, blueprint *b, weft_entity entity, const void *value);
/* Spawns all of `count` or none, promising the handles itself. `values` and `out` may be NULL. */
INTERNAL weft_status lifetime_spawn_many(store *st, blueprint *b, const char *values, size_t count, weft_entity *out);
INTERNAL weft_status lifetime_clone(store *st, weft_entity entity, weft_entity source);

INTERNAL weft_status lifetime_destroy(store *st, weft_entity entity);
INTERNAL void lifetime_destroy_all(store *st);

static inline size_t pool_available(const blueprint *b) {
    size_t used = b->pool_mark->carriers + b->promised;
    return used < b->pool->size ? b->pool->size - used : 0;
}

#endif
