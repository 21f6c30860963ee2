/* Shows a flock in an SDL2 window. */
#ifndef WINDOW_H
#define WINDOW_H

#include "flock.h"

/* Steps and draws the world until the window is closed. False, after a message, if that fails. */
bool fly_in_window(weft_world *world);

#endif
