/* Groups, added after release 1.0. */
#include "fixture.h"
#include "weft/group.h"

FIXTURE(make_world, destroy_world)

static const weft_config config = {.threads = 2, .fixed_dt = 1, .max_fixed_steps = 2, .max_hook_rounds = 5};

static weft_status refuse_second(void *user, weft_world *member, size_t index) {
    (void)member, (void)user;
    return index == 1 ? WEFT_NOT_FOUND : WEFT_OK;
}

TEST(group_advances_its_worlds_as_a_lone_world_advances) {
    weft_group *group = weft_group_create(&game_schema, 2, &config);
    weft_world *added = weft_group_add(group);
    ck_assert_ptr_eq(weft_group_world(group, 2), added);
    weft_snapshot *start = weft_snapshot_create(world);
    assert_ok(weft_group_pause(group, 0, true));
    assert_ok(weft_group_update(group, 1));
    assert_ok(weft_group_step(group));
    assert_ok(weft_group_reset(group, 1, start));
    ck_assert(weft_group_paused(group, 0));
    ck_assert_uint_eq(weft_world_hash(weft_group_world(group, 0)), weft_world_hash(world));
    ck_assert_uint_eq(weft_world_hash(weft_group_world(group, 1)), weft_world_hash(world));
    assert_ok(weft_update(world, 1));
    assert_ok(weft_step(world));
    ck_assert_uint_eq(weft_world_hash(weft_group_world(group, 2)), weft_world_hash(world));

    ck_assert_int_eq(weft_group_each(group, refuse_second, NULL), WEFT_NOT_FOUND);
    ck_assert_int_eq(weft_group_status(group, 1), WEFT_NOT_FOUND);
    assert_ok(weft_group_status(group, 2));
    assert_ok(weft_group_release(group, 1));
    assert_ok(weft_group_remove(group, 0));
    ck_assert_uint_eq(weft_group_count(group), 2);
    weft_snapshot_destroy(start);
    weft_group_destroy(group);
}
