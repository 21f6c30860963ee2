/* Motion is in the world's space, and reparenting can keep a world pose. */
#include "../modules/fixture.h"

FIXTURE(open_default_world, close_world)

static float random_scale(weft_math_Random *random) {
    float size = weft_random_between(random, 0.5F, 2);
    return weft_random_below(random, 2) == 0 ? size : -size;
}

/* Turned, scaled and perhaps mirrored. In space the scale is even, so that nothing is sheared. */
static weft_entity random_thing(weft_math_Random *random, weft_entity parent) {
    weft_entity entity = weft_entity_create(world);
    weft_transform_Transform2D *flat = transform(entity);
    flat->position = weft_random_in_rect(random, weft_rect_around(weft_vec2(0, 0), weft_vec2(3, 3)));
    flat->rotation = weft_random_between(random, 0, 360);
    flat->scale.x = random_scale(random);
    flat->scale.y = random_scale(random);
    weft_transform_Transform2D made = *flat;
    weft_math_Vec2 axis = weft_random_direction(random);
    *WITH(weft_transform_Transform3D, entity) = (weft_transform_Transform3D){
        .position = {made.position.x, 1, made.position.y},
        .rotation = weft_quat_from_axis(weft_vec3(axis.x, axis.y, made.scale.y), made.rotation),
        .scale = {fabsf(made.scale.x), made.scale.x, fabsf(made.scale.x)},
    };
    assert_ok(weft_entity_set_parent(world, entity, parent));
    return entity;
}

static weft_math_Mat4 matrix_of(weft_entity entity) {
    return weft_transform_World3D_pointer(world, entity)->matrix;
}

static void assert_same_matrix(weft_math_Mat4 a, weft_math_Mat4 b) {
    float worst = 0;
    for (size_t i = 0; i < 16; i++) {
        worst = weft_max(fabsf(a.m[i] - b.m[i]), worst);
    }
    ck_assert_float_lt(worst, 1e-3F);
}

TEST_LOOP(body_under_still_parents_moves_as_one_without, 0, 12) {
    weft_math_Random random = weft_random((uint64_t)_i);
    weft_entity loose = random_thing(&random, weft_entity_null());
    WITH(weft_motion_RigidBody2D, loose)->force = weft_vec2(3, 1);
    WITH(weft_motion_RigidBody3D, loose)->force = weft_vec3(3, 1, 2);
    if (_i % 2 == 1) {
        WITH(weft_motion_Move2D, loose)->acceleration = 3;
        *WITH(weft_motion_Direction, loose) = (weft_motion_Direction){weft_random_direction(&random), 1};
        WITH(weft_motion_Heading, loose)->follows_direction = true;
    }
    weft_entity held = weft_entity_clone(world, loose);
    assert_ok(
        weft_entity_reparent_in_place(world, held, random_thing(&random, random_thing(&random, weft_entity_null()))));
    steps(3);
    ck_assert_float_lt(matrix_of(loose).m[13], -10);
    assert_same_matrix(matrix_of(held), matrix_of(loose));
    assert_same_matrix(weft_pose_matrix(pose(held)), weft_pose_matrix(pose(loose)));
}

TEST(moving_parent_carries_a_body_on_top_of_its_own_velocity) {
    weft_entity train = entity_at(0, 0);
    weft_entity walker = entity_at(0, 0);
    transform(train)->rotation = 90;
    *velocity(train) = weft_vec2(10, 0);
    *velocity(walker) = weft_vec2(2, 0);
    assert_ok(weft_entity_set_parent(world, walker, train));
    steps(2);
    assert_vec2(pose(walker).position, 12, 0);
}

TEST(parent_of_no_size_leaves_its_child_finite) {
    weft_entity room = entity_at(0, 0);
    weft_entity child = entity_at(1, 1);
    transform(room)->scale.x = 0;
    *velocity(child) = weft_vec2(2, 2);
    assert_ok(weft_entity_reparent_in_place(world, child, room));
    steps(1);
    assert_vec2(pose(child).position, 0, 2);
}

TEST_LOOP(reparenting_in_place_moves_nothing, 0, 24) {
    weft_math_Random random = weft_random((uint64_t)_i);
    weft_entity from = random_thing(&random, random_thing(&random, weft_entity_null()));
    weft_entity to = _i % 4 == 0 ? weft_entity_null() : random_thing(&random, random_thing(&random, from));
    weft_entity moved = _i % 3 == 0 ? weft_entity_create(world) : random_thing(&random, from);
    assert_ok(weft_entity_set_parent(world, moved, from));
    weft_entity parts[3];
    parts[0] = random_thing(&random, moved);
    parts[1] = random_thing(&random, parts[0]);
    parts[2] = random_thing(&random, moved);
    steps(1);
    weft_math_Mat4 flat[3];
    weft_math_Mat4 solid[3];
    for (size_t i = 0; i < 3; i++) {
        flat[i] = weft_pose_matrix(pose(parts[i]));
        solid[i] = matrix_of(parts[i]);
        assert_same_matrix(weft_pose_matrix(weft_entity_pose_2d(world, parts[i])), flat[i]);
        assert_same_matrix(weft_entity_matrix_3d(world, parts[i]), solid[i]);
    }
    ck_assert_int_eq(weft_entity_reparent_in_place(world, moved, parts[1]), WEFT_PARENT_CYCLE);
    assert_ok(weft_entity_reparent_in_place(world, moved, to));
    steps(1);
    assert_same_entity(weft_entity_parent(world, moved), to);
    for (size_t i = 0; i < 3; i++) {
        assert_same_matrix(weft_pose_matrix(pose(parts[i])), flat[i]);
        assert_same_matrix(matrix_of(parts[i]), solid[i]);
    }
}
