/* A small world is mostly contexts, queries and queues, which say nothing that the plan and the state do not. So a
 * factory can keep just its state and its counters, packed into one block, and unpack that into a world that is already
 * bound whenever it is to run. One such world serves all that a thread runs, and stays in that thread's cache.
 *
 * Unpacking is a restore that keeps the counters, so it rests on the same promise: the state decides all that follows.
 * It is only for values that own nothing, and for worlds whose address nobody keeps. Columns and slots are not copied:
 * the world borrows them where they lie, until it outgrows them. */
#ifndef WEFT_FACTORY_PACKING_H
#define WEFT_FACTORY_PACKING_H

#include "../world/world.h"

/* Here and below, a place is an offset from the start of the packed world, so that a copy of it is as good. */
typedef struct packed_table {
    uint64_t id_mask;
    uint32_t id; /* by which the slots know it */
    uint32_t count;
    uint32_t capacity;
    uint32_t columns; /* a place */
    uint32_t ids;     /* a place */
    uint32_t id_count;
} packed_table;

typedef struct weft_packed_world {
    uint32_t size;     /* with this header */
    uint32_t capacity; /* of its block */
    free_list free;
    double dropped_seconds;
    uint32_t counters; /* these four are places */
    uint32_t extras;
    uint32_t columns;
    uint32_t slots;
    uint32_t slot_count;
    uint32_t slot_capacity;
    uint32_t alive;
    uint32_t table_count;
    int exit_code;
    uint8_t column_slack; /* one less than the alignment of columns */
    bool exit_requested;
    bool started_here;
    bool stopped_here;
    bool has_bitsets;
    bool has_extras;
    bool exposed;          /* the host's writes have yet to be compared with their shadows */
    packed_table tables[]; /* those that have room for rows, in the order of queries */
} packed_world;

/* Whether a schema's worlds can be packed at all. */
INTERNAL bool plan_allows_packing(const world_plan *plan);

/* Packs an idle world into `*packed`, which may move. That is NULL, or what the world was unpacked from. The world can
 * then only be unpacked into or discarded. False if it is too large or holds more than its state, or there is no
 * memory: it then goes on as it was, and may still be borrowing from `*packed`, which is of no other use. */
INTERNAL bool world_pack(weft_world *world, memory *mem, packed_world **packed);
/* Overwrites a world that is new, or has just been packed. `packed` must outlast its use. After a failure, `packed` is
 * as good as before, and the world can only be discarded. */
INTERNAL bool world_unpack(weft_world *world, packed_world *packed);

/* How far into a packed world a visit usually reads. */
static inline size_t packed_size_in_use(const packed_world *packed) {
    return packed->slots + packed->slot_count * sizeof(weft_slot);
}

/* NULL without memory. */
INTERNAL packed_world *packed_copy(memory *mem, const packed_world *packed);
/* NULL is fine. */
INTERNAL void packed_free(memory *mem, packed_world *packed);

#endif
