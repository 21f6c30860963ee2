/* Every test gets a world, once for each way of running one, and must leave no leak and no unexpected mistake. */
#ifndef FRAME_FIXTURE_H
#define FRAME_FIXTURE_H

#include "game.h"
#include "journal.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

#define STEP 0.25F

static test_heap heap;
static mistake_log mistakes;
static weft_world *world;

static inline void make_world(int way) {
    static const uint32_t threads[] = {1, 2, 8, 2};
    world = journal_world = game_world_create(&(weft_config){.threads = threads[way],
                                                             .one_by_one = way == 3,
                                                             .min_handoff_ns = 1,
                                                             .fixed_dt = STEP,
                                                             .allocator = test_allocator(&heap),
                                                             .on_mistake = record_mistake,
                                                             .user = &mistakes});
    ck_assert_ptr_nonnull(world);
}

static void end_world(void) {
    weft_world_destroy(world);
    world = NULL;
    journal_take();
    assert_no_mistake(&mistakes);
    assert_no_leaks(&heap);
}

#define WORLD_TEST(name)                                                                                               \
    static void name##_body(void);                                                                                     \
    TEST_LOOP(name, 0, 4) {                                                                                            \
        make_world(_i);                                                                                                \
        name##_body();                                                                                                 \
    }                                                                                                                  \
    static void name##_body(void)

#define turn_on_set(name) assert_ok(weft_set_enable(world, &game_##name##_set, true))
#define turn_on(name) assert_ok(weft_system_enable(world, &game_##name##_system, true))
#define turn_off(name) assert_ok(weft_system_enable(world, &game_##name##_system, false))
#define assert_journal(words) ck_assert_str_eq(journal_take(), words)

/* Runs a frame and checks what it did. */
#define assert_frame(dt, words)                                                                                        \
    do {                                                                                                               \
        assert_ok(weft_update(world, dt));                                                                             \
        assert_journal(words);                                                                                         \
    } while (0)

#endif
