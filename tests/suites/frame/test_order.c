/* Which systems run, and in what order. */
#include "fixture.h"

FIXTURE(NULL, end_world)

WORLD_TEST(schedules_run_in_their_phases) {
    turn_on_set(stages);
    assert_ok(weft_start(world));
    assert_ok(weft_start(world));
    assert_journal("pre_startup startup post_startup");
    assert_frame(0, "main pre_update phase_end early update late phase_end post_update phase_end");
    assert_frame(2 * STEP, "main pre_update phase_end forces fixed_update collide forces fixed_update collide "
                           "early update late phase_end post_update phase_end");
    assert_ok(weft_step(world));
    assert_journal("forces fixed_update collide");
    assert_ok(weft_stop(world));
    assert_ok(weft_stop(world));
    assert_journal("pre_cleanup cleanup post_cleanup");
}

WORLD_TEST(first_step_starts_the_world_and_no_stop_comes_before_a_start) {
    turn_on_set(stages);
    assert_ok(weft_stop(world));
    assert_ok(weft_step(world));
    assert_journal("pre_startup startup post_startup forces fixed_update collide");
}

WORLD_TEST(chained_sets_declared_in_reverse_run_in_order) {
    turn_on_set(chain);
    for (int frame = 0; frame < 200; frame++) {
        assert_frame(0, "in_first in_second in_third in_fourth");
    }
    assert_ok(weft_set_enable(world, weft_set_find(world, "second"), false));
    ck_assert(!weft_set_enabled(world, &game_second_set));
    ck_assert(weft_system_enabled(world, &game_in_second_system));
    assert_frame(0, "in_first in_third in_fourth");
}

WORLD_TEST(priority_chooses_among_the_systems_that_are_free_to_run) {
    turn_on_set(ranks);
    assert_frame(0, "high plain held_back low");
}

WORLD_TEST(subsystem_follows_its_parent_and_is_off_with_it) {
    turn_on_set(family);
    assert_frame(0, "elder child stranger");
    game_Game_resource(world)->paused = true;
    assert_frame(0, "stranger");
    game_Game_resource(world)->paused = false;
    turn_off(elder);
    assert_frame(0, "stranger");
    turn_on(elder);
    turn_off(child);
    assert_frame(0, "elder stranger");
}

WORLD_TEST(system_in_several_schedules_keeps_one_local) {
    turn_on(everywhere);
    assert_frame(0, "run1 run2 run3");
    ck_assert_uint_eq(weft_system_get_stats(world, &game_everywhere_system).runs, 3);
}

WORLD_TEST(schedules_and_systems_run_by_a_call) {
    assert_frame(0, "");
    assert_ok(weft_schedule_run(world, weft_schedule_find(world, "tools")));
    assert_ok(weft_system_run(world, weft_system_find(world, "game.in_play"), 0));
    assert_ok(weft_system_run(world, &game_each_second_system, 0.5F));
    assert_journal("tools in_play 0.5");
    assert_ok(weft_system_run(world, &game_recruit_system, 0));
    ck_assert_uint_eq(game_Guard_count(world), 1);
}

WORLD_TEST(every_system_is_found_by_its_name_and_no_other) {
    size_t count = 0;
    for (const weft_system *system = NULL; (system = weft_system_at(world, count)) != NULL; count++) {
        ck_assert_ptr_eq(weft_system_find(world, weft_system_label(system).name), system);
    }
    ck_assert_uint_gt(count, 50);
    ck_assert_ptr_null(weft_system_find(world, "other.plain"));
    ck_assert_ptr_null(weft_system_find(world, NULL));
    ck_assert_ptr_null(weft_system_label(NULL).name);
    ck_assert_int_eq(weft_system_enable(world, weft_system_find(world, "nope"), true), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_system_run(world, NULL, 0), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_set_enable(world, weft_set_find(world, "nope"), true), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_schedule_run(world, weft_schedule_find(world, "nope")), WEFT_NOT_FOUND);
}

WORLD_TEST(conditions_decide_each_frame_anew) {
    game_Game *game = game_Game_resource(world);
    turn_on_set(guarded);
    assert_frame(0, "");
    game->mode = GAME_MODE_PLAYING;
    assert_frame(0, "in_play");
    game->paused = true;
    assert_ok(game_Boss_insert(world, game_Boss_default()));
    assert_frame(0, "with_boss");
    assert_ok(game_Boss_remove(world));
    game->level = -1;
    game_Guard_spawn(world, NULL);
    assert_frame(0, "past_level_one");
    game_Guard_spawn(world, NULL);
    assert_frame(0, "past_level_one in_crowd");
}

WORLD_TEST(commands_apply_at_the_commit_in_system_then_call_order) {
    turn_on_set(orders);
    assert_frame(0, "alive=0 shield=5");
    ck_assert(weft_entity_alive(world, game_Script_read(world)->target));
    turn_on(dismiss);
    assert_frame(0, "alive=0 shield=5");
    ck_assert(!weft_entity_alive(world, game_Script_read(world)->target));
    ck_assert_uint_eq(weft_entity_count(world), 1);
    ck_assert_uint_eq(weft_system_get_stats(world, &game_dismiss_system).ignored_commands, 2);
    ck_assert_uint_eq(weft_world_get_stats(world).ignored_commands, 2);
}

WORLD_TEST(exclusive_manager_serves_requests_at_the_end_of_their_phase) {
    turn_on_set(managed);
    assert_frame(0, "tools 2 2 2");
    assert_frame(0, "tools 4 4 4");
}

static void start_afresh(weft_world *running) {
    assert_ok(weft_world_clear(running));
    assert_ok(weft_world_trim(running));
    assert_ok(game_Guard_spawn_many(running, NULL, 100, NULL));
}

WORLD_TEST(queued_spawn_outlasts_an_exclusive_system_that_clears_the_world) {
    journal_meddling = start_afresh;
    turn_on_set(orders);
    turn_on(meddle_alone);
    for (int frame = 0; frame < 3; frame++) {
        assert_frame(0, "alive=0 shield=5");
        ck_assert_uint_eq(game_Guard_count(world), 101);
        ck_assert_pstr_eq(weft_world_verify(world), NULL);
    }
}

WORLD_TEST(nested_param_is_computed_from_its_default_before_each_run) {
    turn_on(reinforce);
    assert_frame(0, "100");
    assert_frame(0, "107");
    assert_frame(0, "114");
}
