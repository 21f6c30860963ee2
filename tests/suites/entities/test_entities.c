/* Handles, edits, prefabs, names and pools, from the host. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static size_t table_count(void) {
    return weft_world_get_stats(world).tables;
}

TEST(dead_handle_stays_dead_while_its_slot_is_reused) {
    weft_entity dead = game_Rock_spawn(world, NULL);
    assert_ok(weft_entity_destroy(world, dead));
    size_t faults = 0;
    for (int i = 0; i < 100000; i++) {
        weft_entity heir = game_Rock_spawn(world, NULL);
        faults += heir.index != dead.index || weft_entity_alive(world, dead) || game_Body_has(world, dead);
        faults += weft_entity_destroy(world, dead) != WEFT_STALE_ENTITY || weft_entity_destroy(world, heir) != WEFT_OK;
    }
    ck_assert_uint_eq(faults, 0);
}

/* Stands in for creating and destroying an entity four billion times. */
static void age_free_slot(const game_handles_param *handles) {
    handles->lookup.link.accessor->index->slots[one.index].generation = UINT32_MAX - 1;
}

TEST(slot_is_retired_at_its_last_generation) {
    one = weft_entity_create(world);
    assert_ok(weft_entity_destroy(world, one));
    run_action(age_free_slot);
    assert_ok(weft_entity_destroy(world, weft_entity_create(world)));
    test_heap_fail_from(&heap, 1);
    assert_null_entity(game_Thief_spawn(world, NULL));
    test_heap_recover(&heap);
    weft_entity last = weft_entity_create(world);
    assert_same_entity(last, ((weft_entity){one.index, UINT32_MAX}));
    assert_ok(weft_entity_destroy(world, last));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_ne(weft_entity_create(world).index, one.index);
    ck_assert(!weft_entity_alive(world, last) && !weft_entity_alive(world, one));
}

static weft_slot *slots;

static void find_slots(const game_handles_param *handles) {
    slots = handles->lookup.link.accessor->index->slots;
}

/* A retired slot makes the total right, so counting alone would not find the fault. */
TEST(verify_finds_a_slot_that_is_free_twice) {
    weft_entity all[40];
    for (int i = 0; i < 40; i++) {
        all[i] = weft_entity_create(world);
    }
    for (int i = 0; i < 40; i++) {
        assert_ok(weft_entity_destroy(world, all[i]));
    }
    run_action(find_slots);
    weft_slot *top = &slots[all[39].index];
    uint32_t below = top->row;
    uint32_t generation = slots[below].generation;
    top->row = slots[all[38].index].row;
    slots[below].generation = UINT32_MAX;
    ck_assert_pstr_eq(weft_world_verify(world), "the free list holds each slot once");
    top->row = below;
    slots[below].generation = generation;
}

TEST(null_dead_and_made_up_handles_are_stale_everywhere) {
    weft_entity dead = game_Rock_spawn(world, NULL);
    assert_ok(weft_entity_destroy(world, dead));
    one = game_Rock_spawn(world, NULL);
    const weft_entity handles[] = {weft_entity_null(), dead, {UINT32_MAX, 1}, {one.index, 0}};
    for (size_t i = 0; i < 4; i++) {
        weft_entity e = handles[i];
        const weft_status statuses[] = {
            game_Shield_set(world, e, (game_Shield){1}),
            game_Enemy_set(world, e),
            game_Body_remove(world, e),
            game_Body_enable(world, e, false),
            game_Thief_set(world, e, NULL),
            game_Thief_remove(world, e),
            weft_entity_clear(world, e),
            weft_entity_set_active(world, e, false),
            weft_entity_set_name(world, e, "x"),
            weft_entity_set_parent(world, e, one),
            game_bullets_release(world, e),
            weft_entity_destroy(world, e),
        };
        for (size_t k = 0; k < sizeof statuses / sizeof *statuses; k++) {
            ck_assert_int_eq(statuses[k], WEFT_STALE_ENTITY);
        }
        assert_null_entity(weft_entity_clone(world, e));
        assert_null_entity(weft_entity_next(world, e));
        assert_null_entity(weft_entity_parent(world, e));
        ck_assert(!weft_entity_active(world, e) && !weft_entity_name(world, e) && !weft_entity_prefab(world, e));
        ck_assert_uint_eq(weft_entity_components(world, e, NULL, 0), 0);
    }
    ck_assert_uint_eq(game_bodies_count(world), 1);
}

TEST(several_components_are_added_and_removed_in_one_move) {
    one = weft_entity_create(world);
    size_t tables = table_count();
    weft_component_value values[] = {game_Shield_value(&(game_Shield){3}), game_Total_value(NULL),
                                     game_Link_value(NULL), game_Enemy_value()};
    assert_ok(weft_entity_set_components(world, one, values, 4));
    ck_assert_uint_eq(table_count(), tables + 1);
    ck_assert_int_eq(shield_of(one).points, 3);

    const weft_component *listed[3];
    ck_assert_uint_eq(weft_entity_components(world, one, listed, 3), 4);
    ck_assert(listed[0] == &game_Enemy_component && listed[2] == &game_Shield_component);
    listed[0] = &game_Body_component;
    assert_ok(weft_entity_remove_components(world, one, listed, 3));
    ck_assert_uint_le(table_count(), tables + 2);
    ck_assert_uint_eq(weft_entity_components(world, one, listed, 3), 2);
    ck_assert(listed[0] == &game_Enemy_component && listed[1] == &game_Total_component);
}

TEST(add_if_absent_and_get_or_add_keep_what_is_there) {
    one = weft_entity_create(world);
    game_Shield shield;
    assert_ok(game_Shield_add_if_absent(world, one, (game_Shield){1}));
    assert_ok(game_Shield_add_if_absent(world, one, (game_Shield){2}));
    assert_ok(game_Shield_get_or_add(world, one, &shield));
    ck_assert_int_eq(shield.points, 1);
}

TEST(required_components_come_at_their_defaults_and_overwrite_nothing) {
    one = weft_entity_create(world);
    assert_ok(game_Position_set(world, one, (game_Position){8, 9}));
    assert_ok(game_Wheel_set(world, one));
    ck_assert(body_of(one).mass == 2 && position_of(one).x == 8);
    assert_ok(weft_entity_clear(world, one));
    assert_ok(game_Wheel_set(world, one));
    ck_assert_float_eq(position_of(one).x, 0);
    assert_ok(game_Position_remove(world, one));
    ck_assert(game_Body_has(world, one));
}

TEST(prefab_extends_its_base_field_by_field) {
    one = game_Thief_spawn(world, NULL);
    ck_assert(position_of(one).x == 1 && position_of(one).y == 3 && body_of(one).mass == 5);
    ck_assert_str_eq(kit_of(one).title.text, "thief");
    ck_assert(game_Enemy_has(world, one) && game_Thief_is(world, one) && !game_Rock_is(world, one));
}

TEST(prefab_lists_its_entities_wherever_they_have_moved) {
    weft_entity rocks[130];
    assert_null_entity(game_Rock_first(world));
    assert_ok(game_Thief_spawn_many(world, NULL, 70, NULL));
    assert_ok(game_Rock_spawn_many(world, NULL, 130, rocks));
    assert_ok(game_Total_set(world, rocks[3], game_Total_default()));
    assert_ok(weft_entity_clear(world, rocks[4]));
    assert_ok(weft_entity_destroy_many(world, (weft_entity[]){rocks[0], rocks[0], rocks[1], {0, 0}}, 4));
    size_t count = 0;
    for (weft_entity e = game_Rock_first(world); !weft_entity_is_null(e); e = game_Rock_next(world, e)) {
        count += weft_entity_prefab(world, e) == &game_Rock_prefab ? 1 : 1000;
    }
    ck_assert_uint_eq(count, 128);
    ck_assert_uint_eq(game_Rock_count(world), 128);
    ck_assert_uint_eq(game_rocks_count(world), 128);
    ck_assert_uint_eq(game_Body_count(world), 197);
}

TEST(clone_takes_values_flags_name_and_parent_but_no_children) {
    weft_entity parent = weft_entity_create(world);
    one = game_Thief_spawn(world, NULL);
    assert_ok(weft_entity_set_parent(world, one, parent));
    assert_ok(weft_entity_set_parent(world, weft_entity_create(world), one));
    assert_ok(weft_entity_set_name(world, one, "Twin"));
    assert_ok(weft_entity_set_active(world, one, false));
    assert_ok(game_Body_enable(world, one, false));
    other = weft_entity_clone(world, one);
    ck_assert_str_eq(weft_entity_name(world, other), "Twin (1)");
    ck_assert(!weft_entity_active(world, other) && !game_Body_enabled(world, other) && game_Thief_is(world, other));
    assert_same_entity(weft_entity_next_sibling(world, one), other);
    assert_null_entity(weft_entity_first_child(world, other));
    ck_assert_ptr_ne(kit_of(one).title.text, kit_of(other).title.text);
}

static weft_entity create_named(const char *name) {
    weft_entity entity = weft_entity_create(world);
    weft_entity_set_name(world, entity, name);
    return entity;
}

TEST(names_are_unique_and_free_again_once_given_up) {
    one = create_named("Enemy");
    other = create_named("Enemy");
    ck_assert_str_eq(weft_entity_name(world, other), "Enemy (1)");
    create_named("Enemy (2)");
    ck_assert_str_eq(weft_entity_name(world, create_named("Enemy")), "Enemy (3)");
    assert_ok(weft_entity_set_name(world, one, weft_entity_name(world, one) + 2));
    assert_same_entity(weft_entity_find(world, "emy"), one);
    assert_null_entity(weft_entity_find(world, "Enemy"));
    assert_ok(weft_entity_set_name(world, one, NULL));
    assert_ok(weft_entity_destroy(world, other));
    ck_assert_ptr_null(weft_entity_name(world, one));
    assert_null_entity(weft_entity_find(world, "Enemy (1)"));
    assert_null_entity(weft_entity_find(world, NULL));
}

/* Trying the numbers from 1 each time would take five billion probes, far past the timeout. */
TEST(a_hundred_thousand_entities_with_one_name_are_numbered_in_order) {
    one = create_named("Enemy");
    for (int i = 1; i < 100000; i++) {
        other = create_named("Enemy");
    }
    assert_same_entity(weft_entity_find(world, "Enemy (99999)"), other);
    assert_ok(weft_entity_destroy(world, one));
    ck_assert_str_eq(weft_entity_name(world, create_named("Enemy")), "Enemy");
    ck_assert_str_eq(weft_entity_name(world, create_named("Enemy")), "Enemy (100000)");
}

TEST(released_handle_goes_stale_and_values_are_reset) {
    one = game_bullets_acquire(world, NULL);
    assert_ok(game_Shield_set(world, one, (game_Shield){99}));
    assert_ok(game_Wheel_set(world, one));
    ck_assert_int_eq(game_agents_release(world, one), WEFT_NOT_FOUND);
    assert_ok(game_bullets_release(world, one));
    other = game_bullets_acquire(world, NULL);
    ck_assert_int_eq(game_bullets_release(world, one), WEFT_STALE_ENTITY);
    ck_assert(shield_of(other).points == 4 && !game_Wheel_has(world, other));
    ck_assert_int_eq(game_bullets_release(world, weft_entity_clone(world, other)), WEFT_NOT_FOUND);
    ck_assert_uint_eq(game_loaded_count(world), 1);
}

static void acquire_three_agents(const game_handles_param *handles) {
    one = game_agents_queue_acquire(handles->acquire.agents, NULL);
    ck_assert_uint_eq(game_agents_queue_available(handles->acquire.agents), 1);
    game_agents_queue_acquire(handles->acquire.agents, NULL);
    assert_null_entity(game_agents_queue_acquire(handles->acquire.agents, NULL));
}

TEST(empty_pool_says_so_and_any_death_refills_it) {
    run_action(acquire_three_agents);
    assert_null_entity(game_agents_acquire(world, NULL));
    assert_ok(weft_entity_destroy(world, one));
    ck_assert_uint_eq(game_agents_available(world), 1);
    assert_ok(weft_world_clear(world));
    ck_assert_uint_eq(game_agents_available(world), 2);
}

static weft_status try_call(int call) {
    static weft_entity out[80];
    game_Kit kit = game_Kit_default();
    kit.title = weft_string_of("another");
    switch (call) {
    case 0:
        return weft_entity_is_null(game_Thief_spawn(world, NULL)) ? WEFT_NO_MEMORY : WEFT_OK;
    case 1:
        return game_Thief_spawn_many(world, NULL, 80, out);
    case 2:
        return weft_entity_is_null(weft_entity_clone(world, one)) ? WEFT_NO_MEMORY : WEFT_OK;
    case 3:
        return game_Kit_set(world, one, kit);
    case 4:
        return game_Thief_set(world, other, NULL);
    case 5:
        return weft_entity_set_name(world, other, "Taken");
    case 6:
        return weft_entity_set_parent(world, other, one);
    case 7:
        return weft_entity_destroy(world, one);
    default:
        return game_Body_enable(world, one, false);
    }
}

TEST_LOOP(call_that_runs_out_of_memory_changes_nothing, 0, 9) {
    one = game_Thief_spawn(world, NULL);
    other = weft_entity_create(world);
    assert_ok(weft_entity_set_name(world, one, "Taken"));
    assert_ok(weft_entity_destroy(world, weft_entity_create(world)));
    run_action(NULL);
    assert_ok(weft_world_trim(world));
    uint64_t before = weft_world_hash(world);
    size_t failures = 0;
    for (weft_status status = WEFT_NO_MEMORY; status != WEFT_OK; failures += status != WEFT_OK) {
        size_t refusals = heap.refusals;
        test_heap_fail_at(&heap, 1 + failures);
        status = try_call(_i);
        test_heap_recover(&heap);
        ck_assert_int_eq(status, heap.refusals != refusals ? WEFT_NO_MEMORY : WEFT_OK);
        ck_assert((weft_world_hash(world) == before) == (status != WEFT_OK));
        ck_assert_pstr_eq(weft_world_verify(world), NULL);
        assert_ok(weft_world_trim(world));
    }
    ck_assert_uint_gt(failures, 0);
}
