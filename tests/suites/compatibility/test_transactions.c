/* Changes that succeed or fail as one, and what a loader needs to leave a component out. */
#include "fixture.h"
#include "weft/scene.h"

FIXTURE(make_world, destroy_world)

static weft_status add_a_spy(void *user, weft_world *edited) {
    weft_component_value spy = {&game_Spy_component, NULL};
    assert_ok(weft_entity_set_components_exact(edited, weft_entity_create(edited), &spy, 1));
    return *(const weft_status *)user;
}

TEST(a_transaction_keeps_its_changes_only_if_it_succeeds) {
    weft_status result = WEFT_BAD_VALUE;
    uint64_t before = weft_world_hash(world);
    ck_assert_int_eq(weft_world_transact(world, add_a_spy, &result), WEFT_BAD_VALUE);
    ck_assert_uint_eq(weft_world_hash(world), before);

    result = WEFT_OK;
    assert_ok(weft_world_transact(world, add_a_spy, &result));
    ck_assert_uint_eq(weft_component_count(world, &game_Spy_component), 1);
}

TEST(the_scene_root_keeps_its_name) {
    assert_ok(weft_scene_load(world, weft_scene_string("empty", "{\"weft_scene\": 1}"), NULL));
    weft_entity root = weft_entity_parent(world, weft_scene_active(world));
    ck_assert_str_eq(weft_entity_name(world, root), WEFT_SCENE_ROOT_NAME);
}
