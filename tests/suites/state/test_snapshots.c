/* Taking and restoring snapshots, outside state, and undo. */
#include "fixture.h"

FIXTURE(NULL, clean_up)

static weft_world *new_game(int frames) {
    weft_world *world = new_world();
    play(world, frames);
    return world;
}

static void assert_same_iteration(const weft_world *left, const weft_world *right) {
    weft_cursor cursor = game_placed_begin(right);
    size_t faults = 0;
    game_placed_row other;
    WEFT_EACH(game_placed, row, left) {
        faults += !game_placed_next(&cursor, &other) || !weft_entity_equal(row.entity, other.entity) ||
                  FIELD(row.position, x) != FIELD(other.position, x);
    }
    ck_assert(faults == 0 && !game_placed_next(&cursor, &other));
}

static void assert_same_future(weft_world *left, weft_world *right) {
    for (int frame = 0; frame < 30; frame++) {
        assert_same_state(left, right);
        assert_same_iteration(left, right);
        play(left, 1);
        play(right, 1);
    }
    ck_assert_uint_eq(game_Tally_read(left)->sum, game_Tally_read(right)->sum);
    assert_same_entity(weft_entity_create(left), weft_entity_create(right));
}

enum { STAY, TRIM, CLEAR_AND_TRIM, DETOURS };

TEST_LOOP(restored_world_equals_one_that_was_never_changed, 0, DETOURS) {
    weft_world *world = new_game(10);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    game_Rules_resource(world)->births = 40;
    assert_ok(game_Padded_set(world, weft_entity_create(world), game_Padded_default()));
    play(world, 30);
    ck_assert(game_Bag_count(world) > 0 && game_Frozen_count(world) > 0);
    ck_assert_uint_eq(game_Bag_count(weft_snapshot_view(snapshot)), 0);
    if (_i == CLEAR_AND_TRIM) {
        assert_ok(weft_world_clear(world));
    }
    if (_i != STAY) {
        assert_ok(weft_world_trim(world));
    }
    assert_ok(weft_snapshot_restore(snapshot, world));
    weft_snapshot_destroy(snapshot);
    assert_same_future(world, new_game(10));
}

TEST(snapshot_is_restored_into_a_world_with_another_past) {
    weft_world *other = new_midgame();
    assert_ok(game_Frozen_set(other, named(other, "page")));
    weft_world *world = new_game(40);
    weft_snapshot *snapshot = weft_snapshot_create(other);
    assert_ok(weft_snapshot_take(snapshot, world));
    assert_ok(weft_snapshot_restore(snapshot, other));
    ck_assert(weft_entity_is_null(weft_entity_find(other, "page")));
    assert_same_future(world, other);
    weft_snapshot_destroy(snapshot);
}

TEST(rolling_back_every_frame_changes_nothing) {
    weft_world *world = new_world();
    weft_world *steady = new_world();
    weft_snapshot *snapshot = weft_snapshot_create(world);
    for (int frame = 0; frame < 60; frame++) {
        assert_ok(weft_snapshot_take(snapshot, world));
        game_Rules_resource(world)->births = (uint32_t)frame % 30;
        play(world, frame % 7);
        assert_ok(frame % 3 == 0 ? weft_world_trim(world) : WEFT_OK);
        assert_ok(weft_snapshot_restore(snapshot, world));
        play(world, 1);
        play(steady, 1);
        assert_same_state(world, steady);
    }
    weft_snapshot_destroy(snapshot);
}

TEST(snapshot_outlives_its_world_and_can_be_read_and_copied) {
    weft_world *world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    weft_snapshot *snapshot = weft_snapshot_create(world);
    weft_world_destroy(world);
    assert_ok(weft_snapshot_take(snapshot, new_midgame()));
    weft_snapshot *copy = weft_snapshot_create(weft_snapshot_view(snapshot));
    assert_ok(weft_snapshot_take(copy, weft_snapshot_view(copy)));
    weft_snapshot_destroy(snapshot);
    game_Bag bag;
    ck_assert(game_Bag_get(weft_snapshot_view(copy), named(weft_snapshot_view(copy), "hero"), &bag));
    ck_assert_str_eq(bag.items.items[1].note.text, "lamp");
    ck_assert_str_eq(bag.pockets.items[0].text, "coin");
    ck_assert_uint_eq((uintptr_t)bag.items.items % 32, 0);
    ck_assert_uint_eq(game_placed_count(weft_snapshot_view(copy)), 3);
    weft_snapshot_destroy(copy);
}

TEST(reused_snapshot_takes_no_memory) {
    weft_world *world = new_world();
    weft_snapshot *start = weft_snapshot_create(world);
    weft_snapshot *snapshot = weft_snapshot_create(world);
    size_t calls[2] = {0};
    for (int round = 0; round < 2; round++) {
        assert_ok(weft_snapshot_restore(start, world));
        for (int frame = 0; frame < 40; frame++) {
            play(world, 1);
            size_t before = heap.calls;
            assert_ok(weft_snapshot_take(snapshot, world));
            calls[round] += heap.calls - before;
        }
    }
    ck_assert(calls[0] > 0 && calls[1] == 0 && game_Bag_count(world) > 0);
    weft_snapshot_destroy(start);
    weft_snapshot_destroy(snapshot);
}

TEST(restore_takes_no_memory_while_strings_and_lists_are_as_they_were) {
    weft_world *world = new_midgame();
    weft_snapshot *snapshot = weft_snapshot_create(world);
    play(world, 5);
    test_heap_fail_from(&heap, 1);
    assert_ok(weft_snapshot_restore(snapshot, world));
    assert_same_state(world, weft_snapshot_view(snapshot));
    weft_snapshot_destroy(snapshot);
}

TEST(restored_pool_needs_no_memory) {
    weft_world *crowded = new_world();
    assert_ok(game_Spark_spawn_many(crowded, NULL, 64, NULL));
    ck_assert(!weft_entity_is_null(game_sparks_acquire(crowded, NULL)));
    weft_snapshot *snapshot = weft_snapshot_create(crowded);
    weft_world *world = new_world();
    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert_uint_eq(game_sparks_available(world), 3);
    game_sparks_acquire(world, NULL); /* the first spawn makes room for lifecycle events */
    test_heap_fail_from(&heap, 1);
    ck_assert(!weft_entity_is_null(game_sparks_acquire(world, NULL)));
    ck_assert(!weft_entity_is_null(game_sparks_acquire(world, NULL)));
    weft_snapshot_destroy(snapshot);
}

TEST(restore_runs_no_hooks_and_leaves_sub_apps_alone) {
    weft_world *world = new_midgame();
    assert_ok(game_Guarded_set(world, named(world, "hero")));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(game_Guarded_remove(world, named(world, "hero")));
    assert_ok(game_Guarded_set(world, named(world, "page")));
    play(world, 2);
    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert_uint_eq(game_Tally_read(world)->hooks, 1);
    ck_assert_uint_eq(game_Tally_read(game_render_app(world))->sum, 10);
    assert_same_state(world, weft_snapshot_view(snapshot));
    weft_snapshot_destroy(snapshot);
}

TEST(async_event_on_its_way_in_survives_a_restore) {
    weft_world *world = new_midgame();
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(game_Ping_send(world));
    assert_ok(weft_snapshot_restore(snapshot, world));
    play(world, 1);
    ck_assert_uint_eq(game_Tally_read(world)->pings, 1);
    weft_snapshot_destroy(snapshot);
}

TEST(restore_ends_a_loop_of_the_host) {
    weft_world *world = new_midgame();
    weft_snapshot *snapshot = weft_snapshot_create(world);
    int visited = 0;
    WEFT_EACH(game_placed, row, world) {
        visited++;
        assert_ok(weft_snapshot_restore(snapshot, world));
    }
    ck_assert_int_eq(visited, 1);
    assert_mistake(&mistakes, "under a loop over the query 'placed'");
    weft_snapshot_destroy(snapshot);
}

static weft_snapshot *held;

static void meddle(void *world, const game_Rules *before, const game_Rules *after) {
    (void)before;
    (void)after;
    ck_assert_int_eq(weft_snapshot_take(held, world), WEFT_MISTAKE);
    assert_mistake(&mistakes, "weft_snapshot_take: the world is running");
    ck_assert_int_eq(weft_snapshot_restore(held, world), WEFT_MISTAKE);
}

TEST(snapshots_are_refused_inside_an_update) {
    weft_world *world = new_midgame();
    held = weft_snapshot_create(world);
    game_Rules_subscribe(world, "level", meddle, world);
    game_Rules_resource(world)->level++;
    play(world, 1);
    assert_mistake(&mistakes, "weft_snapshot_restore was called while the world was running");
    weft_snapshot_destroy(held);
}

TEST(another_schema_or_app_is_a_mistake) {
    weft_world *world = new_midgame();
    weft_snapshot *snapshot = weft_snapshot_create(world);
    ck_assert_int_eq(weft_snapshot_restore(snapshot, game_render_app(world)), WEFT_MISTAKE);
    assert_mistake(&mistakes, "different apps");

    const weft_module *modules[] = {&(weft_module){.name = "other"}};
    weft_schema schema = {.modules = modules, .module_count = 1, .apps = &(weft_app){.name = "main"}, .app_count = 1};
    weft_config config = {.threads = 1, .on_mistake = record_mistake, .user = &mistakes};
    weft_world *foreign = weft_world_create(&schema, &config);
    ck_assert_int_eq(weft_snapshot_restore(snapshot, foreign), WEFT_MISTAKE);
    assert_mistake(&mistakes, "weft_snapshot_restore: the two are of different schemas");
    ck_assert_int_eq(weft_snapshot_take(snapshot, foreign), WEFT_MISTAKE);
    ck_assert_uint_eq(weft_world_diff(foreign, world, NULL, NULL), SIZE_MAX);
    assert_mistake(&mistakes, "weft_snapshot_take: the two are of different schemas");
    weft_world_destroy(foreign);
    weft_snapshot_destroy(snapshot);
}

/* ---- Outside state ---- */

typedef struct engine {
    char text[100];
    weft_status readiness;
} engine;

static size_t engine_size(void *user) {
    return strlen(((engine *)user)->text) + 1;
}

static void engine_save(void *user, void *bytes) {
    memcpy(bytes, ((engine *)user)->text, engine_size(user));
}

static weft_status engine_prepare(void *user, const void *bytes, size_t size) {
    ck_assert_uint_eq(strlen(bytes) + 1, size);
    return ((engine *)user)->readiness;
}

static void engine_restore(void *user, const void *bytes, size_t size) {
    memcpy(((engine *)user)->text, bytes, size);
}

static uint64_t engine_hash(void *user) {
    return engine_size(user);
}

static weft_status include_engine(weft_world *world, const char *name, engine *e) {
    weft_outside_state outside = {name, engine_size, engine_save, engine_prepare, engine_restore, engine_hash, e};
    return weft_world_include_state(world, &outside);
}

TEST(outside_state_is_hashed_named_and_restored) {
    weft_world *world = new_midgame();
    engine physics = {"at rest", WEFT_OK};
    assert_ok(include_engine(world, "physics", &physics));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    strcpy(physics.text, "falling faster than ever");
    weft_difference found = first_difference(weft_snapshot_view(snapshot), world);
    ck_assert_str_eq(found.text, "outside state physics: 8 as its hash against 25");
    ck_assert_uint_ne(weft_world_hash(weft_snapshot_view(snapshot)), weft_world_hash(world));
    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert_str_eq(physics.text, "at rest");
    assert_same_state(weft_snapshot_view(snapshot), world);
    weft_snapshot_destroy(snapshot);
}

TEST(outside_state_goes_by_name_into_another_world) {
    weft_world *worlds[] = {new_midgame(), new_world()};
    engine engines[] = {{"loud", WEFT_OK}, {"heavy", WEFT_OK}, {"", WEFT_OK}, {"", WEFT_OK}};
    assert_ok(include_engine(worlds[0], "audio", &engines[0]));
    assert_ok(include_engine(worlds[0], "physics", &engines[1]));
    assert_ok(include_engine(worlds[1], "physics", &engines[3]));
    assert_ok(include_engine(worlds[1], "audio", &engines[2]));
    weft_snapshot *snapshot = weft_snapshot_create(worlds[0]);
    weft_snapshot *copy = weft_snapshot_create(weft_snapshot_view(snapshot));
    assert_ok(weft_snapshot_restore(copy, worlds[1]));
    ck_assert(strcmp(engines[2].text, "loud") == 0 && strcmp(engines[3].text, "heavy") == 0);
    assert_same_state(worlds[0], worlds[1]);
    weft_snapshot_destroy(snapshot);
    weft_snapshot_destroy(copy);
}

TEST(outside_state_that_is_missing_or_not_ready_fails_the_restore_whole) {
    weft_world *world = new_midgame();
    weft_snapshot *without = weft_snapshot_create(world);
    engine physics = {"at rest", WEFT_NO_MEMORY};
    assert_ok(include_engine(world, "physics", &physics));
    ck_assert_uint_eq(weft_world_diff(weft_snapshot_view(without), world, NULL, NULL), 1);
    weft_snapshot *with = weft_snapshot_create(world);
    play(world, 1);
    strcpy(physics.text, "moved");
    uint64_t hash = weft_world_hash(world);
    ck_assert_int_eq(weft_snapshot_restore(without, world), WEFT_NOT_FOUND);
    ck_assert_str_eq(weft_world_error(world), "the snapshot lacks the outside state 'physics'");
    ck_assert_int_eq(weft_snapshot_restore(with, world), WEFT_NO_MEMORY);
    ck_assert_uint_eq(weft_world_hash(world), hash);
    weft_snapshot_destroy(without);
    weft_snapshot_destroy(with);
}

TEST(outside_state_needs_its_functions_and_a_name_of_its_own) {
    weft_world *world = new_world();
    engine physics = {"", WEFT_OK};
    ck_assert_int_eq(weft_world_include_state(world, &(weft_outside_state){.name = "bare"}), WEFT_MISTAKE);
    assert_mistake(&mistakes, "needs `name`, `size`, `save` and `restore`");
    assert_ok(include_engine(world, "physics", &physics));
    ck_assert_int_eq(include_engine(world, "physics", &physics), WEFT_MISTAKE);
    assert_mistake(&mistakes, "'physics' is included already");
}

/* ---- Undo and redo ---- */

static void edit_level(weft_world *world, weft_history *history, int32_t level) {
    game_Rules_resource(world)->level = level;
    assert_ok(weft_history_record(history));
}

static int32_t level_after(const weft_world *world, weft_status status) {
    return status == WEFT_NOT_FOUND ? -1 : status == WEFT_OK ? game_Rules_read(world)->level : -2;
}

TEST(undo_and_redo_walk_the_recorded_steps) {
    weft_world *world = new_midgame();
    weft_history *history = weft_history_create(world, 8);
    edit_level(world, history, 1);
    edit_level(world, history, 2);
    ck_assert_int_eq(level_after(world, weft_history_redo(history)), -1);
    ck_assert_int_eq(level_after(world, weft_history_undo(history)), 1);
    ck_assert_int_eq(level_after(world, weft_history_redo(history)), 2);
    ck_assert_int_eq(level_after(world, weft_history_undo(history)), 1);
    edit_level(world, history, 3);
    ck_assert_int_eq(level_after(world, weft_history_redo(history)), -1);
    ck_assert_int_eq(level_after(world, weft_history_undo(history)), 1);
    ck_assert_int_eq(level_after(world, weft_history_undo(history)), 0);
    ck_assert_int_eq(level_after(world, weft_history_undo(history)), -1);
    assert_same_state(world, new_midgame());
    weft_history_destroy(history);
}

TEST_LOOP(history_forgets_what_is_beyond_its_depth, 0, 3) {
    weft_world *world = new_world();
    weft_history *history = weft_history_create(world, (size_t)_i);
    for (int32_t level = 1; level <= 7; level++) {
        edit_level(world, history, level);
    }
    for (int step = 1; step <= _i; step++) {
        ck_assert_int_eq(level_after(world, weft_history_undo(history)), 7 - step);
    }
    ck_assert_int_eq(level_after(world, weft_history_undo(history)), -1);
    ck_assert_ptr_null(weft_history_create(world, SIZE_MAX));
    weft_history_destroy(history);
}

/* ---- No memory ---- */

/* Refuses one call of the allocator after another, until `attempt` gets by without reaching it. */
static void refuse_each_call(void (*attempt)(size_t nth)) {
    size_t nth = 0;
    size_t refusals = 0;
    do {
        refusals = heap.refusals;
        attempt(++nth);
    } while (heap.refusals != refusals);
    ck_assert_uint_gt(nth, 3);
}

static weft_world *source;

static weft_world *new_source(engine *e) {
    source = new_game(25);
    assert_ok(include_engine(source, "physics", e));
    return source;
}

static void attempt_history(size_t nth) {
    size_t refusals = heap.refusals;
    test_heap_fail_at(&heap, nth);
    weft_history *history = weft_history_create(source, 2);
    test_heap_recover(&heap);
    ck_assert((history == NULL) == (heap.refusals != refusals));
    weft_history_destroy(history);
}

TEST(making_a_snapshot_or_history_fails_whole) {
    engine physics = {"moving", WEFT_OK};
    new_source(&physics);
    refuse_each_call(attempt_history);
}

static weft_world *stage;

static void attempt_take(size_t nth) {
    weft_snapshot *snapshot = weft_snapshot_create(stage);
    test_heap_fail_at(&heap, nth);
    weft_status status = weft_snapshot_take(snapshot, source);
    test_heap_recover(&heap);
    ck_assert(status == WEFT_OK || status == WEFT_NO_MEMORY);
    assert_same_state(weft_snapshot_view(snapshot), status == WEFT_OK ? source : stage);
    assert_ok(weft_snapshot_take(snapshot, source));
    assert_same_state(weft_snapshot_view(snapshot), source);
    weft_snapshot_destroy(snapshot);
}

TEST(taking_fails_whole) {
    engine physics = {"moving", WEFT_OK};
    new_source(&physics);
    stage = new_midgame();
    refuse_each_call(attempt_take);
}

static weft_snapshot *staged;

static void attempt_restore(size_t nth) {
    weft_world *world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    assert_ok(weft_snapshot_restore(staged, world));
    test_heap_fail_at(&heap, nth);
    weft_status status = weft_snapshot_restore(held, world);
    test_heap_recover(&heap);
    ck_assert(status == WEFT_OK || status == WEFT_NO_MEMORY);
    assert_same_state(world, weft_snapshot_view(status == WEFT_OK ? held : staged));
    play(world, 1);
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
}

TEST(restoring_fails_whole) {
    staged = weft_snapshot_create(new_midgame());
    held = weft_snapshot_create(new_game(25));
    refuse_each_call(attempt_restore);
    weft_snapshot_destroy(staged);
    weft_snapshot_destroy(held);
}
