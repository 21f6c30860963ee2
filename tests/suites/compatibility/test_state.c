/* Snapshots, differences and the sync test. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

static bool note_kind(void *user, const weft_difference *difference) {
    *(unsigned *)user |= 1U << difference->kind;
    return true;
}

/* Whether the world has come to differ from the snapshot in this way. It then goes back to the snapshot. */
static bool differs(const weft_snapshot *snapshot, weft_difference_kind kind) {
    unsigned kinds = 0;
    weft_difference_visitor visit = note_kind;
    weft_world_diff(weft_snapshot_view(snapshot), world, visit, &kinds);
    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert_uint_eq(weft_world_hash(world), weft_world_hash(weft_snapshot_view(snapshot)));
    return (kinds & 1U << kind) != 0;
}

TEST(a_diff_names_each_kind_of_difference) {
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_entity unit = game_Unit_spawn(world, NULL);
    assert_ok(weft_update(world, 0));
    assert_ok(weft_snapshot_take(snapshot, world));
    ck_assert_uint_eq(weft_world_diff(weft_snapshot_view(snapshot), world, NULL, NULL), 0);

    assert_ok(weft_entity_destroy(world, unit));
    ck_assert(differs(snapshot, WEFT_DIFFERS_ENTITY));
    assert_ok(game_Enemy_set(world, unit));
    ck_assert(differs(snapshot, WEFT_DIFFERS_COMPONENT));
    assert_ok(game_Health_remove(world, unit));
    assert_ok(game_Health_set(world, unit, game_Health_default()));
    ck_assert(differs(snapshot, WEFT_DIFFERS_CHANGE));
    assert_ok(weft_entity_destroy(world, weft_entity_create(world)));
    ck_assert(differs(snapshot, WEFT_DIFFERS_ORDER));
    game_Game_resource(world)->paused = true;
    ck_assert(differs(snapshot, WEFT_DIFFERS_RESOURCE));
    assert_ok(weft_system_enable(world, &game_finish_system, true));
    ck_assert(differs(snapshot, WEFT_DIFFERS_SYSTEM));
    assert_ok(weft_step(world));
    ck_assert(differs(snapshot, WEFT_DIFFERS_CLOCK));
    assert_ok(game_Alarm_send(world));
    ck_assert(differs(snapshot, WEFT_DIFFERS_EVENTS));
    weft_snapshot_destroy(snapshot);
}

static size_t seed_size(void *user) {
    return sizeof *(uint64_t *)user;
}

static void save_seed(void *user, void *bytes) {
    *(uint64_t *)bytes = *(uint64_t *)user;
}

static weft_status check_seed(void *user, const void *bytes, size_t size) {
    (void)bytes;
    return size == seed_size(user) ? WEFT_OK : WEFT_BAD_VALUE;
}

static void restore_seed(void *user, const void *bytes, size_t size) {
    memcpy(user, bytes, size);
}

static uint64_t hash_seed(void *user) {
    return *(uint64_t *)user;
}

TEST(outside_state_goes_back_with_the_world) {
    static uint64_t seed = 7;
    weft_outside_state outside = {.name = "seed",
                                  .size = seed_size,
                                  .save = save_seed,
                                  .prepare = check_seed,
                                  .restore = restore_seed,
                                  .hash = hash_seed,
                                  .user = &seed};
    assert_ok(weft_world_include_state(world, &outside));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    seed = 8;
    ck_assert(differs(snapshot, WEFT_DIFFERS_OUTSIDE));
    ck_assert_uint_eq(seed, 7);
    weft_snapshot_destroy(snapshot);
}

TEST(a_history_undoes_and_redoes) {
    weft_history *history = weft_history_create(world, 4);
    weft_entity unit = game_Unit_spawn(world, NULL);
    assert_ok(weft_history_record(history));
    assert_ok(weft_history_undo(history));
    ck_assert(!weft_entity_alive(world, unit));
    assert_ok(weft_history_redo(history));
    ck_assert(weft_entity_alive(world, unit) && weft_history_redo(history) == WEFT_NOT_FOUND);
    weft_history_destroy(history);
}

TEST(the_sync_test_names_a_system_with_hidden_state) {
    game_Script *script = game_Script_resource(world);
    script->target = game_Unit_spawn(world, NULL);
    assert_ok(weft_sync_test_enable(world, true));
    assert_ok(weft_update(world, 1));
    ck_assert_ptr_null(weft_sync_test_result(world));
    script->act = GAME_ACT_WOBBLE;
    ck_assert_int_eq(weft_update(world, 0), WEFT_DESYNC);

    const weft_desync *desync = weft_sync_test_result(world);
    ck_assert(desync->frame == 1 && desync->tick == 1 && desync->system == &game_act_system);
    ck_assert_int_eq(desync->difference.kind, WEFT_DIFFERS_COMMAND);
    assert_same_entity(desync->difference.entity, script->target);
    ck_assert_str_eq(desync->difference.subject, "Health");
    ck_assert_str_eq(desync->difference.field, "points");
    ck_assert_ptr_nonnull(strstr(desync->difference.text, "Health"));
}
