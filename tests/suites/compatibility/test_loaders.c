/* What a loader of a file format calls, to create entities first and fill them afterwards. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

TEST(a_loader_adopts_an_entity_into_a_prefab_and_a_pool) {
    assert_ok(weft_lifecycle_reserve(world, true));
    weft_entity agent = weft_entity_create(world);
    assert_ok(weft_prefab_adopt(world, &game_Agent_prefab, agent));
    ck_assert_ptr_eq(weft_entity_prefab(world, agent), &game_Agent_prefab);
    ck_assert_uint_eq(weft_entity_components(world, agent, NULL, 0), 0);

    assert_ok(weft_component_set(world, &game_Spy_component, agent, NULL));
    assert_ok(game_Log_insert(world, game_Log_default()));
    assert_ok(weft_pool_adopt(world, &game_agents_pool, agent));
    assert_log("acquire ");
    ck_assert_uint_eq(weft_pool_available(world, &game_agents_pool), 1);
    assert_ok(weft_pool_release(world, &game_agents_pool, agent));
    assert_ok(weft_lifecycle_reserve(world, false));
}
