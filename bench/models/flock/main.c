/* flock N STEPS THREADS prints processor nanoseconds per bird per step, and a checksum. */
#include "game.h"
#include "systems/mix.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool populate(weft_world *world, uint32_t birds) {
    uint32_t cells = 3;
    while (10 * cells * cells < 3 * birds) {
        cells++;
    }
    uint32_t side = cells * GAME_RANGE;
    game_Box_resource(world)->side = (float)side;
    bool ok = game_Bird_reserve(world, birds) == WEFT_OK;
    for (uint32_t i = 0; ok && i < birds; i++) {
        game_Bird bird = {
            .position = {(float)(mix(i, 0) % side), (float)(mix(i, 1) % side)},
            .velocity = {(int32_t)(mix(i, 2) % 65) - GAME_TOP_SPEED, (int32_t)(mix(i, 3) % 65) - GAME_TOP_SPEED},
            .identity = {i},
        };
        ok = !weft_entity_is_null(game_Bird_spawn(world, &bird));
    }
    return ok;
}

static uint64_t checksum(const weft_world *world) {
    uint64_t sum = 0;
    WEFT_EACH(game_birds, bird, world) {
        uint32_t placed = mix(mix(bird.identity->number, (uint32_t)bird.position->x), (uint32_t)bird.position->y);
        sum += mix(mix(placed, (uint32_t)*bird.velocity.x), (uint32_t)*bird.velocity.y);
    }
    return sum;
}

int main(int argc, char **argv) {
    long birds = argc > 1 ? strtol(argv[1], NULL, 10) : 2000;
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 20;
    long threads = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    if (birds < 1 || birds > 100000000 || steps < 1 || threads < 1 || threads > 1024) {
        (void)fprintf(stderr, "usage: flock N STEPS THREADS\n");
        return 2;
    }
    weft_world *world = game_world_create(&(weft_config){.threads = (uint32_t)threads});
    weft_status status = world && populate(world, (uint32_t)birds) ? WEFT_OK : WEFT_NO_MEMORY;
    clock_t began = clock();
    for (long step = 0; status == WEFT_OK && step < steps; step++) {
        status = weft_step(world);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    if (status == WEFT_OK) {
        printf("%.2f %" PRIu64 "\n", seconds * 1e9 / (double)birds / (double)steps, checksum(world));
    } else {
        (void)fprintf(stderr, "flock: %s\n", weft_status_text(status));
    }
    weft_world_destroy(world);
    return status != WEFT_OK;
}
