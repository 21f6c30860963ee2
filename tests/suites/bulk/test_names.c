/* A snapshot or a restore passes over names that have not changed, so it must notice every way in which they can. */
#include "game.h"
#include "support/test.h"

static weft_world *world;
static weft_snapshot *snapshot;
static weft_entity hero;

static weft_world *world_with_name(const char *name) {
    weft_world *made = game_world_create(&(weft_config){.threads = 1});
    hero = weft_entity_create(made);
    assert_ok(weft_entity_set_name(made, hero, name));
    return made;
}

static void set_up(void) {
    world = world_with_name("hero");
    snapshot = weft_snapshot_create(world);
}

static void tear_down(void) {
    weft_snapshot_destroy(snapshot);
    weft_world_destroy(world);
}

FIXTURE(set_up, tear_down)

static void assert_copy_of(const weft_world *copy, const weft_world *original) {
    ck_assert_uint_eq(weft_world_hash(copy), weft_world_hash(original));
    ck_assert_pstr_eq(weft_world_verify(copy), NULL);
}

static void change_names(int way) {
    if (way == 0) {
        assert_ok(weft_entity_set_name(world, hero, "villain"));
    } else if (way == 1) {
        assert_ok(weft_entity_set_name(world, hero, NULL));
    } else if (way == 2) {
        assert_ok(weft_entity_destroy(world, hero));
    } else if (way == 3) {
        assert_ok(weft_world_clear(world));
        assert_ok(weft_world_trim(world));
    } else {
        for (int i = 0; i < 40; i++) { /* the index grows */
            weft_entity_clone(world, hero);
        }
    }
}

TEST_LOOP(snapshot_and_restore_follow_each_change_of_names, 0, 5) {
    weft_snapshot *before = weft_snapshot_create(world);
    change_names(_i);
    assert_ok(weft_snapshot_take(snapshot, world));
    assert_copy_of(weft_snapshot_view(snapshot), world);
    assert_ok(weft_snapshot_restore(before, world));
    assert_copy_of(world, weft_snapshot_view(before));
    assert_same_entity(weft_entity_find(world, "hero"), hero);
    weft_snapshot_destroy(before);
}

TEST(two_futures_of_one_past_have_different_names) {
    weft_snapshot *past = weft_snapshot_create(world);
    assert_ok(weft_entity_set_name(world, hero, "first"));
    assert_ok(weft_snapshot_take(snapshot, world));
    assert_ok(weft_snapshot_restore(past, world));
    assert_ok(weft_entity_set_name(world, hero, "second"));
    assert_ok(weft_snapshot_take(snapshot, world));
    ck_assert_str_eq(weft_entity_name(weft_snapshot_view(snapshot), hero), "second");
    weft_snapshot_destroy(past);
}

TEST(names_of_another_world_or_of_a_save_are_not_taken_for_the_same) {
    weft_world *other = world_with_name("other");
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_snapshot_take(snapshot, other));
    assert_ok(weft_snapshot_restore(snapshot, world));
    ck_assert_str_eq(weft_entity_name(world, hero), "other");
    assert_ok(weft_load_memory(other, save.bytes, save.size));
    ck_assert_str_eq(weft_entity_name(other, hero), "hero");
    weft_save_buffer_free(&save);
    weft_world_destroy(other);
}

TEST(unchanged_names_outlast_the_growth_of_other_lists) {
    static const uint8_t tiles[4096];
    assert_ok(weft_resource_insert(world, &game_Map_resource_info, &(game_Map){.tiles = game_u8_list_of(tiles, 4096)}));
    assert_ok(weft_snapshot_take(snapshot, world));
    assert_copy_of(weft_snapshot_view(snapshot), world);
}

/* A restore replaces strings a chunk of rows at a time. */
TEST_LOOP(restore_of_many_names_brings_back_those_that_changed_came_or_went, 0, 3) {
    weft_entity crowd[300];
    for (int i = 0; i < 300; i++) {
        crowd[i] = weft_entity_clone(world, hero);
    }
    assert_ok(weft_snapshot_take(snapshot, world));
    const char *untouched = weft_entity_name(world, crowd[0]);
    assert_ok(weft_entity_set_name(world, crowd[200], "renamed"));
    for (int i = 0; i < 150 && _i == 1; i++) {
        weft_entity_destroy(world, crowd[299 - i]);
    }
    for (int i = 0; i < 150 && _i == 2; i++) {
        weft_entity_clone(world, crowd[200]);
    }
    assert_ok(weft_snapshot_restore(snapshot, world));
    assert_copy_of(world, weft_snapshot_view(snapshot));
    ck_assert_ptr_eq(weft_entity_name(world, crowd[0]), untouched);
}
