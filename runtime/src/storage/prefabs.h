/* Spawning from prefabs and from pools, which only puts a bundle together.
 *
 * A pool is room that is kept in the slots, in its prefab's table and in its sparse sets, plus a mark on the entities
 * that use it. Acquiring is spawning into that room, and releasing is destroying. */
#ifndef WEFT_STORAGE_PREFABS_H
#define WEFT_STORAGE_PREFABS_H

#include "edit.h"

/* Sets the room of every pool aside. */
INTERNAL bool pools_init(store *st);

/* The components of a prefab or pool with its marks, for edit_spawn. `values` are as for bundle_of_prefab. */
INTERNAL bundle prefab_bundle(store *st, component_store *mark, const void *values, size_t stride);
/* Makes room for `count` more entities of a prefab, but for their slots. */
INTERNAL bool prefab_reserve(store *st, component_store *mark, size_t count);

static inline size_t pool_available(const component_store *mark) {
    size_t used = mark->count + mark->queued;
    return used < mark->info->pool->size ? mark->info->pool->size - used : 0;
}

#endif
