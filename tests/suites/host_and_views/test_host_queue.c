#include "fixture.h"

FIXTURE(set_up, tear_down)

static weft_entity queue_named_unit(const char *text) {
    game_Unit unit = game_Unit_default();
    unit.label.text = weft_string_of(text);
    return game_Unit_queue_spawn(game_host(world)->spawn.unit, &unit);
}

TEST(the_host_queues_under_a_loop_and_gets_the_world_of_immediate_calls) {
    weft_world *direct = make_world(1);
    assert_ok(game_Unit_spawn_many(world, NULL, 300, NULL));
    assert_ok(game_Unit_spawn_many(direct, NULL, 300, NULL));
    weft_entity old[300];
    weft_entity born[300];
    size_t count = 0;
    WEFT_EACH(game_units, row, world) {
        old[count] = row.entity;
        born[count++] = game_Unit_queue_spawn(game_host(world)->spawn.unit, NULL);
    }
    ck_assert_uint_eq(count, 300);
    assert_ok(weft_queue_destroy_many(game_host(world)->destroy, old, count));
    ck_assert(weft_queued(game_host(world)->entities, born[299]) && !weft_entity_alive(world, born[299]));
    ck_assert_ptr_null(weft_world_verify(world));
    assert_ok(weft_world_flush(world));
    ck_assert(weft_entity_alive(world, born[299]) && !weft_entity_alive(world, old[0]));

    assert_ok(game_Unit_spawn_many(direct, NULL, 300, NULL));
    assert_ok(weft_entity_destroy_many(direct, old, count));
    ck_assert_uint_eq(weft_world_hash(world), weft_world_hash(direct));
    weft_world_destroy(direct);
}

TEST(immediate_calls_leave_the_queue_and_its_handles_alone) {
    weft_entity unit = queue_named_unit("queued");
    weft_entity hunter = game_Hunter_spawn(world, &(game_Hunter){.target.who = unit});
    ck_assert_int_eq(game_Health_set(world, unit, game_Health_default()), WEFT_STALE_ENTITY);
    assert_ok(weft_entity_destroy(world, weft_entity_create(world)));
    assert_ok(weft_world_trim(world));
    assert_ok(weft_update(world, 0));
    ck_assert_str_eq(game_Label_pointer(world, unit)->text.text, "queued");
    assert_same_entity(game_Target_pointer(world, hunter)->who, unit);
}

static weft_status run_in_way(int way) {
    switch (way) {
    case 0:
        return weft_start(world);
    case 1:
        return weft_update(world, 0.1F);
    case 2:
        return weft_step(world);
    case 3:
        return weft_stop(world);
    case 4:
        return weft_schedule_run(world, &game_late_schedule);
    default:
        return weft_system_run(world, &game_tick_system, 0);
    }
}

TEST_LOOP(every_call_that_runs_systems_flushes_first, 0, 6) {
    queue_named_unit("one");
    assert_ok(weft_world_flush(world));
    assert_ok(run_in_way(_i));
    uint64_t flushed_by_hand = weft_world_hash(world);
    weft_world_destroy(world);

    world = make_world(1);
    weft_entity unit = queue_named_unit("one");
    assert_ok(run_in_way(_i));
    ck_assert(weft_entity_alive(world, unit));
    ck_assert_uint_eq(weft_world_hash(world), flushed_by_hand);
}

TEST(a_sub_app_has_a_queue_of_its_own) {
    weft_entity unit = game_Unit_queue_spawn(game_host(game_mirror_app(world))->spawn.unit, NULL);
    assert_ok(weft_update(world, 0));
    ck_assert(weft_entity_alive(game_mirror_app(world), unit) && !weft_entity_alive(world, unit));
    game_Unit_queue_spawn(game_host(game_mirror_app(world))->spawn.unit, NULL);
}

TEST(copying_the_state_out_before_a_flush_is_a_mistake_that_loses_nothing) {
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_history *history = weft_history_create(world, 2);
    weft_save_buffer save = {0};
    weft_entity unit = queue_named_unit("kept");
    ck_assert_ptr_null(weft_snapshot_create(world));
    assert_mistake(&mistakes, "weft_snapshot_create: the host has queued commands: call weft_world_flush first");
    ck_assert_int_eq(weft_snapshot_take(snapshot, world), WEFT_MISTAKE);
    assert_mistake(&mistakes, "weft_world_flush");
    ck_assert_int_eq(weft_history_record(history), WEFT_MISTAKE);
    assert_mistake(&mistakes, "weft_world_flush");
    ck_assert_int_eq(weft_save_memory(world, &save), WEFT_MISTAKE);
    assert_mistake(&mistakes, "weft_world_flush");
    ck_assert_int_eq(weft_save_file(world, "build/never_written.sav"), WEFT_MISTAKE);
    assert_mistake(&mistakes, "weft_world_flush");
    assert_ok(weft_world_flush(world));
    ck_assert(weft_entity_alive(world, unit));
    assert_ok(weft_snapshot_take(snapshot, world));
    weft_history_destroy(history);
    weft_snapshot_destroy(snapshot);
}

TEST_LOOP(a_restore_or_a_load_drops_the_queue_with_the_state, 0, 2) {
    assert_ok(weft_entity_destroy(world, weft_entity_create(world)));
    uint64_t hash = weft_world_hash(world);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    for (int i = 0; i < 200; i++) {
        queue_named_unit("dropped");
    }
    game_reserves_queue_acquire(game_host(world)->acquire.reserves, NULL);
    ck_assert_uint_eq(game_reserves_available(world), 1);
    assert_ok(_i == 0 ? weft_snapshot_restore(snapshot, world) : weft_load_memory(world, save.bytes, save.size));
    assert_ok(weft_world_flush(world));
    ck_assert_uint_eq(weft_world_hash(world), hash);
    ck_assert_uint_eq(game_reserves_available(world), 2);
    weft_save_buffer_free(&save);
    weft_snapshot_destroy(snapshot);
}

TEST(a_reset_drops_the_queue_too) {
    uint64_t hash = weft_world_hash(world);
    queue_named_unit("dropped");
    assert_ok(weft_world_reset(world));
    assert_ok(weft_world_flush(world));
    ck_assert_uint_eq(weft_world_hash(world), hash);
}

static weft_status queue_and_fail(void *user, weft_world *edited) {
    (void)user;
    game_Unit_queue_spawn(game_host(edited)->spawn.unit, NULL);
    return WEFT_BAD_VALUE;
}

TEST(a_transaction_that_fails_drops_only_what_it_queued) {
    weft_entity unit = queue_named_unit("earlier");
    ck_assert_int_eq(weft_world_transact(world, queue_and_fail, NULL), WEFT_BAD_VALUE);
    assert_ok(weft_world_flush(world));
    ck_assert(weft_entity_alive(world, unit) && game_Unit_count(world) == 1);
}

TEST(a_load_that_fails_keeps_the_queue) {
    weft_entity unit = queue_named_unit("kept");
    ck_assert_int_eq(weft_load_memory(world, "rubbish", 7), WEFT_BAD_FILE);
    assert_ok(weft_world_flush(world));
    ck_assert(weft_entity_alive(world, unit));
}

static weft_status queue_in_migration(void *user, weft_world *draft, const weft_archive *archive) {
    (void)archive;
    *(weft_entity *)user = game_Unit_queue_spawn(game_host(draft)->spawn.unit, NULL);
    return WEFT_OK;
}

TEST(what_a_migration_queues_is_part_of_the_load) {
    weft_save_buffer save = {0};
    weft_entity unit = weft_entity_null();
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory_with(world, save.bytes, save.size,
                                    &(weft_load_options){.migrate = queue_in_migration, .user = &unit}));
    ck_assert(weft_entity_alive(world, unit));
    weft_save_buffer_free(&save);
}

static void queue_in_subscriber(void *user, const game_Mode *before, const game_Mode *after) {
    (void)before, (void)after;
    *(weft_entity *)user = queue_named_unit("from a subscriber");
}

TEST(what_a_subscriber_queues_is_applied_before_the_update_returns) {
    weft_entity unit = weft_entity_null();
    game_Mode_subscribe(world, NULL, queue_in_subscriber, &unit);
    game_Mode_resource(world)->menu = true;
    assert_ok(weft_update(world, 0));
    ck_assert(weft_entity_alive(world, unit));
}

TEST(what_an_exclusive_system_queues_for_the_host_is_applied_at_the_commit) {
    assert_ok(weft_system_run(world, &game_edit_system, 0));
    ck_assert(weft_entity_alive(world, game_Target_pointer(world, game_Hunter_first(world))->who));
    ck_assert_str_eq(log_text(), "trap ");
}

TEST(a_schedule_that_runs_inside_a_flush_does_not_take_a_queued_spawn_for_dead) {
    assert_ok(game_Rest_queue_run(game_host(world)->run.rest));
    weft_entity unit = queue_named_unit("later");
    weft_entity hunter = game_Hunter_spawn(world, &(game_Hunter){.target.who = unit});
    assert_ok(weft_world_flush(world));
    assert_same_entity(game_Target_pointer(world, hunter)->who, unit);
}

TEST_LOOP(a_queued_change_of_state_follows_the_other_commands, 0, 2) {
    assert_ok(_i == 0 ? weft_start(world) : WEFT_OK);
    assert_ok(game_Screen_queue_enter(game_host(world)->enter.screen, GAME_SCREEN_PLAYING));
    queue_named_unit("in time");
    assert_ok(weft_world_flush(world));
    ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_PLAYING);
    assert_ok(weft_start(world));
    ck_assert_uint_eq(game_begin_local_read(world)->units, 1);
    ck_assert_uint_eq(weft_system_get_stats(world, &game_begin_system).runs, 1);
}

TEST(entering_a_state_flushes_first) {
    assert_ok(weft_start(world));
    queue_named_unit("stays");
    assert_ok(game_Screen_queue_scope(game_host(world)->scope.screen, queue_named_unit("goes"), GAME_SCREEN_TITLE));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    ck_assert_uint_eq(game_begin_local_read(world)->units, 1);
}

TEST(a_world_is_destroyed_with_commands_in_its_queue) {
    queue_named_unit("never spawned");
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(any_refused_allocation_is_reported_and_leaves_a_valid_world) {
    for (size_t nth = 1, refusals = 1; refusals != 0; nth++) {
        weft_world_destroy(world);
        world = make_world(1);
        size_t earlier = heap.refusals;
        test_heap_fail_at(&heap, nth);
        weft_entity unit = queue_named_unit("maybe");
        bool ok = !weft_entity_is_null(unit);
        ok = game_Trap_queue_add(game_host(world)->add.trap, unit, game_Trap_default()) == WEFT_OK && ok;
        ok = game_Breed_queue_run(game_host(world)->run.breed, (game_Breed){2, false}) == WEFT_OK && ok;
        ok = weft_world_flush(world) == WEFT_OK && ok;
        test_heap_recover(&heap);
        refusals = heap.refusals - earlier;
        ck_assert(ok == (refusals == 0));
        ck_assert(!ok || (game_Unit_count(world) == 3 && strcmp(log_text(), "trap ") == 0));
        ck_assert_ptr_null(weft_world_verify(world));
    }
}
