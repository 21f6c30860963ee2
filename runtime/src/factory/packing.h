/* A small world is mostly contexts, queries and queues, which say nothing that the plan and the state do not. So a
 * factory can keep just its state and its counters, packed into one block, and unpack that into a world that is already
 * bound whenever it is to run. One such world serves all that a thread runs, and stays in that thread's cache.
 *
 * Unpacking is a restore that keeps the counters, so it rests on the same promise: the state decides all that follows.
 * It copies bytes, so it is only for values that own nothing, and for worlds whose address nobody keeps. */
#ifndef WEFT_FACTORY_PACKING_H
#define WEFT_FACTORY_PACKING_H

#include "../world/world.h"

/* A block of `capacity` bytes, of which the first `size` are in use. Both count this header. */
typedef struct weft_packed_world {
    size_t capacity;
    size_t size;
} packed_world;

/* Whether a schema's worlds can be packed at all. */
INTERNAL bool plan_allows_packing(const world_plan *plan);

/* Packs an idle world into `*packed`, which may be NULL and may move. False if the world is too large or holds more
 * than its state, or there is no memory; `*packed` is then NULL. The world does not change. */
INTERNAL bool world_pack(const weft_world *world, memory *mem, packed_world **packed);
/* Overwrites a world that is new, or has just been packed. After a failure it can only be destroyed. */
INTERNAL bool world_unpack(weft_world *world, const packed_world *packed);

/* NULL without memory. */
INTERNAL packed_world *packed_copy(memory *mem, const packed_world *packed);
/* NULL is fine. */
INTERNAL void packed_free(memory *mem, packed_world *packed);

#endif
