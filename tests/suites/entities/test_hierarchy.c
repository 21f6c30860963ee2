/* Parents and children. */
#include "fixture.h"

#include <stdlib.h>

enum { MANY = 100000 };

FIXTURE(open_world, close_world)

static weft_entity child_of(weft_entity parent) {
    weft_entity child = weft_entity_create(world);
    game_Total_set(world, child, game_Total_default());
    weft_entity_set_parent(world, child, parent);
    return child;
}

static int depth_of(weft_entity entity) {
    assert_ok(weft_system_run(world, &game_inherit_system, 0));
    return game_Total_pointer(world, entity)->sum;
}

static void adopt_each_other(const game_handles_param *handles) {
    weft_queue_set_parent(handles->reparent, one, other);
    weft_queue_set_parent(handles->reparent, other, one);
}

TEST(edge_that_closes_a_cycle_is_refused) {
    one = child_of(weft_entity_null());
    other = child_of(weft_entity_null());
    ck_assert_int_eq(weft_entity_set_parent(world, one, one), WEFT_PARENT_CYCLE);
    ck_assert_int_eq(weft_entity_set_parent(world, one, child_of(child_of(one))), WEFT_PARENT_CYCLE);
    run_action(adopt_each_other);
    assert_same_entity(weft_entity_parent(world, one), other);
    assert_null_entity(weft_entity_parent(world, other));
    ck_assert_uint_eq(weft_system_get_stats(world, &game_first_system).ignored_commands, 1);
}

TEST(descendants_are_walked_depth_first_in_the_order_of_attachment) {
    weft_entity root = child_of(child_of(weft_entity_null()));
    child_of(weft_entity_parent(world, root));
    weft_entity elder = child_of(root);
    weft_entity younger = child_of(root);
    const weft_entity order[] = {elder, child_of(elder), younger, weft_entity_null()};
    weft_entity at = root;
    for (size_t i = 0; i < 4; i++) {
        at = weft_entity_next_descendant(world, root, at);
        assert_same_entity(at, order[i]);
    }
}

TEST(deep_chain_is_walked_ordered_and_destroyed_without_recursion) {
    weft_entity root = child_of(weft_entity_null());
    weft_entity leaf = root;
    for (int i = 1; i < MANY; i++) {
        leaf = child_of(leaf);
    }
    size_t walked = 0;
    for (weft_entity e = root; !weft_entity_is_null(e); e = weft_entity_next_descendant(world, root, e)) {
        walked++;
    }
    ck_assert_uint_eq(walked, MANY);
    ck_assert_int_eq(depth_of(leaf), MANY);
    ck_assert_int_eq(weft_entity_set_parent(world, root, leaf), WEFT_PARENT_CYCLE);
    assert_ok(weft_entity_destroy(world, root));
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(a_parent_for_each_entity_makes_no_table) {
    weft_entity *rocks = malloc(sizeof *rocks * 2 * MANY);
    assert_ok(game_Rock_spawn_many(world, NULL, 2 * MANY, rocks));
    size_t tables = weft_world_get_stats(world).tables;
    size_t faults = 0;
    for (size_t i = 0; i < MANY; i++) {
        faults += weft_entity_set_parent(world, rocks[i], rocks[MANY + i]) != WEFT_OK;
    }
    free(rocks);
    ck_assert_uint_eq(faults, 0);
    ck_assert_uint_eq(weft_world_get_stats(world).tables, tables);
}

TEST(detached_child_outlives_its_former_parent) {
    one = child_of(weft_entity_null());
    other = child_of(one);
    weft_entity grandchild = child_of(other);
    assert_ok(weft_entity_set_parent(world, other, weft_entity_null()));
    assert_ok(weft_entity_destroy(world, one));
    ck_assert_int_eq(depth_of(grandchild), 2);
    ck_assert_int_eq(weft_entity_set_parent(world, other, one), WEFT_STALE_ENTITY);
}

TEST(still_child_follows_its_new_parent_even_one_in_a_later_row) {
    one = child_of(weft_entity_null());
    ck_assert_int_eq(depth_of(one), 1);
    assert_ok(weft_entity_set_parent(world, one, child_of(child_of(weft_entity_null()))));
    ck_assert_int_eq(depth_of(one), 3);
}
