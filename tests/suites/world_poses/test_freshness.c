/* World transforms are right whenever a system can read them. */
#include "../modules/fixture.h"

FIXTURE(open_default_world, close_world)

static weft_entity both_at(float x) {
    weft_entity entity = entity_at(x, 0);
    WITH(weft_transform_Transform3D, entity)->position.x = x;
    return entity;
}

static float x_in_space(weft_entity entity) {
    return weft_transform_World3D_pointer(world, entity)->matrix.m[12];
}

TEST(every_reader_sees_what_the_host_and_earlier_systems_did) {
    weft_entity child = both_at(1);
    weft_entity root = both_at(10);
    assert_ok(weft_entity_set_parent(world, child, root));
    assert_ok(game_Restless_set(world, root));
    *velocity(child) = weft_vec2(2, 0);
    WITH(weft_motion_Velocity3D, child)->linear.x = 2;
    for (int frame = 0; frame < 6; frame++) {
        assert_ok(weft_update(world, 0.375F * (float)frame));
        transform(root)->position.x += 3;
        WITH(weft_transform_Transform3D, root)->position.x += 3;
        assert_ok(game_Screen_enter(world, GAME_SCREEN_LEVEL));
        assert_ok(weft_entity_set_parent(world, child, frame % 2 == 0 ? both_at(50) : root));
    }
    ck_assert_uint_gt(game_Watch_read(world)->seen, 500);
    ck_assert_uint_eq(game_Watch_read(world)->wrong, 0);
}

TEST(system_ordered_before_the_transforms_sees_the_old_values) {
    WITH(weft_motion_Velocity3D, both_at(10))->linear.x = 2;
    assert_ok(weft_system_enable(world, &game_watch_system, false));
    assert_ok(weft_schedule_run(world, &weft_transform_detection_schedule));
    assert_ok(weft_system_run(world, &weft_motion_drift_3d_system, 1));
    assert_ok(weft_schedule_run(world, &weft_transform_placement_schedule));
    assert_near(game_Watch_read(world)->before_transforms, 10);
}

TEST(ancestor_that_loses_its_transform_only_groups) {
    weft_entity lamp = both_at(1);
    weft_entity group = both_at(10);
    weft_entity ship = both_at(100);
    assert_ok(weft_entity_set_parent(world, group, ship));
    assert_ok(weft_entity_set_parent(world, lamp, group));
    steps(1);
    assert_ok(weft_transform_Transform2D_remove(world, group));
    assert_ok(weft_transform_Transform3D_remove(world, group));
    steps(1);
    assert_vec2(pose(lamp).position, 101, 0);
    assert_near(x_in_space(lamp), 101);
    transform(group)->position.x = 20;
    WITH(weft_transform_Transform3D, group)->position.x = 20;
    steps(1);
    assert_vec2(pose(lamp).position, 121, 0);
    assert_near(x_in_space(lamp), 121);
}

TEST(disabling_the_set_freezes_world_transforms) {
    weft_entity entity = both_at(1);
    *velocity(entity) = weft_vec2(2, 0);
    WITH(weft_motion_Velocity3D, entity)->linear.x = 2;
    steps(1);
    assert_ok(weft_set_enable(world, &weft_transform_transforms_set, false));
    assert_ok(weft_update(world, 1));
    assert_vec2(pose(entity).position, 2, 0);
    assert_near(x_in_space(entity), 2);
}
