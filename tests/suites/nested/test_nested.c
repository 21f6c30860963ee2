/* What the systems that an exclusive system runs have changed is not among its own writes. */
#include "game.h"
#include "support/test.h"

TEST(exclusive_system_sees_once_what_the_systems_that_it_ran_changed) {
    weft_world *world = game_world_create(NULL);
    weft_entity pushed = weft_entity_create(world);
    assert_ok(game_Place_set(world, pushed, game_Place_default()));
    assert_ok(game_Pushed_set(world, pushed));
    assert_ok(game_Place_set(world, weft_entity_create(world), game_Place_default()));

    const uint32_t expected[] = {2, 1, 1, 1, 0};
    for (size_t frame = 0; frame < 5; frame++) {
        assert_ok(weft_update(world, 0));
        ck_assert_uint_eq(game_Seen_read(world)->before, expected[frame]);
        ck_assert(frame == 1 || game_Seen_read(world)->after == expected[frame]);
    }
    weft_world_destroy(world);
}
