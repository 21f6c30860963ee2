/* Prefabs with children, and queries for the prefabs that extend one. */
#include "fixture.h"

FIXTURE(open_world, close_world)

static const weft_entity none = {0};

static void assert_tank(weft_entity tank) {
    weft_entity turret = part(tank, "turret");
    assert_same_entity(weft_entity_first_child(world, tank), turret);
    ck_assert(game_Turret_is(world, turret));
    ck_assert_float_eq(position_of(turret).y, 1);
    ck_assert_str_eq(health_of(part(tank, "turret/barrel")).title.text, "barrel");
    ck_assert_int_eq(health_of(part(tank, "driver")).armour, 2);
}

TEST(the_host_spawns_a_prefab_with_its_children) {
    assert_tank(game_Tank_spawn(world, NULL));
    ck_assert_uint_eq(weft_entity_count(world), 4);
    ck_assert_uint_eq(game_Tally_read(world)->added, 3);
    ck_assert_uint_eq(game_Tally_read(world)->cloned, 0);
}

TEST(children_are_inherited_overridden_and_replaced) {
    weft_entity tank = game_HeavyTank_spawn(world, NULL);
    assert_tank(tank);
    ck_assert_float_eq(position_of(part(tank, "turret")).x, 5);
    ck_assert(game_Boss_is(world, part(tank, "driver")));
    assert_same_entity(weft_entity_next_sibling(world, part(tank, "driver")), part(tank, "spare"));
}

static weft_entity tanks[6];

static bool spawn_tanks(void) {
    game_Tank values[6] = {[5].health = {.points = 5, .title = weft_string_of("last")}};
    return game_Tank_spawn_many(world, values, 6, tanks) == WEFT_OK;
}

TEST(many_trees_are_spawned_or_none) {
    assert_ok(game_Tank_spawn_many(world, NULL, 0, NULL));
    assert_all_or_nothing(spawn_tanks);
    assert_tank(tanks[5]);
    ck_assert_str_eq(health_of(tanks[5]).title.text, "last");
    ck_assert_uint_eq(weft_entity_count(world), 24);
}

TEST(a_queued_spawn_brings_the_children) {
    assert_ok(weft_schedule_run(world, &game_building_schedule));
    assert_tank(game_Order_read(world)->spawned);
    ck_assert_int_eq(health_of(game_Order_read(world)->spawned).points, 77);
    ck_assert_uint_eq(weft_entity_count(world), 8);
}

TEST(late_spawns_bring_the_children_alike_at_any_thread_count) {
    weft_world *worlds[] = {world, game_world_create(&(weft_config){.threads = 4, .min_handoff_ns = 1})};
    for (size_t i = 0; i < 2; i++) {
        assert_ok(game_Imp_spawn_many(worlds[i], NULL, 300, NULL));
        assert_ok(game_Dragon_spawn_many(worlds[i], NULL, 300, NULL));
        assert_ok(weft_schedule_run(worlds[i], &game_breeding_schedule));
        ck_assert_uint_eq(game_Barrel_count(worlds[i]), 600);
    }
    ck_assert_uint_eq(weft_world_hash(worlds[0]), weft_world_hash(worlds[1]));
    weft_world_destroy(worlds[1]);
}

TEST(a_scene_brings_the_children_and_an_export_does_not_double_them) {
    load("`entities`: [{`name`: `tank`, `prefab`: `Tank`, `children`: ["
         "  {`local_name`: `turret`, `components`: {`Position`: {`x`: 3}}}]}]");
    assert_tank(part(none, "tank"));
    ck_assert_float_eq(position_of(part(none, "tank/turret")).x, 3);
    assert_ok(weft_entity_destroy(world, part(none, "tank/driver")));
    weft_scene_json json;
    assert_ok(weft_scene_export_memory(world, &json, NULL));
    assert_ok(weft_world_clear(world));
    assert_ok(weft_scene_spawn(world, weft_scene_string("export", json.text), none, NULL));
    weft_scene_json_free(&json);
    ck_assert_uint_eq(weft_entity_count(world), 3);
    ck_assert(game_Barrel_is(world, part(none, "tank/turret/barrel")));
}

TEST(a_clone_and_a_load_add_no_children) {
    weft_entity_clone(world, game_Tank_spawn(world, NULL));
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory(world, save.bytes, save.size));
    weft_save_buffer_free(&save);
    ck_assert_uint_eq(weft_entity_count(world), 5);
}

TEST(a_query_can_match_the_prefabs_that_extend_one) {
    assert_ok(game_Imp_spawn_many(world, NULL, 70, NULL));
    assert_ok(game_Barrel_spawn_many(world, NULL, 3, NULL));
    weft_entity dragon = game_Dragon_spawn(world, NULL);
    weft_entity monster = game_Monster_spawn(world, NULL);
    game_Boss_spawn(world, NULL);
    weft_entity lookalike = weft_entity_create(world);
    assert_ok(game_Monster_set(world, lookalike, NULL));
    assert_ok(weft_world_trim(world));
    ck_assert_uint_eq(game_plain_monsters_count(world), 1);
    ck_assert_uint_eq(game_monsters_count(world), 73);
    ck_assert_uint_eq(game_minions_count(world), 71);
    ck_assert_uint_eq(game_harmless_count(world), 4);
    ck_assert_uint_eq(beasts_all_count(world), 1);
    size_t matched = 0;
    WEFT_EACH(game_monsters, row, world) {
        matched += game_Monster_is_a(world, row.entity);
    }
    ck_assert_uint_eq(matched, 73);
    ck_assert(beasts_Beast_is_a(world, dragon) && !game_Monster_is(world, dragon));
    ck_assert(!game_Boss_is_a(world, monster) && !game_Monster_is_a(world, lookalike) &&
              !game_Monster_is_a(world, none));
}

TEST(an_index_follows_the_prefabs_that_extend_one) {
    weft_entity adopted = weft_entity_create(world);
    assert_ok(game_Dragon_set(world, adopted, NULL));
    game_Boss_spawn(world, NULL);
    game_Imp_spawn(world, NULL);
    weft_entity_span found;
    assert_ok(game_bosses_by_armour_find(world, 2, &found));
    ck_assert_uint_eq(found.count, 1);
    assert_ok(weft_prefab_adopt(world, &game_Dragon_prefab, adopted));
    assert_ok(game_bosses_by_armour_find(world, 2, &found));
    ck_assert_uint_eq(found.count, 2);
}
