/* arcade N STEPS THREADS prints processor nanoseconds per world per step, and a checksum. With a further `wall` it
 * prints nanoseconds by the clock on the wall instead, and with `memory` the most bytes that it has held, per world. */
#include "game.h"
#include "systems/rules.h"
#include "weft/group.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SEEN = sizeof(game_Observation) / sizeof(float) };

typedef struct batch {
    uint32_t step;
    float *seen;
} batch;

static weft_status seed_world(void *user, weft_world *world, size_t index) {
    (void)user;
    game_Seed_resource(world)->value = (uint32_t)index;
    return weft_start(world);
}

static weft_status step_world(void *user, weft_world *world, size_t index) {
    const batch *b = user;
    uint32_t action = mix((uint32_t)index, 2 * b->step + 1);
    *game_Action_resource(world) = (game_Action){(int16_t)((int)(action % 3) - 1), (action >> 8 & 1) != 0};
    weft_status status = weft_step(world);
    memcpy(b->seen + index * SEEN, game_Observation_read(world), sizeof(game_Observation));
    return status;
}

static atomic_size_t held_bytes, most_bytes;

static void *allocate_counted(void *user, size_t size, size_t align) {
    (void)user;
    size_t held = atomic_fetch_add(&held_bytes, size) + size;
    for (size_t most = most_bytes; most < held && !atomic_compare_exchange_weak(&most_bytes, &most, held);) {
    }
    return aligned_alloc(align, (size + align - 1) / align * align);
}

static void release_counted(void *user, void *block, size_t size, size_t align) {
    (void)user, (void)align;
    atomic_fetch_sub(&held_bytes, size);
    free(block);
}

static double nanoseconds(bool by_wall) {
    struct timespec now;
    if (by_wall && timespec_get(&now, TIME_UTC) != 0) {
        return (double)(now.tv_sec % 1000000) * 1e9 + (double)now.tv_nsec;
    }
    return (double)clock() / CLOCKS_PER_SEC * 1e9;
}

int main(int argc, char **argv) {
    long worlds = argc > 1 ? strtol(argv[1], NULL, 10) : 64;
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 300;
    long threads = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    bool by_wall = argc > 4 && strcmp(argv[4], "wall") == 0;
    bool memory = argc > 4 && strcmp(argv[4], "memory") == 0;
    if (worlds < 1 || worlds > 10000000 || steps < 1 || threads < 1 || threads > 1024 ||
        (argc > 4 && !by_wall && !memory)) {
        (void)fprintf(stderr, "usage: arcade N STEPS THREADS [wall|memory]\n");
        return 2;
    }
    weft_config config = {.threads = (uint32_t)threads};
    if (memory) {
        config.allocator = (weft_allocator){.allocate = allocate_counted, .release = release_counted};
    }
    size_t count = (size_t)worlds;
    batch b = {.seen = calloc(count * SEEN, sizeof(float))};
    weft_group *group = weft_group_create(&game_schema, count, &config);
    weft_status status = group && b.seen ? weft_group_each(group, seed_world, NULL) : WEFT_NO_MEMORY;
    uint64_t checksum = 0;
    double spent = 0;
    for (; status == WEFT_OK && b.step < (uint32_t)steps; b.step++) {
        double began = nanoseconds(by_wall);
        status = weft_group_each(group, step_world, &b);
        spent += nanoseconds(by_wall) - began;
        checksum *= 31;
        for (size_t j = 0; j < count * SEEN; j++) {
            checksum += (uint64_t)(b.seen[j] + 1) * (j + 1);
        }
    }
    if (status == WEFT_OK) {
        printf("%.2f %" PRIu64 "\n", (memory ? (double)most_bytes : spent / (double)steps) / (double)count, checksum);
    } else {
        (void)fprintf(stderr, "arcade: %s\n", weft_status_text(status));
    }
    weft_group_destroy(group);
    free(b.seen);
    return status != WEFT_OK;
}
