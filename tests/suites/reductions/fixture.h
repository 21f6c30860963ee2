/* Worlds of units whose amounts are of very different sizes, so that any change in the order of a sum shows. */
#ifndef REDUCTIONS_FIXTURE_H
#define REDUCTIONS_FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

#include <stdlib.h>

enum { THREAD_COUNTS = 4, CELLS = 100 };

static const uint32_t thread_counts[THREAD_COUNTS] = {1, 2, 3, 32};

static inline uint32_t scramble(uint32_t i) {
    i *= 2654435761U;
    i = (i ^ i >> 15) * 2246822519U;
    return i ^ i >> 13;
}

static inline float amount_of(uint32_t i) {
    return ((float)(scramble(i) % 2001) - 1000) / 7 * (float)(1U << scramble(i + 1) % 20) / 1024;
}

/* Unit `i` is the entity with index i + 1. */
static inline weft_entity unit(uint32_t i) {
    return (weft_entity){i + 1, 1};
}

/* One in eight of the units is a target. */
static inline game_Source source_of(uint32_t i, uint32_t count) {
    return (game_Source){amount_of(i), unit(scramble(i + 2) % count / 8 * 8), scramble(i + 3) % 200};
}

static inline weft_world *populate(weft_config config, uint32_t count) {
    config.min_handoff_ns = 1;
    weft_world *world = game_world_create(&config);
    game_Unit *units = calloc(count, sizeof *units);
    for (uint32_t i = 0; i < count; i++) {
        units[i] = (game_Unit){source_of(i, count), game_Wound_default()};
    }
    assert_ok(game_Unit_spawn_many(world, units, count, NULL));
    free(units);
    game_Cell cells[CELLS];
    for (size_t i = 0; i < CELLS; i++) {
        cells[i] = game_Cell_default();
    }
    assert_ok(game_Cell_list_assign(weft_world_heap(world), &game_Census_resource(world)->cells, cells, CELLS));
    return world;
}

static inline weft_world *world_of(uint32_t threads, uint32_t count) {
    return populate((weft_config){.threads = threads}, count);
}

/* Runs one frame of one system. */
static inline void run(weft_world *world, const weft_system *system) {
    assert_ok(weft_system_enable(world, system, true));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_system_enable(world, system, false));
}

static inline game_Wound wound_of(const weft_world *world, weft_entity entity) {
    game_Wound wound = {0};
    game_Wound_get(world, entity, &wound);
    return wound;
}

#define assert_same_bits(a, b) ck_assert_mem_eq(&(a), &(b), sizeof(a))

#endif
