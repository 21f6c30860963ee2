/* herd N STEPS THREADS prints processor nanoseconds per animal per step, and a checksum. */
#include "game.h"
#include "systems/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool sow(weft_world *world, uint32_t cells) {
    weft_heap heap = weft_world_heap(world);
    game_Meadow *meadow = game_Meadow_resource(world);
    if (game_u8_list_resize(heap, &meadow->wait, cells) != WEFT_OK ||
        game_Claims_list_resize(heap, &meadow->first, cells) != WEFT_OK) {
        return false;
    }
    uint8_t *wait = game_u8_list_edit(heap, &meadow->wait);
    game_Claims *first = game_Claims_list_edit(heap, &meadow->first);
    for (uint32_t cell = 0; cell < cells; cell++) {
        wait[cell] = (uint8_t)(mix(cell, 0) % GAME_REGROWTH);
        first[cell] = (game_Claims){GAME_NOBODY, GAME_NOBODY};
    }
    return true;
}

static bool populate(weft_world *world, uint32_t animals, uint32_t side) {
    game_Grid_resource(world)->side = side;
    bool ok = sow(world, side * side);
    for (uint32_t i = 0; ok && i < animals; i++) {
        game_Place place = {(uint16_t)(mix(i, 1) % side), (uint16_t)(mix(i, 2) % side)};
        game_Energy energy = {.value = (int16_t)(4 + mix(i, 3) % 16)};
        game_Sight blank = {.wait = 0};
        ok = !weft_entity_is_null(i % 4 == 0 ? game_Predator_spawn(world, &(game_Predator){{i}, place, energy, blank})
                                             : game_Prey_spawn(world, &(game_Prey){{i}, place, energy, blank}));
    }
    return ok;
}

static uint64_t checksum(const weft_world *world) {
    uint64_t sum = game_Census_read(world)->digest;
    WEFT_EACH(game_animals, animal, world) {
        uint32_t who = mix(animal.identity->number, game_Predator_is(world, animal.entity));
        sum += mix(mix(who, cell_of(*animal.place, game_Grid_read(world))), (uint32_t)animal.energy->value);
    }
    return sum;
}

int main(int argc, char **argv) {
    long animals = argc > 1 ? strtol(argv[1], NULL, 10) : 2000;
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 50;
    long threads = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    uint32_t side = 2;
    while (animals <= 100000000 && (long)side * side < 2 * animals) {
        side++;
    }
    if (animals < 1 || animals > 100000000 || steps < 1 || steps >= (GAME_NOBODY - 1) / (side * side) || threads < 1 ||
        threads > 1024) {
        (void)fprintf(stderr, "usage: herd N STEPS THREADS\n");
        return 2;
    }
    weft_world *world = game_world_create(&(weft_config){.threads = (uint32_t)threads});
    weft_status status = world && populate(world, (uint32_t)animals, side) ? WEFT_OK : WEFT_NO_MEMORY;
    uint64_t turns = 0;
    clock_t began = clock();
    for (long step = 0; status == WEFT_OK && step < steps; step++) {
        turns += weft_entity_count(world);
        status = weft_step(world);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    if (status == WEFT_OK) {
        printf("%.2f %" PRIu64 "\n", seconds * 1e9 / (double)turns, checksum(world));
    } else {
        (void)fprintf(stderr, "herd: %s\n", weft_status_text(status));
    }
    weft_world_destroy(world);
    return status != WEFT_OK;
}
