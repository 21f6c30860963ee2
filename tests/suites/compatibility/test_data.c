/* Entities and their values from the host: the generated functions, then those that take tables. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

TEST(defaults_and_constants_are_the_schemas) {
    game_Sample sample = game_Sample_default();
    ck_assert(sample.yes && sample.tiny == -3 && sample.little == 5 && sample.plain == 1000 && sample.large == -15);
    ck_assert(sample.byte == 255 && sample.half == 16 && sample.full == 5 && sample.huge == 64);
    ck_assert(sample.single == -GAME_DRIFT && sample.wide > 1e308 && sample.pair[1] == 2 && sample.cells[1][1] == 9);
    ck_assert(sample.layers == (GAME_LAYER_GROUND | GAME_LAYER_AIR) && sample.point.y == 4 && !sample.file);
    ck_assert_str_eq(sample.word, "abc");
    ck_assert_str_eq(game_Mode_name(sample.mode), "playing");
    assert_same_entity(sample.friend_of, weft_entity_null());
    ck_assert_int_eq(GAME_SLOTS, 2);

    game_Mode mode = game_Mode_default();
    game_Point point = game_Point_default();
    game_Item item = game_Item_default();
    game_Raider raider = game_Raider_default();
    ck_assert(mode == GAME_MODE_MENU && point.x == 0 && item.weight == 1 && raider.health.points == 3);
    ck_assert(game_Game_default().volume == 1 && game_Hit_default().damage == 0);
    ck_assert(_Alignof(game_Item) == 8 && _Alignof(game_Health) == 16 && _Alignof(game_Game) == 16);
}

TEST(components_come_and_go) {
    weft_entity entity = weft_entity_create(world);
    game_Health health;
    assert_ok(game_Health_get_or_add(world, entity, &health));
    ck_assert_int_eq(health.points, 10);
    assert_ok(game_Health_set(world, entity, (game_Health){.points = 4}));
    assert_ok(game_Health_add_if_absent(world, entity, health));
    game_Health_pointer(world, entity)->points++;
    ck_assert_int_eq(points_of(entity), 5);
    assert_ok(game_Health_remove(world, entity));
    ck_assert_uint_eq(game_Health_count(world), 0);

    assert_ok(game_Shield_set(world, entity, game_Shield_default()));
    assert_ok(game_Shield_enable(world, entity, false));
    ck_assert(game_Health_has(world, entity) && game_Shield_has(world, entity) && !game_Shield_enabled(world, entity));

    weft_component_value values[] = {game_Enemy_value(), {.component = &game_Health_component, .data = &health}};
    const weft_component *listed[3];
    assert_ok(weft_entity_set_components(world, entity, values, 2));
    ck_assert_uint_eq(weft_entity_components(world, entity, listed, 3), 3);
    ck_assert_ptr_eq(listed[0], &game_Enemy_component);
    assert_ok(weft_entity_remove_components(world, entity, listed, 2));
    ck_assert_int_eq(points_of(entity), -1);
    assert_ok(weft_entity_clear(world, entity));
    ck_assert_uint_eq(weft_entity_components(world, entity, listed, 3), 0);
}

TEST(entities_have_names_flags_and_parents) {
    weft_entity root = weft_entity_create(world);
    weft_entity elder = game_Raider_spawn(world, NULL);
    assert_ok(weft_entity_set_name(world, elder, "Olaf"));
    assert_ok(weft_entity_set_parent(world, elder, root));
    assert_ok(weft_entity_set_active(world, elder, false));
    weft_entity younger = weft_entity_clone(world, elder);

    ck_assert_str_eq(weft_entity_name(world, younger), "Olaf (1)");
    ck_assert(weft_entity_active(world, root) && !weft_entity_active(world, younger));
    ck_assert_ptr_eq(weft_entity_prefab(world, younger), &game_Raider_prefab);
    assert_same_entity(weft_entity_find(world, "Olaf"), elder);
    assert_same_entity(weft_entity_parent(world, younger), root);
    assert_same_entity(weft_entity_first_child(world, root), elder);
    assert_same_entity(weft_entity_next_sibling(world, elder), younger);
    assert_same_entity(weft_entity_next_descendant(world, root, elder), younger);
    assert_same_entity(weft_entity_next(world, weft_entity_first(world)), elder);
    ck_assert_int_eq(weft_entity_set_parent(world, root, younger), WEFT_PARENT_CYCLE);

    assert_ok(weft_entity_destroy_many(world, &younger, 1));
    weft_entity reborn = weft_entity_create(world);
    ck_assert(reborn.index == younger.index && reborn.generation != younger.generation);
    assert_ok(weft_entity_destroy(world, root));
    ck_assert(!weft_entity_alive(world, elder));
    ck_assert_int_eq(weft_entity_destroy(world, elder), WEFT_STALE_ENTITY);
    assert_ok(weft_world_clear(world));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(weft_entity_count(world), 0);
}

TEST(prefabs_spawn_and_remember) {
    weft_entity made[2];
    assert_ok(game_Raider_reserve(world, 2));
    assert_ok(game_Raider_spawn_many(world, NULL, 2, made));
    ck_assert(game_Raider_count(world) == 2 && game_Raider_is(world, made[0]) && !game_Unit_is(world, made[0]));
    assert_same_entity(game_Raider_next(world, game_Raider_first(world)), made[1]);
    assert_ok(game_Unit_set(world, made[0], NULL));
    assert_ok(game_Unit_remove(world, made[1]));
    ck_assert(points_of(made[0]) == 10 && points_of(made[1]) == -1 && game_Enemy_has(world, made[1]));
}

TEST(hooks_follow_a_pooled_entity) {
    weft_entity agent = game_agents_acquire(world, NULL);
    ck_assert(game_agents_available(world) == 1 && game_Enemy_has(world, agent));
    assert_ok(game_Spy_enable(world, agent, false));
    assert_ok(game_Spy_enable(world, agent, true));
    assert_ok(weft_entity_set_active(world, agent, false));
    assert_ok(weft_entity_set_active(world, agent, true));
    assert_ok(game_Health_set(world, agent, game_Health_default()));
    ck_assert_int_eq(game_Spy_pointer(world, weft_entity_clone(world, agent))->id, 110);
    assert_ok(game_agents_release(world, agent));
    assert_log("add acquire disable enable deactivate activate clone add release remove ");
    ck_assert_int_eq(game_Echo_set(world, weft_entity_create(world)), WEFT_ENDLESS_HOOKS);
}

TEST(strings_and_lists_grow) {
    weft_heap heap = weft_world_heap(world);
    game_Hoarder hoarder = game_Hoarder_default();
    hoarder.bag.note = weft_string_of("lent");
    hoarder.bag.numbers = game_i32_list_of((const int32_t[]){1, 2}, 2);
    ck_assert(hoarder.bag.note.length == 4 && hoarder.bag.note.capacity == 0 && hoarder.spin.turns == 7);
    game_Bag *bag = game_Bag_pointer(world, game_Hoarder_spawn(world, &hoarder));

    weft_string *note = &bag->note;
    assert_ok(weft_string_set(heap, note, "kept"));
    assert_ok(weft_string_append(heap, note, " safe"));
    ck_assert_str_eq(note->text, "kept safe");

    game_i32_list *numbers = &bag->numbers;
    assert_ok(game_i32_list_push(heap, numbers, 3));
    assert_ok(game_i32_list_insert(heap, numbers, 0, 9));
    assert_ok(game_i32_list_put(heap, numbers, 1, 8));
    assert_ok(game_i32_list_erase(heap, numbers, 2));
    assert_ok(game_i32_list_resize(heap, numbers, 4));
    game_i32_list_edit(heap, numbers)[3] += 5;
    ck_assert_mem_eq(numbers->items, ((int32_t[]){9, 8, 3, 5}), 4 * sizeof(int32_t));
    assert_ok(game_i32_list_assign(heap, numbers, numbers->items + 2, 2));
    ck_assert(numbers->count == 2 && numbers->items[0] == 3);
    assert_ok(game_i32_list_clear(heap, numbers));
    ck_assert_uint_eq(numbers->count, 0);

    game_Item_list2 *items = &bag->items;
    ck_assert(game_Item_list2_push(items, (game_Item){.label = "lamp"}) &&
              !game_Item_list2_push(items, items->items[0]));
    ck_assert(game_Item_list2_erase(items, 0));
    ck_assert_str_eq(items->items[0].label, "lamp");
}

static void note_volume(void *user, const game_Game *before, const game_Game *after) {
    *(float *)user += after->volume - before->volume;
}

TEST(resources_are_inserted_and_watched) {
    ck_assert_ptr_null(game_Boss_read(world));
    assert_ok(game_Boss_insert(world, game_Boss_default()));
    ck_assert_int_eq(game_Boss_resource(world)->level, 1);
    assert_ok(game_Boss_remove(world));
    assert_log("crown topple ");

    float rise = 0;
    game_Game_callback callback = note_volume;
    weft_subscription volume = game_Game_subscribe(world, "volume", callback, &rise);
    ck_assert_uint_ne(volume.id, 0);
    game_Game_resource(world)->volume = 3;
    assert_ok(weft_update(world, 0));
    assert_ok(weft_unsubscribe(world, volume));
    game_Game_resource(world)->volume = 9;
    assert_ok(weft_update(world, 0));
    ck_assert_float_eq(rise, 2);
}

TEST(events_from_the_host_are_published_by_an_update) {
    assert_ok(game_Hit_send(world, (game_Hit){.damage = 1}));
    assert_ok(game_Hit_send_many(world, &(game_Hit){.damage = 2}, 1));
    assert_ok(weft_event_send(world, &game_Hit_event, &(game_Hit){.damage = 3}, 1));
    assert_ok(game_Alarm_send(world));
    assert_ok(weft_update(world, 0));
    size_t count = 0;
    ck_assert_ptr_eq(weft_event_recent(world, &game_Hit_event, &count), game_Hit_recent(world).items);
    ck_assert(count == 3 && game_Hit_recent(world).items[2].damage == 3);
    assert_ok(weft_event_clear(world, &game_Hit_event));
    ck_assert_uint_eq(game_Hit_recent(world).count, 0);

    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(game_Alarm_recent(world).count, 1);
    assert_ok(game_Alarm_clear(world));
    ck_assert_uint_eq(game_Alarm_recent(world).count, 0);
}

TEST(queries_give_rows_and_batches) {
    weft_entity child = game_Raider_spawn(world, NULL);
    weft_entity parent = game_Unit_spawn(world, NULL);
    assert_ok(weft_entity_set_parent(world, child, parent));
    assert_ok(game_Shield_set(world, parent, game_Shield_default()));
    assert_ok(game_Shield_enable(world, parent, false));
    assert_ok(weft_entity_set_active(world, parent, false));
    float place = 0;
    WEFT_EACH(game_units, row, world) {
        game_Position_fields position = row.position;
        *position.x = ++place;
    }
    game_units_row unit;
    ck_assert(game_units_get(world, parent, &unit) && *unit.position.x == 1 && unit.shield->strength == 5);
    ck_assert(!unit.active && !unit.enabled.shield && !unit.enemy);
    ck_assert_uint_eq(game_dormant_count(world), 1);

    weft_view *view = weft_world_view(world);
    game_foes_row foe;
    ck_assert(game_foes_first(view, &foe) && foe.health->points == 3);
    WEFT_EACH_BATCH(game_foes, batch, view) {
        game_Position_const_fields position = batch.position;
        place += position.x[batch.count - 1];
    }
    ck_assert_float_eq(place, 4);

    weft_cursor cursor = game_foes_begin(view);
    ck_assert(game_foes_next(&cursor, &foe) && !game_foes_next(&cursor, &foe));
    game_foes_batch run;
    cursor = game_foes_begin(view);
    ck_assert(game_foes_next_batch(&cursor, &run));
    assert_same_entity(run.entities[0], child);
}

TEST(components_by_table) {
    const weft_component *shield = &game_Shield_component;
    weft_entity entity = weft_entity_create(world);
    game_Shield value = {0};
    assert_ok(weft_component_add_if_absent(world, shield, entity, NULL, &value));
    value.strength++;
    assert_ok(weft_component_set(world, shield, entity, &value));
    ((game_Shield *)weft_component_pointer(world, shield, entity))->strength++;
    ck_assert(weft_component_get(world, shield, entity, &value) && value.strength == 7);
    assert_ok(weft_component_enable(world, shield, entity, false));
    ck_assert(weft_component_has(world, shield, entity) && !weft_component_enabled(world, shield, entity));
    assert_same_entity(weft_component_next(world, shield, weft_entity_null()), entity);
    assert_ok(weft_component_remove(world, shield, entity));
    ck_assert_uint_eq(weft_component_count(world, shield), 0);
}

TEST(prefabs_pools_and_resources_by_table) {
    weft_entity made[2];
    assert_ok(weft_prefab_reserve(world, &game_Unit_prefab, 3));
    assert_ok(weft_prefab_spawn_many(world, &game_Unit_prefab, NULL, 2, made));
    assert_ok(weft_prefab_set(world, &game_Raider_prefab, made[0], NULL));
    assert_ok(weft_prefab_remove(world, &game_Raider_prefab, made[1]));
    ck_assert(points_of(made[0]) == 3 && points_of(made[1]) == -1);
    ck_assert_int_eq(points_of(weft_prefab_spawn(world, &game_Unit_prefab, NULL)), 10);

    weft_entity agent = weft_pool_acquire(world, &game_agents_pool, NULL);
    ck_assert_int_eq(weft_pool_release(world, &game_agents_pool, made[0]), WEFT_NOT_FOUND);
    assert_ok(weft_pool_release(world, &game_agents_pool, agent));
    ck_assert_uint_eq(weft_pool_available(world, &game_agents_pool), 2);

    const weft_resource *boss = &game_Boss_resource_info;
    assert_ok(weft_resource_insert(world, boss, &(game_Boss){.level = 4}));
    ck_assert_int_eq(((game_Boss *)weft_resource_pointer(world, boss))->level, 4);
    assert_ok(weft_resource_remove(world, boss));
    ck_assert_ptr_null(weft_resource_read(world, boss));
}
