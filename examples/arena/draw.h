/* Draws one frame from what extraction put in the render world. It never sees the game's own world. */
#ifndef ARENA_DRAW_H
#define ARENA_DRAW_H

#include "pen.h"

/* `notice` is a line from the host, such as "saved"; it may be empty. */
void draw_frame(pen *p, const weft_world *render, const char *notice);

#endif
