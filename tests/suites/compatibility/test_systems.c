/* Running a world: schedules, order, conditions, commands, sub-apps and the configuration. */
#include "fixture.h"

#include <stdlib.h>

FIXTURE(make_world, destroy_world)

static game_Script *act(game_Act what) {
    game_Script_resource(world)->act = what;
    assert_ok(weft_system_run(world, &game_act_system, 0));
    game_Script_resource(world)->act = GAME_ACT_REST;
    return game_Script_resource(world);
}

TEST(every_schedule_runs_in_its_phase) {
    const game_Visits *visits = game_Visits_read(world);
    assert_ok(weft_start(world));
    ck_assert_int_eq(visits->count, 4);
    assert_ok(weft_update(world, 3.5F));
    ck_assert_int_eq(visits->count, 4 + 10 + 2 * 2);
    assert_ok(weft_step(world));
    ck_assert(visits->count == 20 && visits->last_dt == 1);
    ck_assert_int_eq(weft_update(world, -1), WEFT_BAD_VALUE);

    weft_time time = weft_world_time(world);
    ck_assert(time.dt == 3.5F && time.alpha == 0.5F && time.elapsed == 3.5 && time.frame == 1 && time.tick == 3);
    ck_assert_double_eq(weft_world_get_stats(world).dropped_seconds, 1);
    assert_ok(weft_stop(world));
    ck_assert_int_eq(visits->count, 24);
}

TEST(built_in_schedules_have_tables_and_names) {
    const weft_schedule *tables[] = {
        &game_pre_startup_schedule, &game_startup_schedule,     &game_post_startup_schedule,
        &game_main_schedule,        &game_pre_update_schedule,  &game_fixed_update_schedule,
        &game_update_schedule,      &game_post_update_schedule, &game_phase_end_schedule,
        &game_pre_cleanup_schedule, &game_cleanup_schedule,     &game_post_cleanup_schedule};
    const char *names[] = {"pre_startup", "startup",     "post_startup", "main",        "pre_update", "fixed_update",
                           "update",      "post_update", "phase_end",    "pre_cleanup", "cleanup",    "post_cleanup"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        ck_assert_ptr_eq(weft_schedule_find(world, names[i]), tables[i]);
    }
    ck_assert_ptr_eq(weft_schedule_find(game_render_app(world), "extract"), &game_extract_schedule);
}

TEST(order_and_conditions_decide_what_runs) {
    assert_ok(weft_schedule_run(world, &game_ordered_schedule));
    assert_log("greet shuffle cut ");

    game_Game_resource(world)->mode = GAME_MODE_PLAYING;
    game_Raider_spawn(world, NULL);
    game_Script_resource(world)->target = game_Raider_spawn(world, NULL);
    assert_ok(game_Boss_insert(world, game_Boss_default()));
    ck_assert(!weft_system_enabled(world, &game_finish_system));
    assert_ok(weft_system_enable(world, weft_system_find(world, "game.finish"), true));
    assert_ok(weft_schedule_run(world, &game_ordered_schedule));
    assert_log("crown greet shuffle cut deal draw finish ");

    assert_ok(weft_set_enable(world, weft_set_find(world, "everything"), false));
    ck_assert(!weft_set_enabled(world, &game_everything_set) && weft_set_enabled(world, &game_play_set));
    assert_ok(weft_entity_destroy(world, game_Script_read(world)->target));
    assert_ok(weft_schedule_run(world, &game_ordered_schedule));
    assert_log("greet shuffle cut ");
}

TEST(triggers_fire_once) {
    *game_Game_resource(world) = (game_Game){.mode = GAME_MODE_PLAYING, .volume = 2};
    assert_ok(weft_update(world, 0));
    assert_ok(weft_update(world, 0));
    game_Game_resource(world)->mode = GAME_MODE_MENU;
    assert_ok(weft_update(world, 0));
    assert_log("retune enter leave ");
}

TEST(a_waiting_reader_keeps_its_backlog) {
    assert_ok(game_Hit_send_many(world, (game_Hit[3]){0}, 3));
    assert_ok(weft_update(world, 4));
    assert_ok(weft_update(world, 4));
    assert_ok(weft_update(world, 4));
    ck_assert_int_eq(game_Script_read(world)->answer, 102);
    weft_system_stats tick = weft_system_get_stats(world, &game_tick_system);
    weft_world_stats all = weft_world_get_stats(world);
    ck_assert(tick.runs == 1 && tick.missed_events == 1 && all.missed_events == 1 && all.tables >= 1);
}

TEST(an_each_body_gets_its_row) {
    weft_entity unit = game_Unit_spawn(world, NULL);
    assert_ok(game_Shield_set(world, unit, game_Shield_default()));
    assert_ok(weft_system_run(world, &game_fall_system, 3));
    game_Position position;
    ck_assert(game_Position_get(world, unit, &position) && position.x == 10 && position.y == -6);
    ck_assert_int_eq(game_Shield_pointer(world, unit)->strength, 4);
}

TEST(a_system_sees_changes_and_lifecycle_events) {
    const game_Seen *seen = game_Seen_read(world);
    weft_entity raider = game_Raider_spawn(world, NULL);
    weft_entity unit = game_Unit_spawn(world, NULL);
    assert_ok(game_Boss_insert(world, game_Boss_default()));
    assert_ok(game_Mail_send(world, (game_Mail){.number = 5}));
    assert_ok(weft_update(world, 0));
    ck_assert(seen->fresh == 2 && seen->hurt == 2 && seen->entered == 1 && seen->created == 2 && seen->added == 2);
    ck_assert(seen->crowned == 1 && seen->mail == 5);

    assert_ok(weft_entity_destroy(world, raider));
    assert_ok(game_Position_set(world, unit, (game_Position){.x = 1}));
    assert_ok(game_Boss_remove(world));
    assert_ok(weft_update(world, 0));
    ck_assert(seen->fresh == 0 && seen->hurt == 0 && seen->touched == 1 && seen->left == 1);
    ck_assert(seen->destroyed == 1 && seen->removed == 1 && seen->toppled == 1);
}

TEST(commands_change_components) {
    game_Script *script = game_Script_resource(world);
    script->target = weft_entity_create(world);
    script->other = weft_entity_create(world);
    act(GAME_ACT_ADD);
    ck_assert(points_of(script->target) == 1 && points_of(script->other) == 4 && game_Position_count(world) == 2);
    assert_ok(game_Shield_set(world, script->target, game_Shield_default()));
    act(GAME_ACT_STORE);
    ck_assert(points_of(script->target) == 2 && !game_Shield_enabled(world, script->target));
    act(GAME_ACT_REMOVE);
    ck_assert(game_Health_count(world) == 0 && game_Position_count(world) == 1);
}

TEST(commands_make_arrange_and_destroy_entities) {
    game_Script *script = game_Script_resource(world);
    script->target = game_Unit_spawn(world, NULL);
    act(GAME_ACT_COPY);
    act(GAME_ACT_ARRANGE);
    ck_assert(points_of(script->made) == 10 && points_of(script->target) == -1);
    ck_assert_int_eq(act(GAME_ACT_ASK)->answer, 1);
    act(GAME_ACT_ERASE);
    ck_assert_uint_eq(weft_entity_count(world), 1);
    ck_assert_uint_eq(weft_system_get_stats(world, &game_act_system).ignored_commands, 1);
    ck_assert_uint_eq(weft_world_get_stats(world).ignored_commands, 1);

    ck_assert_int_eq(points_of(act(GAME_ACT_SPAWN)->made), 3);
    ck_assert_uint_eq(game_Raider_count(world), 3);
    script->target = game_agents_acquire(world, NULL);
    ck_assert_int_eq(act(GAME_ACT_POOL)->answer, 0);
    ck_assert(game_Agent_is(world, script->made) && !weft_entity_alive(world, script->target));
    act(GAME_ACT_WIPE);
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(commands_reach_resources_and_events) {
    act(GAME_ACT_RESOURCES);
    ck_assert_int_eq(game_Boss_read(world)->level, 9);
    game_Script_resource(world)->act = GAME_ACT_EVENTS;
    assert_ok(weft_update(world, 0));
    ck_assert(game_Hit_recent(world).count == 3 && game_Seen_read(world)->damage == 6);
    ck_assert_uint_eq(game_Seen_read(world)->alarms, 1);
    act(GAME_ACT_FORGET);
    ck_assert(!game_Boss_read(world) && game_Alarm_recent(world).count == 0);
}

TEST(a_param_and_an_exclusive_system_do_their_work) {
    const game_Script *script = game_Script_read(world);
    assert_ok(game_Raider_spawn_many(world, NULL, 2, NULL));
    assert_ok(weft_system_run(world, &game_muster_system, 0));
    ck_assert(script->answer == 106 && weft_entity_count(world) == 0);
    assert_ok(weft_system_run(world, &game_direct_system, 0));
    ck_assert(script->answer == 1 && points_of(script->made) == 10);
}

TEST(a_param_keeps_its_local_between_runs) {
    assert_ok(weft_system_run(world, &game_muster_system, 0));
    assert_ok(weft_system_run(world, &game_muster_system, 0));
    ck_assert_int_eq(game_Script_read(world)->answer, 1100);
}

TEST(a_sub_app_extracts_from_the_main_world) {
    game_Unit_spawn(world, NULL);
    game_Script_resource(world)->target = game_Raider_spawn(world, NULL);
    assert_ok(weft_update(world, 0));
    ck_assert_int_eq(game_Script_read(game_render_app(world))->answer, 312);
    ck_assert_ptr_eq(weft_subapp_find(world, "audio"), game_audio_app(world));
    ck_assert_str_eq(game_Log_read(game_audio_app(world))->text.text, "mix ");
}

TEST(the_loop_ends_with_the_first_requested_code) {
    int code = 0;
    ck_assert(!weft_exit_requested(world, &code));
    game_Script_resource(world)->act = GAME_ACT_FINISH;
    ck_assert_int_eq(weft_run(world, &(weft_loop){.frames_per_second = 1000, .dt = 0.5F, .max_frames = 9}), 3);
    weft_request_exit(world, 4);
    ck_assert(weft_exit_requested(world, &code) && code == 3);
    ck_assert(game_Script_read(world)->answer == 42 && weft_world_time(world).elapsed == 0.5);
}

static void *allocate(void *user, size_t size, size_t align) {
    return *(bool *)user ? NULL : aligned_alloc(align, (size + align - 1) / align * align);
}

static void release(void *user, void *block, size_t size, size_t align) {
    (void)user, (void)size, (void)align;
    free(block);
}

static void count_mistake(void *user, const char *message) {
    *(int *)user += strstr(message, "a rule") ? 10 : 0;
}

TEST(the_host_owns_memory_and_hears_of_mistakes) {
    bool refuse = false;
    int heard = 0;
    weft_allocator allocator = {.allocate = allocate, .release = release, .user = &refuse};
    weft_config config = {
        .threads = 1, .one_by_one = true, .allocator = allocator, .on_mistake = count_mistake, .user = &heard};
    weft_world *own = weft_world_create(&game_schema, &config);
    ck_assert_int_eq(extras_Built_read(own)->times, 10);
    ck_assert_ptr_eq(weft_world_allocator(own).user, &refuse);

    ck_assert_int_eq(weft_world_mistake(own, "a rule was broken"), WEFT_MISTAKE);
    ck_assert_int_eq(weft_world_fail(own, WEFT_BAD_VALUE, "%d is odd", 3), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(own), "3 is odd");
    refuse = true;
    weft_status status = game_Unit_spawn_many(own, NULL, 1000, NULL);
    ck_assert_int_eq(status, WEFT_NO_MEMORY);
    ck_assert_str_eq(weft_status_text(status), "no memory");
    refuse = false;
    weft_world_destroy(own);
    ck_assert_int_eq(heard, 11);
    ck_assert(WEFT_OK == 0 && strncmp(WEFT_VERSION, "1.", 2) == 0);
}
