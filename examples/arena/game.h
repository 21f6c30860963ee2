/* The game without a window: making its world, moving it on, and playing it from a script. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "arena.h"

/* The build may name another file. */
#ifndef GAME_LEVEL
#define GAME_LEVEL "level.json"
#endif

/* Makes a world with the level from a scene file. On failure it says why on standard error, and returns NULL. */
weft_world *game_create(const weft_config *config, const char *level);

/* Runs one frame. While the game is paused no time passes, so no fixed step runs, but presses are still heard. */
weft_status game_advance(weft_world *world, float dt);

/* Plays `frames` sixtieths of a second. The input depends on the world's frame alone, so a loaded game carries on. */
weft_status game_play_script(weft_world *world, uint64_t frames);

/* Says on standard error what went wrong, unless nothing did. */
bool game_succeeded(const weft_world *world, weft_status status);

#endif
