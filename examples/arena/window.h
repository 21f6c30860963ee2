/* Plays the game in a window, with quick saves and rewinding. */
#ifndef ARENA_WINDOW_H
#define ARENA_WINDOW_H

#include "arena.h"

/* Runs until the window is closed. On failure it says why on standard error, and returns false. */
bool window_play(weft_world *world, const char *save_path);

#endif
