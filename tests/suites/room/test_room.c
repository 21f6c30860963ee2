/* What must not call the allocator. */
#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

static test_heap heap;
static weft_world *world;

static void open_world(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    ck_assert_ptr_nonnull(world);
}

static void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(open_world, close_world)

static void run_frame(game_Orders orders) {
    *game_Orders_resource(world) = orders;
    assert_ok(weft_update(world, 0));
}

static void assert_pools_cycle_without_allocating(void) {
    weft_entity taken[25];
    size_t calls = heap.calls;
    size_t faults = 0;
    for (size_t i = 0; i < 25; i++) {
        taken[i] = i < 20 ? game_bullets_acquire(world, NULL) : game_flares_acquire(world, NULL);
    }
    for (size_t i = 0; i < 25; i++) {
        faults += (i < 20 ? game_bullets_release(world, taken[i]) : game_flares_release(world, taken[i])) != WEFT_OK;
    }
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_eq(heap.calls, calls);
}

TEST(pools_allocate_nothing_while_ordinary_spawns_fill_their_table) {
    for (uint32_t round = 0; round < 300; round++) {
        assert_pools_cycle_without_allocating();
        weft_entity bullet = game_Bullet_spawn(world, NULL);
        if (round % 7 == 0) {
            weft_entity_clone(world, bullet);
            run_frame((game_Orders){.spawns = round % 11});
        }
        assert_ok(round % 100 == 99 ? weft_world_trim(world) : WEFT_OK);
    }
}

TEST_LOOP(pools_keep_their_capacity_when_an_ordinary_spawn_finds_no_memory, 1, 8) {
    test_heap_fail_at(&heap, (size_t)_i);
    while (!weft_entity_is_null(game_Bullet_spawn(world, NULL))) {
        ck_assert_uint_eq(heap.refusals, 0);
    }
    for (int i = 0; i < 100; i++) {
        assert_pools_cycle_without_allocating();
        game_Bullet_spawn(world, NULL);
    }
}

TEST(queued_volleys_allocate_nothing_once_the_queue_has_grown) {
    run_frame((game_Orders){.volley = true});
    run_frame((game_Orders){.spawns = 100});
    size_t calls = heap.calls;
    for (int frame = 0; frame < 20; frame++) {
        run_frame((game_Orders){.volley = true});
        ck_assert_uint_eq(game_bullets_available(world), frame % 2 == 0 ? 0 : 20);
    }
    ck_assert_uint_eq(heap.calls, calls);
}

TEST_LOOP(reserved_capacity_takes_spawns_without_allocating, 0, 2) {
    if (_i == 0) {
        assert_ok(game_Bullet_reserve(world, 3000));
    } else {
        run_frame((game_Orders){.reserve = 3000});
    }
    size_t calls = heap.calls;
    game_Bullet_spawn(world, NULL);
    assert_ok(game_Bullet_spawn_many(world, NULL, 2999, NULL));
    ck_assert_uint_eq(heap.calls, calls);
    ck_assert_uint_eq(game_Bullet_count(world), 3000);
}

TEST(count_past_the_limit_is_refused) {
    ck_assert_int_eq(game_Bullet_reserve(world, SIZE_MAX), WEFT_NO_MEMORY);
    ck_assert_int_eq(game_Bullet_spawn_many(world, NULL, SIZE_MAX, NULL), WEFT_NO_MEMORY);
    assert_pools_cycle_without_allocating();
}
