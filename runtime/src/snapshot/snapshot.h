/* A snapshot is a world that has only a state and never runs, so all that reads a world reads a snapshot too. */
#ifndef WEFT_SNAPSHOT_SNAPSHOT_H
#define WEFT_SNAPSHOT_SNAPSHOT_H

#include "../world/world.h"
#include "state_copy.h"

struct weft_snapshot {
    weft_world *copy;
    packed_growables growables;
};

/* Takes a snapshot at any point of a frame, into a new one if `*snapshot` is NULL. A failure leaves that as it was. */
INTERNAL bool snapshot_take(weft_snapshot **snapshot, const weft_world *world);
/* Whether two worlds are of one schema and app, and so of one layout. If not, that is a mistake of `function`. */
INTERNAL bool worlds_alike(const weft_world *world, const weft_world *other, const char *function);

#endif
