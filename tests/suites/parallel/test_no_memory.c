/* Each allocation is refused in turn: the call says so, the world stays valid, and nothing leaks. */
#include "support/allocator.h"
#include "worlds.h"

static weft_world *world_on(test_heap *heap, uint32_t threads) {
    return game_world_create(
        &(weft_config){.threads = threads, .min_handoff_ns = 1, .allocator = test_allocator(heap)});
}

TEST(world_is_made_whole_or_not_at_all) {
    size_t nth = 1;
    for (bool refused = true; refused; nth++) {
        test_heap heap = {0};
        test_heap_fail_at(&heap, nth);
        weft_world *world = world_on(&heap, 2);
        refused = heap.refusals != 0;
        ck_assert_msg(refused == !world, "allocation %zu", nth);
        weft_world_destroy(world);
        assert_no_leaks(&heap);
    }
    ck_assert_uint_gt(nth, 20);
}

/* Even values of `_i` refuse one allocation, and odd ones all from there on. */
TEST_LOOP(frame_finishes_and_reports_a_refusal, 0, 4) {
    size_t nth = 1;
    for (bool refused = true; refused; nth += 1 + nth / 64) {
        test_heap heap = {0};
        weft_world *world = world_on(&heap, thread_counts[_i / 2]);
        (_i % 2 == 0 ? test_heap_fail_at : test_heap_fail_from)(&heap, nth);
        for (int frame = 0; frame < 3; frame++) {
            size_t before = heap.refusals;
            weft_status status = weft_update(world, DT);
            ck_assert_int_eq(status, heap.refusals != before ? WEFT_NO_MEMORY : WEFT_OK);
        }
        refused = heap.refusals != 0;
        test_heap_recover(&heap);
        assert_ok(weft_update(world, DT));
        ck_assert_uint_eq(weft_world_time(world).frame, 4);
        ck_assert_pstr_eq(weft_world_verify(world), NULL);
        ck_assert_uint_eq(game_critters_count(world), weft_entity_count(world));
        weft_world_destroy(world);
        assert_no_leaks(&heap);
    }
    ck_assert_uint_gt(nth, 50);
}

TEST(host_event_that_finds_no_memory_is_not_sent) {
    test_heap heap = {0};
    weft_world *world = with_motes(world_on(&heap, 1), 0);
    game_Hit hits[] = {{.note = weft_string_of("one")}, {.note = weft_string_of("two")}};
    test_heap_fail_at(&heap, 3);
    ck_assert_int_eq(game_Hit_send_many(world, hits, 2), WEFT_NO_MEMORY);
    test_heap_fail_at(&heap, 1);
    ck_assert_int_eq(game_Letter_send(world, game_Letter_default()), WEFT_NO_MEMORY);
    assert_ok(weft_update(world, DT));
    ck_assert_uint_eq(game_Hit_recent(world).count + game_Letter_recent(world).count, 0);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

TEST_LOOP(steady_frame_allocates_nothing, 0, 3) {
    test_heap heap = {0};
    weft_world *world = with_motes(world_on(&heap, thread_counts[_i]), 3000);
    assert_ok(weft_set_enable(world, &game_tiles_set, true));
    assert_ok(weft_update(world, DT));
    size_t calls = heap.calls;
    play_out(world, 20);
    ck_assert_uint_eq(heap.calls, calls);
}
