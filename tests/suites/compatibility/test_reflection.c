/* The tables that describe the schema, and values by name. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

static const weft_type *field_type(const weft_type *type, const char *name) {
    return weft_type_field(type, name)->type;
}

TEST(a_module_lists_its_declarations) {
    const weft_schema *schema = weft_world_schema(world);
    const weft_module *module = schema->modules[schema->module_count - 1];
    ck_assert_ptr_eq(module, &game_module);
    ck_assert_str_eq(module->name, "game");
    ck_assert(module->type_count >= 6 && module->types[0]->kind == WEFT_KIND_ENUM);
    ck_assert(module->component_count == 8 && module->components[1] == &game_Health_component);
    ck_assert(module->resource_count == 6 && module->resources[5] == &game_Boss_resource_info);
    ck_assert(module->event_count == 3 && module->events[0] == &game_Hit_event);
    ck_assert(module->prefab_count == 5 && module->prefabs[1] == &game_Raider_prefab);
    ck_assert(module->pool_count == 1 && module->pools[0] == &game_agents_pool);
    const weft_query *query = module->queries[0];
    ck_assert(module->query_count == 3 && query == &game_units_query);
    const weft_set *set = module->sets[2];
    ck_assert(module->set_count == 3 && set == &game_play_set && !set->disabled);

    const weft_system *system = weft_system_at(world, 0);
    ck_assert_ptr_eq(weft_system_find(world, weft_system_label(system).name), system);
    weft_label label = weft_system_label(&game_draw_system);
    ck_assert_str_eq(label.module, "game");
    ck_assert_str_eq(label.was[0], "pick");
}

TEST(declarations_are_found_by_any_of_their_names) {
    const weft_component *shield = weft_schema_component(&game_schema, "game.Shield");
    ck_assert(shield->sparse && shield->toggle && !shield->by_fields && shield->origin == WEFT_ORIGIN_SCHEMA);
    ck_assert(shield->required_count == 1 && shield->required[0] == weft_schema_component(&game_schema, "Life"));
    ck_assert(game_Position_component.by_fields && shield->origin != WEFT_ORIGIN_RUNTIME);
    ck_assert(weft_schema_resource(&game_schema, "Boss")->optional);
    ck_assert_ptr_eq(weft_schema_resource(&game_schema, "Rules")->type, &game_Game_type);
    ck_assert_ptr_eq(weft_schema_type(&game_schema, "Thing"), &game_Item_type);

    const weft_event *hit = weft_schema_event(&game_schema, "Blow");
    weft_visibility visible = hit->visible;
    ck_assert(hit->type == &game_Hit_type && visible == WEFT_VISIBLE_NEXT_SCHEDULE && hit->max_backlog == 2);
    ck_assert(game_Alarm_event.visible == WEFT_VISIBLE_NEXT_PHASE && game_Alarm_event.manual_clear);
    ck_assert(game_Mail_event.visible == WEFT_VISIBLE_NEXT_FRAME && game_Mail_event.async);

    const weft_prefab *raider = weft_schema_prefab(&game_schema, "Bandit");
    const weft_member *member = &raider->members[1];
    weft_origin origin = raider->mark.origin;
    ck_assert(raider->type == &game_Raider_type && raider->member_count == 3 && origin == WEFT_ORIGIN_PREFAB);
    ck_assert(member->component == &game_Health_component && member->offset == offsetof(game_Raider, health));
    const weft_pool *pool = weft_schema_pool(&game_schema, "spies");
    ck_assert(pool->prefab == &game_Agent_prefab && pool->size == 2 && pool->mark.origin == WEFT_ORIGIN_POOL);
}

TEST(a_built_in_module_yields_a_name_to_the_users) {
    ck_assert_ptr_eq(field_type(&game_Hoarder_type, "spin"), &extras_Spin_type);
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "Spin"), &extras_Spin_component);
    ck_assert_ptr_eq(weft_schema_component(&game_schema, "weft.motion.Spin"), &weft_motion_Spin_component);
}

TEST(built_in_types_have_a_kind_and_a_size) {
    static const struct {
        const char *name;
        const weft_type *type;
        weft_kind kind;
        size_t size;
    } types[] = {
        {"bool", &weft_bool_type, WEFT_KIND_BOOL, 1},
        {"entity", &weft_entity_type, WEFT_KIND_ENTITY, 8},
        {"i8", &weft_i8_type, WEFT_KIND_SIGNED, 1},
        {"u8", &weft_u8_type, WEFT_KIND_UNSIGNED, 1},
        {"i16", &weft_i16_type, WEFT_KIND_SIGNED, 2},
        {"u16", &weft_u16_type, WEFT_KIND_UNSIGNED, 2},
        {"i32", &weft_i32_type, WEFT_KIND_SIGNED, 4},
        {"u32", &weft_u32_type, WEFT_KIND_UNSIGNED, 4},
        {"i64", &weft_i64_type, WEFT_KIND_SIGNED, 8},
        {"u64", &weft_u64_type, WEFT_KIND_UNSIGNED, 8},
        {"f32", &weft_f32_type, WEFT_KIND_FLOAT, 4},
        {"f64", &weft_f64_type, WEFT_KIND_FLOAT, 8},
        {"string", &weft_string_type, WEFT_KIND_STRING, sizeof(weft_string)},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const weft_type *type = weft_schema_type(&game_schema, types[i].name);
        ck_assert_msg(type == types[i].type && type->kind == types[i].kind && type->size == types[i].size, "%s",
                      types[i].name);
    }
}

TEST(declared_types_describe_their_parts) {
    const weft_type *health = &game_Health_type;
    const weft_field *points = weft_type_field(health, "hp");
    ck_assert(health->kind == WEFT_KIND_STRUCT && health->align == 16 && health->field_count == 1 && !health->owns);
    ck_assert(points == &health->fields[0] && points->offset == 0 && !points->transient);
    ck_assert_int_eq(((const game_Health *)health->initial)->points, 10);

    const weft_type *layer = &game_Layer_type;
    const weft_enum_value *air = weft_enum_find(layer, "sky");
    ck_assert(layer->kind == WEFT_KIND_FLAGS && layer->element == &weft_u8_type && layer->value_count == 2);
    ck_assert(air == &layer->values[1] && air->value == 4);
    ck_assert_str_eq(weft_enum_name(&game_Mode_type, 1), "playing");

    const weft_type *items = field_type(&game_Bag_type, "items");
    ck_assert(items->kind == WEFT_KIND_BOUNDED_LIST && items->count == 2 && game_Bag_type.owns);
    ck_assert_uint_eq(items->length_offset, offsetof(game_Item_list2, count));
    ck_assert(items == &game_Item_list2_type && game_tick_local_type.field_count == 1 &&
              game_tick_local_default().runs == 0);
    ck_assert_int_eq(field_type(&game_Bag_type, "numbers")->kind, WEFT_KIND_LIST);
    ck_assert_int_eq(field_type(&game_Sample_type, "pair")->kind, WEFT_KIND_ARRAY);
    ck_assert_int_eq(field_type(&game_Sample_type, "word")->kind, WEFT_KIND_BOUNDED_STRING);
    ck_assert(game_File_type.kind == WEFT_KIND_OPAQUE && game_Point_type.field_count == 2);
}

TEST(values_are_converted_copied_and_printed) {
    uint8_t byte = 0;
    assert_ok(weft_value_convert(&weft_u8_type, &byte, &weft_f64_type, &(double){7}));
    ck_assert_int_eq(byte, 7);

    game_Bag bag;
    game_Bag copy;
    char text[200];
    weft_value_default(&game_Bag_type, &bag);
    assert_ok(weft_value_copy(weft_world_heap(world), &game_Bag_type, &copy, &bag));
    weft_items items = weft_value_items(field_type(&game_Bag_type, "items"), &copy.items);
    ck_assert(items.type == &game_Item_type && items.items == copy.items.items && items.count == 1);
    ck_assert_uint_eq(weft_value_format(text, sizeof text, items.type, items.items), 28);
    ck_assert_str_eq(text, "{label: \"rope\", weight: 1.0}");
    weft_value_free(weft_world_heap(world), &game_Bag_type, &copy);
    ck_assert_uint_eq(copy.note.length, 0);

    FILE *file = tmpfile();
    assert_ok(weft_value_print(file, items.type, items.items));
    ck_assert_ptr_nonnull(strstr(drain(file), text));
}

TEST(paths_reach_into_an_entity) {
    weft_entity unit = game_Unit_spawn(world, NULL);
    double points = 0;
    char text[200];
    ck_assert_ptr_eq(weft_path_type(&game_schema, "Bag.items[1].weight"), &weft_f32_type);
    assert_ok(weft_path_set(world, unit, "Health.points", &weft_u8_type, &(uint8_t){6}));
    assert_ok(weft_path_get(world, unit, "Health.points", &weft_f64_type, &points));
    ck_assert_double_eq(points, 6);

    FILE *file = tmpfile();
    weft_entity_format(text, sizeof text, world, unit);
    assert_ok(weft_entity_print(file, world, unit));
    ck_assert_ptr_nonnull(strstr(text, "Health: {points: 6}"));
    ck_assert_ptr_nonnull(strstr(drain(file), text));
}
