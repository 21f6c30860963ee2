/* Giving a world that runs another state, as a restore, a load and a reset do. The old values are unloaded only once
 * the copy has all its memory, so a call that fails has run no hook. */
#ifndef WEFT_SNAPSHOT_REPLACE_H
#define WEFT_SNAPSHOT_REPLACE_H

#include "../schedule/load_hooks.h"
#include "../world/world.h"
#include "state_copy.h"

/* Unloads the world's values, and copies `from` over them. `prepared` is that copy, which this uses up, or NULL. After
 * a success, world_load_values must follow. */
INTERNAL bool world_replace_state(weft_world *world, const world_state *from, prepared_copy *prepared,
                                  load_cause cause);
INTERNAL void world_load_values(weft_world *world, load_cause cause);
INTERNAL void world_unload_values(weft_world *world, load_cause cause);

#endif
