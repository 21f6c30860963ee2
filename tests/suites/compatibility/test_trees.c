/* Cloning trees, local names, paths and the `set` hook, added after release 1.0. */
#include "support/test.h"
#include "trees.h"

static weft_world *world;

static void make_world(void) {
    world = trees_world_create(&(weft_config){.max_hook_growth = 1000});
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

FIXTURE(make_world, destroy_world)

TEST(a_tree_is_cloned_and_its_parts_are_found_by_path) {
    weft_entity tank = weft_entity_create(world);
    weft_entity turret = weft_entity_create(world);
    assert_ok(weft_entity_set_name(world, tank, "tank"));
    assert_ok(weft_entity_set_parent(world, turret, tank));
    assert_ok(weft_entity_set_local_name(world, turret, "turret"));
    weft_entity copy = weft_entity_clone_tree(world, tank);
    assert_same_entity(weft_entity_find_path(world, copy, "turret"), weft_entity_first_child(world, copy));

    assert_ok(weft_system_run(world, &trees_copy_tank_system, 0));
    ck_assert(weft_entity_alive(world, weft_entity_find_path(world, weft_entity_null(), "queued/turret")));
}

TEST(overwriting_a_component_runs_its_set_hook) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(trees_Gauge_set(world, entity, (trees_Gauge){.level = 1}));
    ck_assert_int_eq(trees_Gauge_pointer(world, entity)->doubled, 0);
    assert_ok(trees_Gauge_set(world, entity, (trees_Gauge){.level = 4}));
    ck_assert_int_eq(trees_Gauge_pointer(world, entity)->doubled, 8);
}
