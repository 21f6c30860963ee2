#include "fixture.h"

#include <math.h>

FIXTURE(set_up, tear_down)

static uint32_t runs_in(int frames) {
    uint32_t earlier = game_tick_local_read(world)->runs;
    for (int i = 0; i < frames; i++) {
        assert_ok(weft_update(world, 0.25F));
    }
    return game_tick_local_read(world)->runs - earlier;
}

TEST(the_host_reads_and_sets_the_locals_of_a_system_and_of_its_params) {
    assert_ok(game_tick_local_set(world, (game_tick_local){.runs = 40, .note = weft_string_of("set")}));
    assert_ok(game_counter_local_set(world, &game_tick_system, "rig.counter", (game_counter_local){5}));
    assert_ok(game_tick_local_set(world, *game_tick_local_read(world)));
    ck_assert_uint_eq(runs_in(2), 2);
    ck_assert_uint_eq(game_tick_local_read(world)->runs, 42);
    ck_assert_str_eq(game_tick_local_read(world)->note.text, "set");
    ck_assert_uint_eq(game_counter_local_read(world, &game_tick_system, "rig.counter")->runs, 9);
    assert_ok(weft_system_local_set(world, weft_system_find(world, "tick"), NULL, NULL));
    ck_assert_str_eq(game_tick_local_read(world)->note.text, "new");
}

TEST(locals_that_are_not_there_are_not_found) {
    ck_assert_ptr_null(game_counter_local_read(world, &game_tick_system, NULL));
    ck_assert_int_eq(game_counter_local_set(world, &game_tick_system, "rig", (game_counter_local){0}), WEFT_NOT_FOUND);
    ck_assert_ptr_null(weft_system_local_read(world, &game_turn_system, NULL));
    ck_assert_int_eq(weft_system_local_set(world, NULL, NULL, NULL), WEFT_NOT_FOUND);
    ck_assert_ptr_null(weft_path_type(&game_schema, "turn.local"));
    ck_assert_ptr_null(weft_path_type(&game_schema, "tick.locals"));
    ck_assert_ptr_null(weft_path_type(&game_schema, "tick.rig.local"));
}

TEST(a_path_reaches_locals_in_a_world_and_in_a_snapshot) {
    weft_entity none = weft_entity_null();
    weft_string note = weft_string_of("by path");
    assert_ok(weft_path_set(world, none, "game.tick.local.note", &weft_string_type, &note));
    assert_ok(weft_path_set(world, none, "tick.rig.counter.local.runs", &weft_f64_type, &(double){7}));
    ck_assert_str_eq(game_tick_local_read(world)->note.text, "by path");
    weft_snapshot *snapshot = weft_snapshot_create(world);
    runs_in(1);
    int64_t runs = 0;
    assert_ok(weft_path_get(weft_snapshot_view(snapshot), none, "tick.rig.counter.local.runs", &weft_i64_type, &runs));
    ck_assert_int_eq(runs, 7);
    ck_assert_ptr_eq(weft_path_type(&game_schema, "tick.local"), &game_tick_local_type);
    weft_snapshot_destroy(snapshot);
}

TEST(a_system_gains_changes_and_loses_an_interval) {
    assert_ok(weft_system_set_interval(world, &game_tick_system, 1));
    ck_assert(weft_system_interval(world, &game_tick_system) == 1);
    ck_assert_uint_eq(runs_in(9), 2);
    ck_assert(game_tick_local_read(world)->dt == 1);
    assert_ok(weft_system_set_interval(world, &game_tick_system, 0.5F));
    ck_assert_uint_eq(runs_in(1), 1);
    assert_ok(weft_system_run(world, &game_tick_system, 0));
    ck_assert_uint_eq(game_tick_local_read(world)->runs, 4);
    assert_ok(weft_system_set_interval(world, &game_slow_reader_system, 0));
    uint64_t earlier = weft_system_get_stats(world, &game_slow_reader_system).runs;
    runs_in(3);
    ck_assert_uint_eq(weft_system_get_stats(world, &game_slow_reader_system).runs, earlier + 3);
}

TEST(a_bad_interval_is_refused) {
    const float bad[] = {-1, INFINITY, NAN};
    for (size_t i = 0; i < 3; i++) {
        ck_assert_int_eq(weft_system_set_interval(world, &game_slow_reader_system, bad[i]), WEFT_BAD_VALUE);
    }
    ck_assert_ptr_nonnull(strstr(weft_world_error(world), "'slow_reader'"));
    ck_assert(weft_system_interval(world, &game_slow_reader_system) == 1);
    ck_assert_int_eq(weft_system_set_interval(world, &game_begin_system, 1), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_system_set_interval(world, NULL, 1), WEFT_NOT_FOUND);
    ck_assert(weft_system_interval(world, NULL) == 0);
}

TEST(a_changed_interval_is_hashed_rolled_back_and_saved) {
    const weft_system *system = &game_slow_reader_system;
    uint64_t declared = weft_world_hash(world);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer plain = {0};
    weft_save_buffer changed = {0};
    assert_ok(weft_save_memory(world, &plain));
    assert_ok(weft_system_set_interval(world, system, 0));
    uint64_t without = weft_world_hash(world);
    assert_ok(weft_system_set_interval(world, system, 3));
    uint64_t hash = weft_world_hash(world);
    ck_assert(hash != declared && without != declared && hash != without);
    ck_assert_uint_ne(weft_world_diff(world, weft_snapshot_view(snapshot), NULL, NULL), 0);
    assert_ok(weft_save_memory(world, &changed));

    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert(weft_system_interval(world, system) == 1);
    assert_ok(weft_load_memory(world, changed.bytes, changed.size));
    ck_assert(weft_system_interval(world, system) == 3 && weft_world_hash(world) == hash);
    assert_ok(weft_load_memory(world, plain.bytes, plain.size));
    ck_assert(weft_system_interval(world, system) == 1 && weft_world_hash(world) == declared);

    assert_ok(weft_system_set_interval(world, system, 3));
    assert_ok(weft_system_set_interval(world, system, 1));
    assert_ok(weft_save_memory(world, &changed));
    ck_assert_uint_eq(weft_world_hash(world), declared);
    ck_assert(changed.size == plain.size && memcmp(changed.bytes, plain.bytes, plain.size) == 0);
    weft_save_buffer_free(&plain);
    weft_save_buffer_free(&changed);
    weft_snapshot_destroy(snapshot);
}

TEST(a_body_knows_its_schedule_and_schedules_run_where_their_order_puts_them) {
    assert_ok(weft_system_enable(world, &game_where_system, true));
    assert_ok(weft_update(world, 0.1F));
    assert_ok(weft_system_run(world, &game_where_system, 0));
    assert_ok(game_Rest_run(world));
    ck_assert_str_eq(log_text(), "early pre_update update late! post_update none late! ");
    ck_assert_ptr_null(weft_schedule_current(world));
}

TEST(a_hook_knows_the_schedule_that_is_committing) {
    assert_ok(weft_system_enable(world, &game_misuse_system, false));
    assert_ok(weft_schedule_run(world, &game_tools_schedule));
    ck_assert(game_Trap_pointer(world, game_Hunter_first(world))->in_schedule);
}
