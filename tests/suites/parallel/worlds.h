/* Making the worlds of this suite, and summing one up through its public functions. */
#ifndef PARALLEL_WORLDS_H
#define PARALLEL_WORLDS_H

#include "game.h"
#include "support/test.h"
#include "thread_log.h"

#define DT (1.0F / 60)

static const uint32_t thread_counts[] = {1, 2, 8};

/* A world that shares all the work that it can. */
static inline weft_world *eager_world(uint32_t threads) {
    return game_world_create(&(weft_config){.threads = threads, .min_handoff_ns = 1});
}

/* Turns the game off, and leaves `count` rows for the other systems. */
static inline weft_world *with_motes(weft_world *world, size_t count) {
    thread_log_reset();
    assert_ok(weft_set_enable(world, &game_life_set, false));
    assert_ok(game_Speck_spawn_many(world, NULL, count, NULL));
    return world;
}

/* Depends on handles, row order and every value. */
static inline uint64_t checksum(const weft_world *world) {
    uint64_t sum = game_Tally_read(world)->digest;
    WEFT_EACH(game_critters, row, world) {
        uint32_t x = 0;
        memcpy(&x, row.position.x, sizeof x);
        sum = fold(sum, (uint64_t)row.entity.index << 32 | row.entity.generation);
        sum = fold(sum, (uint64_t)row.life->seed << 32 | x);
        sum = fold(sum,
                   (uint64_t)(row.life->frames + (row.poison ? 100 : 0) + (row.armour ? row.armour->plates << 8 : 0)));
    }
    return sum;
}

/* Runs frames and destroys the world. Zero if a frame failed. */
static inline uint64_t play_out(weft_world *world, int frames) {
    bool ok = true;
    for (int frame = 0; frame < frames; frame++) {
        ok = weft_update(world, DT) == WEFT_OK && ok;
    }
    uint64_t sum = ok ? checksum(world) : 0;
    weft_world_destroy(world);
    return sum;
}

#endif
