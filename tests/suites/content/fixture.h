/* A world that is checked for leaks and broken invariants after every test, and short ways to load and look into it. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/test.h"
#include "weft/scene.h"

extern test_heap heap;
extern weft_world *world;

void open_world(void);
void close_world(void);

/* A scene with these keys beside its version. A backtick stands for a double quote. It lasts until the next call. */
weft_scene_source scene_with(const char *keys);
void load(const char *keys);

/* These must exist. */
weft_entity part(weft_entity root, const char *path);
game_Health health_of(weft_entity entity);
game_Position position_of(weft_entity entity);

/* Refuses each allocation of `change` in turn. It must fail without a trace, until it succeeds. */
void assert_all_or_nothing(bool (*change)(void));

#endif
