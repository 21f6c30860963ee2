/* Paints what the player sees. It needs no window, and does not change the world's state. */
#ifndef COLONY_DRAW_H
#define COLONY_DRAW_H

#include "canvas.h"

enum { NO_PLOT = -1 };

/* What the window shows that is no part of the game. */
typedef struct overlay {
    int plot;               /* which of the rules' plots a click would place */
    weft_math_Vec2 pointer; /* tiles */
    const char *notice;     /* or NULL */
} overlay;

void draw_frame(canvas *c, weft_world *world, const overlay *over);

#endif
