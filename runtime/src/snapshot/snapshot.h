/* A snapshot is a twin of the world that never runs, so all that reads a world reads a snapshot too. */
#ifndef WEFT_SNAPSHOT_SNAPSHOT_H
#define WEFT_SNAPSHOT_SNAPSHOT_H

#include "copy.h"

struct weft_snapshot {
    weft_world *copy;
    arena growables;
};

/* Takes a snapshot at any point of a frame, into a new one if `*snapshot` is NULL. A failure leaves that as it was. */
INTERNAL bool snapshot_take(weft_snapshot **snapshot, const weft_world *world);

#endif
