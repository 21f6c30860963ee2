/* Copying one state into another of the same layout. Snapshots, restores and loads are all this one copy. */
#ifndef WEFT_SNAPSHOT_STATE_COPY_H
#define WEFT_SNAPSHOT_STATE_COPY_H

#include "../state/world_state.h"
#include "staged_copy.h"

/* The blocks that hold a snapshot's strings and lists. Names have their own, which stays as it is while they do. */
typedef struct packed_growables {
    byte_block names;
    byte_block others;
} packed_growables;

/* Makes `to` equal to `from`, or changes nothing. No body may be running in `to`, and no listener hears of it. `packed`
 * is a snapshot's, or NULL for a world that owns its values. */
INTERNAL bool state_copy(world_state *to, const world_state *from, packed_growables *packed);

#endif
