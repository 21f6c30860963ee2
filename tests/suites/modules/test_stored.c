/* release_1_1.save holds the level below, with the state that the modules had in release 1.1. Never write it again. The
 * checks leave room for a later solver. */
#include "boxes.h"

#include <stdlib.h>

FIXTURE(open_world_at_60_hz, close_world)

static weft_entity named(weft_entity entity, const char *name) {
    assert_ok(weft_entity_set_name(world, entity, name));
    return entity;
}

/* A lift has carried a crate for half a second, a walker has entered a zone, and a nest has spawned once. */
static void build_level(void) {
    moving(weighing(box_at(0, -0.5F, 4, 1), 0), 0, 1);
    weft_entity crate = named(weighing(box_at(0, 0.5F, 1, 1), 1), "crate");
    WITH(weft_transform_Smooth2D, named(under(crate, entity_at(0, 1)), "flag"));
    as_trigger(box_at(20, 0, 2, 2));
    named(moving(box_at(18, 0, 1, 1), 4, 0), "walker");
    weft_spawn_Spawner nest = weft_spawn_Spawner_with(.rule.timer.interval = 0.4F);
    nest.profile = weft_spawn_profile_of(&game_motes_pool.mark);
    assert_ok(weft_spawn_Spawner_set(world, entity_at(-20, 0), nest));
    play(30);
}

static void assert_level_goes_on(void) {
    ck_assert(weft_entity_count(world) == 7 && game_Mote_count(world) == 1);
    size_t started = 0;
    size_t ended = 0;
    for (int frame = 0; frame < 30; frame++) {
        play(1);
        started += weft_collision_CollisionStarted_recent(world).count;
        ended += weft_collision_CollisionEnded_recent(world).count;
    }
    ck_assert_msg(started == 0 && ended == 1, "%zu contacts started and %zu ended", started, ended);
    ck_assert_float_eq_tol(pose(weft_entity_find(world, "flag")).position.y, 2.5F, 0.05F);
    ck_assert_float_eq_tol(pose(weft_entity_find(world, "walker")).position.x, 22, 0.05F);
    ck_assert_uint_eq(game_Mote_count(world), 2);
}

TEST(save_of_release_1_1_opens_whole_and_keeps_its_contacts) {
    assert_ok(weft_load_file(world, "tests/suites/modules/release_1_1.save"));
    ck_assert_str_eq(weft_world_error(world), "");
    assert_level_goes_on();
}

/* KEEP_SAVE_AS names a file for a later release's save. */
TEST(level_that_was_never_saved_goes_on_alike) {
    build_level();
    const char *path = getenv("KEEP_SAVE_AS");
    if (path) {
        assert_ok(weft_save_file(world, path));
    }
    assert_level_goes_on();
}
