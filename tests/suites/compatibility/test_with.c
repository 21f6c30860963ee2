/* The `_with` macros, which came after release 1.0. */
#include "game.h"
#include "support/test.h"

TEST(with_changes_the_named_members_and_keeps_the_other_defaults) {
    ck_assert_float_eq(game_Item_with(.label = "rope").weight, 1);
    ck_assert_float_eq(game_Game_with(.paused = true).volume, 1);
    ck_assert_int_eq(game_Hit_with(.damage = 4).damage, 4);
    game_Sample sample = game_Sample_with(.plain = 0, .point.x = 3, .cells[1][0] = 2);
    ck_assert(sample.plain == 0 && sample.yes && sample.cells[1][0] == 2 && sample.cells[1][1] == 9);
    ck_assert(sample.point.x == 3 && sample.point.y == 4);
    const game_Raider *raider = &game_Raider_with(.position.x = 2);
    ck_assert(raider->position.x == 2 && raider->health.points == 3);
}
