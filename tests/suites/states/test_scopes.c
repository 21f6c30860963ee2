/* What ends with a scope, and the events that a skipped reader holds. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

TEST(a_second_game_starts_as_the_first_did) {
    for (int game = 0; game < 2; game++) {
        play();
        ck_assert_uint_eq(weft_entity_count(world), 3);
        ck_assert_uint_eq(game_Score_read(world)->points, 0);
        ck_assert_str_eq(game_Score_read(world)->title.text, "nobody");
        ck_assert_ptr_null(game_Boss_read(world));
        assert_ok(game_Seen_insert(world, (game_Seen){0}));
        assert_ok(game_Boss_insert(world, (game_Boss){9}));
        assert_ok(weft_string_set(weft_world_heap(world), &game_Score_resource(world)->title, "champion"));
        frame();
        frame();
        script.screen[0] = GAME_SCREEN_OVER;
        script.howl = true;
        frame();
        ck_assert_uint_eq(seen().turn, 3);
        ck_assert_uint_eq(seen().steps, 3);
        ck_assert_uint_eq(seen().howls, 0);
        ck_assert_uint_eq(seen().pulses, 0);                  /* the two games together last longer than its interval */
        ck_assert_uint_eq(game_Score_read(world)->points, 9); /* its scope names both values */
        assert_ok(game_Screen_enter(world, GAME_SCREEN_MENU));
    }
}

TEST(extends_clones_pools_and_children_share_a_scope) {
    play();
    weft_entity child = weft_entity_create(world);
    weft_entity cub = game_Cub_spawn(world, NULL);
    assert_ok(weft_entity_set_parent(world, child, cub));
    assert_ok(weft_entity_set_active(world, weft_entity_clone(world, cub), false));
    game_pack_acquire(world, NULL);
    weft_entity trophy = game_Trophy_spawn(world, NULL);
    weft_entity stranger = weft_entity_create(world);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert_uint_eq(weft_entity_count(world), 2);
    ck_assert_uint_eq(game_pack_available(world), 2);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert(!weft_entity_alive(world, trophy));
    ck_assert(weft_entity_alive(world, stranger));
}

TEST(a_prefab_with_tables_of_its_own_is_found_alone) {
    assert_ok(weft_system_enable(world, &game_build_level_system, false));
    play();
    game_Cub_spawn(world, NULL);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(an_inner_scope_ends_alone_and_with_its_parent) {
    play();
    for (int outer = 0; outer < 2; outer++) {
        assert_ok(game_Pause_enter(world, GAME_PAUSE_PAUSED));
        game_Cursor_spawn(world, NULL);
        assert_ok(game_Dialog_scope(world, weft_entity_create(world), GAME_DIALOG_CLOSED));
        assert_ok(outer ? game_Screen_enter(world, GAME_SCREEN_OVER) : game_Pause_enter(world, GAME_PAUSE_RUNNING));
        ck_assert_uint_eq(weft_entity_count(world), outer ? 0 : 3);
    }
}

TEST(a_given_scope_replaces_the_prefabs_and_passes_to_clones) {
    play();
    weft_entity wolf = script.scoped = game_Wolf_first(world);
    frame();
    weft_entity clone = weft_entity_clone(world, wolf);
    assert_ok(weft_entity_clear(world, clone));
    char text[64];
    weft_entity_format(text, sizeof text, world, clone);
    ck_assert_ptr_nonnull(strstr(text, ", scope Screen == menu"));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_MENU));
    ck_assert_uint_eq(weft_entity_count(world), 2);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(the_end_of_a_scope_applies_the_policies_of_links) {
    play();
    weft_entity wolf = game_Wolf_first(world);
    weft_entity hunter = weft_entity_create(world);
    weft_entity rider = weft_entity_create(world);
    assert_ok(game_Target_set(world, hunter, (game_Target){wolf}));
    assert_ok(game_Leash_set(world, hunter, (game_Leash){wolf}));
    assert_ok(game_Rider_set(world, rider, (game_Rider){wolf}));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert(weft_entity_is_null(game_Target_pointer(world, hunter)->who));
    ck_assert(!game_Leash_has(world, hunter));
    ck_assert(!weft_entity_alive(world, rider));
}

TEST(what_hooks_spawn_into_an_ending_scope_goes_too) {
    play();
    assert_ok(game_Mortal_set(world, game_Wolf_first(world)));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert_str_eq(take_notes(), "-pause -level(playing, 3) died(playing) music");
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(a_holding_reader_gets_an_event_once_after_a_pause_in_its_frame) {
    play();
    script.howl = true;
    script.pause = GAME_PAUSE_PAUSED;
    for (int i = 0; i < 3; i++) {
        frame();
    }
    ck_assert_uint_eq(seen().howls, 0);
    assert_ok(game_Pause_enter(world, GAME_PAUSE_RUNNING));
    frame();
    frame();
    ck_assert_uint_eq(seen().howls, 1);
    ck_assert_uint_eq(seen().heard, 0); /* by the reader that does not hold */
}

TEST(a_reader_holds_no_more_than_the_backlog_even_while_disabled) {
    play();
    assert_ok(weft_system_enable(world, &game_hunt_system, false));
    for (uint32_t i = 0; i < 7; i++) {
        assert_ok(game_Howl_send(world, (game_Howl){i}));
        frame();
    }
    assert_ok(weft_system_enable(world, &game_hunt_system, true));
    frame();
    ck_assert_uint_eq(seen().howls, 4);
    ck_assert_uint_eq(weft_system_get_stats(world, &game_hunt_system).missed_events, 3);
}

TEST(held_events_do_not_reach_the_next_game) {
    play();
    script.howl = true;
    script.pause = GAME_PAUSE_PAUSED;
    frame();
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    frame();
    assert_ok(game_Screen_enter(world, GAME_SCREEN_MENU));
    assert_ok(game_Howl_send(world, (game_Howl){0}));
    frame();
    play();
    frame();
    ck_assert_uint_eq(seen().howls, 0);
}

TEST(an_event_that_is_sent_as_a_scope_begins_reaches_its_reader) {
    assert_ok(weft_start(world));
    script.howl = true;
    script.screen[1] = GAME_SCREEN_PLAYING;
    frame();
    frame();
    ck_assert_uint_eq(seen().howls, 1);
}

TEST(a_scope_ends_whole_whichever_allocation_is_refused) {
    size_t refused = 0;
    for (size_t nth = 1; nth == refused + 1; nth++) {
        destroy_world();
        make_world();
        play();
        frame();
        assert_ok(game_Boss_insert(world, (game_Boss){9}));
        assert_ok(weft_string_set(weft_world_heap(world), &game_Score_resource(world)->title, "champion"));
        size_t before = heap.refusals;
        test_heap_fail_at(&heap, nth);
        weft_status status = game_Screen_enter(world, GAME_SCREEN_MENU);
        test_heap_recover(&heap);
        refused += heap.refusals - before;
        ck_assert_int_eq(status, heap.refusals != before ? WEFT_NO_MEMORY : WEFT_OK);
        ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_MENU);
        ck_assert_uint_eq(weft_entity_count(world), 0);
        ck_assert_uint_eq(game_Score_read(world)->points, 0);
        ck_assert_str_ne(game_Score_read(world)->title.text, "champion");
        ck_assert_ptr_null(game_Boss_read(world));
    }
    ck_assert_uint_gt(refused, 0);
}
