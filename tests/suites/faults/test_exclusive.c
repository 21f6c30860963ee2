/* An exclusive system may call the host's functions while the handles that it has reserved have no slots yet. */
#include "callback.h"
#include "fixture.h"

FIXTURE(raise_world, check_world)

static void trim(weft_world *w) {
    assert_ok(weft_world_trim(w));
}

static void reserve_and_trim(weft_world *w) {
    assert_ok(game_Walker_reserve(w, 500));
    trim(w);
}

static void spawn_without_memory(weft_world *w) {
    assert_ok(game_Walker_reserve(w, 3));
    test_heap_fail_from(&heap, 1);
    ck_assert_int_eq(game_Walker_spawn_many(w, NULL, 3, NULL), WEFT_NO_MEMORY);
    test_heap_recover(&heap);
}

static void (*const calls[])(weft_world *w) = {trim, reserve_and_trim, spawn_without_memory};

TEST_LOOP(queued_spawns_outlast_a_call_that_moves_the_slots, 0, sizeof calls / sizeof *calls) {
    arm_callback(AFTER_QUEUED_SPAWNS, calls[_i], NULL);
    weft_status status = weft_system_run(world, &game_hurry_system, 0);
    ck_assert_int_eq(status, calls[_i] == spawn_without_memory ? WEFT_NO_MEMORY : WEFT_OK);
    ck_assert(callback_has_fired());
    ck_assert_uint_eq(game_Spark_count(world), 100);
    ck_assert_uint_eq(weft_entity_count(world), 101);
}
