/* A picture in memory, and the little that is needed to paint it: rectangles, sprites and a font. */
#ifndef COLONY_CANVAS_H
#define COLONY_CANVAS_H

#include "colony.h"

/* Pixels. The valley fills the canvas. */
enum {
    TILE = 8,
    CANVAS_WIDTH = COLONY_WIDTH * TILE,
    CANVAS_HEIGHT = COLONY_HEIGHT * TILE,
    LETTER_WIDTH = 4,
};

/* 0xRRGGBB */
typedef uint32_t colour;

typedef struct canvas {
    colour pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
} canvas;

/* How a sprite is painted. */
typedef struct brush {
    colour coat; /* for the pixels that are marked '*' */
    bool mirrored;
    bool flashing;
    float transparency;
} brush;

/* `from` at 0, `to` at 1. */
colour colour_mix(colour from, colour to, float share);

/* Whatever falls outside the canvas is left out, here and below. */
void canvas_fill(canvas *c, int left, int top, int width, int height, colour paint, float opacity);

/* The middle of the sprite's lowest row comes just above (x, y). */
void canvas_sprite(canvas *c, const colony_Sprite *sprite, int x, int y, brush with);

/* Capitals, digits and some punctuation, 5 * `scale` pixels tall, with a shadow. Returns where the text ends. */
int canvas_text(canvas *c, const char *text, int left, int top, int scale, colour paint);

#endif
