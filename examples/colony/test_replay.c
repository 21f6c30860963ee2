/* The same game comes out however it is run. */
#include "draw.h"
#include "game.h"
#include "support/test.h"

enum { STEPS = 10000 };

static weft_world *create(uint32_t threads) {
    weft_world *world = game_create((weft_config){.threads = threads, .min_handoff_ns = 1}, NULL);
    ck_assert_ptr_nonnull(world);
    return world;
}

static weft_world *play_new_game(uint32_t threads, uint32_t steps) {
    weft_world *world = create(threads);
    assert_ok(game_press(world, COLONY_BUTTON_NEW_GAME));
    assert_ok(game_play(world, steps));
    return world;
}

/* Equal hashes would say little if nothing had happened. */
static void assert_eventful(const weft_world *world) {
    const colony_Chronicle *chronicle = colony_Chronicle_read(world);
    ck_assert_uint_eq(chronicle->steps, STEPS);
    ck_assert_uint_ge(chronicle->hauled, 100);
    ck_assert_uint_ge(chronicle->raids, 5);
    ck_assert_uint_ge(chronicle->fallen[COLONY_SIDE_RAIDERS], 20);
    ck_assert_uint_ge(chronicle->fallen[COLONY_SIDE_COLONY], 5);
}

TEST(one_thread_four_threads_and_a_save_in_the_middle_agree) {
    weft_save_buffer save = {0};
    weft_world *alone = play_new_game(1, STEPS / 2);
    assert_ok(weft_save_memory(alone, &save));
    assert_ok(game_play(alone, STEPS / 2));
    assert_eventful(alone);

    weft_world *threaded = play_new_game(4, STEPS);
    ck_assert_uint_eq(weft_world_hash(threaded), weft_world_hash(alone));

    /* This world has read no content, so the templates and sprites must come from the save too. */
    weft_world *loaded = colony_world_create(&(weft_config){.threads = 1, .fixed_dt = 1.0F / COLONY_STEPS_PER_SECOND});
    assert_ok(weft_load_memory(loaded, save.bytes, save.size));
    assert_ok(game_play(loaded, STEPS / 2));
    ck_assert_uint_eq(weft_world_hash(loaded), weft_world_hash(alone));

    weft_save_buffer_free(&save);
    weft_world_destroy(alone);
    weft_world_destroy(threaded);
    weft_world_destroy(loaded);
}

/* A hash takes in handles and clocks, which differ from one game to the next. What the player sees must not. */
static void assert_same_sight(weft_world *a, weft_world *b) {
    static canvas pictures[2];
    draw_frame(&pictures[0], a, &(overlay){.plot = NO_PLOT});
    draw_frame(&pictures[1], b, &(overlay){.plot = NO_PLOT});
    ck_assert(memcmp(&pictures[0], &pictures[1], sizeof(canvas)) == 0);
    ck_assert_uint_eq(weft_entity_count(a), weft_entity_count(b));
}

TEST(second_new_game_equals_the_first_even_with_a_pause) {
    enum { INTO_THE_FIRST_RAID = 1801 };
    weft_world *first = play_new_game(1, INTO_THE_FIRST_RAID);
    weft_world *second = play_new_game(1, INTO_THE_FIRST_RAID);
    ck_assert_uint_eq(colony_Chronicle_read(first)->raids, 1);

    assert_ok(game_press(second, COLONY_BUTTON_PAUSE));
    assert_ok(game_press(second, COLONY_BUTTON_NEW_GAME));
    ck_assert_uint_eq(colony_Chronicle_read(second)->steps, 0);
    assert_ok(game_play(second, 700));
    assert_ok(game_press(second, COLONY_BUTTON_PAUSE));
    assert_ok(game_play(second, 77));
    assert_ok(game_press(second, COLONY_BUTTON_PAUSE));
    assert_ok(game_play(second, INTO_THE_FIRST_RAID - 700));
    assert_same_sight(first, second);
    weft_world_destroy(first);
    weft_world_destroy(second);
}
