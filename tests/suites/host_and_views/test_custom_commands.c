#include "fixture.h"

FIXTURE(set_up, tear_down)

TEST(a_command_is_applied_in_queue_order_with_a_copy_of_its_strings) {
    const game_host_ctx *host = game_host(world);
    char text[] = "first ";
    assert_ok(game_Note_queue_run(host->run.note, (game_Note){weft_string_of(text)}));
    text[0] = '?';
    weft_entity unit = game_Unit_queue_spawn(host->spawn.unit, NULL);
    assert_ok(game_Trap_queue_add(host->add.trap, unit, (game_Trap){true}));
    assert_ok(game_Hurt_queue_run(host->run.hurt, (game_Hurt){unit, 4}));
    assert_ok(game_Note_queue_run(host->run.note, (game_Note){weft_string_of("last")}));
    ck_assert_str_eq(log_text(), "");
    assert_ok(weft_world_flush(world));
    ck_assert_str_eq(log_text(), "first trap last");
    ck_assert_int_eq(game_Health_pointer(world, unit)->points, 6);
    ck_assert_uint_eq(game_Log_read(world)->digest, unit.index); /* so its value was aligned */
    ck_assert(!game_Trap_pointer(world, unit)->in_schedule);
}

TEST(a_command_that_fails_is_counted_if_queued_and_says_so_if_run_at_once) {
    assert_ok(game_Hurt_queue_run(game_host(world)->run.hurt, game_Hurt_default()));
    assert_ok(weft_world_flush(world));
    ck_assert_uint_eq(weft_world_get_stats(world).ignored_commands, 1);
    ck_assert_int_eq(game_Hurt_run(world, game_Hurt_default()), WEFT_STALE_ENTITY);
}

TEST(a_command_is_found_and_run_by_name) {
    const weft_custom_command *note = weft_schema_command(&game_schema, "game.Note");
    ck_assert_ptr_eq(note->type, &game_Note_type);
    assert_ok(weft_custom_command_run(world, note, &(game_Note){weft_string_of("by name")}));
    assert_ok(weft_custom_command_run(world, note, NULL));
    ck_assert_str_eq(log_text(), "by name");
    ck_assert_int_eq(weft_custom_command_run(world, weft_schema_command(&game_schema, "Log"), NULL), WEFT_NOT_FOUND);
}

TEST_LOOP(a_command_may_queue_further_ones_for_the_host, 0, 2) {
    assert_ok(game_Breed_queue_run(game_host(world)->run.breed, (game_Breed){20, _i == 1}));
    assert_ok(game_Breed_queue_run(game_host(world)->run.breed, (game_Breed){10, _i == 1}));
    assert_ok(weft_world_flush(world));
    ck_assert_uint_eq(game_Unit_count(world), 30);
}

TEST(a_command_that_queues_itself_without_end_is_stopped) {
    assert_ok(game_Breed_queue_run(game_host(world)->run.breed, (game_Breed){-1, false}));
    ck_assert_int_eq(weft_world_flush(world), WEFT_ENDLESS_HOOKS);
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "still queued further ones"));
    assert_ok(weft_world_flush(world));
}

TEST(a_resource_is_inserted_only_if_it_is_absent) {
    assert_ok(weft_system_run(world, &game_elect_system, 0));
    ck_assert_str_eq(game_Boss_read(world)->name.text, "first");
    assert_ok(game_Boss_insert_if_absent(world, (game_Boss){weft_string_of("host")}));
    ck_assert_str_eq(game_Boss_read(world)->name.text, "first");
    assert_ok(game_Boss_remove(world));
    assert_ok(game_Boss_insert_if_absent(world, (game_Boss){weft_string_of("host")}));
    ck_assert_str_eq(game_Boss_read(world)->name.text, "host");
}
