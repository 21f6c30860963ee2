/* Draws the world in flat rectangles, with the view on the hero. */
#ifndef PLATFORMER_DRAW_H
#define PLATFORMER_DRAW_H

#include "level.h"

#include <SDL.h>

enum { PIXELS_PER_METRE = 40, SCREEN_WIDTH = 24 * PIXELS_PER_METRE, SCREEN_HEIGHT = LEVEL_HEIGHT * PIXELS_PER_METRE };

void draw_frame(SDL_Renderer *renderer, const weft_world *world);

#endif
