/* Input that plays the level through, for the tests, --headless and --demo. */
#ifndef PLATFORMER_SCRIPT_H
#define PLATFORMER_SCRIPT_H

#include "platformer.h"

/* The script is over after this many steps. */
uint64_t script_length(void);

/* Sets the controls for the world's next step. */
void script_press(weft_world *world);

/* Plays frames of one step each, until the world has taken `steps` in all. */
weft_status script_play(weft_world *world, uint64_t steps);

#endif
