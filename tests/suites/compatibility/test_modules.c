/* The built-in modules: their helpers, and a step that passes through all of them. */
#include "fixture.h"

FIXTURE(make_world, destroy_world)

#define assert_near(a, b) ck_assert_float_eq_tol(a, b, 1e-4F)

static bool is_vec2(weft_math_Vec2 v, float x, float y) {
    return fabsf(v.x - x) < 1e-4F && fabsf(v.y - y) < 1e-4F;
}

static bool is_vec3(weft_math_Vec3 v, float x, float y, float z) {
    return is_vec2(weft_vec2(v.x, v.y), x, y) && fabsf(v.z - z) < 1e-4F;
}

TEST(scalars_are_in_degrees) {
    ck_assert(weft_min(1, 2) == 1 && weft_max(1, 2) == 2 && weft_clamp(5, 1, 2) == 2 && weft_lerp(2, 4, 0.25F) == 2.5F);
    ck_assert(weft_angle_wrap(-90) == 270 && weft_angle_between(350, 10) == 20);
    ck_assert(weft_sin(90) == 1 && weft_cos(180) == -1);
    assert_near(weft_atan2(1, -1), 135);
    assert_near(weft_exp(1), 2.71828F);
    assert_near(weft_pow(9, 0.5F), 3);
}

TEST(vectors_and_rectangles_in_the_plane) {
    weft_math_Vec2 a = weft_vec2(3, 4);
    weft_math_Vec2 b = weft_vec2(1, 2);
    ck_assert(is_vec2(weft_vec2_add(a, b), 4, 6) && is_vec2(weft_vec2_sub(a, b), 2, 2));
    ck_assert(is_vec2(weft_vec2_mul(a, b), 3, 8) && is_vec2(weft_vec2_scale(a, 2), 6, 8));
    ck_assert(is_vec2(weft_vec2_add_scaled(a, b, 2), 5, 8) && is_vec2(weft_vec2_lerp(a, b, 0.25F), 2.5F, 3.5F));
    ck_assert(weft_vec2_dot(a, b) == 11 && weft_vec2_length(a) == 5);
    ck_assert(is_vec2(weft_vec2_normalize(a), 0.6F, 0.8F) && is_vec2(weft_vec2_limit(a, 2.5F), 1.5F, 2));
    ck_assert(is_vec2(weft_vec2_from_angle(90), 0, 1) && is_vec2(weft_vec2_rotate(a, 90), -4, 3));
    assert_near(weft_vec2_angle(weft_vec2(0, -2)), -90);

    weft_math_Rect rect = weft_rect(b, a);
    weft_math_Rect around = weft_rect_around(a, weft_vec2(1, 1));
    ck_assert(is_vec2(weft_rect_centre(rect), 2, 3) && is_vec2(weft_rect_size(rect), 2, 2));
    ck_assert(weft_rect_overlaps(rect, around) && is_vec2(weft_rect_intersection(rect, around).min, 2, 3));
    ck_assert(is_vec2(weft_rect_nearest(rect, weft_vec2(9, 0)), 3, 2));
}

TEST(vectors_rotations_and_matrices_in_space) {
    weft_math_Vec3 x = weft_vec3(1, 0, 0);
    weft_math_Vec3 y = weft_vec3(0, 1, 0);
    weft_math_Vec3 z = weft_vec3_cross(x, y);
    weft_math_Vec3 v = weft_vec3(2, 3, 6);
    ck_assert(is_vec3(weft_vec3_add(v, z), 2, 3, 7) && is_vec3(weft_vec3_sub(v, y), 2, 2, 6));
    ck_assert(is_vec3(weft_vec3_scale(v, 2), 4, 6, 12) && is_vec3(weft_vec3_add_scaled(v, x, 2), 4, 3, 6));
    ck_assert(weft_vec3_dot(v, y) == 3 && weft_vec3_length(v) == 7);
    assert_near(weft_vec3_normalize(v).z, 6.0F / 7);

    weft_math_Quat quarter = weft_quat_from_axis(z, 90);
    ck_assert(is_vec3(weft_vec3_rotate(x, weft_quat_mul(quarter, weft_quat(x, 1))), 0, 1, 0));
    weft_math_Mat4 shift = weft_mat4(x, y, z, v);
    weft_math_Mat4 turn = weft_mat4_compose(z, quarter, weft_vec3(2, 2, 2));
    weft_math_Mat4 both = weft_mat4_mul(&shift, &turn);
    weft_math_Mat4 back = weft_mat4_invert_affine(&both);
    ck_assert(is_vec3(weft_mat4_column(&both, 3), 2, 3, 7) && is_vec3(weft_mat4_apply(&both, x), 2, 5, 7));
    ck_assert(is_vec3(weft_mat4_apply(&back, weft_vec3(2, 5, 7)), 1, 0, 0));
}

TEST(a_seed_always_gives_the_same_numbers) {
    const weft_math_Random seeded = weft_random(0);
    const weft_math_Rect rect = weft_rect(weft_vec2(0, 0), weft_vec2(10, 10));
    weft_math_Random copies[] = {seeded, seeded, seeded, seeded, seeded, seeded, seeded, seeded};
    ck_assert_uint_eq(weft_random_bits(&copies[0]), UINT64_C(0xE220A8397B1DCDAF));
    ck_assert_uint_eq(weft_random_below(&copies[1], 256), 0xAF);
    ck_assert(fabsf(weft_random_unit(&copies[2]) - 0.88331F) < 1e-4F);
    ck_assert(fabsf(weft_random_between(&copies[3], 1, 2) - 1.88331F) < 1e-4F);
    ck_assert(fabsf(weft_random_in_range(&copies[4], (weft_math_Range){.min = 2, .max = 3}) - 2.88331F) < 1e-4F);
    ck_assert(is_vec2(weft_random_in_rect(&copies[5], rect), 8.83311F, 4.31528F));
    ck_assert(is_vec2(weft_random_direction(&copies[6]), 0.74305F, -0.66923F));
    ck_assert(is_vec2(weft_random_on_edge(&copies[7], rect), 0, 7.66622F));
}

TEST(a_timer_keeps_its_remainder) {
    weft_math_Timer timer = weft_timer(2);
    ck_assert_uint_eq(weft_timer_advance(&timer, 5), 2);
    ck_assert(weft_timer_due(timer) == 0 && weft_timer_progress(timer) == 0.5F);
}

TEST(transforms_move_along_their_own_axes) {
    weft_transform_Transform2D flat = weft_transform_Transform2D_default();
    weft_rotate_2d(&flat, 90);
    weft_translate_2d(&flat, weft_vec2(2, 0));
    ck_assert(is_vec2(weft_forward_2d(&flat), 0, 1) && is_vec2(flat.position, 0, 2));
    weft_transform_Pose2D pose = weft_pose_of(&flat);
    weft_transform_Pose2D twice = weft_pose_combine(pose, pose);
    weft_math_Mat4 matrix = weft_pose_matrix(pose);
    ck_assert(is_vec2(weft_pose_apply(pose, weft_vec2(1, 0)), 0, 3) && is_vec2(twice.position, -2, 2));
    ck_assert(weft_pose_lerp(pose, twice, 0.5F).rotation == 135 && is_vec3(weft_mat4_column(&matrix, 0), 0, 1, 0));

    weft_transform_Transform3D solid = weft_transform_Transform3D_default();
    weft_rotate_3d(&solid, weft_vec3(0, 1, 0), 90);
    weft_translate_3d(&solid, weft_vec3(0, 0, -2));
    ck_assert(is_vec3(solid.position, -2, 0, 0));
    weft_look_at_3d(&solid, weft_vec3(5, 0, 0));
    ck_assert(is_vec3(weft_forward_3d(&solid), 1, 0, 0));
    weft_transform_Size size = {.wanted = {1, 1, 1}, .model = {2, 4, 0}};
    ck_assert(is_vec3(weft_size_to_scale(&size, weft_vec3(7, 7, 7)), 0.5F, 0.25F, 7));
}

TEST(a_body_finds_the_space_of_its_ancestors) {
    weft_entity root = weft_entity_create(world);
    weft_entity child = weft_entity_create(world);
    assert_ok(weft_entity_set_parent(world, child, root));
    assert_ok(weft_transform_World2D_set(world, root, (weft_transform_World2D){.pose = {.rotation = 30}}));
    assert_ok(weft_transform_World3D_set(world, root, weft_transform_World3D_default()));
    game_Script_resource(world)->target = child;
    assert_ok(weft_system_run(world, &game_locate_system, 0));
    ck_assert_int_eq(game_Script_read(world)->answer, 31);
}

TEST(boxes_meet_the_shortest_way) {
    weft_collision_Collider collider = weft_collision_Collider_default();
    weft_math_Rect box = weft_collider_box(&collider, weft_transform_Pose2D_default());
    weft_contact contact = weft_box_contact(box, weft_rect(weft_vec2(-1, 0.25F), weft_vec2(1, 1)));
    ck_assert(is_vec2(contact.normal, 0, 1) && contact.depth == 0.25F);
}

TEST(a_shot_flies_and_hits) {
    weft_entity target = game_Pellet_spawn(world, NULL);
    weft_transform_Transform2D_pointer(world, target)->position.x = 4.25F;
    weft_collision_Collider_pointer(world, target)->layer = 2;
    weft_collision_Collider_pointer(world, target)->response = WEFT_COLLISION_RESPONSE_TRIGGER;
    weft_entity gun = weft_entity_create(world);
    weft_shooter_Shoot shoot = weft_shooter_Shoot_default();
    shoot.projectile = weft_spawn_profile_of(&game_Pellet_prefab.mark);
    shoot.speed = 4;
    shoot.cooldown = weft_timer(1);
    assert_ok(weft_shooter_Shoot_set(world, gun, shoot));
    assert_ok(weft_shooter_Controlled_set(world, gun, weft_shooter_Controlled_default()));
    weft_shooter_TwinStick_resource(world)->pads[WEFT_SHOOTER_PADS - 4].fire = 1;
    assert_ok(weft_update(world, 1));
    ck_assert(game_Pellet_count(world) == 2 && weft_shooter_Fired_recent(world).count == 1);
    assert_ok(weft_update(world, 1));

    weft_collision_Collision_span collisions = weft_collision_Collision_recent(world);
    weft_collision_Collision hit;
    ck_assert(collisions.count == 1 && weft_collision_between(collisions.items, 2, 1, &hit) && hit.depth == 0.75F);
    assert_same_entity(hit.a, target);

    const weft_collision_Grid *grid = weft_collision_Grid_read(world);
    int near_by = 0;
    WEFT_EACH_NEAR(entry, weft_grid_circle(grid, weft_vec2(4, 0), 1, 3)) {
        near_by += weft_entity_equal(entry->entity, hit.a) || weft_entity_equal(entry->entity, hit.b);
    }
    weft_grid_search search = weft_grid_area(grid, weft_rect(weft_vec2(3, 0), weft_vec2(5, 1)), 2);
    weft_grid_found found;
    ck_assert(near_by == 2 && weft_grid_next(&search, &found) && found->layer == 2);
    ck_assert_uint_le(grid->columns, WEFT_COLLISION_MAX_CELLS);
}
