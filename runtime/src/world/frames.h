/* The life of a world: start, frames and fixed steps, stop. Sub-apps follow their main world through each. */
#ifndef WEFT_WORLD_FRAMES_H
#define WEFT_WORLD_FRAMES_H

#include "world.h"

/* Makes the changes of state that have been requested: inside an exclusive system as part of its frame, and from the
 * host as a run of its own. */
INTERNAL void world_change_states(weft_world *world);
/* Applies the host's queue, between world_enter and world_leave. */
INTERNAL void world_flush(weft_world *world);

#endif
