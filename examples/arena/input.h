/* Turns the keyboard, the mouse and a gamepad into what the game and its host are asked to do. */
#ifndef ARENA_INPUT_H
#define ARENA_INPUT_H

#include "arena.h"

#include <SDL.h>

/* Zero it to begin. */
typedef struct input {
    SDL_GameController *gamepad;
    weft_math_Vec2 pointer; /* in the world */
    bool pointing;          /* the mouse was the last thing to aim */
} input;

/* What the host does itself. */
typedef struct requests {
    bool quit, save, load, rewind;
} requests;

/* Sends presses to the world, and fills in its first pad. */
requests input_poll(input *in, weft_world *world);

#endif
