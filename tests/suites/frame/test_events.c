/* When events are seen, by whom, and for how long. */
#include "fixture.h"

FIXTURE(NULL, end_world)

WORLD_TEST(fixed_reader_sees_each_frame_event_once_and_in_order) {
    turn_on_set(frame_to_step);
    for (int frame = 0; frame < 3; frame++) {
        assert_frame(0, "");
    }
    assert_frame(STEP, "| 0 1 2 e1 e2 e3");
    assert_frame(4 * STEP, "| 3 e4 | | |");
}

WORLD_TEST(frame_reader_sees_each_fixed_event_once_and_in_order) {
    turn_on_set(step_to_frame);
    for (int frame = 0; frame < 3; frame++) {
        assert_frame(0, "");
    }
    assert_frame(STEP, "0 e1");
    assert_frame(4 * STEP, "1 2 3 4 e2 e3 e4 e5");
    assert_ok(weft_step(world));
    assert_ok(weft_step(world));
    assert_frame(0, "5 6 e6 e7");
    assert_frame(0, "");
}

/* The digits count events that are visible from the next schedule, phase and frame. They are emitted in `early`. */
WORLD_TEST(events_appear_at_the_point_that_they_name) {
    turn_on_set(visibility);
    assert_frame(0, "pre_update:000 early:000 update:200 post_update:010");
    ck_assert_uint_eq(game_ByFrame_recent(world).count, 1);
    assert_frame(0, "pre_update:001 early:000 update:000 post_update:000");
    ck_assert_uint_eq(game_ByFrame_recent(world).count, 0);
    assert_ok(game_ByFrame_send(world));
    assert_frame(0, "pre_update:001 early:000 update:000 post_update:000");
}

WORLD_TEST(skipped_reader_builds_no_backlog) {
    turn_on_set(frame_to_step);
    turn_off(hear_in_step);
    turn_on(hear_in_play);
    game_Script_resource(world)->burst = 2;
    assert_frame(0, "");
    assert_frame(0, "");
    size_t bytes = heap.bytes;
    for (int frame = 2; frame < 1000; frame++) {
        weft_update(world, 0);
    }
    ck_assert_uint_eq(heap.bytes, bytes);
    game_Game_resource(world)->mode = GAME_MODE_PLAYING;
    assert_frame(0, "2000 2001");
    ck_assert_uint_eq(weft_world_get_stats(world).missed_events, 0);
}

WORLD_TEST(waiting_reader_loses_the_oldest_beyond_its_backlog) {
    turn_on_set(frame_to_step);
    turn_off(hear_in_step);
    turn_on(hear_scarce);
    for (int frame = 0; frame < 5; frame++) {
        assert_frame(0, "");
    }
    assert_frame(1, "2 3 4 5");
    game_Script_resource(world)->burst = 5;
    assert_frame(1, "6 7 8 9 10");
    ck_assert_uint_eq(weft_system_get_stats(world, &game_hear_scarce_system).missed_events, 2);
    ck_assert_uint_eq(weft_world_get_stats(world).missed_events, 2);
}

WORLD_TEST(host_event_is_recent_for_one_update_even_the_first) {
    for (int32_t n = 1; n <= 2; n++) {
        assert_ok(game_Ping_send_many(world, (game_Ping[]){{n}, {-n}}, 2));
        assert_frame(0, "");
        game_Ping_span recent = game_Ping_recent(world);
        ck_assert_uint_eq(recent.count, 2);
        ck_assert_int_eq(recent.items[1].n, -n);
    }
    assert_frame(0, "");
    ck_assert_uint_eq(game_Ping_recent(world).count, 0);
}

WORLD_TEST(manual_events_stay_until_the_host_clears_them) {
    turn_on_set(manual_events);
    for (size_t frames = 1; frames <= 4; frames++) {
        assert_frame(0, "");
        ck_assert_uint_eq(game_Kept_recent(world).count, frames);
    }
    assert_ok(game_Kept_send(world, (game_Kept){-1}));
    assert_ok(game_Kept_clear(world));
    assert_frame(0, "");
    ck_assert_uint_eq(game_Kept_recent(world).count, 1);
    ck_assert_int_eq(game_Kept_recent(world).items[0].n, 4);
}

WORLD_TEST(queued_clear_spares_the_events_emitted_beside_it) {
    turn_on_set(manual_events);
    turn_on(consume);
    assert_frame(0, "");
    assert_frame(0, "0");
    assert_frame(0, "1");
    ck_assert_uint_eq(game_Kept_recent(world).count, 1);
}

WORLD_TEST(events_own_their_text) {
    char text[] = "abc";
    turn_on(echo);
    assert_ok(game_Line_send(world, (game_Line){weft_string_of(text)}));
    text[0] = 'x';
    assert_frame(0, "abc");
    assert_frame(0, "bc");
    assert_ok(game_Line_send(world, (game_Line){weft_string_of("never published")}));
}

WORLD_TEST(system_run_by_a_call_reads_what_was_sent_before) {
    for (int32_t n = 0; n < 2; n++) {
        assert_ok(game_Ping_send(world, (game_Ping){n}));
        assert_ok(weft_system_run(world, &game_hear_in_play_system, 0));
    }
    assert_journal("0 1");
}
