/* A world on the test allocator, with a mistake handler that records. */
#ifndef STATES_FIXTURE_H
#define STATES_FIXTURE_H

#include "game.h"
#include "script.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

#define STEP 0.25F

static test_heap heap;
static mistake_log mistakes;
static weft_world *world;

static inline weft_world *make_world_with(uint32_t threads) {
    weft_config config = {.threads = threads,
                          .min_handoff_ns = 1,
                          .fixed_dt = STEP,
                          .max_hook_rounds = 50,
                          .allocator = test_allocator(&heap),
                          .on_mistake = record_mistake,
                          .user = &mistakes};
    script_reset();
    weft_world *made = game_world_create(&config);
    take_notes();
    return made;
}

static void make_world(void) {
    world = make_world_with(1);
}

static void destroy_world(void) {
    assert_no_mistake(&mistakes);
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

static inline void play(void) {
    assert_ok(weft_start(world));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    take_notes();
}

/* Runs a frame of one fixed step, in which `act` follows the script. */
static inline void frame(void) {
    script.tick = weft_world_time(world).tick;
    assert_ok(weft_update(world, STEP));
    script_reset();
}

static inline game_Seen seen(void) {
    return *game_Seen_read(world);
}

#endif
