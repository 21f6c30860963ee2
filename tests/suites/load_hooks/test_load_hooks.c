/* Every route by which a whole state is replaced frees and rebuilds what its values hold, each once. */
#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

#define UNLOADING "ttjbbms"
#define LOADING "SBBJ"

static test_heap heap;
static weft_world *world;
static weft_entity crate;
static weft_entity anchor;

static weft_world *make_empty_world(void) {
    return game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap), .user = &the_engine});
}

static void make_world(void) {
    the_engine = (engine){0};
    world = make_empty_world();
    crate = weft_entity_create(world);
    anchor = weft_entity_create(world);
    assert_ok(game_Body_set(world, anchor, (game_Body){.mass = 9, .label = weft_string_of("anchor")}));
    assert_ok(game_Body_enable(world, anchor, false));
    assert_ok(weft_entity_set_active(world, anchor, false));
    assert_ok(game_Body_set(world, crate, (game_Body){.mass = 1, .label = weft_string_of("crate")}));
    game_Joint joint = {.to = anchor, .object = engine_make('J'), .cache = game_u32_list_of((uint32_t[]){1, 2}, 2)};
    assert_ok(game_Joint_set(world, crate, joint));
    game_Layer layer = {3, engine_make('T')};
    game_Sprite sprite = {game_Layer_list_of(&layer, 1), {[1] = {4, engine_make('T')}}};
    assert_ok(game_Sprite_set(world, crate, sprite));
    assert_ok(game_Music_insert(world, game_Music_default()));
    assert_ok(weft_string_set(weft_world_heap(world), &game_Space_resource(world)->note, "warm"));
    assert_ok(weft_update(world, 0.02F));
    the_engine.log[0] = 0;
}

static void destroy_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    ck_assert_uint_eq(the_engine.alive, 0);
    ck_assert_uint_eq(the_engine.faults, 0);
    assert_no_leaks(&heap);
}

FIXTURE(make_world, destroy_world)

enum { RESTORE, LOAD, UNDO, TRANSACTION, RESET, ROUTES };

static weft_status fail_edit(void *user, weft_world *edited) {
    (void)edited, (void)user;
    return WEFT_BAD_VALUE;
}

/* Replaces the state by one route, with the nth allocation refused unless that is zero. */
static weft_status replace_by(int route, size_t nth) {
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_history *history = weft_history_create(world, 1);
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_history_record(history));
    if (nth != 0) {
        test_heap_fail_at(&heap, nth);
    }
    weft_status status = route == RESTORE ? weft_snapshot_restore(snapshot, world)
                         : route == LOAD  ? weft_load_memory(world, save.bytes, save.size)
                         : route == UNDO  ? weft_history_undo(history)
                         : route == RESET ? weft_world_reset(world)
                                          : weft_world_transact(world, fail_edit, NULL);
    test_heap_recover(&heap);
    weft_save_buffer_free(&save);
    weft_history_destroy(history);
    weft_snapshot_destroy(snapshot);
    return route == TRANSACTION && status == WEFT_BAD_VALUE ? WEFT_OK : status;
}

TEST_LOOP(values_are_unloaded_and_loaded_in_order_and_the_state_is_exact, 0, RESET) {
    game_Body_pointer(world, crate)->mass = 2; /* a change that no system has seen yet */
    uint64_t hash = weft_world_hash(world);
    assert_ok(replace_by(_i, 0));
    ck_assert_str_eq(the_engine.log, UNLOADING LOADING);
    ck_assert_uint_eq(weft_world_hash(world), hash);
    ck_assert(game_Body_pointer(world, anchor)->object->alive);
}

TEST_LOOP(transient_fields_come_back_as_defaults_at_any_depth, 0, RESET) {
    assert_ok(replace_by(_i, 0));
    const game_Sprite *sprite = game_Sprite_pointer(world, crate);
    ck_assert(!sprite->layers.items[0].texture && !sprite->pair[1].texture && !game_Music_read(world)->object);
    ck_assert(sprite->layers.items[0].depth == 3 && sprite->pair[1].depth == 4);
    game_Joint joint;
    ck_assert(game_Joint_get(world, crate, &joint) && joint.cache.count == 1 && joint.cache.items[0] == 7);
    assert_ok(weft_string_append(weft_world_heap(world), &game_Space_resource(world)->note, "!"));
    assert_ok(weft_world_trim(world));
    ck_assert_str_eq(game_Space_read(world)->note.text, "none!");
    ck_assert_str_eq(game_Body_pointer(world, crate)->label.text, "crate");
}

TEST_LOOP(a_refused_allocation_runs_no_hook_or_all_of_them, 0, ROUTES) {
    size_t failures = 0;
    for (size_t nth = 1, refusals = SIZE_MAX; refusals != heap.refusals; nth++) {
        destroy_world();
        make_world();
        refusals = heap.refusals;
        uint64_t hash = weft_world_hash(world);
        if (replace_by(_i, nth) != WEFT_OK && the_engine.log[0] == 0) {
            failures++;
            ck_assert_uint_eq(weft_world_hash(world), hash);
        } else {
            ck_assert_str_eq(the_engine.log, _i == RESET ? UNLOADING "S" : UNLOADING LOADING);
        }
    }
    ck_assert_uint_gt(failures, 0);
}

TEST(a_restore_frees_what_came_since_and_rebuilds_what_went) {
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_entity_destroy(world, anchor));
    assert_ok(game_Body_set(world, weft_entity_create(world), game_Body_default()));
    assert_ok(weft_snapshot_restore(snapshot, world));
    weft_snapshot_destroy(snapshot);
    ck_assert_str_eq(the_engine.log, "aA" UNLOADING LOADING);
}

TEST(a_damaged_save_runs_no_hook) {
    ck_assert_int_eq(weft_load_memory(world, "junk", 4), WEFT_BAD_FILE);
    ck_assert_str_eq(the_engine.log, "");
}

TEST(the_sync_test_rebuilds_between_its_two_runs) {
    assert_ok(weft_sync_test_enable(world, true));
    assert_ok(weft_update(world, 0.02F));
    ck_assert_str_eq(the_engine.log, UNLOADING LOADING);
}

static weft_status swap_a_body(void *user, weft_world *draft, const weft_archive *old) {
    (void)old;
    assert_ok(game_Body_remove(draft, crate));
    assert_ok(game_Body_set(draft, crate, game_Body_default()));
    return *(const weft_status *)user;
}

TEST_LOOP(a_migration_works_on_a_loaded_draft, 0, 2) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    weft_status outcome = _i == 0 ? WEFT_OK : WEFT_BAD_VALUE;
    weft_load_options options = {.migrate = swap_a_body, .user = &outcome};
    ck_assert_int_eq(weft_load_memory_with(world, save.bytes, save.size, &options), outcome);
    ck_assert_str_eq(the_engine.log, _i == 0 ? LOADING "aA" UNLOADING UNLOADING LOADING : LOADING "aA" UNLOADING);
    weft_save_buffer_free(&save);
}

TEST(the_end_of_the_world_unloads_what_has_no_remove_hook) {
    weft_world_destroy(world);
    ck_assert_str_eq(the_engine.log, "ttjaami");
    world = make_empty_world();
}

/* ---- Resetting ---- */

TEST(a_reset_removes_what_has_no_unload_hook) {
    game_Bell_spawn(world, NULL);
    game_bells_acquire(world, NULL);
    assert_ok(weft_world_reset(world));
    ck_assert_str_eq(the_engine.log, "VVvrv" UNLOADING "S");
    ck_assert_uint_eq(weft_entity_count(world), 1); /* that of the diary's `insert` hook, as in a new world */
    ck_assert_uint_eq(game_Rang_recent(world).count, 0);
    ck_assert_uint_eq(game_bells_available(world), 2);
}

TEST(a_reset_world_plays_as_a_new_one) {
    game_Space *space = game_Space_resource(world);
    assert_ok(game_Key_send(world));
    assert_ok(game_Rang_send(world));
    assert_ok(game_Screen_enter(world, GAME_SCREEN_PLAYING));
    assert_ok(game_Key_send(world));
    assert_ok(game_Diary_insert(world, (game_Diary){weft_string_of("old")}));
    assert_ok(weft_entity_set_name(world, crate, "crate"));
    assert_ok(weft_system_enable(world, &game_ring_system, false));
    assert_ok(weft_stop(world));
    assert_ok(weft_world_reset(world));

    weft_world *fresh = make_empty_world();
    for (int frame = 0; frame < 3; frame++) {
        ck_assert_uint_eq(weft_world_hash(world), weft_world_hash(fresh));
        assert_same_entity(game_bells_acquire(world, NULL), game_bells_acquire(fresh, NULL));
        assert_ok(weft_update(world, 0.02F));
        assert_ok(weft_update(fresh, 0.02F));
    }
    ck_assert_float_eq(space->gravity, game_Space_read(fresh)->gravity);
    ck_assert(weft_entity_is_null(weft_entity_find(world, "crate")));
    weft_world_destroy(fresh);
}
