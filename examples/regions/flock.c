#include "game.h"
#include "mix.h"
#include "model.h"

static uint32_t flock_side(uint32_t birds) {
    uint32_t cells = 3;
    while (10 * cells * cells < 3 * birds) {
        cells++;
    }
    return cells * GAME_RANGE;
}

/* Every rank draws every bird's place, and keeps only its own birds. */
static bool populate_flock(const weft_regions *regions, uint32_t birds) {
    uint32_t side = flock_side(birds);
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        game_Box_resource(weft_regions_at(regions, i)->world)->side = (float)side;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < birds; i++) {
        game_Bird bird = {
            .position = {(float)(mix(i, 0) % side), (float)(mix(i, 1) % side)},
            .velocity = {(int32_t)(mix(i, 2) % 65) - GAME_TOP_SPEED, (int32_t)(mix(i, 3) % 65) - GAME_TOP_SPEED},
            .identity = {i},
        };
        const weft_region *region = weft_regions_find(regions, bird.position.x, bird.position.y, 0);
        ok = !region || !weft_entity_is_null(game_Bird_spawn(region->world, &bird));
    }
    return ok;
}

static uint64_t flock_checksum(const weft_region *region) {
    uint64_t sum = 0;
    WEFT_EACH(game_birds, bird, region->world) {
        uint32_t placed = mix(mix(bird.identity->number, (uint32_t)bird.position->x), (uint32_t)bird.position->y);
        sum += mix(mix(placed, (uint32_t)*bird.velocity.x), (uint32_t)*bird.velocity.y);
    }
    return sum;
}

const model flock_model = {"flock", &game_schema, flock_side, GAME_RANGE, populate_flock, flock_checksum};
