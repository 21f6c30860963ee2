#include "fixture.h"

FIXTURE(set_up, tear_down)

static void click(const char *on, bool menu) {
    game_Mode_resource(world)->menu = menu;
    assert_ok(game_Click_send(world, (game_Click){weft_string_of(on)}));
    assert_ok(weft_update(world, 0.25F));
}

TEST(a_consumer_and_its_params_see_events_that_later_readers_and_the_host_do_not) {
    click("button", true);
    ck_assert_uint_eq(game_before_menu_local_read(world)->seen, 1);
    ck_assert_uint_eq(game_menu_local_read(world)->seen, 1);
    ck_assert_uint_eq(game_menu_local_read(world)->by_param, 1);
    ck_assert_str_eq(game_menu_local_read(world)->last.text, "button");
    ck_assert_uint_eq(game_after_menu_local_read(world)->seen, 0);
    ck_assert_uint_eq(game_Click_recent(world).count, 0);
}

TEST(a_consumer_that_is_skipped_takes_nothing_then_or_later) {
    click("ground", false);
    ck_assert_uint_eq(game_Click_recent(world).count, 1);
    click("button", true);
    weft_save_buffer save = {0};
    uint64_t hash = weft_world_hash(world);
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
    ck_assert_uint_eq(weft_world_hash(world), hash);
    click("ground", false);
    click("button", true);
    ck_assert_uint_eq(game_before_menu_local_read(world)->seen, 4);
    ck_assert_uint_eq(game_menu_local_read(world)->seen, 2);
    ck_assert_uint_eq(game_after_menu_local_read(world)->seen, 2);
    ck_assert_uint_eq(game_slow_reader_local_read(world)->seen, 2);
}

TEST(an_event_that_a_consumer_has_no_memory_for_stays_for_the_next_reader) {
    for (size_t nth = 1, refusals = 1; refusals != 0; nth++) {
        weft_world_destroy(world);
        world = make_world(1);
        assert_ok(game_Click_send(world, (game_Click){weft_string_of("button")}));
        assert_ok(weft_system_run(world, &game_before_menu_system, 0));
        size_t earlier = heap.refusals;
        test_heap_fail_at(&heap, nth);
        weft_status status = weft_system_run(world, &game_menu_system, 0);
        test_heap_recover(&heap);
        refusals = heap.refusals - earlier;
        ck_assert_int_eq(status, refusals == 0 ? WEFT_OK : WEFT_NO_MEMORY);
        assert_ok(weft_system_run(world, &game_after_menu_system, 0));
        ck_assert_uint_eq(game_menu_local_read(world)->seen + game_after_menu_local_read(world)->seen, 1);
    }
}
