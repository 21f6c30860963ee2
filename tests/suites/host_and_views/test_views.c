#include "fixture.h"

FIXTURE(set_up, tear_down)

TEST(a_view_sees_earlier_writers_and_neither_later_ones_nor_its_own_sums) {
    assert_ok(game_Unit_spawn_many(world, NULL, 2000, NULL));
    assert_ok(weft_schedule_run(world, &game_battle_schedule));
    ck_assert_int_eq(game_Log_read(world)->total, (int64_t)1999 * 11);
}

TEST(views_and_custom_commands_give_one_result_at_any_thread_count) {
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        weft_world *battle = make_world(1 + 2 * i);
        assert_ok(game_Unit_spawn_many(battle, NULL, 3000, NULL));
        for (int round = 0; round < 4; round++) {
            assert_ok(weft_schedule_run(battle, &game_battle_schedule));
        }
        ck_assert(game_Unit_count(battle) > 1000 && game_Unit_count(battle) < 2500);
        hashes[i] = weft_world_hash(battle);
        weft_world_destroy(battle);
    }
    ck_assert(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
}

TEST(a_condition_has_a_view) {
    assert_ok(weft_schedule_run(world, &game_battle_schedule));
    ck_assert_uint_eq(weft_system_get_stats(world, &game_survey_system).runs, 0);
}

TEST(an_extract_system_has_a_view_of_the_main_world) {
    assert_ok(game_Unit_spawn_many(world, NULL, 3, NULL));
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(game_copy_count_local_read(game_mirror_app(world))->units, 3);
}

TEST_LOOP(writing_through_a_view_or_reading_what_other_systems_keep_is_a_mistake, 0, 12) {
    weft_entity unit = game_Unit_spawn(world, NULL);
    assert_ok(game_misuse_local_set(world, (game_misuse_local){(uint32_t)_i}));
    assert_ok(weft_system_run(world, &game_misuse_system, 0));
    assert_mistake(&mistakes, "was called inside a");
    ck_assert_int_eq(game_Health_pointer(world, unit)->points, 10);
}

TEST(the_sync_test_runs_in_a_world_with_views_and_queued_commands) {
    assert_ok(weft_sync_test_enable(world, true));
    game_Unit_queue_spawn(game_host(world)->spawn.unit, NULL);
    game_Mode_resource(world)->menu = true;
    assert_ok(game_Click_send(world, (game_Click){weft_string_of("ok")}));
    assert_ok(weft_update(world, 0.1F));
    ck_assert_uint_eq(game_Unit_count(world), 1);
    ck_assert_uint_eq(game_menu_local_read(world)->seen, 1);
}
