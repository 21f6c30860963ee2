/* A world with two bags around each test. It must end with no mistake unheard and no memory lost. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "game.h"
#include "script.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

extern weft_world *world;
extern weft_heap heap;
extern test_heap allocator;
extern mistake_log mistakes;
extern weft_entity ann, bob; /* their bags are bag_of("ann", 3) and bag_of("bob", 5) */

void open_world(void);
void close_world(void);
weft_world *create_world(uint32_t threads);

/* A view with the items from 1 to `count`, and one page that has the same label and items. It lasts until the next
 * call. */
game_Bag bag_of(const char *label, size_t count);
weft_entity spawn_bag(const char *label, size_t count);
game_Bag bag_in(weft_entity entity);
/* The label, the items and each page, as in "ann 1 2 3 (ann 1 2 3)". */
const char *describe(game_Bag bag);
/* Puts other text in all the memory that the world has freed, so that a value that still points there is found out. */
void reuse_freed_memory(void);

#define ANN "ann 1 2 3 (ann 1 2 3)"
#define BOB "bob 1 2 3 4 5 (bob 1 2 3 4 5)"

#define assert_bag(entity, expected) ck_assert_str_eq(describe(bag_in(entity)), expected)

/* Runs one frame with one entry of the script. */
#define play(entry, what)                                                                                              \
    do {                                                                                                               \
        the_script.entry = (what);                                                                                     \
        assert_ok(weft_update(world, 0));                                                                              \
        the_script.entry = 0;                                                                                          \
        reuse_freed_memory();                                                                                          \
    } while (0)

/* One field of an entity's bag, for the host to write. */
#define BAG(entity, field) FIELD(row_of(entity).bag, field)
game_bags_row row_of(weft_entity entity);

#endif
