/* A param's local: one copy for each use, and each copy is state like a system's own local. */
#include "before.h"
#include "game.h"
#include "support/allocator.h"
#include "support/test.h"

static test_heap heap;
static weft_world *world;
static weft_world *twin;

static void set_up(void) {
    world = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    twin = game_world_create(&(weft_config){.threads = 1});
}

static void tear_down(void) {
    weft_world_destroy(twin);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static game_Seen seen_after_update(weft_world *of) {
    assert_ok(weft_update(of, 0));
    return *game_Seen_read(of);
}

static void assert_next_update_is_the_second(weft_world *of) {
    game_Seen seen = seen_after_update(of);
    ck_assert(seen.own == 2 && seen.direct == 12 && seen.nested == 212 && seen.other == 12 && seen.log_length == 22);
}

static void transfer(weft_world *from, weft_world *to, const weft_load_options *options) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(from, &save));
    assert_ok(weft_load_memory_with(to, save.bytes, save.size, options));
    weft_save_buffer_free(&save);
}

static bool keep_first(void *user, const weft_difference *difference) {
    *(weft_difference *)user = *difference;
    return false;
}

TEST(each_use_has_its_own_copy) {
    assert_ok(weft_update(world, 0));
    assert_next_update_is_the_second(world);
}

TEST(hash_and_diff_see_a_copy) {
    assert_ok(weft_system_run(world, &game_scout_system, 0));
    assert_ok(weft_system_run(twin, &game_scout_system, 0));
    ck_assert(weft_world_hash(world) == weft_world_hash(twin));
    assert_ok(weft_system_run(twin, &game_scout_system, 0));
    *game_Seen_resource(twin) = *game_Seen_read(world);
    ck_assert(weft_world_hash(world) != weft_world_hash(twin));
    ck_assert_uint_eq(weft_world_diff(world, twin, NULL, NULL), 2); /* `frames` and `log`, and nothing else */
    weft_difference first = {0};
    weft_world_diff(world, twin, keep_first, &first);
    ck_assert_int_eq(first.kind, WEFT_DIFFERS_SYSTEM);
    ck_assert_str_eq(first.text, "locals of scout in camera.frames: 11 against 12");
}

TEST(snapshot_brings_every_copy_back) {
    assert_ok(weft_update(world, 0));
    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_update(world, 0));
    assert_ok(weft_snapshot_restore(snapshot, world));
    weft_snapshot_destroy(snapshot);
    assert_next_update_is_the_second(world);
}

TEST(save_holds_every_copy) {
    assert_ok(weft_update(twin, 0));
    transfer(twin, world, &(weft_load_options){0});
    ck_assert(weft_world_hash(world) == weft_world_hash(twin));
    assert_next_update_is_the_second(world);
}

static int64_t saved_local(const weft_archive *old, const char *name, const char *field) {
    return weft_saved_integer(weft_saved_field(weft_archive_local(old, name), field), -1);
}

static weft_status read_old_copies(void *user, weft_world *draft, const weft_archive *old) {
    (void)draft;
    ck_assert_int_eq(saved_local(old, "shoot.camera", "shots"), 21);
    ck_assert_int_eq(saved_local(old, "before.shoot.rig.camera", "shots"), 22);
    ck_assert(!weft_saved_exists(weft_archive_local(old, "shoot")));
    ck_assert(!weft_saved_exists(weft_archive_local(old, "shoot.rig")));
    *(int64_t *)user = saved_local(old, "shoot.crane", "height");
    return WEFT_OK;
}

TEST(copies_follow_their_names_into_a_later_schema) {
    weft_world *old = before_world_create(&(weft_config){.threads = 1});
    int64_t height = 0;
    assert_ok(weft_update(old, 0));
    transfer(old, world, &(weft_load_options){.migrate = read_old_copies, .user = &height});
    weft_world_destroy(old);
    ck_assert_int_eq(height, 7);
    ck_assert_str_eq(weft_world_error(world), "not kept: shoot.camera.local.mood (removed), "
                                              "shoot.rig.camera.local.mood (removed), shoot.crane.local (removed)");
    game_Seen seen = seen_after_update(world);
    ck_assert(seen.own == 1 && seen.direct == 22 && seen.nested == 123 && seen.other == 11);
}
