/* Finding declarations by name, and adopting entities into prefabs and pools. */
#include "fixture.h"

FIXTURE(open_world, close_world)

TEST(declarations_are_found_by_present_earlier_and_qualified_names) {
    static const char *const positions[] = {"Position", "Place", "game.Position", "game.Place"};
    for (size_t i = 0; i < 4; i++) {
        ck_assert_ptr_eq(weft_schema_component(&game_schema, positions[i]), &game_Position_component);
    }
    ck_assert_ptr_eq(weft_schema_resource(&game_schema, "Hoard"), &game_Stash_resource_info);
    ck_assert_ptr_eq(weft_schema_event(&game_schema, "Strike"), &game_Hit_event);
    ck_assert_ptr_eq(weft_schema_prefab(&game_schema, "Bandit"), &game_Raider_prefab);
    ck_assert_ptr_eq(weft_schema_pool(&game_schema, "bandits"), &game_raiders_pool);
}

TEST(other_names_find_nothing) {
    static const char *const names[] = {NULL,
                                        "",
                                        ".",
                                        "Posit",
                                        "Positions",
                                        "position",
                                        "Stash",
                                        "sounds.Position",
                                        "game.",
                                        ".Position",
                                        "gam.Position",
                                        "Position.x"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        ck_assert_msg(!weft_schema_component(&game_schema, names[i]), "found '%s'", names[i]);
    }
}

TEST(the_project_hides_its_imports_and_two_imports_hide_each_other) {
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "Link"), &game_Link_component);
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "my_lamps.Link"), &my_lamps_Link_component);
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "my.lamps.Link"), &my_lamps_Link_component);
    ck_assert_ptr_null(weft_schema_component(&game_schema, "Source"));
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "sounds.Source"), &sounds_Source_component);
}

TEST(a_present_name_beats_an_earlier_one) {
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "Shade"), &my_lamps_Shade_component);
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "game.Shade"), &game_Link_component);
}

TEST(every_kind_of_type_is_found) {
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "u16"), &weft_u16_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Team"), &game_Team_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Thing"), &game_Item_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Position"), &game_Position_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Boss"), &game_Boss_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Hit"), &game_Hit_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Rock"), &game_Rock_type);
    ck_assert_ptr_null(weft_schema_type(&game_schema, "Enemy"));
    ck_assert_ptr_null(weft_schema_type(&game_schema, "raiders"));
}

TEST(fields_and_enum_values_are_found) {
    ck_assert_uint_eq(weft_type_field(&game_Item_type, "amount")->offset, offsetof(game_Item, count));
    ck_assert_ptr_null(weft_type_field(&game_Item_type, "weight"));
    ck_assert_ptr_null(weft_type_field(NULL, "count"));
    ck_assert_int_eq(weft_enum_find(&game_Team_type, "azure")->value, GAME_TEAM_BLUE);
    ck_assert_ptr_null(weft_enum_find(&game_Team_type, "green"));
    ck_assert_str_eq(weft_enum_name(&game_Team_type, -1), "none");
    ck_assert_ptr_null(weft_enum_name(&game_Team_type, 1));
}

TEST(paths_have_types_without_a_world) {
    ck_assert_ptr_eq(weft_path_type(&game_schema, "Stash.kit.items[900].label"), &weft_string_type);
    ck_assert_ptr_eq(weft_path_type(&game_schema, "InFields.kit.belt.count"), &weft_u32_type);
    ck_assert_ptr_eq(weft_path_type(&game_schema, "my.lamps.Shade.tint"), &weft_u8_type);
    ck_assert_ptr_eq(weft_path_type(&game_schema, "sounds.Source"), &sounds_Source_type);
    ck_assert_ptr_null(weft_path_type(&game_schema, "Stash.kit.belt[2]"));
    ck_assert_ptr_null(weft_path_type(&game_schema, "Enemy"));
}

TEST(an_adopted_entity_counts_for_its_prefab_and_pool) {
    ck_assert_int_eq(weft_pool_adopt(world, &game_raiders_pool, entity), WEFT_BAD_VALUE);
    assert_ok(weft_prefab_adopt(world, &game_Raider_prefab, entity));
    ck_assert(game_Raider_is(world, entity) && !game_Position_has(world, entity));
    ck_assert_int_eq(weft_prefab_adopt(world, &game_Rock_prefab, entity), WEFT_BAD_VALUE);

    assert_ok(weft_pool_adopt(world, &game_raiders_pool, entity));
    ck_assert_int_eq(weft_pool_adopt(world, &game_raiders_pool, entity), WEFT_BAD_VALUE);
    ck_assert_int_eq(weft_pool_adopt(world, &game_raiders_pool, game_Raider_spawn(world, NULL)), WEFT_NO_MEMORY);

    assert_ok(game_raiders_release(world, entity));
    ck_assert_int_eq(weft_prefab_adopt(world, &game_Raider_prefab, entity), WEFT_STALE_ENTITY);
    test_heap_fail_from(&heap, 1);
    ck_assert(weft_entity_alive(world, game_raiders_acquire(world, NULL)));
}
