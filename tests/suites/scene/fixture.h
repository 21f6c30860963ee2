/* A world that is checked for leaks and broken invariants after every test, and ways to fill it. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"
#include "weft/scene.h"

/* The start and the end of a scene, around its entities. In tests a backtick stands for a double quote. */
#define SCENE(entities) "{`weft_scene`: 1, `entities`: [" entities "]}"

extern test_heap heap;
extern size_t largest_request; /* that a world has made of `heap` */
extern mistake_log mistakes;
extern weft_world *world;

void open_world(void);
void close_world(void);
/* A further world on the same allocator. */
weft_world *make_world(void);

/* Turns backticks into quotes. The result lasts until the next call. */
const char *quoted(const char *text);
/* The same, as a scene named "level". */
weft_scene_source level(const char *text);

void spawn(const char *text);
/* An entity that must exist. */
weft_entity named(const char *name);
/* A temporary path that no other process uses. */
const char *scratch_path(void);

#define assert_loaded(call) ck_assert_msg((call) == WEFT_OK, "%s", weft_world_error(world))
#define assert_null_entity(entity) ck_assert(weft_entity_is_null(entity))

#endif
