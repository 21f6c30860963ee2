/* A world in the middle of a game, with each kind of state, and what the tests of saves share. */
#ifndef MIDGAME_H
#define MIDGAME_H

#include "keep.h"
#include "support/test.h"

#define FIXTURE_PATH "tests/suites/saves/version1.save"
#define FRAME_SECONDS (1.0F / 100)

/* The named entities are "hero", "squire" (its child), "sleeper" (inactive) and "spark" (from the pool). */
weft_world *midgame_create(const weft_config *config);
weft_world *empty_world(void);

weft_save_buffer save_of(const weft_world *world);
/* A new world that has loaded a save of `world`. */
weft_world *reloaded(const weft_world *world);
void assert_same_save(const weft_world *a, const weft_world *b);
void assert_error(const weft_world *world, const char *words);

#endif
