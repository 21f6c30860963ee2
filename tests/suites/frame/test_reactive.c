/* Systems and callbacks that wake when a resource changes. */
#include "fixture.h"

FIXTURE(NULL, end_world)

WORLD_TEST(on_change_runs_once_for_any_number_of_writes_and_not_for_equal_ones) {
    turn_on_set(reactive);
    assert_frame(0, "");
    turn_on(fiddle);
    assert_frame(0, "volume=0.5");
    assert_frame(0, "");
    turn_off(fiddle);
    game_Settings_resource(world)->audio.muted = true;
    assert_frame(0, "");
    game_Settings_resource(world)->audio.volume = 2;
    assert_frame(0, "volume=2");
}

WORLD_TEST(change_made_while_a_system_is_off_fires_when_it_is_on_again) {
    game_Settings_resource(world)->audio.volume = 2;
    assert_frame(0, "");
    turn_on_set(reactive);
    assert_frame(0, "volume=2");
}

WORLD_TEST(state_systems_run_on_entering_and_leaving) {
    turn_on_set(reactive);
    for (int round = 0; round < 2; round++) {
        game_Game_resource(world)->mode = GAME_MODE_PLAYING;
        assert_frame(0, "enter_play");
        assert_frame(0, "");
        game_Game_resource(world)->mode = GAME_MODE_MENU;
        assert_frame(0, "leave_play");
        assert_frame(0, "");
    }
}

static void note_settings(void *label, const game_Settings *before, const game_Settings *after) {
    note("%s(%g,%g)", (const char *)label, (double)before->audio.volume, (double)after->audio.volume);
}

static void note_player(void *user, const game_Settings *before, const game_Settings *after) {
    (void)user;
    note("%u>%s", before->player.length, after->player.text);
}

WORLD_TEST(only_subscribers_of_what_changed_get_the_old_and_new_value) {
    game_Settings *settings = game_Settings_resource(world);
    weft_subscription volume = game_Settings_subscribe(world, "audio.volume", note_settings, "volume");
    game_Settings_subscribe(world, "player", note_player, NULL);
    weft_subscription whole = game_Settings_subscribe(world, NULL, note_settings, "whole");
    assert_frame(0, "");
    turn_on(fiddle);
    assert_frame(0, "volume(1,0.5) whole(1,0.5)");
    assert_frame(0, "whole(0.5,0.5)");
    turn_off(fiddle);
    assert_ok(weft_unsubscribe(world, whole));
    assert_ok(weft_unsubscribe(world, volume));
    ck_assert_int_eq(weft_unsubscribe(world, volume), WEFT_NOT_FOUND);
    settings->audio.volume = 3;
    assert_ok(weft_string_set(weft_world_heap(world), &settings->player, "ann"));
    assert_frame(0, "0>ann");
}

static void note_boss(void *user, const game_Boss *before, const game_Boss *after) {
    (void)user;
    note("%d>%d", before ? before->rage : -1, after ? after->rage : -1);
}

WORLD_TEST(absent_resource_reaches_its_subscriber_as_null) {
    game_Boss_subscribe(world, "rage", note_boss, NULL);
    assert_ok(game_Boss_insert(world, (game_Boss){4}));
    assert_frame(0, "-1>4");
    assert_ok(game_Boss_remove(world));
    assert_frame(0, "4>-1");
}

static void hand_over(void *own, const game_Boss *before, const game_Boss *after) {
    for (int i = 0; i < 9; i++) {
        game_Settings_subscribe(world, "player", note_player, NULL);
    }
    game_Boss_subscribe(world, NULL, note_boss, NULL);
    assert_ok(weft_unsubscribe(world, *(weft_subscription *)own));
    game_Boss_resource(world)->rage = 6;
    note("once(%d,%d)", before != NULL, after->rage);
}

WORLD_TEST(callback_may_subscribe_unsubscribe_and_write) {
    weft_subscription own = game_Boss_subscribe(world, NULL, hand_over, &own);
    assert_ok(game_Boss_insert(world, (game_Boss){4}));
    assert_frame(0, "once(0,4) 4>6");
    assert_frame(0, "");
}
