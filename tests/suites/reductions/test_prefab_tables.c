/* Spark has tables of its own, though Bomb has the same table components. */
#include "fixture.h"

TEST(query_on_the_prefab_gets_whole_batches) {
    weft_world *world = game_world_create(NULL);
    for (int i = 0; i < 100; i++) {
        game_Bomb_spawn(world, NULL); /* whose hook spawns a spark */
    }
    size_t batches = 0;
    WEFT_EACH_BATCH(game_sparks, batch, world) {
        ck_assert_uint_eq(batch.count, 100);
        batches++;
    }
    ck_assert_uint_eq(batches, 1);
    weft_world_destroy(world);
}

TEST(entity_keeps_the_prefab_by_every_route) {
    weft_world *world = game_world_create(NULL);
    weft_entity spawned = game_Spark_spawn(world, NULL);
    weft_entity adopted = weft_entity_create(world);
    assert_ok(weft_prefab_adopt(world, &game_Spark_prefab, adopted));
    weft_entity sparks[] = {spawned, adopted, weft_entity_clone(world, spawned), game_embers_acquire(world, NULL)};
    assert_ok(game_Wound_set(world, sparks[2], game_Wound_default()));
    assert_ok(weft_entity_clear(world, spawned));
    weft_entity lookalike = weft_entity_create(world);
    assert_ok(game_Spark_set(world, lookalike, NULL));
    assert_ok(weft_world_trim(world));

    for (size_t i = 0; i < 4; i++) {
        ck_assert(game_Spark_is(world, sparks[i]));
        ck_assert_ptr_eq(weft_entity_prefab(world, sparks[i]), &game_Spark_prefab);
    }
    ck_assert_ptr_null(weft_entity_prefab(world, lookalike));
    ck_assert_int_eq(weft_prefab_adopt(world, &game_Bomb_prefab, adopted), WEFT_BAD_VALUE);
    size_t walked = 0;
    for (weft_entity at = game_Spark_first(world); !weft_entity_is_null(at); at = game_Spark_next(world, at)) {
        walked++;
    }
    ck_assert_uint_eq(walked, 4);
    ck_assert_uint_eq(game_sparks_count(world), 2);
    assert_ok(game_embers_release(world, sparks[3]));
    ck_assert_uint_eq(game_Spark_count(world), 3);
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
}
