#include "fixture.h"

FIXTURE(open_world, close_world)

static weft_entity yard, tank, turret, gun, track, outsider, dead;

/* The gun has reused the slot of the dead entity that the track points at. */
static void build_tank(void) {
    yard = new_child(weft_entity_null(), "yard");
    outsider = new_child(yard, "outsider");
    tank = new_child(yard, "tank");
    turret = new_child(tank, "turret");
    dead = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, dead));
    gun = new_child(turret, NULL);
    track = new_child(tank, "track");
    game_Wire wires[] = {{weft_string_of("in"), track}, {weft_string_of("out"), outsider}};
    assert_ok(weft_entity_set_name(world, gun, "gun"));
    assert_ok(game_Part_set(world, tank,
                            (game_Part){.peer = gun, .pair = {tank, yard}, .wires = game_Wire_list_of(wires, 2)}));
    assert_ok(game_Part_set(world, gun, (game_Part){.peer = tank, .wires = game_Wire_list_of(wires, 1)}));
    assert_ok(game_Part_set(world, track, (game_Part){.peer = turret, .pair = {dead}}));
    assert_ok(game_Part_enable(world, track, false));
    assert_ok(game_Plate_set(world, turret, (game_Plate){7}));
    assert_ok(weft_entity_set_active(world, turret, false));
}

static game_Part part_of(weft_entity entity) {
    game_Part part = {0};
    ck_assert(game_Part_get(world, entity, &part));
    return part;
}

static void assert_whole_copy(weft_entity copy) {
    weft_entity its_turret = weft_entity_first_child(world, copy);
    weft_entity its_gun = weft_entity_first_child(world, its_turret);
    weft_entity its_track = weft_entity_next_sibling(world, its_turret);
    assert_same_entity(at_path("yard/tank (1)/turret/gun (1)"), its_gun);
    assert_same_entity(weft_entity_find_path(world, copy, "track"), its_track);
    game_Part part = part_of(copy);
    assert_same_entity(part.peer, its_gun);
    assert_same_entity(part.pair[0], copy);
    assert_same_entity(part.pair[1], yard);
    assert_same_entity(part.wires.items[0].to, its_track);
    assert_same_entity(part.wires.items[1].to, outsider);
    ck_assert_str_eq(part.wires.items[1].label.text, "out");
    assert_same_entity(part_of(its_gun).peer, copy);
    assert_same_entity(part_of(its_track).pair[0], dead);
    ck_assert(!game_Part_enabled(world, its_track) && !weft_entity_active(world, its_turret));
    ck_assert(game_Plate_has(world, its_turret) && weft_entity_count(world) == 10);
    assert_same_entity(game_Log_read(world)->peer_at_add, its_turret);
    assert_same_entity(part_of(tank).wires.items[0].to, track);
}

TEST(inner_links_reach_the_copies_and_outer_ones_stay) {
    build_tank();
    assert_ok(weft_update(world, 0));
    assert_whole_copy(weft_entity_clone_tree(world, tank));
    assert_ok(weft_update(world, 0));
    assert_ok(weft_update(world, 0));
    ck_assert(game_Log_read(world)->births == 7 + 4 && game_Log_read(world)->changes == 2 + 2);
}

TEST(a_plain_clone_keeps_every_handle) {
    build_tank();
    weft_entity copy = weft_entity_clone(world, tank);
    assert_same_entity(part_of(copy).pair[0], tank);
    ck_assert(weft_entity_is_null(weft_entity_first_child(world, copy)));
    ck_assert(weft_entity_is_null(weft_entity_clone_tree(world, dead)));
}

TEST(a_tree_is_cloned_whole_or_not_at_all) {
    build_tank();
    uint64_t before = weft_world_hash(world);
    weft_entity copy = weft_entity_null();
    size_t nth = 0;
    while (weft_entity_is_null(copy)) {
        ck_assert(weft_world_hash(world) == before && !weft_world_verify(world));
        assert_ok(weft_world_trim(world));
        test_heap_fail_at(&heap, ++nth);
        copy = weft_entity_clone_tree(world, tank);
        test_heap_recover(&heap);
    }
    ck_assert_uint_gt(nth, 5);
    assert_whole_copy(copy);
}

TEST(a_deep_chain_is_cloned_without_recursion) {
    weft_entity root = weft_entity_create(world);
    size_t faults = 0;
    for (weft_entity last = root, next; weft_entity_count(world) < 50000; last = next) {
        next = weft_entity_create(world);
        faults += weft_entity_set_parent(world, next, last) != WEFT_OK;
    }
    ck_assert(faults == 0 && !weft_entity_is_null(weft_entity_clone_tree(world, root)));
    assert_ok(weft_entity_destroy(world, root));
    ck_assert_uint_eq(weft_entity_count(world), 50000);
}

TEST_LOOP(only_the_handle_of_a_queued_spawn_counts_as_queued, 0, 2) {
    build_tank();
    if (_i == 1) { /* the queued clone reuses this slot */
        dead = weft_entity_create(world);
        assert_ok(weft_entity_destroy(world, dead));
    }
    *game_Order_resource(world) = (game_Order){.root = tank, .other = dead};
    assert_ok(weft_system_run(world, &game_copy_system, 0));
    const game_Order *order = game_Order_read(world);
    ck_assert(order->queued[0] && !order->queued[1] && !order->queued[2] && !order->queued[3]);
    assert_same_entity(part_of(order->copy).peer, tank);
    assert_same_entity(part_of(at_path("yard/tank (1)/turret/gun (1)")).peer, order->copy);
    ck_assert(game_Dented_has(world, order->copy) && game_Log_read(world)->sets == 1);
}

TEST(the_set_hook_runs_for_an_overwrite_and_sees_the_whole_entity) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(game_Part_set(world, entity, game_Part_default()));
    assert_ok(game_Part_add_if_absent(world, entity, game_Part_default()));
    ck_assert(game_Log_read(world)->sets == 0 && !game_Dented_has(world, entity));

    weft_component_value both[] = {game_Part_value(NULL), game_Plate_value(NULL)};
    assert_ok(weft_entity_set_components(world, entity, both, 2));
    ck_assert(game_Log_read(world)->plated_sets == 1 && game_Dented_has(world, entity));
    assert_same_entity(part_of(entity).pair[0], entity);
    assert_ok(weft_path_set(world, entity, "Part.peer", &weft_entity_type, &entity));
    ck_assert_uint_eq(game_Log_read(world)->sets, 2);
}
