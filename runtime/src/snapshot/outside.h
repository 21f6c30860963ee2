/* Outside state: what the host keeps beside a world, such as a physics engine, and has included in its snapshots. */
#ifndef WEFT_SNAPSHOT_OUTSIDE_H
#define WEFT_SNAPSHOT_OUTSIDE_H

#include "../world/world.h"
#include "weft/state.h"

/* A living world has the host's functions. A snapshot's world has only the name, and what they gave. */
typedef struct outside_part {
    weft_outside_state host;
    ARRAY(char) saved;
    size_t next_size; /* that of `saved`, once the snapshot is sure to succeed */
    bool hashed;
    uint64_t hash;
} outside_part;

INTERNAL const outside_part *outside_find(const weft_world *world, const char *name);
INTERNAL uint64_t outside_hash(const outside_part *part);

/* Saving into a snapshot's world, and restoring from one: each in a step that may fail and one that cannot. */
INTERNAL bool outside_reserve(weft_world *copy, const weft_world *world);
INTERNAL void outside_save(weft_world *copy, const weft_world *world);
INTERNAL weft_status outside_prepare(weft_world *world, const weft_world *copy);
INTERNAL void outside_restore(weft_world *world, const weft_world *copy);

#endif
