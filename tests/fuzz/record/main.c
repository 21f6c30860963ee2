/* Any bytes are refused with a reason, or play without a mistake and leave a valid world. An input with a recording's
 * first byte is a whole file. Any other is the names and steps of one frame, and gets a sound file around it. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch */
#include "fuzz.h"
#include "fuzz/target.h"
#include "suites/recording/seal.h"
#include "weft/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HASH_SIZE = 8, MOST_MEMORY = 8 << 20, MOST_FRAMES = 8, MOST_FILE = 1 << 17 };

static char path[64];
static unsigned char file[MOST_FILE];

static void require(bool condition, const char *invariant) {
    if (!condition) {
        (void)fprintf(stderr, "broken: %s\n", invariant);
        abort();
    }
}

/* A few bytes may ask for a million entities, so memory is scarce here. */
static void *allocate(void *used, size_t size, size_t align) {
    void *block = NULL;
    if (size > MOST_MEMORY - *(size_t *)used ||
        posix_memalign(&block, align < sizeof block ? sizeof block : align, size) != 0) {
        return NULL;
    }
    *(size_t *)used += size;
    return block;
}

static void release(void *used, void *block, size_t size, size_t align) {
    (void)align;
    *(size_t *)used -= size;
    free(block);
}

/* They may also ask for billions of fixed steps in a frame, as a game may. `max_fixed_steps` precedes each save. */
static void limit_fixed_steps(size_t size) {
    for (size_t at = 3; at + 5 <= size; at++) {
        if (memcmp(file + at, "\x89WEFT", 5) == 0) {
            memset(file + at - 3, 0, 3);
        }
    }
}

/* Returns the size of a recording of the world that has the input as its frame. */
static size_t wrap_frame(weft_world *world, const uint8_t *data, size_t size) {
    require(weft_record_stop(weft_record_start(world, path, NULL)) == WEFT_OK, "a recording can be made");
    FILE *in = fopen(path, "rb");
    require(in != NULL, "it can be read");
    size_t start = fread(file, 1, MOST_FILE / 2, in);
    require(fclose(in) == 0 && remove(path) == 0 && start < MOST_FILE / 2, "it is short");
    memset(file + start, 0, CHUNK_HEADER + HASH_SIZE);
    file[start] = 'F';
    write_little(file + start + 1, HASH_SIZE + size, 4);
    memcpy(file + start + CHUNK_HEADER + HASH_SIZE, data, size);
    return start + CHUNK_HEADER + HASH_SIZE + size + CHUNK_TRAILER;
}

static void write_input(weft_world *world, const uint8_t *data, size_t size) {
    if (data[0] == 0x89) {
        memcpy(file, data, size);
    } else {
        size = wrap_frame(world, data, size);
    }
    limit_fixed_steps(size);
    seal_recording(file, size);
    FILE *out = fopen(path, "wb");
    require(out && fwrite(file, 1, size, out) == size && fclose(out) == 0, "the input can be written");
}

static void hear_actor(void *user, weft_actor actor, const char *name) {
    (void)user, (void)actor;
    require(strlen(name) < 512, "an actor has a name");
}

static bool goes_on(const weft_world *world, weft_status status) {
    bool played = status == WEFT_OK || status == WEFT_DESYNC;
    require(played || status == WEFT_NOT_FOUND || status == WEFT_BAD_FILE || status == WEFT_NO_MEMORY,
            "the status is one that the manual names");
    require(status == WEFT_OK || status == WEFT_NOT_FOUND || weft_world_error(world)[0] != 0, "a failure has a reason");
    const char *broken = weft_world_verify(world);
    require(!broken, broken);
    return played;
}

/* What a recording has led to must be a state like any other. */
static void require_saveable(weft_world *world) {
    weft_save_buffer save = {0};
    weft_status status = weft_save_memory(world, &save);
    status = status == WEFT_OK ? weft_load_memory(world, save.bytes, save.size) : status;
    require(status == WEFT_OK || status == WEFT_NO_MEMORY, weft_world_error(world));
    weft_save_buffer_free(&save);
}

static void play(weft_world *world, weft_replay *replay) {
    weft_replay_observe(replay, hear_actor, NULL);
    for (int frame = 0; frame < MOST_FRAMES && goes_on(world, weft_replay_next(replay)); frame++) {
    }
    require_saveable(world);
    weft_replay_range range = weft_replay_get_range(replay);
    require(range.first <= range.present && range.present <= range.last, "the replay is within its range");
    if (range.last > 1 && range.last <= MOST_FRAMES) {
        goes_on(world, weft_replay_seek(replay, range.last));
        goes_on(world, weft_replay_seek(replay, range.last / 2));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || size > MOST_FILE / 4) {
        return 0;
    }
    size_t used = 0;
    weft_world *world = fuzz_world_create(&(weft_config){.threads = 1, .allocator = {allocate, release, &used}});
    require(world && keep_Walker_spawn_many(world, NULL, 3, NULL) == WEFT_OK, "there is memory");
    (void)snprintf(path, sizeof path, "/tmp/weft-fuzz-%ld.rec", (long)getpid());
    write_input(world, data, size);
    uint64_t before = weft_world_hash(world);
    weft_replay *replay = weft_replay_open(world, path, NULL);
    require(remove(path) == 0, "the input can be removed");
    if (replay) {
        play(world, replay);
    } else {
        require(weft_world_error(world)[0] != 0, "a refusal has a reason");
        require(weft_world_hash(world) == before, "a refusal changes nothing");
    }
    weft_replay_close(replay);
    weft_world_destroy(world);
    require(used == 0, "nothing leaks");
    return 0;
}
