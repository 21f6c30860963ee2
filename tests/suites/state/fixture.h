/* What this suite's files share: worlds whose memory is counted, and a world that has one of everything. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

#define FRAME (1.0F / 64)

extern test_heap heap;
extern mistake_log mistakes;

/* Every world made here is destroyed after the test, which then must have leaked nothing and made no mistake. */
weft_world *new_world(void);
weft_world *new_world_with_threads(uint32_t threads);
void clean_up(void);

/* A world in mid-game, with the living entities "hero", "squire" and "page" and two free handles. */
weft_world *new_midgame(void);
weft_entity named(const weft_world *world, const char *name);
void play(weft_world *world, int frames);

/* The first difference; its text is empty if there is none. */
weft_difference first_difference(const weft_world *left, const weft_world *right);
/* Compares them by the diff and by the hash, and verifies both. */
void assert_same_state(const weft_world *left, const weft_world *right);

#endif
