/* Copying one state into another of the same layout. Snapshots, restores and loads are all this one copy. */
#ifndef WEFT_SNAPSHOT_STATE_COPY_H
#define WEFT_SNAPSHOT_STATE_COPY_H

#include "../state/world_state.h"
#include "staged_copy.h"

/* Makes `to` equal to `from`, or changes nothing. No body may be running in `to`, and no listener hears of it. */
INTERNAL bool state_copy(world_state *to, const world_state *from);
/* The same in two steps. After the first has succeeded, the caller takes the second or calls staged_copy_abort. */
INTERNAL bool state_copy_reserve(staged_copy *copy, world_state *to, const world_state *from);
INTERNAL void state_copy_commit(staged_copy *copy, world_state *to, const world_state *from);

#endif
