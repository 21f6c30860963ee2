/* Copying one world's state into another. Snapshots, restores and loads are all this one copy. */
#ifndef WEFT_SNAPSHOT_COPY_H
#define WEFT_SNAPSHOT_COPY_H

#include "../world/world.h"
#include "canon.h"
#include "staged_copy.h"

/* Gives `to` the state of `from`, which is of the same schema and app, or changes nothing. No body may be running in
 * `to`. No hook runs, and outside state is left alone. */
INTERNAL weft_status state_copy(weft_world *to, const weft_world *from);

/* The same in two steps. After the first has succeeded, the caller takes the second or calls staged_copy_abort. */
INTERNAL bool state_reserve(staged_copy *move, weft_world *to, const weft_world *from);
INTERNAL void state_commit(staged_copy *move, weft_world *to, const weft_world *from);

/* Whether two worlds number their components, cells and channels alike. If not, that is a mistake of `function`. */
INTERNAL bool state_alike(const weft_world *world, const weft_world *other, const char *function);

#endif
