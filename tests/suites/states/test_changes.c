/* What a change of state runs, and when. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

#define ENTERING_PLAY "build decorate greet(playing, dt 0) +running"

TEST(first_values_are_entered_at_the_end_of_the_start) {
    ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_MENU);
    assert_ok(weft_start(world));
    ck_assert_str_eq(take_notes(), "music");
    frame();
    ck_assert_str_eq(take_notes(), "");
}

TEST(before_the_start_entering_only_chooses) {
    ck_assert_int_eq(game_Pause_enter(world, GAME_PAUSE_PAUSED), WEFT_NOT_FOUND);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    assert_ok(game_Pause_enter(world, GAME_PAUSE_PAUSED));
    ck_assert_str_eq(take_notes(), "");
    assert_ok(weft_start(world));
    ck_assert_str_eq(take_notes(), "build decorate greet(playing, dt 0) +dialog");
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_PAUSED);
}

TEST(a_startup_system_chooses_the_first_value) {
    script.at_startup = true;
    script.screen[0] = GAME_SCREEN_PLAYING;
    assert_ok(weft_start(world));
    ck_assert_str_eq(take_notes(), ENTERING_PLAY);
}

TEST(exits_go_from_inner_to_outer_and_entries_from_outer_to_inner) {
    play();
    ck_assert_uint_eq(seen().wolves, 3); /* the inner state's system saw the level */
    assert_ok(game_Screen_enter(world, GAME_SCREEN_MENU));
    ck_assert_str_eq(take_notes(), "-pause -level(playing, 3) -score(0) +score(0) music");
    ck_assert_uint_eq(game_Wolf_count(world), 0);
}

TEST(entering_the_present_value_restarts_it_and_its_inner_states) {
    play();
    assert_ok(game_Pause_enter(world, GAME_PAUSE_PAUSED));
    assert_ok(game_Dialog_enter(world, GAME_DIALOG_OPEN));
    ck_assert_str_eq(take_notes(), "+dialog"); /* tests that name both values neither ended nor began */
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    ck_assert_str_eq(take_notes(), "-pause -level(playing, 3) -score(0) +score(0) " ENTERING_PLAY);
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_RUNNING);
    ck_assert_int_eq(game_Dialog_get(world), GAME_DIALOG_CLOSED);
    ck_assert(!weft_state_active(world, &game_Dialog_state));
    ck_assert_uint_eq(game_Wolf_count(world), 3);
}

TEST(outside_its_parent_an_inner_state_has_no_value_to_test_or_change) {
    play();
    assert_ok(game_Pause_enter(world, GAME_PAUSE_PAUSED));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_RUNNING);
    ck_assert_int_eq(game_Pause_enter(world, GAME_PAUSE_RUNNING), WEFT_NOT_FOUND);
    script.pause = GAME_PAUSE_PAUSED;
    frame();
    ck_assert_uint_eq(seen().turn, 0);   /* `run_if` failed, */
    ck_assert_uint_eq(seen().deaths, 3); /* and so did the test of `run_unless` */
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_RUNNING);
}

TEST(the_last_request_wins_and_outer_states_go_first) {
    assert_ok(weft_start(world));
    take_notes();
    script =
        (orders){.screen = {GAME_SCREEN_OVER, GAME_SCREEN_PLAYING}, .pause = GAME_PAUSE_PAUSED, .ball = GAME_BALL_PING};
    frame();
    ck_assert_str_eq(take_notes(), "music " ENTERING_PLAY " ping +dialog");
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_PAUSED);
    ck_assert_int_eq(game_Ball_get(world), GAME_BALL_PONG); /* it waited for the change that asked for it */
    ck_assert_int_eq(game_Seen_read(game_mirror_app(world))->screen, GAME_SCREEN_PLAYING);
    ck_assert_int_eq(game_Screen_get(game_mirror_app(world)), GAME_SCREEN_MENU);
}

TEST_LOOP(a_change_in_one_of_three_steps_gives_the_world_of_one_step_a_frame, 1, 3) {
    weft_world *slow = make_world_with(_i == 1 ? 1 : 4);
    script.screen[0] = GAME_SCREEN_PLAYING;
    script.howl = true;
    assert_ok(weft_update(slow, 3 * STEP));
    for (int i = 0; i < 3; i++) {
        assert_ok(weft_update(world, STEP));
    }
    ck_assert_uint_eq(game_Score_read(slow)->points, 6);
    ck_assert_uint_eq(game_Score_read(world)->points, 6);
    ck_assert_mem_eq(game_Seen_read(slow), game_Seen_read(world), sizeof(game_Seen));
    ck_assert_uint_eq(weft_entity_count(slow), weft_entity_count(world));
    for (weft_entity wolf = game_Wolf_first(world); !weft_entity_is_null(wolf); wolf = game_Wolf_next(world, wolf)) {
        game_Position position;
        ck_assert(game_Position_get(slow, wolf, &position));
        ck_assert_float_eq(position.x, 2);
    }
    weft_world_destroy(slow);
}

static void start_playing(weft_world *inside) {
    assert_ok(game_Screen_enter(inside, GAME_SCREEN_PLAYING));
    note("%zu", game_Wolf_count(inside));
}

TEST(an_exclusive_system_changes_a_state_at_once) {
    script.direct = start_playing;
    frame();
    ck_assert_str_eq(take_notes(), "music music " ENTERING_PLAY " 3");
}

TEST(a_triggered_system_that_is_run_by_name_is_not_run_inside_itself) {
    assert_ok(weft_start(world));
    take_notes();
    assert_ok(weft_system_run(world, &game_to_pong_system, 0));
    ck_assert_str_eq(take_notes(), "still");
    ck_assert_int_eq(game_Ball_get(world), GAME_BALL_PONG);
}

static weft_status ask_for_changes(void *result, weft_world *edited) {
    assert_ok(game_Screen_enter(edited, GAME_SCREEN_PLAYING));
    assert_ok(game_Ball_enter(edited, GAME_BALL_STILL));
    return *(weft_status *)result;
}

static weft_status edit_result;

static void transact_changes(weft_world *inside) {
    ck_assert_int_eq(weft_world_transact(inside, ask_for_changes, &edit_result), edit_result);
}

/* `to_pong` has asked for `pong` before the transaction begins. */
TEST_LOOP(a_transaction_during_a_change_keeps_its_requests_only_if_it_succeeds, 0, 2) {
    bool fails = _i == 1;
    assert_ok(weft_start(world));
    edit_result = fails ? WEFT_BAD_VALUE : WEFT_OK;
    script.direct = transact_changes;
    assert_ok(game_Ball_enter(world, GAME_BALL_PING));
    ck_assert_int_eq(game_Screen_get(world), fails ? GAME_SCREEN_MENU : GAME_SCREEN_PLAYING);
    ck_assert_int_eq(game_Ball_get(world), fails ? GAME_BALL_PONG : GAME_BALL_STILL);
}

TEST(a_disabled_system_is_not_triggered) {
    assert_ok(weft_system_enable(world, &game_build_level_system, false));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    assert_ok(weft_start(world));
    ck_assert_str_eq(take_notes(), "greet(playing, dt 0) +running");
}

TEST(systems_that_send_each_other_back_and_forth_are_named) {
    assert_ok(weft_start(world));
    script = (orders){
        .screen = {GAME_SCREEN_PLAYING, NO_REQUEST}, .pause = NO_REQUEST, .ball = GAME_BALL_PING, .rally = true};
    ck_assert_int_eq(weft_update(world, STEP), WEFT_ENDLESS_HOOKS);
    ck_assert_str_eq(strrchr(weft_world_error(world), ':'), ": 'to_ping', 'to_pong'");
    ck_assert_int_eq(game_Ball_enter(world, GAME_BALL_PING), WEFT_ENDLESS_HOOKS);
    script_reset();
    frame();
}

TEST(entering_from_a_hook_is_a_mistake) {
    play();
    weft_entity entity = weft_entity_create(world);
    assert_ok(game_Mortal_set(world, entity));
    script.enter_in_hook = true;
    assert_ok(weft_entity_destroy(world, entity));
    assert_mistake(&mistakes, "weft_state_enter was called from a hook");
    ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_PLAYING);
}

TEST(a_number_that_is_no_value_is_refused) {
    ck_assert_int_eq(game_Screen_enter(world, 3), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(world), "the state 'Screen' has no value 3");
    ck_assert_int_eq(game_Screen_scope(world, weft_entity_create(world), -1), WEFT_BAD_VALUE);
    ck_assert_int_eq(game_Screen_scope(world, weft_entity_null(), GAME_SCREEN_MENU), WEFT_STALE_ENTITY);
    ck_assert_int_eq(weft_state_enter(world, weft_schema_state(&game_schema, "Score"), 0), WEFT_MISTAKE);
    assert_mistake(&mistakes, "is NULL");
}

TEST(the_sync_test_follows_changes) {
    assert_ok(weft_sync_test_enable(world, true));
    for (int i = 0; i < 2; i++) {
        script.screen[0] = GAME_SCREEN_PLAYING;
        script.tick = weft_world_time(world).tick;
        assert_ok(weft_update(world, 2 * STEP));
    }
    ck_assert_uint_eq(game_Score_read(world)->points, 3);
}
