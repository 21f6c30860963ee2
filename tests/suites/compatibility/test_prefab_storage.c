/* A prefab's `storage`, which came after release 1.0. */
#include "kinds.h"
#include "support/test.h"

TEST(prefab_with_tables_of_its_own_comes_in_one_batch) {
    weft_world *world = kinds_world_create(NULL);
    for (int i = 0; i < 5; i++) {
        kinds_Sheep_spawn(world, NULL);
        kinds_Goat_spawn(world, NULL);
    }
    size_t largest = 0;
    WEFT_EACH_BATCH(kinds_sheep, batch, world) {
        largest = batch.count > largest ? batch.count : largest;
    }
    ck_assert_uint_eq(largest, 5);
    weft_world_destroy(world);
}
