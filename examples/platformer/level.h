/* The level. A tile is a metre square, and the lower left corner of the map is the origin. */
#ifndef PLATFORMER_LEVEL_H
#define PLATFORMER_LEVEL_H

#include "platformer.h"

enum { LEVEL_WIDTH = 52, LEVEL_HEIGHT = 13 };

/* A world at the start of the level; NULL for want of memory. */
weft_world *level_create(const weft_config *config);

/* Whether a tile fills a square of the map. Everything outside the map counts as filled. */
bool level_is_solid(int column, int row);

#endif
