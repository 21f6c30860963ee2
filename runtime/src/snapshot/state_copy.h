/* Copying one state into another of the same layout. Snapshots, restores and loads are all this one copy. */
#ifndef WEFT_SNAPSHOT_STATE_COPY_H
#define WEFT_SNAPSHOT_STATE_COPY_H

#include "../world/world.h"
#include "staged_copy.h"

/* The blocks that hold a snapshot's strings and lists. Names have their own, which stays as it is while they do. */
typedef struct packed_growables {
    byte_block names;
    byte_block others;
} packed_growables;

/* Makes `to` equal to `from`, or changes nothing. No body may be running in `to`, and no listener hears of it. `packed`
 * is a snapshot's, or NULL for a world that owns its values. */
INTERNAL bool state_copy(world_state *to, const world_state *from, packed_growables *packed);

/* A copy that has all its memory, and is not made yet. It must stay at one address. */
typedef struct prepared_copy {
    arena scratch;
    staged_copy values;
    staged_copy names;
    bool same_names;
    bool same_templates;
    weft_world *templates; /* if they are not the same: a copy of the new ones, or NULL for none */
} prepared_copy;

/* The same copy into a world in two steps, between which `to` may change. Once the first has succeeded, one of the
 * other two must follow. Finishing needs no memory, unless `to` has been trimmed since.
 * `keeps_templates` promises that those of `to` will not be replaced meanwhile. */
INTERNAL bool state_copy_prepare(prepared_copy *copy, world_state *to, const world_state *from, bool keeps_templates);
INTERNAL bool state_copy_finish(prepared_copy *copy, world_state *to, const world_state *from);
INTERNAL void state_copy_abort(prepared_copy *copy);

#endif
