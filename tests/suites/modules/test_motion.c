#include "fixture.h"

FIXTURE(open_default_world, close_world)

TEST(throttle_reaches_the_top_speed_and_coasting_damps_it) {
    weft_entity entity = entity_at(0, 0);
    WITH(weft_motion_Move2D, entity);
    *WITH(weft_motion_Direction, entity) = (weft_motion_Direction){.vector = {1, 0}, .throttle = 1};
    const float speeds[] = {15, 30, 30};
    const float places[] = {7.5F, 22.5F, 37.5F};
    for (int i = 0; i < 3; i++) {
        assert_ok(weft_update(world, 0.5F));
        ck_assert_float_eq(velocity(entity)->x, speeds[i]);
        ck_assert_float_eq(pose(entity).position.x, places[i]);
    }
    WITH(weft_motion_Direction, entity)->throttle = 0;
    assert_ok(weft_system_run(world, &weft_motion_move_2d_system, 1));
    ck_assert_float_eq(velocity(entity)->x, 3);
    ck_assert_float_eq(transform(entity)->position.x, 40.5F);
    steps(20);
    ck_assert_float_eq(velocity(entity)->x, 0);
}

TEST(heading_turns_at_its_rate_and_stops_at_the_target) {
    open_world(0.1F);
    weft_entity entity = entity_at(0, 0);
    WITH(weft_motion_Heading, entity)->target = 90;
    assert_ok(weft_update(world, 0.1F));
    assert_near(transform(entity)->rotation, 56);
    assert_ok(weft_update(world, 0.1F));
    ck_assert_float_eq(transform(entity)->rotation, 90);
}

TEST(heading_turns_the_short_way) {
    weft_entity entity = entity_at(0, 0);
    transform(entity)->rotation = 170;
    *WITH(weft_motion_Heading, entity) = (weft_motion_Heading){.target = -170, .turn_rate = 30};
    steps(1);
    assert_near(transform(entity)->rotation, 185);
    steps(1);
    assert_near(weft_angle_between(170, transform(entity)->rotation), 20);
}

TEST(heading_follows_the_direction_only_under_throttle) {
    weft_entity entity = entity_at(0, 0);
    WITH(weft_motion_Heading, entity)->follows_direction = true;
    WITH(weft_motion_Direction, entity)->vector = weft_vec2(0, -1);
    steps(1);
    assert_near(transform(entity)->rotation, 0);
    WITH(weft_motion_Direction, entity)->throttle = 1;
    steps(1);
    assert_near(transform(entity)->rotation, -90);
}

TEST(spin_wraps_in_the_plane_and_turns_about_its_axis_in_space) {
    weft_entity entity = entity_at(0, 0);
    transform(entity)->rotation = 350;
    WITH(weft_motion_Spin, entity)->speed = 90;
    WITH(weft_transform_Transform3D, entity);
    steps(1);
    ck_assert_float_eq(transform(entity)->rotation, 35);
    steps(1);
    assert_vec3(weft_forward_3d(WITH(weft_transform_Transform3D, entity)), -1, 0, 0);
}

TEST(dynamic_body_feels_gravity_and_a_force_once) {
    weft_motion_Gravity_resource(world)->acceleration = weft_vec3(0, -10, 2);
    weft_entity entity = entity_at(0, 0);
    *WITH(weft_motion_RigidBody2D, entity) = (weft_motion_RigidBody2D){.mass = 2, .gravity_scale = 1, .force = {8, 0}};
    *WITH(weft_motion_RigidBody3D, entity) =
        (weft_motion_RigidBody3D){.mass = 4, .gravity_scale = 2, .force = {8, 0, 0}};
    steps(2);
    assert_vec2(*velocity(entity), 2, -10);
    assert_vec2(transform(entity)->position, 2, -7.5);
    assert_vec3(WITH(weft_transform_Transform3D, entity)->position, 1, -15, 3);
}

TEST_LOOP(drag_does_not_depend_on_the_step, 1, 4) {
    open_world(1.0F / (float)_i);
    weft_entity entity = entity_at(0, 0);
    *WITH(weft_motion_RigidBody2D, entity) = (weft_motion_RigidBody2D){.mass = 1, .drag = 2};
    velocity(entity)->x = 10;
    steps(_i);
    assert_near(velocity(entity)->x, 1.353353);
}

TEST(static_body_stays) {
    weft_entity entity = entity_at(1, 2);
    WITH(weft_motion_RigidBody2D, entity)->kind = WEFT_MOTION_BODY_KIND_STATIC;
    velocity(entity)->x = 10;
    steps(2);
    assert_vec2(transform(entity)->position, 1, 2);
}

TEST(disabling_the_set_stops_all_motion) {
    weft_entity entity = entity_at(1, 2);
    velocity(entity)->x = 10;
    assert_ok(weft_set_enable(world, &weft_motion_motion_set, false));
    steps(1);
    assert_vec2(transform(entity)->position, 1, 2);
}

/* Floats are a millimetre apart there, and a step is a third of that. */
TEST(slow_body_far_from_the_origin_keeps_its_speed) {
    open_world(1.0F / 60);
    weft_entity snail = entity_at(10000, -10000);
    *velocity(snail) = weft_vec2(0.02F, 0.05F);
    steps(300);
    ck_assert_float_eq_tol(transform(snail)->position.x, 10000.1F, 0.002F);
    ck_assert_float_eq_tol(transform(snail)->position.y, -9999.75F, 0.002F);
}
