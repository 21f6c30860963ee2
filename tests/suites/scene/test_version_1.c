/* A scene of format version 1 keeps its meaning. */
#include "support/test.h"
#include "v1.h"
#include "weft/scene.h"

static void assert_prints(const weft_world *world, weft_entity entity, const char *expected) {
    char text[1024];
    weft_entity_format(text, sizeof text, world, entity);
    ck_assert_str_eq(text, expected);
}

TEST(the_version_1_fixture_loads) {
    weft_world *world = v1_world_create(&(weft_config){.threads = 1});
    weft_scene_source harbour = weft_scene_file("tests/suites/scene/v1/harbour.json");
    assert_ok(weft_entity_set_name(world, weft_entity_create(world), "Merchant"));
    assert_ok(weft_resource_insert(world, &v1_Fog_resource_info, NULL));
    weft_entity tender;
    ck_assert_msg(weft_scene_spawn(world, harbour, weft_entity_null(), &tender) == WEFT_OK, "%s",
                  weft_world_error(world));

    ck_assert_uint_eq(weft_entity_count(world), 5);
    assert_prints(world, tender,
                  "2v1 \"Tender\", prefab Ship, pool boats, inactive, child of 3v1 \"Skärgård\"\n"
                  "  Hull (disabled): {rig: sloop, signals: 0, call: \"SHIP\", sound: true}\n"
                  "  Moored\n"
                  "  Place: {x: 0.0, y: 0.0}\n");
    assert_prints(
        world, weft_entity_parent(world, tender),
        "3v1 \"Skärgård\", prefab Ship\n"
        "  Hold: {crates: [{goods: \"tea \\\"No. 1\\\"\", tons: 255, buyer: 1v1 \"Merchant\"}, "
        "{goods: \"salt\", tons: 1, buyer: 4v1}], escorts: [2v1 \"Tender\", null], trim: [[-128, 127], [3, 0]]}\n"
        "  Hull: {rig: brig, signals: pilot | mail | 16, call: \"SHIP\", sound: true}\n"
        "  Place: {x: 1.5, y: -2000.0}\n");
    assert_prints(world, weft_entity_next_sibling(world, tender),
                  "4v1, child of 3v1 \"Skärgård\"\n"
                  "  Hull: {rig: 9, signals: sick, call: \"\", sound: false}\n"
                  "  Moored\n");
    assert_prints(world, weft_component_next(world, &v1_Ledger_component, weft_entity_null()),
                  "5v1\n"
                  "  Ledger: {serial: 18446744073709551615, debt: -9223372036854775808, "
                  "odds: [inf, -inf, nan, -nan(0x8000000000001), -0.0, 0.1]}\n");
    const v1_Tide *tide = v1_Tide_read(world);
    ck_assert(tide->level == 4.25F && tide->rising && weft_entity_equal(tide->master, tender));
    ck_assert(weft_resource_read(world, &v1_Storm_resource_info) && !weft_resource_read(world, &v1_Fog_resource_info));

    weft_entity scene;
    assert_ok(weft_scene_load(world, harbour, &scene));
    ck_assert_str_eq(weft_scene_name(world, scene), "harbour");
    weft_world_destroy(world);
}
