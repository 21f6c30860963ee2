#include "fixture.h"

FIXTURE(open_default_world, close_world)

static weft_transform_Transform3D *transform3d(weft_entity entity) {
    return WITH(weft_transform_Transform3D, entity);
}

static weft_math_Vec3 in_world(weft_entity entity, float x, float y, float z) {
    return weft_mat4_apply(&weft_transform_World3D_pointer(world, entity)->matrix, weft_vec3(x, y, z));
}

/* At x in both kinds of transform. */
static weft_entity both_at(float x) {
    weft_entity entity = entity_at(x, 0);
    transform3d(entity)->position.x = x;
    return entity;
}

static void assert_both_at(weft_entity entity, float x) {
    assert_ok(weft_update(world, 0));
    assert_vec2(pose(entity).position, x, 0);
    assert_vec3(in_world(entity, 0, 0, 0), x, 0, 0);
}

TEST(size_becomes_scale_on_each_axis) {
    weft_entity entity = both_at(0);
    *WITH(weft_transform_Size, entity) = (weft_transform_Size){.wanted = {0.5F, 6, 3}, .model = {2, 3, 0}};
    steps(1);
    assert_vec2(pose(entity).scale, 0.25, 2);
    assert_vec3(in_world(entity, 1, 1, 1), 0.25, 2, 1);
}

TEST(child_made_before_its_parents_is_scaled_turned_and_moved_by_them) {
    weft_entity child = entity_at(1, 0);
    weft_entity parent = entity_at(0, 1);
    weft_entity root = entity_at(10, 0);
    transform(child)->rotation = 5;
    transform(root)->rotation = 90;
    transform(root)->scale = weft_vec2(2, 2);
    assert_ok(weft_entity_set_parent(world, child, parent));
    assert_ok(weft_entity_set_parent(world, parent, root));
    assert_ok(weft_start(world));
    assert_vec2(pose(child).position, 8, 2);
    assert_near(pose(child).rotation, 95);
    weft_math_Mat4 matrix = weft_pose_matrix(pose(parent));
    assert_vec3(weft_mat4_apply(&matrix, weft_vec3(1, 0, 3)), 8, 2, 3);
}

TEST(matrices_multiply_down_the_hierarchy) {
    weft_entity child = both_at(1);
    weft_entity parent = both_at(10);
    weft_rotate_3d(transform3d(parent), weft_vec3(0, 3, 0), 90);
    transform3d(parent)->scale = weft_vec3(2, 1, 1);
    assert_ok(weft_entity_set_parent(world, child, parent));
    steps(1);
    assert_vec3(in_world(child, 0, 0, 0), 10, 0, -2);
    assert_vec3(in_world(child, 0, 1, 1), 11, 1, -2);
}

TEST(still_child_follows_when_reparented_or_detached) {
    weft_entity child = both_at(1);
    weft_entity first = both_at(10);
    weft_entity second = both_at(20);
    assert_both_at(child, 1);
    assert_ok(weft_entity_set_parent(world, child, first));
    assert_both_at(child, 11);
    assert_ok(weft_entity_set_parent(world, child, second));
    assert_both_at(child, 21);
    assert_ok(weft_entity_set_parent(world, second, first));
    assert_both_at(child, 31);
    assert_ok(weft_entity_set_parent(world, child, weft_entity_null()));
    assert_ok(weft_entity_destroy(world, first));
    assert_both_at(child, 1);
}

TEST(ancestors_count_when_inactive_and_are_passed_over_without_a_transform) {
    weft_entity child = both_at(1);
    weft_entity folder = weft_entity_create(world);
    weft_entity root = both_at(10);
    assert_ok(weft_entity_set_parent(world, child, folder));
    assert_ok(weft_entity_set_parent(world, folder, root));
    assert_ok(weft_entity_set_active(world, root, false));
    assert_both_at(child, 11);
}

TEST(very_deep_chain_is_placed_in_one_run) {
    weft_entity last = entity_at(1, 0);
    weft_transform_Transform2D link = *transform(last);
    int faults = 0;
    for (int i = 1; i < 100000; i++) {
        weft_entity next = weft_entity_create(world);
        faults += weft_transform_Transform2D_set(world, next, link) != WEFT_OK;
        faults += weft_entity_set_parent(world, next, last) != WEFT_OK;
        last = next;
    }
    ck_assert_int_eq(faults, 0);
    assert_ok(weft_start(world));
    assert_vec2(pose(last).position, 100000, 0);
}

TEST(matrix_is_composed_only_when_its_transform_changes) {
    weft_entity entity = both_at(1);
    steps(1);
    weft_transform_Local3D_pointer(world, entity)->matrix.m[12] = 77;
    steps(1);
    assert_vec3(in_world(entity, 0, 0, 0), 77, 0, 0);
    transform3d(entity)->position.y = 2;
    steps(1);
    assert_vec3(in_world(entity, 0, 0, 0), 1, 2, 0);
}

TEST(transforms_translate_along_their_own_axes) {
    weft_transform_Transform2D flat = weft_transform_Transform2D_default();
    weft_rotate_2d(&flat, -270);
    weft_translate_2d(&flat, weft_vec2(2, 0));
    assert_vec2(flat.position, 0, 2);
    assert_vec2(weft_forward_2d(&flat), 0, 1);
    weft_transform_Transform3D solid = weft_transform_Transform3D_default();
    weft_rotate_3d(&solid, weft_vec3(0, 1, 0), 90);
    weft_translate_3d(&solid, weft_vec3(0, 0, -2));
    assert_vec3(solid.position, -2, 0, 0);
    weft_look_at_3d(&solid, weft_vec3(0, 1, 2));
    assert_vec3(weft_forward_3d(&solid), 2.0 / 3, 1.0 / 3, 2.0 / 3);
}

TEST_LOOP(camera_takes_the_corners_of_its_view_to_those_of_clip_space, 0, 4) {
    bool flat = _i % 2 == 1;
    bool from_zero = _i / 2 == 1;
    weft_entity eye = both_at(5);
    weft_rotate_3d(transform3d(eye), weft_vec3(0, 1, 0), 90);
    *WITH(weft_transform_Camera, eye) = (weft_transform_Camera){
        .projection = flat ? WEFT_TRANSFORM_PROJECTION_ORTHOGRAPHIC : WEFT_TRANSFORM_PROJECTION_PERSPECTIVE,
        .field_of_view = 90,
        .height = 2,
        .aspect = 2,
        .near_plane = 1,
        .far_plane = 10,
        .depth_from_zero = from_zero,
    };
    assert_ok(weft_update(world, 0));
    const weft_math_Mat4 *matrix = &weft_transform_CameraMatrices_pointer(world, eye)->view_projection;
    float reach = flat ? 1 : 10;
    assert_vec3(weft_mat4_apply(matrix, weft_vec3(4, -1, 2)), -1, -1, from_zero ? 0 : -1);
    assert_vec3(weft_mat4_apply(matrix, weft_vec3(-5, reach, -2 * reach)), 1, 1, 1);
}

TEST(smoothed_pose_lies_between_the_last_two_steps) {
    weft_entity entity = entity_at(100, 0);
    transform(entity)->rotation = 350;
    *velocity(entity) = weft_vec2(8, 0);
    WITH(weft_motion_Spin, entity)->speed = 80;
    weft_transform_Smooth2D *smooth = WITH(weft_transform_Smooth2D, entity);
    assert_ok(weft_update(world, 0.125F));
    assert_vec2(smooth->pose.position, 100, 0);
    assert_ok(weft_update(world, 0.5F));
    assert_vec2(smooth->pose.position, 101, 0);
    assert_near(smooth->pose.rotation, 360);
    assert_ok(weft_update(world, 1.125F));
    assert_vec2(smooth->pose.position, 110, 0);
    transform(entity)->position.x = -50;
    smooth->continuous = false;
    assert_ok(weft_update(world, 0));
    assert_vec2(smooth->pose.position, -50, 0);
}
