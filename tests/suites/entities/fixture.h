/* A world on a counting allocator. After a test it must verify, have no unexpected mistake, and leak nothing. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "shared.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

extern weft_world *world;
extern test_heap heap;
extern mistake_log mistakes;
extern weft_entity one, other; /* for a test to share with its actions */

void open_world(void);
void close_world(void);

/* Runs a frame in which the system `first` calls the action. */
void run_action(action what);

/* Passes if exactly these hooks ran since the last such check. */
#define assert_journal(words)                                                                                          \
    do {                                                                                                               \
        ck_assert_str_eq(journal, words);                                                                              \
        journal[0] = 0;                                                                                                \
    } while (0)

#define assert_null_entity(entity) ck_assert_msg(weft_entity_is_null(entity), "%s is not null", #entity)

/* A component of an entity that must have it. */
#define DECLARE_GETTER(Component, name)                                                                                \
    static inline game_##Component name(weft_entity entity) {                                                          \
        game_##Component value;                                                                                        \
        ck_assert_msg(game_##Component##_get(world, entity, &value), "the entity has no " #Component);                 \
        return value;                                                                                                  \
    }

DECLARE_GETTER(Position, position_of)
DECLARE_GETTER(Body, body_of)
DECLARE_GETTER(Shield, shield_of)
DECLARE_GETTER(Kit, kit_of)

#endif
