#include "fixture.h"
#include "code.h"

#include <stdio.h>
#include <unistd.h>

weft_world *world;
weft_recorder *recorder;
char file_path[64];
weft_entity hero;
weft_entity friend;
uint64_t hashes[MOST_FRAMES + 1];
size_t frames;

void make_game_with(weft_config config) {
    config.fixed_dt = FIXED_DT;
    config.max_fixed_steps = 3;
    world = game_world_create(&config);
    ck_assert_ptr_nonnull(world);
    (void)snprintf(file_path, sizeof file_path, "/tmp/weft-recording-%ld.rec", (long)getpid());
    faster_from_frame = killed_in_frame = UINT64_MAX;
    hero = friend = weft_entity_null();
    populate();
}

void make_game(void) {
    make_game_with((weft_config){.threads = 1});
}

void destroy_game(void) {
    weft_record_stop(recorder);
    recorder = NULL;
    weft_world_destroy(world);
    world = NULL;
    (void)remove(file_path);
}

void populate(void) {
    if (!weft_entity_alive(world, hero)) {
        hero = game_Wolf_spawn(world, &game_Wolf_with(.position.y = 1));
        game_Sample_set(world, hero, game_Sample_default());
    }
    if (!weft_entity_alive(world, friend)) {
        friend = game_Wolf_spawn(world, NULL);
        game_Target_set(world, friend, (game_Target){hero});
    }
}

void start_recording(const weft_record_options *options) {
    recorder = weft_record_start(world, file_path, options);
    ck_assert_msg(recorder, "%s", weft_world_error(world));
    frames = 0;
    hashes[0] = weft_world_hash(world);
}

void stop_recording(void) {
    assert_ok(weft_record_stop(recorder));
    recorder = NULL;
}

void note_frame(void) {
    hashes[++frames] = weft_world_hash(world);
}

void play(size_t count) {
    ck_assert_uint_le(frames + count, MOST_FRAMES);
    for (size_t i = 0; i < count; i++) {
        assert_ok(weft_update(world, FRAME_DT));
        note_frame();
    }
}

weft_world *other_world(uint32_t threads) {
    weft_world *other = game_world_create(&(weft_config){.threads = threads, .min_handoff_ns = 1});
    ck_assert_ptr_nonnull(other);
    return other;
}

static void count_load(void *count, weft_actor actor, const char *name) {
    *(size_t *)count += actor == WEFT_ACTOR_HOST && strcmp(name, "load") == 0;
}

/* An observer makes systems run one by one, so loads are counted only on one thread. */
size_t assert_replays(size_t count, uint32_t threads) {
    weft_world *other = other_world(threads);
    weft_replay *replay = weft_replay_open(other, file_path, NULL);
    ck_assert_msg(replay, "%s", weft_world_error(other));
    size_t loads = 0;
    weft_replay_observe(replay, threads == 1 ? count_load : NULL, &loads);
    ck_assert_uint_eq(weft_world_hash(other), hashes[0]);
    for (size_t frame = 1; frame <= count; frame++) {
        weft_status status = weft_replay_next(replay);
        ck_assert_msg(status == WEFT_OK && weft_world_hash(other) == hashes[frame], "frame %zu: %s: %s", frame,
                      weft_status_text(status), weft_world_error(other));
    }
    ck_assert_int_eq(weft_replay_next(replay), WEFT_NOT_FOUND);
    ck_assert_ptr_null(weft_world_verify(other));
    weft_replay_close(replay);
    weft_world_destroy(other);
    return loads;
}

void read_recording(file_bytes *out) {
    FILE *file = fopen(file_path, "rb");
    ck_assert_ptr_nonnull(file);
    out->size = fread(out->items, 1, sizeof out->items, file);
    ck_assert(fclose(file) == 0 && out->size < sizeof out->items);
}

/* A new file is far quicker than an emptied one, which some file systems flush when it is closed. */
void write_recording(const unsigned char *bytes, size_t size) {
    (void)remove(file_path);
    FILE *file = fopen(file_path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        ck_abort_msg("cannot write %s", file_path);
    }
}

long recording_size(void) {
    FILE *file = fopen(file_path, "rb");
    ck_assert(file && fseek(file, 0, SEEK_END) == 0);
    long size = ftell(file);
    ck_assert_int_eq(fclose(file), 0);
    return size;
}
