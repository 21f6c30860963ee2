/* Recording the colony of examples/colony. A trial's `entities` is the number of frames to play. */
#include "weft/record.h"
#include "draw.h"
#include "game.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char PATH[] = RECORDING;

enum { FRAMES_A_MINUTE = 60 * COLONY_STEPS_PER_SECOND, FRAMES_A_TURN = 10, FRAMES_A_CLICK = 150, SEEKS = 40 };

static void require(const weft_world *world, bool condition) {
    if (!condition) {
        (void)fprintf(stderr, "bench: %s\n", world ? weft_world_error(world) : "the colony has no world");
        abort();
    }
}

static weft_world *new_game(void) {
    weft_world *world = game_create((weft_config){.threads = 1}, NULL);
    require(world, world && game_press(world, COLONY_BUTTON_NEW_GAME) == WEFT_OK);
    return world;
}

static weft_recorder *start_recording(weft_world *world, weft_record_options options) {
    weft_recorder *recorder = weft_record_start(world, PATH, &options);
    require(world, recorder != NULL);
    return recorder;
}

/* The player places a plot every few seconds, and starts again after losing. Returns the processor's time for that. */
static double play(weft_world *world, uint32_t from, uint32_t count, bool drawn) {
    static canvas picture;
    clock_t start = clock();
    for (uint32_t frame = from; frame < from + count; frame++) {
        if (frame % FRAMES_A_CLICK == 0) {
            colony_Placed click = {0, {(float)(mix(frame) % COLONY_WIDTH), (float)(mix(~frame) % COLONY_HEIGHT)}};
            require(world, colony_Placed_send(world, click) == WEFT_OK);
        }
        if (colony_Play_get(world) == COLONY_PLAY_LOST) {
            require(world, colony_Pressed_send(world, (colony_Pressed){COLONY_BUTTON_NEW_GAME}) == WEFT_OK);
        }
        require(world, game_play(world, 1) == WEFT_OK);
        if (drawn) {
            draw_frame(&picture, world, &(overlay){.plot = NO_PLOT});
        }
    }
    return (double)(clock() - start);
}

/* Two equal games take turns, and one is recorded. Returns how many percent more that one takes. */
static double cost_of_recording(trial t, bool drawn, uint32_t hash_interval) {
    weft_world *plain = new_game();
    weft_world *recorded = new_game();
    weft_recorder *recorder = start_recording(recorded, (weft_record_options){.hash_interval = hash_interval});
    double without = 0;
    double with = 0;
    for (uint32_t frame = 0; frame < t.entities; frame += FRAMES_A_TURN) {
        without += play(plain, frame, FRAMES_A_TURN, drawn);
        with += play(recorded, frame, FRAMES_A_TURN, drawn);
    }
    require(recorded, weft_record_stop(recorder) == WEFT_OK && weft_world_hash(plain) == weft_world_hash(recorded));
    weft_world_destroy(plain);
    weft_world_destroy(recorded);
    return 100 * (with - without) / without;
}

static double measure_frame(trial t) {
    return cost_of_recording(t, true, 0);
}

/* The alternative has a hash each second. */
static double measure_update(trial t) {
    return cost_of_recording(t, false, t.alternative ? COLONY_STEPS_PER_SECOND : 0);
}

static double megabytes_recorded(void) {
    FILE *file = fopen(PATH, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (size < 0 || fclose(file) != 0) {
        perror(PATH);
        abort();
    }
    return (double)size / 1e6;
}

/* The alternative counts the saves too. */
static double measure_size(trial t) {
    weft_world *world = new_game();
    weft_recorder *recorder =
        start_recording(world, (weft_record_options){.save_interval = t.alternative ? 0 : UINT32_MAX});
    double first_save = megabytes_recorded();
    play(world, 0, t.entities, false);
    require(world, weft_record_stop(recorder) == WEFT_OK);
    weft_world_destroy(world);
    return (megabytes_recorded() - first_save) * FRAMES_A_MINUTE / t.entities;
}

/* The slowest of many. Each goes to the frame before a save, which is the furthest from one, and the first also opens
 * the file. */
static double measure_seek(trial t) {
    enum { SAVE_INTERVAL = 300 };
    weft_world *world = new_game();
    weft_recorder *recorder = start_recording(world, (weft_record_options){0});
    play(world, 0, t.entities, false);
    require(world, weft_record_stop(recorder) == WEFT_OK);
    double slowest = 0;
    double start = seconds_now();
    weft_replay *replay = weft_replay_open(world, PATH, NULL);
    for (uint32_t i = 0; i < SEEKS; i++) {
        uint64_t frame = (uint64_t)(1 + mix(i) % (t.entities / SAVE_INTERVAL)) * SAVE_INTERVAL - 1;
        require(world, replay && weft_replay_seek(replay, frame) == WEFT_OK);
        slowest = fmax(slowest, seconds_now() - start);
        start = seconds_now();
    }
    weft_replay_close(replay);
    weft_world_destroy(world);
    return slowest;
}

const workload workloads[] = {
    {"frame", .measure = measure_frame},
    {"update", .measure = measure_update},
    {"size", .measure = measure_size},
    {"seek", .measure = measure_seek},
    {0},
};
