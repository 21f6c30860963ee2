/* Moving through a recording, with the code and schema that made it and with others. */
#include "later.h" /* first, since its parameters would shadow the fixture's world */

#include "code.h"
#include "fixture.h"
#include "seal.h"
#include "support/mistakes.h"

FIXTURE(make_game, destroy_game)

static void play_with_input(size_t count) {
    for (size_t i = 0; i < count; i++) {
        game_Input_resource(world)->speed = (float)(frames % 7 + 1);
        play(1);
    }
}

static void assert_seeks(weft_replay *replay, size_t frame) {
    assert_ok(weft_replay_seek(replay, frame));
    ck_assert_uint_eq(weft_world_hash(world), hashes[frame]);
    ck_assert_uint_eq(weft_replay_get_range(replay).present, frame);
}

TEST(seek_goes_anywhere_in_either_direction) {
    start_recording(&(weft_record_options){.save_interval = 5});
    play_with_input(20);
    stop_recording();
    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    for (size_t i = 0; i < 42; i++) {
        assert_seeks(replay, i * 8 % 21);
    }
    assert_seeks(replay, 9);
    assert_ok(weft_entity_destroy(world, hero)); /* which the next seek undoes */
    assert_seeks(replay, 9);
    ck_assert_int_eq(weft_replay_seek(replay, 21), WEFT_NOT_FOUND);
    assert_error(world, "frame 21 is not in the recording, which goes from 0 to 20");
    assert_ok(weft_replay_next(replay));
    ck_assert_uint_eq(weft_world_hash(world), hashes[10]);
    weft_replay_close(replay);
}

static void count_frame(void *count, weft_status status) {
    *(int *)count += status == WEFT_OK;
}

TEST(seek_plays_only_from_the_save_before) {
    start_recording(&(weft_record_options){.save_interval = 10});
    play(35);
    int played = 0;
    weft_observer counter = {.advanced = count_frame, .user = &played};
    assert_ok(weft_world_observe(world, &counter));
    assert_seeks(weft_record_replay(recorder), 23);
    ck_assert_int_eq(played, 3);
    assert_seeks(weft_record_replay(recorder), 24);
    ck_assert_int_eq(played, 4);
    weft_world_unobserve(world, &counter);
}

TEST(replay_takes_the_recorded_fixed_step) {
    start_recording(NULL);
    assert_ok(weft_update(world, 10)); /* far more than max_fixed_steps allows */
    note_frame();
    assert_replays(1, 1);
    weft_world *other = other_world(1);
    weft_replay_close(weft_replay_open(other, file_path, NULL));
    float fixed_dt = 0;
    uint32_t max_fixed_steps = 0;
    weft_world_fixed_step(other, &fixed_dt, &max_fixed_steps);
    ck_assert(fixed_dt == FIXED_DT && max_fixed_steps == 3);
    weft_world_destroy(other);
}

TEST(changed_code_plays_and_names_the_first_frame_that_differs) {
    start_recording(&(weft_record_options){.save_interval = 4});
    play_with_input(12);
    stop_recording();
    faster_from_frame = 6;
    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    for (int frame = 1; frame <= 6; frame++) {
        assert_ok(weft_replay_next(replay));
    }
    ck_assert_int_eq(weft_replay_next(replay), WEFT_DESYNC);
    assert_error(world, "frame 7 is the first that differs");
    for (int frame = 8; frame <= 12; frame++) {
        ck_assert_int_eq(weft_replay_next(replay), WEFT_DESYNC);
    }
    assert_error(world, "frame 7 is the first that differs");
    ck_assert_uint_eq(weft_replay_get_range(replay).first_desync, 7);

    game_Position at = {0};
    ck_assert(game_Position_get(world, hero, &at));
    ck_assert_float_eq(at.x, FRAME_DT * (1 + 2 + 3 + 4 + 5 + 6) + 2 * FRAME_DT * (7 + 1 + 2 + 3 + 4 + 5));
    assert_seeks(replay, 8); /* a save puts it right */
    ck_assert_int_eq(weft_replay_seek(replay, 10), WEFT_DESYNC);
    weft_replay_close(replay);
}

TEST(seek_past_a_checkpoint_ignores_the_frames_of_the_earlier_code) {
    start_recording(NULL);
    play_with_input(4);
    faster_from_frame = 1;
    weft_record_checkpoint(recorder);
    play_with_input(4);
    weft_replay *own = weft_record_replay(recorder);
    assert_seeks(own, 6);
    ck_assert_uint_eq(weft_replay_get_range(own).first_desync, 0);

    ck_assert_int_eq(weft_replay_seek(own, 3), WEFT_DESYNC);
    assert_seeks(own, 5);
    ck_assert_uint_eq(weft_replay_get_range(own).first_desync, 2);
}

TEST(with_fewer_hashes_a_desync_shows_at_the_next) {
    start_recording(&(weft_record_options){.hash_interval = 5});
    play_with_input(12);
    assert_replays(12, 1);
    faster_from_frame = 6;
    weft_replay *own = weft_record_replay(recorder);
    assert_ok(weft_replay_seek(own, 9));
    ck_assert_int_eq(weft_replay_next(own), WEFT_DESYNC);
    ck_assert_uint_eq(weft_replay_get_range(own).first_desync, 10);
}

static void note_loss(void *losses, const weft_loss *loss) {
    size_t length = strlen(losses);
    (void)snprintf((char *)losses + length, 2048 - length, "<%s>", loss->path);
}

TEST(changed_schema_plays_by_names_and_compares_no_hashes) {
    start_recording(NULL);
    play(1);
    game_Input_resource(world)->speed = 4;
    game_Input_resource(world)->mood = GAME_MOOD_SLEEPY;
    weft_entity cub = game_Wolf_spawn(world, &game_Wolf_with(.position.y = 2, .health.points = 3));
    play(1);
    assert_ok(game_Health_set(world, friend, (game_Health){55}));
    assert_ok(game_Hit_send(world, (game_Hit){1}));
    assert_ok(game_Boss_insert(world, (game_Boss){1}));
    play(1);

    char losses[2048] = "";
    weft_world *next = later_world_create(NULL);
    weft_replay *replay =
        weft_replay_open(next, file_path, &(weft_replay_options){.load = {note_loss, .user = losses}});
    ck_assert_ptr_nonnull(strstr(losses, "<Bag>"));
    ck_assert(!weft_replay_get_range(replay).compares);
    losses[0] = 0;
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(weft_replay_next(replay));
    }
    assert_error(next, "frame 3: not kept: Boss");
    ck_assert_str_eq(losses, "<Wolf.bag><Hit><Boss>");
    const later_Position *at = later_Position_pointer(next, cub);
    ck_assert(at->x == 4 && at->y == 2 && at->z == 7);
    ck_assert_int_eq(later_Life_pointer(next, friend)->left, 55);
    ck_assert_int_eq(later_Life_pointer(next, cub)->left, 3);
    ck_assert_int_eq(later_Input_read(next)->mood, LATER_MOOD_SLEEPY);
    weft_replay_close(replay);
    weft_world_destroy(next);
}

TEST(hashes_of_another_release_are_not_compared) {
    static file_bytes file;
    start_recording(NULL);
    play(3);
    stop_recording();
    read_recording(&file);
    file.items[FILE_HEADER + CHUNK_HEADER + 8] ^= 1;
    seal_recording(file.items, file.size);
    write_recording(file.items, file.size);
    faster_from_frame = 0;
    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    assert_ok(weft_replay_seek(replay, 3));
    ck_assert_uint_ne(weft_world_hash(world), hashes[3]);
    weft_replay_close(replay);
}

TEST(capped_recording_keeps_the_last_seconds) {
    start_recording(&(weft_record_options){.max_seconds = 10});
    long largest = 0;
    for (size_t frame = 1; frame <= 200; frame++) {
        play_with_input(1);
        weft_replay_range range = weft_replay_get_range(weft_record_replay(recorder));
        double seconds = (double)(range.last - range.first) * FRAME_DT;
        ck_assert(range.last == frame && (range.first == 0 || seconds >= 10) && seconds <= 20);
        largest = frame <= 60 && recording_size() > largest ? recording_size() : largest;
    }
    ck_assert_int_le(recording_size(), largest + 64);
    size_t first = (size_t)weft_replay_get_range(weft_record_replay(recorder)).first;
    ck_assert_int_eq(weft_replay_seek(weft_record_replay(recorder), first - 1), WEFT_NOT_FOUND);
    assert_seeks(weft_record_replay(recorder), first + 1);
    stop_recording();
    memmove(hashes, hashes + first, (frames - first + 1) * sizeof *hashes);
    assert_replays(frames - first, 1);
}

TEST(game_plays_on_from_the_past_and_the_later_frames_go) {
    start_recording(&(weft_record_options){.save_interval = 4});
    weft_replay *own = weft_record_replay(recorder);
    play_with_input(11);
    static const size_t returns[] = {6, 8, 4, 0, 5};
    for (size_t i = 0; i < sizeof returns / sizeof *returns; i++) {
        assert_seeks(own, frames = returns[i]);
        assert_ok(game_Hit_send(world, (game_Hit){(int32_t)i + 1}));
        play_with_input(5);
        ck_assert_uint_eq(weft_replay_get_range(own).last, frames);
        assert_replays(frames, 1);
    }
    for (size_t frame = frames + 1; frame-- != 0;) {
        assert_seeks(own, frame);
    }
}

static void note_actor(void *log, weft_actor actor, const char *name) {
    size_t length = strlen(log);
    if (actor != WEFT_ACTOR_COMMIT) {
        (void)snprintf((char *)log + length, 256 - length, "%s, ", name);
    }
}

TEST(observer_of_a_replay_hears_who_acted) {
    assert_ok(weft_start(world));
    start_recording(NULL);
    game_Input_resource(world)->speed = 2;
    game_Wolf_spawn(world, NULL);
    play(1);
    char log[256] = "";
    weft_replay *own = weft_record_replay(recorder);
    weft_replay_observe(own, note_actor, log);
    assert_seeks(own, 0);
    assert_ok(weft_replay_next(own));
    ck_assert_str_eq(log, "write_resource Input, spawn Wolf, Health_on_add, spawn Wolf, move, move, count, update, ");
}

TEST(replay_can_be_recorded) {
    start_recording(NULL);
    game_Wolf_queue_spawn(game_host(world)->spawn.wolf, NULL);
    assert_ok(game_Mail_send(world, (game_Mail){3}));
    play_with_input(4);
    stop_recording();
    char original[80];
    (void)snprintf(original, sizeof original, "%s.first", file_path);
    ck_assert_int_eq(rename(file_path, original), 0);
    weft_replay *replay = weft_replay_open(world, original, NULL);
    recorder = weft_record_start(world, file_path, NULL);
    assert_ok(weft_replay_seek(replay, 4));
    weft_replay_close(replay);
    ck_assert_int_eq(remove(original), 0);
    assert_replays(4, 1);
}

TEST(recorder_and_replay_may_outlive_their_world) {
    start_recording(NULL);
    play(2);
    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    weft_world_destroy(world);
    world = NULL;
    ck_assert_int_eq(weft_replay_next(replay), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_replay_seek(weft_record_replay(recorder), 1), WEFT_NOT_FOUND);
    weft_replay_close(replay);
    stop_recording();
    assert_replays(2, 1);
}

TEST(misuse_is_named) {
    mistake_log log = {0};
    destroy_game();
    make_game_with((weft_config){.on_mistake = record_mistake, .user = &log});
    ck_assert_ptr_null(weft_record_start(world, NULL, NULL));
    assert_mistake(&log, "the path of a recording is NULL");
    ck_assert_ptr_null(weft_replay_open(world, NULL, NULL));
    assert_mistake(&log, "the path of a recording is NULL");
    ck_assert_ptr_null(weft_record_start(game_mirror_app(world), file_path, NULL));
    assert_mistake(&log, "only a main world");
    ck_assert_ptr_null(weft_record_start(world, file_path, &(weft_record_options){.max_seconds = -1}));
    assert_error(world, "max_seconds must not be negative");
    ck_assert_int_eq(weft_world_set_fixed_step(world, 0, 1), WEFT_BAD_VALUE);
    assert_no_mistake(&log);
}
