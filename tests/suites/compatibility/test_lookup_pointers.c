/* Lookups by pointer, added after release 1.0. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

TEST(body_reads_and_writes_other_entities_in_place) {
    game_Script script = {.target = weft_entity_create(world), .other = weft_entity_create(world)};
    assert_ok(game_Health_set(world, script.target, (game_Health){.points = 3}));
    assert_ok(game_Health_set(world, script.other, (game_Health){.points = 4}));
    assert_ok(game_Script_insert(world, script));
    assert_ok(weft_system_run(world, &game_siphon_system, 0));
    ck_assert_int_eq(points_of(script.target), 7);
}
