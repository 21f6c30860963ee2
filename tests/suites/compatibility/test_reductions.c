/* Reductions, late spawns, scratch memory and keyed draws, which came after release 1.0. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

TEST(rows_reduce_into_an_entity_and_resources_and_spawn_late) {
    weft_entity strong = weft_entity_create(world);
    weft_entity weak = weft_entity_create(world);
    assert_ok(game_Health_set(world, strong, (game_Health){.points = 9}));
    assert_ok(game_Health_set(world, weak, (game_Health){.points = 4}));
    game_Script_resource(world)->target = strong;
    int32_t visits = game_Visits_read(world)->count;
    assert_ok(weft_schedule_run(world, &game_skirmish_schedule));
    ck_assert(points_of(strong) == 7 && points_of(weak) == 4);
    ck_assert(game_Seen_read(world)->damage == -9 && game_Seen_read(world)->mail == 9);
    ck_assert_int_eq(game_Visits_read(world)->count, visits + 2);
    weft_entity first = game_Raider_first(world);
    ck_assert_uint_eq(game_Raider_count(world), 2);
    ck_assert_int_eq(points_of(first), 62);
    ck_assert_int_eq(points_of(game_Raider_next(world, first)), 401);
}
