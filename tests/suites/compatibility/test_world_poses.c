/* The helpers for world poses, teleports and reparenting, which came after release 1.0. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

static bool is_at(weft_math_Vec2 v, float x, float y) {
    return fabsf(v.x - x) < 1e-4F && fabsf(v.y - y) < 1e-4F;
}

TEST(a_pose_has_an_inverse) {
    weft_transform_Pose2D space = {.position = {10, 0}, .rotation = 90, .scale = {-2, 1}};
    ck_assert(weft_pose_is_mirrored(space));
    ck_assert(is_at(weft_pose_to_local(space, weft_vec2(10, 4)), -2, 0));
    ck_assert(is_at(weft_pose_shift_to_local(space, weft_vec2(3, 0)), 0, -3));
    ck_assert(is_at(weft_pose_relative(space, space).scale, 1, 1));
    ck_assert_float_eq(weft_pose_angle_to_face(space, weft_vec2(1, 1), weft_vec2(-1, 0)), 90);

    weft_transform_Transform3D parts;
    weft_math_Mat4 matrix = weft_pose_matrix(space);
    weft_mat4_decompose(&matrix, &parts.position, &parts.rotation, &parts.scale);
    ck_assert(parts.position.x == 10 && parts.scale.x == -2 && parts.rotation.z > 0.7F);
}

static weft_entity thing_with_transforms(void) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(weft_transform_Transform2D_set(world, entity, weft_transform_Transform2D_default()));
    assert_ok(weft_transform_Transform3D_set(world, entity, weft_transform_Transform3D_default()));
    return entity;
}

TEST(a_body_moves_and_reparents_in_the_worlds_space) {
    weft_entity room = thing_with_transforms();
    weft_entity thing = thing_with_transforms();
    weft_transform_Transform2D_pointer(world, room)->rotation = 90;
    weft_transform_Transform3D_pointer(world, room)->scale.x = 2;
    assert_ok(weft_entity_reparent_in_place(world, thing, room));
    assert_ok(weft_update(world, 0));
    game_Script_resource(world)->target = thing;
    assert_ok(weft_system_run(world, &game_leave_room_system, 0));
    assert_null_entity(weft_entity_parent(world, thing));
    ck_assert_int_eq(game_Script_read(world)->answer, 3);
    ck_assert(is_at(weft_entity_pose_2d(world, thing).position, 3, 0));
    ck_assert_float_eq(weft_entity_matrix_3d(world, thing).m[12], 3);
}

TEST(a_teleport_moves_the_start_of_the_step) {
    weft_entity thing = thing_with_transforms();
    assert_ok(weft_step(world));
    weft_transform_World2D *placed = weft_transform_World2D_pointer(world, thing);
    weft_teleport_2d(weft_transform_Transform2D_pointer(world, thing), placed, weft_vec2(7, 8));
    assert_ok(weft_system_run(world, &weft_transform_place_2d_system, 0));
    ck_assert(is_at(weft_transform_World2D_pointer(world, thing)->start.position, 7, 8));
}
