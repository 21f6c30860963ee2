/* When a world settles what the host may have assigned to its growable fields, and when it frees their blocks. */
#ifndef WEFT_STATE_OWNERSHIP_H
#define WEFT_STATE_OWNERSHIP_H

#include "world_state.h"

/* Settles what the host, or code with the host's rights, may have written through its pointers. Several readers of the
 * whole state may call this at once. */
INTERNAL void state_settle_host_writes(world_state *state);
/* The same, when all but its pointers to resources end. It also compares those values with their shadows. */
INTERNAL void state_take_host_writes(world_state *state);

/* These free blocks, so no body may be running. A commit frees all that are retired or temporary. */
INTERNAL void state_reclaim_after_commit(world_state *state);
/* Frees the older ones if there are many, so that a world that is never updated does not grow. */
INTERNAL void state_reclaim_between_calls(world_state *state);
INTERNAL void state_trim_blocks(world_state *state);

#endif
