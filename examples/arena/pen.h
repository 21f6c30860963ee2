/* Draws glowing lines. Light adds up, so the order of drawing does not matter. */
#ifndef ARENA_PEN_H
#define ARENA_PEN_H

#include "arena.h"

#include <SDL.h>

/* The picture's size in pixels, and the metres that it spans. The origin is in its middle, and +y is up. */
enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720, PIXELS_PER_METRE = 32 };

typedef struct ink {
    arena_Colour colour;
    float glow;  /* 1 is the usual brightness */
    float width; /* metres from the line to where its glow ends */
} ink;

typedef struct pen pen;

/* NULL on failure, which SDL_GetError explains. */
pen *pen_create(SDL_Renderer *renderer);
void pen_destroy(pen *p);

void pen_line(pen *p, weft_math_Vec2 from, weft_math_Vec2 to, ink colour);

/* Hands the lines so far to the renderer. */
void pen_flush(pen *p);

/* The place in metres under a pixel. */
weft_math_Vec2 pen_unproject(float x, float y);

#endif
