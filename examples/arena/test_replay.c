/* A minute of scripted play gives one world, however it is run. */
#include "game.h"
#include "support/test.h"

static const uint64_t FRAMES = 3600;

static weft_world *play(uint32_t threads, uint64_t frames) {
    weft_world *world = game_create(&(weft_config){.threads = threads, .min_handoff_ns = 1}, GAME_LEVEL);
    ck_assert_ptr_nonnull(world);
    assert_ok(game_play_script(world, frames));
    return world;
}

static uint64_t finish(weft_world *world) {
    ck_assert_uint_eq(weft_world_time(world).frame, FRAMES);
    /* Equal hashes would say little if nothing had happened. */
    ck_assert_uint_gt(arena_Session_read(world)->best, 1000);
    uint64_t hash = weft_world_hash(world);
    weft_world_destroy(world);
    return hash;
}

TEST(one_thread_four_threads_and_a_save_and_load_agree) {
    uint64_t expected = finish(play(1, FRAMES));
    ck_assert_uint_eq(finish(play(4, FRAMES)), expected);

    weft_world *before = play(1, FRAMES / 2);
    weft_world *after = play(4, 0);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(before, &save));
    assert_ok(weft_load_memory(after, save.bytes, save.size));
    assert_ok(game_play_script(after, FRAMES / 2));
    ck_assert_uint_eq(finish(after), expected);
    weft_save_buffer_free(&save);
    weft_world_destroy(before);
}

TEST(rewound_game_plays_out_the_same_again) {
    weft_world *world = play(2, 400);
    weft_history *past = weft_history_create(world, 1);
    assert_ok(game_play_script(world, 200));
    assert_ok(weft_history_record(past));
    uint64_t first_time = weft_world_hash(world);
    assert_ok(weft_history_undo(past));
    ck_assert_uint_ne(weft_world_hash(world), first_time);
    assert_ok(game_play_script(world, 200));
    ck_assert_uint_eq(weft_world_hash(world), first_time);
    weft_history_destroy(past);
    weft_world_destroy(world);
}
