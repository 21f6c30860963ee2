/* Every test gets a world, and must leave it valid, with no leak and no mistake that it did not expect. */
#ifndef FAULTS_FIXTURE_H
#define FAULTS_FIXTURE_H

#include "game.h"
#include "support/allocator.h"
#include "support/mistakes.h"
#include "support/test.h"

static test_heap heap;
static mistake_log mistakes;
static weft_world *world;
static weft_entity walker;

static inline weft_config watched(void) {
    return (weft_config){
        .threads = 1, .allocator = test_allocator(&heap), .on_mistake = record_mistake, .user = &mistakes};
}

static void raise_world(void) {
    weft_config config = watched();
    world = game_world_create(&config);
    walker = game_Walker_spawn(world, NULL);
}

static void check_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_mistake(&mistakes);
    assert_no_leaks(&heap);
}

/* The call gives `result`, after exactly one mistake with these words. */
#define assert_fails(call, result, words)                                                                              \
    do {                                                                                                               \
        ck_assert((call) == (result));                                                                                 \
        ck_assert_uint_eq(mistakes.count, 1);                                                                          \
        assert_mistake(&mistakes, words);                                                                              \
    } while (0)

#endif
