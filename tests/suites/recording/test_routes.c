/* Whatever the host does is in the recording. */
#include "fixture.h"
#include "routes.h"

#include <pthread.h>
#include <stdatomic.h>

FIXTURE(make_game, destroy_game)

TEST_LOOP(replay_has_the_same_hash_every_frame_after_any_route, 0, ROUTE_COUNT) {
    start_recording(NULL);
    play(4);
    uint64_t undisturbed = hashes[4];
    destroy_game();

    make_game();
    start_recording(NULL);
    play(2);
    routes[_i].take();
    play(2);
    stop_recording();
    ck_assert_msg(hashes[frames] != undisturbed, "%s did nothing", routes[_i].name);
    size_t loads = assert_replays(frames, 1);
    ck_assert_msg((loads != 0) == routes[_i].costs_a_save, "%s cost %zu saves", routes[_i].name, loads);
}

static uint32_t draw(uint32_t *seed, uint32_t bound) {
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) % bound;
}

/* Half of the runs take only the routes that have a description, since a save would hide a fault in those. */
TEST_LOOP(routes_in_any_order_replay_at_any_thread_count, 0, 6) {
    uint32_t seed = (uint32_t)_i;
    uint32_t choices = 0;
    while (choices < ROUTE_COUNT && (_i % 2 == 0 || !routes[choices].costs_a_save)) {
        choices++;
    }
    destroy_game();
    make_game_with((weft_config){.threads = 1 + (uint32_t)_i % 3, .min_handoff_ns = 1});
    start_recording(&(weft_record_options){.save_interval = 16});
    while (frames < 50) {
        for (uint32_t left = draw(&seed, 5); left != 0; left--) {
            populate();
            routes[draw(&seed, choices)].take();
        }
        assert_ok(draw(&seed, 4) == 0 ? weft_step(world) : weft_update(world, (float)draw(&seed, 12) / 10));
        note_frame();
    }
    stop_recording();
    assert_replays(frames, 1);
    assert_replays(frames, 4);
}

TEST(many_rows_that_are_recorded_on_one_thread_replay_on_four) {
    start_recording(NULL);
    assert_ok(game_Wolf_spawn_many(world, NULL, 3000, NULL));
    play(3);
    assert_replays(frames, 4);
}

TEST(pointers_from_before_the_recording_are_followed) {
    game_Input *input = game_Input_resource(world);
    game_Sample *sample = game_Sample_pointer(world, hero);
    start_recording(NULL);
    sample->tiny = 3;
    for (int i = 0; i < 3; i++) {
        input->speed = (float)i;
        play(1);
    }
    ck_assert_uint_eq(assert_replays(frames, 1), 0);
}

TEST(write_through_a_pointer_costs_a_few_bytes_however_large_the_value) {
    start_recording(NULL);
    game_Map_resource(world)->cells[0][0] = 1;
    play(1);
    long before = recording_size();
    game_Map_resource(world)->cells[13][5] = 1;
    play(1);
    ck_assert_int_le(recording_size() - before, 48);
}

TEST(every_byte_of_a_grid_counts_in_the_hash) {
    unsigned char *bytes = (unsigned char *)game_Map_resource(world)->cells;
    uint64_t before = weft_world_hash(world);
    int missed = 0;
    for (size_t i = 0; i < sizeof(game_Map); i++) {
        bytes[i] = 1;
        missed += weft_world_hash(world) == before;
        bytes[i] = 0;
    }
    ck_assert_int_eq(missed, 0);
}

TEST(sending_in_a_long_loop_costs_no_save_and_other_calls_cost_one) {
    assert_ok(game_Wolf_spawn_many(world, NULL, 1000, NULL));
    start_recording(NULL);
    for (size_t saves = 0; saves < 2; saves++) {
        WEFT_EACH(game_placed, row, world) {
            FIELD(row.position, y) += (float)row.entity.index;
            saves == 0 ? game_Hit_send(world, (game_Hit){1}) : game_Health_set(world, row.entity, (game_Health){1});
        }
        play(2);
        ck_assert_uint_eq(assert_replays(frames, 1), saves);
    }
}

static void answer_damage(void *calls, const game_Tally *before, const game_Tally *after) {
    ++*(int *)calls;
    game_Input_resource(world)->speed = (float)(after->damage - before->damage);
    game_Wolf_queue_spawn(game_host(world)->spawn.wolf, NULL);
    assert_ok(game_Health_set(world, hero, (game_Health){after->damage}));
}

TEST(subscribers_count_as_the_host_and_a_replay_calls_none) {
    int calls = 0;
    game_Tally_subscribe(world, "damage", answer_damage, &calls);
    start_recording(NULL);
    for (int32_t i = 1; i <= 3; i++) {
        assert_ok(game_Hit_send(world, (game_Hit){i}));
        play(2);
    }
    stop_recording();
    ck_assert_int_eq(calls, 3);
    ck_assert_uint_eq(assert_replays(frames, 1), 0);

    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    assert_ok(weft_replay_seek(replay, frames));
    ck_assert_int_eq(calls, 3);
    weft_replay_close(replay);
}

static void change_screen(void *user, const game_Tally *before, const game_Tally *after) {
    (void)user, (void)before, (void)after;
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    assert_ok(weft_schedule_run(world, &game_tools_schedule));
}

TEST(subscriber_may_run_systems) {
    game_Tally_subscribe(world, "damage", change_screen, NULL);
    start_recording(NULL);
    assert_ok(game_Hit_send(world, (game_Hit){1}));
    play(3);
    ck_assert_uint_eq(game_Tally_read(world)->levels, 1);
    assert_replays(frames, 1);
}

static atomic_bool all_posted;

static void *post_mail(void *unused) {
    for (uint32_t stamp = 1; stamp <= 2000; stamp++) {
        game_Mail_send(world, (game_Mail){stamp});
    }
    all_posted = true;
    return unused;
}

TEST(async_events_replay_in_the_frames_that_took_them_in) {
    pthread_t poster;
    start_recording(NULL);
    ck_assert_int_eq(pthread_create(&poster, NULL, post_mail, NULL), 0);
    while (!all_posted && frames < 100) {
        play(1);
    }
    ck_assert_int_eq(pthread_join(poster, NULL), 0);
    play(2);
    ck_assert_uint_ne(game_Tally_read(world)->mail, 0);
    stop_recording();

    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    assert_ok(game_Mail_send(world, (game_Mail){1})); /* which must wait */
    assert_ok(weft_replay_seek(replay, frames));
    ck_assert_uint_eq(weft_world_hash(world), hashes[frames]);
    weft_replay_close(replay);
}

TEST(subapps_run_in_a_replay) {
    start_recording(NULL);
    assert_ok(game_Hit_send(world, (game_Hit){11}));
    play(2);
    weft_world *other = other_world(2);
    weft_replay *replay = weft_replay_open(other, file_path, NULL);
    assert_ok(weft_replay_seek(replay, 2));
    ck_assert_int_eq(game_Tally_read(game_mirror_app(other))->damage, 11);
    ck_assert_uint_eq(weft_world_hash(game_mirror_app(other)), weft_world_hash(game_mirror_app(world)));
    weft_replay_close(replay);
    weft_world_destroy(other);
}

TEST(frames_under_the_sync_test_are_recorded_once) {
    assert_ok(weft_sync_test_enable(world, true));
    start_recording(NULL);
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(game_Mail_send(world, (game_Mail){i}));
        game_Input_resource(world)->speed += 1;
        play(1);
    }
    ck_assert_uint_eq(assert_replays(3, 1), 0);
}

TEST(undo_and_redo_are_recorded) {
    weft_history *history = weft_history_create(world, 4);
    start_recording(NULL);
    assert_ok(weft_entity_destroy(world, hero));
    assert_ok(weft_history_record(history));
    assert_ok(weft_history_undo(history));
    play(1);
    assert_ok(weft_history_redo(history));
    play(1);
    weft_history_destroy(history);
    assert_replays(frames, 1);
}
