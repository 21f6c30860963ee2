/* Answering requests, and waiting for more while the game is held. That happens in one of two places. Between frames it
 * is weft_inspector_poll. After a step of one system it is the observer that the world calls after that system, inside
 * the game's own update or inside a replay. */
#ifndef WEFT_INSPECTOR_PAUSE_H
#define WEFT_INSPECTOR_PAUSE_H

#include "inspector.h"

#define SLICE_SECONDS 0.010 /* of answering or tracing, before the game has its turn again */
#define DRAW_SECONDS (1.0 / 60)

/* Answers what has arrived, without waiting. */
INTERNAL void answer_for_a_slice(weft_inspector *inspector);
/* Calls `while_paused`, if that is due. */
INTERNAL void pause_let_draw(weft_inspector *inspector);
/* Returns once the game has something to do. */
INTERNAL void pause_wait(weft_inspector *inspector);

#endif
