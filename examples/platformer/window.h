#ifndef PLATFORMER_WINDOW_H
#define PLATFORMER_WINDOW_H

#include "platformer.h"

/* Plays until the window is closed, by the keyboard or with `demo` by the script. False after a message. */
bool window_play(weft_world *world, bool demo);

#endif
