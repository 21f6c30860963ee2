/* siege N STEPS THREADS prints processor nanoseconds per unit per step, and a checksum. */
#include "game.h"
#include "systems/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool populate(weft_world *world, uint32_t units) {
    game_Army army = *game_Army_resource(world) = (game_Army){units, (units + 15) / 16};
    bool ok = true;
    for (uint32_t i = 0; ok && i < army.leaders; i++) {
        ok = !weft_entity_is_null(game_Leader_spawn(world, &(game_Leader){.banner = {i}}));
    }
    for (uint32_t i = 0; ok && i < units; i++) {
        weft_entity_span leader;
        ok = game_leader_find(world, pick(i, 1, army.leaders), &leader) == WEFT_OK;
        game_Unit unit = raised(i, 0, ok ? leader.items[0] : weft_entity_null());
        ok = ok && !weft_entity_is_null(game_Unit_spawn(world, &unit));
    }
    return ok;
}

static uint64_t checksum(const weft_world *world) {
    uint64_t sum = 0;
    WEFT_EACH(game_units, unit, world) {
        game_Banner leader = {0};
        game_Identity target = {game_Army_read(world)->units}; /* which stands for none */
        game_Banner_get(world, unit.member->leader, &leader);
        game_Identity_get(world, unit.target->who, &target);
        sum += mix(mix(mix(unit.identity->number, (uint32_t)unit.health->points), leader.number), target.number);
    }
    WEFT_EACH(game_leaders, leader, world) {
        sum += mix(leader.banner->number, (uint32_t)leader.strength->total);
    }
    return sum;
}

int main(int argc, char **argv) {
    long units = argc > 1 ? strtol(argv[1], NULL, 10) : 2000;
    long steps = argc > 2 ? strtol(argv[2], NULL, 10) : 50;
    long threads = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    if (units < 1 || units > 100000000 || steps < 1 || threads < 1 || threads > 1024) {
        (void)fprintf(stderr, "usage: siege N STEPS THREADS\n");
        return 2;
    }
    weft_world *world = game_world_create(&(weft_config){.threads = (uint32_t)threads});
    weft_status status = world && populate(world, (uint32_t)units) ? WEFT_OK : WEFT_NO_MEMORY;
    clock_t began = clock();
    for (long step = 0; status == WEFT_OK && step < steps; step++) {
        status = weft_step(world);
    }
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    if (status == WEFT_OK) {
        printf("%.2f %" PRIu64 "\n", seconds * 1e9 / (double)units / (double)steps, checksum(world));
    } else {
        (void)fprintf(stderr, "siege: %s\n", weft_status_text(status));
    }
    weft_world_destroy(world);
    return status != WEFT_OK;
}
