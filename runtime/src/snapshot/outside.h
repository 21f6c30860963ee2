/* Outside state: what the host keeps beside a world, such as a physics engine, and has included in its snapshots. */
#ifndef WEFT_SNAPSHOT_OUTSIDE_H
#define WEFT_SNAPSHOT_OUTSIDE_H

#include "../world/world.h"
#include "staged_copy.h"

/* A living world has the host's functions. A snapshot's world has only the name, and what they gave. */
typedef struct outside_part {
    weft_outside_state host;
    byte_block saved;
    byte_block roomier; /* replaces `saved` once the snapshot is sure to succeed */
    size_t size;
    size_t next_size;
    bool hashed;
    uint64_t hash;
} outside_part;

typedef struct outside_parts {
    ARRAY(outside_part) parts; /* in name order */
    size_t part_count;         /* those in use: a snapshot keeps the buffers of the others */
} outside_parts;

static inline size_t outside_count(const weft_world *world) {
    return world->outside ? world->outside->part_count : 0;
}

static inline outside_part *outside_at(const weft_world *world, size_t index) {
    return &world->outside->parts.items[index];
}

INTERNAL const outside_part *outside_find(const weft_world *world, const char *name);
INTERNAL uint64_t outside_hash(const outside_part *part);

/* Saving into a snapshot's world, and restoring from one: each in a step that may fail and one that cannot. */
INTERNAL bool outside_reserve(weft_world *copy, const weft_world *world);
INTERNAL void outside_save(weft_world *copy, const weft_world *world);
INTERNAL weft_status outside_prepare(weft_world *world, const weft_world *copy);
INTERNAL void outside_restore(weft_world *world, const weft_world *copy);

#endif
