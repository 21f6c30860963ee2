/* The game without a window: making its world, and moving it on. */
#ifndef COLONY_GAME_H
#define COLONY_GAME_H

#include "colony.h"

/* Makes a world that shows the menu. `mod` is a scene file to load after the game's own content, or NULL. On failure it
 * says why on standard error, and returns NULL. */
weft_world *game_create(weft_config config, const char *mod);

/* Presses a button, and runs a frame of no length in which the game answers it. */
weft_status game_press(weft_world *world, colony_Button button);

/* Runs frames of one step each. */
weft_status game_play(weft_world *world, uint32_t steps);

/* Says on standard error what went wrong, unless nothing did. */
bool game_succeeded(const weft_world *world, weft_status status);

#endif
