/* Values: every kind of field, who owns the growable ones, alignment, and handles held in fields. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static game_Kit packed_kit(void) {
    static const game_Item items[] = {{{"map", 3, 0}, 0.5F}, {{"lamp", 4, 0}, 2}};
    game_Kit kit = game_Kit_default();
    kit.title = weft_string_of("knight");
    kit.pack = game_Item_list_of(items, 2);
    kit.aim = (Vector){3, 4};
    kit.cookie = "crumb";
    return kit;
}

static void assert_packed(weft_entity entity) {
    game_Kit kit = kit_of(entity);
    ck_assert_str_eq(kit.title.text, "knight");
    ck_assert_uint_eq(kit.pack.count, 2);
    ck_assert_str_eq(kit.pack.items[1].label.text, "lamp");
    ck_assert_str_eq(kit.belt.items[0].label.text, "rope");
    ck_assert_str_eq(kit.cookie, "crumb");
    ck_assert_float_eq(kit.aim.y, 4);
}

TEST(every_kind_of_field_starts_at_its_default) {
    game_Kit kit;
    assert_ok(game_Kit_get_or_add(world, weft_entity_create(world), &kit));
    ck_assert_str_eq(game_Team_name(kit.team), "blue");
    ck_assert_int_eq(kit.layers, GAME_LAYER_GROUND | GAME_LAYER_WATER);
    ck_assert_int_eq(kit.grid[GAME_SLOTS - 1], 3);
    ck_assert_str_eq(kit.motto, "onward");
    ck_assert_uint_eq(kit.belt.count, 1);
    ck_assert_float_eq(kit.belt.items[0].weight, 1);
    ck_assert_str_eq(kit.title.text, "squire");
    ck_assert_uint_eq(kit.pack.count, 0);
    ck_assert_ptr_null(kit.cookie);
    ck_assert_int_eq(kit.scratch, 9);
}

TEST(growable_values_are_copied_in) {
    char title[] = "knight";
    game_Kit kit = packed_kit();
    kit.title = weft_string_of(title);
    one = weft_entity_create(world);
    assert_ok(game_Kit_set(world, one, kit));
    title[0] = 'x';
    assert_packed(one);
}

static void store_own_kit(const game_handles_param *handles) {
    game_Kit kit;
    ck_assert(game_Kit_lookup(handles->lookup.kit, one, &kit));
    assert_ok(game_Kit_queue_add(handles->add.kit, other, kit));
    ck_assert(game_Kit_store(handles->store.kit, one, kit));
}

TEST(value_may_be_overwritten_with_what_was_borrowed_from_it) {
    one = weft_entity_create(world);
    other = weft_entity_create(world);
    assert_ok(game_Kit_set(world, one, packed_kit()));
    assert_ok(game_Kit_set(world, one, kit_of(one)));
    run_action(store_own_kit);
    assert_packed(one);
    assert_packed(other);
}

TEST(growable_values_survive_moves_growth_and_the_death_of_their_original) {
    one = weft_entity_create(world);
    assert_ok(game_Kit_set(world, one, packed_kit()));
    other = weft_entity_clone(world, one);
    assert_ok(game_Wheel_set(world, other));
    assert_ok(game_Thief_spawn_many(world, NULL, 100, NULL));
    assert_ok(weft_entity_destroy(world, one));
    assert_ok(weft_world_trim(world));
    assert_packed(other);
}

static void queue_kits_that_go_nowhere(const game_handles_param *handles) {
    game_Thief thief = game_Thief_default();
    thief.kit = packed_kit();
    game_Kit_queue_add_if_absent(handles->add.kit, one, thief.kit);
    game_Thief_queue_add_if_absent(handles->add.thief, one, &thief);
    game_Kit_queue_add(handles->add.kit, one, thief.kit);
    weft_queue_destroy(handles->destroy, one);
    game_Thief_queue_add(handles->add.thief, one, &thief);
    weft_queue_destroy(handles->destroy, game_Thief_queue_spawn(handles->spawn.thief, &thief));
}

static void lose_a_kit(int path) {
    game_Kit kit = packed_kit();
    one = game_Thief_spawn(world, NULL);
    assert_ok(weft_entity_set_components(world, one,
                                         (weft_component_value[]){game_Kit_value(&kit), game_Kit_value(&kit)}, 2));
    assert_ok(weft_entity_set_name(world, one, "named"));
    if (path == 0) {
        run_action(queue_kits_that_go_nowhere);
    } else {
        assert_ok(path == 1   ? game_Kit_remove(world, one)
                  : path == 2 ? game_Thief_remove(world, one)
                  : path == 3 ? weft_entity_clear(world, one)
                              : weft_world_clear(world));
    }
    weft_entity_destroy(world, one);
    ck_assert_int_eq(game_Kit_set(world, one, kit), WEFT_STALE_ENTITY);
    run_action(NULL);
    assert_ok(weft_world_trim(world));
}

TEST_LOOP(growable_values_are_freed_when_they_go_and_not_only_with_the_world, 0, 5) {
    lose_a_kit(_i);
    size_t blocks = heap.blocks;
    lose_a_kit(_i);
    ck_assert_uint_eq(heap.blocks, blocks);
}

static void assert_slabs_aligned(size_t count) {
    size_t aligned = 0;
    WEFT_EACH_BATCH(game_slabs, batch, world) {
        bool all = (uintptr_t)&FIELD(batch.wide32, value) % 32 == 0 &&
                   (uintptr_t)&FIELD(batch.wide64, value) % 64 == 0 &&
                   (uintptr_t)&FIELD(batch.wide256, value) % 256 == 0;
        aligned += all ? batch.count : 0;
    }
    ck_assert_uint_eq(aligned, count);
}

static void queue_wide_values(const game_handles_param *handles) {
    for (int i = 0; i < 50; i++) {
        game_Slab slab = game_Slab_default();
        one = game_Slab_queue_spawn(handles->spawn.slab, &slab);
        game_Wide256_queue_add(handles->add.wide256, one, (game_Wide256){i});
        game_Flash_emit(handles->emit.flash, (game_Flash){i});
    }
}

TEST(aligned_values_stay_aligned_through_growth_moves_commands_and_events) {
    for (size_t count = 1; count <= 70; count++) {
        one = game_Slab_spawn(world, NULL);
        assert_ok(count % 3 == 0 ? game_Body_set(world, one, game_Body_default()) : WEFT_OK);
        assert_slabs_aligned(count);
    }
    assert_ok(game_Flash_send(world, (game_Flash){1}));
    run_action(queue_wide_values);
    assert_ok(weft_world_trim(world));
    assert_slabs_aligned(120);
    game_Wide256 last;
    ck_assert(game_Wide256_get(world, one, &last) && last.value == 49);
    ck_assert_uint_eq(seen.flashes, 51);
    ck_assert_uint_eq(seen.misaligned, 0);
}

TEST(handles_in_fields_follow_the_living_and_never_revive_the_dead) {
    weft_entity dead = weft_entity_create(world);
    one = weft_entity_create(world);
    other = game_Rock_spawn(world, NULL);
    weft_entity others[] = {other, dead, weft_entity_null(), one};
    assert_ok(game_Link_set(world, one, (game_Link){other, {dead, one}, game_entity_list_of(others, 4)}));
    assert_ok(game_Boss_insert(world, (game_Boss){.ally = dead}));
    assert_ok(weft_entity_destroy(world, dead));
    assert_ok(game_Shield_set(world, other, (game_Shield){7}));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(weft_entity_create(world).index, dead.index);

    game_Link link;
    ck_assert(game_Link_get(world, one, &link));
    ck_assert_int_eq(shield_of(link.target).points, 7);
    ck_assert(weft_entity_alive(world, link.pair[1]) && weft_entity_alive(world, link.others.items[0]));
    ck_assert(!weft_entity_alive(world, link.pair[0]) && !weft_entity_alive(world, link.others.items[1]));
    ck_assert(!weft_entity_alive(world, link.others.items[2]));
    ck_assert(!weft_entity_alive(world, game_Boss_read(world)->ally));
}

TEST(pointer_reaches_a_struct_in_place) {
    one = weft_entity_create(world);
    ck_assert_ptr_null(game_Total_pointer(world, one));
    assert_ok(game_Total_set(world, one, (game_Total){.sum = 1}));
    assert_ok(game_SparseTotal_set(world, one, (game_SparseTotal){.sum = 2}));
    game_Total_pointer(world, one)->sum += game_SparseTotal_pointer(world, one)->sum;
    game_Total total;
    ck_assert(game_Total_get(world, one, &total) && total.sum == 3);
}
