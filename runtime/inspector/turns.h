/* Following who has a turn at the world, live or in a replay: to put each change of a watch down to them, and to count
 * the steps of a paused game. */
#ifndef WEFT_INSPECTOR_TURNS_H
#define WEFT_INSPECTOR_TURNS_H

#include "inspector.h"

/* Fills in the inspector's two observers, apart from `destroying`. */
INTERNAL void turns_init(weft_inspector *inspector);
/* Puts what has changed down to the host. `call` is NULL for a write through a pointer. */
INTERNAL void turns_blame_host(weft_inspector *inspector, const char *call);
/* Plays the next frame of the past. */
INTERNAL void turns_replay_frame(weft_inspector *inspector);

#endif
