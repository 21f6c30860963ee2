/* States in hashes, snapshots and saves. */
#include "old.h"

#include "fixture.h"

FIXTURE(make_world, destroy_world)

static bool keep_text(void *user, const weft_difference *difference) {
    (void)user;
    note("%s", difference->text);
    return true;
}

TEST(values_and_scopes_are_hashed_and_compared) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(game_Ball_scope(world, entity, GAME_BALL_STILL));
    weft_snapshot *before = weft_snapshot_create(world);
    assert_ok(game_Ball_scope(world, entity, GAME_BALL_PING));
    uint64_t scoped = weft_world_hash(world);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert(scoped != weft_world_hash(weft_snapshot_view(before)) && scoped != weft_world_hash(world));
    weft_world_diff(weft_snapshot_view(before), world, keep_text, NULL);
    ck_assert_str_eq(take_notes(), "entity 1v1: Ball: still against ping state Screen: menu against over");
    weft_snapshot_destroy(before);
}

TEST_LOOP(a_restore_or_a_load_brings_a_pause_back_and_runs_nothing, 0, 2) {
    play();
    script.howl = true;
    script.pause = GAME_PAUSE_PAUSED;
    frame();
    weft_entity menu = weft_entity_create(world);
    assert_ok(game_Pause_scope(world, menu, GAME_PAUSE_PAUSED));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_MENU));
    take_notes();

    assert_ok(_i == 0 ? weft_snapshot_restore(snapshot, world) : weft_load_memory(world, save.bytes, save.size));
    ck_assert_uint_eq(weft_world_hash(world), weft_world_hash(weft_snapshot_view(snapshot)));
    frame();
    ck_assert_str_eq(take_notes(), "");
    assert_ok(game_Pause_enter(world, GAME_PAUSE_RUNNING));
    frame();
    ck_assert(!weft_entity_alive(world, menu));
    ck_assert_uint_eq(seen().howls, 1);
    weft_snapshot_destroy(snapshot);
    weft_save_buffer_free(&save);
}

/* The old game has a wolf, and an entity in the scope of its `level`. */
static void load_old_game(old_Stage stage, const weft_load_options *options) {
    weft_world *old = old_world_create(&(weft_config){.threads = 1});
    assert_ok(old_Stage_enter(old, stage));
    assert_ok(weft_start(old));
    old_Wolf_spawn(old, NULL);
    assert_ok(old_Stage_scope(old, weft_entity_create(old), OLD_STAGE_LEVEL));
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(old, &save));
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, options));
    weft_save_buffer_free(&save);
    weft_world_destroy(old);
}

TEST(a_value_is_found_by_its_name_after_a_patch) {
    load_old_game(OLD_STAGE_LEVEL, NULL);
    ck_assert_str_eq(weft_world_error(world), "");
    ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_PLAYING);
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_PAUSED);
    assert_ok(game_Screen_enter(world, GAME_SCREEN_OVER));
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(an_inner_state_that_a_patch_has_narrowed_loads_as_inactive) {
    load_old_game(OLD_STAGE_OVER, NULL);
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_RUNNING);
    play();
    ck_assert_int_eq(game_Pause_get(world), GAME_PAUSE_RUNNING);
}

TEST(a_value_that_has_gone_is_reported_and_the_first_stands) {
    load_old_game(OLD_STAGE_CREDITS, NULL);
    ck_assert_str_eq(weft_world_error(world), "not kept: Stage.credits (removed)");
    ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_MENU);
}

static weft_status end_at_the_credits(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    ck_assert_str_eq(weft_saved_text(weft_archive_state(old, "Stage")), "credits");
    return game_Screen_enter(draft, GAME_SCREEN_OVER);
}

TEST(a_migration_chooses_a_value_without_running_systems) {
    load_old_game(OLD_STAGE_CREDITS, &(weft_load_options){.migrate = end_at_the_credits});
    ck_assert_int_eq(game_Screen_get(world), GAME_SCREEN_OVER);
    ck_assert_str_eq(take_notes(), "");
}
