/* The `load` and `unload` hooks, and resetting a world, added after release 1.0. */
#include "loads.h"
#include "support/test.h"

TEST(a_restore_and_a_reset_unload_the_old_values_and_load_the_new) {
    uint32_t freed = 0;
    weft_world *world = loads_world_create(&(weft_config){.threads = 1, .user = &freed});
    uint64_t new_hash = weft_world_hash(world);
    weft_entity hero = weft_entity_create(world);
    assert_ok(loads_Sprite_set(world, hero, (loads_Sprite){.image = 7, .texture = 1}));
    loads_Atlas_resource(world)->size = 20;

    weft_snapshot *snapshot = weft_snapshot_create(world);
    assert_ok(weft_snapshot_restore(snapshot, world));
    weft_snapshot_destroy(snapshot);
    ck_assert_uint_eq(freed, 1);
    ck_assert_uint_eq(loads_Sprite_pointer(world, hero)->texture, 107);

    assert_ok(weft_world_reset(world));
    ck_assert_uint_eq(freed, 1 + 107 + 20);
    ck_assert_uint_eq(weft_world_hash(world), new_hash);
    weft_world_destroy(world);
    ck_assert_uint_eq(freed, 1 + 107 + 20 + 4);
}
