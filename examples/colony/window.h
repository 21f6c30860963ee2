/* Plays the game in a window. */
#ifndef COLONY_WINDOW_H
#define COLONY_WINDOW_H

#include "colony.h"

/* Runs until the window is closed. On failure it says why on standard error, and returns false. */
bool window_play(weft_world *world, const char *save_path);

#endif
