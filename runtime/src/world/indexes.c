/* The host's calls on indexes. */
#include "../index/value_index.h"
#include "world.h"

/* Reading an index changes no state, so it does not end with world_leave, and a loop of the host's may do it. */
weft_status weft_index_find(weft_world *world, const weft_index *index, const void *const *key,
                            weft_entity_span *found) {
    *found = (weft_entity_span){NULL, 0};
    size_t at = index_layout_find(&world->app->indexes, index);
    index_state *state = world_require(world, at < world->indexes.count ? world->indexes.items[at] : NULL, index);
    if (!state || !world_enter(world, __func__)) {
        return WEFT_MISTAKE;
    }
    return value_index_find((value_index *)state, key, found) ? WEFT_OK : WEFT_NO_MEMORY;
}
