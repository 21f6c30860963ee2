/* Defaults, descriptors, paths and scenes all know the items of an enum-indexed array by name. */
#include "before.h"
#include "errors.h"
#include "game.h"
#include "support/test.h"

#include "weft/scene.h"

#include <stdio.h>

static weft_world *world;
static weft_entity miser;

static void set_up(void) {
    world = game_world_create(&(weft_config){.threads = 1});
    miser = game_Miser_spawn(world, NULL);
}

static void tear_down(void) {
    weft_world_destroy(world);
}

FIXTURE(set_up, tear_down)

static const char *amounts_of(weft_entity entity) {
    static char text[128];
    game_Purse purse;
    ck_assert(game_Purse_get(world, entity, &purse));
    weft_value_format(text, sizeof text, &game_u32_by_Good_type, purse.amounts);
    return text;
}

TEST(prefab_overrides_only_the_items_that_it_names) {
    ck_assert_str_eq(amounts_of(miser), "{gold: 900, iron: 7, pelt: 0, wood: 1}");
}

TEST(descriptor_is_an_array_that_points_to_its_enum) {
    const weft_type *prices = weft_path_type(&game_schema, "Market.prices");
    ck_assert_int_eq(prices->kind, WEFT_KIND_ARRAY);
    ck_assert_ptr_eq(prices->index_type, &game_Season_type);
    ck_assert_uint_eq(prices->count, game_Season_count);
    ck_assert_ptr_eq(prices->element->index_type, &game_Good_type);
    ck_assert_ptr_eq(weft_path_type(&game_schema, "Market.history[0][wood]"), &weft_u8_type);
}

TEST(path_takes_a_name_a_former_name_or_a_number) {
    assert_ok(weft_path_set(world, miser, "Purse.amounts[pelt]", &weft_i32_type, &(int32_t){4}));
    ck_assert_str_eq(amounts_of(miser), "{gold: 900, iron: 7, pelt: 4, wood: 1}");
    uint32_t by_former_name = 0;
    uint32_t by_number = 0;
    assert_ok(weft_path_get(world, miser, "Purse.amounts[fur]", &weft_u32_type, &by_former_name));
    assert_ok(weft_path_get(world, miser, "Purse.amounts[2]", &weft_u32_type, &by_number));
    ck_assert(by_former_name == 4 && by_number == 4);

    assert_ok(game_Market_set(world, miser, game_Market_default()));
    assert_ok(weft_path_set(world, miser, "Market.prices[summer][wood]", &weft_i32_type, &(int32_t){8}));
    game_Market market;
    ck_assert(game_Market_get(world, miser, &market));
    ck_assert_int_eq(market.prices[GAME_SEASON_SUMMER][GAME_GOOD_WOOD], 8);
}

static const char *const bad_paths[][2] = {
    {"Purse.amounts[salt]", "Purse.amounts[salt]: the enum that indexes the array has no such value"},
    {"Purse.amounts[gold", "Purse.amounts[gold: an index is a name or a whole number in brackets"},
    {"Purse.amounts[]", "Purse.amounts[]: an index is a name or a whole number in brackets"},
    {"Purse.amounts[4]", "Purse.amounts[4]: the index is past the last item"},
};

TEST_LOOP(bad_path_names_its_fault, 0, sizeof bad_paths / sizeof *bad_paths) {
    uint32_t amount = 0;
    ck_assert_int_eq(weft_path_get(world, miser, bad_paths[_i][0], &weft_u32_type, &amount), WEFT_NOT_FOUND);
    ck_assert_str_eq(weft_world_error(world), bad_paths[_i][1]);
}

TEST(arrays_that_different_enums_index_do_not_convert) {
    uint32_t amounts[before_Good_count];
    ck_assert_int_eq(weft_path_get(world, miser, "Purse.amounts", &before_u32_by_Good_type, amounts), WEFT_BAD_VALUE);
}

static weft_status spawn_with_amounts(const char *amounts, weft_entity *entity) {
    char text[256];
    (void)snprintf(text, sizeof text,
                   "{\"weft_scene\": 1, \"entities\": [{\"prefab\": \"Miser\", \"components\": {\"Purse\": "
                   "{\"amounts\":\n%s}}}]}",
                   amounts);
    return weft_scene_spawn(world, weft_scene_string("level", text), weft_entity_null(), entity);
}

TEST(scene_sets_the_items_that_it_names_and_keeps_the_rest) {
    weft_entity entity;
    assert_ok(spawn_with_amounts("{\"wood\": 3, \"fur\": 2}", &entity));
    ck_assert_str_eq(amounts_of(entity), "{gold: 900, iron: 7, pelt: 2, wood: 3}");
}

TEST(scene_written_for_a_plain_array_of_the_same_length_opens) {
    weft_entity entity;
    assert_ok(spawn_with_amounts("[1, 2, 3, 4]", &entity));
    ck_assert_str_eq(amounts_of(entity), "{gold: 1, iron: 2, pelt: 3, wood: 4}");
}

static const char *const bad_scenes[][2] = {
    {"{\"golds\": 1}", "'golds' is not a value of Good; did you mean 'gold'?"},
    {"{\"fur\": 1, \"pelt\": 2}", "'fur' and 'pelt' are the same item; keep one"},
    {"{\"gold\": -1}", "'gold' has the type u32"},
    {"[1, 2, 3]", "'amounts' must be an object like {\"gold\": ...} or all 4 items in the order of Good"},
    {"5", "not a number"},
};

TEST_LOOP(bad_scene_names_its_place_and_fault, 0, sizeof bad_scenes / sizeof *bad_scenes) {
    ck_assert_int_eq(spawn_with_amounts(bad_scenes[_i][0], NULL), WEFT_BAD_FILE);
    assert_error(world, "level:2:");
    assert_error(world, bad_scenes[_i][1]);
}

TEST(export_writes_names_and_reads_back) {
    weft_scene_json json = {0};
    assert_ok(weft_path_set(world, miser, "Purse.amounts[pelt]", &weft_i32_type, &(int32_t){4}));
    assert_ok(weft_scene_export_memory(world, &json, NULL));
    ck_assert_ptr_nonnull(strstr(json.text, "\"amounts\": {\"gold\": 900, \"iron\": 7, \"pelt\": 4, \"wood\": 1}"));
    weft_entity copy;
    assert_ok(weft_scene_spawn(world, weft_scene_string("export", json.text), weft_entity_null(), &copy));
    ck_assert_str_eq(amounts_of(copy), "{gold: 900, iron: 7, pelt: 4, wood: 1}");
    weft_scene_json_free(&json);
}

static bool keep_difference(void *user, const weft_difference *difference) {
    *(weft_difference *)user = *difference;
    return true;
}

TEST(diff_names_the_item) {
    weft_world *other = game_world_create(&(weft_config){.threads = 1});
    weft_entity twin = game_Miser_spawn(other, NULL);
    assert_ok(weft_path_set(other, twin, "Purse.amounts[iron]", &weft_i32_type, &(int32_t){8}));
    weft_difference difference = {0};
    ck_assert_uint_eq(weft_world_diff(world, other, keep_difference, &difference), 1);
    ck_assert_str_eq(difference.field, "amounts[iron]");
    weft_world_destroy(other);
}
